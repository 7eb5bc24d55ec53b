"""The data graph that the shapes are written for: one namespace, the page's own text, and no blank nodes.

SHACL cannot target a term as such, nor skip an item whose type is unknown, so a few helper triples say
which terms the page uses and which items have known types. They state facts; the shapes hold the rules.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from md2rdf.core import iris
from md2rdf.rdf.terms import RDF, RDF_TYPE, RDFS, Literal, Node, Statement, Term, Triple
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.validation import names
from md2rdf.validation.shapeset import ShapeSet
from md2rdf.vocab.context import SCHEMA, term_name, unified
from md2rdf.vocab.schemaorg import vocabulary

_SUBCLASS_OF = RDFS + "subClassOf"
_ACTION_SUFFIX = re.compile(r"-(?:input|output)\Z")
# Under an RDFa vocab these become properties, which their authors never meant.
_LINK_TYPES = frozenset(
    SCHEMA + name
    for name in """alternate amphtml apple-touch-icon bookmark canonical dns-prefetch edituri external help home icon
    manifest me modulepreload next nofollow noopener noreferrer opener pingback preconnect prefetch preload prev
    profile search shortcut shortlink sponsored stylesheet tag ugc wlwmanifest""".split()
)


class Prepared:
    """`facts` pairs each statement with its triple here."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        one_spelling = cache(unified)

        def node(term: Node) -> str:
            return one_spelling(term) if isinstance(term, str) else f"{names.NODE}{term}"

        self.described = {node(statement.subject) for statement in statements}
        self.facts: list[tuple[Triple, Statement]] = []
        self.types: dict[Node, list[str]] = {}
        """Each item's Schema.org types by name, known or not."""
        for statement in statements:
            subject, predicate, value, origin, _, written = statement
            predicate = one_spelling(predicate)
            if origin.syntax == "rdfa" and predicate.lower() in _LINK_TYPES:
                continue
            if isinstance(value, Literal):
                text = value.text.strip()
                value = Literal(one_spelling(text) if "schema.org" in text else text)
            elif (value := node(value)) not in self.described and written is not None and ":" not in written:
                value = Literal(written.strip())  # a relative URL, as the page gave it
            subject = node(subject)
            self.facts.append(((subject, predicate, value), statement))
            if name := _type_name(predicate, value):
                self.types.setdefault(subject, []).append(name)

    def triples(self, shapes: ShapeSet) -> tuple[list[Triple], list[Triple]]:
        """The data graph, and the shapes that can apply to it."""
        data = list(dict.fromkeys([*self._page_triples(), *self._type_triples()]))
        data += self.hierarchy()
        terms: set[Term] = {term for triple in data for term in triple}
        sliced = shapes.slice(terms)
        for union in {value for _, predicate, value in sliced if predicate == names.SH + "class"}:
            data += [(kind, _SUBCLASS_OF, union) for kind in shapes.union_members.get(union, ()) if kind in terms]
        return data, sliced

    def hierarchy(self) -> list[Triple]:
        """The part of Schema.org's class tree above the page's types, which SHACL expects in the data graph."""
        known = vocabulary()
        used = {name for kinds in self.types.values() for name in kinds if name in known.parents} | {"URL"}
        above = sorted(frozenset().union(*map(known.ancestors, used)))
        return [(SCHEMA + name, _SUBCLASS_OF, SCHEMA + parent) for name in above for parent in known.parents[name]]

    def _page_triples(self) -> Iterator[Triple]:
        for triple, statement in self.facts:
            subject, predicate, value = triple
            if isinstance(statement.origin, Block) and statement.origin.lacks_context:
                pass  # the context that we lack may define this term
            elif predicate.startswith(SCHEMA):
                yield term_of(predicate), names.PROPERTY_IN, names.PAGE
            elif predicate == RDF_TYPE and isinstance(value, str) and isinstance(statement.object, str):
                yield namespace_of(statement.object), names.VOCABULARY_IN, names.PAGE
                if value.startswith(SCHEMA):
                    yield value, names.TYPE_IN, names.PAGE
            yield (
                (predicate, names.EMPTY_ON, subject) if value == Literal("") and predicate != RDF + "first" else triple
            )

    def _type_triples(self) -> Iterator[Triple]:
        known = vocabulary().parents
        for item in sorted(self.described):
            yield item, names.ITEM, item
        for subject, kinds in self.types.items():
            for name in kinds:
                yield subject, RDF_TYPE, SCHEMA + name
                yield subject, names.IS + name, subject
            if all(name in known for name in kinds):
                yield subject, names.CHECKED, subject
            if not str(subject).startswith(names.NODE):  # an item's id will do wherever a URL is expected
                yield subject, RDF_TYPE, SCHEMA + "URL"


def _type_name(predicate: str, value: Term) -> str | None:
    if predicate == RDF_TYPE:
        return value[len(SCHEMA) :] if isinstance(value, str) and value.startswith(SCHEMA) else None
    if predicate == SCHEMA + "additionalType":
        name = term_name(value.text if isinstance(value, Literal) else str(value))
        return name if name in vocabulary().parents else None
    return None


def term_of(predicate: str) -> str:
    """An action's `query-input` is a use of `query`."""
    return _ACTION_SUFFIX.sub("", predicate)


def namespace_of(iri: str) -> str:
    name = term_name(iri) or iris.local_name(iri)
    return iri[: iri.rfind(name)]
