"""The pages in an archive of any kind, wherever it is."""

import os
import sqlite3
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import IO

from md2rdf.core.errors import SourceError, cause
from md2rdf.core.limits import Limits
from md2rdf.sources.captures import Entry
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.revisits import Originals, with_revisits
from md2rdf.sources.signatures import EMPTY_ZIP, ZIP_ENTRY, is_remote
from md2rdf.sources.source import Found
from md2rdf.sources.streams import joined, open_file
from md2rdf.sources.warc import read_wacz, read_wacz_stream, read_warc


def read_archive(
    stream: IO[bytes], path: str, name: str, limits: Limits, fetching: Fetching | None = None
) -> Iterator[Found]:
    """`stream` is the file at `path`, or a stretch of it."""
    if is_remote(path):
        originals = Originals(partial(_read_again, path, limits, fetching))
    elif _is_regular_file(path):
        status = Path(path).stat()
        originals = _local_originals(os.path.realpath(path), status.st_size, status.st_mtime_ns, limits)
    else:
        originals = None
    try:
        yield from with_revisits(_entries(stream, path, name, limits), originals)
    except sqlite3.Error as error:
        raise SourceError(f"cannot keep its revisited pages in a temporary file: {cause(error)}") from error


def _is_regular_file(path: str) -> bool:
    return path != "-" and not is_remote(path) and Path(path).is_file()


@lru_cache(maxsize=1)
def _local_originals(path: str, size: int, modified: int, limits: Limits) -> Originals:
    """Cached for the file's next range. `size` and `modified` are only there to make a changed file miss the cache."""
    return Originals(partial(_read_again, path, limits, None))


def _read_again(path: str, limits: Limits, fetching: Fetching | None) -> Iterator[Entry]:
    with open_file(path, fetching) as stream:
        yield from _entries(stream, path, path, limits)


def _entries(stream: IO[bytes], path: str, name: str, limits: Limits) -> Iterator[Entry]:
    start = stream.read(len(ZIP_ENTRY))
    stream = joined(start, stream)
    if start not in (ZIP_ENTRY, EMPTY_ZIP):
        yield from read_warc(stream, name, limits)
    elif _is_regular_file(path):
        with Path(path).open("rb") as file:
            yield from read_wacz(file, name, limits)
    else:
        yield from read_wacz_stream(stream, name, limits)
