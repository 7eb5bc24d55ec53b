"""A JSON parser that records where each value is, and repairs mistakes whose meaning is plain.

It never guesses. A value or a member that could mean two things is skipped, and the others are kept. Where the brackets
stop making sense, so that a member might land in the wrong object, the rest of the text is skipped.
"""

import re
from collections.abc import Collection
from functools import cached_property
from itertools import pairwise
from typing import Any

from md2rdf.core import templates
from md2rdf.core.limits import Limits, too_deep
from md2rdf.core.rules.json_text import BROKEN_JSON, DUPLICATE_KEY
from md2rdf.core.wording import quote
from md2rdf.jsonrepair.boundaries import Slot, closes_an_outer_object, starts_key
from md2rdf.jsonrepair.model import JsonEdit, JsonProblem, TextSpan, ValueSpan, repair
from md2rdf.jsonrepair.scanner import UNREADABLE, Scanner


class JsonParser:
    """Parses one text.

    After `parse`, `values` are its top-level values, `span.inside` says where they are, and `problems` what is wrong.

    `is_json` says that the text is known to be valid, so that only spans and repeated keys are wanted. With
    `keeps_repeats`, a repeated key has all its values in an array, unless it is one of `single_valued_keys`. After text
    that is no value, reading goes on where `restart` matches.
    """

    def __init__(
        self,
        text: str,
        limits: Limits,
        *,
        is_json: bool = False,
        keeps_repeats: bool = True,
        single_valued_keys: Collection[str] = (),
        restart: re.Pattern[str] | None = None,
    ) -> None:
        self._scanner = Scanner(text, is_json=is_json)
        self._limits = limits
        self._is_json = is_json
        self._keeps_repeats = keeps_repeats
        self._single_valued_keys = single_valued_keys
        self._restart = restart
        self._last_with_repeats: ValueSpan | None = None
        self.values: list[Any] = []
        self.span = ValueSpan(0)
        self.problems = self._scanner.problems

    def parse(self) -> "JsonParser":
        scanner = self._scanner
        between: list[JsonEdit] = []
        after: list[JsonEdit] = []
        while char := scanner.peek():
            if char in ";,}]" and self.values:
                after.append(JsonEdit(scanner.at, scanner.at + 1))
                scanner.at += 1
            elif char in "{[" and not templates.tag_at(scanner.text, scanner.at):
                value, span = self._value(Slot.IN_ARRAY, "", 1)
                if value is not UNREADABLE:
                    self.span.inside[len(self.values)] = span
                    self.values.append(value)
                between += after
                after = []
            else:
                self._skip_to_a_fresh_start()
                after = []
        if len(self.values) > 1:
            self.problems.append(_several_values(list(self.span.inside.values()), scanner.text, between))
        if after:
            self.problems.append(repair(f"a {quote(scanner.text[after[0].start])} follows the JSON", *after))
        return self

    def _skip_to_a_fresh_start(self) -> None:
        scanner = self._scanner
        fresh = self._restart and self._restart.search(scanner.text, scanner.at + 1)
        lost = "this text" if fresh else "the rest of the block" if self.values else "the block"
        message = f"expected {{ or [, found {scanner.found()}; {lost} is skipped"
        self.problems.append(JsonProblem(BROKEN_JSON, TextSpan(scanner.at, scanner.at + 1), message))
        scanner.at = fresh.start() if fresh else len(scanner.text)

    def _value(self, slot: Slot, name: str, depth: int) -> tuple[Any, ValueSpan]:
        scanner = self._scanner
        char = scanner.peek()
        span = ValueSpan(scanner.at)
        value: Any = UNREADABLE
        if not char:
            scanner.stop("the block is cut short")
        elif char in ",}":
            message = f"the key {quote(name)} has no value, and is skipped"
            self.problems.append(repair(message, JsonEdit(scanner.at, scanner.at, "null")))
            value = None
        elif slot is Slot.IN_OBJECT and not self._is_json and starts_key(scanner.text, scanner.at):
            self._report_key_for_value(name)
        elif char not in "{[" or (not self._is_json and templates.tag_at(scanner.text, scanner.at)):
            value = scanner.scalar(slot, name)
        elif depth > self._limits.depth:
            scanner.stop(str(too_deep(self._limits)))
        else:
            problems = len(self.problems)
            scanner.at += 1
            value = self._object(span, depth) if char == "{" else self._array(span, name, depth)
            if not value and any(each.rule is BROKEN_JSON for each in self.problems[problems:]):
                value = UNREADABLE
        span.end = scanner.at
        return value, span

    def _report_key_for_value(self, name: str) -> None:
        """Either the value is left out with its comma, or it is an object that has lost its opening brace."""
        scanner = self._scanner
        if self._braces_balance:
            at = TextSpan(scanner.at, scanner.at + 1)
            self.problems.append(JsonProblem(BROKEN_JSON, at, f"the key {quote(name)} has no value, and is skipped"))
        else:
            scanner.stop(f"{quote(name)} has no value, or a {{ is missing after it")

    @cached_property
    def _braces_balance(self) -> bool:
        return self._scanner.text.count("{") == self._scanner.text.count("}")

    def _array(self, span: ValueSpan, name: str, depth: int) -> list[Any]:
        values: list[Any] = []
        commas: int | None = 0
        while self._has_member("]", commas, name):
            value, where = self._value(Slot.IN_ARRAY, name, depth + 1)
            commas = None if value is UNREADABLE else 1
            if value is not UNREADABLE:
                span.inside[len(values)] = where
                values.append(value)
        return values

    def _object(self, span: ValueSpan, depth: int) -> dict[str, Any]:
        scanner = self._scanner
        members = _Members(span, self.problems, self._single_valued_keys, keeps_repeats=self._keeps_repeats)
        commas: int | None = 0
        key, last = "", None
        while self._has_member("}", commas, key):
            commas = None
            if scanner.text[scanner.at] == "{" and not templates.tag_at(scanner.text, scanner.at) and members.values:
                scanner.stop('this "{" has no name before it, or a "}" is missing')
            elif named := self._key():
                key, key_span = named
                value, last = self._value(Slot.IN_OBJECT, key, depth + 1)
                if value is not UNREADABLE:
                    last.key, commas = key_span, 1
                    members.add(key, value, last)
        if last and scanner.stopped_at and self._may_hold_its_neighbours(last, span, scanner.stopped_at):
            members.discard(key)
            message = f"a brace is missing in the value of {quote(key)}, so it is skipped"
            self.problems.append(JsonProblem(BROKEN_JSON, TextSpan(last.start, last.start + 1), message))
        if members.has_repeats:
            self._last_with_repeats = span
        return members.values

    def _may_hold_its_neighbours(self, last: ValueSpan, outer: ValueSpan, stop: TextSpan) -> bool:
        """For an object that never closes: whether its last value lacks a closing brace, and has taken the object's."""
        text = self._scanner.text
        if text[last.start : last.start + 1] != "{" or last.end > stop.start or not last.key:
            return False
        following = text[last.end : stop.end].strip(", \t\n")
        if following:
            return following in ("]", "{")
        return last is self._last_with_repeats or closes_an_outer_object(text, outer.start, last.start, last.end - 1)

    def _key(self) -> tuple[str, ValueSpan] | None:
        scanner = self._scanner
        start, problems = scanner.at, len(self.problems)
        key = scanner.key()
        span = ValueSpan(start, scanner.at)
        if key is not None and scanner.peek() == ":":
            scanner.at += 1
            return key, span
        if not scanner.stopped_at:
            scanner.forget_problems_from(problems)
            scanner.skip(start, Slot.IN_OBJECT, 'this is not of the form "name": value, so it is skipped')
        return None

    def _has_member(self, closer: str, commas_due: int | None, name: str) -> bool:
        """Steps over commas to the next member, or past the closing bracket, and says which it was.

        `commas_due` is how many commas should come first. It is None after damage, when any number is accepted.
        """
        scanner = self._scanner
        end_of_previous = scanner.at
        commas = []
        while (char := scanner.peek()) in (",", ";"):
            commas.append(JsonEdit(scanner.at, scanner.at + 1))
            scanner.at += 1
        if char != closer and char in "}]":  # or the end of the text
            scanner.stop(f'expected "{closer}", found "{char}"' if char else "the block is cut short")
            return False
        if commas_due is not None:
            due = 0 if char == closer else commas_due
            if due and commas and scanner.text[commas[0].start] == ";":
                self.problems.append(
                    repair("this semicolon should be a comma", commas[0]._replace(text=","), cause=name)
                )
            if len(commas) > due:
                self.problems.append(repair("a comma too many", *commas[due:], cause=name))
            elif len(commas) < due and not templates.tag_at(scanner.text, scanner.at):
                comma = JsonEdit(end_of_previous, end_of_previous, ",")
                self.problems.append(repair("a comma is missing", comma, cause=name))
        if char == closer:
            scanner.at += 1
        return char != closer


def _several_values(spans: list[ValueSpan], text: str, separators: list[JsonEdit]) -> JsonProblem:
    """The problem of several top-level values. Its edits put them in one array, and flatten those that are arrays."""
    edits = [JsonEdit(spans[0].start, spans[0].start, "["), JsonEdit(spans[-1].end, spans[-1].end, "]"), *separators]
    edits += [JsonEdit(before.end, before.end, ",") for before, _ in pairwise(spans)]
    for span in spans:
        if text[span.start] == "[" and span.inside:
            edits += [JsonEdit(span.start, span.start + 1), JsonEdit(span.end - 1, span.end)]
    problem = repair("a script may hold only one JSON value, and this is another", *edits)
    return problem._replace(at=TextSpan(spans[1].start, spans[1].start + 1), hint="put them in an array")


class _Members:
    """The members of one object, whose keys may be repeated."""

    def __init__(
        self, span: ValueSpan, problems: list[JsonProblem], single_valued_keys: Collection[str], *, keeps_repeats: bool
    ) -> None:
        self.values: dict[str, Any] = {}
        self.has_repeats = False
        self._spans = span.inside
        self._problems = problems
        self._single_valued_keys = single_valued_keys
        self._keeps_repeats = keeps_repeats

    def add(self, key: str, value: Any, span: ValueSpan) -> None:
        if key in self.values and self._keeps_repeats:
            self.has_repeats = True
            if self.values[key] == value:
                return
            kept = "the last value is" if key in self._single_valued_keys else "all its values are"
            name = span.key or span
            message = f"the key {quote(key)} is repeated; {kept} kept"
            self._problems.append(JsonProblem(DUPLICATE_KEY, TextSpan(name.start, name.end), message))
            if key not in self._single_valued_keys:
                self._extend(key, value, span)
                return
        self.values[key], self._spans[key] = value, span

    def discard(self, key: str) -> None:
        self.values.pop(key, None)
        self._spans.pop(key, None)

    def _extend(self, key: str, value: Any, span: ValueSpan) -> None:
        """Adds a repeated key's value to the earlier ones, as an array. Each value keeps the span of its own key."""
        if not isinstance(self.values[key], list):
            first = self._spans[key]
            self.values[key], self._spans[key] = (
                [self.values[key]],
                ValueSpan(first.start, first.end, first.key, {0: first}),
            )
        values, spans = self.values[key], self._spans[key].inside
        more = zip(value, span.inside.values(), strict=True) if isinstance(value, list) else [(value, span)]
        for each, where in more:
            where.key = span.key
            spans[len(values)] = where
            values.append(each)
