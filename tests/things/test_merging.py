"""`--merge`, things and `script` use one merger."""

import json

import pytest
import rdflib
from rdflib.collection import Collection

import md2rdf
from md2rdf.things.identifiers import conflict, identifiers_in
from tests.support import BASE, meta, script

SELLER = {"@type": "Organization", "name": "The shop"}


def kettle_twice(price, **json_ld):
    seller = f'<p itemprop="seller" itemscope itemtype="https://schema.org/Organization">{meta("name", "The shop")}</p>'
    offer = f'<div itemprop="offers" itemscope itemtype="https://schema.org/Offer">{meta("price", price)}{seller}</div>'
    product = {"@type": "Product", "name": "Kettle", "offers": {"@type": "Offer", "price": 19.9, "seller": SELLER}}
    microdata = f'<div itemscope itemtype="https://schema.org/Product">{meta("name", "Kettle")}{offer}</div>\n'
    return microdata + script(product | json_ld)


def nodes_of(page, kind):
    typed = page.graph().subject_objects(rdflib.RDF.type)
    return {node for node, iri in typed if iri.endswith(f"schema.org/{kind}")}


@pytest.mark.parametrize("mode", ["plain", "clean"])
@pytest.mark.parametrize(("price", "offers", "sellers"), [("19.90", 1, 1), ("19,90 €", 1, 1), ("25", 2, 1)])
def test_merge_and_things_give_the_same_offers(mode, price, offers, sellers):
    page = md2rdf.extract(kettle_twice(price), BASE, mode=mode, merge=True)
    for kind, count in (("Product", 1), ("Offer", offers), ("Organization", sellers)):
        assert len(nodes_of(page, kind)) == len(page.things(kind)) == count


def test_each_merge_is_reported():
    assert [finding.message for finding in md2rdf.extract(kettle_twice("19.90"), BASE, merge=True).findings] == [
        'the json-ld item "Kettle" is merged with the microdata one on line 1',
        "the json-ld Offer is merged with the microdata one on line 1",
        'the json-ld item "The shop" is merged with the microdata one on line 1',
    ]


def test_the_id_that_is_kept_is_written_as_the_mode_writes_it():
    written = "https://a.example/?a=1&amp;b=2"
    page = md2rdf.extract(kettle_twice("19.90", **{"@id": written}), BASE, merge=True)
    assert nodes_of(page, "Product") == {rdflib.URIRef(written)}


def test_three_syntaxes_become_one_node():
    rdfa = '<p vocab="https://schema.org/" typeof="Product"><b property="name">Kettle</b></p>'
    page = md2rdf.extract(rdfa + kettle_twice("19.90", **{"@id": "#k"}), BASE, merge=True)
    assert nodes_of(page, "Product") == {rdflib.URIRef(BASE + "#k")}


@pytest.mark.parametrize("length", [2, 7])
def test_a_list_that_is_given_twice_stays_a_list(length):
    words = list("abcdefg"[:length])
    page = md2rdf.extract(script({"@id": "#a", "@type": "Book", "keywords": {"@list": words}}) * 2, BASE, merge=True)
    graph = page.graph()
    assert page.main().all("keywords") == words
    assert all(len(list(graph.objects(cell, rdflib.RDF.rest))) == 1 for cell in graph.subjects(rdflib.RDF.first))
    heads = graph.objects(None, rdflib.SDO.keywords)
    assert {tuple(map(str, Collection(graph, head))) for head in heads} == {tuple(words)}
    assert json.loads(page.serialize("script").partition(">")[2].rpartition("<")[0])["keywords"] == {"@list": words}


def test_the_things_in_two_lists_are_merged():
    authors = {"@list": [{"@type": "Person", "name": name} for name in ("A", "B")]}
    page = md2rdf.extract(script({"@id": "#a", "@type": "Book", "author": authors}) * 2, BASE, merge=True)
    assert page.main().all("author.name") == ["A", "B"]
    assert len(nodes_of(page, "Person")) == 2


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ({"gtin12": ["036000291452"]}, {"gtin13": ["0036000291452"]}, False),
        ({"gtin": ["0 36000 29145-2"]}, {"gtin14": ["00036000291452"]}, False),
        ({"gtin12": ["036000291452"]}, {"gtin13": ["4006381333931"]}, True),
        ({"isbn": ["0-306-40615-2"]}, {"isbn": ["urn:isbn:9780306406157"]}, False),
        ({"isbn": ["0-306-40615-2"]}, {"isbn": ["9783161484100"]}, True),
        ({"sku": ["01"]}, {"sku": ["1"]}, True),
        ({"sku": ["1", "2"]}, {"sku": ["2"]}, False),
        ({"sku": ["1"], "mpn": ["a"]}, {"sku": ["1"], "mpn": ["b"]}, True),
        ({"sku": ["1"]}, {"mpn": ["2"], "sku": []}, False),
        ({"name": ["a"]}, {"name": ["b"]}, False),
    ],
)
def test_conflicting_identifiers(one, other, expected):
    assert conflict(identifiers_in(one), identifiers_in(other)) is expected
