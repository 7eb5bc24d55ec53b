"""Prices that markup or a template has damaged, and empty values."""

import pytest

import md2rdf
from tests.support import BASE, codes, item, meta
from tests.validation.pages import report, said, thing


def test_cents_in_their_own_element_gain_a_decimal_point():
    html = item("Offer", '<b itemprop="price">34<sup>95</sup></b>')
    assert said(html) == [("split-price", "34.95", True)]


def test_a_template_in_a_price_stays_an_error_and_says_why():
    [finding] = report(item("Offer", meta("price", "{{ price }}"))).findings
    assert (finding.code, finding.fixable, finding.hint.count("built site")) == ("bad-price", False, 1)


@pytest.mark.parametrize("base", [BASE, None])
@pytest.mark.parametrize("empty", [{}, [{}], {"name": None, "sameAs": []}])
def test_an_empty_object(empty, base):
    [finding] = md2rdf.validate(md2rdf.extract(thing("Article", author=empty), base)).findings
    assert (finding.code, finding.type, finding.property) == ("empty-value", "Article", "author")


@pytest.mark.parametrize("base", [BASE, None])
@pytest.mark.parametrize("author", [{"@id": "/desk"}, {"@id": "_:desk"}, {"name": "Desk"}, [], None])
def test_a_reference_is_no_empty_object(author, base):
    assert "empty-value" not in codes(md2rdf.validate(md2rdf.extract(thing("Article", author=author), base)))


@pytest.mark.parametrize(
    ("html", "code"),
    [
        ('<h3 itemprop="caption description"> </h3>', "empty-leftover"),
        (meta("commentCount", "") + '<img itemprop="image" src="">', "empty-leftover"),
        ('<h3 itemprop="caption"></h3><h3 itemprop="name">Kettle</h3>', "property-outside-item"),
        ('<img itemprop="image" data-src="/a.jpg">', "property-outside-item"),
        ('<p itemprop="image"><img src="/a.jpg"></p>', "property-outside-item"),
        ('<span itemprop="price" content="20"></span>', "property-outside-item"),
    ],
)
@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_a_property_outside_any_item_is_only_a_note_if_it_is_empty(html, code, parser):
    [finding] = report(item("Thing", html.replace("itemprop", "class")) + html, parser=parser).findings
    assert (finding.code, finding.severity) == (code, "info" if code == "empty-leftover" else "warning")
