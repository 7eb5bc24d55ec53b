"""The pages in a WARC file, or in a WACZ file, which is a ZIP file of WARC files. Either may be local or remote."""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import IO

from md2rdf.core.errors import SourceError, cause
from md2rdf.core.limits import Limits
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.revisits import Originals, with_revisits
from md2rdf.sources.signatures import (
    EMPTY_ZIP,
    WARC_SUFFIXES,
    ZIP_ENTRY,
    has_suffix,
    is_archive,
    is_local_file,
    is_remote,
    is_resource_fork,
)
from md2rdf.sources.source import Failure, Found
from md2rdf.sources.streams import joined, open_file
from md2rdf.sources.warc import WarcEntry, read_warc

# zipfile raises RuntimeError for a password or an unknown compression, and ValueError for a damaged name or offset.
_ZIP_ERRORS = (zipfile.BadZipFile, RuntimeError, ValueError, EOFError, zlib.error)
# A WACZ inside a WACZ is unpacked to a temporary file. These limits keep a small file from filling the disk.
_DEEPEST_WACZ = 3
_MOST_EXPANSION = 100
_ALWAYS_UNPACKED = 10_000_000


def read_archive(
    stream: IO[bytes], path: str, name: str, limits: Limits, fetching: Fetching | None = None
) -> Iterator[Found]:
    """`stream` is the file at `path`, or a byte range of it."""
    if is_remote(path):
        originals = Originals(partial(_read_again, path, limits, fetching))
    elif is_local_file(path):
        status = Path(path).stat()
        originals = _local_originals(os.path.realpath(path), status.st_size, status.st_mtime_ns, limits)
    else:
        originals = None
    try:
        yield from with_revisits(_entries(stream, path, name, limits), originals)
    except sqlite3.Error as error:
        raise SourceError(f"cannot keep its revisited pages in a temporary file: {cause(error)}") from error


@lru_cache(maxsize=1)
def _local_originals(path: str, size: int, modified: int, limits: Limits) -> Originals:
    """Cached for the file's next range. `size` and `modified` are only there to make a changed file miss the cache."""
    return Originals(partial(_read_again, path, limits, None))


def _read_again(path: str, limits: Limits, fetching: Fetching | None) -> Iterator[WarcEntry]:
    with open_file(path, fetching) as stream:
        yield from _entries(stream, path, path, limits)


def _entries(stream: IO[bytes], path: str, name: str, limits: Limits) -> Iterator[WarcEntry]:
    start = stream.read(len(ZIP_ENTRY))
    stream = joined(start, stream)
    if start not in (ZIP_ENTRY, EMPTY_ZIP):
        yield from read_warc(stream, name, limits)
    elif is_local_file(path):
        with Path(path).open("rb") as file:
            yield from _read_wacz(file, name, limits)
    else:
        yield from _read_wacz_stream(stream, name, limits)


def _read_wacz(file: IO[bytes], name: str, limits: Limits, depth: int = 0) -> Iterator[WarcEntry]:
    """Its WARC and WACZ files in the order of their names, which crawlers number or date."""
    try:
        package = zipfile.ZipFile(file)
    except _ZIP_ERRORS as error:
        raise SourceError(f"not a whole WACZ file: {cause(error)}") from error
    with package:
        members = sorted(filter(_is_inner_archive, package.infolist()), key=lambda member: member.filename)
        if not members:
            raise SourceError("this ZIP file holds no WARC or WACZ file, so it is no WACZ archive")
        for member in members:
            for entry in _read_member(package, member, name, limits, depth):
                if isinstance(entry, Failure) and entry.name == name:
                    entry = Failure(name, SourceError(f"{member.filename}: {entry.error}"))
                yield entry


def _is_inner_archive(member: zipfile.ZipInfo) -> bool:
    return is_archive(member.filename) and not is_resource_fork(PurePosixPath(member.filename).name)


def _read_member(
    package: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, limits: Limits, depth: int
) -> Iterator[WarcEntry]:
    """A member that cannot be read gives a failure, so that the others are still read."""
    try:
        with package.open(member) as stream:
            if has_suffix(member.filename, WARC_SUFFIXES):
                yield from read_warc(stream, name, limits)
            elif depth >= _DEEPEST_WACZ:
                raise SourceError(f"WACZ files are nested more than {_DEEPEST_WACZ} deep")
            elif member.file_size > max(_ALWAYS_UNPACKED, member.compress_size * _MOST_EXPANSION):
                raise SourceError(f"it would unpack to over {_MOST_EXPANSION} times its size; unpack it yourself")
            else:
                yield from _read_wacz_stream(stream, name, limits, depth + 1)
    except SourceError as error:
        yield Failure(name, error)
    except _ZIP_ERRORS as error:
        yield Failure(name, SourceError(f"cannot unpack it: {cause(error)}"))


def _read_wacz_stream(stream: IO[bytes], name: str, limits: Limits, depth: int = 0) -> Iterator[WarcEntry]:
    """A ZIP file's index is at its end, so a stream that cannot seek cheaply is copied to a temporary file."""
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        yield from _read_wacz(copy, name, limits, depth)
