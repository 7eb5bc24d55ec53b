"""Shapes and data in Turtle, as the index and the paths take them."""

from md2rdf.rdf.rdflib_terms import triples_of
from md2rdf.validation.shacl.index import ShapeIndex
from tests.validation.custom.support import graph

EX = "https://example.org/terms#"


def index_of(turtle):
    return ShapeIndex(triples_of(graph(turtle)))


def follow_in(triples):
    def follow(node, step):
        pairs = [(subject, value) for subject, predicate, value in triples if predicate == step.predicate]
        if step.is_inverse:
            return {subject: None for subject, value in pairs if value == node}
        return {value: None for subject, value in pairs if subject == node}

    return follow
