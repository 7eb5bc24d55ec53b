"""Where a page's bytes spell what a reader selects. It may find too much, but never too little.

The name of a tag or an attribute cannot be written with character references. A value can, so one with an
ampersand always counts. StringZilla searches twelve times as fast as `bytes.find`, which would eat the gain.
"""

import re
from functools import cache
from typing import NamedTuple

from stringzilla import find, rfind, translate

from md2rdf.html.tree import Match

_SPACE = rb"[\t\n\f\r ]"
# With spaces as equals signs, one search finds both `name=` and `name =`.
_FOLDING = bytes(range(256)).lower().translate(bytes.maketrans(b"\t\n\f\r ", b"====="))
_LONGEST_VALUE = 300


class _Needle(NamedTuple):
    text: bytes
    pattern: re.Pattern[bytes]
    """What must stand in the page where `text` is found."""


def is_scannable(html: bytes) -> bool:
    """UTF-16 has zero bytes, and ISO-2022-JP may put an escape in the middle of a word."""
    return b"\0" not in html and b"\x1b" not in html


class Scan:
    def __init__(self, html: bytes) -> None:
        self._html = html
        self._folded: bytes = translate(html, _FOLDING)

    def first(self, text: bytes, start: int = 0, end: int | None = None) -> int:
        """Like `bytes.find`, in any letter case."""
        at: int = find(self._folded, text, start, len(self._folded) if end is None else end)
        return at

    def last_match(self, matches: tuple[Match, ...]) -> int:
        """An offset in or after every tag that may fit; -1 where none may."""
        html, folded = self._html, self._folded
        last = -1
        for text, pattern in _needles(matches):
            at = rfind(folded, text, last + 1)
            while at >= 0 and not pattern.match(html, at):
                at = rfind(folded, text, last + 1, at + len(text) - 1)
            last = max(last, at)
        return last


@cache
def _needles(matches: tuple[Match, ...]) -> list[_Needle]:
    return list(dict.fromkeys(map(_needle_for, matches)))


def _needle_for(match: Match) -> _Needle:
    name = match.attribute.encode() or f"<{match.tag}".encode()
    pattern = re.escape(name)
    if match.needs_value and not match.attribute:
        pattern += rb"[\t\n\f\r /]"
    elif match.needs_value:
        value = _value_with(match.containing) if match.containing else b""
        name, pattern = name + b"=", rb"""(?<=[\t\n\f\r /"'])%s%s*=%s*%s""" % (pattern, _SPACE, _SPACE, value)
    return _Needle(name, re.compile(pattern, re.IGNORECASE))


def _value_with(text: str) -> bytes:
    """A value that has the text or an ampersand, or is too long to tell."""
    wanted = b"(?:&|%s)" % re.escape(text.encode())
    forms = [(b'"', b'[^"]'), (b"'", b"[^']"), (b"(?![\"'])", rb"[^\t\n\f\r >]")]
    most = _LONGEST_VALUE
    return b"(?:%s)" % b"|".join(
        b"%s(?:%s{0,%d}?%s|%s{%d})" % (start, rest, most, wanted, rest, most) for start, rest in forms
    )
