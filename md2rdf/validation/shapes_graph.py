"""The built-in shapes: their Turtle, and a graph to read them from."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pyoxigraph as ox

from md2rdf.core.options import check_choice
from md2rdf.rdf.terms import RDF, XSD, Literal, Node, Term, Triple
from md2rdf.validation.names import SH
from md2rdf.validation.profiles import PROFILES

# A wheel carries the shapes inside the package; a checkout has them at its top level.
_PACKAGED = Path(__file__).with_name("shapes")
SHAPES_FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "shapes"


def shapes_text(profile: str) -> str:
    check_choice("profile", profile, PROFILES)
    return _text_of(PROFILES[profile])


def _text_of(files: Iterable[str]) -> str:
    return "\n".join((SHAPES_FOLDER / name).read_text("utf-8") for name in files)


class ShapesGraph:
    def __init__(self, files: Iterable[str], namespace: str) -> None:
        """Nested shapes get IRIs in `namespace`, because pyshacl copies and spells out a blank one for every result."""
        self.triples = _parsed(_text_of(files), namespace)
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


def _parsed(turtle: str, namespace: str) -> list[Triple]:
    quads = [(quad.subject, quad.predicate.value, quad.object) for quad in ox.parse(turtle, ox.RdfFormat.TURTLE)]
    shapes = {subject for subject, predicate, _ in quads if predicate.startswith(SH) and not predicate.endswith("Path")}
    numbers: dict[object, int] = {}

    def node(term: object) -> Node:
        if isinstance(term, ox.NamedNode):
            return term.value
        number = numbers.setdefault(term, len(numbers))
        return f"{namespace}{number}" if term in shapes else number

    def value(term: object) -> Term:
        if isinstance(term, ox.Literal):
            return Literal(term.value, None if term.datatype.value == XSD + "string" else term.datatype.value)
        return node(term)

    return [(node(subject), predicate, value(each)) for subject, predicate, each in quads]
