"""The shapes' Turtle as a graph to read them from."""

from collections.abc import Iterable, Iterator
from functools import cache

import pyoxigraph as ox

from md2rdf.rdf.terms import MD2RDF, RDF, XSD, Literal, Node, Term, Triple
from md2rdf.validation.names import SH
from md2rdf.validation.profiles import RICH_RESULTS_FILES
from md2rdf.validation.rich.paths import Alternatives, Chain, Path, Step, ZeroOrMore
from md2rdf.validation.shapeset import SHAPES_FOLDER


class ShapesGraph:
    def __init__(self, turtle: str) -> None:
        self.triples = _parsed(turtle)
        self.by_subject: dict[Term, dict[str, list[Term]]] = {}
        for subject, predicate, value in self.triples:
            self.by_subject.setdefault(subject, {}).setdefault(predicate, []).append(value)

    def values(self, node: Term, predicate: str) -> list[Term]:
        return self.by_subject[node].get(predicate, []) if node in self.by_subject else []

    def value(self, node: Term, predicate: str) -> Term | None:
        return next(iter(self.values(node, predicate)), None)

    def text(self, node: Term, predicate: str) -> str | None:
        value = self.value(node, predicate)
        return value.text if isinstance(value, Literal) else None

    def members(self, head: Term) -> Iterator[Term]:
        while first := self.values(head, RDF + "first"):
            yield first[0]
            head = self.values(head, RDF + "rest")[0]

    def path(self, node: Term) -> Path:
        if isinstance(node, str):
            return Step(node)
        if isinstance(inverse := self.value(node, SH + "inversePath"), str):
            return Step(inverse, is_inverse=True)
        if (repeated := self.value(node, SH + "zeroOrMorePath")) is not None:
            return ZeroOrMore(self.path(repeated))
        if (alternatives := self.value(node, SH + "alternativePath")) is not None:
            return Alternatives(tuple(map(self.path, self.members(alternatives))))
        return Chain(tuple(map(self.path, self.members(node))))

    def described(self, nodes: Iterable[Term]) -> Iterator[Triple]:
        """What is said of these nodes, and of all that they lead to."""
        pending, seen = list(nodes), set()
        while pending:
            node = pending.pop()
            if not isinstance(node, Literal) and node not in seen:
                seen.add(node)
                for predicate, values in self.by_subject.get(node, {}).items():
                    yield from ((node, predicate, value) for value in values)
                    pending += values


def _parsed(turtle: str) -> list[Triple]:
    """Nested shapes get IRIs, because pyshacl spells out a blank one for every result."""
    quads = [(quad.subject, quad.predicate.value, quad.object) for quad in ox.parse(turtle, ox.RdfFormat.TURTLE)]
    shapes = {subject for subject, predicate, _ in quads if predicate.startswith(SH) and not predicate.endswith("Path")}
    numbers: dict[object, int] = {}

    def node(term: object) -> Node:
        if isinstance(term, ox.NamedNode):
            return term.value
        number = numbers.setdefault(term, len(numbers))
        return f"{MD2RDF}rich:shape:{number}" if term in shapes else number

    def value(term: object) -> Term:
        if isinstance(term, ox.Literal):
            return Literal(term.value, None if term.datatype.value == XSD + "string" else term.datatype.value)
        return node(term)

    return [(node(subject), predicate, value(each)) for subject, predicate, each in quads]


@cache
def shapes_graph() -> ShapesGraph:
    return ShapesGraph("\n".join((SHAPES_FOLDER / name).read_text("utf-8") for name in RICH_RESULTS_FILES))
