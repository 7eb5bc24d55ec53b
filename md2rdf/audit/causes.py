"""Findings with the same rule, type and property, in the same kind of markup, are one cause."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from md2rdf.audit.entries import Entry
from md2rdf.audit.globs import pages_like, shared_pattern
from md2rdf.audit.labels import CauseKey
from md2rdf.core.findings import SEVERITIES, Finding, Severity, TemplateLine, details_of
from md2rdf.core.grouping import grouped
from md2rdf.core.wording import counted
from md2rdf.html.excerpts import Excerpt

MOST_EXAMPLES = 3
_MOST_KINDS = 6
_MOST_VALUES_COUNTED = 100
_DIGIT, _LETTER = re.compile(r"\d"), re.compile(r"[^\W\d_]")


class Example(NamedTuple):
    page: str
    finding: Finding
    excerpt: Excerpt | None


class _ExamplePicker:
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
    _picker: _ExamplePicker = field(default_factory=_ExamplePicker, repr=False)
    joined_message: str | None = None
    """Set where a report joins several causes into this one."""

    def _add_page(self, entry: Entry, findings: list[Finding]) -> None:
        self.pages += 1
        self.inputs.append(entry.name)
        self.pattern = shared_pattern(self.pattern, entry.path)
        self.findings += len(findings)
        self.fixable += sum(finding.fixable for finding in findings)
        details = list(map(details_of, findings))
        self.blocked_pages.update({feature for each in details for feature in each.blocks})
        self._origins.update(each.origin for each in details if each.is_traced)
        for finding in findings:
            self._picker.add(Example(entry.name, finding, entry.excerpt(finding)))

    @property
    def examples(self) -> list[Example]:
        """The commonest value first, then one of each other kind of value, then those of other pages."""
        return self._picker.examples()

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

    def add(self, entry: Entry) -> None:
        for key, findings in grouped(entry.findings, CauseKey.of).items():
            if key not in self._by_key:
                self._by_key[key] = Cause(key)
            self._by_key[key]._add_page(entry, findings)

    def ranked(self) -> list[Cause]:
        """First those that block rich results on the most pages. Then errors, warnings and notes, the widest first."""
        return sorted(self._by_key.values(), key=_rank)


def _rank(cause: Cause) -> tuple[object, ...]:
    blocked = cause.blocked_pages if cause.severity != "info" else Counter()
    cost = (-max(blocked.values(), default=0), -blocked.total())
    return *cost, SEVERITIES.index(cause.severity), -cause.pages, -cause.findings, cause.key.label()
