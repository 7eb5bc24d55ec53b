"""What a file is, by its name or its first bytes."""

import re
import zlib

WARC_SUFFIXES = (".warc", ".warc.zst", ".warc.zstd")
ARCHIVE_SUFFIXES = (*WARC_SUFFIXES, ".wacz")

GZIP_MEMBER = b"\x1f\x8b\x08"
ZSTD_FRAME = b"\x28\xb5\x2f\xfd"
ZSTD_DICTIONARY = b"\x5d\x2a\x4d\x18"
"""The skippable frame at the start of a .warc.zst that holds the dictionary of all the others."""
ZIP_ENTRY = b"PK\x03\x04"
EMPTY_ZIP = b"PK\x05\x06"
WARC_RECORD = b"WARC/"

_REMOTE = re.compile("[A-Za-z][A-Za-z0-9+.-]+://")


def is_gzip(start: bytes) -> bool:
    return start.startswith(GZIP_MEMBER[:2])


def is_remote(path: str) -> bool:
    return _REMOTE.match(path) is not None


def has_suffix(path: str, suffixes: tuple[str, ...]) -> bool:
    path = path.partition("?")[0] if is_remote(path) else path
    return path.lower().removesuffix(".gz").endswith(suffixes)


def is_resource_fork(name: str) -> bool:
    """macOS leaves one beside each file on a foreign disk, and in the archives that it packs."""
    return name.startswith("._")


def starts_an_archive(start: bytes) -> bool:
    if is_gzip(start):
        return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(start, 8).startswith(WARC_RECORD)
    return start.startswith((WARC_RECORD, ZSTD_FRAME, ZSTD_DICTIONARY, ZIP_ENTRY, EMPTY_ZIP))
