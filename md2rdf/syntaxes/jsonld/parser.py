"""A JSON parser that knows where each value is, and forgives what is plainly meant.

It never guesses. A value or a member that could mean two things is skipped, and costs only itself. Where the brackets
stop making sense, so that a member might land in the wrong object, the rest of the block is skipped.
"""

import re
from functools import cached_property
from itertools import pairwise
from typing import Any

from md2rdf.core import templates
from md2rdf.core.findings import quote
from md2rdf.core.limits import Limits, too_deep
from md2rdf.core.rules.jsonld import BROKEN_JSON
from md2rdf.syntaxes.jsonld.boundaries import Setting, closes_an_outer_object, starts_key
from md2rdf.syntaxes.jsonld.members import Members
from md2rdf.syntaxes.jsonld.problems import Change, Problem, repair
from md2rdf.syntaxes.jsonld.scanner import LOST, Scanner
from md2rdf.syntaxes.jsonld.spots import Spot, Stretch

_FRESH_START = re.compile(r'(?:\[\s*+)?\{\s*+"@context"')


class Parser:
    """After `parse`, `values` are the block's top-level values and `spot.inside` says where they are."""

    def __init__(self, text: str, limits: Limits, *, is_json: bool = False, keeps_repeats: bool = True) -> None:
        self._scanner = Scanner(text, is_json=is_json)
        self._limits = limits
        self._is_json = is_json
        self._keeps_repeats = keeps_repeats
        self._last_with_repeats: Spot | None = None
        self.values: list[Any] = []
        self.spot = Spot(0)
        self.problems = self._scanner.problems

    def parse(self) -> "Parser":
        scanner = self._scanner
        between: list[Change] = []
        after: list[Change] = []
        while char := scanner.peek():
            if char in ";,}]" and self.values:
                after.append(Change(scanner.at, scanner.at + 1))
                scanner.at += 1
            elif char in "{[" and not templates.tag_at(scanner.text, scanner.at):
                value, spot = self._value(Setting.ARRAY, "", 1)
                if value is not LOST:
                    self.spot.inside[len(self.values)] = spot
                    self.values.append(value)
                between += after
                after = []
            else:
                self._skip_to_a_fresh_start()
                after = []
        if len(self.values) > 1:
            self.problems.append(_several_values(list(self.spot.inside.values()), scanner.text, between))
        if after:
            self.problems.append(repair(f"a {quote(scanner.text[after[0].start])} follows the JSON", *after))
        return self

    def _skip_to_a_fresh_start(self) -> None:
        scanner = self._scanner
        fresh = _FRESH_START.search(scanner.text, scanner.at + 1)
        lost = "this text" if fresh else "the rest of the block" if self.values else "the block"
        message = f"expected {{ or [, found {scanner.found()}; {lost} is skipped"
        self.problems.append(Problem(BROKEN_JSON, Stretch(scanner.at, scanner.at + 1), message))
        scanner.at = fresh.start() if fresh else len(scanner.text)

    def _value(self, setting: Setting, name: str, depth: int) -> tuple[Any, Spot]:
        scanner = self._scanner
        char = scanner.peek()
        spot = Spot(scanner.at)
        value: Any = LOST
        if not char:
            scanner.stop("the block is cut short")
        elif char in ",}":
            message = f"the key {quote(name)} has no value, and is skipped"
            self.problems.append(repair(message, Change(scanner.at, scanner.at, "null")))
            value = None
        elif setting is Setting.OBJECT and not self._is_json and starts_key(scanner.text, scanner.at):
            self._report_key_for_value(name)
        elif char not in "{[" or (not self._is_json and templates.tag_at(scanner.text, scanner.at)):
            value = scanner.scalar(setting, name)
        elif depth > self._limits.depth:
            scanner.stop(str(too_deep(self._limits)))
        else:
            problems = len(self.problems)
            scanner.at += 1
            value = self._object(spot, depth) if char == "{" else self._array(spot, name, depth)
            if not value and any(each.rule is BROKEN_JSON for each in self.problems[problems:]):
                value = LOST
        spot.end = scanner.at
        return value, spot

    def _report_key_for_value(self, name: str) -> None:
        """Either the value is left out with its comma, or it is an object that has lost its opening brace."""
        scanner = self._scanner
        if self._braces_balance:
            at = Stretch(scanner.at, scanner.at + 1)
            self.problems.append(Problem(BROKEN_JSON, at, f"the key {quote(name)} has no value, and is skipped"))
        else:
            scanner.stop(f"expected a value for {quote(name)}, found a key")

    @cached_property
    def _braces_balance(self) -> bool:
        return self._scanner.text.count("{") == self._scanner.text.count("}")

    def _array(self, spot: Spot, name: str, depth: int) -> list[Any]:
        values: list[Any] = []
        commas: int | None = 0
        while self._has_member("]", commas, name):
            value, where = self._value(Setting.ARRAY, name, depth + 1)
            commas = None if value is LOST else 1
            if value is not LOST:
                spot.inside[len(values)] = where
                values.append(value)
        return values

    def _object(self, spot: Spot, depth: int) -> dict[str, Any]:
        scanner = self._scanner
        members = Members(spot, self.problems, keeps_repeats=self._keeps_repeats)
        commas: int | None = 0
        key, last = "", None
        while self._has_member("}", commas, key):
            commas = None
            if scanner.text[scanner.at] == "{" and not templates.tag_at(scanner.text, scanner.at) and members.values:
                scanner.stop('expected a key or "}", found "{"')
            elif named := self._key():
                key, key_spot = named
                value, last = self._value(Setting.OBJECT, key, depth + 1)
                if value is not LOST:
                    last.key, commas = key_spot, 1
                    members.add(key, value, last)
        if last and scanner.stopped_at and self._may_hold_its_neighbours(last, spot, scanner.stopped_at):
            members.discard(key)
            message = f"a brace is missing in the value of {quote(key)}, so it is skipped"
            self.problems.append(Problem(BROKEN_JSON, Stretch(last.start, last.start + 1), message))
        if members.has_repeats:
            self._last_with_repeats = spot
        return members.values

    def _may_hold_its_neighbours(self, last: Spot, outer: Spot, stop: Stretch) -> bool:
        """Whether the last member of an object that never closes has taken that object's brace for its own."""
        text = self._scanner.text
        if text[last.start : last.start + 1] != "{" or last.end > stop.start or not last.key:
            return False
        following = text[last.end : stop.end].strip(", \t\n")
        if following:
            return following in ("]", "{")
        return last is self._last_with_repeats or closes_an_outer_object(text, outer.start, last.start, last.end - 1)

    def _key(self) -> tuple[str, Spot] | None:
        scanner = self._scanner
        start, problems = scanner.at, len(self.problems)
        key = scanner.key()
        spot = Spot(start, scanner.at)
        if key is not None and scanner.peek() == ":":
            scanner.at += 1
            return key, spot
        if not scanner.stopped_at:
            scanner.forget_problems_from(problems)
            scanner.skip(start, Setting.OBJECT, "this is no key with a value, and is skipped")
        return None

    def _has_member(self, closer: str, commas_due: int | None, name: str) -> bool:
        """Step over commas to the next member, or past the closing bracket. After damage, no number of them is due."""
        scanner = self._scanner
        end_of_previous = scanner.at
        commas = []
        while (char := scanner.peek()) in (",", ";"):
            commas.append(Change(scanner.at, scanner.at + 1))
            scanner.at += 1
        if char != closer and char in "}]":  # or the end of the text
            scanner.stop(f'expected "{closer}", found "{char}"' if char else "the block is cut short")
            return False
        if commas_due is not None:
            due = 0 if char == closer else commas_due
            if due and commas and scanner.text[commas[0].start] == ";":
                self.problems.append(repair("a semicolon stands for a comma", commas[0]._replace(text=","), cause=name))
            if len(commas) > due:
                self.problems.append(repair("a comma too many", *commas[due:], cause=name))
            elif len(commas) < due and not templates.tag_at(scanner.text, scanner.at):
                comma = Change(end_of_previous, end_of_previous, ",")
                self.problems.append(repair("a comma is missing", comma, cause=name))
        if char == closer:
            scanner.at += 1
        return char != closer


def _several_values(spots: list[Spot], text: str, separators: list[Change]) -> Problem:
    """They become one array, and those that are arrays give it their members."""
    changes = [Change(spots[0].start, spots[0].start, "["), Change(spots[-1].end, spots[-1].end, "]"), *separators]
    changes += [Change(before.end, before.end, ",") for before, _ in pairwise(spots)]
    for spot in spots:
        if text[spot.start] == "[" and spot.inside:
            changes += [Change(spot.start, spot.start + 1), Change(spot.end - 1, spot.end)]
    problem = repair("a block holds one JSON value, and this is another", *changes)
    return problem._replace(at=Stretch(spots[1].start, spots[1].start + 1), hint="put them in an array")
