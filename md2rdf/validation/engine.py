"""Runs pyshacl on the built-in shapes. Users' own go through own/engine.py."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import rdflib
from pyshacl.graph_abstraction import DataGraph
from pyshacl.monkey import apply_patches
from pyshacl.pytypes import SHACLExecutor
from pyshacl.shapes_graph import ShapesGraph
from rdflib.namespace import SH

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
