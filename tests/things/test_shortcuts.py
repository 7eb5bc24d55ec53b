import pickle
from decimal import Decimal

import pytest

import md2rdf
from tests.support import BASE, item, meta, script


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


OTHER = "https://example.org/other"


@pytest.mark.parametrize(
    ("offers", "price"),
    [
        pytest.param([offer(1, None, "OutOfStock"), offer(2, None, "InStock")], 2, id="the first is sold out"),
        pytest.param([offer(1, None, "Discontinued"), offer(2), offer(3, None, "InStock")], 2, id="not said to be"),
        pytest.param([offer(1, None, "SoldOut"), offer(2, None, "OutOfStock")], 1, id="all are sold out"),
        pytest.param([offer(1, None, "out of stock"), offer(2, None, "PreOrder")], 2, id="in words"),
        pytest.param([offer(1, None, "OutOfStock"), offer(0, None, "InStock")], 1, id="zero comes last"),
        pytest.param([offer(1, url=OTHER), offer(2, url=BASE + "#buy")], 2, id="the page's own"),
        pytest.param([offer(1), offer(2, None, "OutOfStock", url=BASE)], 2, id="its own though sold out"),
        pytest.param([offer(1, None, "OutOfStock", url=BASE), offer(2, url=BASE)], 2, id="all are its own"),
        pytest.param([offer(1, url=OTHER), offer(2)], 2, id="the first is another page's"),
        pytest.param([offer(1, url=OTHER), offer(None, None, "SoldOut", url=BASE)], None, id="its own has no price"),
        pytest.param([offer(0, url=BASE), offer(2, url=BASE + "?size=m")], 2, id="a size of this page"),
        pytest.param(offer(url=BASE, offers=[offer(1, url=OTHER)]), 1, id="sellers under its own summary"),
        pytest.param(offer(lowPrice=1, offers=[offer(1, None, "SoldOut"), offer(2)]), 2, id="the lowest is sold out"),
    ],
)
def test_the_pages_own_offer_comes_first_and_then_one_that_can_be_bought(offers, price):
    product = main("Product", url=BASE, offers=offers)
    assert product.get("price") == pickle.loads(pickle.dumps(product)).get("price") == price


@pytest.mark.parametrize(
    ("base", "price"), [(BASE + "?size=l", 3), (BASE + "?ref=mail", 2), ("https://staging.example/p", 2), (None, 2)]
)
def test_the_url_that_was_read_tells_the_own_offer_before_the_canonical_one(base, price):
    offers = [offer(1, url=BASE + "?size=s"), offer(2, url=BASE), offer(3, url=BASE + "?size=l")]
    html = f'<link rel="canonical" href="{BASE}">' + script({"@type": "Product", "offers": offers})
    assert md2rdf.extract(html, base).main().get("price") == price


def test_a_saved_page_knows_its_own_offer_by_a_relative_url():
    offers = [offer(1, url="/other"), offer(2, url="/dir/page.html")]
    html = f'<link rel="canonical" href="{BASE}">' + script({"@type": "Product", "offers": offers})
    assert md2rdf.extract(html).main().get("price") == 2


@pytest.mark.parametrize(
    ("first", "second"),
    [({"offers": offer(1, None, "OutOfStock")}, {}), ({"offers": offer(1)}, {"url": BASE})],
    ids=["sold out", "by the variant's URL"],
)
def test_variants_are_chosen_as_offers_are(first, second):
    variants = [{"@type": "Product", **first}, {"@type": "Product", "offers": offer(2), **second}]
    assert main("ProductGroup", hasVariant=variants).get("price") == 2
    pointing_back = [variant | {"isVariantOf": {"@id": "#group"}} for variant in variants]
    html = script({"@graph": [{"@type": "ProductGroup", "@id": "#group"}, *pointing_back]})
    assert md2rdf.extract(html, BASE).main("ProductGroup").get("price") == 2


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
