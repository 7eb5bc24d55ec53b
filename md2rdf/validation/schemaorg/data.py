"""The data graph that the shapes are written for: the page's view, with its own text and no blank nodes.

SHACL cannot target a term as such, nor skip an item whose type is unknown, nor read a date out of text, so a few
helper triples say those things. They only describe the page; the shapes hold the rules.
"""

from collections.abc import Sequence

from md2rdf.rdf.terms import RDF_TYPE, RDFS, Literal, Statement, Term, Triple
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.things.names import with_supertypes
from md2rdf.things.view import PageView, is_empty
from md2rdf.validation import names
from md2rdf.validation.schemaorg.items import DataItem, prepared_iri, term_of
from md2rdf.values.currencies import StatedCurrencies
from md2rdf.values.spelling import SearchBudget
from md2rdf.vocab.context import SCHEMA, namespace_of, unified
from md2rdf.vocab.schemaorg import vocabulary

SUBCLASS_OF = RDFS + "subClassOf"
EMPTY = Literal("")

# A link to a part of the page is a fine value for these.
_TAKE_ANY_PLACE = frozenset(SCHEMA + name for name in ("url", "sameAs", "item", "target"))


class DataGraph:
    """Nothing is copied from the page's view but what a shape will look at."""

    def __init__(self, view: PageView) -> None:
        self.view = view
        self.items = {node: DataItem(node, view) for node in view.properties}
        self.currencies = StatedCurrencies(view.graph)
        self.searches = SearchBudget()

    def item(self, term: Term) -> DataItem | None:
        return None if isinstance(term, Literal) else self.items.get(term)

    def value(self, statement: Statement) -> Term:
        value = statement.object
        if isinstance(value, Literal):
            text = value.text.strip()
            return Literal(unified(text) if "schema.org" in text else text)
        if value in self.items:
            return prepared_iri(value)
        if statement.written is not None and ":" not in statement.written:
            return Literal(statement.written.strip())  # a relative URL, as the page gave it
        return EMPTY if is_empty(statement) else prepared_iri(value)

    def triple(self, item: DataItem, predicate: str, statement: Statement) -> Triple:
        value = self.value(statement)
        if value == EMPTY:
            return predicate, names.EMPTY_ON, item.iri
        return item.iri, predicate, value

    def helper_triples(self, predicate: str, statement: Statement) -> list[Triple]:
        """The helper triples that say which terms a statement uses, and how."""
        if lacks_context(statement):
            return []
        value = statement.object
        if predicate == RDF_TYPE and isinstance(value, str):
            triples: list[Triple] = [(namespace_of(value), names.VOCABULARY_IN, names.PAGE)]
            if (kind := unified(value)).startswith(SCHEMA):
                triples.append((kind, names.TYPE_IN, names.PAGE))
            return triples
        if not predicate.startswith(SCHEMA):
            return []
        triples = [(term_of(predicate), names.PROPERTY_IN, names.PAGE)]
        if statement.is_link_without_base:
            return [*triples, (predicate, names.LINK_IN, names.PAGE)]
        if isinstance(value, Literal) or value in self.items:
            return triples
        if isinstance(value, str) and not isinstance(statement.origin, Block):
            triples.append((predicate, names.LINK_IN, names.PAGE))
        elif predicate not in _TAKE_ANY_PLACE and self.local_reference(statement):
            triples.append((predicate, names.DANGLING_IN, names.PAGE))
        return triples

    def local_reference(self, statement: Statement) -> str | None:
        """The id in JSON-LD's `{"@id": "#a"}`, where only this page can have it. A plain URL may mean an element."""
        value, block = statement.object, statement.origin
        if not isinstance(block, Block) or statement.written is not None:
            return None
        if isinstance(value, str):
            document, _, fragment = value.partition("#")
            return f"#{fragment}" if fragment and document == self.view.graph.own_iri else None
        # In a page with no URL, a relative id makes a blank node.
        written = written_id(statement)
        return written if written.startswith(("#", "_:")) else None


def written_id(statement: Statement) -> str:
    """The `@id` of a JSON-LD object that is a statement's value, before it was resolved. Empty if it has none."""
    block = statement.origin
    if not isinstance(block, Block):
        return ""
    keys = block.span_of(statement.address).inside
    spot = keys.get("@id") or keys.get("id")
    return block.text[spot.start + 1 : spot.end - 1].replace("\\/", "/") if spot else ""


def lacks_context(statement: Statement) -> bool:
    """Whether a context that was not read may define its terms."""
    return isinstance(statement.origin, Block) and statement.origin.lacks_context


def hierarchy(types: Sequence[str]) -> list[Triple]:
    """The part of Schema.org's class tree above these types, which SHACL expects in the data graph."""
    known = vocabulary()
    above = sorted(with_supertypes(name for name in types if name in known.parents))
    return [(SCHEMA + name, SUBCLASS_OF, SCHEMA + parent) for name in above for parent in known.parents[name]]
