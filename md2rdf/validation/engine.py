"""Runs pyshacl. No other module knows it."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import rdflib
from pyshacl import Validator
from pyshacl.graph_abstraction import DataGraph
from pyshacl.monkey import apply_patches
from pyshacl.pytypes import SHACLExecutor
from pyshacl.rdfutil.stringify import stringify_blank_node
from pyshacl.shapes_graph import ShapesGraph
from rdflib.namespace import RDF, SH

from md2rdf.core.errors import UsageError, cause
from md2rdf.core.findings import Severity
from md2rdf.rdf.rdflib_terms import from_rdflib, graph_of, to_rdflib
from md2rdf.rdf.terms import Term, Triple

_SEVERITIES: dict[object, Severity] = {SH.Warning: "warning", SH.Info: "info"}
_LOG = logging.getLogger(__name__)
_LOG.addHandler(logging.NullHandler())
# rdflib logs a traceback for each odd literal in a page, which Python prints where a logger has no handler at all.
logging.getLogger("rdflib").addHandler(logging.NullHandler())


class Result(NamedTuple):
    shape: Term
    component: str
    severity: Severity
    focus: Term
    path: str | None
    """The result's path where it is one property."""
    value: Term | None
    message: str


class CompiledShape:
    """A shape that pyshacl has loaded once, to be run on given focus nodes of many graphs."""

    def __init__(self, iri: str, shapes: rdflib.Graph) -> None:
        apply_patches()  # type: ignore[no-untyped-call]
        loaded: Any = ShapesGraph(shapes, logger=_LOG)
        self._shape = next(shape for shape in loaded.shapes if str(shape.node) == iri)

    def results(self, data: DataGraph, focus_nodes: Iterable[Term]) -> Iterator[Result]:
        _, reports = self._shape.validate(SHACLExecutor(), data, [to_rdflib(node, "") for node in focus_nodes])
        for _, _, triples in reports:
            # pyshacl pairs some terms with the graph that they came from.
            parts = {predicate: value[1] if isinstance(value, tuple) else value for _, predicate, value in triples}
            yield _result(parts, str(parts.get(SH.resultMessage, "")))

    def accepts(self, focus: rdflib.term.Identifier, data: rdflib.Graph | DataGraph) -> bool:
        return bool(self._shape.validate(SHACLExecutor(abort_on_first=True), data, focus)[0])


def data_graph_of(triples: Iterable[Triple]) -> DataGraph:
    return DataGraph.from_rdflib(graph_of(triples))


def run(data: rdflib.Graph, shapes: rdflib.Graph, *, advanced: bool = False) -> list[Result]:
    try:
        return list(_results(_report(data, shapes, advanced), None))
    except re.error:
        # pyshacl takes a value for a pattern when it fills in a message, and so fails on a page's backslashes.
        silent = rdflib.Graph() + shapes
        silent.remove((None, SH.message, None))
        return list(_results(_report(data, silent, advanced), shapes))


def _report(data: rdflib.Graph, shapes: rdflib.Graph, advanced: bool) -> rdflib.Graph:
    # pyshacl.validate would also reset a logger's handlers and copy both graphs, on every page.
    apply_patches()  # type: ignore[no-untyped-call]
    options = {"inplace": True, "advanced": advanced, "logger": _LOG}
    try:
        report: rdflib.Graph = Validator(DataGraph.from_rdflib(data), shacl_graph=shapes, options=options).run()[1]  # type: ignore[no-untyped-call]
    except re.error:
        raise
    except Exception as error:
        if not advanced:
            raise
        raise UsageError(f"pyshacl cannot run the given shapes: {cause(error)}") from error
    finally:
        cached: Any = stringify_blank_node
        cached.dict_cache.clear()  # keyed by id(graph), so it would grow, and serve one graph's text for another's
    return report


def _results(report: rdflib.Graph, templates: rdflib.Graph | None) -> Iterator[Result]:
    for result in report.objects(next(report.subjects(RDF.type, SH.ValidationReport)), SH.result):
        parts = dict(report.predicate_objects(result))
        value = parts.get(SH.value)
        message = min(map(str, report.objects(result, SH.resultMessage)), default="")
        source = parts.get(SH.sourceConstraint, parts[SH.sourceShape])
        if templates is not None and (template := templates.value(source, SH.message)):
            message = str(template).replace("{?value}", str(value)).replace("{$value}", str(value))
        yield _result(parts, message)


def _result(parts: Mapping[rdflib.term.Node, rdflib.term.Node], message: str) -> Result:
    path, value = parts.get(SH.resultPath), parts.get(SH.value)
    return Result(
        from_rdflib(parts[SH.sourceShape]),
        str(parts[SH.sourceConstraintComponent]),
        _SEVERITIES.get(parts[SH.resultSeverity], "error"),
        from_rdflib(parts[SH.focusNode]),
        str(path) if isinstance(path, rdflib.URIRef) else None,
        None if value is None else from_rdflib(value),
        message,
    )
