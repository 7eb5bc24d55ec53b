"""Between a stretch of source text and the characters that it stands for."""

import json
import re
from html import unescape

from md2rdf.core.spans import Extent, Within

_REFERENCE = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[A-Za-z][A-Za-z0-9]{0,31};)")
_JSON_ESCAPE = re.compile(r"""\\u[dD][89abAB][0-9a-fA-F]{2}\\u[0-9a-fA-F]{4}|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt]""")
_TOKEN = re.compile("[^ \t\n\r\f]+")


def trimmed(extent: Extent, text: str) -> Extent:
    """Without the white space at its ends, unless it has nothing else."""
    written = text[extent.start : extent.end]
    if not (core := written.strip(" \t\n\f")):
        return extent
    start = extent.start + written.index(core[0])
    return Extent(start, start + len(core), extent.within)


def token_in(extent: Extent, text: str, wanted: str) -> Extent | None:
    """One of the names in an attribute; the first, where `wanted` is empty."""
    meant, offsets = _unescaped(extent, text)
    token = next((each for each in _TOKEN.finditer(meant) if not wanted or each[0] == wanted), None)
    return token and Extent(offsets[token.start()], offsets[token.end()], extent.within)


def word_in(extent: Extent, text: str, word: str) -> Extent | None:
    """The last place where the stretch spells `word`, as a term follows its namespace."""
    meant, offsets = _unescaped(extent, text)
    start = meant.rfind(word)
    return Extent(offsets[start], offsets[start + len(word)], extent.within) if start >= 0 else None


def _unescaped(extent: Extent, text: str) -> tuple[str, list[int]]:
    """The characters, and the offset at which each is written; the last offset is the end."""
    is_json = extent.within is Within.JSON_STRING
    pieces: list[str] = []
    offsets: list[int] = []
    at = extent.start
    for escape in (_JSON_ESCAPE if is_json else _REFERENCE).finditer(text, extent.start, extent.end):
        meant = json.loads(f'"{escape[0]}"') if is_json else unescape(escape[0])
        if meant != escape[0]:
            pieces += [text[at : escape.start()], meant]
            offsets += [*range(at, escape.start()), *[escape.start()] * len(meant)]
            at = escape.end()
    return "".join(pieces) + text[at : extent.end], [*offsets, *range(at, extent.end + 1)]
