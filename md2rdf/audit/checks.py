"""Validates one page. Python, the command, `batch` and the server all do that with `Checks.check`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from typing import NamedTuple, TypeVar

import rdflib

from md2rdf.audit.expectations import checked_expectation, missing_expected
from md2rdf.audit.ignores import Ignores
from md2rdf.audit.paths import Globs, PagePath, PagePaths
from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding
from md2rdf.core.rules.page import NO_DATA
from md2rdf.core.rules.settings import MISSING_EXPECTED
from md2rdf.pages.page import Page, record_of
from md2rdf.pages.record import PageRecord
from md2rdf.validation.custom.profile import RdfSource
from md2rdf.validation.validator import Report, Validator
from md2rdf.validation.verdicts import Feature

_Argument = TypeVar("_Argument", bound=RdfSource)


def validate(
    page: Page | rdflib.Graph,
    profile: str = "schemaorg",
    shapes: RdfSource | Iterable[RdfSource] = (),
    *,
    vocabulary: RdfSource | Iterable[RdfSource] = (),
    ignore: str | Iterable[str] = (),
    expect: str | Iterable[str] = (),
) -> Report:
    """Validate a page, a graph or each graph of a dataset against a profile.

    `shapes` and `vocabulary` are your own, as paths or graphs. `ignore` leaves out findings, by `CODE` or `CODE:NAME`.
    `expect` names the types and features that the page must have.
    """
    if not isinstance(page, Page | rdflib.Graph):
        raise UsageError(f"expected a page from md2rdf.extract or an rdflib Graph, not {type(page).__name__}")
    checks = Checks(
        Validator(profile, _listed(shapes), _listed(vocabulary)),
        ignores=Ignores.parse(_listed(ignore)),
        expect=tuple(map(checked_expectation, _listed(expect))),
    )
    checks.require_something_to_check()
    checked = checks.check(record_of(page) if isinstance(page, Page) else page)
    return Report(checked.findings, checked.features)


def _listed(argument: _Argument | Iterable[_Argument]) -> Iterable[_Argument]:
    return [argument] if isinstance(argument, str | PathLike | rdflib.Graph) else argument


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


@dataclass(frozen=True)
class Checks:
    """What to validate on each page of a run. It can be pickled for a worker."""

    validator: Validator
    paths: PagePaths = field(default_factory=lambda: PagePaths(()))
    ignores: Ignores = field(default_factory=Ignores)
    pages: tuple[PageSettings, ...] = ()
    expect: tuple[str, ...] = ()
    """The types and features that every page must have."""

    def require_something_to_check(self) -> None:
        if not self.expect and not any(each.expect for each in self.pages):
            self.validator.require_something_to_check()

    def check(self, page: PageRecord | rdflib.Graph, path: PagePath | None = None) -> Checked:
        """`path` chooses the `[[pages]]` settings that apply."""
        expected = self.expected_for(path)
        if isinstance(page, PageRecord):
            report = self.validator.validate(page)
            missing = list(missing_expected(expected, page, self.validator.profile, report.features))
        elif expected:
            raise UsageError("expect needs a page from md2rdf.extract, not an rdflib Graph")
        else:
            report, missing = self.validator.validate_rdflib(page), []
        ignores = self.ignores_for(path)
        findings: list[Finding] = []
        ignored: list[Finding] = []
        for finding in (*missing, *report.findings):
            (ignored if ignores.covers(finding) else findings).append(finding)
        if any(finding.code == MISSING_EXPECTED.code for finding in findings):  # its message says that there is no data
            findings = [finding for finding in findings if finding.code != NO_DATA.code]
        return Checked(findings, list(report.features), ignored)

    def ignores_for(self, path: PagePath | None) -> Ignores:
        ignores = self.ignores
        for each in self._settings_for(path):
            ignores |= each.ignores
        return ignores

    def expected_for(self, path: PagePath | None) -> list[str]:
        by_path = (name for each in self._settings_for(path) for name in each.expect)
        return list(dict.fromkeys([*self.expect, *by_path]))

    def _settings_for(self, path: PagePath | None) -> list[PageSettings]:
        return [each for each in self.pages if path and each.match.match(path)]
