"""What the shapes and the suggestions need to know of each node that a page describes."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement, Term
from md2rdf.validation import names
from md2rdf.validation.schemaorg import readings
from md2rdf.vocab.context import SCHEMA, term_name, unified
from md2rdf.vocab.schemaorg import vocabulary

_ACTION_SUFFIX = re.compile(r"-(?:input|output)\Z")
# Under an RDFa vocab these become properties, which their authors never meant.
LINK_TYPES = frozenset(
    SCHEMA + name
    for name in """alternate amphtml apple-touch-icon bookmark canonical dns-prefetch edituri external help home icon
    manifest me modulepreload next nofollow noopener noreferrer opener pingback preconnect prefetch preload prev
    profile search shortcut shortlink sponsored stylesheet tag ugc wlwmanifest""".split()
)
_LONGEST_TERM = 100
_recently_unified = lru_cache(maxsize=4096)(unified)

Kind: TypeAlias = tuple[tuple[str, ...], bool]
"""An item's types, and whether it has an id."""


class Item:
    """A node that the page describes."""

    def __init__(self, node: Node, graph: Graph) -> None:
        self.node = node
        self.iri = iri_of(node)
        self._graph = graph
        self._texts: dict[str, list[str]] = {}
        self.properties: dict[str, list[Statement]] = {}
        """Its statements by predicate, however the page spelt Schema.org."""
        for predicate, statements in graph.by_subject[node].items():
            predicate = _one_spelling(predicate)
            if predicate.lower() in LINK_TYPES:
                statements = [each for each in statements if each.origin.syntax != "rdfa"]
            if earlier := self.properties.get(predicate):
                statements = earlier + statements
            self.properties[predicate] = statements
        self.types = tuple(dict.fromkeys(self._type_names()))
        """Its Schema.org types by name, known or not."""
        self.is_checked = bool(self.types) and all(name in vocabulary().parents for name in self.types)
        self.kind: Kind | None = (self.types, isinstance(node, str)) if self.is_checked or not self.types else None

    def texts(self, name: str) -> list[str]:
        """The distinct texts that it gives for a property, in order, and none that is empty."""
        if name not in self._texts:
            values = (statement.object for statement in self.properties.get(SCHEMA + name, ()))
            texts = (value.text.strip() for value in values if isinstance(value, Literal))
            self._texts[name] = list(dict.fromkeys(filter(None, texts)))
        return self._texts[name]

    @cached_property
    def types_meant(self) -> tuple[str, ...]:
        """Its types once their letter case is mended; none if one of them stays unknown."""
        named = [vocabulary().type_named(name) for name in self.types]
        return tuple(filter(None, named)) if all(named) else ()

    @cached_property
    def known_properties(self) -> frozenset[str]:
        used = (term_of(predicate).removeprefix(SCHEMA) for predicate in self.properties)
        return frozenset(name for name in used if name in vocabulary().domains)

    @cached_property
    def leading_properties(self) -> frozenset[str]:
        """The Schema.org properties that it is a value of."""
        leading = (unified(statement.predicate) for statement in self._graph.by_object.get(self.node, ()))
        return frozenset(name for each in leading if (name := each.removeprefix(SCHEMA)) in vocabulary().ranges)

    def helper_values(self, predicate: str) -> Sequence[Term]:
        """What the data graph adds to the page's statements about it."""
        if predicate == RDF_TYPE:
            # An item's id will do wherever a URL is expected.
            kinds = (*self.types, "URL") if isinstance(self.node, str) else self.types
            return [SCHEMA + name for name in kinds]
        if predicate == names.CHECKED:
            return [self.iri] if self.is_checked else []
        return readings.values(predicate, self.texts)

    def _type_names(self) -> Iterator[str]:
        for statement in self.properties.get(RDF_TYPE, ()):
            if isinstance(statement.object, str) and (iri := _one_spelling(statement.object)).startswith(SCHEMA):
                yield iri.removeprefix(SCHEMA)
        for statement in self.properties.get(SCHEMA + "additionalType", ()):
            value = statement.object
            name = term_name(value.text.strip() if isinstance(value, Literal) else str(value))
            if name in vocabulary().parents:
                yield name


def iri_of(node: Node) -> str:
    if isinstance(node, int):
        return f"{names.NODE}{node}"
    return unified(node) if "schema" in node.lower() else node


def _one_spelling(term: str) -> str:
    return _recently_unified(term) if len(term) <= _LONGEST_TERM else unified(term)


def term_of(predicate: str) -> str:
    """An action's `query-input` is a use of `query`."""
    return _ACTION_SUFFIX.sub("", predicate) if predicate.endswith("put") else predicate
