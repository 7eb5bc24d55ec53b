"""A page or a graph in, a `Report` out."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

import rdflib

from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding, evidence_of, in_page_order
from md2rdf.core.options import StrPath, check_choice
from md2rdf.core.rules.catalogue import RULES
from md2rdf.core.rules.microdata import MISSING_VALUE
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.rules.vocabulary import UNEXPECTED_TYPE
from md2rdf.html.notices import Notice
from md2rdf.html.source import SourceText
from md2rdf.pages.page import Page, record_of
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.rdflib_terms import graph_of, triples_of
from md2rdf.rdf.turtle import turtle_of
from md2rdf.validation import engine, names
from md2rdf.validation.custom import custom_findings, load_shapes
from md2rdf.validation.engine import Result
from md2rdf.validation.explain import Explainer
from md2rdf.validation.features import Feature, judge_features
from md2rdf.validation.index import Index
from md2rdf.validation.prepare import Prepared
from md2rdf.validation.profiles import PROFILES
from md2rdf.validation.shapeset import shape_set

# Reading has said what is wrong with these values, so the shapes need not.
_UNREAD_VALUES = (BAD_URL.code, MISSING_VALUE.code)
_ABOUT_VALUES = tuple(code for code in RULES if code.startswith(("bad-", "empty-", "decimal-")))

Shapes = StrPath | rdflib.Graph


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


def validate(page: Page | rdflib.Graph, profile: str = "schemaorg", shapes: Shapes | Iterable[Shapes] = ()) -> Report:
    """Judge a page, or any graph, against a profile and any shapes of your own (paths or graphs)."""
    validator = Validator(profile, [shapes] if isinstance(shapes, str | PathLike | rdflib.Graph) else shapes)
    if isinstance(page, Page):
        return validator.validate(record_of(page))
    if isinstance(page, rdflib.Graph):
        return validator.judge(Graph.of_triples(triples_of(page)))
    raise UsageError(f"expected a page from md2rdf.extract or an rdflib Graph, not {type(page).__name__}")


class Validator:
    """What to check, for a run over many pages. It holds the content of users' files, so it can travel to a worker."""

    def __init__(self, profile: str, shapes: Iterable[Shapes] = ()) -> None:
        check_choice("profile", profile, PROFILES)
        self.profile = profile
        self._custom = load_shapes(sources) if (sources := list(shapes)) else None

    def validate(self, record: PageRecord) -> Report:
        return self.judge(record.written, record.written_findings, record.source)

    def judge(self, graph: Graph, own: Sequence[Finding] = (), source: SourceText | None = None) -> Report:
        """`own` is what reading the page found."""
        if not graph.statements:
            return Report(own, [])
        shapes = shape_set(self.profile)
        prepared = Prepared(graph.statements)
        data, sliced = prepared.triples(shapes)
        results = engine.run(graph_of(data), graph_of(sliced))
        judged: list[tuple[Result, Notice]] = []
        features: list[Feature] = []
        if results:
            index = Index(prepared.facts)
            judged += self._explained(results, prepared, index)
            of_features = [result for result in results if not shapes.text(result.shape, names.CODE)]
            features, lacking = judge_features(of_features, prepared, index, shapes)
            judged += lacking
        if self._custom is not None:
            judged += custom_findings(prepared, self._custom)
        unread = {evidence_of(each).extent for each in own if each.code in _UNREAD_VALUES} - {None}
        findings = [notice.finding(source, result) for result, notice in judged]
        findings = [
            each for each in findings if each.code not in _ABOUT_VALUES or evidence_of(each).extent not in unread
        ]
        findings.sort(key=lambda finding: (finding.code, finding.message))  # pyshacl's order varies from run to run
        return Report([*own, *findings], features)

    def data_graph(self, record: PageRecord) -> str:
        """The graph that the shapes are run on, as Turtle."""
        return turtle_of(Prepared(record.written.statements).triples(shape_set(self.profile))[0], "b")

    def _explained(self, results: list[Result], prepared: Prepared, index: Index) -> Iterator[tuple[Result, Notice]]:
        shapes = shape_set(self.profile)
        explainer = Explainer(prepared, index, shapes)
        explained = [
            (result, triple, notice)
            for result in results
            if (code := shapes.text(result.shape, names.CODE))
            for (triple, _), notice in explainer.findings(RULES[code], result)
        ]
        wrong_items = {triple for _, triple, notice in explained if notice.rule is UNEXPECTED_TYPE}
        for result, (subject, predicate, value), notice in explained:
            if (subject, predicate, value) not in wrong_items or notice.rule.code not in _ABOUT_VALUES:
                yield result._replace(focus=subject, path=predicate, value=value), notice
