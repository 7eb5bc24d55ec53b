"""Reads WARC archives, and the WACZ files that hold them. A damaged one gives its whole records, then a failure."""

import shutil
import tempfile
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO, Any

from fastwarc.warc import ArchiveIterator

from md2rdf.core.errors import SourceError, cause
from md2rdf.core.limits import Limits
from md2rdf.sources.captures import CUT, LONGEST_HEADERS, Entry, entry_of
from md2rdf.sources.signatures import (
    ARCHIVE_SUFFIXES,
    GZIP_MEMBER,
    WARC_SUFFIXES,
    has_suffix,
    is_gzip,
    is_resource_fork,
)
from md2rdf.sources.source import Failure

_BUFFER = 1 << 18
# zipfile raises RuntimeError for a password or an unknown compression, and ValueError for a damaged name or offset.
_ZIP_ERRORS = (zipfile.BadZipFile, RuntimeError, ValueError, EOFError, zlib.error)
# A WACZ inside a WACZ is unpacked to a temporary file. These limits keep a small file from filling the disk.
_DEEPEST_WACZ = 3
_MOST_EXPANSION = 100
_ALWAYS_UNPACKED = 10_000_000


class _Tail:
    """Passes a stream on and keeps its end, because fastwarc takes a gzip member that is cut short for the end."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._chunks: deque[bytes] = deque(maxlen=4)
        self._position = 0
        self._is_gzip = False

    def read(self, size: int = -1) -> bytes:
        if chunk := self._stream.read(size):
            self._is_gzip = self._is_gzip if self._position else is_gzip(chunk)
            self._chunks.append(chunk)
            self._position += len(chunk)
        return chunk

    def tell(self) -> int:
        return self._position

    def ends_inside_a_member(self) -> bool:
        if not self._is_gzip:
            return False
        tail = b"".join(self._chunks)
        start = len(tail)
        while (start := tail.rfind(GZIP_MEMBER, 0, start)) >= 0:
            inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
            try:
                if b"WARC/".startswith(inflater.decompress(tail[start:], 5)):
                    while not inflater.eof and inflater.decompress(inflater.unconsumed_tail, _BUFFER):
                        pass
                    return not inflater.eof or inflater.unused_data.startswith(GZIP_MEMBER[:1])
            except zlib.error:
                pass  # the three bytes only happened to look like the start of a member
        return False


def read_warc(stream: IO[bytes], name: str, limits: Limits) -> Iterator[Entry]:
    """Plain, gzip or Zstandard."""
    tail: Any = _Tail(stream)
    count = 0
    try:
        for record in ArchiveIterator(tail, parse_http=False, max_header_len=LONGEST_HEADERS, buffer_size=_BUFFER):
            if not record.headers.get("Content-Length"):
                raise EOFError(CUT)
            yield entry_of(record, name, limits)
            count += 1
        if tail.ends_inside_a_member():
            raise EOFError(CUT)
    except Exception as error:  # a remote stream raises whatever its file system does
        problem = f"truncated or damaged after {count:,} records, which are kept: {cause(error)}"
        yield Failure(name, SourceError(problem if count else f"not a whole WARC file: {cause(error)}"))
    else:
        if not count:
            yield Failure(name, SourceError("the archive is empty: it has no WARC record"))


def read_wacz(file: IO[bytes], name: str, limits: Limits, depth: int = 0) -> Iterator[Entry]:
    """Its WARC and WACZ files in the order of their names, which crawlers number or date."""
    try:
        package = zipfile.ZipFile(file)
    except _ZIP_ERRORS as error:
        raise SourceError(f"not a whole WACZ file: {cause(error)}") from error
    with package:
        members = sorted(filter(_is_archive, package.infolist()), key=lambda member: member.filename)
        if not members:
            raise SourceError("this ZIP file holds no WARC or WACZ file, so it is no WACZ archive")
        for member in members:
            for entry in _read_member(package, member, name, limits, depth):
                if isinstance(entry, Failure) and entry.name == name:
                    entry = Failure(name, SourceError(f"{member.filename}: {entry.error}"))
                yield entry


def _is_archive(member: zipfile.ZipInfo) -> bool:
    return has_suffix(member.filename, ARCHIVE_SUFFIXES) and not is_resource_fork(PurePosixPath(member.filename).name)


def _read_member(
    package: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, limits: Limits, depth: int
) -> Iterator[Entry]:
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
                yield from read_wacz_stream(stream, name, limits, depth + 1)
    except SourceError as error:
        yield Failure(name, error)
    except _ZIP_ERRORS as error:
        yield Failure(name, SourceError(f"cannot unpack it: {cause(error)}"))


def read_wacz_stream(stream: IO[bytes], name: str, limits: Limits, depth: int = 0) -> Iterator[Entry]:
    """A ZIP file's index is at its end, so a stream that cannot seek cheaply is copied to a temporary file."""
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        yield from read_wacz(copy, name, limits, depth)
