"""A page or a graph in, a `Report` out."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse
from os import PathLike

import rdflib

from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding, in_page_order
from md2rdf.core.options import check_choice
from md2rdf.core.rules.jsonld import REMOTE_CONTEXT
from md2rdf.core.rules.page import MARKUP_TOO_DEEP
from md2rdf.pages.page import Page, record_of
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.rdflib_terms import triples_of
from md2rdf.rdf.turtle import turtle_of
from md2rdf.validation.case import Case, Fault
from md2rdf.validation.custom import OwnShapes, RdfSource
from md2rdf.validation.profiles import NO_PROFILE, PROFILES, RICH_RESULTS
from md2rdf.validation.rich.judge import data_triples, judge_features
from md2rdf.validation.schemaorg.export import schemaorg_triples
from md2rdf.validation.schemaorg.judge import schemaorg_faults
from md2rdf.validation.schemaorg.repeats import once_for_each_text
from md2rdf.validation.unbuilt import blame_templates
from md2rdf.validation.verdicts import Feature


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
) -> Report:
    """Judge a page, or any graph, against a profile and any shapes and vocabularies of your own (paths or graphs)."""
    validator = Validator(profile, _listed(shapes), _listed(vocabulary))
    validator.require_something_to_check()
    if isinstance(page, Page):
        return validator.validate(record_of(page))
    if isinstance(page, rdflib.Graph):
        return validator.judge(Case(Graph.of_triples(triples_of(page))))
    raise UsageError(f"expected a page from md2rdf.extract or an rdflib Graph, not {type(page).__name__}")


def _listed(sources: RdfSource | Iterable[RdfSource]) -> Iterable[RdfSource]:
    return [sources] if isinstance(sources, str | PathLike | rdflib.Graph) else sources


class Validator:
    """What to check, for a run over many pages. It can travel to a worker."""

    def __init__(self, profile: str, shapes: Iterable[RdfSource] = (), vocabularies: Iterable[RdfSource] = ()) -> None:
        check_choice("profile", profile, PROFILES)
        self.profile = profile
        self._own_shapes = OwnShapes(shapes, vocabularies, alone=profile == NO_PROFILE)

    def require_something_to_check(self) -> None:
        if self.profile == NO_PROFILE and self._own_shapes.is_empty:
            raise UsageError("the profile none has nothing to check: give it shapes or a vocabulary of your own")

    def validate(self, record: PageRecord) -> Report:
        return self.judge(_case_of(record))

    def judge(self, case: Case) -> Report:
        features: list[Feature] = []
        if self.profile == NO_PROFILE:
            findings = list(filter(_is_about_unreadable, case.findings))
        else:
            faults = filterfalse(self._own_shapes.defines, schemaorg_faults(case))
            findings = [*case.findings, *once_for_each_text(_findings(faults, case))]
        if self.profile == RICH_RESULTS:
            features, lacking = judge_features(case._replace(findings=findings))
            findings += lacking
        findings += _findings(self._own_shapes.judge(case), case)
        return Report(blame_templates(findings, case.record.source if case.record else None), features)

    def data_graph(self, record: PageRecord) -> str:
        """The graph that the shapes are run on, as Turtle."""
        case = _case_of(record)
        triples = schemaorg_triples(case.graph)
        if self.profile == RICH_RESULTS:
            triples += data_triples(case)
        return turtle_of(list(dict.fromkeys(triples)), "b")


def _case_of(record: PageRecord) -> Case:
    return Case(record.written, record.written_findings, record)


def _is_about_unreadable(finding: Finding) -> bool:
    return finding.severity == "error" or finding.code in (REMOTE_CONTEXT.code, MARKUP_TOO_DEEP.code)


def _findings(faults: Iterable[Fault], case: Case) -> list[Finding]:
    source = case.record.source if case.record else None
    findings = [notice.finding(source, result) for result, notice in faults]
    return sorted(findings, key=lambda finding: (finding.code, finding.message))  # pyshacl's order varies
