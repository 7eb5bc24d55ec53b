"""What is left of an archived body that stops early."""

import io
import zlib
from contextlib import suppress
from typing import NamedTuple

from fastwarc.stream_io import BrotliReader, ChunkedReader, ZstdReader

from md2rdf.core.errors import SourceError
from md2rdf.core.limits import Limits, check_input
from md2rdf.sources import bodies

_READERS = {"chunked": ChunkedReader, "br": BrotliReader, "zstd": ZstdReader}


class Body(NamedTuple):
    content: bytes
    truncated: str | None


def decoded_as_far_as_it_goes(content: bytes, codings: list[str], limits: Limits) -> Body:
    truncated = None
    for coding in reversed(codings):
        try:
            content = bodies.decoded(content, coding, limits)
        except SourceError:
            start = _start_by_reader if coding in _READERS else _inflated_start
            content = start(content, coding, limits.input_size + 1)
            if not content:
                raise
            check_input(len(content), limits)
            truncated = truncated or f"its {coding} body ends early"
    return Body(content, truncated)


def _inflated_start(content: bytes, coding: str, most: int) -> bytes:
    """Empty where the stream is corrupt, and not just short."""
    is_raw = coding == "deflate" and content[0] & 0x0F != zlib.DEFLATED
    try:
        return zlib.decompressobj(-zlib.MAX_WBITS if is_raw else zlib.MAX_WBITS | 32).decompress(content, most)
    except zlib.error:
        return b""


def _start_by_reader(content: bytes, coding: str, most: int) -> bytes:
    """A read that fails gives nothing, so the last stretch is read again byte by byte."""
    start = bytearray()
    for step in (4096, 1):
        reader = _READERS[coding](io.BytesIO(content))
        with suppress(OSError):
            reader.read(len(start))
            while len(start) < most and (chunk := reader.read(step)):
                start += chunk
    return bytes(start)
