"""The data graph that the rich-results shapes are written for. Its filters are worked out as paths reach them."""

import weakref
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement, Term, Triple
from md2rdf.things.view import PageView, is_empty
from md2rdf.validation.names import HAS, IS, KIND, NO, NODE, NOT, PAGE, PREPARED_FOR, READ, SHARED, THING, UNTYPED, WHEN
from md2rdf.validation.profiles import RICH_RESULTS
from md2rdf.validation.rich.feature_shapes import condition, rich_shapes
from md2rdf.validation.shacl.cache import CachedShape, Validation
from md2rdf.validation.shacl.paths import Step, Values
from md2rdf.values import numbers
from md2rdf.vocab.context import SCHEMA, term_name
from md2rdf.vocab.schemaorg import vocabulary

NO_VALUES: Values = {}
_DERIVED = (HAS, NO, NOT, SHARED, WHEN)


class _KnownProperty(NamedTuple):
    name: str
    predicate: str
    takes_numbers: bool
    takes_members: bool


class FeatureGraph:
    """The page's view with distinct, typed values. `facts.data_graph` makes one, and adds the facts about it."""

    def __init__(self, view: PageView) -> None:
        self.view = view
        self.links: dict[Term, dict[str, Values]] = {}
        """Each thing's values by predicate."""
        self.referrers: dict[Term, dict[str, dict[Term, Statement | None]]] = {}
        """For each node that is a value of a Schema.org property, the things that have it, by predicate."""
        self.types: dict[Term, list[str]] = {}
        """The names of each thing's types that Schema.org has."""
        self.property_names: dict[Term, set[str]] = {}
        """The Schema.org properties for which each thing has a value."""
        self.empty: dict[tuple[Term, str], Statement] = {}
        """The first statement that gives a thing an empty value, by the thing and the predicate."""
        for node in view.properties:
            self._add_thing(node)
        graph = weakref.proxy(self)  # a cycle would keep the page in memory until the collector runs
        self.validation = Validation(lambda node, step: graph.follow(node, step))

    def values(self, node: Term, name: str) -> Values:
        """The values of a Schema.org property."""
        return self.links[node].get(READ + name, NO_VALUES) if node in self.links else NO_VALUES

    def holders(self, node: Term, name: str) -> Values:
        """The things that have this one as a value of a Schema.org property."""
        return self.referrers[node].get(READ + name, NO_VALUES) if node in self.referrers else NO_VALUES

    def is_kind(self, node: Term, kind: str) -> bool:
        return KIND + kind in self.links.get(node, ())

    def is_reference(self, node: Term) -> bool:
        """Whether the page points to a thing by its id, and says nothing of it but perhaps its type."""
        return isinstance(node, str) and node in self.referrers and not self.property_names.get(node)

    def mark(self, node: Term, predicate: str) -> None:
        """Let a thing pass a filter."""
        self.links[node][predicate] = {node: None}

    def start_of(self, node: Term) -> Statement | None:
        """Where a thing gives its type, else where it starts."""
        properties = {} if isinstance(node, Literal) else self.view.properties.get(node, {})
        statements = properties.get(RDF_TYPE) or self.view.referrers.get(node) or next(iter(properties.values()), ())
        return statements[0] if statements else None

    def follow(self, node: Term, step: Step) -> Values:
        if step.is_inverse:
            return self.referrers[node].get(step.predicate, NO_VALUES) if node in self.referrers else NO_VALUES
        links = self.links.get(node)
        if links is not None and step.predicate in links:
            return links[step.predicate]
        if isinstance(node, Literal) or not step.predicate.startswith(_DERIVED):
            return NO_VALUES
        return self._derived(node, step.predicate)

    def conforms(self, node: Term, shape: CachedShape) -> bool:
        return self.validation.conformance(shape, [node])[node]

    def triples(self) -> list[Triple]:
        """The whole graph, as another SHACL engine needs it."""
        used = {value for _, _, value in rich_shapes().triples if isinstance(value, str)}
        derived = sorted(predicate for predicate in used if predicate.startswith(_DERIVED))
        marker: Triple = (PAGE, PREPARED_FOR, Literal(RICH_RESULTS))
        return [marker] + [
            (str(as_exported(node)), predicate, as_exported(value))
            for node in self.links | self.referrers
            for predicate in [*self.links.get(node, ()), *derived]
            for value in self.follow(node, Step(predicate))
        ]

    def _add_thing(self, node: Node) -> None:
        view, roles = self.view, self.view.roles
        types = self.types[node] = [name for name in view.types[node] if name in vocabulary().parents]
        filters = [THING, *chain.from_iterable(map(type_filters, types))]
        if not types and not view.graph.types(node):
            filters.append(UNTYPED)
        itself: Values = {node: None}
        links = self.links[node] = dict.fromkeys(filters, itself)
        names = self.property_names[node] = set()
        passed_on = roles.get(node, ())  # a Role's values for these belong to the thing that has the Role
        for predicate, statements in view.properties[node].items():
            if (known := _property(predicate)) is None or predicate in passed_on:
                continue
            values: dict[Term, Statement | None] = {}
            for statement in self._through_roles(node, known, statements) if roles else statements:
                if (value := _value(statement, known)) is None:
                    self.empty.setdefault((node, known.predicate), statement)
                elif value not in values:
                    values[value] = statement
                    if not isinstance(value, Literal):
                        self._add_referrer(value, known.predicate, node, statement)
            if values:
                links[known.predicate] = values
                names.add(known.name)

    def _through_roles(self, node: Node, known: _KnownProperty, statements: list[Statement]) -> Iterator[Statement]:
        for given in statements:
            if given.object in self.view.roles:  # so that the Role is not taken for a thing that stands alone
                self._add_referrer(given.object, known.predicate, node, given)
            yield from self.view.through_roles(given)

    def _add_referrer(self, value: Term, predicate: str, node: Node, statement: Statement) -> None:
        self.referrers.setdefault(value, {}).setdefault(predicate, {}).setdefault(node, statement)

    def _derived(self, node: Term, predicate: str) -> Values:
        name = predicate.rpartition(":")[2]
        if predicate.startswith(SHARED):
            return self.values(node, name) or self._of_group(node, name)
        if predicate.startswith(WHEN):
            passes = self.conforms(node, condition(predicate))
        elif predicate.startswith(HAS):
            passes = bool(self.values(node, name))
        elif predicate.startswith(NO):
            passes = node in self.links and not self.values(node, name)
        else:
            passes = node in self.links and not self.is_kind(node, name)
        return {node: None} if passes else NO_VALUES

    def _of_group(self, variant: Term, name: str) -> Values:
        """One value shows that there is one. All of them, for each of many variants, would take quadratic time."""
        groups = self.values(variant, "isVariantOf") or self.holders(variant, "hasVariant")
        return dict(islice((each for group in groups for each in self.values(group, name).items()), 1))


def _value(statement: Statement, known: _KnownProperty) -> Term | None:
    """The value as a search engine reads it, which repairs nothing. None if it is empty."""
    if is_empty(statement):
        return None
    value = statement.object
    if isinstance(value, int):
        return value
    text = value.text.strip() if isinstance(value, Literal) else value
    if known.takes_numbers and (number := numbers.strict_decimal(text)):
        return number
    if known.takes_members and text in vocabulary().members:
        return SCHEMA + text
    if "schema.org" in text and (name := term_name(text)):
        return SCHEMA + name
    if not isinstance(value, Literal):
        return value
    if statement.is_link_without_base:
        return iris.escape_reference(text)
    return value if text == value.text and not value.datatype and not value.language else Literal(text)


@lru_cache(4096)
def _property(predicate: str) -> _KnownProperty | None:
    if not (name := term_name(predicate)):
        return None
    known = vocabulary()
    ranges = [known.ancestors(kind) for kind in known.ranges.get(name, ())]
    return _KnownProperty(
        name, READ + name, any("Number" in kinds for kinds in ranges), any("Enumeration" in kinds for kinds in ranges)
    )


@lru_cache(4096)
def type_filters(name: str) -> list[str]:
    return [IS + name, *(KIND + kind for kind in sorted(vocabulary().ancestors(name)))]


def as_exported(term: Term) -> Term:
    """pyshacl is quadratic on blank nodes, so they get IRIs."""
    return f"{NODE}{term}" if isinstance(term, int) else term
