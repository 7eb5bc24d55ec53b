"""What kind of input a path or a file is, by its name or its first bytes."""

import os
import re
import zlib

from md2rdf.core.options import StrPath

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


# A page as wget names it: with its query, with no suffix, with a server's, or with a dot that starts no suffix.
_NAME_FROM_A_URL = re.compile(
    r"""[^.]* | .*(?:\?|%3F|@[^.]*=).* | .*\.(?:php\d?|phtml|aspx?|jspx?|jsf|cfml?|cgi|pl|do|action)
    | .*\.(?![a-z][a-z0-9]*~?\Z)[^.]*[^.~]""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
# The tags of https://mimesniff.spec.whatwg.org/#identifying-a-resource-with-an-unknown-mime-type, and a few that
# fragments start with. A comment alone is no sign, since Markdown and XML start with one too.
_HTML_START = re.compile(
    r"""(?:\s|<\?xml[^>]*>|<!--.*?-->)*+
    <(?:!doctype\s+html|html|head|body|script|iframe|h1|div|font|table|a|style|title|b|br|p
    |meta|link|span|main|article|section)[\s/>]""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
HTML_START_SIZE = 16_384  # bytes, enough to get past a licence or a logo in a comment


def is_remote(path: str) -> bool:
    return _REMOTE.match(path) is not None


def is_local_file(path: StrPath) -> bool:
    """Whether it is a regular file on this machine. Unlike `Path.is_file`, it never raises, even for a long name."""
    return _is_local(path) and os.path.isfile(path)  # noqa: PTH113


def is_local_folder(path: StrPath) -> bool:
    return _is_local(path) and os.path.isdir(path)  # noqa: PTH112


def _is_local(path: StrPath) -> bool:
    return path != "-" and not is_remote(os.fspath(path))


def is_archive(path: str) -> bool:
    """Whether it is named as a WARC or WACZ file."""
    return has_suffix(path, ARCHIVE_SUFFIXES)


def has_suffix(path: str, suffixes: tuple[str, ...]) -> bool:
    path = path.partition("?")[0] if is_remote(path) else path
    return path.lower().removesuffix(".gz").endswith(suffixes)


def is_resource_fork(name: str) -> bool:
    """macOS leaves one beside each file on a foreign disk, and in the archives that it packs."""
    return name.startswith("._")


def may_be_named_from_a_url(name: str) -> bool:
    return not name.startswith(".") and _NAME_FROM_A_URL.fullmatch(name) is not None


def is_gzip(start: bytes) -> bool:
    return start.startswith(GZIP_MEMBER[:2])


def starts_as_html(start: bytes) -> bool:
    """Byte-order marks and the zero bytes of UTF-16 are left out before it looks."""
    return _HTML_START.match(start.replace(b"\0", b"").decode("ascii", "ignore")) is not None


def starts_an_archive(start: bytes) -> bool:
    if is_gzip(start):
        return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(start, 8).startswith(WARC_RECORD)
    return start.startswith((WARC_RECORD, ZSTD_FRAME, ZSTD_DICTIONARY, ZIP_ENTRY, EMPTY_ZIP))
