"""Tables, the visible-page rule, the feed and the site rules agree on a product's offers, however they are linked."""

from pathlib import Path

import pytest

import md2rdf
from tests.audit.sites import SHOP, found_on, page, shop, thing, write

GTIN, OTHER_GTIN = "4006381333931", "0036000291452"
KETTLE = {"@id": "#kettle"}


def offer(price, **more):
    return thing("Offer", price=price, priceCurrency="EUR", **more)


def group(**more):
    return thing("ProductGroup", "Kettle", "#kettle", **more)


def variants(kind="Product", **more):
    return [
        thing(kind, "Little one", sku="S", offers=offer(10), **more),
        thing(kind, "Family size", sku="L", offers=offer(20), **more),
    ]


def offers(**more):
    return [offer(10, sku="S", **more), offer(20, sku="L", **more)]


WAYS = {
    "offers": [thing("Product", "Kettle", offers=offers())],
    "aggregate": [thing("Product", "Kettle", offers=thing("AggregateOffer", offers=offers()))],
    "itemOffered": [thing("Product", "Kettle", "#kettle"), *offers(itemOffered=KETTLE)],
    "hasVariant": [group(hasVariant=variants())],
    "nested groups": [group(hasVariant=thing("ProductGroup", color="red", hasVariant=variants()))],
    "isVariantOf": [group(), *variants(isVariantOf=KETTLE)],
    "group ID": [group(productGroupID="K"), *variants(inProductGroupWithID="K")],
    "model": [thing("Product", "Kettle", model=variants("ProductModel"))],
}
each_way = pytest.mark.parametrize("things", WAYS.values(), ids=WAYS)


@each_way
def test_a_table_has_both_offers(things):
    write({"kettle.html": page(*things)})
    rows = md2rdf.table("Product", "site", base=SHOP, main=True, per="offer", columns="sku,price")
    assert [(row["sku"], row["price"]) for row in rows] == [("S", 10), ("L", 20)]


@each_way
@pytest.mark.parametrize(("shown", "expected"), [(10, 0), (20, 0), (15, 1)])
def test_the_page_may_show_either_price_and_no_other(things, shown, expected):
    html = page(*things) + f'<h1>Kettle</h1><p class="price">€{shown}.00</p><button>Add to cart</button>'
    findings = md2rdf.validate(md2rdf.extract(html, SHOP)).findings
    assert [each.code for each in findings].count("differs-from-page") == expected


def against_feed(things, *items):
    write({"kettle.html": page(*things)})
    lines = (f"{code},{SHOP}kettle.html,{price} EUR,in_stock,{gtin}\n" for code, price, gtin in items)
    Path("feed.csv").write_text("id,link,price,availability,gtin\n" + "".join(lines))
    findings = md2rdf.validate_site("site", base=SHOP, feed="feed.csv").findings
    return [each.property for each in findings if each.code == "differs-from-feed"]


@each_way
@pytest.mark.parametrize(
    ("code", "price", "expected"), [("L", 20, []), ("L", 10, ["price"]), ("7", 20, []), ("7", 15, ["price"])]
)
def test_a_feeds_item_is_compared_with_its_offer_or_else_with_both(things, code, price, expected):
    assert against_feed(things, (code, price, "")) == expected


def test_a_feed_and_a_table_give_the_products_gtin_to_the_same_offers():
    sizes = thing("Product", "Kettle", gtin13=GTIN, offers=[offer(10, size="S"), offer(20, size="L")])
    assert against_feed([sizes], ("7", 20, OTHER_GTIN)) == []
    selected = thing("Product", "Kettle", sku="S", gtin13=GTIN, offers=offers())
    assert against_feed([selected], ("S", 10, OTHER_GTIN), ("L", 20, OTHER_GTIN)) == ["gtin13"]


@pytest.mark.parametrize("link", [{"isVariantOf": KETTLE}, {"inProductGroupWithID": "K"}])
def test_a_variant_may_share_a_code_with_the_group_that_it_points_at(link):
    variant = thing("Product", "Family size", sku="L", gtin13=GTIN, **link)
    assert found_on({"a.html": page(group(productGroupID="K", sku="K", gtin13=GTIN), variant), "b.html": shop()}) == []


def test_an_only_offer_inside_an_aggregate_is_compared_across_pages():
    def kettle(price, currency):
        aggregate = thing("AggregateOffer", priceCurrency=currency, offers=thing("Offer", price=price))
        return thing("Product", "Kettle", "/#kettle", offers=aggregate)

    pages = {"a.html": kettle(10, "EUR"), "b.html": kettle(10, "EUR"), "c.html": kettle(12, "EUR")}
    assert found_on(pages | {"d.html": kettle(14, "USD")}) == [("c.html", "conflicting-values", "price")]
