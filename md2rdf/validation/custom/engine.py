"""Runs pyshacl on users' shapes, one shape at a time. Its own report would copy all around each blank node."""

import logging
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib.resources import files
from typing import Any

import rdflib
from pyshacl.constraints.constraint_component import ConstraintComponent
from pyshacl.errors import ShapeRecursionWarning
from pyshacl.functions import apply_functions, gather_functions, unapply_functions
from pyshacl.graph_abstraction import DataGraph
from pyshacl.pytypes import SHACLExecutor
from pyshacl.rules import apply_rules, gather_rules
from pyshacl.shapes_graph import ShapesGraph
from pyshacl.target import apply_target_types, gather_target_types
from rdflib.namespace import SH
from rdflib.term import Node

from md2rdf.core.errors import cause
from md2rdf.core.findings import Severity
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import Term, Triple
from md2rdf.validation.custom.comparisons import CHECKED_BY_US, fits
from md2rdf.validation.custom.graphs import UnprintedGraph
from md2rdf.validation.custom.results import Outcome, Violation
from md2rdf.validation.custom.rewriting import for_pyshacl
from md2rdf.validation.custom.shapes import parameters
from md2rdf.vocab.context import SCHEMA

SHAPES_FOR_SHAPES = str(files("pyshacl") / "assets" / "shacl-shacl.ttl")

_EXECUTOR = SHACLExecutor(advanced_mode=True, max_validation_depth=100)
_SEVERITIES: dict[Node, Severity] = {SH.Warning: "warning", SH.Info: "info"}
_TARGETS = (SH.targetClass, SH.targetNode, SH.targetSubjectsOf, SH.targetObjectsOf, SH.target)
_LOG = logging.getLogger(__name__)
_LOG.addHandler(logging.NullHandler())


class LoadedShapes:
    def __init__(self, shapes: Graph, *, with_messages: bool = True) -> None:
        self.shapes = shapes
        triples = [each for each in for_pyshacl(shapes) if with_messages or each[1] != str(SH.message)]
        self._graph = UnprintedGraph(triples, "s")
        loaded: Any = ShapesGraph(self._graph, logger=_LOG)
        self._all = {self._graph.term(shape.node): shape for shape in loaded.shapes}
        for shape in self._all.values():
            shape.set_advanced(True)
        loaded.custom_constraints.add(_OurConstraints(shapes, self._graph))
        apply_target_types(gather_target_types(loaded))
        self._functions = gather_functions(_EXECUTOR, loaded)
        self._rules = gather_rules(_EXECUTOR, loaded)
        self.targeting = [term for term, shape in self._all.items() if self._has_target(shape)]

    def _has_target(self, shape: Any) -> bool:
        return any((shape.node, each, None) in self._graph for each in _TARGETS) or bool(shape.implicit_class_targets())

    def try_out(self, shapes: set[Term]) -> dict[Term, str]:
        """Those that cannot be run, and why. pyshacl reads a constraint only once it has a focus node."""
        failed: dict[Term, str] = {}
        data = UnprintedGraph((), "d")
        with self._extensions(data, failed), warnings.catch_warnings(action="ignore"):
            for term in filter(shapes.__contains__, self._all):
                shape = self._all[term]
                try:
                    shape.focus_nodes(data)
                    shape.validate(_EXECUTOR, data, rdflib.BNode())
                except Exception as error:  # pyshacl, rdflib and re share no exception
                    failed[term] = _reason(error)
        return failed

    def run(self, triples: Iterable[Triple], schemaorg: str = SCHEMA) -> Outcome:
        outcome, data = Outcome([], {}, []), UnprintedGraph(triples, "d", schemaorg)
        with self._extensions(data, outcome.failed):
            for term in self.targeting:
                with warnings.catch_warnings(record=True, action="always", category=ShapeRecursionWarning) as caught:
                    try:
                        outcome.violations.extend(self._violations(term, data))
                    except Exception as error:  # as above; the other shapes and pages go on
                        outcome.failed[term] = _reason(error)
                if any(each.category is ShapeRecursionWarning for each in caught):
                    outcome.cut_short.append(term)
        return outcome

    @contextmanager
    def _extensions(self, data: UnprintedGraph, failed: dict[Term, str]) -> Iterator[None]:
        """SHACL's advanced features: functions are registered, and rules add to the data."""
        wrapped = DataGraph.from_rdflib(data) if self._functions or self._rules else None
        if wrapped is None:
            yield
            return
        apply_functions(_EXECUTOR, self._functions, wrapped)
        try:
            apply_rules(_EXECUTOR, self._rules, wrapped)
        except Exception as error:  # pyshacl does not say whose rule it was
            failed.update((self._graph.term(shape.node), f"a rule failed: {_reason(error)}") for shape in self._rules)
        try:
            yield
        finally:
            unapply_functions(self._functions, wrapped)

    def _violations(self, targeting: Term, data: UnprintedGraph) -> Iterator[Violation]:
        try:
            _, reports = self._all[targeting].validate(_EXECUTOR, data)
        except re.error:  # pyshacl takes a value for a pattern when it fills in a message, and fails on a backslash
            _, reports = self._without_messages._all[targeting].validate(_EXECUTOR, data)
        for _, node, triples in reports:
            parts: defaultdict[tuple[Node, Node], list[Node]] = defaultdict(list)
            for subject, predicate, value in triples:
                # pyshacl pairs some terms with the graph that they came from.
                parts[subject, predicate].append(value[1] if isinstance(value, tuple) else value)
            yield self._violation(node, parts, targeting, data)

    @cached_property
    def _without_messages(self) -> "LoadedShapes":
        return LoadedShapes(self.shapes, with_messages=False)

    def _violation(
        self, result: Node, parts: dict[tuple[Node, Node], list[Node]], targeting: Term, data: UnprintedGraph
    ) -> Violation:
        [shape], [component] = parts[result, SH.sourceShape], parts[result, SH.sourceConstraintComponent]
        return Violation(
            self._graph.term(shape),
            str(component),
            _SEVERITIES.get(parts[result, SH.resultSeverity][0], "error"),
            data.term(parts[result, SH.focusNode][0]),
            next((str(each) for each in parts[result, SH.resultPath] if isinstance(each, rdflib.URIRef)), None),
            next(map(data.term, parts[result, SH.value]), None),
            self._message((*parts[result, SH.sourceConstraint], shape), component, parts[result, SH.resultMessage]),
            tuple(self._violation(each, parts, targeting, data) for each in parts[result, SH.detail]),
            targeting,
        )

    def _message(self, holders: Iterable[Node], component: Node, filled: list[Node]) -> str | None:
        """The shapes' own. `filled` are pyshacl's: with a query's variables filled in, or else its stock phrases."""
        given = [self._graph.node(each) for holder in holders for each in self._parameters(holder, "message")]
        if component == SH.SPARQLConstraintComponent:
            is_filled = bool(given)
        else:
            kinds = ("validator", "nodeValidator", "propertyValidator")
            validators = [each for kind in kinds for each in self._parameters(component, kind)]
            count = max((len(parameters(self.shapes, each, "message")) for each in validators), default=0)
            is_filled = not given and count > 0
            filled = filled[-count:]  # before these come the messages of earlier results
        candidates: Sequence[Node] = filled if is_filled and filled else given
        return str(min(candidates, key=_preference)) if candidates else None

    def _parameters(self, node: Node, name: str) -> list[Term]:
        return parameters(self.shapes, self._graph.term(node), name)


def _preference(message: Any) -> tuple[bool, str]:
    """Of a message in several languages, the one that goes with ours."""
    return not (getattr(message, "language", None) or "en").startswith("en"), str(message)


def _reason(error: Exception) -> str:
    if isinstance(error, re.error):
        return f"Python cannot read the pattern {error.pattern!r}: {error.msg}"
    return (getattr(error, "message", None) or cause(error)).partition("\n")[0]


class _OurConstraints:
    """To pyshacl, a constraint component of the shapes' own that applies to every shape."""

    parameters = ()

    def __init__(self, shapes: Graph, graph: UnprintedGraph) -> None:
        self._by_shape = {
            graph.node(shape): [
                (name, graph.node(each)) for name in CHECKED_BY_US for each in parameters(shapes, shape, name)
            ]
            for shape in shapes.by_subject
        }

    def make_validator_for_shape(self, shape: Any) -> "_Comparisons":
        return _Comparisons(shape, self._by_shape.get(shape.node, []))


class _Comparisons(ConstraintComponent):
    def __init__(self, shape: Any, constraints: list[tuple[str, Any]]) -> None:
        super().__init__(shape)
        self._constraints = constraints

    @classmethod
    def constraint_parameters(cls) -> list[rdflib.URIRef]:
        return []

    @classmethod
    def constraint_name(cls) -> str:
        return cls.__name__

    def evaluate(self, executor: Any, data: Any, value_nodes: Any, _evaluation_path: Any) -> tuple[bool, list[Any]]:
        reports = [
            self.make_v_result(data, focus, value, None, SH[f"{name[0].upper()}{name[1:]}ConstraintComponent"])
            for name, given in self._constraints
            for focus, values in value_nodes.items()
            for value in values
            if not fits(name, given, focus, value, data)
        ]
        return not reports, reports
