"""What a report says about each input, and about them all."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from md2rdf.core.findings import Finding, counted, printable
from md2rdf.html.source import SourceText
from md2rdf.validation.features import Feature
from md2rdf.validation.validator import Report

RENDERED_NOTE = "lines refer to the rendered HTML"
_BEFORE, _WIDTH = 30, 100

Write = Callable[[str], object]


class Excerpt(NamedTuple):
    """The source line around a finding, cut to a window and safe to print."""

    before: str
    marked: str
    after: str


@dataclass(frozen=True)
class Entry:
    name: str
    url: str | None = None
    report: Report | None = None
    source: SourceText | None = None
    rendered: bool = False
    ignored: frozenset[str] = frozenset()
    error: str | None = None
    """Why the input could not be read."""

    @property
    def findings(self) -> list[Finding]:
        return [each for each in self.report.findings if each.code not in self.ignored] if self.report else []

    @property
    def features(self) -> Sequence[Feature]:
        return self.report.features if self.report else ()

    def excerpt(self, finding: Finding) -> Excerpt | None:
        if not (self.source and finding.line and finding.column):
            return None
        text = self.source.text
        line_start, line_end = self.source.line_span(finding.line)
        at = min(line_start + finding.column - 1, line_end)
        start = line_start if at - line_start <= _BEFORE + 10 else at - _BEFORE
        end = min(line_end, start + _WIDTH)
        marked_end = at + _marked_length(text[at:end])
        before = text[start:at].lstrip() if start == line_start else "…" + text[start:at]
        parts = (before, text[at:marked_end], text[marked_end:end] + "…" * (end < line_end))
        return Excerpt(*(printable(part.replace("\t", " ").replace("\xa0", " ")) for part in parts))


def _marked_length(text: str) -> int:
    """A start tag, a JSON string, or else one character."""
    closer = {"<": ">", '"': '"'}.get(text[:1])
    return (text.find(closer, 1) + 1 or len(text)) if closer else min(1, len(text))


@dataclass
class Summary:
    pages: int = 0
    unreadable: int = 0
    by_severity: Counter[str] = field(default_factory=Counter)
    by_code: Counter[tuple[str, str]] = field(default_factory=Counter)
    pages_by_code: Counter[str] = field(default_factory=Counter)
    has_features: bool = False

    def add(self, entry: Entry) -> None:
        findings = entry.findings
        self.pages += entry.error is None
        self.unreadable += entry.error is not None
        self.by_severity.update(finding.severity for finding in findings)
        self.by_code.update((finding.severity, finding.code) for finding in findings)
        self.pages_by_code.update({finding.code for finding in findings})
        self.has_features |= bool(entry.features)

    def rows(self) -> list[tuple[str, str, int]]:
        """Severity, code and count; the gravest and then the commonest first."""
        rank = {"error": 0, "warning": 1, "info": 2}
        rows = [(severity, code, count) for (severity, code), count in self.by_code.items()]
        return sorted(rows, key=lambda row: (rank[row[0]], -row[2], row[1]))

    def sentence(self) -> str:
        names = {"error": "error", "warning": "warning", "info": "note"}
        counts = [
            counted(self.by_severity[severity], name) for severity, name in names.items() if self.by_severity[severity]
        ]
        unreadable = f"; {counted(self.unreadable, 'input')} could not be read" if self.unreadable else ""
        return f"{', '.join(counts) or 'No findings'} in {counted(self.pages, 'page')}{unreadable}"


class Writer(Protocol):
    def add(self, entry: Entry) -> None: ...

    def finish(self, summary: Summary) -> None: ...
