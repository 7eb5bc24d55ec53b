"""How the readable formats arrange a graph: which nodes nest, and which namespaces get a prefix."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from md2rdf.core.iris import local_name
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import MD2RDF, RDF, RDF_TYPE, RDFS, XSD, Literal, Node, Statement, Term

PREFIXES = {
    "schema": "https://schema.org/",
    "rdf": RDF,
    "rdfs": RDFS,
    "xsd": XSD,
    "owl": "http://www.w3.org/2002/07/owl#",
    "sh": "http://www.w3.org/ns/shacl#",
    "rdfa": "http://www.w3.org/ns/rdfa#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "gr": "http://purl.org/goodrelations/v1#",
    "og": "http://ogp.me/ns#",
    "article": "http://ogp.me/ns/article#",
    "product": "http://ogp.me/ns/product#",
    "fb": "http://ogp.me/ns/fb#",
    "twitter": MD2RDF + "twitter:",
    "md2rdf": MD2RDF,
}
_SCHEMA_HTTPS, _SCHEMA_HTTP = PREFIXES["schema"], "http://schema.org/"
_KNOWN = {namespace: prefix for prefix, namespace in PREFIXES.items()}
_NAME = re.compile("[A-Za-z_][A-Za-z0-9_-]*")
_ID = re.compile(r"[A-Za-z0-9_](?:\.?[A-Za-z0-9_-])*")
# A node that would nest deeper is written at the top level: other tools' parsers recurse, and indentation must not grow
# without end.
_MAX_NESTING = 24


class Style(NamedTuple):
    """What the user chose about how a graph is written."""

    namespaces: Mapping[str, str] = {}
    """More prefixes. They outrank the built-in ones."""
    is_named: bool = False
    """Whether to write it as a named graph."""

    def prefixes(self, *, prefers_http: bool = False) -> dict[str, str]:
        """A prefix for each namespace that is given or well known. All the pages of a document share these."""
        schema = self.namespaces.get("schema", _SCHEMA_HTTP if prefers_http else _SCHEMA_HTTPS)
        usual = _KNOWN | {_SCHEMA_HTTPS: "schema_https", _SCHEMA_HTTP: "schema_http", schema: "schema"}
        given = {namespace: prefix for prefix, namespace in self.namespaces.items()}
        return {namespace: prefix for namespace, prefix in usual.items() if prefix not in self.namespaces} | given

    def common_namespaces(self) -> dict[str, str]:
        """What a document declares before it has seen its pages: Schema.org's two namespaces, and those given."""
        prefixes = self.prefixes()
        schema = {
            prefixes[namespace]: namespace for namespace in (_SCHEMA_HTTPS, _SCHEMA_HTTP) if namespace in prefixes
        }
        return {**schema, **self.namespaces}

    def split(self, iri: str) -> tuple[str, str] | None:
        """Like `split`, but in a given namespace the name may also be an id such as `42` or `kettle.html`."""
        if self.namespaces:
            name = local_name(iri)
            if iri.removesuffix(name) in self.namespaces.values() and _ID.fullmatch(name):
                return iri.removesuffix(name), name
        return split(iri)


class PagePart(NamedTuple):
    """One page of a document that has several."""

    text: str
    prefixes: Mapping[str, str] = {}
    """The prefixes that the document must have declared before this text."""


class Layout:
    """Decides where each node is written. One that is the value of just one statement nests inside that statement.

    A node with an IRI nests only if `nest_named` is set, since Turtle has no syntax for that.
    """

    def __init__(self, graph: Graph, *, nest_named: bool) -> None:
        self.properties = {
            subject: {predicate: _distinct_values(statements) for predicate, statements in properties.items()}
            for subject, properties in graph.by_subject.items()
        }
        self.references: Counter[Term] = Counter()
        typed: set[Term] = set()
        for properties in self.properties.values():
            typed.update(properties.get(RDF_TYPE, ()))
            self.references.update(
                value for values in properties.values() for value in values if type(value) is not Literal
            )
        self._nestable = {
            node
            for node, uses in self.references.items()
            if uses == 1 and node not in typed and (type(node) is int or (nest_named and node in self.properties))
        }
        self._written: set[Term] = set()

    def roots(self) -> Iterator[Node]:
        """The nodes to write at the top level.

        Write each one before asking for the next, as that marks what nests in it.
        """
        first = [node for node in self.properties if node not in self._nestable]
        for node in (*first, *self.properties):  # then the nodes that a cycle or the depth kept from nesting
            if node not in self._written:
                self._written.add(node)
                yield node

    def nests(self, value: Term, depth: int) -> bool:
        """Whether to write this value nested in its statement. It is true once at most for each value."""
        if depth < _MAX_NESTING and value in self._nestable and value not in self._written:
            self._written.add(value)
            return True
        return False

    def vocabulary_use(self) -> Counter[str]:
        """How often each namespace gives a property or a type."""
        terms: Counter[str] = Counter()
        for properties in self.properties.values():
            terms.update(predicate for predicate in properties if predicate != RDF_TYPE)
            terms.update(value for value in properties.get(RDF_TYPE, ()) if isinstance(value, str))
        use: Counter[str] = Counter()
        for term, uses in terms.items():
            if parts := split(term):
                use[parts[0]] += uses
        return use

    def prefixes(self, style: Style) -> dict[str, str]:
        """For a document of this page alone: `style`'s prefixes, and one for each namespace that is much used here."""
        use = self.vocabulary_use()
        prefixes = style.prefixes(prefers_http=use[_SCHEMA_HTTP] > use[_SCHEMA_HTTPS])
        others = (name for name, uses in use.items() if uses > 1 and name not in prefixes and name[-1] != ":")
        numbered = (prefix for number in count(1) if (prefix := f"ns{number}") not in style.namespaces)
        return prefixes | dict(zip(others, numbered, strict=False))


def _distinct_values(statements: list[Statement]) -> list[Term]:
    if len(statements) == 1:
        return [statements[0].object]
    return list(dict.fromkeys([statement.object for statement in statements]))


def split(iri: str) -> tuple[str, str] | None:
    """An IRI's namespace and a name that needs no escape in any format."""
    cut = max(iri.rfind("/"), iri.rfind("#"), iri.rfind(":")) + 1
    return (iri[:cut], iri[cut:]) if _NAME.fullmatch(iri, cut) and not iri.endswith("//", 0, cut) else None
