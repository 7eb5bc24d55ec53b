"""What `md2rdf shapes` writes finds in ordinary RDF, with plain pyshacl, what md2rdf finds in the page."""

import json
from functools import cache

import pyrudof
import pyshacl
import pytest
import rdflib
from rdflib.namespace import RDF, SH

import md2rdf
from md2rdf.validation.profiles import PROFILES
from md2rdf.validation.schemaorg.portable import portable_shapes
from md2rdf.vocab.schemaorg import vocabulary
from tests.support import BASE, ROOT, item, meta, run, script

CODE = rdflib.URIRef("urn:md2rdf:code")

# Each value is in one case only, which is how a result is traced to its case.
WRONG = [
    ("unknown-type", {"@type": "Prodcut", "sku": "1"}),
    ("unknown-type", {"@type": ["Product", "Ofer"]}),
    ("unknown-property", {"@type": "Product", "nmae": "Pot"}),
    ("unknown-property", {"nom": "Untyped"}),
    ("unknown-property", {"@type": "SearchAction", "qeury-input": "required"}),
    ("superseded-term", {"@type": "UserLikes"}),
    ("superseded-term", {"@type": "Recipe", "ingredients": "Salt"}),
    ("unexpected-property", {"@type": "Car", "cookTime": "PT7M"}),
    ("unexpected-type", {"@type": "Offer", "seller": {"@type": "Book"}}),
    ("unexpected-type", {"@type": "Book", "author": {"@list": [{"@type": "Person"}, {"@type": "Event"}]}}),
    ("bad-price", {"@type": "Offer", "price": "five"}),
    ("bad-price", {"@type": "Offer", "price": {"@list": ["6", "six"]}}),
    ("bad-price", {"@type": "Offer", "price": {"@value": "free", "@language": "en"}}),
    ("bad-currency", {"@type": "Offer", "priceCurrency": "dollars"}),
    ("bad-date", {"@type": "Event", "startDate": "2023-02-30"}),
    ("bad-duration", {"@type": "Recipe", "cookTime": "a while"}),
    ("bad-number", {"@type": "AggregateRating", "reviewCount": 2.5}),
    ("bad-boolean", {"@type": "Book", "abridged": "perhaps"}),
    ("bad-enumeration", {"@type": "Offer", "availability": "http://schema.org/Plenty"}),
    ("bad-enumeration", {"@type": "Offer", "availability": {"@id": "https://schema.org/Monday"}}),
    ("decimal-comma", {"@type": "Rating", "ratingValue": " 4,5 "}),
    ("empty-value", {"@type": "Person", "name": ""}),
    ("empty-value", {"@type": "Recipe", "cookTime": {"@list": []}}),
    ("rating-out-of-range", {"@type": "Rating", "ratingValue": 87}),
    ("rating-out-of-range", {"@type": "Rating", "ratingValue": "1.5", "worstRating": 2}),
    ("dates-out-of-order", {"@type": "Event", "startDate": "2024-05-02", "endDate": "2024-05-01"}),
    ("dates-out-of-order", {"@type": "Event", "startDate": "2024-05-01T10:00Z", "endDate": "2024-05-01T11:00+0200"}),
    ("dates-out-of-order", {"@type": "Person", "birthDate": "1990", "deathDate": "1980-12"}),
    ("dates-out-of-order", {"@type": "Article", "datePublished": "2021-06-01", "dateModified": "2021-04-01"}),
    ("retired-vocabulary", {"@type": "http://data-vocabulary.org/Breadcrumb"}),
]
SOUND = [
    {"@type": "Car", "name": "A subtype", "offers": {"@type": "Offer", "price": 5.5, "priceCurrency": " EUR\n"}},
    {"@type": "Offer", "availability": ["InStock", "http://schema.org/SoldOut", {"@id": "https://schema.org/PreSale"}]},
    {"@type": "Offer", "acceptedPaymentMethod": "http://purl.org/goodrelations/v1#Cash", "validFrom": "2024"},
    {"@type": ["Book", "Product"], "isbn": "9780306406157", "sku": "2", "abridged": True},
    {"@type": "Thing", "additionalType": "https://schema.org/Recipe", "cookTime": "PT90M"},
    {"@type": "Movie", "actor": {"@type": "PerformanceRole", "actor": {"@type": "Person", "name": "Ann"}}},
    {"@type": "Reservation", "totalPrice": {"@type": "PriceSpecification", "price": "7"}},
    {"@type": "SearchAction", "query-input": "required", "target": {"@type": "WebPage", "@id": "/search"}},
    {"@type": "https://other.example/Thing", "https://other.example/nmae": "x", "recipeYield": "4"},
    {"@type": "ItemList", "itemListElement": {"@list": ["One", "Two"]}},
    {"@type": "Offer", "price": {"@value": "0.00001", "@type": "http://www.w3.org/2001/XMLSchema#double"}},
    {"@type": "Rating", "ratingValue": 8, "bestRating": "10"},
    {"@type": "Rating", "ratingValue": "60%"},
    {"@type": "Event", "startDate": "2022-05-01T20:00", "endDate": "2022-05-01"},
    {"@type": "Event", "startDate": "2022-05-01T20:00:30+01", "endDate": "2022-05-01T09:00"},
    {"@type": "Event", "startDate": ["2022-01-01", "2022-09-01"], "endDate": "2022-02"},
    {"@type": "Event", "startDate": "2019-03-01T00:30:00+01:00", "endDate": "2019-02-28T23:45:00Z"},
    {"@type": "Event", "startDate": "2019-01-01T03:00:00Z", "endDate": "2018-12-31T23:30:00-03:30"},
    {"@type": "Article", "datePublished": "2020-06-01", "dateModified": "2020-05-20"},
]


@cache
def shapes():
    return rdflib.Graph().parse(data=portable_shapes(), format="turtle")


def converted(page):
    return rdflib.Graph().parse(data=page.serialize("nt"), format="nt")


def results_in(report):
    """Each result's code, with the nodes that it names."""
    return [
        (str(shapes().value(report.value(result, SH.sourceShape), CODE)), report.value(result, part))
        for result in report.objects(None, SH.result)
        for part in (SH.focusNode, SH.value)
    ]


def in_pyshacl(graph):
    return results_in(pyshacl.validate(graph, shacl_graph=shapes())[1])


def in_rudof(graph):
    rudof = pyrudof.Rudof(pyrudof.RudofConfig())
    rudof.read_data(graph.serialize(format="nt"))
    rudof.read_shacl(portable_shapes())
    rudof.validate_shacl()
    report = rudof.serialize_shacl_validation_results(pyrudof.ResultShaclValidationFormat.Turtle)
    return results_in(rdflib.Graph().parse(data=report, format="turtle"))


def codes_of_each(pages, engine=in_pyshacl):
    """A run takes a second however small the data, so all the pages share one. Their items get names that last."""
    graphs = [converted(page).skolemize() for page in pages]
    results = engine(sum(graphs, rdflib.Graph()))
    # The end of a list, rdf:nil, belongs to a page only where it is a property's whole value.
    values = [{node for triple in graph if triple[1] != RDF.rest for node in triple[::2]} for graph in graphs]
    return [{code for code, node in results if node in nodes} for nodes in values]


def page_of(thing, scheme="https", mode="plain"):
    html = '<html lang="en">' + script(json.dumps({"@context": f"{scheme}://schema.org", **thing}))
    return md2rdf.extract(html, BASE, mode=mode)


def our_codes(page):
    return {finding.code for finding in md2rdf.validate(page).findings}


@pytest.mark.parametrize(
    ("engine", "scheme", "mode"),
    [
        (in_pyshacl, "https", "plain"),
        (in_pyshacl, "http", "plain"),
        (in_pyshacl, "http", "clean"),
        (in_rudof, "http", "plain"),
    ],
)
def test_each_mistake_is_found_and_nothing_else(engine, scheme, mode):
    cases = [*WRONG, *((None, thing) for thing in SOUND)]
    if mode == "clean":  # which repairs or drops these
        cases = [case for case in cases if case[0] not in ("decimal-comma", "empty-value")]
    pages = [page_of(thing, scheme, mode) for _, thing in cases]
    for (code, thing), page, found in zip(cases, pages, codes_of_each(pages, engine), strict=True):
        assert found == our_codes(page) == {code} - {None}, thing


def test_sound_data_with_blank_nodes_and_language_tags_conforms():
    offer = item("Offer", "<b itemprop=price> 5.50 </b><i itemprop=availability>InStock</i>", "itemprop=offers")
    rdfa = '<p vocab="http://schema.org/" typeof="Person"><a rel="nofollow" href="/a">A link type</a></p>'
    html = "<html lang=en>" + item("Product", offer) + rdfa + script({"@graph": SOUND})
    graph = converted(md2rdf.extract(html, BASE))
    assert rdflib.Literal("5.50", lang="en") in set(graph.objects())
    assert in_pyshacl(graph) == []


def test_mistakes_in_microdata_and_rdfa():
    pages = {
        "bad-price": item("Offer", "<b itemprop=price>$5</b>"),
        "bad-url": item("Thing", meta("url", "not a link")),
        "handle-as-url": item("Person", meta("sameAs", "@kettles")),
        "link-as-text": item("Person", '<a itemprop="name" href="/ann">Ann</a>'),
        "vocabulary-without-slash": '<p vocab="https://schema.org" typeof="Place"></p>',
    }
    found = codes_of_each([md2rdf.extract(f"<html lang=en>{html}", BASE) for html in pages.values()])
    assert found == [{code} for code in pages]


def test_every_property_refuses_the_text_that_md2rdf_refuses():
    page = md2rdf.extract(item("Role", "".join(meta(name, f"no {name}") for name in vocabulary().ranges)), BASE)
    ours = {(each.code, each.value) for each in md2rdf.validate(page).findings}
    theirs = {(code, str(node)) for code, node in in_pyshacl(converted(page)) if isinstance(node, rdflib.Literal)}
    covered = set(map(str, shapes().objects(None, CODE)))
    assert len(theirs) > 250
    # md2rdf gives a value only its gravest finding, which here is bad-url.
    theirs.remove(("handle-as-url", "no sameAs"))
    assert theirs == {(code, text) for code, text in ours if code in covered - {"superseded-term"}}


def test_a_spelling_that_no_shape_targets_is_not_passed_in_silence():
    html = '<p itemscope itemtype="http://www.schema.org/Offer"><b itemprop="price">five</b></p>'
    conforms, _, text = pyshacl.validate(converted(md2rdf.extract(html, BASE)), shacl_graph=shapes())
    assert not conforms
    assert "--mode clean" in text
    assert codes_of_each([md2rdf.extract(html, BASE, mode="clean")]) == [{"bad-price"}]


def test_the_prepared_graph_gives_the_same_and_dangling_ids_too(tmp_path):
    things = [*SOUND, *(thing for _, thing in WRONG), {"@type": "Article", "author": {"@id": "#nobody"}}]
    for some, expected in ((SOUND, set()), (things, {"dangling-id", *(code for code, _ in WRONG)})):
        (tmp_path / "page.html").write_text(script({"@graph": some}), "utf-8")
        prepared = run("shapes", "--data-graph", tmp_path / "page.html", "--base", BASE).stdout
        assert {code for code, _ in in_pyshacl(rdflib.Graph().parse(data=prepared))} == expected


@pytest.mark.parametrize("file", [*PROFILES["schemaorg"], "rich-results/common.ttl"])
def test_shapes_that_need_a_prepared_graph_fail_on_any_other(file):
    conforms, _, text = pyshacl.validate(converted(page_of(SOUND[0])), shacl_graph=str(ROOT / "shapes" / file))
    assert not conforms
    assert "--data-graph PAGE" in text


def test_a_graph_prepared_for_the_default_profile_is_not_one_for_rich_results():
    prepared = run("shapes", "--data-graph", ROOT / "examples/product.html").stdout
    rich = run("shapes", "--profile", "rich-results").stdout
    conforms, _, text = pyshacl.validate(
        rdflib.Graph().parse(data=prepared), shacl_graph=rdflib.Graph().parse(data=rich)
    )
    assert not conforms
    assert "--profile rich-results --data-graph PAGE" in text


def test_one_shape_of_each_form_passes_meta_shacl():
    """pyshacl takes minutes over all of them."""
    forms = {}
    for shape, code in sorted(shapes().subject_objects(CODE)):
        forms.setdefault((code, frozenset(shapes().predicates(shape))), shape)
    sample, pending = rdflib.Graph(), list(forms.values())
    while pending:
        node = pending.pop()
        if (node, None, None) not in sample:
            sample += shapes().triples((node, None, None))
            pending += shapes().objects(node)
    conforms, _, text = pyshacl.entrypoints.meta_validate(sample, inference="none")
    assert conforms, text


def test_the_command_writes_them():
    assert run("shapes").stdout.splitlines() == portable_shapes().splitlines()
