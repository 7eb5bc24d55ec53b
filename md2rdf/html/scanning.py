"""Searches a page's bytes, without parsing, for what the readers select. It may find too much, but never too little.

That works because the name of a tag or an attribute cannot be written with character references. A value can, so a
value with an ampersand always counts as a match. We search with StringZilla, which is twelve times as fast as
`bytes.find`: with that, the scan would cost as much as it saves.
"""

import re
from functools import cache
from typing import NamedTuple

from stringzilla import find, rfind, translate

from md2rdf.html.tree import Match

_SPACE = rb"[\t\n\f\r ]"
# We search a copy in lower case and with `=` for white space, so that `name=` finds `NAME =` too.
_FOLDING = bytes(range(256)).lower().translate(bytes.maketrans(b"\t\n\f\r ", b"====="))
_LONGEST_VALUE = 300
_STYLING = rb"""(?:class|id|style|dir|data-[\w-]++|on[a-z]++)=(?:"[^"]{0,3000}+"|'[^']{0,3000}+')"""
_NOT_JUST_STYLED = rb"(?=[\t\n\f\r /])(?!(?:%s++%s){0,50}+%s*+>)" % (_SPACE, _STYLING, _SPACE)


class _Needle(NamedTuple):
    text: bytes
    pattern: re.Pattern[bytes]
    """What must stand in the page where `text` is found."""


def is_scannable(encoding: str | None) -> bool:
    """Whether ASCII words are plain bytes. UTF-16 puts zero bytes in them, and ISO-2022-JP may put escapes."""
    return not (encoding or "").lower().startswith(("utf-16", "iso-2022"))


def fold(text: bytes) -> bytes:
    """The text as `Scan` must be asked for it."""
    return text.translate(_FOLDING)


class Scan:
    def __init__(self, html: bytes) -> None:
        self._html = html
        self._folded: bytes = translate(html, _FOLDING)

    def first(self, text: bytes, start: int = 0, end: int | None = None) -> int:
        """Like `bytes.find`, in any letter case."""
        at: int = find(self._folded, text, start, len(self._folded) if end is None else end)
        return at

    def last(self, text: bytes, end: int) -> int:
        """Like `bytes.rfind`, in any letter case."""
        at: int = rfind(self._folded, text, 0, end)
        return at

    def last_match(self, matches: tuple[Match, ...]) -> int:
        """An offset inside the last tag that may fit one of `matches`, or -1 if no tag may."""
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
    """What to search for. A needle is left out if another covers it, as `itemprop` covers `itemprop-reverse`."""
    needles = dict.fromkeys(map(_needle_for, matches))
    bare = [needle.text for needle in needles if not needle.pattern.pattern]
    return [needle for needle in needles if not any(text in needle.text[:-1] for text in bare)]


def _needle_for(match: Match) -> _Needle:
    if not match.attribute:
        tag = f"<{match.tag}".encode()
        return _Needle(tag, re.compile(tag + (_NOT_JUST_STYLED if match.needs_value else b""), re.IGNORECASE))
    name = match.attribute.encode()
    if not match.needs_value:
        return _Needle(name, re.compile(b""))
    value = _value_with(match.containing) if match.containing else b""
    pattern = rb"""(?<=[\t\n\f\r /"']).{%d}%s*+=%s*+%s""" % (len(name), _SPACE, _SPACE, value)
    return _Needle(name + b"=", re.compile(pattern))


def _value_with(text: str) -> bytes:
    """A pattern for a value that may contain `text`: it has its punctuation or an ampersand, or is very long."""
    if not (punctuation := re.escape(re.sub("[A-Za-z]", "", text)[:1].encode())):
        return b""
    ends = {b'"': b'"', b"'": b"'", b"(?![\"'])": rb"\t\n\f\r >"}
    forms = (b"%s[^&%s%s]{0,%d}+[^%s]" % (start, punctuation, end, _LONGEST_VALUE, end) for start, end in ends.items())
    return b"(?:%s)" % b"|".join(forms)
