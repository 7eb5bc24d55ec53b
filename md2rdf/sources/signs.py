"""Whether a page can hold a syntax at all, judged from its bytes so that the parse can be skipped.

It may say yes in vain but never no wrongly. An attribute's name cannot be spelt with character references;
its value can, so any value with an ampersand counts.
"""

import re

from md2rdf.core.input_formats import PAGE_FORMATS
from md2rdf.core.options import Options
from md2rdf.sources.source import Source
from md2rdf.syntaxes.table import SYNTAXES


def _value_with(attribute: str, characters: str) -> re.Pattern[bytes]:
    """An attribute whose value has one of the characters, or is too long to tell."""
    quoted = [f"{quote}(?:[^{quote}{characters}]{{0,300}}[{characters}]|[^{quote}]{{300}})" for quote in "\"'"]
    bare = rf"""(?!["'\s])(?:[^\s>{characters}]{{0,300}}[{characters}]|[^\s>]{{300}})"""
    return re.compile(rf"{attribute}\s*=\s*(?:{'|'.join(quoted)}|{bare})".encode())


_VALUES = {name: _value_with(*syntax.values) for name, syntax in SYNTAXES.items() if syntax.values}


def may_have_data(source: Source, options: Options) -> bool:
    """The cheap tests come first, since most pages show a sign early and in lower case."""
    html, syntaxes = source.html, options.syntaxes
    if source.reading(options).format not in PAGE_FORMATS or source.truncated:
        return True
    words = [SYNTAXES[name].words for name in syntaxes]
    if any(commonest in html for commonest, *_ in words):
        return True
    # UTF-16 has zero bytes, and ISO-2022-JP may put an escape in the middle of a word.
    if b"\0" in html or b"\x1b" in html or (options.mode == "w3c" and "rdfa" in syntaxes):
        return True
    lowered = html.lower()
    return any(word in lowered for each in words for word in each) or any(
        pattern.search(lowered) for syntax, pattern in _VALUES.items() if syntax in syntaxes
    )
