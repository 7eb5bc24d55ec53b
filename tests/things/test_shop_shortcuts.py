import pickle
from datetime import UTC, datetime

import pytest

import md2rdf
from tests.support import BASE, item, meta, script, warc

GTIN, OTHER_GTIN = "4006381333931", "036000291452"


def tee(**properties):
    return script({"@type": "Product", "name": "Tee", **properties})


def offer(**properties):
    return {"@type": "Offer", **properties}


def product_in(html, **keywords):
    return md2rdf.extract(html, base=BASE, **keywords).main("Product")


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        *(({name: GTIN}, GTIN) for name in ("gtin", "gtin8", "gtin12", "gtin13", "gtin14")),
        ({"gtin": "N/A", "gtin8": "00000000", "gtin13": GTIN}, GTIN),
        ({"gtin13": int(GTIN)}, GTIN),
        ({"gtin13": "4 006381-333931"}, GTIN),
        ({"gtin": f"https://id.gs1.org/01/0{GTIN}/10/A7"}, "0" + GTIN),
        ({"gtin": "TEE-123", "gtin8": "123", "gtin12": "4.00638E+12", "offers": offer(gtin13=GTIN)}, GTIN),
        ({"gtin13": GTIN, "offers": offer(gtin12=OTHER_GTIN)}, GTIN),
        ({"offers": offer(gtin13=GTIN)}, GTIN),
        ({"offers": offer(itemOffered={"@type": "Product", "gtin13": GTIN})}, GTIN),
        ({"offers": [offer(gtin12=OTHER_GTIN), offer(price=5, gtin13=GTIN)]}, GTIN),
        ({"offers": [offer(gtin12=OTHER_GTIN), offer(price=5)]}, None),
        ({"hasVariant": {"@type": "Product", "gtin13": GTIN, "offers": offer(price=5, gtin13=GTIN)}}, None),
    ],
)
def test_gtin(properties, expected):
    assert product_in(tee(**properties)).get("gtin") == expected


def test_gtin_is_a_shortcut_further_along_a_path():
    assert product_in(tee(hasVariant={"@type": "Product", "gtin13": GTIN})).get("hasVariant.gtin") == GTIN


@pytest.mark.parametrize("tag", ["product:gtin", "product:ean", "product:upc"])
def test_gtin_from_open_graph(tag):
    tags = f'<meta property="og:type" content="product"><meta property="{tag}" content="{OTHER_GTIN}">'
    assert product_in(tags).get("gtin") == OTHER_GTIN


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"eligibleQuantity": {"minValue": 10}}, {}),
        ({"eligibleCustomerType": "http://purl.org/goodrelations/v1#Reseller"}, {}),
        ({}, {"priceType": "https://schema.org/SalePrice"}),
        ({"priceType": "https://schema.org/RegularPrice"}, {}),
        ({"priceType": "RRP"}, {}),
        ({"priceType": "SalePrice", "validForMemberTier": {"name": "Gold"}}, {}),
    ],
)
def test_the_price_is_what_anyone_pays_for_one(first, second):
    specifications = [{"price": 15, **first}, {"price": 20, **second}]
    assert product_in(tee(offers=offer(priceSpecification=specifications))).get("price") == 20


@pytest.mark.parametrize(("specified", "currency"), [(5, "EUR"), (4, None)])
def test_a_specification_of_the_same_price_gives_its_currency(specified, currency):
    product = product_in(tee(offers=offer(price=5, priceSpecification={"price": specified, "priceCurrency": "EUR"})))
    assert (product.get("price"), product.get("currency")) == (5, currency)


@pytest.mark.parametrize(
    ("written", "currency", "price"),
    [
        ("12.990", "CLP", "12990"),
        ("150.000", "IDR", "150000"),
        ("12990.000", "CLP", "12990.000"),
        ("990.00", "CLP", "990.00"),
        ("1.299", "EUR", "1.299"),
    ],
)
def test_a_point_groups_thousands_in_a_currency_that_is_written_so(written, currency, price):
    tags = (
        f'<meta property="og:price:amount" content="{written}"><meta property="og:price:currency" content="{currency}">'
    )
    for html in (tags, tee(offers=offer(price=written, priceCurrency=currency))):
        assert str(product_in(html).get("price")) == price


PRICE_TAG = '<meta property="product:price:amount" content="5">'
MICRODATA_OFFER = item("Product", meta("name", "Tee") + item("Offer", meta("price", "5"), 'itemprop="offers"'))


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (tee(offers=offer(price=5)) + PRICE_TAG, "json-ld"),
        (tee(offers=offer(availability="InStock")) + MICRODATA_OFFER, "microdata"),
        (tee() + PRICE_TAG, "opengraph"),
        (tee(offers=offer(price="Call us")), None),
    ],
)
def test_price_source(html, expected):
    assert product_in(html).get("price_source") == expected
    assert product_in(html, syntaxes=["all"]).get("price_source") == expected
    assert pickle.loads(pickle.dumps(product_in(html))).get("price_source") == expected


def trail(*steps):
    return script({"@type": "BreadcrumbList", "itemListElement": [{"@type": "ListItem", **step} for step in steps]})


OLD_STEP = '<a itemscope itemtype="http://data-vocabulary.org/Breadcrumb"><b itemprop="title">{}</b></a>'
OLD_RDFA_STEP = '<b typeof="v:Breadcrumb"><a href="/" rel="v:url" property="v:title">{}</a><i rel="v:child">'


@pytest.mark.parametrize(
    "html",
    [
        trail({"position": 10, "name": "Tops"}, {"position": "2", "item": {"@id": "/", "name": "Home"}}),
        trail({"item": BASE}) + trail({"name": "Home"}, {"name": "Tops"}) + trail({"name": "Sale"}),
        trail(*({"item": {"@id": "/", "name": name}} for name in ("Home", "Tops", ""))),
        script({"@type": "WebPage", "breadcrumb": "Home > Tops"}),
        OLD_STEP.format("Home") + OLD_STEP.format("Tops"),
        '<p xmlns:v="http://rdf.data-vocabulary.org/#">' + OLD_RDFA_STEP.format("Home") + OLD_RDFA_STEP.format("Tops"),
    ],
)
def test_breadcrumbs_are_the_pages_trail(html):
    assert product_in(html + tee()).all("breadcrumbs") == ["Home", "Tops"]


def test_fetched_is_the_time_of_the_capture_in_utc(tmp_path):
    head, _, rest = warc([(BASE, tee())], gzipped=False).partition(b"WARC-Date: ")
    (tmp_path / "a.warc").write_bytes(head + b"WARC-Date: 2024-05-01T12:00:00.5+02:00\r" + rest.partition(b"\r")[2])
    (tmp_path / "b.html").write_text(tee())
    rows = md2rdf.table("Product", tmp_path / "a.warc", tmp_path / "b.html", columns="fetched")
    assert [row["fetched"] for row in rows] == [datetime(2024, 5, 1, 10, tzinfo=UTC), None]


def test_fetched_from_a_server_and_from_the_cache(site):
    def dated(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\nDate: Wed, 01 Jan 2020 10:00:00 GMT\r\n\r\n" + tee().encode())

    start = datetime.now(UTC).replace(microsecond=0)
    [live] = md2rdf.table("Product", site.add("/", dated), columns="fetched")
    [cached] = md2rdf.table("Product", site.url, columns="fetched", fetching=md2rdf.Fetching(offline=True))
    assert live["fetched"] >= start
    assert cached["fetched"] == datetime(2020, 1, 1, 10, tzinfo=UTC)


@pytest.mark.parametrize("kind", ["", "website", "product"])
def test_open_graphs_availability_completes_a_price_whatever_the_pages_type(kind):
    tags = f'<meta property="og:type" content="{kind}"><meta property="product:availability" content="out of stock">'
    product = product_in(tags + tee(offers=offer(price=5)))
    assert (product.get("price"), product.get("availability")) == (5, "OutOfStock")
    assert (product_in(tags) is not None) == (kind == "product")
