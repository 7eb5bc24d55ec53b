import pickle
from decimal import Decimal

import pytest

import md2rdf
from tests.support import BASE, item, meta, script
from tests.things.test_shortcuts import offer, sale

TAGS = """<meta property="og:title" content=" Kettle "><meta property="product:price:amount" content="7.50">
<meta property="product:price:currency" content="GBP"><meta property="product:availability" content="in stock">"""
TAGGED_SALE = (Decimal("7.50"), "GBP", "InStock")


def kettle(kind="Product", **properties):
    return TAGS + script({"@type": kind, "name": "Kettle", **properties})


@pytest.mark.parametrize("keywords", [{}, {"syntaxes": "all"}, {"mode": "w3c"}, {"parser": "html5lib"}])
def test_it_gives_the_main_product_a_price_and_no_other_product(keywords):
    html = kettle(isRelatedTo={"@type": "Product", "name": "Cup"})
    main, cup = pickle.loads(pickle.dumps(md2rdf.extract(html, **keywords).things("Product")))
    assert (sale(main), sale(cup)) == (TAGGED_SALE, (None, None, None))
    assert (main.get("og:title"), main.to_dict()["offers"][0]["price"]) == ("Kettle", [7.5])


def test_it_is_not_read_where_other_syntaxes_were_named():
    product = md2rdf.extract(kettle(), syntaxes=["microdata", "json-ld", "rdfa"]).main()
    assert (product.get("price"), product.get("og:title")) == (None, None)


@pytest.mark.parametrize("mode", ["plain", "clean"])
def test_asking_for_things_changes_neither_the_rdf_nor_the_findings(mode):
    page = md2rdf.extract(kettle() + '<meta property="og:x" content="\ufffd">', BASE, mode=mode)
    assert page.main().get("price") == Decimal("7.50")
    assert ("ogp.me" in page.serialize("nt"), "7.5" in page.serialize("script"), page.findings) == (False, False, ())


def test_the_tags_are_no_thing_of_their_own_unless_they_were_asked_for():
    html = '<meta property="og:title" content="News">' + item("Organization", meta("name", "Acme"))
    assert [thing.types for thing in md2rdf.extract(html).things()] == [("Organization",)]
    assert [thing.types for thing in md2rdf.extract(html, syntaxes="all").things()] == [(), ("Organization",)]


def test_the_main_thing_is_the_same_whether_or_not_the_tags_are_a_thing():
    html = '<meta property="og:locale" content="en_GB">' + item("Organization", meta("name", "Acme"))
    assert md2rdf.extract(html, syntaxes="all").main() == md2rdf.extract(html).main() is not None


@pytest.mark.parametrize(
    ("offers", "price"),
    [
        (offer(5), 5),
        (offer(0), 0),
        (offer("Call us"), None),
        (offer(kind="AggregateOffer", lowPrice="five or six"), None),
        (offer(priceSpecification={"price": "Call us"}), None),
        ([offer(availability="InStock"), offer("Call us")], None),
    ],
)
@pytest.mark.parametrize("kind", ["Product", "Book"])
def test_it_never_overrules_an_offer_that_states_a_price(kind, offers, price):
    page = md2rdf.extract(kettle(kind, offers=offers), syntaxes="all")
    assert (page.main().types, page.main().get("price"), page.main("Product").get("price")) == ((kind,), price, price)


def test_it_fills_in_only_what_the_offer_lacks():
    def found(offers):
        return sale(md2rdf.extract(kettle(offers=offers)).main())

    assert found(offer(None, "EUR", "SoldOut")) == (Decimal("7.50"), "GBP", "SoldOut")
    assert found(offer("7.5")) == TAGGED_SALE
    assert found(offer(5)) == (5, None, None)  # the tags are about another offer


def test_a_main_thing_of_another_type_keeps_its_place_and_gets_the_price():
    book = md2rdf.extract(kettle("Book"), BASE).main()
    assert (book.types, sale(book)) == (("Book",), TAGGED_SALE)


def test_it_makes_a_product_where_no_other_syntax_has_one():
    [product] = md2rdf.extract(TAGS, BASE).things()
    assert (product.types, product.get("name"), sale(product)) == (("Product",), "Kettle", TAGGED_SALE)
    assert md2rdf.extract(TAGS, BASE).main() == product
    assert md2rdf.extract('<meta property="og:title" content="News">').main() is None


ARTICLE_TAGS = """<meta property="og:type" content="article"><meta property="og:title" content="Ferry times | The Post">
<meta property="og:site_name" content="The Post"><meta property="article:author" content="The news desk">"""
DATE_TAG = '<meta property="article:published_time" content="2025-06-01T08:30:00Z">'
TEASERS = script({"@graph": [{"@type": "Article", "headline": name} for name in ("Rain", "Snow")]})


@pytest.mark.parametrize("keywords", [{}, {"syntaxes": "all"}])
@pytest.mark.parametrize("markup", ["", TEASERS])
def test_the_article_tags_make_a_main_article(markup, keywords):
    page = md2rdf.extract(ARTICLE_TAGS + DATE_TAG + markup, BASE, **keywords)
    values = [str(page.main("Article").get(path)) for path in ("headline", "datePublished", "author.name", "publisher")]
    assert values == ["Ferry times", "2025-06-01 08:30:00+00:00", "The news desk", "The Post"]
    assert page.main() == page.main("Article")


@pytest.mark.parametrize(
    "html",
    [
        ARTICLE_TAGS + TEASERS,
        ARTICLE_TAGS + script({"@type": "WebPage", "mainEntity": {"@type": "Recipe", "name": "Stew"}}),
        ARTICLE_TAGS + DATE_TAG + script({"@type": "Recipe", "name": "Stew"}),
        ARTICLE_TAGS + DATE_TAG + script({"@type": "NewsArticle", "headline": "Ferries"}),
        ARTICLE_TAGS.replace('"article"', '"website"') + DATE_TAG,
    ],
)
def test_the_tags_make_no_article_of_a_listing_a_recipe_or_one_that_is_marked_up(html):
    assert "Ferry times" not in [each.get("headline") for each in md2rdf.extract(html, BASE).things("Article")]


def test_an_article_from_the_tags_does_not_displace_the_main_thing():
    page = md2rdf.extract(ARTICLE_TAGS + script({"@type": "Event", "name": "Regatta"}), BASE)
    assert (page.main().types, page.main("Article").get("headline")) == (("Event",), "Ferry times")


def test_tags_with_nothing_but_a_type_make_no_article():
    assert md2rdf.extract('<meta property="og:type" content="article">', BASE).things() == []


@pytest.mark.parametrize(
    ("marked_up", "expected"),
    [
        ({}, ("Ferry times", "2025-06-01 08:30:00+00:00")),
        ({"headline": "Ferries", "datePublished": "soon"}, ("Ferries", "soon")),
        ({"name": "Ferries"}, ("None", "2025-06-01 08:30:00+00:00")),
    ],
)
def test_the_tags_give_a_lone_article_the_headline_and_date_that_it_lacks(marked_up, expected):
    markup = script({"@type": "NewsArticle", "articleBody": "At six.", **marked_up})
    [article] = md2rdf.extract(ARTICLE_TAGS + DATE_TAG + markup, BASE).things()
    assert (str(article.get("headline")), str(article.get("datePublished"))) == expected


@pytest.mark.parametrize(
    "markup", [TEASERS, script({"@type": "Article", "headline": "Rain", "url": "https://other.example/rain"})]
)
def test_the_tags_give_a_teaser_no_date(markup):
    articles = md2rdf.extract(ARTICLE_TAGS + DATE_TAG + markup, BASE).things("Article")
    assert [each.get("headline") for each in articles if each.get("datePublished")] == ["Ferry times"]
