"""The report as W3C SHACL validation reports in Turtle, one for each page.

SHACL says that data conforms only when there is no result at all, so here a warning counts and notes are left out.
"""

from collections.abc import Iterator
from itertools import count

from md2rdf.audit.entries import Entry
from md2rdf.audit.summary import Summary
from md2rdf.core import iris
from md2rdf.core.findings import Finding, details_of
from md2rdf.rdf.terms import MD2RDF, RDF_TYPE, XSD_BOOLEAN, XSD_INTEGER, Literal, Term, Triple
from md2rdf.rdf.turtle import turtle_of
from md2rdf.report.writer import Writer
from md2rdf.validation.names import CODE, PAGE, SH
from md2rdf.validation.shacl.results import Result


class ShaclWriter(Writer):
    def _start(self) -> None:
        self._numbers = count()

    def add(self, entry: Entry) -> None:
        if entry.error:
            return
        findings = [finding for finding in entry.findings if finding.severity != "info"]
        page = entry.graph_name or PAGE
        triples: list[Triple] = [
            (0, RDF_TYPE, SH + "ValidationReport"),
            (0, PAGE, page),
            (0, SH + "conforms", Literal("false" if findings else "true", XSD_BOOLEAN)),
        ]
        for node, finding in enumerate(findings, 1):
            triples.append((0, SH + "result", node))
            properties = _properties(finding, details_of(finding).result, page)
            triples += [(node, predicate, _legal(value)) for predicate, value in properties if value is not None]
        self._write(turtle_of(triples, f"r{next(self._numbers)}n") + "\n")

    def finish(self, summary: Summary) -> None:
        """Each page's report stands alone."""


def _properties(finding: Finding, result: Result | None, page: str) -> Iterator[tuple[str, Term | None]]:
    yield RDF_TYPE, SH + "ValidationResult"
    yield SH + "resultSeverity", SH + ("Violation" if finding.severity == "error" else "Warning")
    yield SH + "resultMessage", Literal(finding.message)
    yield SH + "focusNode", result.focus if result else page
    yield SH + "sourceConstraintComponent", result.component if result else MD2RDF + "MarkupConstraintComponent"
    if result:
        yield SH + "sourceShape", result.shape if isinstance(result.shape, str) else None
        yield SH + "resultPath", result.predicate
        yield SH + "value", result.value
    yield CODE, Literal(finding.code)
    for name, number in (("line", finding.line), ("column", finding.column)):
        yield MD2RDF + name, Literal(str(number), XSD_INTEGER) if number else None
    yield MD2RDF + "hint", Literal(finding.hint) if finding.hint else None
    yield MD2RDF + "suggestion", Literal(finding.suggestion) if finding.suggestion else None


def _legal(term: Term) -> Term:
    """Users' shapes may hold blank nodes and IRIs that we never checked."""
    if isinstance(term, int):
        return MD2RDF + "anonymous"
    return (iris.absolute(term) or Literal(term)) if isinstance(term, str) else term
