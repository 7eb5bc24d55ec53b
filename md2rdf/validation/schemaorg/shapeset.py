"""The Schema.org shapes, by target."""

from collections.abc import Iterable
from functools import cache

from md2rdf.rdf.terms import RDF, RDFS, Literal, Node, Term, Triple
from md2rdf.validation.names import SH
from md2rdf.validation.shapes_graph import ShapesGraph

_TARGETS = tuple(SH + name for name in ("targetSubjectsOf", "targetObjectsOf", "targetNode", "targetClass"))
_SUBCLASS_OF = RDFS + "subClassOf"


class ShapeSet(ShapesGraph):
    def __init__(self, files: Iterable[str]) -> None:
        super().__init__(files, "urn:md2rdf:shape:")
        self.by_target: dict[Term, list[tuple[Node, str]]] = {}
        self.union_members: dict[Term, list[Node]] = {}
        for subject, predicate, value in self.triples:
            if predicate == _SUBCLASS_OF:
                self.union_members.setdefault(value, []).append(subject)
            elif predicate in _TARGETS:
                self.by_target.setdefault(value, []).append((subject, predicate))

    def body(self, root: Node) -> list[Triple]:
        """A shape and those nested in it, without its targets."""
        body: list[Triple] = []
        pending = [root]
        while pending:
            node = pending.pop()
            for predicate, values in self.by_subject[node].items():
                if predicate not in _TARGETS and predicate.startswith((SH, RDF)):
                    body += [(node, predicate, value) for value in values]
                    pending += [each for each in values if not isinstance(each, Literal) and each in self.by_subject]
        return body


@cache
def shape_set(*files: str) -> ShapeSet:
    return ShapeSet(files)
