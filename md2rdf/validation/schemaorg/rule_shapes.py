"""The default profile's shapes, by what they target and what they read."""

from functools import cache
from typing import NamedTuple

from md2rdf.rdf.terms import RDF_TYPE, Node, Term
from md2rdf.validation.names import CHECKED, CODE, SH
from md2rdf.validation.profiles import DEFAULT_PROFILE, PROFILES
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.validation.shacl.cache import COMPARING, cached_shape
from md2rdf.validation.shacl.index import ShapeIndex
from md2rdf.validation.shipped_shapes import index_of
from md2rdf.vocab.schemaorg import Vocabulary, shipped_vocabulary, vocabulary

SHAPE_NAMESPACE = "urn:md2rdf:shape:"
_FOLLOWING_A_PROPERTY = {SH + name for name in ("path", *COMPARING)}


class RuleShape:
    """A shape with targets and a rule's code. It validates its focus node's text, or the helper triples about it."""

    def __init__(self, iri: Node, index: ShapeIndex) -> None:
        self.iri = iri
        self.rule = RULES[index.text(iri, CODE) or ""]
        self.shacl = cached_shape(index, iri)
        body = list(index.described([iri]))
        self.classes = {value for _, predicate, value in body if predicate == SH + "class"}
        followed = {str(value) for _, predicate, value in body if predicate in _FOLLOWING_A_PROPERTY}
        self.reads = tuple(sorted(followed | {RDF_TYPE} if self.classes else followed))
        """The predicates that it follows from its focus node. With none, it validates the node's own text."""
        self.is_about_types = bool(self.reads) and {*self.reads} <= {RDF_TYPE, CHECKED}


class TargetingShape(NamedTuple):
    shape: RuleShape
    is_of_subject: bool


class TargetingShapes(NamedTuple):
    """The shapes that a statement with some predicate brings into play."""

    all: tuple[TargetingShape, ...] = ()
    beyond_types: tuple[TargetingShape, ...] = ()


_NO_TARGETS = TargetingShapes()


class RuleShapes:
    """Each shape is made when a page first needs it."""

    def __init__(self, index: ShapeIndex) -> None:
        self.index = index
        self._shape = cache(lambda iri: RuleShape(iri, index))
        self._targeted = {term for _, term in index.by_target}
        self._by_property: dict[str, TargetingShapes] = {}

    def of_property(self, predicate: str) -> TargetingShapes:
        if predicate not in self._by_property:
            if predicate not in self._targeted:  # An unknown predicate is not kept, or pages could fill the memory.
                return _NO_TARGETS
            targets = [TargetingShape(shape, True) for shape in self.of_subjects(predicate)]
            targets += [TargetingShape(shape, False) for shape in self._targeting("targetObjectsOf", predicate)]
            beyond_types = [each for each in targets if not each.shape.is_about_types]
            self._by_property[predicate] = TargetingShapes(tuple(targets), tuple(beyond_types))
        return self._by_property[predicate]

    def of_subjects(self, predicate: str) -> list[RuleShape]:
        return self._targeting("targetSubjectsOf", predicate)

    def of_helper_triple(self, term: Term, relation: str) -> list[RuleShape]:
        """The shapes that a helper triple about a term brings into play."""
        of_term = [shape for shape in self._targeting("targetNode", term) if relation in shape.reads]
        return self.of_subjects(relation) + of_term

    def _targeting(self, kind: str, term: Term) -> list[RuleShape]:
        return [self._shape(iri) for iri in self.index.by_target.get((kind, term), ()) if self.index.values(iri, CODE)]


def default_shapes() -> RuleShapes:
    return _shapes_for(vocabulary())


@cache
def _shapes_for(known: Vocabulary) -> RuleShapes:
    if known is shipped_vocabulary():
        return RuleShapes(index_of(PROFILES[DEFAULT_PROFILE], SHAPE_NAMESPACE))
    from md2rdf.validation.schemaorg.generated_shapes import schemaorg_shapes

    kept_by_hand = [name for name in PROFILES[DEFAULT_PROFILE] if name != "schemaorg.ttl"]
    return RuleShapes(index_of(kept_by_hand, SHAPE_NAMESPACE, schemaorg_shapes(known)))
