"""What a report says about each input."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from md2rdf.audit.checks import Checks, SiteFacts
from md2rdf.audit.labels import label_of
from md2rdf.audit.paths import PagePath
from md2rdf.core.findings import Finding, without_fix
from md2rdf.core.rules.page import NO_DATA
from md2rdf.core.spans import Span
from md2rdf.core.templates import is_template_name
from md2rdf.html.excerpts import Excerpt, excerpt_at
from md2rdf.pages.record import PageRecord
from md2rdf.sources.source import Read
from md2rdf.validation.verdicts import Feature

RENDERED_NOTE = "lines refer to the rendered HTML"


@dataclass(frozen=True)
class Entry:
    """One input's results. It does not hold the page, so that it is cheap to send back from a worker."""

    name: str
    path: PagePath
    url: str | None = None
    findings: Sequence[Finding] = ()
    features: Sequence[Feature] = ()
    excerpts: Mapping[Span, Excerpt] = field(default_factory=dict)
    ignored: frozenset[str] = frozenset()
    """The labels of the causes that were left out."""
    is_baselined: bool = False
    """Whether `findings` are only those that a baseline does not know."""
    has_data: bool = False
    graph_name: str | None = None
    is_plain_file: bool = False
    rendered: bool = False
    error: str | None = None
    """Why the input could not be read."""
    source_url: str | None = None
    """Where it was fetched, or what `--base` gave it. `url` may instead be one that the page states."""
    facts: SiteFacts | None = None
    is_from_site_rules: bool = False
    """Whether it only adds the site rules' findings to a page that an earlier entry was about."""

    def excerpt(self, finding: Finding) -> Excerpt | None:
        return self.excerpts.get(finding.span) if finding.span else None


def checked_entry(checks: Checks, read: Read, *, for_shacl: bool = False) -> Entry:
    source, record = read
    path = checks.paths.of(source.name)
    findings, features, ignored, facts = checks.check(record, path, source.name, for_shacl=for_shacl)
    if source.is_plain_file and is_template_name(source.name):
        findings = list(map(without_fix, findings))
    if for_shacl:
        findings = list(checks.validator.for_shacl_report(findings, record))
    return Entry(
        source.name,
        path,
        record.url,
        findings,
        features,
        excerpts=excerpts_of(findings, record),
        ignored=frozenset(map(label_of, ignored)),
        has_data=has_data(record),
        graph_name=record.graph.name,
        is_plain_file=source.is_plain_file,
        rendered=source.rendered,
        source_url=source.url,
        facts=facts,
    )


def excerpts_of(findings: Sequence[Finding], record: PageRecord) -> dict[Span, Excerpt]:
    return {span: excerpt_at(span, record.source) for span in {finding.span for finding in findings if finding.span}}


def has_data(record: PageRecord) -> bool:
    return all(diagnostic.rule is not NO_DATA for diagnostic in record.diagnostics)
