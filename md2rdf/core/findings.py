"""What was noticed about a page, and where."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from md2rdf.core.spans import Extent, Span

Severity: TypeAlias = Literal["error", "warning", "info"]

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
"""The most severe first."""
FAILING = {"error": ("error",), "warning": ("error", "warning"), "never": ()}
"""The severities that fail a run, for each choice of `--fail-on`."""


class RelatedPlace(NamedTuple):
    """Another place that takes part in a finding."""

    input: str | None
    """The page that it is on. None stands for the finding's own page."""
    span: Span | None
    message: str


class TemplateLine(NamedTuple):
    """A line of a template."""

    input: str
    line: int

    def __str__(self) -> str:
        return f"{self.input}:{self.line}"


class Details(NamedTuple):
    """What reports need to know of a finding, beyond its public fields. `Diagnostic` describes most of them."""

    syntax: str | None = None
    extent: Extent | None = None
    node: Any = None
    need: str | None = None
    hint_is_for_command: bool = False
    result: Any = None
    shapes: tuple[str, ...] = ()
    statement: Any = None
    """Without its origin, which would hold the page."""
    repeats: tuple["Details", ...] = ()
    """Those of other SHACL results that read the same at the same place. Only the SHACL report lists them."""
    graph_number: int = 0
    """Which graph of an rdflib Dataset it is in."""
    data_results: tuple[Any, ...] = ()
    """For the SHACL report: see validation/data_results.py."""
    is_from_site_rule: bool = False
    is_traced: bool = False
    """Whether templates were searched for its origin."""
    origin: TemplateLine | None = None
    blocks: tuple[str, ...] = ()
    follows_from: Extent | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing to know or fix. `line` and `column` count from 1; `suggestion` is replacement text."""

    code: str
    severity: Severity
    message: str
    line: int | None = None
    column: int | None = None
    suggestion: str | None = None
    # Findings are equal by the six fields above, so one that a program builds from those equals ours.
    span: Span | None = field(default=None, compare=False)
    """Just the text that is wrong."""
    type: str | None = field(default=None, compare=False)
    """The type of the thing at fault."""
    property: str | None = field(default=None, compare=False)
    value: str | None = field(default=None, compare=False)
    """The page's text for the value."""
    fixable: bool = field(default=False, compare=False)
    """Whether `md2rdf.fix` fixes it."""
    hint: str | None = field(default=None, compare=False)
    """What to do about it."""
    edits: tuple[tuple[Span, str], ...] = field(default=(), compare=False)
    """The fix: each span to replace, with its new text, which is already escaped for its place."""
    related: tuple[RelatedPlace, ...] = field(default=(), compare=False)
    _details: Details = field(default=Details(), compare=False, repr=False)


def details_of(finding: Finding) -> Details:
    return finding._details


def without_fix(finding: Finding) -> Finding:
    return replace(finding, fixable=False, edits=())


def with_origin(finding: Finding, origin: TemplateLine | None) -> Finding:
    return replace(finding, _details=finding._details._replace(is_traced=True, origin=origin))


def with_hint(message: str, hint: str | None) -> str:
    """Both on one line, for a format that has no separate place for a hint."""
    return f"{message}; {hint}" if hint else message


def finding_json(finding: Finding, input: str) -> dict[str, Any]:
    """`input` names the page that the finding is on."""
    return {each.name: getattr(finding, each.name) for each in fields(finding) if each.repr} | {
        "span": finding.span and finding.span._asdict(),
        "edits": [{"span": span._asdict(), "text": text} for span, text in finding.edits],
        "related": [
            {"input": place.input or input, "span": place.span and place.span._asdict(), "message": place.message}
            for place in finding.related
        ],
    }


@dataclass(frozen=True, slots=True)
class Rule:
    """A kind of finding. `md2rdf explain`, the docs, SARIF and the tests all draw on this record."""

    code: str
    severity: Severity
    reason: str
    wrong: str
    right: str
    options: str = ""
    """The command's options that bear on it. They are apart from the reason because the workbench has none."""
    spoils_value: bool = False
    """Whether a value with this finding is of no use to a rich result."""

    def description(self) -> str:
        return f"{self.reason} {self.options}".rstrip()

    def shown_wrong(self) -> str:
        return re.sub("(?:<div>){9,}", "<div><div><div> … hundreds more …", self.wrong)

    def explanation(self) -> str:
        import textwrap

        wrong, right = (textwrap.indent(example, "    ") for example in (self.shown_wrong(), self.right))
        return f"{textwrap.fill(self.description(), 80)}\n\nWrong:\n\n{wrong}\n\nRight:\n\n{right}\n"


def in_page_order(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """Sort by place. A repeat on the same text is dropped, unless it comes from another of a user's shapes."""
    groups: dict[object, list[Finding]] = {}
    for number, finding in enumerate(findings):
        key = (finding, finding.span, details_of(finding).shapes) if finding.line else number
        groups.setdefault(key, []).append(finding)
    return tuple(sorted(map(_one_of, groups.values()), key=lambda finding: (finding.line or 0, finding.column or 0)))


def _one_of(alike: list[Finding]) -> Finding:
    *others, kept = alike
    if others and (repeats := tuple(details_of(each) for each in others if details_of(each).result)):
        return replace(kept, _details=details_of(kept)._replace(repeats=repeats))
    return kept
