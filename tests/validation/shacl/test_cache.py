"""The cache's key holds all that a shape can see, so a cached result is the one that plain pyshacl would give."""

import random

import pyshacl
import pytest
from rdflib.namespace import SH

from md2rdf import UsageError
from md2rdf.rdf.rdflib_terms import from_rdflib, graph_of
from md2rdf.rdf.terms import RDF_TYPE, XSD_INTEGER, Literal
from md2rdf.validation.shacl.adapter import LoadedShapes
from md2rdf.validation.shacl.cache import ResultCache, Validation, cached_shape
from tests.validation.custom.support import graph
from tests.validation.shacl.support import EX, follow_in, index_of

SHAPE = EX + "shape"
HAS_Q = "[ sh:property [ sh:path :q ; sh:minCount 1 ] ]"
CONSTRAINTS = [
    "sh:minCount 1 ; sh:maxCount 2",
    "sh:nodeKind sh:IRI",
    "sh:class :Kind",
    "sh:datatype xsd:integer",
    'sh:pattern "^a" ; sh:flags "i"',
    'sh:in ( "a" 1 )',
    'sh:hasValue "a"',
    "sh:maxLength 1",
    "sh:minLength 2 ; sh:nodeKind sh:Literal",
    "sh:equals :q",
    "sh:disjoint :q",
    f"sh:node {HAS_Q}",
    f'sh:not {HAS_Q} ; sh:pattern "b"',
    'sh:node [ sh:pattern "a" ] ; sh:maxLength 1',
    'sh:node [ sh:node [ sh:class :Kind ] ] ; sh:pattern "."',
    f"sh:or ( {HAS_Q} [ sh:nodeKind sh:Literal ] )",
    f"sh:xone ( {HAS_Q} [ sh:class :Kind ] )",
    f"sh:and ( {HAS_Q} [ sh:path :p ; sh:maxCount 1 ] )",
    f"sh:qualifiedValueShape {HAS_Q} ; sh:qualifiedMinCount 1 ; sh:qualifiedMaxCount 1",
    f"sh:qualifiedValueShape {HAS_Q} ; sh:qualifiedMinCount 1",
    f"sh:qualifiedValueShape {HAS_Q} ; sh:qualifiedMinCount 2",
]


NODES = [f"{EX}item{number}" for number in range(4)]


def made_page(chance):
    """Every page has the same ids and texts, and says other things of them."""
    values = [*NODES, Literal("a"), Literal("Ab"), Literal("1"), Literal("1", XSD_INTEGER)]
    triples = [(chance.choice(NODES), EX + chance.choice("ppq"), chance.choice(values)) for _ in range(8)]
    return list(dict.fromkeys([*triples, (chance.choice(NODES), RDF_TYPE, EX + "Kind")]))


def on_page(number, terms):
    """Keeps pages apart in the one graph that plain pyshacl gets."""
    return tuple(f"{term}-{number}" if term in NODES else term for term in terms)


def cached_results(shape, nodes, triples):
    follow = follow_in(triples)
    return Validation(follow).results(shape, {node: shape.values(node, follow) for node in nodes})


@pytest.mark.parametrize("constraints", CONSTRAINTS)
def test_cached_results_are_plain_pyshacls(constraints):
    turtle = f":shape a sh:PropertyShape ; sh:targetSubjectsOf :isFocus ; sh:path :p ; {constraints} ."
    shape, chance = cached_shape(index_of(turtle), SHAPE), random.Random(constraints)
    pages = list(enumerate(made_page(chance) for _ in range(30)))
    ours = {
        on_page(number, (each.focus, each.component, each.value))
        for number, triples in pages
        for each in cached_results(shape, NODES, triples)
    }

    marks = [(node, EX + "isFocus", node) for node in NODES]
    data = [on_page(number, triple) for number, triples in pages for triple in (*triples, *marks)]
    report = pyshacl.validate(graph_of(data), shacl_graph=graph(turtle))[1]
    parts = (SH.focusNode, SH.sourceConstraintComponent, SH.value)
    theirs = [[report.value(result, part) for part in parts] for result in report.objects(None, SH.result)]
    assert ours == {tuple(None if term is None else from_rdflib(term) for term in terms) for terms in theirs}
    assert ours


def test_shapes_that_differ_only_in_their_paths_share_results_and_keep_their_own_names(monkeypatch):
    index = index_of(":a sh:path :p ; sh:minCount 1 . :b sh:path :q ; sh:minCount 1 ; sh:severity sh:Warning .")
    cached_results(cached_shape(index, EX + "a"), [0], [])
    monkeypatch.setattr(LoadedShapes, "results", lambda *_: pytest.fail("pyshacl ran again"))
    [result] = cached_results(cached_shape(index, EX + "b"), [1], [])
    assert (result.shape, result.focus, result.predicate, result.severity) == (EX + "b", 1, EX + "q", "warning")


@pytest.mark.parametrize("constraint", ['sh:pattern "^.$"', "sh:maxInclusive 9", "sh:lessThan :q"])
def test_new_values_that_pass_or_fail_as_earlier_ones_did_get_their_results(constraint, monkeypatch):
    shape = cached_shape(index_of(f":shape sh:path :p ; {constraint} ."), SHAPE)

    def failing(*numbers):
        values = [(0, EX + "p", Literal(str(number), XSD_INTEGER)) for number in numbers]
        limit = (0, EX + "q", Literal("10", XSD_INTEGER))
        return [int(each.value.text) for each in cached_results(shape, [0], [*values, limit])]

    assert failing(1, 10) == [10]
    assert failing(10, 1) == [10]
    monkeypatch.setattr(LoadedShapes, "results", lambda *_: pytest.fail("pyshacl ran again"))
    assert failing(2, 30) == [30]
    assert failing(40, 3) == [40]


def test_where_one_good_value_is_enough_the_others_are_not_validated(monkeypatch):
    index = index_of(':shape sh:path :p ; sh:qualifiedValueShape [ sh:pattern "jpg" ] ; sh:qualifiedMinCount 1 .')
    shape, images = cached_shape(index, SHAPE), [(0, EX + "p", Literal(f"{number}.jpg")) for number in range(50)]
    assert cached_results(shape, [0], images[:1]) == []
    monkeypatch.setattr(LoadedShapes, "results", lambda *_: pytest.fail("pyshacl ran again"))
    assert cached_results(shape, [0], images) == []


@pytest.mark.parametrize("constraint", ["sh:closed true", "sh:node [ sh:sparql [ sh:select 'SELECT $this {}' ] ]"])
def test_a_constraint_whose_inputs_are_unknown_is_refused(constraint):
    with pytest.raises(UsageError, match="cannot be cached"):
        cached_shape(index_of(f":shape {constraint} ."), SHAPE)


def test_the_cache_is_bounded_in_entries_and_in_their_length(monkeypatch):
    monkeypatch.setattr("md2rdf.validation.shacl.cache.MOST_CACHED", 3)
    cache = ResultCache()
    cache.keep((Literal("long " * 1000),), ())
    assert not cache
    for number in range(10):
        cache.keep((number,), ())
        assert (number,) in cache
        assert len(cache) <= 3
