"""JSON strings as pages really write them: raw line breaks, odd escapes, other quotes, quotes inside."""

import json
import re
import sys

from md2rdf.html.source import without_surrogates
from md2rdf.jsonrepair.boundaries import Slot, may_end_value
from md2rdf.jsonrepair.model import JsonEdit, JsonProblem, repair

_CLOSERS = {'"': '"', "'": "'", "“": "“”″", "”": "“”″"}
QUOTES = tuple(_CLOSERS)
_STOP = {quote: re.compile(rf'[{closers}"\\]|[\x00-\x1f]+') for quote, closers in _CLOSERS.items()}
# Line breaks may separate the items of a list, so they stay. Any other control character is read as a space.
_CONTROL = re.compile(r"[^\n\r]")
_JSON_ESCAPE = re.compile(
    r"""\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|["\\/bfnrt])"""
)
_BYTE_ESCAPES = re.compile(r"(?:\\x[0-9a-fA-F]{2})+")
_CODE_POINT_ESCAPE = re.compile(r"\\u\{([0-9a-fA-F]{1,6})\}|\\U(00[0-9a-fA-F]{6})")
# Inside a repaired string, these show that it has run on into the next members, or is JavaScript that joins strings
# with +.
_STRUCTURE = re.compile(r"""["']\s*:\s*["'“{\[0-9tfn-]|"\s+"|",\s*"|"\s+\+\s""")
# In an array, these are more likely two strings that lack a comma or a quote than one with quotes inside.
_TWO_STRINGS = re.compile(r'""|",\S')


class UnclearStringError(Exception):
    """There is no telling where the string ends."""


class StringReader:
    """Reads the string that opens at `start`. After `read`, `end` is the offset after it."""

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._start = start
        self._quote = text[start]
        self._pieces: list[str] = []
        self._inner_quotes: list[int] = []
        self._requoting: list[JsonEdit] = []
        self.end = start + 1
        self.read_in_vain = 0
        self.problems: list[JsonProblem] = []

    def read(self, slot: Slot) -> str:
        try:
            return self._read(slot)
        except UnclearStringError:
            self.read_in_vain = self.end - self._start
            if not self._inner_quotes or not self._is_sound_up_to(self._inner_quotes[0], slot):
                raise
        self._pieces, self._inner_quotes, self._requoting, self.problems = [], [], [], []
        self.end = self._start + 1
        return self._read(Slot.KEY)

    def _is_sound_up_to(self, quote: int, slot: Slot) -> bool:
        """Whether the string ends at its first quote after all, and it is the next member that is damaged."""
        text = self._text
        return may_end_value(text, quote + 1) or (slot is Slot.IN_ARRAY and text.startswith(",", quote + 1))

    def _read(self, slot: Slot) -> str:
        text = self._text
        while stop := _STOP[self._quote].search(text, self.end):
            self._pieces.append(text[self.end : stop.start()])
            at, self.end = stop.span()
            if stop[0] == "\\":
                self._pieces.append(self._escape(at))
            elif stop[0] < " ":
                self._pieces.append(_CONTROL.sub(" ", stop[0]))
                edit = JsonEdit(at, self.end, json.dumps(self._pieces[-1])[1:-1])
                self.problems.append(repair("a raw line break or control character in a string must be escaped", edit))
            elif stop[0] not in _CLOSERS[self._quote]:
                self._pieces.append('"')
                self._requoting.append(JsonEdit(at, self.end, '\\"'))
            elif slot.value.match(text, self.end):
                self._close(at, slot)
                return "".join(self._pieces)
            else:
                self._pieces.append(stop[0])
                self._inner_quotes.append(at)
                if len(self._inner_quotes) > 1 and self._has_swallowed_a_neighbour(*self._inner_quotes[-2:]):
                    raise UnclearStringError
        self.end = len(text)
        raise UnclearStringError

    def _has_swallowed_a_neighbour(self, previous: int, quote: int) -> bool:
        text = self._text
        if _STRUCTURE.search(text, previous, quote + 1):
            return True
        # The end of one string and the start of another, with damage between them.
        is_first = previous == self._inner_quotes[0]
        return is_first and text.startswith(",", previous + 1) and text[previous:quote].rstrip().endswith(",")

    def _close(self, at: int, slot: Slot) -> None:
        text, inner = self._text, self._inner_quotes
        if inner and (not self._is_prose(inner) or _STRUCTURE.search(text, inner[-1], at)):
            raise UnclearStringError
        if slot is Slot.IN_ARRAY and any(_TWO_STRINGS.match(text, each, at) for each in inner):
            raise UnclearStringError
        if self._quote in "“”" and _STRUCTURE.search(text, self._start, self.end):
            raise UnclearStringError
        if self._quote != '"':
            opening, closing = JsonEdit(self._start, self._start + 1, '"'), JsonEdit(at, self.end, '"')
            self.problems.append(repair("JSON strings take straight double quotes", opening, *self._requoting, closing))
        elif inner:
            edits = [JsonEdit(each, each + 1, '\\"') for each in inner]
            self.problems.append(repair('a quote inside a string must be written as \\"', *edits))

    def _is_prose(self, quotes: list[int]) -> bool:
        """Whether the quotes inside a string look like prose: they come in pairs, or are inch marks or apostrophes."""
        text = self._text
        return len(quotes) % 2 == 0 or self._quote == "'" or any(text[at - 1].isnumeric() for at in quotes)

    def _escape(self, at: int) -> str:
        if found := _JSON_ESCAPE.match(self._text, at):
            self.end = found.end()
            return without_surrogates(json.loads(f'"{found[0]}"'))
        meant, self.end = _foreign_escape(self._text, at)
        edit = JsonEdit(at, self.end, json.dumps(meant)[1:-1].replace("<", "\\u003c").replace("&", "\\u0026"))
        if meant == self._quote == "'":
            self._requoting.append(edit)
        else:
            # A bare apostrophe would end a string whose own single quotes are not yet fixed.
            text = edit.text.replace("'", "\\u0027") if self._quote == "'" else edit.text
            self.problems.append(repair(r"a backslash in a string must be written as \\", edit._replace(text=text)))
        return meant


def _foreign_escape(text: str, at: int) -> tuple[str, int]:
    """What an escape of JavaScript, PHP or Python means, and its end. Any other backslash stands for itself."""
    if found := _BYTE_ESCAPES.match(text, at):
        data = bytes.fromhex(found[0].replace("\\x", ""))
        try:
            return data.decode(), found.end()
        except UnicodeDecodeError:
            return data.decode("latin-1"), found.end()
    if (found := _CODE_POINT_ESCAPE.match(text, at)) and (point := int(found[1] or found[2], 16)) <= sys.maxunicode:
        return without_surrogates(chr(point)), found.end()
    return ("'", at + 2) if text.startswith("'", at + 1) else ("\\", at + 1)
