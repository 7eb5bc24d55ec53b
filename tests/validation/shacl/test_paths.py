"""The one model of property paths, against rdflib's SPARQL paths."""

import random
from itertools import count

import pytest
import rdflib

from md2rdf import UsageError
from md2rdf.rdf.rdflib_terms import graph_of
from md2rdf.validation.shacl.index import ShapeIndex
from md2rdf.validation.shacl.paths import path_text, write_path
from tests.validation.shacl.support import EX, follow_in, index_of

P, Q = rdflib.URIRef(EX + "p"), rdflib.URIRef(EX + "q")
PATHS = [
    (":p", "p", P),
    ("[ sh:inversePath :p ]", "^p", ~P),
    ("( :p :q )", "p/q", P / Q),
    ("[ sh:inversePath ( :p :q ) ]", "^q/^p", ~(P / Q)),
    ("[ sh:alternativePath ( :p ( :q :q ) ) ]", "p|(q/q)", P | (Q / Q)),
    ("[ sh:zeroOrMorePath :p ]", "p*", P * "*"),
    ("[ sh:oneOrMorePath ( :p :q ) ]", "(p/q)+", (P / Q) * "+"),
    ("( :q [ sh:zeroOrOnePath :p ] )", "q/p?", Q / (P * "?")),
    ("( :q [ sh:oneOrMorePath [ sh:inversePath :p ] ] :q )", "q/^p+/q", Q / (~P * "+") / Q),
]


@pytest.mark.parametrize(("turtle", "text", "theirs"), PATHS, ids=[text for _, text, _ in PATHS])
def test_a_path_is_read_followed_and_written(turtle, text, theirs):
    path = index_of(f":shape sh:path {turtle} .").paths[EX + "shape"]
    assert path_text(path) == text

    written = []
    node = write_path(path, written, count())
    assert ShapeIndex(written).path_at(node) == path

    chance, nodes = random.Random(text), [f"{EX}{number}" for number in range(6)]
    for _ in range(20):
        triples = [(chance.choice(nodes), EX + chance.choice("pq"), chance.choice(nodes)) for _ in range(9)]
        expected = {str(each) for each in graph_of(triples).objects(rdflib.URIRef(nodes[0]), theirs)}
        assert set(path.values(nodes[0], follow_in(triples))) == expected


@pytest.mark.parametrize(
    "turtle",
    [
        '"p"',
        "[]",
        "[ sh:twoOrMorePath :p ]",
        "[ sh:alternativePath () ]",
        "( :p [ sh:inversePath 1 ] )",
        "_:loop . _:loop sh:zeroOrMorePath _:loop",
    ],
)
def test_a_path_that_is_none_of_shacls_is_refused_when_the_shapes_are_loaded(turtle):
    with pytest.raises(UsageError, match="path"):
        index_of(f":shape sh:path {turtle} .")
