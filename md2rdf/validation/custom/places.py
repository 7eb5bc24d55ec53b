"""Finds the statement that a result is about, which gives its finding a place in the page."""

from functools import cached_property
from itertools import chain
from typing import NamedTuple

from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement, Term
from md2rdf.validation.shacl.index import ShapeIndex
from md2rdf.validation.shacl.paths import Path, Step, Values
from md2rdf.validation.shacl.results import Result


class Blame(NamedTuple):
    statement: Statement | None
    is_value: bool
    """True if the statement gives the value at fault. Otherwise it only shows where the item is."""


class Places:
    def __init__(self, shapes: ShapeIndex, data: Graph) -> None:
        self._shapes = shapes
        self._data = data
        self._reached: dict[tuple[Term, Path], Values] = {}

    def _values(self, focus: Term, path: Path) -> Values:
        if (focus, path) not in self._reached:
            self._reached[focus, path] = path.values(focus, self._follow)
        return self._reached[focus, path]

    def _follow(self, node: Term, step: Step) -> Values:
        if step.is_inverse:
            return {
                each.subject: each for each in self._data.by_object.get(node, ()) if each.predicate == step.predicate
            }
        properties = {} if isinstance(node, Literal) else self._data.by_subject.get(node, {})
        return {each.object: each for each in properties.get(step.predicate, ())}

    def blame(self, result: Result) -> Blame:
        """The statement of the value at fault, or failing that, one that shows where the item is."""
        focus, value, path = result.focus, result.value, result.path
        if path and (statement := self._on_path(result, self._values(focus, path))):
            return Blame(statement, True)
        is_from_a_query = value is not None and value != focus
        if is_from_a_query and (statement := self._given.get((focus, value)) or self._given.get((None, value))):
            return Blame(statement, True)
        targeted = [] if result.targeting is None else self._shapes.parameters(result.targeting, "targetObjectsOf")
        if isinstance(focus, Literal) or focus not in self._data.by_subject:
            leading = (self._given.get((each, focus)) for each in (*targeted, None))
            return Blame(next(filter(None, leading), None), path is None)
        own = self._data.by_subject[focus]
        return Blame(next(chain(own.get(RDF_TYPE, ()), self._data.by_object.get(focus, ()), *own.values())), False)

    def _on_path(self, result: Result, reached: Values) -> Statement | None:
        if result.value is not None and result.value in reached:
            return reached[result.value]
        if result.parameter in ("minCount", "qualifiedMinCount"):
            return None
        statements = list(filter(None, reached.values()))
        if result.parameter == "maxCount":
            most = self._shapes.parameter(result.shape, "maxCount")
            if isinstance(most, Literal) and int(most.text) < len(statements):
                return statements[int(most.text)]
        return statements[-1] if statements else None

    @cached_property
    def _given(self) -> dict[tuple[Term | None, Term | None], Statement]:
        """The first statement of each value: by its subject, by its predicate, and in the whole page."""
        return {
            (key, statement.object): statement
            for statement in reversed(self._data.statements)
            for key in (statement.subject, statement.predicate, None)
        }
