from decimal import Decimal

import pytest

import md2rdf
from tests.support import BASE, item, meta, script

TAGS = """<meta property="og:title" content="Kettle"><meta property="product:price:amount" content="7.50">
<meta property="product:price:currency" content="GBP"><meta property="product:availability" content="in stock">"""


def main(kind, **properties):
    return md2rdf.extract(script({"@type": kind, **properties}), base=BASE).main(kind)


def offer(price=None, currency=None, availability=None, kind="Offer", **more):
    return {"@type": kind, "price": price, "priceCurrency": currency, "availability": availability, **more}


def sale(thing):
    assert thing.get("price") is None or type(thing.get("price")) is Decimal
    return thing.get("price"), thing.get("currency"), thing.get("availability")


@pytest.mark.parametrize(
    ("offers", "expected"),
    [
        (offer(5, "EUR", "InStock"), (5, "EUR", "InStock")),
        ([offer(None, "USD", "SoldOut"), offer(5, "EUR")], (5, "EUR", None)),
        ([offer(5), offer(6, "EUR", "InStock")], (5, None, None)),
        ([offer(0, "USD"), offer(5, "EUR")], (5, "EUR", None)),
        (offer(0, "USD"), (0, "USD", None)),
        (offer("Call us", "EUR", "SoldOut"), (None, "EUR", "SoldOut")),
        (offer(None, "EUR", kind="AggregateOffer", lowPrice=3, highPrice=9), (3, "EUR", None)),
        (offer(None, "EUR", lowPrice=3, offers=[offer(9), offer(3, None, "InStock")]), (3, "EUR", "InStock")),
        (offer(None, "EUR", kind="AggregateOffer", offers=offer(9)), (9, "EUR", None)),
        (
            offer(
                availability="InStock",
                priceSpecification=[
                    offer(9, "EUR", kind="UnitPriceSpecification", priceType="https://schema.org/ListPrice"),
                    offer(1, "EUR", kind="DeliveryChargeSpecification"),
                    offer(4, "EUR", kind="UnitPriceSpecification", validForMemberTier="Gold"),
                    offer(5, "EUR", kind="UnitPriceSpecification"),
                ],
            ),
            (5, "EUR", "InStock"),
        ),
        ([], (None, None, None)),
    ],
)
def test_price_currency_and_availability_come_from_one_offer(offers, expected):
    assert sale(main("Product", offers=offers)) == expected


def test_a_path_gives_what_the_offer_says():
    product = main("Product", offers=offer("Call us", lowPrice=3))
    assert (product.get("offers.price"), product.all("price")) == ("Call us", [3])
    listing = main("ItemList", itemListElement=[{"item": {"@type": "Product", "offers": offer(n)}} for n in (1, 2)])
    assert listing.all("itemListElement.item.price") == [1, 2]


@pytest.mark.parametrize(
    "html",
    [
        script({"@type": "ProductGroup", "hasVariant": [{"@type": "Product", "offers": offer(n)} for n in (5, 6)]}),
        script(offer(5, itemOffered={"@type": "Product", "name": "Kettle"})),
        item("Product", meta("name", "Kettle")) + item("Offer", meta("price", "5")),
        script({"@type": "Product", "name": "Kettle", "sku": "1", "color": "red", "mpn": "2"})
        + script({"@type": "Product", "name": "Kettle", "offers": offer(5)}),
    ],
    ids=["variants", "itemOffered", "a stray offer", "a second account"],
)
def test_a_price_that_stands_apart(html):
    assert md2rdf.extract(html).main("Product").get("price") == 5


def test_open_graph_serves_only_the_main_product_and_only_where_it_was_read():
    html = TAGS + script({"@type": "Product", "name": "Kettle", "isRelatedTo": {"@type": "Product", "name": "Cup"}})
    kettle, cup = md2rdf.extract(html, syntaxes="all").things("Product")
    assert (sale(kettle), sale(cup)) == ((Decimal("7.50"), "GBP", "InStock"), (None, None, None))
    assert md2rdf.extract(html).main().get("price") is None
    priced = TAGS + script({"@type": "Product", "offers": offer(5)})
    assert sale(md2rdf.extract(priced, syntaxes="all").main()) == (5, None, None)


def test_open_graph_alone_gives_a_product():
    page = md2rdf.extract(TAGS, base=BASE, syntaxes="all")
    assert (page.main().get("name"), page.main("Product").get("price")) == ("Kettle", Decimal("7.50"))
    assert page.things()[0].get("og:title") == "Kettle"
    assert md2rdf.extract('<meta property="og:title" content="News">', syntaxes="all").main() is None


def test_rating():
    assert main("Product", aggregateRating={"ratingValue": "4"}).get("rating") == 4
    assert main("Product", aggregateRating={"ratingValue": 0, "ratingCount": 0}).get("rating") is None
    assert main("Product", aggregateRating={"ratingValue": 0, "ratingCount": 2}).get("rating") == 0
    assert main("Product", review={"reviewRating": {"ratingValue": 1}}).get("rating") is None


@pytest.mark.parametrize(
    ("times", "minutes"),
    [
        ({"totalTime": "PT1H", "prepTime": "PT5M"}, 60),
        ({"totalTime": "PT0M", "prepTime": "PT5M", "cookTime": "PT10M"}, 15),
        ({"cookTime": "PT10M", "prepTime": "PT"}, 10),
        ({"cookTime": "2 or 3 sleeps", "prepTime": "PT5M"}, None),
        ({"duration": "PT2M30S"}, 3),
        ({}, None),
    ],
)
def test_minutes(times, minutes):
    assert main("Recipe", **times).get("minutes") == minutes


@pytest.mark.parametrize(
    "instructions",
    [
        ["Stir.", "Wait.", "Stir."],
        "Stir.\nWait.\n\nStir.",
        [{"@type": "HowToStep", "name": "One", "text": "Stir."}, {"@type": "HowToStep", "name": "Wait."}, "Stir."],
        [
            {"@type": "HowToSection", "name": "First", "itemListElement": [{"text": "Stir."}, {"text": "Wait."}]},
            {"@type": "HowToStep", "itemListElement": {"@type": "HowToDirection", "text": "Stir."}},
        ],
    ],
)
def test_steps(instructions):
    assert main("Recipe", recipeInstructions=instructions).all("steps") == ["Stir.", "Wait.", "Stir."]
    assert main("HowTo", step=instructions).all("steps") == ["Stir.", "Wait.", "Stir."]
