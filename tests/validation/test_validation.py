import re
from pathlib import Path

import pytest
import rdflib

import md2rdf
from md2rdf.generate.__main__ import generated_files
from md2rdf.validation.names import SH
from md2rdf.validation.shipped_shapes import shapes_text
from md2rdf.values.currencies import CURRENCY_CODES
from md2rdf.vocab.schemaorg import vocabulary
from tests.support import BASE, EXAMPLES, codes, item, meta, script, shared
from tests.validation.pages import in_every_syntax, report


@pytest.mark.parametrize(
    ("where", "text", "code", "line", "suggestion"),
    [
        ("Restaraunt.servesCuisine", "Thai", "unknown-type", 1, "Restaurant"),
        ("product.ratingValue", "4", "unknown-type", 1, "Product"),
        ("UserComments.name", "a", "superseded-term", 1, "Comment"),
        ("Product.nmae", "a", "unknown-property", 2, "name"),
        ("Product.productId", "a", "unknown-property", 2, "productID"),
        ("Product.flavourProfile", "a", "unknown-property", 2, None),
        ("SearchAction.qeury-input", "a", "unknown-property", 2, "query-input"),
        ("Product.reviews", "a", "superseded-term", 2, "review"),
        ("Person.cookTime", "PT1M", "unexpected-property", 2, None),
        ("Event.startDate", "2023-02-29", "bad-date", 2, None),
        ("Event.startDate", "2024-04-31T10:00", "bad-date", 2, None),
        ("Event.startDate", "2024-04-30T25:00", "bad-date", 2, None),
        ("Event.startDate", "4 May 2024", "bad-date", 2, "2024-05-04"),
        ("Event.startDate", "", "empty-value", 2, None),
        ("Recipe.cookTime", "PT", "bad-duration", 2, None),
        ("Recipe.cookTime", "PT20 Mins", "bad-duration", 2, "PT20M"),
        ("VideoObject.duration", "1:30", "bad-duration", 2, None),
        ("AggregateRating.ratingCount", "4.5", "bad-number", 2, None),
        ("Rating.ratingValue", "4,5", "decimal-comma", 2, "4.5"),
        ("Offer.price", "19,90 €", "bad-price", 2, "19.90"),
        ("Offer.priceCurrency", "eur", "bad-currency", 2, "EUR"),
        ("Offer.priceCurrency", "ABC", "bad-currency", 2, None),
        ("Offer.itemCondition", "new", "bad-enumeration", 2, "https://schema.org/NewCondition"),
        ("Offer.availability", "http://schema.org/Instock", "bad-enumeration", 2, "https://schema.org/InStock"),
        ("Event.isAccessibleForFree", "no", "bad-boolean", 2, "false"),
        ("Thing.url", "see below", "bad-url", 2, None),
        ("Thing.sameAs", "www.a.example", "bad-url", 2, "https://www.a.example"),
    ],
)
def test_one_cause_gives_one_finding_in_every_syntax(where, text, code, line, suggestion):
    for namespace in ("https://schema.org/", "http://www.schema.org/"):
        for html in in_every_syntax(*where.split("."), text, namespace):
            assert [(each.code, each.line, each.suggestion) for each in report(html).findings] == [
                (code, line, suggestion)
            ]


@pytest.mark.parametrize(
    ("where", "texts"),
    [
        (
            "Event.startDate",
            [
                "2019",
                "2019-05",
                "2000-02-29",
                "2019-05-01T19:30",
                "20190501T1930Z",
                "2019-05-01 19:30:00+0100",
                "2019-W05",
                "T19:30",
            ],
        ),
        ("OpeningHoursSpecification.opens", ["09:00", "T19:30", "23:59:59+01:00"]),
        ("Recipe.cookTime", ["PT0S", "P1W", "PT1.5H", "P0Y0M0DT0H20M0.000S"]),
        ("Rating.ratingValue", ["60%", "4/5", "4.5"]),
        ("Offer.availability", ["InStock", "http://schema.org/InStock", "http://purl.org/goodrelations/v1#Sell"]),
        ("Event.isAccessibleForFree", ["True", "false", "http://schema.org/True"]),
        ("Book.author", ["The desk", "https://a.example/desk", "/desk"]),
        ("Thing.url", ["/a", "a.html", "mailto:a@b.example", "https://a.example/a b", "https://a.example/?q={q}"]),
        ("WebPage.specialty", ["Cooking"]),
        ("SearchAction.query-input", ["required name=q"]),
    ],
)
def test_no_false_alarm(where, texts):
    for html in (html for text in texts for html in in_every_syntax(*where.split("."), text)):
        assert report(html).findings == (), html


@pytest.mark.parametrize(
    "html",
    [
        script({"@type": ["Product", "Book"], "isbn": "9780306406157", "sku": "1"}),
        script({"@type": "Product", "additionalType": "https://schema.org/Book", "isbn": "9780306406157"}),
        script({"@type": "Book", "author": {"@id": "/people#desk"}, "publisher": {"name": "untyped"}}),
        script({"@type": "Article", "@id": BASE, "url": BASE, "mainEntityOfPage": {"@id": BASE}}),
        script(
            {
                "@type": "Movie",
                "actor": {"@type": "PerformanceRole", "actor": {"@type": "Person"}, "characterName": "a"},
            }
        ),
        script({"@type": "Book", "author": {"@type": "foaf:Person", "foaf:nick": "a"}}),
        '<div vocab="https://schema.org/" typeof="Book"><a rel="nofollow noopener" href="/">',
    ],
)
def test_no_false_alarm_on_structure(html):
    assert report(html).findings == ()


def test_terms_that_an_unfetched_context_may_define_are_not_validated():
    assert codes(
        report(script({"@context": ["https://schema.org", "https://c.example/"], "@type": "Proof", "a": 1}))
    ) == ["remote-context"]


def test_an_item_where_a_date_belongs_is_one_finding():
    assert codes(report(script({"@type": "Event", "startDate": {"@type": "Person", "@id": "#p"}}))) == [
        "unexpected-type"
    ]


def test_validation_never_sees_cleans_repairs():
    html = (EXAMPLES / "mistakes.html").read_bytes()
    assert (
        codes(report(html, mode="clean", provenance=True)) == codes(report(html)) == ["unknown-property", "bad-price"]
    )


def test_a_graph_is_validated_without_lines():
    found = md2rdf.validate(md2rdf.extract((EXAMPLES / "mistakes.html").read_bytes()).graph())
    assert (sorted(codes(found)), found.findings[0].line, found.conforms) == (
        ["bad-price", "unknown-property"],
        None,
        False,
    )


def test_many_bad_values_each_get_their_line():
    html = item("Event", "".join(f"\n{meta('startDate', f'day {n}')}" for n in range(1600)))
    assert [each.line for each in report(html).findings] == list(range(2, 1602))


def test_the_generated_files_are_current():
    for path, text in generated_files(shared("schemaorg-30.0"), "30.0").items():
        assert path.read_text("utf-8") == text, path.name


def test_the_hand_written_shapes_use_real_terms_and_the_same_currencies():
    text, known = shapes_text("schemaorg"), vocabulary()
    assert set(re.findall(r"\b(?:schema|is):(\w+)", text)) <= {*known.parents, *known.domains}
    assert set(re.search(r"\((AED.*)\)", text)[1].split("|")) == CURRENCY_CODES


def test_schemaorgs_own_examples_give_only_the_findings_that_are_real():
    reviewed = Path(__file__).with_name("schemaorg_examples.tsv").read_text("utf-8").splitlines()
    expected = {
        (example, code)
        for line in reviewed
        if line[0] != "#"
        for code, examples, _ in [line.split("\t")]
        for example in examples.split()
    }
    found = set()
    for example in re.split("(?m)^TYPES:", shared("schemaorg-30.0/schemaorg-all-examples.txt").read_text("utf-8"))[1:]:
        parts = re.split("(?m)^(PRE-MARKUP|MICRODATA|RDFA|JSON):", example)
        for kind, html in zip(parts[1::2], parts[2::2], strict=True):
            if kind != "PRE-MARKUP":
                found |= {
                    (re.search(r"eg-\d+", parts[0])[0], each.code)
                    for each in report(html).findings
                    if each.severity != "info"
                }
    assert sorted(found) == sorted(expected)


def test_profile_none_keeps_only_what_could_not_be_read():
    html = item("Prodcut", meta("nmae", "a")) + '<b itemprop="stray">a</b>' + script("{{{")
    shapes = rdflib.Graph().parse(data=f"<urn:s> <{SH}targetClass> <urn:Absent> ; <{SH}nodeKind> <{SH}IRI> .")
    assert codes(md2rdf.validate(md2rdf.extract(html, BASE), "none", shapes)) == ["broken-json"]
