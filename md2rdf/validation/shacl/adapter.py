"""The only module that imports pyshacl.

It runs pyshacl's shapes one at a time and reads their raw results. `pyshacl.validate` would load all the shapes for
every page, and its report copies everything around each blank node, which takes quadratic time.
"""

import logging
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from importlib.resources import files
from typing import Any, NamedTuple, TypeAlias

import rdflib
from pyshacl import ShapesGraph
from pyshacl.constraints.constraint_component import ConstraintComponent
from pyshacl.errors import ShapeRecursionWarning
from pyshacl.functions import apply_functions, gather_functions, unapply_functions
from pyshacl.graph_abstraction import DataGraph
from pyshacl.pytypes import SHACLExecutor
from pyshacl.rules import apply_rules, gather_rules
from pyshacl.target import apply_target_types, gather_target_types
from rdflib.namespace import SH
from rdflib.term import Node

from md2rdf.core.errors import LimitError, UsageError, cause
from md2rdf.rdf.terms import Term, Triple
from md2rdf.validation.shacl.corrections import Constraint, constraints_of, for_pyshacl
from md2rdf.validation.shacl.graphs import CopiedGraph, MemoizedGraph, TermGraph
from md2rdf.validation.shacl.index import TARGETS, ShapeIndex
from md2rdf.validation.shacl.paths import Step
from md2rdf.validation.shacl.results import Result, severity_of
from md2rdf.validation.shacl.time_limit import SECONDS_PER_TRIPLE, SHAPE_SECONDS, OutOfTimeError, time_limit
from md2rdf.vocab.context import SCHEMA

SHAPES_FOR_SHAPES = str(files("pyshacl") / "assets" / "shacl-shacl.ttl")

_EXECUTOR = SHACLExecutor(advanced_mode=True, max_validation_depth=100)
_LOG = logging.getLogger(__name__)
_LOG.addHandler(logging.NullHandler())

_Report: TypeAlias = dict[tuple[Node, Node], list[Node]]
"""The triples of one of pyshacl's results and of its details, by subject and predicate."""


class Outcome(NamedTuple):
    results: list[Result]
    failed: dict[Term, str]
    """The shapes that could not be run, and why."""
    cut_short: list[Term]
    """The recursive shapes that were not followed to the end."""


class LoadedShapes:
    """Shapes that pyshacl has loaded, to be run on many graphs."""

    def __init__(self, index: ShapeIndex) -> None:
        """Raises UsageError if pyshacl refuses them."""
        self.index = index
        self._graph = MemoizedGraph(for_pyshacl(index))
        try:
            loaded: Any = ShapesGraph(self._graph, logger=_LOG)
            self._shapes = {self._graph.term(shape.node): shape for shape in loaded.shapes}
            if (ours := _OurComponent(index, self._graph)).by_shape:
                loaded.custom_constraints.add(ours)
            apply_target_types(gather_target_types(loaded))
            self._functions = gather_functions(_EXECUTOR, loaded)
            self._rules = gather_rules(_EXECUTOR, loaded)
        except Exception as error:  # pyshacl, rdflib and re share no class of exception
            raise UsageError(_reason(error)) from error
        for shape in self._shapes.values():
            shape.set_advanced(True)

    @cached_property
    def with_targets(self) -> list[Term]:
        return [
            term
            for term, shape in self._shapes.items()
            if not TARGETS.isdisjoint(self.index.by_subject.get(term, ())) or shape.implicit_class_targets()
        ]

    @cached_property
    def named(self) -> list[str]:
        """The shapes that have an IRI and that something is said of."""
        return [term for term in self._shapes if isinstance(term, str) and term in self.index.by_subject]

    def results(self, shape: Term, data: TermGraph, focus_nodes: Iterable[Term] | None = None) -> list[Result]:
        """Runs one shape on the given nodes, or else on its own targets."""
        nodes = None if focus_nodes is None else list(map(data.node, focus_nodes))
        try:
            _, reports = self._shapes[shape].validate(_EXECUTOR, data, nodes)
        except re.error:  # pyshacl takes a value for a pattern when it fills in a message, and fails on a backslash
            _, reports = self._without_messages._shapes[shape].validate(_EXECUTOR, data, nodes)
        return [self._result(node, _report_of(triples), shape, data) for _, node, triples in reports]

    def run(
        self,
        shapes: Iterable[Term],
        triples: Sequence[Triple],
        schemaorg: str = SCHEMA,
        *,
        seconds: float = SHAPE_SECONDS,
        chosen: Mapping[Term, Sequence[Term]] | None = None,
    ) -> Outcome:
        """Runs the shapes on their targets in a whole graph. A shape that fails does not stop the others.

        `chosen` gives shapes the nodes that they validate in place of any shape that targets those nodes.
        Raises LimitError if a shape takes longer than `seconds` and the allowance for the graph's size.
        """
        outcome, data = Outcome([], {}, []), CopiedGraph(triples, "d", schemaorg, self.index.triples)
        seconds += len(triples) * SECONDS_PER_TRIPLE
        with self._advanced_features(data, outcome.failed, seconds):
            for shape in dict.fromkeys([*shapes, *(chosen or ())]):
                with warnings.catch_warnings(record=True, action="always", category=ShapeRecursionWarning) as caught:
                    try:
                        with time_limit(seconds):
                            nodes = self._focus_nodes(shape, data, chosen) if chosen else None
                            outcome.results.extend(self.results(shape, data, nodes) if nodes != [] else ())
                    except OutOfTimeError:
                        raise _too_slow(self.index.name_of(shape), seconds) from None
                    except Exception as error:
                        outcome.failed[shape] = _reason(error)
                if any(each.category is ShapeRecursionWarning for each in caught):
                    outcome.cut_short.append(shape)
        return outcome

    def _focus_nodes(self, shape: Term, data: TermGraph, chosen: Mapping[Term, Sequence[Term]]) -> list[Term]:
        taken = {node for nodes in chosen.values() for node in nodes}
        targeted = map(data.term, self._shapes[shape].focus_nodes(data))
        return [*(node for node in targeted if node not in taken), *chosen.get(shape, ())]

    def unrunnable(self) -> dict[Term, str]:
        """The shapes in use that cannot be run, and why. pyshacl reads a constraint only once it has a focus node."""
        failed: dict[Term, str] = {}
        data = CopiedGraph((), "d")
        with self._advanced_features(data, failed, SHAPE_SECONDS), warnings.catch_warnings(action="ignore"):
            for term in self.index.reachable(self.with_targets) & self._shapes.keys():
                try:
                    with time_limit(SHAPE_SECONDS):
                        self._shapes[term].focus_nodes(data)
                        self._shapes[term].validate(_EXECUTOR, data, rdflib.BNode())
                except Exception as error:
                    failed[term] = _reason(error)
        return failed

    @contextmanager
    def _advanced_features(self, data: CopiedGraph, failed: dict[Term, str], seconds: float) -> Iterator[None]:
        """Registers the shapes' functions, and lets their rules add to the data."""
        if not self._functions and not self._rules:
            yield
            return
        wrapped = DataGraph.from_rdflib(data)
        apply_functions(_EXECUTOR, self._functions, wrapped)
        try:
            self._apply_rules(wrapped, failed, seconds)
            yield
        finally:
            unapply_functions(self._functions, wrapped)

    def _apply_rules(self, data: DataGraph, failed: dict[Term, str], seconds: float) -> None:
        try:
            with time_limit(seconds):
                apply_rules(_EXECUTOR, self._rules, data)
        except OutOfTimeError:
            raise _too_slow("a rule of the shapes", seconds) from None
        except Exception as error:  # pyshacl does not say whose rule it was
            failed.update((self._graph.term(shape.node), f"a rule failed: {_reason(error)}") for shape in self._rules)

    @cached_property
    def _without_messages(self) -> "LoadedShapes":
        return LoadedShapes(ShapeIndex(each for each in self.index.triples if each[1] != str(SH.message)))

    def _result(self, node: Node, report: _Report, targeting: Term, data: TermGraph) -> Result:
        shape = self._graph.term(report[node, SH.sourceShape][0])
        component = str(report[node, SH.sourceConstraintComponent][0])
        # A result of sh:closed, or of a query, may name a property that is not its shape's path.
        named_path = next((each for each in report[node, SH.resultPath] if isinstance(each, rdflib.URIRef)), None)
        constraints = [*map(self._graph.term, report[node, SH.sourceConstraint]), shape]
        details = tuple(self._result(each, report, targeting, data) for each in report[node, SH.detail])
        return Result(
            shape=shape,
            component=component,
            severity=severity_of(str(report[node, SH.resultSeverity][0])),
            focus=data.term(report[node, SH.focusNode][0]),
            path=Step(str(named_path)) if named_path else self.index.paths.get(shape),
            value=next(map(data.term, report[node, SH.value]), None),
            message=self._message(constraints, component, report[node, SH.resultMessage]),
            details=details,
            targeting=targeting,
            owner=self.index.nearest_named(shape),
        )

    def _message(self, constraints: Iterable[Term], component: str, from_pyshacl: list[Node]) -> str | None:
        """The shapes' own message. pyshacl's is used where it fills in a query's variables, but no stock phrase is."""
        index = self.index
        given = [self._graph.node(each) for holder in constraints for each in index.parameters(holder, "message")]
        if component == str(SH.SPARQLConstraintComponent):
            is_filled_in = bool(given)
        else:
            kinds = ("validator", "nodeValidator", "propertyValidator")
            validators = [each for kind in kinds for each in index.parameters(component, kind)]
            count = max((len(index.parameters(each, "message")) for each in validators), default=0)
            is_filled_in = not given and count > 0
            from_pyshacl = from_pyshacl[-count:]  # before these come the messages of earlier results
        candidates: Sequence[Node] = from_pyshacl if is_filled_in and from_pyshacl else given
        return str(min(candidates, key=_english_first)) if candidates else None


def _too_slow(what: str, seconds: float) -> LimitError:
    return LimitError(
        f"{what} was stopped at its time limit of {seconds:,.1f} s; look for a slow pattern, path or query in it",
        command_hint="or raise the limit with --max-shape-time",
    )


def _report_of(triples: Iterable[tuple[Node, Node, Any]]) -> _Report:
    report: _Report = defaultdict(list)
    for subject, predicate, value in triples:
        # pyshacl pairs some terms with the graph that they came from.
        report[subject, predicate].append(value[1] if isinstance(value, tuple) else value)
    return report


def _english_first(message: Any) -> tuple[bool, str]:
    return not (getattr(message, "language", None) or "en").startswith("en"), str(message)


def _reason(error: Exception) -> str:
    return (getattr(error, "message", None) or cause(error)).partition("\n")[0]


def _component_named(name: str) -> rdflib.URIRef:
    return SH[f"{name[0].upper()}{name[1:]}ConstraintComponent"]


class _OurComponent:
    """The constraints that we check in pyshacl's place, offered to it as a custom component that every shape has."""

    parameters = ()

    def __init__(self, index: ShapeIndex, graph: TermGraph) -> None:
        self.by_shape: dict[Node, list[Constraint]] = {}
        for shape in index.by_subject:
            if given := list(constraints_of(shape, index)):
                self.by_shape[graph.node(shape)] = given

    def make_validator_for_shape(self, shape: Any) -> "_OurConstraints":
        return _OurConstraints(shape, self.by_shape.get(shape.node, []))


class _OurConstraints(ConstraintComponent):
    def __init__(self, shape: Any, constraints: list[Constraint]) -> None:
        super().__init__(shape)
        self._constraints = constraints

    @classmethod
    def constraint_parameters(cls) -> list[rdflib.URIRef]:
        return []

    @classmethod
    def constraint_name(cls) -> str:
        return cls.__name__

    def evaluate(self, executor: Any, data: Any, value_nodes: Any, _evaluation_path: Any) -> tuple[bool, list[Any]]:
        def values_of(focus: Node, predicate: str) -> Iterator[Term]:
            return map(data.term, data.objects(focus, data.node(predicate)))

        reports = [
            self.make_v_result(data, focus, value, None, _component_named(constraint.name))
            for constraint in self._constraints
            for focus, values in value_nodes.items()
            for value in values
            for _ in range(constraint.count_failures(data.term(value), partial(values_of, focus)))
        ]
        return not reports, reports
