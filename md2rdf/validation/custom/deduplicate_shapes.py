"""Makes the syntax check of a large shapes file quick: hundreds of property shapes have only a dozen forms."""

from collections.abc import Hashable

from md2rdf.core.reachable import reachable
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF, Literal, Node, Term, Triple
from md2rdf.validation.names import SH

_PROPERTY = SH + "property"
_DEEPEST = 30
_PROSE = frozenset(SH + name for name in ("name", "description", "message", "order"))


def one_of_each_form(shapes: Graph) -> list[Triple]:
    """The triples, without the property shapes that differ from an earlier one only in names and prose."""
    first: dict[Hashable, Node] = {}
    repeated: list[Node] = [
        shape
        for shape in shapes.by_subject
        if {each.predicate for each in shapes.by_object.get(shape, ())} == {_PROPERTY}
        and first.setdefault(_form(shapes, shape, 0), shape) != shape
    ]

    def parts_of(node: Node) -> list[Node]:
        values = (each.object for statements in shapes.by_subject.get(node, {}).values() for each in statements)
        return [each for each in values if isinstance(each, int) and _is_part(shapes, each)]

    repeats = set(reachable(repeated, parts_of))
    return [triple for triple in shapes.triples if triple[0] not in repeats and triple[2] not in repeats]


def _form(shapes: Graph, node: Node, depth: int) -> Hashable:
    return tuple(
        (
            predicate,
            *(_value_form(shapes, predicate, value, depth) for value in dict.fromkeys(shapes.values(node, predicate))),
        )
        for predicate in sorted(shapes.by_subject.get(node, ()))
        if predicate.startswith((SH, RDF))
    )


def _value_form(shapes: Graph, predicate: str, value: Term, depth: int) -> Hashable:
    if isinstance(value, Literal):
        return value._replace(text="") if predicate in _PROSE else value
    if isinstance(value, str):
        return value if value.startswith((SH, RDF)) or value in shapes.by_subject else "any other IRI"
    is_own = _is_part(shapes, value) and predicate != _PROPERTY and depth < _DEEPEST
    return _form(shapes, value, depth + 1) if is_own else value


def _is_part(shapes: Graph, value: Term) -> bool:
    """True for a blank node that only one statement leads to."""
    return isinstance(value, int) and len(shapes.by_object[value]) == 1
