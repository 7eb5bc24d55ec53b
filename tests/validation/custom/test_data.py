"""What own shapes see of a page."""

import pytest

import md2rdf
from tests.support import BASE, codes, item, meta, script, shared
from tests.validation.custom.support import found, graph, messages
from tests.validation.pages import in_every_syntax

NAMESPACES = {"s": "https://schema.org/", "h": "http://schema.org/"}
GUARD = """:Named sh:targetClass h:Product ; sh:property [ sh:path h:name ; sh:minCount 1 ] .
:NotHttps sh:targetClass s:Product ; sh:in () ; sh:message "use http" ."""
ABOVE_ZERO = ":P sh:targetClass s:Offer ; sh:property [ sh:path s:price ; sh:minExclusive 0 ] ."


def test_the_shared_dataset_lacks_only_an_id():
    [page] = md2rdf.read(shared("inputs/dataset-without-id.html"))
    report = md2rdf.validate(page, shapes=shared("inputs/dataset.shapes.ttl"))
    assert [each.message for each in report.findings] == ["needs an @id"]


@pytest.mark.parametrize("in_page", NAMESPACES.values())
@pytest.mark.parametrize("prefix", NAMESPACES)
def test_one_spelling_matches_either(prefix, in_page):
    select = f'SELECT $this {{ $this ?p "Tea" FILTER(STRSTARTS(STR(?p), "{NAMESPACES[prefix]}")) }}'
    shapes = f""":S sh:targetClass {prefix}:Thing ; rdfs:seeAlso s:Product, h:Product ;
        sh:description "see https://schema.org/name or http://schema.org/name" ;
        sh:property [ sh:path {prefix}:name ; sh:maxLength 1 ] ; sh:sparql [ sh:select '{select}' ] ."""
    for html in in_every_syntax("Product", "name", "Tea", in_page):
        assert len(found(html, shapes)) == 2


@pytest.mark.parametrize("mode", ["plain", "clean"])
def test_both_spellings_see_the_page_as_written(mode):
    for http, https in zip(
        *(in_every_syntax("Product", "name", "Tea", NAMESPACES[each]) for each in "hs"), strict=True
    ):
        https = https.replace('"@context": "https://schema.org/"', '"@context": {"@vocab": "https://schema.org/"}')
        assert messages(http, GUARD, mode=mode) == []
        assert messages(https, GUARD, mode=mode) == ["use http"]
        assert messages(f"{http}\n{https}", GUARD, mode=mode) == ["use http"]
    assert messages(in_every_syntax("Car", "sku", "1", NAMESPACES["h"])[0], GUARD, mode=mode) == ["name: is required"]


def test_clean_mode_types_values_for_own_shapes_alone():
    html = item("Offer", '<span itemprop="price">$12.50</span>')
    assert [each.code for each in found(html, ABOVE_ZERO, "schemaorg", mode="clean")] == codes(
        md2rdf.validate(md2rdf.extract(html, BASE))
    )
    [finding] = found(html.replace("12.50", "0.00"), ABOVE_ZERO, mode="clean")
    assert (finding.message, finding.value) == ("price: 0.00 must be above 0", "$0.00")
    assert [(each.message, each.hint) for each in found(item("Offer", meta("price", "5")), ABOVE_ZERO)] == [
        ('price: "5" must be above 0, but it is text', "--mode clean gives shapes typed values")
    ]


def test_a_date_of_schemaorgs_datatype_does_not_slip_past_a_bound():
    shapes = ':S sh:targetClass s:Event ; sh:property [ sh:path s:endDate ; sh:maxInclusive "2020-01-01"^^xsd:date ] .'
    for day, when_clean in (("2019-01-01", 0), ("2021-01-01", 1)):
        html = script({"@type": "Event", "endDate": day})
        assert (len(found(html, shapes)), len(found(html, shapes, mode="clean"))) == (1, when_clean)


def test_the_pages_language_counts_where_shapes_ask_about_languages():
    html, shapes = '<html lang="de">' + item("Thing", meta("name", "Tee")), "[] sh:targetClass s:Thing ; sh:path s:name"
    assert messages(html, shapes + "; sh:datatype xsd:string .") == []
    assert len(messages(html, shapes + "; sh:datatype xsd:string .", mode="w3c")) == 1
    assert messages(html, shapes + '; sh:languageIn ("de") .') == []
    assert len(messages(html, shapes + '; sh:languageIn ("en") .')) == 1


def test_shapes_run_on_a_page_with_no_data():
    shapes = """:S sh:targetNode s:Dataset ; sh:path [ sh:inversePath rdf:type ] ; sh:minCount 1 ;
        sh:message "no dataset" ."""
    assert messages("<p>Nothing</p>", shapes) == ["no dataset"]
    assert messages(item("Dataset"), shapes) == []


def test_an_rdflib_graph_is_validated_and_left_as_it_was():
    data, shapes = graph("[] a h:Offer ; h:price 0 ."), graph(ABOVE_ZERO)
    [finding] = md2rdf.validate(data, "none", shapes).findings
    assert (finding.type, finding.property, finding.value, finding.line) == ("Offer", "price", "0", None)
    assert (len(data), len(shapes)) == (2, 4)


@pytest.mark.parametrize("in_page", NAMESPACES.values())
@pytest.mark.parametrize("prefix", NAMESPACES)
def test_a_term_given_as_text_matches_in_either_spelling(prefix, in_page):
    shapes = f":S sh:targetObjectsOf {prefix}:availability ; sh:in ('{NAMESPACES[prefix]}InStock') ."
    assert messages(item("Offer", meta("availability", in_page + "InStock")), shapes) == []
    assert len(messages(item("Offer", meta("availability", in_page + "SoldOut")), shapes)) == 1


@pytest.mark.parametrize(
    ("start", "faults"), [("2020-01-03T00:00", 0), ("2020-01-01T05:00", 1), ("2019-01-01T00:00", 1)]
)
def test_a_time_without_a_zone_has_an_order_where_no_zone_could_change_it(start, faults):
    shapes = ":S sh:targetObjectsOf s:startDate ; sh:minInclusive '2020-01-01T00:00:00Z'^^xsd:dateTime ."
    assert len(found(item("Event", meta("startDate", start)), shapes, mode="clean")) == faults
