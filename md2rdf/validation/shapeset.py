"""A profile's shapes, as text and by target."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import pyoxigraph as ox

from md2rdf.core.options import check_choice
from md2rdf.rdf.terms import RDF, RDFS, XSD, Literal, Node, Term, Triple
from md2rdf.validation.names import SH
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
        self._properties: dict[Node, dict[str, list[Term]]] = {}
        self.by_target: dict[Term, list[tuple[Node, str]]] = {}
        self.union_members: dict[Term, list[Node]] = {}
        for subject, predicate, value in _parsed(turtle):
            if predicate == _SUBCLASS_OF:
                self.union_members.setdefault(value, []).append(subject)
                continue
            self._properties.setdefault(subject, {}).setdefault(predicate, []).append(value)
            if predicate in _TARGETS:
                self.by_target.setdefault(value, []).append((subject, predicate))

    def values(self, node: Node, predicate: str) -> list[Term]:
        return self._properties.get(node, {}).get(predicate, [])

    def text(self, node: Node, predicate: str) -> str | None:
        return next((value.text for value in self.values(node, predicate) if isinstance(value, Literal)), None)

    def body(self, root: Node) -> list[Triple]:
        """A shape and those nested in it, without its targets."""
        body: list[Triple] = []
        pending = [root]
        while pending:
            node = pending.pop()
            for predicate, values in self._properties[node].items():
                if predicate not in _TARGETS and predicate.startswith((SH, RDF)):
                    body += [(node, predicate, value) for value in values]
                    pending += [each for each in values if not isinstance(each, Literal) and each in self._properties]
        return body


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
