"""To and from rdflib."""

from collections.abc import Iterator

import rdflib

from md2rdf.rdf.layout import Layout
from md2rdf.rdf.ntriples import PageGraph
from md2rdf.rdf.terms import Literal, Term, Triple


def to_rdflib(term: Term, label: str = "b") -> rdflib.term.Identifier:
    if isinstance(term, Literal):
        language = term.language and str(term.language)
        return rdflib.Literal(term.text, lang=language, datatype=term.datatype, normalize=False)
    return rdflib.URIRef(term) if isinstance(term, str) else rdflib.BNode(f"{label}{term}")


def add_to(target: rdflib.Graph, graph: PageGraph) -> rdflib.Graph:
    triples, label = graph.triples, graph.label
    layout = Layout(triples, nest_named=False)
    prefixes = layout.prefixes()
    taken = dict(target.namespaces())
    for namespace in layout.vocabulary_use():
        if namespace in prefixes and prefixes[namespace] not in taken:
            target.bind(prefixes[namespace], namespace, override=False)
    for subject, predicate, value in triples:
        target.add((to_rdflib(subject, label), rdflib.URIRef(predicate), to_rdflib(value, label)))
    return target


def triples_of(graph: rdflib.Graph, blank_nodes: dict[rdflib.BNode, int]) -> Iterator[Triple]:
    """A graph's triples in a fixed order. `blank_nodes` collects the number given to each."""

    def node(term: rdflib.term.Node) -> str | int:
        return blank_nodes.setdefault(term, len(blank_nodes)) if isinstance(term, rdflib.BNode) else str(term)

    for subject, predicate, value in sorted(graph.triples((None, None, None)), key=str):
        if isinstance(value, rdflib.Literal):
            datatype = str(value.datatype) if value.datatype else None
            yield node(subject), str(predicate), Literal(str(value), datatype, value.language)
        else:
            yield node(subject), str(predicate), node(value)
