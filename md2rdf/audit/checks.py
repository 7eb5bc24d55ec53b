"""Validates one page. Python, the command, `batch` and the server all do that with `Checks.check`.

Rules that compare pages collect their facts there too, and `sites.py` validates those after the last page.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from md2rdf.audit.globs import Globs
from md2rdf.audit.ignores import Ignores
from md2rdf.audit.paths import PagePath, PagePaths
from md2rdf.audit.severities import Severities
from md2rdf.core.errors import UsageError
from md2rdf.core.findings import SEVERITIES, Finding, details_of
from md2rdf.core.page_urls import site_key
from md2rdf.core.rules.page import NO_DATA
from md2rdf.pages.record import PageRecord
from md2rdf.validation.data_results import NamedGraph, triple_finder
from md2rdf.validation.profiles import NO_PROFILE, RICH_RESULTS
from md2rdf.validation.rules.checks import SiteCheck
from md2rdf.validation.rules.context import PageContext
from md2rdf.validation.rules.custom import MISSING_EXPECTED, missing_expected
from md2rdf.validation.rules.site import SiteRun
from md2rdf.validation.validator import Validated, Validator
from md2rdf.validation.verdicts import Feature


class SiteFacts(NamedTuple):
    """What the site rules keep of one page."""

    site: str | None
    by_check: tuple[list[object], ...]
    """In the order of `Checks.site_checks`."""


class PageSettings(NamedTuple):
    """One `[[pages]]` table of the settings."""

    match: Globs
    expect: tuple[str, ...]
    ignores: Ignores


class Checked(NamedTuple):
    findings: list[Finding]
    features: list[Feature]
    ignored: list[Finding]
    """The findings that were left out of `findings`."""
    facts: SiteFacts | None = None


@dataclass(frozen=True)
class Checks:
    """What to validate on each page of a run. It can be pickled for a worker."""

    validator: Validator
    paths: PagePaths = field(default_factory=lambda: PagePaths(()))
    ignores: Ignores = field(default_factory=Ignores)
    pages: tuple[PageSettings, ...] = ()
    expect: tuple[str, ...] = ()
    """The types and features that every page must have."""
    site_run: SiteRun | None = None
    """Without it, each page is validated alone."""
    severities: Severities = field(default_factory=Severities)

    def require_something_to_check(self) -> None:
        if not self.expect and not any(each.expect for each in self.pages):
            self.validator.require_something_to_check()

    def check(
        self,
        page: PageRecord | list[NamedGraph],
        path: PagePath | None = None,
        name: str | None = None,
        *,
        for_shacl: bool = False,
    ) -> Checked:
        """`path` chooses the `[[pages]]` settings that apply, and `name` is what the report calls the page."""
        expected = self.expected_for(path)
        facts = None
        if isinstance(page, PageRecord):
            context = self.validator.context_of(page, name)
            context.site_run = self.site_run
            if for_shacl:
                context.triple_at = triple_finder(NamedGraph(page.graph, page.lasting_iris))
            report = self.validator.validate_page(context)
            features = partial(self._features, page, report)
            missing = [each.finding() for each in missing_expected(expected, page, features)]
            facts = self._facts(context, page) if self.site_run else None
        elif expected:
            raise UsageError("expect needs a page from md2rdf.extract, not an rdflib Graph")
        else:
            report, missing = self.validator.validate_rdflib(page), []
        findings, ignored = self.apply_settings([*missing, *report.findings], path)
        if any(finding.code == MISSING_EXPECTED.code for finding in findings):  # its message says that there is no data
            findings = [finding for finding in findings if finding.code != NO_DATA.code]
        return Checked(_without_consequences(findings), list(report.features), ignored, facts)

    def apply_settings(self, findings: Iterable[Finding], path: PagePath | None) -> tuple[list[Finding], list[Finding]]:
        """The findings to report and the ignored ones, each with the severity that the settings give it."""
        ignores = self.ignores_for(path)
        reported: list[Finding] = []
        ignored: list[Finding] = []
        for finding in findings:
            (ignored if ignores.covers(finding) else reported).append(self.severities.applied(finding))
        return reported, ignored

    @property
    def site_checks(self) -> list[SiteCheck]:
        if not self.site_run or self.validator.profile == NO_PROFILE:
            return []
        return [
            check
            for check in self.validator.catalogue.site_checks
            if check.when(self.site_run) and not self.ignores.entries.issuperset(rule.code for rule in check.rules)
        ]

    def ignores_for(self, path: PagePath | None) -> Ignores:
        ignores = self.ignores
        for each in self._settings_for(path):
            ignores |= each.ignores
        return ignores

    def expected_for(self, path: PagePath | None) -> list[str]:
        by_path = (name for each in self._settings_for(path) for name in each.expect)
        return list(dict.fromkeys([*self.expect, *by_path]))

    def _facts(self, page: PageContext, record: PageRecord) -> SiteFacts | None:
        if not (checks := self.site_checks):
            return None
        site = site_key(record.url or "") or site_key(record.document.stated.url or "")
        return SiteFacts(site, tuple(list(check.collect(page)) for check in checks))

    def _features(self, record: PageRecord, report: Validated) -> Sequence[Feature]:
        """Only the `rich-results` profile gives features, so under another the page is validated again."""
        if self.validator.profile == RICH_RESULTS:
            return report.features
        return Validator(RICH_RESULTS).validate(record).features

    def _settings_for(self, path: PagePath | None) -> list[PageSettings]:
        return [each for each in self.pages if path and each.match.match(path)]


def _without_consequences(findings: list[Finding]) -> list[Finding]:
    """A property that is missing only because it is misspelt is one mistake, unless the gap is more severe."""
    if not any(details_of(finding).follows_from for finding in findings):
        return findings
    mistakes = {(details_of(each).extent, each.severity) for each in findings if not details_of(each).follows_from}

    def is_covered(finding: Finding) -> bool:
        mistake, as_severe = details_of(finding).follows_from, SEVERITIES[: SEVERITIES.index(finding.severity) + 1]
        return mistake is not None and any((mistake, severity) in mistakes for severity in as_severe)

    return [finding for finding in findings if not is_covered(finding)]
