"""Reads WARC archives, and the WACZ files that hold them. A damaged one gives its whole records, then a failure."""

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
from md2rdf.sources.signatures import GZIP_MEMBER, WARC_SUFFIXES, has_suffix, is_resource_fork
from md2rdf.sources.source import Failure

_BUFFER = 1 << 18


class _Tail:
    """Passes a stream on and keeps its end, because fastwarc takes a gzip member that is cut short for the end."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._chunks: deque[bytes] = deque(maxlen=4)
        self._position = 0
        self._is_gzip = False

    def read(self, size: int = -1) -> bytes:
        if chunk := self._stream.read(size):
            self._is_gzip = self._is_gzip if self._position else chunk.startswith(GZIP_MEMBER)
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
                pass  # those three bytes were chance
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


def read_wacz(file: IO[bytes], name: str, limits: Limits) -> Iterator[Entry]:
    """Its WARC files in the order of their names, which crawlers number or date."""
    try:
        with zipfile.ZipFile(file) as package:
            members = sorted(filter(_is_warc_member, package.namelist()))
            if not members:
                raise SourceError("this ZIP file holds no WARC file, so it is no WACZ archive")
            for member in members:
                with package.open(member) as stream:
                    for entry in read_warc(stream, name, limits):
                        if isinstance(entry, Failure) and entry.name == name:
                            entry = Failure(name, SourceError(f"{member}: {entry.error}"))
                        yield entry
    except (zipfile.BadZipFile, RuntimeError, ValueError) as error:  # also a password, or an unknown compression
        raise SourceError(f"not a whole WACZ file: {cause(error)}") from error


def _is_warc_member(member: str) -> bool:
    return has_suffix(member, WARC_SUFFIXES) and not is_resource_fork(PurePosixPath(member).name)
