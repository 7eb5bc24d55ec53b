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
