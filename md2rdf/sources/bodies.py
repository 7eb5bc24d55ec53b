"""HTTP bodies, from the wire or from a WARC record, to bytes of HTML."""

import io
import re
import zlib
from typing import NamedTuple

from md2rdf.core.encodings import is_web_label
from md2rdf.core.errors import SourceError, cause
from md2rdf.core.input_formats import format_of_media_type
from md2rdf.core.limits import Limits, check_input
from md2rdf.core.wording import quote
from md2rdf.sources.signatures import is_gzip

_AFTER_MEDIA_TYPE = re.compile(r"[;,\s]")  # a header that was sent twice is joined by a comma
_CHUNK_SIZE = re.compile(rb"[0-9A-Fa-f]+[ \t]*(?:[;\r\n]|\Z)")
_BINARY = re.compile(rb"[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")  # https://mimesniff.spec.whatwg.org/#binary-data-byte
_CHARSET = re.compile(r"""[;\s]charset\s*=\s*["']?([^\s"';,]+)""", re.IGNORECASE)
_ZLIB_CODINGS = ("gzip", "x-gzip", "deflate")
_READERS = {"chunked": "ChunkedReader", "br": "BrotliReader", "zstd": "ZstdReader"}  # fastwarc's, loaded on first use


class Body(NamedTuple):
    content: bytes
    truncated: str | None
    """Why `content` is only the start of the body, where it is."""


class _Attempt(NamedTuple):
    content: bytes
    """All that could be decoded."""
    problem: str | None


def media_type(content_type: str | None) -> str:
    return _AFTER_MEDIA_TYPE.split((content_type or "").strip(), maxsplit=1)[0].lower()


def format_of(content_type: str | None) -> str | None:
    """The input format that a Content-Type names."""
    return format_of_media_type(media_type(content_type))


def starts_with_tag(body: bytes) -> bool:
    """Without a Content-Type, a body that starts with a tag is taken for HTML."""
    return body[:1024].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<")


def charset(content_type: str | None) -> str | None:
    """The header's charset, if it is a WHATWG label. Browsers ignore any other."""
    stated = _CHARSET.search(content_type or "")
    return stated[1].lower() if stated and is_web_label(stated[1]) else None


def decoded(body: bytes, codings: str, limits: Limits) -> bytes:
    """Undoes a list of content and transfer codings, never holding more than the limit. A cut body is an error."""
    return _decoded(body, codings, limits, may_be_cut=False).content


def decoded_as_far_as_it_goes(body: bytes, codings: str, limits: Limits) -> Body:
    """`decoded` for an archived body, of which a crawler may have kept only the start."""
    return _decoded(body, codings, limits, may_be_cut=True)


def gunzipped(content: bytes, limits: Limits) -> bytes:
    """A file may be gzipped in itself, whatever its name or its headers say. Any other is returned as it is."""
    return decoded(content, "gzip", limits) if is_gzip(content) else content


def _decoded(body: bytes, codings: str, limits: Limits, *, may_be_cut: bool) -> Body:
    check_input(len(body), limits)
    truncated = None
    for coding in reversed(codings.lower().replace(",", " ").split()):
        if not body or coding not in (*_READERS, *_ZLIB_CODINGS):
            continue
        decode = _read if coding in _READERS else _inflate
        content, problem = decode(body, coding, limits.input_size + 1)
        if problem and _is_decoded_already(body, coding):
            continue
        if problem and not (may_be_cut and content):
            raise SourceError(f"cannot decode the {quote(coding)} body: {problem}")
        if problem:
            truncated = truncated or f"its {coding} body ends early"
        body = content
        check_input(len(body), limits)
    return Body(body, truncated)


def _read(body: bytes, coding: str, most: int) -> _Attempt:
    from fastwarc import stream_io

    content, problem = bytearray(), None
    for step in (1 << 20, 4096, 1):  # a read that fails gives nothing, so its part is read again in smaller steps
        reader = getattr(stream_io, _READERS[coding])(io.BytesIO(body))
        try:
            if content:
                reader.read(len(content))
            while len(content) < most and (chunk := reader.read(step)):
                content += chunk
            break
        except OSError as error:
            problem = problem or cause(error)
    return _Attempt(bytes(content), problem)


def _inflate(body: bytes, coding: str, most: int) -> _Attempt:
    """Every gzip member. Whatever else follows the last one is ignored, as browsers do."""
    is_raw = coding == "deflate" and body[0] & 0x0F != zlib.DEFLATED  # many servers leave out zlib's header
    window_bits = -zlib.MAX_WBITS if is_raw else zlib.MAX_WBITS | 32
    inflater, content, position, verified = zlib.decompressobj(window_bits), bytearray(), 0, 0
    while len(content) < most:
        piece = body[position : position + 4096]  # small, since each member's end copies the rest of the piece
        if not piece:
            return _Attempt(bytes(content), "it ends early")
        try:
            content += inflater.decompress(piece, most - len(content))
        except zlib.error as error:  # what a corrupt member gave so far cannot be trusted
            return _Attempt(bytes(content[:verified]), cause(error))
        position += len(piece) - len(inflater.unused_data)
        if inflater.eof:
            if not is_gzip(body[position : position + 3]):
                break
            inflater, verified = zlib.decompressobj(window_bits), len(content)
    return _Attempt(bytes(content), None)


def _is_decoded_already(body: bytes, coding: str) -> bool:
    """Some crawlers store the decoded body under the original headers."""
    start = body[:1024]
    if coding == "chunked":
        return not _CHUNK_SIZE.match(start)
    return starts_with_tag(start) or (b"<" in start and not _BINARY.search(start))
