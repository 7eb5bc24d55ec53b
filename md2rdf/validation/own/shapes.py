"""Looking things up in a shapes graph."""

from collections.abc import Iterator

from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF, Literal, Term
from md2rdf.validation.names import SH

OWL = "http://www.w3.org/2002/07/owl#"
FIRST, REST, NIL = RDF + "first", RDF + "rest", RDF + "nil"
QUERIES = (SH + "select", SH + "ask", SH + "construct")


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


def nearest_named(shapes: Graph, shape: Term) -> str | None:
    """The shape itself, or the one that it is written in."""
    seen = set()
    while isinstance(shape, int) and shape not in seen and shape in shapes.by_object:
        seen.add(shape)
        shape = shapes.by_object[shape][0].subject
    return shape if isinstance(shape, str) else None
