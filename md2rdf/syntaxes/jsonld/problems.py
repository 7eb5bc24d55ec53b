"""What is wrong with a block's text, and the changes that would mend it."""

from collections.abc import Iterable
from typing import NamedTuple

from md2rdf.core.findings import Rule
from md2rdf.core.rules.jsonld import REPAIRED_JSON
from md2rdf.syntaxes.jsonld.spots import Path, Stretch


class Change(NamedTuple):
    """New text for offsets into the block's text."""

    start: int
    end: int
    text: str = ""


class Problem(NamedTuple):
    rule: Rule
    at: "Stretch | Path"
    message: str
    changes: tuple[Change, ...] = ()
    cause: str = ""
    """Tells apart problems with one message that one edit to a template would not mend together."""
    suggestion: str | None = None
    hint: str | None = None


def repair(message: str, *changes: Change, cause: str = "") -> Problem:
    """Text that is not JSON, though its meaning is plain. It is shown where its first change is."""
    start, end, _ = changes[0]
    return Problem(REPAIRED_JSON, Stretch(start, max(end, start + 1)), message, changes, cause)


def grouped(problems: Iterable[Problem]) -> list[Problem]:
    """The first of each kind, with a count and the changes of them all."""
    kinds: dict[tuple[str, str], list[Problem]] = {}
    for problem in problems:
        kinds.setdefault((problem.message, problem.cause), []).append(problem)
    return [_as_one(alike) for alike in kinds.values()]


def _as_one(alike: list[Problem]) -> Problem:
    first = alike[0]
    message = f"{first.message} ({len(alike):,} times in this block)" if len(alike) > 1 else first.message
    return first._replace(message=message, changes=tuple(change for each in alike for change in each.changes))
