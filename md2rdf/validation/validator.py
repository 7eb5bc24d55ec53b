"""A page or a graph in, a `Report` out."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

import rdflib

from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding, in_page_order
from md2rdf.core.options import StrPath
from md2rdf.core.rules.catalogue import RULES
from md2rdf.core.rules.microdata import MISSING_VALUE
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.rules.vocabulary import UNEXPECTED_TYPE
from md2rdf.pages.page import Page
from md2rdf.rdf.rdflib_terms import graph_of, triples_of
from md2rdf.rdf.terms import ElementOrigin, Statement
from md2rdf.rdf.turtle import turtle_of
from md2rdf.validation import engine, names
from md2rdf.validation.custom import custom_findings, load_shapes
from md2rdf.validation.engine import Result
from md2rdf.validation.explain import Explainer
from md2rdf.validation.features import Feature, judge_features
from md2rdf.validation.index import Index
from md2rdf.validation.prepare import Prepared
from md2rdf.validation.shapeset import shape_set

_GRAPH_ORIGIN = ElementOrigin("rdf")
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

    def __init__(self, own: Iterable[Finding], judged: list[tuple[Result, Finding]], features: list[Feature]) -> None:
        judged.sort(key=lambda pair: (pair[1].code, pair[1].message))  # pyshacl's order varies from run to run
        self.findings = in_page_order([*own, *(finding for _, finding in judged)])
        self.features = tuple(features)
        self._results = {id(finding): result for result, finding in judged}

    @property
    def conforms(self) -> bool:
        """True when no finding is an error."""
        return all(finding.severity != "error" for finding in self.findings)

    def __repr__(self) -> str:
        return f"<Report: conforms={self.conforms}, {len(self.findings)} findings>"


def validate(page: Page | rdflib.Graph, profile: str = "schemaorg", shapes: Shapes | Iterable[Shapes] = ()) -> Report:
    """Judge a page, or any graph, against a profile and any shapes of your own (paths or graphs)."""
    return Validator(profile, [shapes] if isinstance(shapes, str | PathLike | rdflib.Graph) else shapes).validate(page)


class Validator:
    """Holds loaded shapes for a run over many pages."""

    def __init__(self, profile: str, shapes: Iterable[Shapes] = ()) -> None:
        self._shapes = shape_set(profile)
        self._custom = load_shapes(sources) if (sources := list(shapes)) else None

    def validate(self, page: Page | rdflib.Graph) -> Report:
        statements, own = _read(page)
        if not statements:
            return Report(own, [], [])
        prepared = Prepared(statements)
        data, shapes = prepared.triples(self._shapes)
        results = engine.run(graph_of(data), graph_of(shapes))
        judged: list[tuple[Result, Finding]] = []
        features: list[Feature] = []
        if results:
            index = Index(prepared.facts)
            judged += self._explained(results, prepared, index, own)
            of_features = [result for result in results if not self._shapes.text(result.shape, names.CODE)]
            features, lacking = judge_features(of_features, prepared, index, self._shapes)
            judged += lacking
        if self._custom is not None:
            judged += custom_findings(prepared, self._custom)
        return Report(own, judged, features)

    def data_graph(self, page: Page) -> str:
        """The graph that the shapes are run on, as Turtle."""
        return turtle_of(Prepared(_read(page)[0]).triples(self._shapes)[0], "b")

    def _explained(
        self, results: list[Result], prepared: Prepared, index: Index, own: Sequence[Finding]
    ) -> Iterator[tuple[Result, Finding]]:
        explainer = Explainer(prepared, index, self._shapes)
        unread = {(each.line, each.column) for each in own if each.line and each.code in _UNREAD_VALUES}
        explained = [
            (result, fact, finding)
            for result in results
            if (code := self._shapes.text(result.shape, names.CODE))
            for fact, finding in explainer.findings(RULES[code], result)
        ]
        wrong_items = {fact[0] for _, fact, finding in explained if finding.code == UNEXPECTED_TYPE.code}
        for result, (triple, _), finding in explained:
            is_repeat = triple in wrong_items or (finding.line, finding.column) in unread
            if not (is_repeat and finding.code in _ABOUT_VALUES):
                yield result._replace(focus=triple[0], path=triple[1], value=triple[2]), finding


def _read(page: Page | rdflib.Graph) -> tuple[list[Statement], Sequence[Finding]]:
    if isinstance(page, Page):
        page = page._as_written()
        return page._statements, page.findings
    if isinstance(page, rdflib.Graph):
        return [Statement(*triple, _GRAPH_ORIGIN, None, None) for triple in triples_of(page)], ()
    raise UsageError(f"expected a page from md2rdf.extract or an rdflib Graph, not {type(page).__name__}")
