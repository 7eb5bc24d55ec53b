"""The report as W3C SHACL validation reports, one for each page.

SHACL says that data conforms only when there is no result at all, so here a warning or a shape's `sh:Info` counts too.
"""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import count
from typing import TypeVar
from urllib.parse import quote

import rdflib

from md2rdf.audit.entries import Entry
from md2rdf.audit.summary import Summary
from md2rdf.core import iris
from md2rdf.core.findings import Finding, details_of
from md2rdf.rdf import turtle
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.layout import Style
from md2rdf.rdf.rdflib_terms import graph_of
from md2rdf.rdf.terms import MD2RDF, RDF_TYPE, XSD_BOOLEAN, XSD_INTEGER, Literal, Term, Triple
from md2rdf.report.writer import Writer
from md2rdf.validation.names import CODE, PAGE, SH
from md2rdf.validation.rules.custom import CUSTOM_SHAPE
from md2rdf.validation.shacl.paths import write_path
from md2rdf.validation.shacl.results import DataResult
from md2rdf.vocab.schemaorg import vocabulary

_Term = TypeVar("_Term", bound=Term)

_SEVERITIES = {"error": SH + "Violation", "warning": SH + "Warning", "info": SH + "Info"}


class ShaclWriter(Writer):
    def _start(self) -> None:
        self._numbers = count()
        self._declared: set[str] = set()
        self._graph_names: dict[str, str | None] = {}

    def add(self, entry: Entry) -> None:
        if not entry.error:
            # The site rules' findings come after the last page, in entries that know a page only by its input.
            name = self._graph_names[entry.name] = entry.graph_name or self._graph_names.get(entry.name)
            report = _PageReport(replace(entry, graph_name=name))
            triples = [(subject, _legal(predicate), _legal(value)) for subject, predicate, value in report.triples]
            # The graph's name makes its blank nodes' labels differ from every other page's.
            text, prefixes = turtle.part(Graph.of_triples(triples, str(next(self._numbers))), Style())
            new = {prefix: namespace for prefix, namespace in prefixes.items() if prefix not in self._declared}
            self._declared.update(new)
            self._write(f"{turtle.declarations(new)}{text}\n")

    def finish(self, summary: Summary) -> None:
        """Each page's report stands alone."""


def report_graph(entry: Entry) -> rdflib.Graph:
    """Where an rdflib Graph was validated, the report has that graph's own blank nodes."""
    report = _PageReport(entry)
    graph = graph_of(report.triples, {node: key for key, node in report.nodes.items() if isinstance(key, rdflib.BNode)})
    graph.bind("sh", SH)
    graph.bind("md2rdf", MD2RDF)
    return graph


class _PageReport:
    def __init__(self, entry: Entry) -> None:
        self.triples: list[Triple] = []
        self.nodes: dict[Hashable, int] = {}
        """The report's number for each blank node of the data or of the shapes."""
        self._numbers = count()
        self._described: set[Term] = set()
        self._page = entry.graph_name or PAGE
        report = next(self._numbers)
        conforms = all(map(_is_remark, entry.findings))
        self.triples += [
            (report, RDF_TYPE, SH + "ValidationReport"),
            (report, PAGE, self._page),
            (report, MD2RDF + "schemaorgRelease", Literal(vocabulary().release)),
            (report, SH + "conforms", Literal(str(conforms).lower(), XSD_BOOLEAN)),
        ]
        for finding in entry.findings:
            for result in details_of(finding).data_results or [DataResult()]:
                self._add_result(report, finding, result)

    def _add_result(self, report: int, finding: Finding, result: DataResult) -> None:
        node = next(self._numbers)
        if _is_remark(finding):
            self.triples.append((report, MD2RDF + "remark", node))
        else:
            self.triples += [(report, SH + "result", node), (node, RDF_TYPE, SH + "ValidationResult")]
        for predicate, value in self._properties(finding, result):
            if value is not None:
                self.triples.append((node, predicate, value))

    def _properties(self, finding: Finding, result: DataResult) -> Iterator[tuple[str, Term | None]]:
        yield SH + "resultSeverity", result.severity or _SEVERITIES[finding.severity]
        yield SH + "resultMessage", Literal(finding.message)
        yield SH + "focusNode", self._page if result.focus is None else self._term(result.focus, "data")
        yield SH + "resultPath", write_path(result.path, self.triples, self._numbers) if result.path else None
        yield SH + "value", None if result.value is None else self._term(result.value, "data")
        yield SH + "sourceConstraintComponent", result.component or MD2RDF + "MarkupConstraintComponent"
        yield SH + "sourceShape", f"{MD2RDF}rule:{finding.code}" if result.shape is None else self._shape(result)
        yield MD2RDF + "namedShape", result.owner
        yield CODE, Literal(finding.code)
        for name, number in (("line", finding.line), ("column", finding.column)):
            yield MD2RDF + name, Literal(str(number), XSD_INTEGER) if number else None
        for name, text in (("property", finding.property), ("hint", finding.hint), ("suggestion", finding.suggestion)):
            yield MD2RDF + name, Literal(text) if text else None

    def _shape(self, result: DataResult) -> Term:
        """A blank node means nothing outside its file, so the report describes such a shape, once for each page."""
        assert result.shape is not None
        if result.shape not in self._described:
            self._described.add(result.shape)
            for subject, predicate, value in result.shape_triples:
                self.triples.append((self._blank(("shapes", subject)), predicate, self._term(value, "shapes")))
        return self._term(result.shape, "shapes")

    def _term(self, term: Term, graph: str) -> Term:
        if isinstance(term, rdflib.BNode):
            return self._blank(term)
        return self._blank((graph, term)) if isinstance(term, int) else term

    def _blank(self, key: Hashable) -> int:
        if key not in self.nodes:
            self.nodes[key] = next(self._numbers)
        return self.nodes[key]


def _is_remark(finding: Finding) -> bool:
    """True where the data has failed nothing: for a note that no shape gave, or a warning on the user's shapes."""
    if details_of(finding).result or finding.severity == "error":
        return False
    return finding.severity == "info" or finding.code == CUSTOM_SHAPE.code


def _legal(term: _Term) -> _Term | str:
    """rdflib's graphs may hold IRIs that Turtle cannot."""
    if not isinstance(term, str) or iris.is_well_formed(term):
        return term
    return iris.absolute(term) or f"{MD2RDF}relative:{quote(term)}"
