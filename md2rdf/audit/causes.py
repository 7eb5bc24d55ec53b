"""Findings with the same rule, type and property, in the same kind of markup, are one cause."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from md2rdf.audit.paths import PagePath, pages_like, shared_pattern
from md2rdf.core import iris
from md2rdf.core.findings import SEVERITIES, Finding, Severity, TemplateLine, counted, details_of
from md2rdf.core.grouping import grouped
from md2rdf.core.spans import Span
from md2rdf.html.excerpts import Excerpt
from md2rdf.syntaxes.table import SYNTAX_NAMES
from md2rdf.validation.rules.custom import CUSTOM_SHAPE

MOST_EXAMPLES = 3
_MOST_KINDS = 6
_MOST_VALUES_COUNTED = 100
_DIGIT, _LETTER = re.compile(r"\d"), re.compile(r"[^\W\d_]")
_SITE_SCOPE = "across pages"
_SYNTAX_BY_NAME = {name: syntax for syntax, name in SYNTAX_NAMES.items()}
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
        syntax = details.syntax if details.syntax in SYNTAX_NAMES else None
        return cls(finding.code, finding.severity, finding.type, finding.property, syntax, constraint)

    def subject(self) -> str:
        """`Offer.price in Microdata`"""
        name = ".".join(filter(None, [self.type, self.property]))
        syntax = self.syntax and f"in {SYNTAX_NAMES[self.syntax]}"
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

    def names(self) -> list[str]:
        """Each NAME that `CODE:NAME` could give for the cause, the narrowest first."""
        return [*self.constraint.split()[:-1], self.subject, *reversed(self.subject.split("."))]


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


class _Values:
    """Counts a cause's values in bounded memory, and picks the examples that show their range."""

    def __init__(self) -> None:
        self._kinds: Counter[object] = Counter()
        self._values: dict[object, Counter[str]] = {}
        self._first: dict[tuple[object, str], Example] = {}
        self._first_pages: dict[str, Example] = {}

    def add(self, example: Example) -> None:
        if len(self._first_pages) < 2 * MOST_EXAMPLES:
            self._first_pages.setdefault(example.page, example)
        finding = example.finding
        kind, value = _kind_of(finding), finding.message if finding.value is None else finding.value
        self._kinds[kind] += 1
        values = self._values.setdefault(kind, Counter())
        if value in values or len(values) < _MOST_VALUES_COUNTED:
            values[value] += 1
            self._first.setdefault((kind, value), example)

    def examples(self) -> list[Example]:
        kinds = self._kinds.most_common(_MOST_KINDS)
        chosen = [self._first[kind, self._values[kind].most_common(1)[0][0]] for kind, _ in kinds]
        pages = {example.page for example in chosen}
        others = [example for page, example in self._first_pages.items() if page not in pages]
        return chosen + others[: max(MOST_EXAMPLES - len(chosen), 0)]


def _kind_of(finding: Finding) -> object:
    """`$13.00` and `$9` are of one kind, and `13 USD` and `Call us` are each of another."""
    text = finding.value or ""
    return bool(_DIGIT.search(text)), bool(_LETTER.search(text)), bool(finding.suggestion), details_of(finding).need


@dataclass
class Cause:
    """The findings that probably come from one mistake in a template."""

    key: CauseKey
    pages: int = 0
    inputs: list[str] = field(default_factory=list)
    """The names of all those pages."""
    findings: int = 0
    fixable: int = 0
    pattern: str | None = None
    """A glob for the paths of its pages."""
    blocked_pages: Counter[str] = field(default_factory=Counter)
    """For each rich result that it costs, on how many pages."""
    _origins: Counter[TemplateLine | None] = field(default_factory=Counter, repr=False)
    _values: _Values = field(default_factory=_Values, repr=False)
    joined_message: str | None = None
    """Set where a report joins several causes into this one."""

    @property
    def examples(self) -> list[Example]:
        """The commonest value first, then one of each other kind of value, then those of other pages."""
        return self._values.examples()

    @property
    def blocks(self) -> list[str]:
        """The rich results that it costs, the one on the most pages first."""
        return sorted(self.blocked_pages, key=lambda name: (-self.blocked_pages[name], name))

    @property
    def origin(self) -> TemplateLine | None:
        """The line of a template that more than half of its findings probably come from."""
        return next((origin for origin, count in self._origins.items() if 2 * count > self._origins.total()), None)

    @property
    def message(self) -> str:
        return self.joined_message or self.examples[0].finding.message

    @property
    def hint(self) -> str | None:
        return self.examples[0].finding.hint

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

    def other_kinds(self) -> list[Example]:
        """The examples that the cause's own message does not stand for."""
        first, *others = self.examples
        return [example for example in others if _kind_of(example.finding) != _kind_of(first.finding)]

    def own_examples(self) -> list[Example]:
        """The examples that the cause's own message stands for."""
        other_kinds = self.other_kinds()
        return [example for example in self.examples if example not in other_kinds]

    def cost(self) -> str:
        """`blocks Merchant listing and Product snippet on 42 pages`, or nothing."""
        by_pages = grouped(self.blocks, self.blocked_pages.__getitem__)
        costs = [f"{' and '.join(names)} on {counted(pages, 'page')}" for pages, names in by_pages.items()]
        return f"blocks {', and '.join(costs)}" if costs else ""

    def source(self) -> str:
        """`from layouts/product.html:13`, or nothing if no templates were searched."""
        if self.origin:
            return f"from {self.origin}" + (" and elsewhere" if self._origins.keys() - {self.origin, None} else "")
        return "template unknown" if self._origins else ""

    def reach(self) -> str:
        """`812 pages like /products/*.html`"""
        return pages_like(self.pages, self.pattern or "")


class Causes:
    def __init__(self) -> None:
        self._by_key: dict[CauseKey, Cause] = {}

    def add(self, name: str, path: PagePath, findings: Iterable[Finding], excerpts: Mapping[Span, Excerpt]) -> None:
        """Call it once for each page, with all that page's findings."""
        on_page: dict[CauseKey, set[str]] = {}
        for finding in findings:
            key = CauseKey.of(finding)
            if key not in self._by_key:
                self._by_key[key] = Cause(key)
            cause = self._by_key[key]
            cause.findings += 1
            if finding.fixable:
                cause.fixable += 1
            if key not in on_page:
                on_page[key] = set()
                cause.pages += 1
                cause.inputs.append(name)
                cause.pattern = shared_pattern(cause.pattern, path)
            on_page[key].update(details_of(finding).blocks)
            if details_of(finding).is_traced:
                cause._origins[details_of(finding).origin] += 1
            cause._values.add(Example(name, finding, excerpts.get(finding.span) if finding.span else None))
        for key, features in on_page.items():
            self._by_key[key].blocked_pages.update(features)

    def ranked(self) -> list[Cause]:
        """First those that block rich results on the most pages. Then errors, warnings and notes, the widest first."""
        return sorted(self._by_key.values(), key=_rank)


def _rank(cause: Cause) -> tuple[object, ...]:
    blocked = cause.blocked_pages if cause.severity != "info" else Counter()
    cost = (-max(blocked.values(), default=0), -blocked.total())
    return *cost, SEVERITIES.index(cause.severity), -cause.pages, -cause.findings, cause.key.label()
