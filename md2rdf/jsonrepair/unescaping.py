"""JSON text with its character references decoded, for when a template has HTML-escaped all of it."""

import json
import re
from bisect import bisect_left

from md2rdf.jsonrepair.model import JsonEdit

_REFERENCE = re.compile(r"&#?\w{1,32};")
_UNSAFE = re.compile(r"[^\n -;=-~]")


class Unescaped:
    def __init__(self, written: str) -> None:
        self.edits: list[JsonEdit] = []
        """The edits that unescape the written text. Like all edits of this JSON, their offsets count in `text`."""
        # Where unescaping made the text shorter, and by how much up to there.
        self._shortened_at: list[int] = []
        self._shortened_by = [0]
        self._written = written
        self.text = _REFERENCE.sub(self._unescape, written)

    @property
    def fixed(self) -> str:
        return _REFERENCE.sub(lambda reference: _for_a_script(_character(reference)), self._written)

    def _unescape(self, reference: re.Match[str]) -> str:
        text = _character(reference)
        if text != reference[0]:
            start = reference.start() - self._shortened_by[-1]
            self.edits.append(JsonEdit(start, start + len(text), _for_a_script(text)))
            self._shortened_at.append(start)
            self._shortened_by.append(self._shortened_by[-1] + len(reference[0]) - len(text))
        return text

    def offset_as_written(self, offset: int) -> int:
        return offset + self._shortened_by[bisect_left(self._shortened_at, offset)]


def _character(reference: re.Match[str]) -> str:
    from html import unescape

    return unescape(reference[0])


def _for_a_script(text: str) -> str:
    """The text for an edit: in ASCII, which every encoding has, and with no `<` that could end the script."""
    in_ascii = _UNSAFE.sub(lambda found: " " if found[0] < " " else json.dumps(found[0])[1:-1], text)
    return in_ascii.replace("<", "\\u003c")
