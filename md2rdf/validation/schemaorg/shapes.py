"""The default profile's shapes, by what they target and what they read."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from md2rdf.rdf.rdflib_terms import graph_of
from md2rdf.rdf.terms import RDF_TYPE, Node, Term, Triple
from md2rdf.validation.engine import CompiledShape
from md2rdf.validation.names import CHECKED, CODE, SH
from md2rdf.validation.profiles import DEFAULT_PROFILE, PROFILES
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.validation.schemaorg.data import SUBCLASS_OF
from md2rdf.validation.schemaorg.shapeset import ShapeSet, shape_set

_FOLLOW_A_PROPERTY = tuple(SH + name for name in ("path", "lessThan", "lessThanOrEquals", "equals", "disjoint"))
_NEED_A_VALUE = (SH + "minCount", SH + "hasValue", SH + "qualifiedMinCount")


class Shape:
    """One with targets. It judges either its focus node's spelling, or the helper triples about that node."""

    def __init__(self, iri: str, shapes: ShapeSet) -> None:
        self.iri = iri
        self.rule = RULES[shapes.text(iri, CODE) or ""]
        self.message = shapes.text(iri, SH + "message") or ""
        self._body = shapes.body(iri)
        parameters = {predicate for _, predicate, _ in self._body}
        followed = [str(value) for _, predicate, value in self._body if predicate in _FOLLOW_A_PROPERTY]
        self.reads = tuple(sorted({*followed, RDF_TYPE} if SH + "class" in parameters else {*followed}))
        """The predicates that it follows from its focus node. With none, it judges the node's own spelling."""
        self.is_about_types = bool(self.reads) and {*self.reads} <= {RDF_TYPE, CHECKED}
        paths = [str(path) for path in shapes.values(iri, SH + "path")]
        self._needs = paths[0] if paths and parameters.isdisjoint(_NEED_A_VALUE) else None
        self.unions: list[Triple] = [
            (member, SUBCLASS_OF, union)
            for _, predicate, union in self._body
            if predicate == SH + "class"
            for member in shapes.union_members.get(union, ())
        ]

    def can_fault(self, properties: Iterable[tuple[str, Term]]) -> bool:
        """A property shape that demands no value has nothing to say of a node that lacks its path."""
        return self._needs is None or any(predicate == self._needs for predicate, _ in properties)

    @cached_property
    def compiled(self) -> CompiledShape:
        return CompiledShape(self.iri, graph_of(self._body))


class Target(NamedTuple):
    shape: Shape
    is_of_subject: bool


class Targets(NamedTuple):
    """The shapes that a statement with some predicate brings into play."""

    all: tuple[Target, ...] = ()
    beyond_types: tuple[Target, ...] = ()


_NO_TARGETS = Targets()


class Shapes:
    """Each is made when a page first needs it."""

    def __init__(self, shapes: ShapeSet) -> None:
        self._shapes = shapes
        self._made: dict[Node, Shape] = {}
        self._by_property: dict[str, Targets] = {}
        self._found: dict[tuple[str, Node], tuple[Shape, ...]] = {}

    def of_property(self, predicate: str) -> Targets:
        if predicate not in self._shapes.by_target:
            return _NO_TARGETS
        if predicate not in self._by_property:
            targets = [Target(shape, True) for shape in self.of_subjects(predicate)]
            targets += [Target(shape, False) for shape in self._targeting("targetObjectsOf", predicate)]
            beyond_types = [each for each in targets if not each.shape.is_about_types]
            self._by_property[predicate] = Targets(tuple(targets), tuple(beyond_types))
        return self._by_property[predicate]

    def of_subjects(self, predicate: str) -> tuple[Shape, ...]:
        return self._targeting("targetSubjectsOf", predicate)

    def of_node(self, node: Node) -> tuple[Shape, ...]:
        return self._targeting("targetNode", node)

    def _targeting(self, how: str, term: Node) -> tuple[Shape, ...]:
        if (found := self._found.get((how, term))) is not None:
            return found
        if term not in self._shapes.by_target:  # and is not kept, or pages could fill the memory
            return ()
        found = tuple(self._shape(iri) for iri, target in self._shapes.by_target[term] if target == SH + how)
        return self._found.setdefault((how, term), found)

    def _shape(self, iri: Node) -> Shape:
        return self._made.get(iri) or self._made.setdefault(iri, Shape(str(iri), self._shapes))


@cache
def default_shapes() -> Shapes:
    return Shapes(shape_set(*PROFILES[DEFAULT_PROFILE]))
