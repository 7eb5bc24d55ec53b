"""JSON strings as pages really write them: raw line breaks, odd escapes, quotes inside."""

import re
from enum import Enum

from md2rdf.html.source import without_surrogates

_COMMENT = r"//|/\*|<!--"
_NEXT_KEY = r"""(?:"[^"\n]{0,200}"|'[^'\n]{0,200}')\s*:"""
_BARE_KEY = r"""[@$\w-]{1,200}\s*:\s*(?:["'{\[0-9-]|true|false|null)"""
_NEXT_SCALAR = r"(?:-?[0-9][0-9.eE+-]*|true|false|null)\s*[,\]]"


class Setting(Enum):
    """Where a string stands. The value matches what may follow its closing quote there."""

    KEY = re.compile("")
    OBJECT = re.compile(
        rf"\s*(?:[}}\]]|\Z|{_COMMENT}|{_NEXT_KEY}|,[\s,]*(?:[}}\]]|\Z|{_COMMENT}|{_NEXT_KEY}|{_BARE_KEY}))"
    )
    ARRAY = re.compile(
        rf"""\s*(?:[}}\]]|\Z|{_COMMENT}|,[\s,]*(?:["'{{\[\]]|\Z|{_COMMENT}|{_NEXT_SCALAR}))|[ \t]*\n\s*\""""
    )


_STOP = {quote: re.compile(rf"[{quote}\\\x00-\x1f]") for quote in "\"'"}
_UNICODE_ESCAPE = re.compile(r"\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})|\\u([0-9a-fA-F]{4})")
_ESCAPES = {'"': '"', "\\": "\\", "/": "/", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
# Inside a repaired string, these mean that it has swallowed its neighbours.
_STRUCTURE = re.compile(r"""["']\s*:\s*["'{\[0-9tfn-]|"\s+"|",\s*\"""")


class UnreadableError(Exception):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


def read_string(text: str, start: int, setting: Setting) -> tuple[str, int, dict[str, int]]:
    """The string that opens at `start`, the offset after it, and each kind of repair with its first offset."""
    quote = text[start]
    repairs = {} if quote == '"' else {"JSON strings take double quotes": start}
    pieces = []
    inner_quotes: list[int] = []
    at = start + 1
    while stop := _STOP[quote].search(text, at):
        pieces.append(text[at : stop.start()])
        at = stop.start()
        if stop[0] == "\\":
            piece, at = _escape(text, at, quote, repairs)
            pieces.append(piece)
            continue
        at += 1
        if stop[0] != quote:
            repairs.setdefault("a raw line break or control character in a string is read as a space", at - 1)
            pieces.append(" ")
        elif setting.value.match(text, at):
            if inner_quotes:
                _check_inner_quotes(text, inner_quotes, at)
                repairs["a quote inside a string must be escaped"] = inner_quotes[0]
            return "".join(pieces), at, repairs
        else:
            inner_quotes.append(at - 1)
            pieces.append(quote)
    if inner_quotes:
        raise UnreadableError("it is unclear where this string ends", inner_quotes[0])
    raise UnreadableError("this string never ends", start)


def _escape(text: str, at: int, quote: str, repairs: dict[str, int]) -> tuple[str, int]:
    char = text[at + 1 : at + 2]
    if char in _ESCAPES or char == quote:
        return _ESCAPES.get(char, char), at + 2
    if found := _UNICODE_ESCAPE.match(text, at):
        if found[3]:
            return without_surrogates(chr(int(found[3], 16))), found.end()
        return bytes.fromhex(found[1] + found[2]).decode("utf-16-be"), found.end()
    repairs.setdefault("this backslash starts no JSON escape", at)
    return ("'", at + 2) if char == "'" else ("\\", at + 1)


def _check_inner_quotes(text: str, offsets: list[int], end: int) -> None:
    """Quotes in prose come in pairs, but for inches and apostrophes."""
    unpaired = len(offsets) % 2 and not any(text[at - 1].isnumeric() or text[at] == "'" for at in offsets)
    if unpaired or _STRUCTURE.search(text, offsets[0], end - 1):
        raise UnreadableError("it is unclear where this string ends", offsets[0])
