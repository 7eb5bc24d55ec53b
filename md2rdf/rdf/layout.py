"""How the readable formats arrange a graph: which nodes nest, and which namespaces get a prefix."""

import re
from collections import Counter
from collections.abc import Iterator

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
_KNOWN = {namespace: prefix for prefix, namespace in PREFIXES.items()}
_SCHEMA_HTTP = "http://schema.org/"
_NAME = re.compile("[A-Za-z_][A-Za-z0-9_-]*")
# A node that would nest deeper is written at the top level: other tools' parsers recurse, and indentation must not grow
# without end.
_MAX_NESTING = 24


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
            for node, count in self.references.items()
            if count == 1 and node not in typed and (type(node) is int or (nest_named and node in self.properties))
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
        for term, count in terms.items():
            if parts := split(term):
                use[parts[0]] += count
        return use

    def prefixes(self) -> dict[str, str]:
        """A prefix for each namespace that is well known or much used here."""
        use = self.vocabulary_use()
        prefixes = dict(_KNOWN)
        if use[_SCHEMA_HTTP] > use[PREFIXES["schema"]]:
            prefixes |= {_SCHEMA_HTTP: "schema", PREFIXES["schema"]: "schema_https"}
        else:
            prefixes[_SCHEMA_HTTP] = "schema_http"
        others = (name for name, count in use.items() if count > 1 and name not in prefixes and name[-1] != ":")
        return prefixes | {namespace: f"ns{number}" for number, namespace in enumerate(others, 1)}


def _distinct_values(statements: list[Statement]) -> list[Term]:
    if len(statements) == 1:
        return [statements[0].object]
    return list(dict.fromkeys([statement.object for statement in statements]))


def split(iri: str) -> tuple[str, str] | None:
    """An IRI's namespace and a name that needs no escape in any format."""
    cut = max(iri.rfind("/"), iri.rfind("#"), iri.rfind(":")) + 1
    return (iri[:cut], iri[cut:]) if _NAME.fullmatch(iri, cut) and not iri.endswith("//", 0, cut) else None
