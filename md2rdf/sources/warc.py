"""Reads the records of one WARC file. Each holds a page, a revisit of one, how a crawl ended, or nothing of use."""

import json
import zlib
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import IO, Any, NamedTuple, TypeAlias

from fastwarc.warc import ArchiveIterator, HeaderMap, WarcRecord, WarcRecordType

from md2rdf.core import iris
from md2rdf.core.errors import Error, SourceError, cause
from md2rdf.core.input_formats import INPUT_FORMATS, PAGE_FORMATS
from md2rdf.core.limits import Limits, check_input
from md2rdf.core.wording import quote
from md2rdf.sources import bodies
from md2rdf.sources.bodies import Body
from md2rdf.sources.responses import ResponseRecord, public_headers
from md2rdf.sources.signatures import GZIP_MEMBER, WARC_RECORD, is_gzip
from md2rdf.sources.source import CrawlOutcome, Failure, Skipped, Source

RENDERING_FIELD = "MD2RDF-Rendering"
"""In archives that we write: `input` on a response that was rendered, `output` on the HTML that stands in for it."""
FORMAT_FIELD = "MD2RDF-Format"
"""In archives that we write: the input format of a response whose Content-Type does not say HTML."""
HEADERS_FIELD = "MD2RDF-Headers"
"""In archives that we write: on rendered HTML, the HTTP headers of its response, as JSON."""
OUTCOME_TYPE = "application/vnd.md2rdf.crawl-outcome+json"
"""In archives that we write: the Content-Type of the metadata record that says how a crawl or a sitemap ended."""
_LONGEST_HEADERS = 1 << 20
_CUT = "the file ends in the middle of a record"

_BUFFER = 1 << 18
_WITH_PAGES = (WarcRecordType.response, WarcRecordType.resource, WarcRecordType.revisit)
_NOT_MODIFIED = 304


class Capture(NamedTuple):
    source: Source
    keys: list[str]
    """The record's id, its URL with its date, and its digest. A revisit may refer to it by any of them."""


class Revisit(NamedTuple):
    """A crawler's note that a URL gave a body that it had stored already."""

    name: str
    content_type: str | None
    keys: list[str]
    response: ResponseRecord

    def page(self, original: Source) -> Source:
        response = self.response
        if original.response and (response.status == _NOT_MODIFIED or not response.headers):
            response = replace(original.response, url=response.url, captured=response.captured)
        return replace(
            original,
            name=self.name,
            url=iris.absolute(self.name),
            charset=bodies.charset(self.content_type) or original.charset,
            format=bodies.format_of(self.content_type) or original.format,
            response=response,
        )


WarcEntry: TypeAlias = Capture | Revisit | Failure | Skipped | CrawlOutcome


def read_warc(stream: IO[bytes], name: str, limits: Limits) -> Iterator[WarcEntry]:
    """The file may be plain, gzipped or in Zstandard. A damaged one gives its whole records, then a failure."""
    tail: Any = _Tail(stream)
    count = 0
    try:
        for record in ArchiveIterator(tail, parse_http=False, max_header_len=_LONGEST_HEADERS, buffer_size=_BUFFER):
            if not record.headers.get("Content-Length"):
                raise EOFError(_CUT)
            yield _entry_of(record, name, limits)
            count += 1
        if tail.ends_inside_a_member():
            raise EOFError(_CUT)
    except Exception as error:  # each of fsspec's file systems has exceptions of its own
        problem = f"truncated or damaged after {count:,} records, which are kept: {cause(error)}"
        yield Failure(name, SourceError(problem if count else f"not a whole WARC file: {cause(error)}"))
    else:
        if not count:
            yield Failure(name, SourceError("the archive is empty: it has no WARC record"))


def _entry_of(record: WarcRecord, archive: str, limits: Limits) -> WarcEntry:
    """Raises EOFError where the archive ends inside the record."""
    fields = record.headers
    target, rendering = _uri(fields.get("WARC-Target-URI")), fields.get(RENDERING_FIELD)
    if record.record_type == WarcRecordType.metadata and fields.get("Content-Type") == OUTCOME_TYPE:
        return _crawl_outcome(record, archive, limits)
    if record.record_type not in _WITH_PAGES or rendering == "input":
        return _skip(record, "not a response")
    name, is_revisit = target or archive, record.record_type == WarcRecordType.revisit
    content_type, headers = None if is_revisit else fields.get("Content-Type"), HeaderMap()
    if record.is_http and (record.content_length or not is_revisit):
        try:  # fastwarc's own decoding would end the whole archive at one bad body
            record.parse_http(auto_decode="none", max_header_len=_LONGEST_HEADERS, quirks_mode=True)
        except OSError as error:
            return Failure(name, SourceError(f"unreadable HTTP headers: {cause(error)}"))
        headers = record.http_headers
        if not _has_whole_page(headers.status_code or 0, is_revisit):
            _pass_over(record)
            return Skipped("not successful", _response(fields, headers, target))
        content_type = headers.get("Content-Type")
    format = fields.get(FORMAT_FIELD) if fields.get(FORMAT_FIELD) in INPUT_FORMATS else None
    if not format and content_type and bodies.format_of(content_type) not in PAGE_FORMATS:
        return _skip(record, "not HTML")
    if is_revisit:
        _pass_over(record)
        earlier = _uri(fields.get("WARC-Refers-To-Target-URI")) or target
        keys = _keys(fields, "WARC-Refers-To", earlier, "WARC-Refers-To-Date")
        return Revisit(name, content_type, keys, _response(fields, headers, target))
    try:
        html, truncated = _body(record, headers, limits)
        if format:
            html = bodies.gunzipped(html, limits)
    except Error as error:
        return Failure(name, error)
    if not format and not content_type and not bodies.starts_with_tag(html):
        return Skipped("not HTML")
    source = Source(
        name,
        html,
        iris.absolute(target),
        bodies.charset(content_type),
        rendered=rendering == "output",
        format=format or bodies.format_of(content_type),
        truncated=_stated_truncation(fields) or truncated,
        response=_response(fields, headers, target),
    )
    return Capture(source, _keys(fields, "WARC-Record-ID", target, "WARC-Date"))


def _crawl_outcome(record: WarcRecord, archive: str, limits: Limits) -> CrawlOutcome | Failure:
    try:
        stored = json.loads(_body(record, HeaderMap(), limits).content)
        lists = {name: tuple(map(str, stored[name])) for name in ("starts", "left", "unreachable", "not_followed")}
        return CrawlOutcome("sitemap" if stored["kind"] == "sitemap" else "crawl", **lists)
    except (Error, ValueError, KeyError, TypeError, RecursionError) as error:
        return Failure(archive, SourceError(f"cannot read the record of how its crawl ended: {cause(error)}"))


def _response(fields: HeaderMap, headers: HeaderMap, target: str) -> ResponseRecord:
    """A record without HTTP headers, such as a resource, counts as a 200."""
    url, listed = iris.absolute(target) or target, headers.astuples() or _headers_of_rendered(fields)
    return ResponseRecord(url, headers.status_code or 200, public_headers(listed), _captured(fields))


def _headers_of_rendered(fields: HeaderMap) -> list[tuple[str, str]]:
    try:
        return [(str(name), str(value)) for name, value in json.loads(fields.get(HEADERS_FIELD) or "[]")]
    except (ValueError, TypeError, RecursionError):
        return []


def _captured(fields: HeaderMap) -> datetime | None:
    try:
        date = datetime.fromisoformat(fields.get("WARC-Date") or "")
    except ValueError:
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)


def _uri(written: str | None) -> str:
    return (written or "").strip("<>")  # wget puts URIs in angle brackets, as WARC 1.0's grammar has it


def _has_whole_page(status: int, is_revisit: bool) -> bool:
    return (200 <= status < 300 and status not in (204, 206)) or (is_revisit and status == _NOT_MODIFIED)


def _keys(fields: HeaderMap, id_field: str, uri: str, date_field: str) -> list[str]:
    date = fields.get(date_field)
    keys = (_uri(fields.get(id_field)), date and f"{uri} {date}", fields.get("WARC-Payload-Digest"))
    return [key for key in keys if key]


def _stated_truncation(fields: HeaderMap) -> str | None:
    if (reason := fields.get("WARC-Truncated")) is not None:
        return f"the crawler gave the reason {quote(reason)}"
    if fields.get("WARC-Segment-Number"):
        return "its rest is in continuation records, which are not read"
    return None


def _body(record: WarcRecord, headers: HeaderMap, limits: Limits) -> Body:
    check_input(record.content_length, limits)
    content = record.reader.read()
    if len(content) < record.content_length:
        raise EOFError(_CUT)
    listed = ",".join([*headers.get_multiple("Content-Encoding"), *headers.get_multiple("Transfer-Encoding")])
    if codings := listed.lower().replace("identity", "").strip(", "):
        return bodies.decoded_as_far_as_it_goes(content, codings, limits)
    stated = (headers.get("Content-Length") or "")[:20]
    if stated.isdecimal() and int(stated) > len(content):
        return Body(content, f"the archive has {len(content):,} of its {int(stated):,} bytes")
    return Body(content, None)


def _skip(record: WarcRecord, reason: str) -> Skipped:
    _pass_over(record)
    return Skipped(reason)


def _pass_over(record: WarcRecord) -> None:
    if record.consume() < record.content_length:
        raise EOFError(_CUT)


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
                if WARC_RECORD.startswith(inflater.decompress(tail[start:], 5)):
                    while not inflater.eof and inflater.decompress(inflater.unconsumed_tail, _BUFFER):
                        pass
                    return not inflater.eof or inflater.unused_data.startswith(GZIP_MEMBER[:1])
            except zlib.error:
                pass  # the three bytes only happened to look like the start of a member
        return False
