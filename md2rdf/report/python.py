"""`md2rdf.validate`, and the `Report` that it gives."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import TypeVar

import rdflib

from md2rdf.audit.checks import Checks
from md2rdf.audit.ignores import Ignores
from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding, in_page_order
from md2rdf.pages.page import Page, record_of
from md2rdf.validation.custom.profile import RdfSource
from md2rdf.validation.rules.custom import checked_expectation
from md2rdf.validation.validator import Validator
from md2rdf.validation.verdicts import Feature

_Argument = TypeVar("_Argument", bound=RdfSource)


class Report:
    """The verdict on one page."""

    findings: Sequence[Finding]
    """The page's own findings and the shapes', in page order."""
    features: Sequence[Feature]
    """Under the `rich-results` profile, each feature that the page's items ask for."""

    def __init__(self, findings: Sequence[Finding], features: Iterable[Feature]) -> None:
        self.findings = in_page_order(findings)
        self.features = tuple(features)

    @property
    def conforms(self) -> bool:
        """True when no finding is an error."""
        return all(finding.severity != "error" for finding in self.findings)

    def __repr__(self) -> str:
        return f"<Report: conforms={self.conforms}, {len(self.findings)} findings>"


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
