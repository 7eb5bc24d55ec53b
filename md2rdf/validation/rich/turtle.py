"""The rich-results shapes, and the property paths in them."""

from functools import cache

from md2rdf.rdf.terms import MD2RDF, Term
from md2rdf.validation.names import SH
from md2rdf.validation.profiles import RICH_RESULTS_FILES
from md2rdf.validation.rich.paths import Alternatives, Chain, Path, Step, ZeroOrMore
from md2rdf.validation.shapes_graph import ShapesGraph


@cache
def shapes_graph() -> ShapesGraph:
    return ShapesGraph(RICH_RESULTS_FILES, f"{MD2RDF}rich:shape:")


def path_at(node: Term) -> Path:
    graph = shapes_graph()
    if isinstance(node, str):
        return Step(node)
    if isinstance(inverse := graph.value(node, SH + "inversePath"), str):
        return Step(inverse, is_inverse=True)
    if (repeated := graph.value(node, SH + "zeroOrMorePath")) is not None:
        return ZeroOrMore(path_at(repeated))
    if (alternatives := graph.value(node, SH + "alternativePath")) is not None:
        return Alternatives(tuple(map(path_at, graph.members(alternatives))))
    return Chain(tuple(map(path_at, graph.members(node))))
