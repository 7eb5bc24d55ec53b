"""What the parser gives beside values: their paths and spans, the problems in the text, and the edits that fix them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from md2rdf.core.findings import Rule
from md2rdf.core.grouping import grouped
from md2rdf.core.rules.json_text import REPAIRED_JSON

JsonPath: TypeAlias = "tuple[JsonPath, str | int] | None"
"""The path to a value, as (the parent's path, the last step). It costs one tuple a value; spans are found on demand."""


class PathKey(str):
    """A step in a path that may not be a property's name, such as a key that wraps a value or indexes a list."""

    is_name = False


class TextSpan(NamedTuple):
    """A range of the JSON text that is not a value, such as a stray comma or the place of a missing one."""

    start: int
    end: int


@dataclass(slots=True)
class ValueSpan:
    """Where a value is, where its key is, and the same for what it holds."""

    start: int
    end: int = 0
    key: "ValueSpan | None" = None
    inside: "dict[str | int, ValueSpan]" = field(default_factory=dict)

    def at(self, path: JsonPath, *, of_name: bool = False) -> "ValueSpan":
        """The span of the value at a path or, with `of_name`, of the name of the property that has it."""
        steps = []
        while path:
            path, step = path
            steps.append(step)
        span, name = self, None
        for step in reversed(steps):
            # A value that the caller added, or one past the depth limit, has no span. That of its parent is used.
            if step not in span.inside:
                return span
            span = span.inside[step]
            if not isinstance(step, PathKey) or step.is_name:
                name = span.key or name
        return name if of_name and name else span


def holder_of(path: JsonPath) -> JsonPath:
    """The path of the object whose property has the value at this path."""
    while path and (isinstance(path[1], int) or (isinstance(path[1], PathKey) and not path[1].is_name)):
        path = path[0]
    return path and path[0]


class JsonEdit(NamedTuple):
    """New text for a range of the JSON text.

    Unlike an `Edit`'s, its offsets do not count from the start of the page.
    """

    start: int
    end: int
    text: str = ""


class JsonProblem(NamedTuple):
    rule: Rule
    at: "TextSpan | JsonPath"
    message: str
    edits: tuple[JsonEdit, ...] = ()
    cause: str = ""
    """Keeps apart problems that have one message, but that come from different places in a template."""
    suggestion: str | None = None
    hint: str | None = None


def repair(message: str, *edits: JsonEdit, cause: str = "") -> JsonProblem:
    """A problem in text that is not JSON, but whose meaning is plain. It is shown where its first edit is."""
    start, end, _ = edits[0]
    return JsonProblem(REPAIRED_JSON, TextSpan(start, max(end, start + 1)), message, edits, cause)


def without_repeats(problems: Iterable[JsonProblem]) -> list[JsonProblem]:
    """One problem for each message and cause, with the number of occurrences and the edits of them all."""
    return [_as_one(alike) for alike in grouped(problems, lambda problem: (problem.message, problem.cause)).values()]


def _as_one(alike: list[JsonProblem]) -> JsonProblem:
    first = alike[0]
    message = f"{first.message} ({len(alike):,} times in this block)" if len(alike) > 1 else first.message
    return first._replace(message=message, edits=tuple(edit for each in alike for edit in each.edits))
