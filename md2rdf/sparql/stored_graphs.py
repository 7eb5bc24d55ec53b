"""A store's pages, read back from Oxigraph as the graphs that the other layers work on."""

from typing import Any

import pyoxigraph as ox

from md2rdf.clean.steps import clean
from md2rdf.pages.options import checked_options
from md2rdf.pages.record import parse
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import MD2RDF, Literal, Term
from md2rdf.sparql.results import literal_of

_LENGTH_OF_A_FILES_LABEL = 32  # see loading.py


def stored_graph(store: ox.Store, name: str) -> Graph:
    """A `Graph`'s blank nodes are its own, so one that several graphs share gets an IRI, which keeps them joined."""
    graph = ox.NamedNode(name)
    nodes: dict[ox.BlankNode, str | int] = {}

    def term(value: Any) -> Any:
        kind = type(value)
        if kind is ox.NamedNode:
            return value.value
        if kind is ox.Literal:
            return literal_of(value)
        if value not in nodes:
            nodes[value] = f"{MD2RDF}blank:{value.value}" if _is_shared(store, value, graph) else len(nodes) + 1
        return nodes[value]

    quads = store.quads_for_pattern(None, None, None, graph)
    return Graph.of_triples([(term(quad.subject), quad.predicate.value, term(quad.object)) for quad in quads], name)


def _is_shared(store: ox.Store, node: ox.BlankNode, graph: ox.NamedNode) -> bool:
    if len(node.value) != _LENGTH_OF_A_FILES_LABEL or not node.value.startswith("b"):
        return False
    uses = (store.quads_for_pattern(node, None, None), store.quads_for_pattern(None, None, node))
    return any(quad.graph_name not in (graph, ox.DefaultGraph()) for quads in uses for quad in quads)


def cleaned(graph: Graph) -> Graph:
    """A page that was kept as written, or by a release whose `clean` mode kept the page's language on its text.

    The store does not say which language tags were inherited. A tag is taken for the page's if it is the only one.
    """
    document = parse("", graph.name, checked_options(mode="clean"))
    statements = clean(graph, document)
    if len({each.object.language for each in statements if isinstance(each.object, Literal)} - {None}) == 1:
        statements = [each._replace(object=_without_language(each.object)) for each in statements]
    return graph.with_statements(statements)


def _without_language(value: Term) -> Term:
    return value._replace(language=None) if isinstance(value, Literal) else value
