"""The spans in flawless JSON, several times as fast as the repairing parser gives them.

Only the objects and arrays on the way to a value are looked into. The standard library's scanner steps over the rest.
"""

import json
import re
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
    return ValueSpan(0, inside={0: _Container(text, len(text) - len(text.lstrip()), len(text.rstrip()), None)})


class _Container(ValueSpan):
    def __init__(self, text: str, start: int, end: int, key: ValueSpan | None) -> None:
        self._text, self.start, self.end, self.key = text, start, end, key

    @cached_property
    def inside(self) -> dict[str | int, ValueSpan]:  # type: ignore[override]
        text, at = self._text, self.start + 1
        members: dict[str | int, ValueSpan] = {}
        while member := _MEMBER.match(text, at):
            key, (start, at) = member["key"], member.span("value")
            key_span = ValueSpan(*member.span("key")) if key else None
            step = len(members) if not key else json.loads(key) if "\\" in key else key[1:-1]
            if text[start] in "{[":
                at = _SCAN(text, start)[1]
                members[step] = _Container(text, start, at, key_span)
            else:
                members[step] = ValueSpan(start, at, key_span)
        return members
