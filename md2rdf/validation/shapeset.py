"""A profile's shapes, and the slice of them that can apply to one page."""

from collections.abc import Iterable, Iterator, Set
from functools import cache
from pathlib import Path

import pyoxigraph as ox

from md2rdf.core.options import check_choice
from md2rdf.rdf.terms import RDF, RDFS, XSD, XSD_INTEGER, Literal, Node, Term, Triple
from md2rdf.validation.names import FEATURE, SH
from md2rdf.validation.profiles import PROFILES

# A wheel carries the shapes inside the package; a checkout has them at its top level.
_PACKAGED = Path(__file__).with_name("shapes")
SHAPES_FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "shapes"

_TARGETS = tuple(SH + name for name in ("targetSubjectsOf", "targetObjectsOf", "targetNode", "targetClass"))
_SUBCLASS_OF = RDFS + "subClassOf"


def shapes_text(profile: str) -> str:
    check_choice("profile", profile, PROFILES)
    return _text_of(PROFILES[profile])


def _text_of(files: Iterable[str]) -> str:
    return "\n".join((SHAPES_FOLDER / name).read_text("utf-8") for name in files)


class ShapeSet:
    def __init__(self, turtle: str) -> None:
        self._facts: dict[Node, dict[str, list[Term]]] = {}
        self.by_target: dict[Term, list[tuple[Node, str]]] = {}
        self.union_members: dict[Term, list[Node]] = {}
        for subject, predicate, value in _parsed(turtle):
            if predicate == _SUBCLASS_OF:
                self.union_members.setdefault(value, []).append(subject)
                continue
            self._facts.setdefault(subject, {}).setdefault(predicate, []).append(value)
            if predicate in _TARGETS:
                self.by_target.setdefault(value, []).append((subject, predicate))
        self.root_of: dict[Node, Node] = {}
        """For each shape, the one with targets that leads to it."""
        self._bodies: dict[Node, list[Triple]] = {}

    def values(self, node: Term, predicate: str) -> list[Term]:
        return [] if isinstance(node, Literal) else self._facts.get(node, {}).get(predicate, [])

    def text(self, node: Term, predicate: str) -> str | None:
        return next((value.text for value in self.values(node, predicate) if isinstance(value, Literal)), None)

    def members(self, head: Term) -> Iterator[Term]:
        while first := self.values(head, RDF + "first"):
            yield first[0]
            head = self.values(head, RDF + "rest")[0]

    def slice(self, terms: Set[Term]) -> list[Triple]:
        """The shapes that target any of `terms`, with just those targets.

        On a graph made of those terms it gives the same results as the whole, but for one addition: a feature
        gets sh:maxCount 0, so that a result says where it applies.
        """
        triples: list[Triple] = [(shape, how, term) for term in terms for shape, how in self.by_target.get(term, ())]
        for shape in {shape for shape, _, _ in triples}:
            triples += self.body(shape)
            if self.values(shape, FEATURE):
                triples.append((shape, SH + "maxCount", Literal("0", XSD_INTEGER)))
        return triples

    def body(self, root: Node) -> list[Triple]:
        """A shape without its targets."""
        if root not in self._bodies:
            body: list[Triple] = []
            pending = [root]
            while pending:
                node = pending.pop()
                self.root_of[node] = root
                for predicate, values in self._facts[node].items():
                    if predicate not in _TARGETS and predicate.startswith((SH, RDF)):
                        body += [(node, predicate, value) for value in values]
                        pending += [
                            value for value in values if not isinstance(value, Literal) and value in self._facts
                        ]
            self._bodies[root] = body
        return self._bodies[root]


def _parsed(turtle: str) -> list[Triple]:
    """Nested shapes get IRIs, because pyshacl copies and spells out a blank one for every result."""
    quads = list(ox.parse(turtle, ox.RdfFormat.TURTLE))
    nested = {quad.object for quad in quads if quad.predicate.value == SH + "property"}
    nested |= {quad.subject for quad in quads if quad.predicate.value in (SH + "path", SH + "property", SH + "class")}
    numbers: dict[object, int] = {}

    def node(term: object) -> Node:
        if isinstance(term, ox.NamedNode):
            return term.value
        number = numbers.setdefault(term, len(numbers))
        return f"urn:md2rdf:shape:{number}" if term in nested else number

    def value(term: object) -> Term:
        if isinstance(term, ox.Literal):
            return Literal(term.value, None if term.datatype.value == XSD + "string" else term.datatype.value)
        return node(term)

    return [(node(quad.subject), quad.predicate.value, value(quad.object)) for quad in quads]


@cache
def shape_set(*files: str) -> ShapeSet:
    return ShapeSet(_text_of(files))
