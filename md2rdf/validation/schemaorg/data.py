"""The data graph that the shapes are written for: one namespace, the page's own text, and no blank nodes.

SHACL cannot target a term as such, nor skip an item whose type is unknown, nor read a date out of text, so a few
helper triples say those things. They only describe the page; the shapes hold the rules.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

from md2rdf.core import iris
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF, RDF_TYPE, RDFS, Literal, Node, Statement, Term, Triple
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.validation import names
from md2rdf.validation.schemaorg import readings
from md2rdf.vocab.context import SCHEMA, term_name, unified
from md2rdf.vocab.schemaorg import vocabulary

SUBCLASS_OF = RDFS + "subClassOf"
EMPTY = Literal("")

_MOST_SEARCHES = 200
# A link to a part of the page is a fine value for these.
_TAKE_ANY_PLACE = frozenset(SCHEMA + name for name in ("url", "sameAs", "item", "target"))
_ACTION_SUFFIX = re.compile(r"-(?:input|output)\Z")
# Under an RDFa vocab these become properties, which their authors never meant.
_LINK_TYPES = frozenset(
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
        self.properties: dict[str, list[Statement]] = {}
        """Its statements by predicate, however the page spelt Schema.org."""
        for predicate, statements in graph.by_subject[node].items():
            predicate = _one_spelling(predicate)
            if predicate.lower() in _LINK_TYPES:
                statements = [each for each in statements if each.origin.syntax != "rdfa"]
            if earlier := self.properties.get(predicate):
                statements = earlier + statements
            self.properties[predicate] = statements
        self.types = tuple(dict.fromkeys(self._type_names()))
        """Its Schema.org types by name, known or not."""
        self.is_checked = bool(self.types) and all(name in vocabulary().parents for name in self.types)
        self.kind: Kind | None = (self.types, isinstance(node, str)) if self.is_checked or not self.types else None

    def texts(self, name: str) -> list[str]:
        values = (statement.object for statement in self.properties.get(SCHEMA + name, ()))
        return [value.text.strip() for value in values if isinstance(value, Literal)]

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


class DataGraph:
    """A view of the page's graph. Nothing is copied but what a shape will look at."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.items = {node: Item(node, graph) for node in graph.by_subject}
        self._searched: set[str] = set()

    def may_search(self, name: str) -> bool:
        """A search for a near name takes milliseconds, and a page with too many unknown ones has another problem."""
        if len(self._searched) < _MOST_SEARCHES:
            self._searched.add(name)
        return name in self._searched

    def item(self, term: Term) -> Item | None:
        return None if isinstance(term, Literal) else self.items.get(term)

    def value(self, statement: Statement) -> Term:
        value = statement.object
        if isinstance(value, Literal):
            text = value.text.strip()
            return Literal(unified(text) if "schema.org" in text else text)
        if value not in self.items and statement.written is not None and ":" not in statement.written:
            return Literal(statement.written.strip())  # a relative URL, as the page gave it
        return iri_of(value)

    def triple(self, item: Item, predicate: str, statement: Statement) -> Triple:
        value = self.value(statement)
        if value == EMPTY and predicate != RDF + "first":
            return predicate, names.EMPTY_ON, item.iri
        return item.iri, predicate, value

    def remarks(self, predicate: str, statement: Statement) -> list[Triple]:
        """The helper triples that say which terms a statement uses, and how."""
        if lacks_context(statement):
            return []
        value = statement.object
        if predicate == RDF_TYPE and isinstance(value, str):
            remarks: list[Triple] = [(namespace_of(value), names.VOCABULARY_IN, names.PAGE)]
            if (kind := unified(value)).startswith(SCHEMA):
                remarks.append((kind, names.TYPE_IN, names.PAGE))
            return remarks
        if not predicate.startswith(SCHEMA):
            return []
        remarks = [(term_of(predicate), names.PROPERTY_IN, names.PAGE)]
        if isinstance(value, Literal) or value in self.items:
            return remarks
        if isinstance(value, str) and not isinstance(statement.origin, Block):
            remarks.append((predicate, names.LINK_IN, names.PAGE))
        elif predicate not in _TAKE_ANY_PLACE and self.local_reference(statement):
            remarks.append((predicate, names.DANGLING_IN, names.PAGE))
        return remarks

    def local_reference(self, statement: Statement) -> str | None:
        """The id in JSON-LD's `{"@id": "#a"}`, where only this page can have it. A plain URL may mean an element."""
        value, block = statement.object, statement.origin
        if not isinstance(block, Block) or statement.written is not None:
            return None
        if isinstance(value, str):
            document, _, fragment = value.partition("#")
            return f"#{fragment}" if fragment and document == self._document else None
        # In a page with no URL, a relative id makes a blank node.
        keys = block.spot(statement.address).inside
        spot = keys.get("@id") or keys.get("id")
        written = block.text[spot.start + 1 : spot.end - 1] if spot else ""
        return written if written.startswith(("#", "_:")) else None

    @cached_property
    def _document(self) -> str:
        return self.graph.name.partition("#")[0]


def lacks_context(statement: Statement) -> bool:
    """Whether a context that was not read may define its terms."""
    return isinstance(statement.origin, Block) and statement.origin.lacks_context


def iri_of(node: Node) -> str:
    if isinstance(node, int):
        return f"{names.NODE}{node}"
    return unified(node) if "schema" in node.lower() else node


def _one_spelling(term: str) -> str:
    return _recently_unified(term) if len(term) <= _LONGEST_TERM else unified(term)


def hierarchy(types: Sequence[str]) -> list[Triple]:
    """The part of Schema.org's class tree above these types, which SHACL expects in the data graph."""
    known = vocabulary()
    above = sorted(frozenset().union(*(known.ancestors(name) for name in types if name in known.parents)))
    return [(SCHEMA + name, SUBCLASS_OF, SCHEMA + parent) for name in above for parent in known.parents[name]]


def term_of(predicate: str) -> str:
    """An action's `query-input` is a use of `query`."""
    return _ACTION_SUFFIX.sub("", predicate) if predicate.endswith("put") else predicate


def namespace_of(iri: str) -> str:
    name = term_name(iri) or iris.local_name(iri)
    return iri[: iri.rfind(name)]
