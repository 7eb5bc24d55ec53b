"""A JSON parser that knows where each value is, and forgives what is plainly meant.

It never guesses. Where the text could mean two things it stops, and only the values completed before that count.
"""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from md2rdf.core.findings import Rule, quote
from md2rdf.core.limits import Limits, too_deep
from md2rdf.core.rules.jsonld import BROKEN_JSON, DUPLICATE_KEY, REPAIRED_JSON
from md2rdf.syntaxes.jsonld.json_values import Number
from md2rdf.syntaxes.jsonld.strings import Setting, UnreadableError, read_string

_SPACE = re.compile("[ \t\n\r]*")
_NOISE = re.compile(
    r"""(?P<CDATA_marker> (?://[ \t]*)? (?:<!\[CDATA\[|\]\]>) | /\*\s*(?:<!\[CDATA\[|\]\]>)\s*\*/ )
      | (?P<comment> (?://[ \t]*)?--> | //[^\n]* | /\*.*?\*/ | <!--.*?--> )
      | (?P<invisible_character> [\x00-\x08\x0b\x0c\x0e-\x1f\xa0\u200b\u2028\u2029\ufeff]+ )""",
    re.VERBOSE | re.DOTALL,
)
# Old pages hid a whole script from older browsers in one comment.
_HIDING_COMMENT = re.compile(r"\s*(?://[ \t]*)?<!--(?=\s*[{\[])")
_SCALAR = re.compile(r"(?:-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|true|false|null)(?![\w.+-])")
_WORDS = {"true": True, "false": False, "null": None}
_BARE_KEY = re.compile(r"[@$A-Za-z_][\w$-]*(?=\s*:)")
_SINGLE_VALUED = ("@id", "id", "@context", "@value", "@language")


@dataclass(slots=True)
class Spot:
    """Where a value is, where its key is, and the same for what it holds."""

    start: int
    end: int = 0
    key: "Spot | None" = None
    inside: "dict[str | int, Spot]" = field(default_factory=dict)


class Problem(NamedTuple):
    rule: Rule
    offset: int
    message: str


class Parser:
    """After `parse`, `values` are the block's top-level values and `spot.inside` says where they are."""

    def __init__(self, text: str, limits: Limits) -> None:
        self._text = text
        self._limits = limits
        self._at = 0
        self.values: list[Any] = []
        self.spot = Spot(0)
        self.problems: list[Problem] = []

    def parse(self) -> "Parser":
        try:
            self._top_level()
        except UnreadableError as error:
            lost = "the rest of the block" if self.values else "the block"
            self.problems = [problem for problem in self.problems if self.values]
            self.problems.append(Problem(BROKEN_JSON, error.offset, f"{error}; {lost} is skipped"))
        return self

    def _top_level(self) -> None:
        hiding = _HIDING_COMMENT.match(self._text)
        if hiding and ("-->" not in self._text or self._text.rstrip().endswith("-->")):
            self._repaired("the JSON is inside an HTML comment", self._text.index("<"))
            self._at = hiding.end()
        separator = None
        while char := self._next():
            if char in ";," and self.values:
                separator = self._at if separator is None else separator
                self._at += 1
                continue
            if char not in "{[":
                raise self._unexpected("{ or [")
            start = self._at
            value, spot = self._value(Setting.ARRAY, 1)
            if self.values:
                self._repaired("a block holds one JSON value, and this is another; put them in an array", start)
            self.spot.inside[len(self.values)] = spot
            self.values.append(value)
            separator = None
        if separator is not None:
            self._repaired(f"a {quote(self._text[separator])} follows the JSON", separator)

    def _next(self) -> str:
        """The next character that matters, or nothing at the end."""
        text = self._text
        while True:
            space = _SPACE.match(text, self._at)
            assert space
            self._at = space.end()
            char = text[self._at : self._at + 1]
            if char in '"{}[:,' or not (noise := _NOISE.match(text, self._at)):
                return char
            closes = (noise[0].endswith("-->") and "<!--" not in noise[0]) or "]]>" in noise[0]
            if not (closes and self.problems):
                self._repaired(f"JSON allows no {(noise.lastgroup or '').replace('_', ' ')}", self._at)
            self._at = noise.end()

    def _value(self, setting: Setting, depth: int) -> tuple[Any, Spot]:
        self._next()
        spot = Spot(self._at)
        value = self._value_at(spot, setting, depth)
        spot.end = self._at
        return value, spot

    def _value_at(self, spot: Spot, setting: Setting, depth: int) -> Any:
        char = self._text[self._at : self._at + 1]
        if char in ('"', "'"):
            return self._string(setting)
        if char in ("{", "["):
            if depth > self._limits.depth:
                raise UnreadableError(str(too_deep(self._limits)), self._at)
            self._at += 1
            return (self._object if char == "{" else self._array)(spot, depth)
        if not (scalar := _SCALAR.match(self._text, self._at)):
            raise self._unexpected("a value")
        self._at = scalar.end()
        return _WORDS[scalar[0]] if scalar[0] in _WORDS else Number(scalar[0])

    def _string(self, setting: Setting) -> str:
        value, self._at, repairs = read_string(self._text, self._at, setting)
        for message, offset in repairs.items():
            self._repaired(message, offset)
        return value

    def _array(self, spot: Spot, depth: int) -> list[Any]:
        values: list[Any] = []
        while self._has_member("]", first=not values):
            value, spot.inside[len(values)] = self._value(Setting.ARRAY, depth + 1)
            values.append(value)
        return values

    def _object(self, spot: Spot, depth: int) -> dict[str, Any]:
        members: dict[str, Any] = {}
        while self._has_member("}", first=not members):
            key, key_spot = self._key()
            value, where = self._value(Setting.OBJECT, depth + 1)
            where.key = key_spot
            if key in members and members[key] == value:
                continue
            if key in members:
                value, where = self._repeated(key, members[key], spot.inside[key], value, where)
            members[key], spot.inside[key] = value, where
        return members

    def _key(self) -> tuple[str, Spot]:
        start = self._at
        if self._text[self._at : self._at + 1] in ('"', "'"):
            key = self._string(Setting.KEY)
        elif bare := _BARE_KEY.match(self._text, self._at):
            self._repaired(f"the key {quote(bare[0])} has no quotes", self._at)
            key, self._at = bare[0], bare.end()
        else:
            raise self._unexpected("a key")
        spot = Spot(start, self._at)
        if self._next() != ":":
            raise self._unexpected('":"')
        self._at += 1
        return key, spot

    def _repeated(self, key: str, old: Any, old_spot: Spot, new: Any, new_spot: Spot) -> tuple[Any, Spot]:
        kept = "the last value is" if key in _SINGLE_VALUED else "all its values are"
        message = f"the key {quote(key)} is repeated; {kept} kept"
        self.problems.append(Problem(DUPLICATE_KEY, (new_spot.key or new_spot).start, message))
        if key in _SINGLE_VALUED:
            return new, new_spot
        if not isinstance(old, list):
            old, old_spot = [old], Spot(old_spot.start, old_spot.end, old_spot.key, {0: old_spot})
        more = zip(new, new_spot.inside.values(), strict=True) if isinstance(new, list) else [(new, new_spot)]
        for value, spot in more:
            old_spot.inside[len(old)] = spot
            old.append(value)
        return old, old_spot

    def _has_member(self, closer: str, *, first: bool) -> bool:
        """Step over commas to the next member, or past the closing bracket."""
        end_of_previous = self._at
        commas = []
        while (char := self._next()) == ",":
            commas.append(self._at)
            self._at += 1
        needed = 0 if first or char == closer else 1
        if len(commas) > needed:
            self._repaired("a comma too many", commas[needed])
        elif len(commas) < needed:
            if char not in ('"', "{"):
                raise self._unexpected(f'"," or "{closer}"')
            self._repaired("a comma is missing", end_of_previous)
        self._at += char == closer
        return char != closer

    def _repaired(self, message: str, offset: int) -> None:
        self.problems.append(Problem(REPAIRED_JSON, offset, message))

    def _unexpected(self, wanted: str) -> UnreadableError:
        rest = self._text[self._at : self._at + 20].partition("\n")[0]
        offset = min(self._at, len(self._text.rstrip()))
        return UnreadableError(f"expected {wanted}, found {quote(rest) if rest else 'the end'}", offset)
