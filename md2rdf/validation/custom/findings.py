"""From what the shapes found to diagnostics."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from md2rdf.core import iris
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, XSD, Literal, Statement, Term
from md2rdf.validation import names
from md2rdf.validation.custom.doubts import DOUBT
from md2rdf.validation.custom.paths import path_text
from md2rdf.validation.custom.places import Places, path_of
from md2rdf.validation.custom.results import Outcome, OwnResult, Violation
from md2rdf.validation.custom.shapes import nearest_named
from md2rdf.validation.custom.terms import type_name
from md2rdf.validation.custom.wording import message_for, name_of, wants_a_typed_value
from md2rdf.validation.rules.context import text_of
from md2rdf.validation.rules.custom import CUSTOM_SHAPE
from md2rdf.vocab.context import term_name

_LONGEST_MESSAGE = 400


def diagnostics_in(outcome: Outcome, shapes: Graph, data: Graph, *, is_clean: bool) -> Iterator[Diagnostic]:
    places = Places(shapes, data)
    for violation in outcome.violations:
        diagnostic = _diagnostic(violation, shapes, data, places, is_clean)
        yield diagnostic._replace(node=violation.focus, result=_result(violation, diagnostic.message, shapes))
    for shape, reason in outcome.failed.items():
        message = f"{name_of(shape, shapes)} could not be run on this page: {reason}"
        yield Diagnostic(CUSTOM_SHAPE, None, message[:_LONGEST_MESSAGE])
    for shape in outcome.cut_short:
        message = f"{name_of(shape, shapes)} is recursive, and was followed only a few levels deep"
        yield Diagnostic(DOUBT, None, message, property="recursion")


def _diagnostic(violation: Violation, shapes: Graph, data: Graph, places: Places, is_clean: bool) -> Diagnostic:
    statement, is_value = places.blame(violation)
    path = path_of(violation, shapes)
    kind = None if isinstance(violation.focus, Literal) else type_name(data, violation.focus)
    name = path_text(path) if path else None
    if statement and is_value and not path:
        kind, name = type_name(data, statement.subject), iris.local_name(statement.predicate)
    message = message_for(violation, shapes)[:_LONGEST_MESSAGE]
    needs_types = statement and is_value and not is_clean and _cleaning_would_type(violation, statement, shapes)
    is_closed = violation.component == names.SH + "ClosedConstraintComponent"
    return Diagnostic(
        replace(CUSTOM_SHAPE, severity=violation.severity),
        statement.location(of_name=is_closed and statement.predicate != RDF_TYPE) if statement else None,
        message,
        type=kind,
        property=name and unquote(name),
        value=(statement.written or text_of(statement) or None) if statement and is_value else None,
        hint="--mode clean gives shapes typed values" if needs_types else None,
        hint_is_for_command=True,
        statement=statement,
    )


def _cleaning_would_type(violation: Violation, statement: Statement, shapes: Graph) -> bool:
    value = statement.object
    is_untyped = isinstance(value, Literal) and not (value.datatype or "").startswith(XSD)
    starts_like_one = isinstance(value, Literal) and value.text.strip()[:1].isdigit()
    is_schemaorgs = term_name(statement.predicate) is not None
    return is_untyped and starts_like_one and is_schemaorgs and wants_a_typed_value(violation, shapes)


def _result(violation: Violation, message: str, shapes: Graph) -> OwnResult:
    behind = [nearest_named(shapes, each) for each in (violation.shape, violation.targeting)]
    if len(inner := {nearest_named(shapes, each.shape) for each in violation.details}) == 1:
        behind += inner
    return OwnResult(
        violation.shape,
        violation.component,
        violation.severity,
        _named(violation.focus),
        violation.predicate,
        None if violation.value is None else _named(violation.value),
        message,
        behind[0],
        tuple(dict.fromkeys(filter(None, behind))),
    )


def _named(term: Term) -> Term:
    """As in the reports of the built-in profiles."""
    return f"{names.NODE}{term}" if isinstance(term, int) else term
