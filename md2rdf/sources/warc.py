"""Reads WARC archives. A damaged one gives its whole records, and then a failure."""

import zlib
from collections import deque
from collections.abc import Iterator
from typing import IO, Any

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from md2rdf.core import iris
from md2rdf.core.errors import Error, SourceError, cause
from md2rdf.core.limits import Limits, check_input
from md2rdf.sources import bodies
from md2rdf.sources.files import GZIP_MAGIC
from md2rdf.sources.source import Failure, Skipped, Source

RENDERING = "MD2RDF-Rendering"
"""In archives that we write: `input` on a response that was rendered, `output` on the HTML that stands in for it."""

_MEMBER_START = GZIP_MAGIC + b"\x08"
_BUFFER = 1 << 18
_CUT = "the file ends in the middle of a record"


class _Tail:
    """Passes a stream on and keeps its end, because fastwarc takes a gzip member that is cut short for the end."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._chunks: deque[bytes] = deque(maxlen=4)
        self._position = 0
        self._is_gzip = False

    def read(self, size: int = -1) -> bytes:
        if chunk := self._stream.read(size):
            self._is_gzip = self._is_gzip if self._position else chunk.startswith(GZIP_MAGIC)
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
        while (start := tail.rfind(_MEMBER_START, 0, start)) >= 0:
            inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
            try:
                if b"WARC/".startswith(inflater.decompress(tail[start:], 5)):
                    while not inflater.eof and inflater.decompress(inflater.unconsumed_tail, _BUFFER):
                        pass
                    return not inflater.eof or inflater.unused_data.startswith(_MEMBER_START[:1])
            except zlib.error:
                pass  # those three bytes were chance
        return False


def read_warc(stream: IO[bytes], name: str, limits: Limits) -> Iterator[Source | Failure | Skipped]:
    tail: Any = _Tail(stream)
    count = 0
    try:
        for record in ArchiveIterator(tail, parse_http=False, buffer_size=_BUFFER):
            if not record.headers.get("Content-Length"):
                raise EOFError(_CUT)
            yield _read_record(record, name, limits)
            count += 1
        if tail.ends_inside_a_member():
            raise EOFError(_CUT)
    except Exception as error:  # a remote stream raises whatever its file system does
        problem = f"truncated or damaged after {count:,} records, which are kept: {cause(error)}"
        yield Failure(name, SourceError(problem if count else f"not a whole WARC file: {cause(error)}"))


def _read_record(record: WarcRecord, archive: str, limits: Limits) -> Source | Failure | Skipped:
    written = (record.headers.get("WARC-Target-URI") or "").strip("<>")  # wget writes the brackets of WARC 1.0
    rendering = record.headers.get(RENDERING)
    is_page = record.record_type in (WarcRecordType.response, WarcRecordType.resource) and rendering != "input"
    if not is_page:
        return _skip(record, "not a response")
    content_type, codings = record.headers.get("Content-Type"), ""
    if record.is_http:
        try:
            record.parse_http(auto_decode="none", quirks_mode=True)  # its decoders would end the archive on an error
        except OSError as error:
            return Failure(written or archive, SourceError(f"unreadable HTTP headers: {cause(error)}"))
        headers = record.http_headers
        if not 200 <= (headers.status_code or 0) < 300 or headers.status_code in (204, 206):
            return _skip(record, "not successful")
        content_type = headers.get("Content-Type")
        codings = f"{headers.get('Content-Encoding') or ''} {headers.get('Transfer-Encoding') or ''}"
    if content_type and bodies.media_type(content_type) not in bodies.HTML_TYPES:
        return _skip(record, "not HTML")
    try:
        check_input(record.content_length, limits)
        html = bodies.decoded(_body(record), codings, limits)
    except Error as error:
        return Failure(written or archive, error)
    if not bodies.is_html(content_type, html):
        return Skipped("not HTML")
    return Source(written or archive, html, iris.absolute(written), bodies.charset(content_type), rendering == "output")


def _body(record: WarcRecord) -> bytes:
    body = record.reader.read()
    if len(body) < record.content_length:
        raise EOFError(_CUT)
    return body


def _skip(record: WarcRecord, reason: str) -> Skipped:
    if record.consume() < record.content_length:
        raise EOFError(_CUT)
    return Skipped(reason)
