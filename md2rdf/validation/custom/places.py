"""The statement to blame for a violation."""

from functools import cached_property
from itertools import chain
from typing import NamedTuple

from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement, Term
from md2rdf.validation.custom.paths import Path, Reached, Step, follow, path_at
from md2rdf.validation.custom.results import Violation
from md2rdf.validation.custom.shapes import parameter, parameters
from md2rdf.validation.names import SH


class Blame(NamedTuple):
    statement: Statement | None
    is_value: bool
    """Otherwise the statement only stands for the item."""


def path_of(violation: Violation, shapes: Graph) -> Path | None:
    if violation.predicate:
        return Step(violation.predicate)
    node = parameter(shapes, violation.shape, "path")
    return None if node is None else path_at(shapes, node)


class Places:
    def __init__(self, shapes: Graph, data: Graph) -> None:
        self._shapes = shapes
        self._data = data
        self._reached: dict[tuple[Term, Path], Reached] = {}

    def values(self, focus: Term, path: Path) -> Reached:
        if (focus, path) not in self._reached:
            self._reached[focus, path] = follow(path, {focus: None}, self._data)
        return self._reached[focus, path]

    def blame(self, violation: Violation) -> Blame:
        """The value at fault, else the item."""
        focus, value, path = violation.focus, violation.value, path_of(violation, self._shapes)
        if path and (statement := self._on_path(violation, self.values(focus, path))):
            return Blame(statement, True)
        is_from_a_query = value is not None and value != focus
        if is_from_a_query and (statement := self._given.get((focus, value)) or self._given.get((None, value))):
            return Blame(statement, True)
        targeted = parameters(self._shapes, violation.targeting, "targetObjectsOf")
        if isinstance(focus, Literal) or focus not in self._data.by_subject:
            leading = (self._given.get((each, focus)) for each in (*targeted, None))
            return Blame(next(filter(None, leading), None), path is None)
        own = self._data.by_subject[focus]
        return Blame(next(chain(own.get(RDF_TYPE, ()), self._data.by_object.get(focus, ()), *own.values())), False)

    def _on_path(self, violation: Violation, reached: Reached) -> Statement | None:
        if violation.value is not None and violation.value in reached:
            return reached[violation.value]
        if violation.component.endswith("MinCountConstraintComponent"):
            return None
        statements = list(filter(None, reached.values()))
        if violation.component == SH + "MaxCountConstraintComponent":
            most = parameter(self._shapes, violation.shape, "maxCount")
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
