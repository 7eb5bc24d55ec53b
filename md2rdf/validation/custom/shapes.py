"""Looking things up in a shapes graph."""

from collections.abc import Iterable, Iterator

from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF, Literal, Term
from md2rdf.validation.names import SH

OWL = "http://www.w3.org/2002/07/owl#"
FIRST, REST, NIL = RDF + "first", RDF + "rest", RDF + "nil"
QUERIES = (SH + "select", SH + "ask", SH + "construct")
_SHAPE_PARAMETERS = ("property", "node", "not", "and", "or", "xone", "qualifiedValueShape")
_LEADING_TO_SHAPES = frozenset({FIRST, REST, *(SH + name for name in _SHAPE_PARAMETERS)})


def parameters(shapes: Graph, shape: Term, name: str) -> list[Term]:
    """The values of `sh:name`."""
    return [] if isinstance(shape, Literal) else list(dict.fromkeys(shapes.values(shape, SH + name)))


def parameter(shapes: Graph, shape: Term, name: str) -> Term | None:
    return next(iter(parameters(shapes, shape, name)), None)


def members(shapes: Graph, cell: Term | None) -> Iterator[Term]:
    """Those of an RDF list, up to where it ends or runs in a circle."""
    seen = set()
    while isinstance(cell, str | int) and cell not in seen:
        seen.add(cell)
        yield from shapes.values(cell, FIRST)[:1]
        cell = next(iter(shapes.values(cell, REST)), None)


def reachable(shapes: Graph, starts: Iterable[Term]) -> set[Term]:
    """These shapes, and all that they lead to."""
    seen = set(starts)
    waiting = list(seen)
    while waiting:
        shape = waiting.pop()
        properties = {} if isinstance(shape, Literal) else shapes.by_subject.get(shape, {})
        new = {each.object for name in properties.keys() & _LEADING_TO_SHAPES for each in properties[name]} - seen
        seen |= new
        waiting += new
    return seen


def nearest_named(shapes: Graph, shape: Term) -> str | None:
    """The shape itself, or the one that it is written in."""
    seen = set()
    while isinstance(shape, int) and shape not in seen and shape in shapes.by_object:
        seen.add(shape)
        shape = shapes.by_object[shape][0].subject
    return shape if isinstance(shape, str) else None
