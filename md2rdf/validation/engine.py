"""Runs pyshacl. No other module knows it."""

import logging
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import rdflib
from pyshacl import Validator
from pyshacl.graph_abstraction import DataGraph
from pyshacl.monkey import apply_patches
from pyshacl.rdfutil.stringify import stringify_blank_node
from rdflib.namespace import RDF, SH

from md2rdf.core.errors import UsageError, cause
from md2rdf.core.findings import Severity
from md2rdf.rdf.rdflib_terms import from_rdflib
from md2rdf.rdf.terms import Term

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
        path, value = parts.get(SH.resultPath), parts.get(SH.value)
        message = min(map(str, report.objects(result, SH.resultMessage)), default="")
        source = parts.get(SH.sourceConstraint, parts[SH.sourceShape])
        if templates is not None and (template := templates.value(source, SH.message)):
            message = str(template).replace("{?value}", str(value)).replace("{$value}", str(value))
        yield Result(
            from_rdflib(parts[SH.sourceShape]),
            str(parts[SH.sourceConstraintComponent]),
            _SEVERITIES.get(parts[SH.resultSeverity], "error"),
            from_rdflib(parts[SH.focusNode]),
            str(path) if isinstance(path, rdflib.URIRef) else None,
            None if value is None else from_rdflib(value),
            message,
        )
