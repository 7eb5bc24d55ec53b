"""Converts our terms and graphs to rdflib's, and back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

import rdflib
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID

from md2rdf.rdf.graph import Graph
from md2rdf.rdf.layout import Layout, Style
from md2rdf.rdf.terms import Literal, Term, Triple


def to_rdflib(term: Term, label: str) -> rdflib.term.Identifier:
    if isinstance(term, Literal):
        language = term.language and str(term.language)
        return rdflib.Literal(term.text, lang=language, datatype=term.datatype, normalize=False)
    return rdflib.URIRef(term) if isinstance(term, str) else rdflib.BNode(f"{label}{term}")


def converter(known: Mapping[Term, rdflib.BNode] | None = None) -> Callable[[Term], rdflib.term.Identifier]:
    """Converts the terms of one graph or table. Its blank nodes are new, except for those in `known`."""
    label = f"{rdflib.BNode()}n"
    return cache(lambda term: known[term] if known and term in known else to_rdflib(term, label))


def graph_of(triples: Iterable[Triple], known: Mapping[Term, rdflib.BNode] | None = None) -> rdflib.Graph:
    """A graph with no prefixes. `known` is as for `converter`."""
    graph, term = rdflib.Graph(bind_namespaces="none"), converter(known)
    for subject, predicate, value in triples:
        graph.store.add((term(subject), term(predicate), term(value)), graph)
    return graph


def add_to(target: rdflib.Graph, graph: Graph) -> rdflib.Graph:
    triples, label = graph.triples, graph.label
    layout = Layout(graph, nest_named=False)
    prefixes = layout.prefixes(Style())
    taken = dict(target.namespaces())
    for namespace in layout.vocabulary_use():
        if namespace in prefixes and prefixes[namespace] not in taken:
            target.bind(prefixes[namespace], namespace, override=False)
    for subject, predicate, value in triples:
        target.add((to_rdflib(subject, label), rdflib.URIRef(predicate), to_rdflib(value, label)))
    return target


def from_rdflib(term: rdflib.term.Node, blank_nodes: dict[rdflib.BNode, int] | None = None) -> Term:
    """`blank_nodes` records the number that each blank node is given. Without it, every blank node becomes 0."""
    if isinstance(term, rdflib.Literal):
        return Literal(str(term), term.datatype and str(term.datatype), term.language)
    if isinstance(term, rdflib.BNode):
        return 0 if blank_nodes is None else blank_nodes.setdefault(term, len(blank_nodes))
    return str(term)


def triples_of(graph: rdflib.Graph, blank_nodes: dict[rdflib.BNode, int] | None = None) -> Iterator[Triple]:
    """The triples of a graph, or of all the graphs in a dataset. `blank_nodes` records each blank node's number."""
    blank_nodes = {} if blank_nodes is None else blank_nodes
    for _, part in graphs_in(graph):
        for subject, predicate, value in part.triples((None, None, None)):
            node = from_rdflib(subject, blank_nodes)
            if not isinstance(node, Literal):
                yield node, str(predicate), from_rdflib(value, blank_nodes)


def graphs_in(source: rdflib.Graph) -> list[tuple[str | None, rdflib.Graph]]:
    """A dataset's non-empty graphs with their names, sorted by name. A plain graph gives itself, with no name."""
    if not isinstance(source, rdflib.ConjunctiveGraph):  # the base class of Dataset
        return [(None, source)]
    graphs = source.graphs() if isinstance(source, rdflib.Dataset) else source.contexts()
    default = source.default_graph if isinstance(source, rdflib.Dataset) else source.default_context
    named = [(None if graph == default else str(graph.identifier), graph) for graph in graphs if graph]
    return sorted(named, key=lambda pair: pair[0] or "")


def iri_of(graph: rdflib.Graph) -> str | None:
    """The graph's name, unless rdflib made that up. A dataset has none."""
    name = None if isinstance(graph, rdflib.ConjunctiveGraph) else graph.identifier
    return str(name) if isinstance(name, rdflib.URIRef) and name != DATASET_DEFAULT_GRAPH_ID else None
