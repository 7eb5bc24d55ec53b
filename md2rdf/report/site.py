"""`md2rdf.validate_site`, and the `SiteReport` that it gives."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, fields
from datetime import date
from functools import partial
from pathlib import Path
from typing import Unpack

from md2rdf.audit.causes import Cause
from md2rdf.audit.entries import Entry, checked_entry
from md2rdf.audit.globs import Globs
from md2rdf.audit.ignores import Ignores
from md2rdf.audit.run import Audit
from md2rdf.audit.settings import Settings, checked_today
from md2rdf.audit.severities import Severities
from md2rdf.audit.summary import Summary
from md2rdf.core.findings import Finding
from md2rdf.core.options import StrPath, check_choice
from md2rdf.pages.options import Keywords
from md2rdf.report.formats import REPORT_FORMATS, ReportFormatName
from md2rdf.report.python import listed
from md2rdf.running.reading import OnError, checked_inputs, values_of
from md2rdf.running.runner import Done, Outcome, Work, Workers
from md2rdf.sources.fetching.settings import MAX_PAGES, Fetching
from md2rdf.sources.inputs import sources_in
from md2rdf.sources.source import Failure
from md2rdf.validation.profiles import PROFILES, Profile
from md2rdf.validation.shacl.time_limit import SHAPE_SECONDS


@dataclass(frozen=True, slots=True)
class SiteFinding(Finding):
    """A finding with the page that it is on."""

    input: str = field(default="", kw_only=True)
    """The page's path or URL."""


class SiteReport:
    """The verdict on all the pages of a run."""

    findings: Sequence[SiteFinding]
    """Each page's own findings, then those that compare pages."""
    causes: Sequence[Cause]
    """The findings grouped by the mistake that they probably come from, the most serious first."""
    conforms: bool
    """True when no finding is an error and every input could be read."""

    def __init__(self, entries: Sequence[Entry], summary: Summary) -> None:
        self.findings = tuple(
            SiteFinding(*(getattr(finding, each.name) for each in fields(Finding)), input=entry.name)
            for entry in entries
            for finding in entry.findings
        )
        self.causes = tuple(summary.causes.ranked())
        self.conforms = summary.conforms
        self._entries = entries
        self._summary = summary

    def serialize(self, format: ReportFormatName = "text", *, title: str | None = None) -> str:
        """The report as the `validate` command writes it. Only the command writes a site's SHACL report."""
        check_choice("format", format, [name for name, each in REPORT_FORMATS.items() if not each.is_shacl])
        return REPORT_FORMATS[format].serialize(self._entries, self._summary, title)

    def __repr__(self) -> str:
        return f"<SiteReport: conforms={self.conforms}, {self._summary.sentence()}>"


def validate_site(
    *inputs: StrPath,
    base: str | None = None,
    profile: Profile = "schemaorg",
    shapes: StrPath | Iterable[StrPath] = (),
    vocabulary: StrPath | Iterable[StrPath] = (),
    ignore: str | Iterable[str] = (),
    severity: Mapping[str, str] | None = None,
    declared_profiles: bool = False,
    max_shape_time: float = SHAPE_SECONDS,
    exclude: str | Iterable[str] = (),
    baseline: StrPath | None = None,
    today: date | str | None = None,
    feed: StrPath | None = None,
    templates: StrPath | Iterable[StrPath] = (),
    sitemaps: Iterable[str] = (),
    crawl: Iterable[str] = (),
    max_pages: int = MAX_PAGES,
    check_urls: bool = False,
    fetching: Fetching | None = None,
    on_error: OnError | None = None,
    **keywords: Unpack[Keywords],
) -> SiteReport:
    """Validate each page, and then the pages against each other, as the `validate` command does.

    It takes the inputs and keywords of `read`. The other arguments are the command's options and settings of the same
    names. It reads no settings file.
    """
    check_choice("profile", profile, PROFILES)
    wanted, options = checked_inputs(inputs, base, sitemaps, crawl, max_pages, fetching, **keywords)
    settings = Settings(
        profile=profile,
        ignores=Ignores.parse(listed(ignore)),
        severities=Severities.parse(severity or {}),
        exclude=Globs(listed(exclude)),
        baseline=Path(baseline) if baseline else None,
        today=checked_today(today),
        feed=Path(feed) if feed else None,
        templates=tuple(map(Path, listed(templates))),
        shapes=tuple(map(Path, listed(shapes))),
        vocabularies=tuple(map(Path, listed(vocabulary))),
        declared_profiles=declared_profiles,
        max_shape_time=max_shape_time,
    )
    audit = Audit(settings, wanted, options, check_urls=check_urls)
    with closing(sources_in(wanted, options)) as found:
        outcomes = Work(options, partial(checked_entry, audit.checks)).over(audit.sources(found), Workers())
        entries = list(audit.entries(_results(outcomes, on_error)))
    for note in audit.finish():
        warnings.warn(note, stacklevel=2)
    return SiteReport(entries, audit.summary)


def _results(outcomes: Iterable[Outcome[Entry]], on_error: OnError | None) -> Iterator[Done[Entry] | Failure]:
    for outcome in outcomes:
        if not isinstance(outcome, Done):
            list(values_of([outcome], on_error))  # warns of a note, and raises or hands on a failure
        if isinstance(outcome, Done | Failure):
            yield outcome
