"""A block's text with its character references decoded, as when a template has HTML-escaped it as a whole."""

import json
import re
from bisect import bisect_left

from md2rdf.syntaxes.jsonld.problems import Change

_REFERENCE = re.compile(r"&#?\w{1,32};")
_UNSAFE = re.compile(r"[^\n -;=-~]")


class Unescaped:
    def __init__(self, written: str) -> None:
        self.changes: list[Change] = []
        """What would make the block this text. Their offsets count in this text, as all of a block's do."""
        # Where unescaping made the text shorter, and by how much up to there.
        self._shortened_at: list[int] = []
        self._shortened_by = [0]
        self._written = written
        self.text = _REFERENCE.sub(self._unescape, written)

    @property
    def mended(self) -> str:
        return _REFERENCE.sub(lambda reference: _for_a_script(_character(reference)), self._written)

    def _unescape(self, reference: re.Match[str]) -> str:
        text = _character(reference)
        if text != reference[0]:
            start = reference.start() - self._shortened_by[-1]
            self.changes.append(Change(start, start + len(text), _for_a_script(text)))
            self._shortened_at.append(start)
            self._shortened_by.append(self._shortened_by[-1] + len(reference[0]) - len(text))
        return text

    def offset_as_written(self, offset: int) -> int:
        return offset + self._shortened_by[bisect_left(self._shortened_at, offset)]


def _character(reference: re.Match[str]) -> str:
    from html import unescape

    return unescape(reference[0])


def _for_a_script(text: str) -> str:
    """In ASCII, which every encoding has, and with no `<` to end the script."""
    return _UNSAFE.sub(lambda found: " " if found[0] < " " else json.dumps(found[0])[1:-1], text).replace(
        "<", "\\u003c"
    )
