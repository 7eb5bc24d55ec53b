"""Messages about structure say what is wrong and what to write, in words that need no knowledge of RDF."""

import pytest

import md2rdf
from md2rdf.core.findings import with_hint
from tests.support import BASE, item, script

OFFER = {"@type": "Offer", "price": 5}
STEP = {"@type": "ListItem", "name": "Home", "position": 1, "item": {"@type": "WebPage", "name": "Home"}}
PICTURE = '<span itemprop="image"><img src="{}" data-src="{}"></span>'
HEADLINE = '<li><b itemprop="headline">Tides</b></li>'


@pytest.mark.parametrize(
    ("html", "code", "words"),
    [
        ('<p itemprop=review itemscope itemtype="https://schema.org/Review">', "item-without-owner", "to no product"),
        (f"<ul>\n{HEADLINE}\n{HEADLINE}</ul>", "property-outside-item", "around each, such as the <li> on line 2"),
        ('<p typeof="Product"><b property="name">Pot</b>', "undefined-term", 'add vocab="https://schema.org/"'),
        (script({"@type": "Product", "offers": OFFER | {"offers": OFFER}}), "unexpected-property", "another Offer"),
        (script({"@type": "Product", "price": 5}), "unexpected-property", "move it into an Offer"),
        (script({"@type": "BreadcrumbList", "itemListElement": STEP}), "unusable-required", 'URL; write "item": "http'),
        (item("Product", PICTURE.format("/pot.jpg", "")), "empty-value", "put the property on the <img> inside"),
        (item("Product", PICTURE.format("/blank.gif", "/pot.jpg")), "empty-value", "give the real picture in a <link>"),
        (script(OFFER | {"itemCondition": "mint"}), "bad-enumeration", "one of DamagedCondition, NewCondition"),
        (script(OFFER | {"price": "1\xa0299 zł"}), "bad-price", '"1 299 zł"'),
        ('<meta content="0; url=/new/" http-equiv="Refresh">', "no-data", "only redirects"),
        ('<meta http-equiv="refresh" content="300">', "no-data", "added by a script"),
    ],
)
def test_the_message_and_its_hint(html, code, words):
    findings = md2rdf.validate(md2rdf.extract(html, BASE), "rich-results").findings
    assert words in " ".join(with_hint(each.message, each.hint) for each in findings if each.code == code)


def found(html, *codes):
    findings = md2rdf.validate(md2rdf.extract(html, BASE), "rich-results").findings
    return [each for each in findings if each.code in codes]


def test_one_type_without_itemscope_is_one_finding():
    html = '<p itemtype="https://schema.org/Review"></p>' * 6 + '<p typeof="Book" itemtype="https://schema.org/Book">'
    reviews, book = found(html, "type-without-scope")
    assert reviews.message.endswith("describes nothing; the same goes for 5 more")
    assert "remove itemtype" in book.hint


def test_ownerless_items_of_one_kind_are_one_finding():
    html = item("Comment", "", 'itemprop="comment"') * 5 + item("Review", "", 'itemprop="review"')
    comments, review = found(html, "item-without-owner")
    assert comments.message.endswith("the same goes for 4 more")
    assert "more" not in review.message


@pytest.mark.parametrize(
    ("name", "other", "severity"), [("name", "Pot", "info"), ("name", "Pan", "warning"), ("sku", "Pot", "warning")]
)
def test_a_stray_meta_that_repeats_another_is_a_note(name, other, severity):
    html = f'<head><meta property="og:title" content="{other}"><meta itemprop="{name}" content="Pot"></head>'
    assert [each.severity for each in found(html, "property-outside-item")] == [severity]


@pytest.mark.parametrize(("hours", "is_asked"), [({}, True), ({"openingHours": "Mo-Fr 09:00-17:00"}, False)])
def test_opening_hours_may_be_given_in_their_short_form(hours, is_asked):
    asked = found(script({"@type": "Bakery", "name": "Crust", "address": "1 Mill Lane"} | hours), "missing-recommended")
    assert ("openingHoursSpecification" in {each.property for each in asked}) == is_asked


@pytest.mark.parametrize(("ignore", "code"), [([], "placeholder-value"), (["placeholder-value"], "unusable-required")])
def test_a_placeholder_in_a_required_value_is_one_error(ignore, code):
    page = md2rdf.extract(script({"@type": "Recipe", "name": "undefined", "image": "/tea.jpg"}), BASE)
    findings = md2rdf.validate(page, "rich-results", ignore=ignore).findings
    assert [(each.code, each.severity) for each in findings if each.property == "name"] == [(code, "error")]
