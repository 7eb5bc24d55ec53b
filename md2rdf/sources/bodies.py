"""HTTP bodies, from the wire or from a WARC record, to bytes of HTML."""

import io
import re
import zlib

from md2rdf.core.encodings import is_web_label
from md2rdf.core.errors import SourceError, cause
from md2rdf.core.findings import quote
from md2rdf.core.limits import Limits, check_input

HTML_TYPES = ("text/html", "application/xhtml+xml")
_AFTER_MEDIA_TYPE = re.compile(r"[;,\s]")  # a comma where a server sent the header twice
_CHUNK_SIZE = re.compile(rb"[0-9A-Fa-f]+[ \t]*(?:[;\r\n]|\Z)")
_BINARY = re.compile(rb"[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")  # https://mimesniff.spec.whatwg.org/#binary-data-byte
_CHARSET = re.compile(r"""[;\s]charset\s*=\s*["']?([^\s"';,]+)""", re.IGNORECASE)


def media_type(content_type: str | None) -> str:
    return _AFTER_MEDIA_TYPE.split((content_type or "").strip(), maxsplit=1)[0].lower()


def is_html(content_type: str | None, body: bytes) -> bool:
    """Without a content type, a body that starts with a tag will do."""
    return media_type(content_type) in HTML_TYPES if content_type else _starts_with_tag(body)


def charset(content_type: str | None) -> str | None:
    """A label that the parser knows. Browsers ignore any other."""
    stated = _CHARSET.search(content_type or "")
    return stated[1].lower() if stated and is_web_label(stated[1]) else None


def decoded(body: bytes, codings: str, limits: Limits) -> bytes:
    """Undo a list of content and transfer codings, never holding more than the limit."""
    check_input(len(body), limits)
    for coding in reversed(codings.lower().replace(",", " ").split()):
        try:
            body = _decoded(body, coding, limits.input_size + 1)
        except (OSError, zlib.error) as error:
            if not _is_decoded_already(body, coding):
                raise SourceError(f"cannot decode the {quote(coding)} body: {cause(error)}") from error
        check_input(len(body), limits)
    return body


def _decoded(body: bytes, coding: str, most: int) -> bytes:
    from fastwarc.stream_io import BrotliReader, ChunkedReader, ZstdReader

    readers = {"chunked": ChunkedReader, "br": BrotliReader, "zstd": ZstdReader}
    if coding in readers:
        reader, result = readers[coding](io.BytesIO(body)), bytearray()
        while len(result) < most and (chunk := reader.read(1 << 20)):
            result += chunk
        return bytes(result)
    if coding not in ("gzip", "x-gzip", "deflate") or not body:
        return body
    is_raw = coding == "deflate" and body[0] & 0x0F != zlib.DEFLATED  # many servers leave out zlib's header
    return _inflated(body, -zlib.MAX_WBITS if is_raw else zlib.MAX_WBITS | 32, most)


def _inflated(body: bytes, window_bits: int, most: int) -> bytes:
    """Every gzip member. Whatever else follows the last one is ignored, as browsers do."""
    inflater, result, position = zlib.decompressobj(window_bits), bytearray(), 0
    while len(result) < most:
        piece = body[position : position + 4096]  # small, since each member's end copies the rest of it
        if not piece:
            raise zlib.error("it ends early")
        result += inflater.decompress(piece, most - len(result))
        position += len(piece) - len(inflater.unused_data)
        if inflater.eof:
            if not body.startswith(b"\x1f\x8b", position):
                break
            inflater = zlib.decompressobj(window_bits)
    return bytes(result)


def _is_decoded_already(body: bytes, coding: str) -> bool:
    """Some crawlers store the decoded body under the original headers."""
    start = body[:1024]
    if coding == "chunked":
        return not _CHUNK_SIZE.match(start)
    return _starts_with_tag(start) or (b"<" in start and not _BINARY.search(start))


def _starts_with_tag(body: bytes) -> bool:
    return body[:1024].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<")
