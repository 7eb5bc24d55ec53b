"""A page's things as a search engine reads them: one namespace, no empty values, no lists, and numbers as numbers."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF, RDF_TYPE, XSD_DECIMAL, Literal, Node, Statement, Term
from md2rdf.validation.rich.names import IS, KIND, READ, THING, UNTYPED
from md2rdf.validation.shacl.paths import Values
from md2rdf.vocab.context import SCHEMA, term_name
from md2rdf.vocab.schemaorg import vocabulary

NO_VALUES: Values = {}
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})([eE][+-]?[0-9]{1,2})?")


class _Property(NamedTuple):
    predicate: str
    takes_numbers: bool
    takes_members: bool


class Reading:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.links: dict[Term, dict[str, Values]] = {}
        """Each thing's values by predicate."""
        self.referrers: dict[Term, dict[str, dict[Term, Statement | None]]] = {}
        """The same the other way round, for the page's own properties, where the value is no text."""
        self.types: dict[Term, list[str]] = {}
        """Those that Schema.org has, by name."""
        self.empty: dict[tuple[Term, str], Statement] = {}
        """What would be a value of this thing and predicate, if it were not empty."""
        for node, properties in graph.by_subject.items():
            if RDF + "first" not in properties:
                self._read(node)

    def values(self, node: Term, name: str) -> Values:
        """The values of a Schema.org property."""
        return self.links[node].get(READ + name, NO_VALUES) if node in self.links else NO_VALUES

    def holders(self, node: Term, name: str) -> Values:
        """The things that have this one as a value of a Schema.org property."""
        return self.referrers[node].get(READ + name, NO_VALUES) if node in self.referrers else NO_VALUES

    def is_kind(self, node: Term, kind: str) -> bool:
        return KIND + kind in self.links.get(node, ())

    def mark(self, node: Term, predicate: str) -> None:
        """Let a thing pass a filter."""
        self.links[node][predicate] = {node: None}

    def start_of(self, node: Term) -> Statement | None:
        """Where a thing gives its type, else where it starts."""
        properties = {} if isinstance(node, Literal) else self.graph.by_subject.get(node, {})
        statements = properties.get(RDF_TYPE) or self.graph.by_object.get(node) or next(iter(properties.values()), ())
        return statements[0] if statements else None

    def _read(self, node: Node) -> None:
        written = self.graph.types(node)
        types = self.types[node] = [name for name in dict.fromkeys(map(_type_name, written)) if name]
        filters = [THING, *(each for name in types for each in type_filters(name))] if written else [THING, UNTYPED]
        itself: Values = {node: None}
        self.links[node] = dict.fromkeys(filters, itself)
        own: dict[str, dict[Term, Statement | None]] = {}
        for predicate, statements in self.graph.by_subject[node].items():
            if (known := _property(predicate)) is None:
                continue
            for statement in self._through_lists(statements):
                if (value := _value(statement, known)) is None:
                    self.empty.setdefault((node, known.predicate), statement)
                    continue
                own.setdefault(known.predicate, {}).setdefault(value, statement)
                if not isinstance(value, Literal):
                    self.referrers.setdefault(value, {}).setdefault(known.predicate, {}).setdefault(node, statement)
        self.links[node].update(own)

    def _through_lists(self, statements: list[Statement]) -> Iterator[Statement]:
        pending, seen = statements[::-1], set()
        while pending:
            statement = pending.pop()
            value = statement.object
            cell = {} if isinstance(value, Literal) else self.graph.by_subject.get(value, {})
            if RDF + "first" not in cell:
                if value != RDF + "nil":
                    yield statement
            elif value not in seen:
                seen.add(value)
                pending += [*cell.get(RDF + "rest", ()), *cell[RDF + "first"]]


def _value(statement: Statement, known: _Property) -> Term | None:
    value = statement.object
    if isinstance(value, int):
        return value
    text = value.text.strip() if isinstance(value, Literal) else value
    if not text or (statement.written is not None and not statement.written.strip()):  # src="" resolves to the page
        return None
    if known.takes_numbers and (number := _NUMBER.fullmatch(text)):
        return Literal(format(Decimal(text), "f") if number[1] else text, XSD_DECIMAL)
    if known.takes_members and text in vocabulary().members:
        return SCHEMA + text
    if "schema.org" in text and (name := term_name(text)):
        return SCHEMA + name
    if statement.is_link_without_base:
        return iris.escape_reference(text)
    return Literal(text) if isinstance(value, Literal) else value


@lru_cache(4096)
def _property(predicate: str) -> _Property | None:
    if not (name := term_name(predicate)):
        return None
    known = vocabulary()
    ranges = [known.ancestors(kind) for kind in known.ranges.get(name, ())]
    return _Property(
        READ + name, any("Number" in kinds for kinds in ranges), any("Enumeration" in kinds for kinds in ranges)
    )


def _type_name(iri: str) -> str | None:
    name = term_name(iri)
    return name if name in vocabulary().parents else None


@lru_cache(4096)
def type_filters(name: str) -> list[str]:
    return [IS + name, *(KIND + kind for kind in sorted(vocabulary().ancestors(name)))]
