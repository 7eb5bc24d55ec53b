"""Findings with the same rule, type and property, in the same kind of markup, are one cause."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from md2rdf.audit.paths import PagePath, pages_like, shared_pattern
from md2rdf.core import iris
from md2rdf.core.findings import Finding, Severity, details_of
from md2rdf.core.spans import Span
from md2rdf.html.excerpts import Excerpt
from md2rdf.validation.rules.custom import CUSTOM_SHAPE
from md2rdf.validation.rules.rich_results import MISSING_RECOMMENDED, recommendation

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
MOST_EXAMPLES = 3
_SITE_SCOPE = "across pages"
_SYNTAX_NAMES = {"microdata": "Microdata", "json-ld": "JSON-LD", "rdfa": "RDFa", "opengraph": "Open Graph"}
_SYNTAX_BY_NAME = {name: syntax for syntax, name in _SYNTAX_NAMES.items()}
_LABEL = re.compile(rf"([^ ]*)(?: (.*?))??(?: \(([^()]*)\))?(?: in ({'|'.join(_SYNTAX_BY_NAME)}))?", re.DOTALL)


class CauseKey(NamedTuple):
    code: str
    severity: Severity
    type: str | None
    property: str | None
    syntax: str | None
    constraint: str | None
    """For a user's shape, its name and its kind of constraint, since all such findings share one code.

    For a site rule it says so, since a code may also be a page rule's, and baselines must tell the two apart.
    """

    @classmethod
    def of(cls, finding: Finding) -> Self:
        details = details_of(finding)
        constraint = _SITE_SCOPE if details.is_from_site_rule else None
        if finding.code == CUSTOM_SHAPE.code and details.result:
            component = iris.local_name(details.result.component).removesuffix("ConstraintComponent")
            constraint = " ".join(filter(None, [iris.local_name(details.result.owner or ""), component]))
        syntax = details.syntax if details.syntax in _SYNTAX_NAMES else None
        return cls(finding.code, finding.severity, finding.type, finding.property, syntax, constraint)

    def subject(self) -> str:
        """`Offer.price in Microdata`"""
        name = ".".join(filter(None, [self.type, self.property]))
        syntax = self.syntax and f"in {_SYNTAX_NAMES[self.syntax]}"
        return " ".join(filter(None, [name, self.constraint and f"({self.constraint})", syntax]))

    def label(self) -> str:
        """Baselines and SARIF's fingerprints store this, so a change to it needs a new version of both."""
        return f"{self.code} {self.subject()}".strip()


def label_of(finding: Finding) -> str:
    return CauseKey.of(finding).label()


class ParsedLabel(NamedTuple):
    """What a stored label tells of its cause."""

    code: str
    subject: str
    """`Offer.price`, or a type or a property alone."""
    constraint: str
    syntax: str | None

    @property
    def is_from_site_rule(self) -> bool:
        return self.constraint == _SITE_SCOPE

    def names(self) -> set[str]:
        """Each name that `--ignore CODE:NAME` could give for the cause."""
        return {self.subject, *self.subject.split("."), *self.constraint.split()[:-1]}


def parse_label(label: str) -> ParsedLabel:
    """Reverses `CauseKey.label`, since a baseline keeps nothing else of a cause."""
    parts = _LABEL.fullmatch(label)
    assert parts
    code, subject, constraint, syntax = parts.groups("")
    return ParsedLabel(code, subject, constraint, _SYNTAX_BY_NAME.get(syntax))


class Example(NamedTuple):
    page: str
    finding: Finding
    excerpt: Excerpt | None


@dataclass
class Cause:
    """The findings that probably come from one mistake in a template."""

    key: CauseKey
    message: str
    hint: str | None = None
    pages: int = 0
    inputs: list[str] = field(default_factory=list)
    """The names of all those pages."""
    findings: int = 0
    fixable: int = 0
    pattern: str | None = None
    """A glob for the paths of its pages."""
    examples: list[Example] = field(default_factory=list)
    """At most one from each page."""

    @property
    def code(self) -> str:
        return self.key.code

    @property
    def severity(self) -> Severity:
        return self.key.severity

    @property
    def type(self) -> str | None:
        return self.key.type

    @property
    def property(self) -> str | None:
        return self.key.property

    def shown_pattern(self) -> str:
        return f"/{self.pattern}"

    def reach(self) -> str:
        """`812 pages like /products/*.html`"""
        return pages_like(self.pages, self.pattern or "")


class Causes:
    def __init__(self) -> None:
        self._by_key: dict[CauseKey, Cause] = {}

    def add(self, name: str, path: PagePath, findings: Iterable[Finding], excerpts: Mapping[Span, Excerpt]) -> None:
        """Call it once for each page, with all that page's findings."""
        on_page: set[CauseKey] = set()
        for finding in findings:
            key = CauseKey.of(finding)
            if key not in self._by_key:
                self._by_key[key] = Cause(key, finding.message, finding.hint)
            cause = self._by_key[key]
            cause.findings += 1
            if finding.fixable:
                cause.fixable += 1
            if key not in on_page:
                on_page.add(key)
                cause.pages += 1
                cause.inputs.append(name)
                cause.pattern = shared_pattern(cause.pattern, path)
                if len(cause.examples) < MOST_EXAMPLES:
                    cause.examples.append(Example(name, finding, excerpts.get(finding.span) if finding.span else None))

    def ranked(self) -> list[Cause]:
        """Errors first, then the causes that are on the most pages."""
        return sorted(
            self._by_key.values(),
            key=lambda cause: (SEVERITIES.index(cause.key.severity), -cause.pages, -cause.findings, cause.key.label()),
        )


def with_recommended_causes_joined(causes: Sequence[Cause]) -> list[Cause]:
    """For reports that people read: the recommended properties that one type lacks on the same pages are one cause."""
    groups: dict[object, list[Cause]] = {}
    for cause in causes:
        key = cause.key._replace(property=None) if cause.key.code == MISSING_RECOMMENDED.code else cause.key
        groups.setdefault((key, *cause.inputs), []).append(cause)
    return [_as_one(group) if len(group) > 1 else group[0] for group in groups.values()]


def _as_one(recommended: list[Cause]) -> Cause:
    first = recommended[0]
    needs = [details_of(first.examples[0].finding).need, *(cause.key.property for cause in recommended[1:])]
    return replace(
        first,
        key=first.key._replace(property=None),
        message=recommendation(first.key.type or "It", filter(None, needs)),
        findings=sum(cause.findings for cause in recommended),
    )
