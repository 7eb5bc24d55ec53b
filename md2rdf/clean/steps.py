"""The clean-ups, in the order in which they run. Each takes a page's statements and gives new ones."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from urllib.parse import unquote

from md2rdf.clean.values import expected_range, is_prose, typed_value
from md2rdf.core.languages import Inherited
from md2rdf.html.document import Document
from md2rdf.html.text import collapse_lines
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF, RDF_TYPE, Literal, Statement, Term
from md2rdf.values import texts
from md2rdf.values.currencies import StatedCurrencies
from md2rdf.vocab.context import SCHEMA, unified
from md2rdf.vocab.near_misses import misspelt_term
from md2rdf.vocab.schemaorg import vocabulary

_Step = Callable[[list[Statement], Document], Iterator[Statement]]

_PROPERTY_VALUE, _VALUE = SCHEMA + "PropertyValue", SCHEMA + "value"
_JSON = RDF + "JSON"
_ESCAPED_AMPERSAND = re.compile("&(?:amp;|(?:#|%23)0*38;)+")
_ESCAPED_SLASH = re.compile("&#(?:[xX]2[fF]|47);")


def clean(graph: Graph, document: Document, *, keep_language: bool = False) -> list[Statement]:
    """The statements after each of `STEPS`, and without the language that they inherit from the page.

    That language goes so that "Kettle" in a query matches. A value's own tag stays.
    """
    statements = list(graph.statements)
    for step in STEPS:
        statements = list(step(statements, document))
    return [each if keep_language and is_prose(each) else without_inherited_language(each) for each in statements]


def clean_id(iri: str) -> str:
    """The id as the clean-ups may spell it."""
    return _with_plain_ampersands(unified(iri))


def _with_plain_ampersands(iri: str) -> str:
    return _ESCAPED_AMPERSAND.sub("&", iri) if "&" in iri else iri


def _with_value(statement: Statement, value: Term) -> Statement:
    subject, predicate, _, origin, address, written = statement
    return Statement(subject, predicate, value, origin, address, written)


def unify_terms(statements: list[Statement], document: Document) -> Iterator[Statement]:
    """Every spelling of Schema.org's namespace becomes one, and a term in the wrong case or with spaces is fixed."""
    known, usual = vocabulary(), _usual_spellings()
    for subject, predicate, value, origin, address, written in statements:
        if isinstance(value, str):
            value = _fixed_term(known.type_named, value) if predicate == RDF_TYPE else unified(value)
        elif isinstance(value, Literal) and value.datatype:
            value = Literal(value.text, unified(value.datatype))
        if isinstance(subject, str):
            subject = unified(subject)
        predicate = usual.get(predicate) or _fixed_term(known.property_named, predicate)
        yield Statement(subject, predicate, value, origin, address, written)


@cache
def _usual_spellings() -> dict[str, str]:
    """Nearly every predicate is one of these, and a look-up is far cheaper than `_fixed_term`."""
    namespaces = (SCHEMA, "http://schema.org/")
    return {RDF_TYPE: RDF_TYPE} | {start + name: SCHEMA + name for start in namespaces for name in vocabulary().domains}


def _fixed_term(term_named: Callable[[str], str | None], iri: str) -> str:
    iri = SCHEMA + meant if (meant := misspelt_term(iri)) else unified(iri)
    name = term_named(unquote(iri[len(SCHEMA) :]).strip()) if iri.startswith(SCHEMA) else None
    return SCHEMA + name if name else iri


def decode_references(statements: list[Statement], document: Document) -> Iterator[Statement]:
    """HTML does not decode `&amp;` in a script, though templates write it there. Its text is decoded once.

    In an IRI, `&amp;` is a mistake in any syntax, however often it was escaped.
    """
    for statement in statements:
        subject, _, value, origin, _, written = statement
        is_in_json = origin.syntax == "json-ld"
        if isinstance(subject, str) and "&" in subject:
            statement = statement._replace(subject=_with_plain_ampersands(subject))
        if isinstance(value, str):
            if is_in_json and written and _ESCAPED_SLASH.search(written):
                value = document.urls.resolve(texts.decoded(written)) or value
                statement = _with_value(statement, value)
            if "&" in value:
                statement = _with_value(statement, _with_plain_ampersands(value))
        elif is_in_json and written and "&" in written and isinstance(value, Literal) and value.datatype != _JSON:
            # From the page's own text, so that a second cleaning does not decode again.
            statement = _with_value(statement, value._replace(text=collapse_lines(texts.decoded(written))))
        yield statement


def drop_empty_values(statements: list[Statement], document: Document) -> Iterator[Statement]:
    """Drops blank texts, and empty URLs, which would resolve to the page itself. A list keeps all its cells."""
    for statement in statements:
        text = statement.object.text if isinstance(statement.object, Literal) else statement.written
        if text is None or text.strip() or statement.predicate == RDF + "first":
            yield statement


def type_values(statements: list[Statement], document: Document) -> Iterator[Statement]:
    """Numbers, prices, dates, durations, booleans, URLs and enumeration members, by the property's range."""
    # The value of a PropertyValue may be a code that only looks like a number.
    free_form = {each.subject for each in statements if each.object == _PROPERTY_VALUE}
    currencies = StatedCurrencies(Graph("", statements))
    for statement in statements:
        subject, predicate, value, _, _, _ = statement
        expected = expected_range(predicate)
        if expected and not (subject in free_form and predicate == _VALUE):
            typed = typed_value(statement, expected, document, currencies)
            if typed is not value:
                statement = _with_value(statement, _with_plain_ampersands(typed) if isinstance(typed, str) else typed)
        yield statement


def without_inherited_language(statement: Statement) -> Statement:
    value = statement.object
    if isinstance(value, Literal) and isinstance(value.language, Inherited):
        return _with_value(statement, Literal(value.text))
    return statement


STEPS: tuple[_Step, ...] = (unify_terms, decode_references, drop_empty_values, type_values)
