"""Byte ranges of one WARC file, which workers can read side by side."""

import io
from typing import IO, NamedTuple

from fastwarc.warc import ArchiveIterator

from md2rdf.sources.signatures import GZIP_MEMBER, WARC_RECORD, ZSTD_DICTIONARY, ZSTD_FRAME
from md2rdf.sources.streams import joined

_WINDOW = 1 << 18  # more than a Zstandard block, which is decoded whole or not at all
_END_OF_RECORD = b"\r\n\r\n"


class ByteRange(NamedTuple):
    start: int = 0
    end: int | None = None


WHOLE = ByteRange()


def read_range(file: IO[bytes], byte_range: ByteRange) -> IO[bytes]:
    dictionary = _dictionary_frame(file) if byte_range.start else b""
    file.seek(byte_range.start)
    return joined(dictionary, file, None if byte_range.end is None else byte_range.end - byte_range.start)


def likely_record_start(file: IO[bytes], offset: int) -> int | None:
    """The first record's start at or after `offset`. It can be wrong where a record's body is itself a WARC file."""
    dictionary = _dictionary_frame(file)
    file.seek(0)
    first = ZSTD_FRAME if dictionary else file.read(len(WARC_RECORD))
    signature = next((each for each in (GZIP_MEMBER, ZSTD_FRAME, WARC_RECORD) if first.startswith(each)), None)
    if signature is None:
        return None
    before = _END_OF_RECORD if signature == WARC_RECORD else b""
    offset = max(offset, len(dictionary) + 1)
    while window := _window_at(file, offset):
        found = window.find(before + signature)
        if found < 0:
            offset += len(window)
            continue
        offset += found + len(before)
        if _starts_with_a_record(dictionary + _window_at(file, offset)):
            return offset
        offset += 1
    return None


def _window_at(file: IO[bytes], offset: int) -> bytes:
    file.seek(offset)
    return file.read(_WINDOW)


def _starts_with_a_record(data: bytes) -> bool:
    try:
        return next(ArchiveIterator(io.BytesIO(data), parse_http=False), None) is not None
    except (OSError, ValueError):
        return False


def _dictionary_frame(file: IO[bytes]) -> bytes:
    file.seek(0)
    header = file.read(8)
    return header + file.read(int.from_bytes(header[4:], "little")) if header.startswith(ZSTD_DICTIONARY) else b""
