"""Values kept in a temporary file, for work that must see them all before it can write the first."""

import os
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Generic, TypeVar

from md2rdf.core.errors import OutputError, cause

_Value = TypeVar("_Value")

_MOST_IN_MEMORY = 4_000_000  # bytes


class Spool(Generic[_Value]):
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._count = 0

    def add(self, value: _Value) -> int:
        """Returns the offset at which `get` finds the value."""
        try:
            offset = self._file.seek(0, os.SEEK_END)
            self._file.write(pickle.dumps(value))
            self._file.flush()
        except OSError as error:
            raise OutputError(f"cannot write a temporary file in {tempfile.gettempdir()}: {cause(error)}") from error
        self._count += 1
        return offset

    def get(self, offset: int) -> _Value:
        self._file.seek(offset)
        value: _Value = pickle.load(self._file)
        return value

    def __iter__(self) -> Iterator[_Value]:
        """An iteration must end before the spool is used again, because all uses share one position in the file."""
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))


@contextmanager
def spooled(values: Iterable[_Value]) -> Iterator[Spool[_Value]]:
    """Reads all the values now, and keeps them until the block ends."""
    with tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY) as file:
        spool: Spool[_Value] = Spool(file)
        for value in values:
            spool.add(value)
        yield spool
