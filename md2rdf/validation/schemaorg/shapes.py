"""The default profile's shapes, by what they target and what they read."""

from functools import cache, cached_property

from md2rdf.core.rules.catalogue import RULES
from md2rdf.rdf.rdflib_terms import graph_of
from md2rdf.rdf.terms import RDF_TYPE, Node, Triple
from md2rdf.validation.engine import CompiledShape
from md2rdf.validation.names import CODE, SH
from md2rdf.validation.profiles import DEFAULT_PROFILE, PROFILES
from md2rdf.validation.schemaorg.data import SUBCLASS_OF
from md2rdf.validation.shapeset import ShapeSet, shape_set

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
        self.may_fault_nothing = SH + "not" in parameters or not parameters.isdisjoint(_NEED_A_VALUE)
        """Whether it can fault a node that has none of those."""
        self.unions: list[Triple] = [
            (member, SUBCLASS_OF, union)
            for _, predicate, union in self._body
            if predicate == SH + "class"
            for member in shapes.union_members.get(union, ())
        ]

    @cached_property
    def compiled(self) -> CompiledShape:
        return CompiledShape(self.iri, graph_of(self._body))


class Shapes:
    """Each is made when a page first needs it."""

    def __init__(self, shapes: ShapeSet) -> None:
        self._shapes = shapes
        self._made: dict[Node, Shape] = {}
        self._found: dict[tuple[str, Node], tuple[Shape, ...]] = {}

    def of_subjects(self, predicate: str) -> tuple[Shape, ...]:
        return self._targeting("targetSubjectsOf", predicate)

    def of_objects(self, predicate: str) -> tuple[Shape, ...]:
        return self._targeting("targetObjectsOf", predicate)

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
