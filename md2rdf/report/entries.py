"""What a report says about each input, and about them all."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from md2rdf.core.findings import Finding, counted, printable
from md2rdf.core.spans import Span
from md2rdf.html.source import SourceText
from md2rdf.sources.source import Read
from md2rdf.validation.features import Feature
from md2rdf.validation.validator import Validator

RENDERED_NOTE = "lines refer to the rendered HTML"
_BEFORE, _WIDTH = 40, 100

Write = Callable[[str], object]


class Excerpt(NamedTuple):
    """The source line around a finding, cut to a window and safe to print."""

    before: str
    marked: str
    after: str


@dataclass(frozen=True)
class Entry:
    """It holds no page, so that little comes back from a worker."""

    name: str
    url: str | None = None
    findings: Sequence[Finding] = ()
    features: Sequence[Feature] = ()
    excerpts: Mapping[Span, Excerpt] = field(default_factory=dict)
    rendered: bool = False
    error: str | None = None
    """Why the input could not be read."""

    def excerpt(self, finding: Finding) -> Excerpt | None:
        return self.excerpts[finding.span] if finding.span else None


def entry_of(read: Read, validator: Validator, ignored: frozenset[str] = frozenset()) -> Entry:
    source, record = read
    report = validator.validate(record)
    findings = [finding for finding in report.findings if finding.code not in ignored]
    excerpts = {finding.span: _excerpt(finding.span, record.source) for finding in findings if finding.span}
    return Entry(source.name, record.url, findings, report.features, excerpts, source.rendered)


def _excerpt(span: Span, source: SourceText) -> Excerpt:
    text = source.text
    line_start, line_end = source.line_span(span.line)
    at = min(line_start + span.column - 1, line_end)
    start = line_start if at - line_start <= _BEFORE + 10 else at - _BEFORE
    end = min(line_end, start + _WIDTH)
    marked_end = min(end, source.offset((span.end_line, span.end_column - 1)))
    before = text[start:at].lstrip() if start == line_start else "…" + text[start:at]
    after = text[marked_end:end] + ("…" if end < line_end else "")
    return Excerpt(
        *(printable(part.replace("\t", " ").replace("\xa0", " ")) for part in (before, text[at:marked_end], after))
    )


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
