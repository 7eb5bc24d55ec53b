"""Reads the records of one WARC file. A damaged one gives its whole records, then a failure."""

import zlib
from collections import deque
from collections.abc import Iterator
from typing import IO, Any

from fastwarc.warc import ArchiveIterator

from md2rdf.core.errors import SourceError, cause
from md2rdf.core.limits import Limits
from md2rdf.sources.captures import CUT, LONGEST_HEADERS, Entry, entry_of
from md2rdf.sources.signatures import (
    GZIP_MEMBER,
    is_gzip,
)
from md2rdf.sources.source import Failure

_BUFFER = 1 << 18


class _Tail:
    """Passes a stream on and keeps its last bytes, because fastwarc does not report a gzip member that is cut short."""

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
    """The file may be plain, gzipped or compressed with Zstandard."""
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
    except Exception as error:  # each of fsspec's file systems has exceptions of its own
        problem = f"truncated or damaged after {count:,} records, which are kept: {cause(error)}"
        yield Failure(name, SourceError(problem if count else f"not a whole WARC file: {cause(error)}"))
    else:
        if not count:
            yield Failure(name, SourceError("the archive is empty: it has no WARC record"))
