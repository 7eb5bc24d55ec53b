import gzip
import warnings
from pathlib import Path

import pytest

import md2rdf
from md2rdf.report.formats import REPORT_FORMATS
from tests.audit.commands import command
from tests.audit.sites import SHOP, page, thing, write
from tests.site import Site

COLUMNS = "id link price availability gtin sale_price sale_price_effective_date item_group_id".split()
GTIN, OTHER_GTIN = "4006381333931", "0036000291452"
SALE = {"sale_price": "19.90 EUR", "sale_price_effective_date": "2026-11-27T00:00+0100/2026-11-30T23:59+0100"}


def offer(price="24.90", availability="InStock", currency="EUR", **more):
    return thing(
        "Offer", price=price, priceCurrency=currency, availability=f"https://schema.org/{availability}", **more
    )


def product(*offers, name="Kettle", **more):
    return thing("Product", name, offers=list(offers or [offer()]), **more)


def item(id="K1", link="p/kettle/", price="24.90 EUR", availability="in_stock", **more):
    link = link if not link or "//" in link else SHOP + link
    return {"id": id, "link": link, "price": price, "availability": availability, **more}


def write_feed(*items):
    rows = [COLUMNS, *([each.get(name, "") for name in COLUMNS] for each in items)]
    Path("feed.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))


def audit(*inputs, feed="feed.tsv", today="2026-12-01", **keywords):
    """The rule's findings, and the notes."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        report = md2rdf.validate_site(*inputs, feed=feed, today=today, **keywords)
    return [each for each in report.findings if each.code == "differs-from-feed"], [str(each.message) for each in notes]


def findings(kettle, *items, others=(), **keywords):
    write({"p/kettle/index.html": kettle, **dict(others)})
    write_feed(*items)
    return audit("site", **{"base": SHOP, **keywords})[0]


def differing(*arguments, **keywords):
    return [each.property for each in findings(*arguments, **keywords)]


def test_a_finding_shows_both_sides():
    [found] = findings(product(offer("29.90")), item(link="p/kettle?utm_source=google"))
    assert found.message == 'price: "29.90 EUR" here, but the feed has "24.90 EUR" for item "K1"'
    assert (Path(found.input), found.value, found.severity) == (Path("site/p/kettle/index.html"), "29.90", "warning")
    [related] = found.related
    assert (related.input, related.span.line, related.message) == ("feed.tsv", 2, 'item "K1" has price 24.90 EUR')


@pytest.mark.parametrize(
    ("on_page", "in_feed", "expected"),
    [
        (offer(24.9), {}, []),
        (offer("24.899999"), {"price": "EUR 24,90"}, []),
        (offer("24.91"), {}, ["price"]),
        (offer("1299"), {"price": "1,299 EUR"}, []),
        (offer("1199"), {"price": "1.299,00 €"}, ["price"]),
        (offer("on request"), {}, []),
        (offer(currency="USD"), {}, ["priceCurrency"]),
        (offer(currency="CAD"), {"price": "$24.90"}, []),
        (offer(currency="USD"), {"link": "p/kettle/?currency=EUR"}, []),
        (offer(availability="LimitedAvailability"), {"availability": "In Stock"}, []),
        (offer(availability="SoldOut"), {"availability": "out of stock"}, []),
        (offer(availability="PreSale"), {"availability": "preorder"}, []),
        (offer(availability="MadeToOrder"), {}, []),
        (offer(availability="SoldOut"), {}, ["availability"]),
        (offer(availability="PreOrder"), {}, ["availability"]),
        (offer(gtin12="036000291452"), {"gtin": "36000291452"}, []),
        (offer(gtin13=GTIN), {"gtin": f"{OTHER_GTIN}, {GTIN}"}, []),
        (offer(gtin13=GTIN), {"gtin": OTHER_GTIN}, ["gtin13"]),
        (offer(gtin13=GTIN), {"gtin": f'="{OTHER_GTIN}"'}, ["gtin13"]),
        (offer(), {"gtin": GTIN}, []),
        (offer(), {"sale_price": "0.00 EUR"}, []),
        (offer(), {"sale_price": "19.90 EUR"}, ["price"]),
        (thing("AggregateOffer", lowPrice=20, highPrice=30), {}, []),
        (thing("AggregateOffer", lowPrice=25, highPrice=30), {}, ["lowPrice"]),
        (thing("Offer", priceSpecification=thing("UnitPriceSpecification", price=24.9)), {}, []),
        (
            offer(19, priceSpecification=thing("UnitPriceSpecification", price=24.9, priceType="ListPrice")),
            {},
            ["price"],
        ),
    ],
)
def test_values(on_page, in_feed, expected):
    assert differing(product(on_page), item(**in_feed)) == expected


@pytest.mark.parametrize(
    ("today", "wrong"),
    [("11-26", ["19.90"]), ("11-27", []), ("11-28", ["24.90"]), ("11-30", []), ("12-01", ["19.90"])],
)
def test_a_sale_price_holds_between_its_dates(today, wrong):
    prices = ("19.90", "24.90")
    assert [each for each in prices if findings(product(offer(each)), item(**SALE), today=f"2026-{today}")] == wrong


def test_a_sale_that_has_ended_is_named():
    [found] = findings(product(offer("19.90")), item(**SALE))
    assert found.message.endswith('whose sale at "19.90 EUR" ended on 2026-11-30')


@pytest.mark.parametrize(
    "kettle",
    [
        product(offer(10, sku="S"), offer(20, sku="L"), sku="S"),
        product(offer(10, url="?variant=1"), offer(20, url="/p/kettle?variant=2"), gtin13=GTIN),
        product(offer(10, gtin13=GTIN), offer(20, gtin13=OTHER_GTIN)),
        product(thing("AggregateOffer", lowPrice=10, highPrice=20, offers=[offer(10, sku="S"), offer(20, sku="L")])),
        thing("ProductGroup", "Kettle", hasVariant=[product(offer(10), sku="S"), product(offer(20), sku="L")]),
    ],
)
def test_each_variant_is_compared_with_its_own_item(kettle):
    def variants(small, large):
        yield item("S", "p/kettle/?variant=1&ref=g", small, gtin=GTIN)
        yield item("L", "p/kettle/?variant=2&ref=g", large, gtin=OTHER_GTIN)

    assert findings(kettle, *variants("10 EUR", "20 EUR")) == []
    assert [each.value for each in findings(kettle, *variants("20 EUR", "10 EUR"))] == ["10", "20"]


def test_variants_that_the_page_does_not_mark_up():
    items = [item(size, f"p/kettle/?size={size}", f"{price} EUR") for size, price in (("S", 10), ("L", 20))]
    assert differing(product(offer(10, sku="S")), *items) == []
    assert differing(product(offer(20)), *items) == []
    assert differing(product(offer(15)), *items) == ["price"]
    assert differing(product(offer(15)), items[0] | {"item_group_id": "K"}) == []
    assert differing(product(thing("AggregateOffer", lowPrice=10, highPrice=15)), *items) == ["lowPrice"]


def test_a_group_is_not_counted_as_one_of_its_variants():
    group = thing("ProductGroup", "Kettle", sku="K", hasVariant=[product(offer(10), name="Small kettle")])
    assert differing(group, item("S", price="10 EUR"), item("L", price="20 EUR")) == []
    assert differing(group, item("K", price="20 EUR")) == ["price"]


def test_two_offers_for_one_variant_share_the_products_gtin():
    kettle = product(offer(), offer(27, currency="USD", url="/p/kettle/"), gtin13=GTIN)
    assert differing(kettle, item(gtin=OTHER_GTIN)) == ["gtin13"]


def test_a_listing_is_not_a_product_without_an_item():
    others = {
        "all.html": product(),
        "new.html": product(name="Mug", url="/p/mug/"),
        "p/mug/index.html": product(name="Mug"),
    }
    assert [Path(each.input).parent.name for each in findings(product(), item(), others=others)] == ["mug"]


def test_an_item_whose_page_is_excluded_is_not_compared_with_another():
    others = {"trade/kettle/index.html": product(offer(20), sku="K1")}
    trade = item(link="trade/kettle/", price="20 EUR")
    assert findings(product(sku="K1"), trade, others=others, exclude="trade") == []


def test_microdata_and_a_page_that_only_redirects():
    kettle = """<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Kettle</h1>
    <p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><b itemprop="price">1.299,00 EUR</b></div>"""
    others = {"old.html": f'<link rel="canonical" href="{SHOP}p/kettle/">'}
    assert findings(kettle, item(link="old.html", price="1299 EUR"), others=others) == []
    assert [each.line for each in findings(kettle, item(link="old.html"), others=others)] == [2]


def test_related_and_listed_products_are_not_the_item():
    mug = product(offer("24.90"), name="Mug", url="/p/mug/")
    listing = thing("ItemList", itemListElement=[mug, product(offer(1), sku="K1", url="/p/kettle/")])
    found = findings(product(offer(30), isRelatedTo=mug), item(), others={"p/index.html": listing})
    assert [each.value for each in found] == ["30"]


@pytest.mark.parametrize("link", ["", "old/kettle", "https://clicks.example/?to=1"])
@pytest.mark.parametrize("code", [{"sku": "k1"}, {"gtin": GTIN}])
def test_without_its_link_an_item_is_found_by_identifier(link, code):
    assert differing(product(offer(30), **code), item(link=link, gtin=GTIN)) == ["price"]


def test_files_without_a_base_are_found_by_their_canonical_links():
    kettle = page(product(offer(30)), head=f'<link rel="canonical" href="{SHOP}kettle">')
    assert differing(kettle, item(link="kettle"), item("M1", "mug"), base=None) == ["price"]


def test_an_sku_means_nothing_on_another_site():
    for host, price in (("shop", "24.90"), ("rival", "30")):
        canonical = f'<link rel="canonical" href="https://{host}.example/p/kettle/">'
        write({f"{host}.html": page(product(offer(price), sku="K1"), head=canonical)})
    write_feed(item())
    assert audit("site") == ([], [])


@pytest.mark.parametrize("link", ["p/mug/", "p/mug?variant=7"])
def test_an_item_with_no_page(link):
    [found] = findings(product(), item(), item("M1", link))
    assert (found.input, found.line) == ("feed.tsv", 3)
    assert found.message == f'item "M1" links to "/{link}", which does not exist: the folder has no such file'


def test_a_page_that_would_not_have_been_seen_is_only_noted():
    write({"p/kettle/index.html": product(), "p/mug/index.html": product(name="Mug")})
    write_feed(item(), item("M1", "p/mug/"), item("T1", "https://other.example/t"), item("P1", "item.php?id=4"))
    found, [_, note] = audit("site", base=SHOP, exclude="p/mug")
    assert found == []
    assert note.startswith("3 of the feed's 4 items could not be paired")
    assert note.endswith("line 3")
    assert audit("site/p/kettle/index.html", base=SHOP + "p/kettle/")[0] == []


def test_a_product_without_a_price_is_noted():
    write({"p/kettle/index.html": thing("Product", "Kettle")})
    write_feed(item())
    found, [note] = audit("site", base=SHOP)
    assert (found, "could not be paired with a price" in note) == ([], True)


def test_a_link_that_the_server_refuses():
    with Site() as server:
        home = server.add("/", page(product(sku="K1")))
        write_feed(item(link=home + "gone"))
        assert audit(crawl=[home])[0] == []
        [found] = audit(crawl=[home], check_urls=True)[0]
    assert found.message.endswith("does not exist: the server answers HTTP 404")


def test_a_linked_page_without_a_product():
    assert differing("<h1>Kettle</h1>", item()) == ["offers"]


def test_a_product_with_no_item():
    others = {
        "p/mug/index.html": product(name="Mug"),
        "p/sold-out/index.html": product(offer(availability="OutOfStock"), name="Pan"),
        "p/hidden/index.html": page(product(name="Pot"), head='<meta name="robots" content="noindex">'),
        "de/kessel/index.html": page(product(name="Kessel"), lang="de"),
        "us/kettle/index.html": product(offer(currency="USD")),
        "sale/kettle/index.html": product(sku="K1"),
    }
    [found] = findings(product(), item(), others=others)
    assert found.message == '"Mug" is for sale here, but the feed has no item with its link, SKU or GTIN'


def test_values_that_cannot_be_read_are_reported_once():
    spoilt = [item(id, gtin="4.00638E+12", availability="yes") for id in "AB"]
    found = findings(product(gtin13=GTIN), *spoilt)
    assert [(each.input, each.line, each.property) for each in found] == [
        ("feed.tsv", 2, "availability"),
        ("feed.tsv", 2, "gtin"),
    ]
    assert found[1].message.endswith("so it was not compared; the same goes for 1 more item")


LINK = SHOP + "p/kettle/"
GOOGLE = 'xmlns:g="http://base.google.com/ns/1.0"'
SHIPPING = "<g:shipping><g:price>30 EUR</g:price></g:shipping>"
RSS = f"""<rss {GOOGLE}><channel><link>{SHOP}</link>
<item><title>Théière</title><g:id>K1</g:id><link><![CDATA[{LINK}]]></link>{SHIPPING}<g:price>
24.90 EUR</g:price></item></channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom" {GOOGLE}>
<entry><id>tag:1</id><g:id>K1</g:id><link rel="edit" href="{SHOP}"/><link href="{LINK}"/><g:price>24.90 EUR</g:price>
</entry></feed>"""
TSV = f'ID\ttitle\tLink\tPreis [price]\r\nK1\t"Big Théière\t{LINK}\t24.90 EUR\r\n\t\t\t\r\n'


@pytest.mark.parametrize(
    "content",
    [
        RSS.encode(),
        gzip.compress(RSS.encode("utf-8-sig")),
        f'<?xml version="1.0" encoding="ISO-8859-1"?>{RSS}'.encode("latin-1"),
        ATOM.encode(),
        TSV.encode("utf-16"),
        TSV.encode("cp1252"),
        f'id\ttitle\tlink\tprice\nK1\t"Two\nlines"\t{LINK}\t24.90 EUR\n'.encode(),
        f'"id","title","link","price"\n"K1","Two\nlines, ""big""","{LINK}","24.90 EUR"'.encode("utf-8-sig"),
        f"g:id;g:link;g:price\nK1;{LINK};24,90 EUR\n".encode(),
        f"id|link|price\rK1|{LINK}|24.90 EUR\r".encode(),
    ],
)
def test_formats(content):
    write({"p/kettle/index.html": product(offer(30))})
    Path("feed").write_bytes(content)
    [found] = audit("site", base=SHOP, feed="feed")[0]
    assert found.related[0].span.line == 2
    assert found.related[0].message.replace(",", ".") == 'item "K1" has price 24.90 EUR'


def test_lines_are_counted_past_a_title_and_values_of_several_lines():
    write({"p/kettle/index.html": product(offer(30))})
    Path("feed").write_text(f'\nExport\nid,title,link,price\nM1,"a\nb",,1 EUR\nK1,c,{LINK},24.90 EUR\n')
    assert audit("site", base=SHOP, feed="feed")[0][0].related[0].span.line == 6


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"\n", "it is empty"),
        (b"name,cost\nKettle,3\n", "neither XML nor a table"),
        (b"id,price\n", "no items"),
        (b"id,price\nK1,24,90\n", "line 2 has 3 values"),
        (b'id,price\nK1,"24.90\nK2,3\n', "line 2: .* not closed"),
        (b"id,price\nK\xe91,3\n", "line 2: id .* save the feed as UTF-8"),
        (b"PK\x03\x04", "save it as CSV"),
        (gzip.compress(RSS.encode())[:-20], "ended before"),
        (RSS[:-9].encode(), "line 3: it is not well-formed"),
        (b"<rss><channel><item><link>https://blog.example/</link></item></channel></rss>", "no item has a price"),
        (f'<!DOCTYPE rss [<!ENTITY a "b">]>{RSS}'.encode(), "entities are not expanded"),
        (f'<!DOCTYPE rss SYSTEM "rss.dtd">{RSS.replace("K1", "&a;")}'.encode(), "entities are not expanded"),
    ],
)
def test_a_feed_that_cannot_be_read(content, reason):
    Path("feed").write_bytes(content)
    write({"a.html": product()})
    with pytest.raises(md2rdf.SourceError, match=f"cannot read the feed feed: .*{reason}"):
        md2rdf.validate_site("site", feed="feed")


WHOLE = ("validate", "site", "--base", SHOP, "--fail-on", "warning")


@pytest.mark.parametrize("format", REPORT_FORMATS)
def test_every_format_has_both_kinds_of_place(format):
    findings(product(offer(30)), item(), item("M1", "p/mug/"))
    output = command(*WHOLE, "--feed", "feed.tsv", "--format", format, status=1).stdout
    assert "but the feed has" in output
    assert "the folder has no such file" in output


def test_the_setting_and_a_feed_that_is_missing():
    write({"p/kettle/index.html": product(offer(30))})
    Path("md2rdf.toml").write_text('feed = "feed.tsv"')
    result = command(*WHOLE, status=2)
    assert (result.stdout, "cannot read the feed" in result.stderr) == ("", True)
    write_feed(item())
    assert "but the feed has" in command(*WHOLE, status=1).stdout
    command(*WHOLE, "-o", "feed.tsv", "--format", "text", status=2)


def test_a_baseline_knows_the_findings_until_they_are_fixed():
    findings(product(offer(30)), item(), item("M1", "p/mug/"))
    command(*WHOLE, "--feed", "feed.tsv", "--write-baseline", "known.json")
    command(*WHOLE, "--feed", "feed.tsv", "--baseline", "known.json")
    command(*WHOLE, "--baseline", "known.json")
    write_feed(item(price="30 EUR"))
    command(*WHOLE, "--feed", "feed.tsv", "--baseline", "known.json", "--prune-baseline")
    assert "differs-from-feed" not in Path("known.json").read_text()
