"""Whether a page can hold a syntax at all, judged from its bytes so that the parse can be skipped.

It may say yes in vain but never no wrongly. An attribute's name cannot be spelt with character references;
its value can, so any value with an ampersand counts.
"""

import re

from md2rdf.options import Options
from md2rdf.sources.source import Source


def _value_with(attribute: str, characters: str) -> str:
    """An attribute whose value has one of the characters, or is too long to tell."""
    quoted = [f"{quote}(?:[^{quote}{characters}]{{0,300}}[{characters}]|[^{quote}]{{300}})" for quote in "\"'"]
    bare = rf"""(?!["'\s])(?:[^\s>{characters}]{{0,300}}[{characters}]|[^\s>]{{300}})"""
    return rf"{attribute}\s*=\s*(?:{'|'.join(quoted)}|{bare})"


_SIGNS = {
    syntax: [re.compile(pattern.encode()) for pattern in patterns]
    for syntax, patterns in {
        "json-ld": (r"ld\+json", _value_with("type", "&")),
        "microdata": ("item(?:scope|prop|type)",),
        "rdfa": ("property", "typeof", "vocab", _value_with("re[lv]", ":&")),
        "opengraph": ("property", _value_with("name", ":&")),
    }.items()
}
# Most pages with data show it this early, in lower case.
_HEAD = 1 << 16
_SURE = {"rdfa": b"property=", "opengraph": b"property=", "json-ld": b"ld+json", "microdata": b"itemscope"}


def may_have_data(source: Source, options: Options) -> bool:
    html, syntaxes = source.html, options.syntaxes
    if any(html.find(sign, 0, _HEAD) >= 0 for syntax, sign in _SURE.items() if syntax in syntaxes):
        return True
    # UTF-16 has zero bytes, and ISO-2022-JP may put an escape in the middle of a word.
    if b"\0" in html or b"\x1b" in html or (options.mode == "w3c" and "rdfa" in syntaxes):
        return True
    lowered = html.lower()
    return any(sign.search(lowered) for syntax, signs in _SIGNS.items() if syntax in syntaxes for sign in signs)
