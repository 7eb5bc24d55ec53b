"""Encodings by name. Pages and servers use the WHATWG's labels; a user may give Python's names too."""

import codecs
from typing import Any

from md2rdf.core.errors import UsageError

_NO_CHARACTER_SETS = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape")


def is_web_label(label: str) -> bool:
    import webencodings

    return label.isascii() and webencodings.lookup(label) is not None


def checked_encoding(name: str) -> str:
    if is_web_label(name):
        return name
    try:
        "a".encode(name)
        known = codecs.lookup(name).name
    except (LookupError, ValueError):
        known = "undefined"
    if known in _NO_CHARACTER_SETS:
        raise UsageError(f"unknown encoding {name!r}; use a name such as utf-8, windows-1252 or cp932")
    return known


def encoding_named(name: str | None) -> Any:
    """The `webencodings.Encoding` for a WHATWG label or a Python name. None means UTF-8."""
    import webencodings

    return webencodings.lookup(name or "utf-8") or webencodings.Encoding(name, codecs.lookup(name or ""))


def encoding_of(start: bytes, name: str | None) -> str:
    """Python's name for the encoding of a stream that starts with these bytes. A byte-order mark outranks the name."""
    import webencodings

    return str(webencodings.decode(start[:3], encoding_named(name))[1].codec_info.name)


def decoded(data: bytes, name: str | None, errors: str = "replace") -> str:
    """The bytes as text in the named encoding, unless a byte-order mark says otherwise."""
    import webencodings

    text: str = webencodings.decode(data, encoding_named(name), errors)[0]
    return text
