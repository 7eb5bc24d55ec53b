"""Turns the results of a user's shapes into diagnostics, each on the statement that it is about."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple
from urllib.parse import unquote

from md2rdf.core import iris
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, XSD, Literal, Statement, Term
from md2rdf.validation.custom.vocabularies import type_name
from md2rdf.validation.custom.wording import message_for, wants_a_typed_value
from md2rdf.validation.rules.context import value_text
from md2rdf.validation.rules.custom import CUSTOM_SHAPE
from md2rdf.validation.shacl.adapter import Outcome
from md2rdf.validation.shacl.index import ShapeIndex
from md2rdf.validation.shacl.paths import Path, Step, Values, path_text
from md2rdf.validation.shacl.results import Result
from md2rdf.vocab.context import term_name

SHAPE_WARNING = replace(CUSTOM_SHAPE, severity="warning")
_LONGEST_MESSAGE = 400


class Blame(NamedTuple):
    statement: Statement | None
    is_value: bool
    """True if the statement gives the value at fault. Otherwise it only shows where the item is."""


class ResultLocator:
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


def diagnostics_in(outcome: Outcome, shapes: ShapeIndex, data: Graph, *, is_clean: bool) -> Iterator[Diagnostic]:
    locator = ResultLocator(shapes, data)
    # pyshacl's order varies from run to run, and a report must not.
    for result in sorted(outcome.results, key=lambda each: (_shapes_behind(each, shapes), each.component)):
        yield _diagnostic(result, shapes, data, locator, is_clean)
    for shape, reason in outcome.failed.items():
        message = f"{shapes.name_of(shape)} could not be run on this page: {reason}"
        yield Diagnostic(CUSTOM_SHAPE, None, message[:_LONGEST_MESSAGE])
    for shape in outcome.cut_short:
        message = f"{shapes.name_of(shape)} is recursive, and was followed only a few levels deep"
        yield Diagnostic(SHAPE_WARNING, None, message, property="recursion")


def _diagnostic(result: Result, shapes: ShapeIndex, data: Graph, locator: ResultLocator, is_clean: bool) -> Diagnostic:
    statement, is_value = locator.blame(result)
    path = result.path
    kind = None if isinstance(result.focus, Literal) else type_name(data, result.focus)
    name = path_text(path) if path else None
    if statement and is_value and not path:
        kind, name = type_name(data, statement.subject), iris.local_name(statement.predicate)
    message = message_for(result, shapes)[:_LONGEST_MESSAGE]
    needs_types = statement and is_value and not is_clean and _cleaning_would_type(result, statement, shapes)
    is_closed = result.parameter == "closed"
    return Diagnostic(
        replace(CUSTOM_SHAPE, severity=result.severity),
        statement.location(of_name=is_closed and statement.predicate != RDF_TYPE) if statement else None,
        message,
        type=kind,
        property=name and unquote(name),
        value=(statement.written or value_text(statement) or None) if statement and is_value else None,
        hint="--mode clean gives shapes typed values" if needs_types else None,
        hint_is_for_command=True,
        node=result.focus,
        statement=statement,
        result=result,
        shapes=_shapes_behind(result, shapes),
    )


def _shapes_behind(result: Result, shapes: ShapeIndex) -> tuple[str, ...]:
    """The named shapes around the constraint and around the target, and the one that sh:node found to be broken."""
    owners = [result.owner, None if result.targeting is None else shapes.nearest_named(result.targeting)]
    if len(inner_owners := {each.owner for each in result.details}) == 1:
        owners += inner_owners
    return tuple(dict.fromkeys(filter(None, owners)))


def _cleaning_would_type(result: Result, statement: Statement, shapes: ShapeIndex) -> bool:
    value = statement.object
    is_untyped = isinstance(value, Literal) and not (value.datatype or "").startswith(XSD)
    starts_like_one = isinstance(value, Literal) and value.text.strip()[:1].isdigit()
    is_schemaorgs = term_name(statement.predicate) is not None
    return is_untyped and starts_like_one and is_schemaorgs and wants_a_typed_value(result, shapes)
