"""`md2rdf.validate`, and the `Report` that it gives."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from os import PathLike
from typing import TypeVar

import rdflib

from md2rdf.audit.checks import Checks
from md2rdf.audit.entries import Entry, excerpts_of, has_data
from md2rdf.audit.ignores import Ignores
from md2rdf.audit.paths import PagePaths
from md2rdf.audit.settings import checked_today
from md2rdf.audit.severities import Severities
from md2rdf.audit.summary import Summary
from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding, in_page_order, with_hint
from md2rdf.core.options import check_choice
from md2rdf.core.wording import counted
from md2rdf.pages.page import Page, record_of
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.rdflib_terms import iri_of
from md2rdf.report.formats import REPORT_FORMATS, ReportFormatName
from md2rdf.report.writer import readiness
from md2rdf.tables.notebook import html_table
from md2rdf.validation.custom.files import RdfSource
from md2rdf.validation.custom.options import ShapeOptions
from md2rdf.validation.data_results import NamedGraph, copies_of
from md2rdf.validation.profiles import Profile
from md2rdf.validation.rules.custom import checked_expectation
from md2rdf.validation.shacl.time_limit import SHAPE_SECONDS
from md2rdf.validation.validator import Validator
from md2rdf.validation.verdicts import DISCLAIMER, Feature

_Argument = TypeVar("_Argument", bound=RdfSource)

_NO_PATHS = PagePaths(())


class Report:
    """The verdict on one page."""

    findings: Sequence[Finding]
    """The page's own findings and the shapes', in page order."""
    features: Sequence[Feature]
    """Under the `rich-results` profile, each feature that the page's items ask for."""

    def __init__(
        self,
        findings: Sequence[Finding],
        features: Iterable[Feature],
        validator: Validator,
        page: PageRecord | list[NamedGraph],
        graph_name: str | None,
    ) -> None:
        """`page` is what was validated. It is kept because reports quote its lines and name its nodes."""
        self.findings = in_page_order(findings)
        self.features = tuple(features)
        self._validator = validator
        self._page = page
        self._graph_name = graph_name

    @property
    def conforms(self) -> bool:
        """True when no finding is an error."""
        return all(finding.severity != "error" for finding in self.findings)

    def graph(self) -> rdflib.Graph:
        """The SHACL validation report. Its nodes are those of the page with `skolemize=True`, or the graph's own."""
        from md2rdf.report.shacl import report_graph

        return report_graph(self._entry(for_shacl=True))

    def serialize(self, format: ReportFormatName = "turtle", *, title: str | None = None) -> str:
        """The report as the `validate` command writes it."""
        check_choice("format", format, REPORT_FORMATS)
        entry, summary = self._entry(for_shacl=REPORT_FORMATS[format].is_shacl), Summary()
        summary.add(entry)
        return REPORT_FORMATS[format].serialize([entry], summary, title)

    def _entry(self, *, for_shacl: bool) -> Entry:
        page, findings = self._page, self.findings
        record = page if isinstance(page, PageRecord) else None
        url = record.url if record else self._graph_name
        name = url or ("page" if record else "graph")
        return Entry(
            name,
            PagePaths(()).of(name),
            url,
            self._validator.for_shacl_report(findings, page) if for_shacl else findings,
            self.features,
            excerpts_of(findings, record) if record else {},
            has_data=has_data(record) if record else True,
            graph_name=self._graph_name,
        )

    def _repr_html_(self) -> str:
        rows = (
            [each.severity, str(each.line or ""), each.code, with_hint(each.message, each.hint), each.suggestion or ""]
            for each in self.findings
        )
        caption = f"{'Conforms' if self.conforms else 'Does not conform'}: {counted(len(self.findings), 'finding')}"
        html = html_table(caption, ("severity", "line", "code", "message", "suggestion"), rows, len(self.findings))
        if self.features:
            rows = ([feature.name, readiness(feature)] for feature in self.features)
            html += html_table(DISCLAIMER, ("feature", "verdict"), rows, len(self.features))
        return html

    def __repr__(self) -> str:
        return f"<Report: conforms={self.conforms}, {len(self.findings)} findings>"


def validate(
    page: Page | rdflib.Graph,
    profile: Profile = "schemaorg",
    shapes: RdfSource | Iterable[RdfSource] = (),
    *,
    vocabulary: RdfSource | Iterable[RdfSource] = (),
    ignore: str | Iterable[str] = (),
    severity: Mapping[str, str] | None = None,
    expect: str | Iterable[str] = (),
    today: date | str | None = None,
    declared_profiles: bool = False,
    max_shape_time: float = SHAPE_SECONDS,
) -> Report:
    """Validate a page, a graph or each graph of a dataset against a profile.

    `shapes` and `vocabulary` are your own, as paths or graphs. `ignore` leaves out findings, by `CODE` or `CODE:NAME`.
    `expect` names the types and features that the page must have. With `declared_profiles`, a thing is validated only
    by the shapes that its `dct:conformsTo` names. A shape that takes over `max_shape_time` seconds raises LimitError.
    `today` is the day by which prices and jobs have expired. `severity` maps a `CODE` or `CODE:NAME` to "error",
    "warning" or "note".
    """
    if not isinstance(page, Page | rdflib.Graph):
        raise UsageError(f"expected a page from md2rdf.extract or an rdflib Graph, not {type(page).__name__}")
    ignores = Ignores.parse(listed(ignore))
    shape_options = ShapeOptions(ignores.shape_terms, declared_profiles, max_shape_time)
    checks = Checks(
        Validator(profile, listed(shapes), listed(vocabulary), shape_options, today=checked_today(today)),
        _NO_PATHS,
        ignores=ignores,
        severities=Severities.parse(severity or {}),
        expect=tuple(map(checked_expectation, listed(expect))),
    )
    checks.require_something_to_check()
    data, name = (record_of(page), page.name) if isinstance(page, Page) else (copies_of(page), iri_of(page))
    checked = checks.check(data)
    return Report(checked.findings, checked.features, checks.validator, data, name)


def listed(argument: _Argument | Iterable[_Argument]) -> Iterable[_Argument]:
    return [argument] if isinstance(argument, str | PathLike | rdflib.Graph) else argument
