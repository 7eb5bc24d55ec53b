"""What was noticed about a page, and where."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Severity: TypeAlias = Literal["error", "warning", "info"]

Position: TypeAlias = tuple[int, int]
"""A line counted from 1 and a column counted in code points from 0, as the parser gives them."""

_QUOTE_LENGTH = 80


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing to know or mend. `line` and `column` count from 1; `suggestion` is replacement text."""

    code: str
    severity: Severity
    message: str
    line: int | None = None
    column: int | None = None
    suggestion: str | None = None


@dataclass(frozen=True, slots=True)
class Rule:
    """A kind of finding. `md2rdf explain`, the docs, SARIF and the tests all draw on this record."""

    code: str
    severity: Severity
    reason: str
    wrong: str
    right: str

    def at(self, position: Position | None, message: str, suggestion: str | None = None) -> Finding:
        line, column = (position[0], position[1] + 1) if position else (None, None)
        return Finding(self.code, self.severity, printable(message), line, column, suggestion)

    def shown_wrong(self) -> str:
        return re.sub("(?:<div>){9,}", "<div><div><div> … hundreds more …", self.wrong)

    def explanation(self) -> str:
        import textwrap

        wrong, right = (textwrap.indent(example, "    ") for example in (self.shown_wrong(), self.right))
        return f"{textwrap.fill(self.reason, 80)}\n\nWrong:\n\n{wrong}\n\nRight:\n\n{right}\n"


Place: TypeAlias = Position | Callable[[], Position | None] | None
"""A place inside JSON takes work to find, so it may be left to a function until someone looks."""

Notice: TypeAlias = tuple[Rule, Place, str, str | None]
"""A finding as a reader leaves it: its rule, place, message and suggestion."""


def findings_of(notices: Sequence[Notice]) -> tuple[Finding, ...]:
    return in_page_order(
        [
            rule.at(place() if callable(place) else place, message, suggestion)
            for rule, place, message, suggestion in notices
        ]
    )


def in_page_order(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """Sort by place. A repeat at the same known place is the same cause, and is dropped."""
    distinct = {finding if finding.line else number: finding for number, finding in enumerate(findings)}
    return tuple(sorted(distinct.values(), key=lambda finding: (finding.line or 0, finding.column or 0)))


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey or hide."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quote(text: str) -> str:
    """Page text for a message: short, on one line and inert."""
    if len(text) > _QUOTE_LENGTH:
        text = text[: _QUOTE_LENGTH - 1] + "…"
    return f'"{printable(text)}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
