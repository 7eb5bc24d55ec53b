"""The small parts of messages: a page's text made short and safe to print, counts and lists."""

import unicodedata
from collections.abc import Sequence

_QUOTE_LENGTH = 80


def printable(text: str) -> str:
    """The text with escapes for the characters that a terminal would obey or hide. Any kind of space is a plain one."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _stand_in(char) for char in text)


def _stand_in(char: str) -> str:
    return " " if unicodedata.category(char) == "Zs" else ascii(char)[1:-1]


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quote(text: str) -> str:
    """Page text for a message: in quotes, short, on one line and safe to print."""
    return f'"{printable(shortened(text, _QUOTE_LENGTH))}"'


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def alternatives(words: Sequence[str]) -> str:
    """`a, b or c`."""
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
