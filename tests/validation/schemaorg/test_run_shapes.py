"""Running the shapes one at a time, with a cache, changes no result."""

import pickle
import random
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pyrudof
import pyshacl
import rdflib
from rdflib.namespace import SH

import md2rdf
from md2rdf.pages.page import record_of
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.rdflib_terms import from_rdflib, graph_of
from md2rdf.things.view import PageView
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.validation.schemaorg.data import DataGraph
from md2rdf.validation.schemaorg.export import schemaorg_triples
from md2rdf.validation.schemaorg.run_shapes import shape_results
from md2rdf.validation.shacl.adapter import LoadedShapes
from md2rdf.validation.shacl.cache import result_cache
from md2rdf.validation.shipped_shapes import shapes_text
from md2rdf.validation.validator import Validator
from tests.support import BASE, item, meta, real_pages, script
from tests.validation.pages import report


@cache
def exported():
    return rdflib.Graph().parse(data=shapes_text("schemaorg"), format="turtle")


def ours(graph):
    return {(result.shape, result.focus) for _, result, _ in shape_results(DataGraph(PageView(graph)))}


def results_in(found):
    return {
        (str(found.value(each, SH.sourceShape)), from_rdflib(found.value(each, SH.focusNode)))
        for each in found.objects(None, SH.result)
    }


def renumbered(graph, start):
    def moved(term):
        return term + start if isinstance(term, int) else term

    statements = [each._replace(subject=moved(each.subject), object=moved(each.object)) for each in graph.statements]
    return Graph(graph.name, statements)


def in_batches(graphs):
    """Plain pyshacl takes a second to load the shapes, so it gets many pages at once: those that share no item."""
    batches = []
    for graph in graphs:
        described, linked = set(graph.by_subject), set(graph.by_object)
        for members, all_described, all_linked in batches:
            if all_described.isdisjoint(described | linked) and all_linked.isdisjoint(described):
                members.append(graph)
                all_described |= described
                all_linked |= linked
                break
        else:
            batches.append(([graph], described, linked))
    return [members for members, _, _ in batches]


def test_the_real_pages_give_plain_pyshacls_results_in_any_order():
    graphs = [
        renumbered(record_of(md2rdf.extract(html, url)).written, number * 1_000_000)
        for number, (url, html) in enumerate(real_pages(), 1)
    ]
    by_order = []
    for order in (graphs, random.Random(1).sample(graphs, len(graphs))):
        result_cache.clear()
        by_order.append({graph: ours(graph) for graph in order})
    assert by_order[0] == by_order[1]
    assert sum(map(len, by_order[0].values())) > 400
    for batch in in_batches(graphs):
        data = graph_of(triple for graph in batch for triple in schemaorg_triples(PageView(graph)))
        plain = results_in(pyshacl.validate(data, shacl_graph=exported())[1])
        assert plain == set().union(*(by_order[0][graph] for graph in batch))


def test_the_exported_graph_and_shapes_give_the_same_in_pyshacl_and_in_rudof():
    record = record_of(
        md2rdf.extract(
            "".join(
                rule.wrong
                for rule in RULES.values()
                if rule.wrong.endswith(("</div>", "</script>")) and len(rule.wrong) < 999
            ),
            BASE,
        )
    )
    expected, turtle = ours(record.written), Validator("schemaorg").data_graph(record)
    by_shape = {str(shape): str(code) for shape, code in exported().subject_objects(rdflib.URIRef("urn:md2rdf:code"))}
    assert {by_shape[shape] for shape, _ in expected} == set(by_shape.values())
    assert results_in(pyshacl.validate(turtle, shacl_graph=exported(), data_graph_format="turtle")[1]) == expected
    rudof = pyrudof.Rudof(pyrudof.RudofConfig())
    rudof.read_data(turtle)
    rudof.read_shacl(shapes_text("schemaorg"))
    rudof.validate_shacl()
    theirs = rudof.serialize_shacl_validation_results(pyrudof.ResultShaclValidationFormat.Turtle)
    assert results_in(rdflib.Graph().parse(data=theirs, format="turtle")) == expected


def test_the_shapes_pass_meta_shacl():
    conforms, _, text = pyshacl.entrypoints.meta_validate(exported(), inference="none")
    assert conforms, text


def test_of_many_items_that_look_alike_pyshacl_gets_one(monkeypatch):
    asked = []
    results = LoadedShapes.results
    monkeypatch.setattr(LoadedShapes, "results", lambda *given: asked.extend(given[-1]) or results(*given))
    offer = item("Offer", meta("price", "$5") + meta("cookTime", "PT5M"))
    result_cache.clear()
    assert len(report("\n".join([offer] * 50)).findings) == 100
    assert 0 < len(asked) < 15
    asked.clear()
    assert len(report(offer).findings) == 2
    assert asked == []


def page_with_secrets(number):
    """Each page has some cache keys of its own, and some that every page has with other text."""
    secret = f"secret{number}x"
    event = {"@type": "Event", "@id": f"#{secret}", "startDate": secret, "cookTime": "PT1M", secret: 1}
    return script(event | {"organizer": {"@type": "Book", "@id": f"/{secret}"}, "location": {"@id": f"#no-{secret}"}})


def assert_only_its_own_secret(number):
    findings = report(page_with_secrets(number)).findings
    assert len(findings) == 5
    assert set(re.findall(rb"secret(\d+)x", pickle.dumps(findings))) == {b"%d" % number}


def test_no_pages_text_reaches_anothers_report():
    result_cache.clear()
    for number in range(5):
        assert_only_its_own_secret(number)


def test_threads_may_share_a_cache_that_is_always_full(monkeypatch):
    monkeypatch.setattr("md2rdf.validation.shacl.cache.MOST_CACHED", 8)
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(assert_only_its_own_secret, range(100)))
