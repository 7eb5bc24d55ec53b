"""The spans in flawless JSON, several times as fast as the repairing parser gives them.

Only the objects and arrays on the way to a value are looked into, and only as far as that value. The standard library's
scanner steps over the rest.
"""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from md2rdf.jsonrepair.model import ValueSpan

_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_MEMBER = re.compile(rf"[\s,]*+(?:(?P<key>{_STRING})\s*+:\s*+)?(?P<value>{_STRING}|[\[{{]|[^\s,\]}}]++)")
_SCAN = json.JSONDecoder(parse_int=str).raw_decode
# Each level scans those below it again, by recursion, so a text that may nest deeply is left to the parser.
_MOST_BRACKETS = 400


def spans_in_flawless(text: str) -> ValueSpan | None:
    """What `JsonParser.span` would be, for a text that `parse_flawless` accepts. None where it must be asked."""
    if not text.lstrip().startswith(("{", "[")) or text.count("{") + text.count("[") > _MOST_BRACKETS:
        return None
    return ValueSpan(0, inside={0: _Container(text, len(text) - len(text.lstrip()), None)})


class _Container(ValueSpan):
    def __init__(self, text: str, start: int, key: ValueSpan | None) -> None:
        self._text, self.start, self.key = text, start, key
        self.inside = _Members(text, start)  # type: ignore[assignment]

    @cached_property
    def end(self) -> int:  # type: ignore[override]
        return _SCAN(self._text, self.start)[1]


class _Members(Mapping[str | int, ValueSpan]):
    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._found: dict[str | int, ValueSpan] = {}
        self._progress = (0, ValueSpan(start, start + 1))
        """How many members have been read, and the span that the next one follows."""

    def __contains__(self, step: object) -> bool:
        self._read_until(step)
        return step in self._found

    def __getitem__(self, step: str | int) -> ValueSpan:
        self._read_until(step)
        return self._found[step]

    def __iter__(self) -> Iterator[str | int]:
        self._read_until(None)
        return iter(self._found)

    def __len__(self) -> int:
        self._read_until(None)
        return len(self._found)

    def _read_until(self, wanted: object) -> None:
        text, (count, span) = self._text, self._progress
        while wanted not in self._found and (member := _MEMBER.match(text, span.end)):
            key, (start, end) = member["key"], member.span("value")
            key_span = ValueSpan(*member.span("key")) if key else None
            step = count if not key else json.loads(key) if "\\" in key else key[1:-1]
            span = _Container(text, start, key_span) if text[start] in "{[" else ValueSpan(start, end, key_span)
            self._found[step] = span
            self._progress = (count := count + 1, span)
