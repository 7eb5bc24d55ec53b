"""URLs and references that are legal and lead nowhere useful."""

import pytest

import md2rdf
from tests.support import BASE, codes, item, script
from tests.validation.pages import report, said, thing


@pytest.mark.parametrize("base", [BASE, None])
def test_a_reference_dangles_unless_some_block_or_syntax_has_the_id(base):
    def found(html):
        return [code for code in codes(md2rdf.validate(md2rdf.extract(html, base))) if code == "dangling-id"]

    article = script({"@type": "Article", "author": {"@id": "#desk"}, "mainEntityOfPage": "#top", "url": {"@id": "#a"}})
    assert found(article) == ["dangling-id"]
    assert found(article + script({"@type": "Person", "@id": "#desk"})) == []
    assert found(article + item("Person", extra='itemid="#desk"')) == []


def test_a_name_on_a_link_is_its_address():
    assert codes(report(item("Book", '<a itemprop="url name" href="/7">Tides</a>'))) == ["link-as-text"]
    assert codes(report(script({"@type": "WebSite", "name": "https://a.example/"}))) == []


def test_a_lazy_image_offers_its_real_source():
    html = item("Recipe", '<img itemprop="image" src="/blank.gif" data-src="/soup.jpg">')
    assert said(html) == [("placeholder-url", "/soup.jpg", False)]


@pytest.mark.parametrize(
    ("base", "canonical", "is_published"),
    [
        ("https://shop.example/a", "http://localhost:4000/a", True),
        (None, "https://shop.example/", True),
        ("http://localhost:4000/a", "https://shop.example/a", False),
        (None, "http://localhost:4000/a", False),
        (None, "", False),
    ],
)
def test_a_local_address_is_wrong_only_on_a_published_page(base, canonical, is_published):
    html = f'<link rel="canonical" href="{canonical}">' + thing("WebSite", url="http://localhost:4000")
    assert codes(md2rdf.validate(md2rdf.extract(html, base))) == ["local-url"] * is_published
