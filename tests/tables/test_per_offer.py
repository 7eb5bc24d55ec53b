from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pyarrow.parquet
import pytest

import md2rdf
from tests.support import BASE, item, meta, run, script, warc

GTIN, OTHER_GTIN = "4006381333931", "036000291452"


def thing(kind, **properties):
    return {"@type": kind, **{"@id" if name == "id" else name: value for name, value in properties.items()}}


def offer(price=None, **properties):
    return thing("Offer", price=price, **properties)


def tee(**properties):
    return thing("Product", **{"name": "Tee", **properties})


def group(**properties):
    return thing("ProductGroup", name="Tee", **properties)


@pytest.fixture
def table(tmp_path):
    def of(*parts, kind="Product", per="offer", **keywords):
        (tmp_path / "page.html").write_text("".join(each if isinstance(each, str) else script(each) for each in parts))
        return md2rdf.table(kind, tmp_path / "page.html", base=BASE, per=per, **keywords)

    return of


@pytest.fixture
def rows(table):
    return lambda columns, *parts, **more: [tuple(row.values())[1:] for row in table(*parts, columns=columns, **more)]


def test_each_offer_has_its_own_values_and_its_products(rows):
    offers = [offer(25, sku="S", availability="OutOfStock"), offer(sku="M"), offer(20, sku="L", gtin12=OTHER_GTIN)]
    assert rows("name,brand.name,sku,gtin,price,availability", tee(brand="Good", gtin13=GTIN, offers=offers)) == [
        ("Tee", "Good", "S", None, 25, "OutOfStock"),
        ("Tee", "Good", "M", None, None, None),
        ("Tee", "Good", "L", OTHER_GTIN, 20, None),
    ]


def test_a_products_identifiers_go_to_the_variant_that_has_its_sku(rows):
    product = tee(sku="M", gtin13=GTIN, size="M", color="red", price=6, offers=[offer(sku="S"), offer(6, sku="M")])
    assert rows("gtin,size,color,price", product) == [(None, None, None, None), (GTIN, "M", "red", 6)]
    assert rows("size,color", product | {"sku": "RED"}) == [(None, "red"), (None, "red")]


def test_sellers_of_one_item_all_have_its_gtin(rows):
    offers = [offer(5, seller="A", sku="a", url="/a"), offer(6, seller="B", sku="b", url="/b")]
    assert rows("seller.name,sku,gtin", tee(gtin13=GTIN, offers=offers)) == [("A", "a", GTIN), ("B", "b", GTIN)]


def test_offers_inherit_none_of_several_codes_or_colours(rows):
    product = tee(sku=["a", "b"], gtin=[GTIN, OTHER_GTIN], color=["red", "blue"], mpn="T", offers=[offer(5), offer(6)])
    assert rows("sku,gtin,color,mpn", product) == [(None, None, None, "T")] * 2


@pytest.mark.parametrize(
    "product",
    [
        tee(offers=[offer(5, id="#offer", sku="a"), offer(6, id="#offer", sku="b")]),
        group(hasVariant=[tee(sku="a", offers=offer(5, id="#offer")), tee(sku="b", offers=offer(6, id="#offer"))]),
        group(hasVariant=[tee(id="#v", sku=sku, offers=offer(n, id="#o")) for sku, n in (("a", 5), ("b", 6))]),
    ],
)
def test_offers_and_variants_that_a_template_gives_one_id_stay_apart(rows, product):
    assert rows("sku,price", product, main=True) == [("a", 5), ("b", 6)]


def test_an_offer_that_is_described_twice_under_its_id_is_one(rows):
    offers = [offer("5.00", id="#offer"), offer(5, id="#offer", sku="a"), {"@id": "#offer"}]
    assert rows("sku,price,offers.@id", tee(offers=offers)) == [("a", 5, BASE + "#offer")]


def test_a_row_takes_the_currency_of_a_specification_with_its_price(rows):
    offers = [offer(price, priceSpecification={"price": 5, "priceCurrency": "EUR"}) for price in (5, 6)]
    assert rows("price,currency", tee(offers=offers)) == [(5, "EUR"), (6, None)]


def test_an_offers_values_replace_its_products(rows):
    product = tee(gtin13=GTIN, price=1, priceCurrency="USD", offers=offer(5, priceCurrency="EUR", gtin12=OTHER_GTIN))
    assert rows("price,currency,gtin,gtin13", product) == [(5, "EUR", OTHER_GTIN, None)]


def test_an_aggregate_offer_gives_its_terms_and_not_its_price(rows):
    inner = [offer(5, sku="S", availability="InStock"), offer(sku="M")]
    aggregate = thing("AggregateOffer", lowPrice=5, priceCurrency="EUR", availability="InStock", offers=inner)
    expected = [(5, "EUR", "InStock"), (None, "EUR", None)]
    assert rows("price,currency,availability", tee(offers=aggregate)) == expected
    assert rows("price,currency,availability", tee(offers=aggregate), kind="Offer") == expected


@pytest.mark.parametrize(
    ("beside", "expected"), [([], [(5, 9)]), ([offer(5)], [(5, None)]), ([offer(7)], [(5, 9), (7, None)])]
)
def test_a_bare_aggregate_offer_is_a_row_unless_others_have_its_price(rows, beside, expected):
    assert rows("price,highPrice", tee(offers=[thing("AggregateOffer", lowPrice=5, highPrice=9), *beside])) == expected


SMALL, LARGE = (
    thing("Product", id="#s", name="Tee S", sku="S", size="S", gtin13=GTIN, offers=offer(5)),
    thing("Product", id="#l", name="Tee L", sku="L"),
)
SHARED = {"brand": "Good", "sku": "TEE", "gtin12": OTHER_GTIN, "size": "S", "offers": offer(5)}


@pytest.mark.parametrize("main", [False, True])
@pytest.mark.parametrize(
    "parts",
    [
        [group(hasVariant=[SMALL, LARGE], **SHARED)],
        [tee(hasVariant=[SMALL, LARGE], **SHARED)],
        [*(each | {"isVariantOf": {"@id": "#g"}} for each in (SMALL, LARGE)), group(id="#g", **SHARED)],
        [group(productGroupID=7, **SHARED), *(each | {"inProductGroupWithID": "7"} for each in (SMALL, LARGE))],
        [group(id="#g", hasVariant=[each | {"isVariantOf": {"@id": "#g"}} for each in (SMALL, LARGE)], **SHARED)],
    ],
)
def test_variants_inherit_only_what_cannot_vary(rows, parts, main):
    assert rows("name,isVariantOf.name,brand.name,sku,size,gtin,price", *parts, main=main) == [
        ("Tee S", "Tee", "Good", "S", "S", GTIN, 5),
        ("Tee L", "Tee", "Good", "L", None, None, None),
    ]


@pytest.mark.parametrize("link", [{"inProductGroupWithID": "7"}, {"isVariantOf": group(productGroupID="7")}])
def test_the_main_variant_brings_its_siblings(rows, link):
    assert rows("sku", SMALL | link, LARGE | link, main=True) == [("S",), ("L",)]


def test_groups_nest_and_withhold_what_they_vary_by(rows):
    red = thing("ProductGroup", color="red", hasVariant=[thing("Product", sku="RS"), thing("Product", sku="RM")])
    top = group(variesBy="https://schema.org/pattern", pattern="dots", hasVariant=red)
    assert rows("name,color,pattern,sku", top) == [("Tee", "red", None, "RS"), ("Tee", "red", None, "RM")]


def test_a_groups_offer_goes_to_the_variant_that_it_names_or_else_has_a_row(rows):
    product = group(hasVariant=[SMALL, LARGE], offers=[offer(8, sku="L"), offer(9)])
    assert rows("sku,price", product) == [(None, 9), ("S", 5), ("L", 8)]


def test_item_offered_describes_a_variant(rows):
    offers = [offer(price, itemOffered=thing("Product", sku=size, size=size)) for price, size in ((5, "S"), (6, "M"))]
    product = tee(gtin13=GTIN, offers=thing("AggregateOffer", priceCurrency="EUR", offers=offers))
    assert rows("name,size,gtin,price,currency", product) == [
        ("Tee", "S", None, 5, "EUR"),
        ("Tee", "M", None, 6, "EUR"),
    ]


def test_item_offered_may_be_the_product_itself(rows):
    assert rows("name,gtin,price", tee(gtin13=GTIN, offers=offer(5, itemOffered=tee()))) == [("Tee", GTIN, 5)]
    assert rows("name,price", *(offer(each, itemOffered=tee(id="#t")) for each in (5, 6))) == [("Tee", 5), ("Tee", 6)]


def test_only_models_with_offers_are_variants(rows):
    models = [thing("ProductModel", sku=sku, offers=offer(price)) for sku, price in (("S", 5), ("M", 6))]
    assert rows("name,sku,price", tee(model=models)) == [("Tee", "S", 5), ("Tee", "M", 6)]
    product = tee(model=thing("ProductModel", name="T1"), offers=offer(5))
    assert rows("model.name,price", product, main=True) == [("T1", 5)]


def test_price_specifications_are_one_offer(rows):
    prices = [thing("UnitPriceSpecification", price=9, priceType="ListPrice"), thing("PriceSpecification", price=5)]
    assert rows("price,price_source", tee(offers=offer(priceSpecification=prices))) == [(5, "json-ld")]


def test_a_product_without_offers_keeps_its_row(rows):
    assert rows("sku,price", tee(sku="T"), thing("Product", name="Cap", price=3)) == [("T", None), (None, 3)]


def test_tickets_keep_their_events_name_and_url(rows):
    tickets = [offer(5, name="Stalls", url=BASE + "/1"), offer(9, name="Box", url=BASE + "/2")]
    assert rows("name,url,offers.name,price", thing("Event", name="Gig", url=BASE, offers=tickets), kind="Event") == [
        ("Gig", BASE, "Stalls", 5),
        ("Gig", BASE, "Box", 9),
    ]


def test_open_graph_completes_only_an_only_offer(rows):
    tags = '<meta property="og:price:amount" content="5"><meta property="og:availability" content="instock">'
    columns = "sku,price,availability,price_source"
    assert rows(columns, tags, tee(offers=offer(sku="S"))) == [("S", 5, "InStock", "opengraph")]
    assert [row[2] for row in rows(columns, tags, tee(offers=[offer(5, sku="S"), offer(5, sku="M")]))] == [None, None]


def test_an_offer_that_the_page_repeats_has_one_row(rows):
    assert rows("gtin,price", tee(gtin13=GTIN, offers=[offer(5, url=BASE), offer(5)])) == [(GTIN, 5)]
    tags, stray = '<meta property="og:type" content="product">', item("Offer", meta("price", "5.0"))
    assert rows("sku,price", tags, tee(sku="T", offers=offer(5)), stray) == [("T", 5)]
    assert rows("sku,price", tee(sku="T"), stray) == [("T", 5)]


def test_cycles_and_long_chains_of_variants_end(rows):
    chain = [tee(id=f"#{n}", sku=str(n), isVariantOf={"@id": f"#{(n + 1) % 1200}"}) for n in range(1200)]
    assert rows("sku", {"@graph": chain}) == [("1",)]


def test_default_columns_are_single_and_keep_what_a_variant_does_not_inherit(table):
    small, large = table(group(hasVariant=[SMALL, LARGE], **SHARED))
    assert (small["offers.price"], large["offers.price"], large["brand"]) == (5, None, "Good")
    assert (large["isVariantOf.name"], large["isVariantOf.sku"]) == ("Tee", "TEE")
    assert not [name for name in small if "hasVariant" in name or name == "isVariantOf.brand"]


@pytest.mark.parametrize("per", [None, "offer"])
def test_a_variants_row_does_not_list_its_siblings(table, per):
    variants = [tee(name=f"Tee {n}", isVariantOf={"@id": "#g"}, offers=offer(n + 1)) for n in range(30)]
    assert "Tee 7" not in str(table(group(id="#g", hasVariant=variants), per=per)[-1])


def test_only_offer_is_known(table):
    with pytest.raises(md2rdf.UsageError, match="per 'offer', not per 'variant'"):
        table(tee(), per="variant")


def test_the_command_and_batch(tmp_path):
    archive, folder = tmp_path / "crawl.warc.gz", tmp_path / "out"
    archive.write_bytes(warc([(BASE, script(tee(offers=[offer(5, sku="S"), offer(6, sku="M")])))]))
    printed = run("table", "Product", archive, "--per", "offer", "--columns", "sku,price", "-q").stdout
    assert printed.split()[1:] == [f"{BASE},S,5", f"{BASE},M,6"]
    md2rdf.batch(archive, output=folder, table="Product", columns="sku,price,fetched", per="offer")
    small, medium = pyarrow.parquet.read_table(next(folder.rglob("*.parquet"))).to_pylist()
    assert (small["sku"], medium["price"]) == ("S", Decimal(6))
    assert abs(datetime.now(UTC) - small["fetched"].replace(tzinfo=UTC)) < timedelta(minutes=5)
    with pytest.raises(md2rdf.Error, match='per was "offer"'):
        md2rdf.batch(archive, output=folder, table="Product", columns="sku,price,fetched")


@pytest.mark.parametrize("main", [False, True])
def test_a_mere_link_to_another_pages_variant_has_no_row(rows, main):
    elsewhere = [{"url": BASE + "/red"}, thing("Product", url=BASE + "/blue")]
    assert rows("name,price", group(hasVariant=[SMALL, *elsewhere]), main=main) == [("Tee S", 5)]
    assert rows("name,price", group(hasVariant=elsewhere), main=main) == [("Tee", None)]
    assert rows("name,price", thing("Product", url=BASE), main=main) == []
    assert rows("name,price", thing("Product", url=BASE, offers=offer(5)), main=main) == [(None, 5)]
