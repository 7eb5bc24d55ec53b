"""Rows kept on disk, for work that must see them all before it can write the first."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Generic, TypeVar

from md2rdf.core.errors import OutputError, cause

_Row = TypeVar("_Row")

_MOST_IN_MEMORY = 4_000_000  # bytes


class Spool(Generic[_Row]):
    """Rows that can be iterated many times. Iterations share one file, so each must end before the next starts."""

    def __init__(self, file: IO[bytes], rows: Iterable[_Row]) -> None:
        self._file = file
        self._count = 0
        for row in rows:
            try:
                file.write(pickle.dumps(row))
            except OSError as error:
                raise OutputError(f"cannot keep rows in {tempfile.gettempdir()}: {cause(error)}") from error
            self._count += 1

    def __iter__(self) -> Iterator[_Row]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))


@contextmanager
def spooled(rows: Iterable[_Row]) -> Iterator[Spool[_Row]]:
    """Reads all the rows now, and keeps them until the block ends."""
    with tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY) as file:
        yield Spool(file, rows)
