"""The rules that compare a site's pages, and the look-alikes that they must leave alone."""

from pathlib import Path

import pytest

import md2rdf
from tests.audit.sites import SHOP, found_on, page, shop, site_findings, thing
from tests.support import item, meta, warc

GTIN, OTHER_GTIN = "2000000000015", "2000000000022"


def product(name="Kettle", id="/kettle#product", price=None, currency="EUR", **more):
    offer = {"@type": "Offer", "price": price, "priceCurrency": currency, **more.pop("offer", {})}
    return thing("Product", name, id, **({"offers": offer} if price else {}), **more)


def two_against_one(usual, odd):
    return {"a.html": usual, "b.html": odd, "c.html": usual}


def test_a_conflict_is_on_the_page_that_departs_and_shows_both_sides():
    [finding] = site_findings(two_against_one(shop(), shop("My Store")))
    assert finding.message == 'the name of this Organization is "My Store" here, but "Copper Works" on 2 other pages'
    assert (finding.input, finding.value, finding.line) == ("site/b.html", "My Store", 6)
    [related] = finding.related
    assert (related.input, related.message, related.span.line) == ("site/a.html", 'name is "Copper Works"', 6)


CDN = "https://cdn.example/"


@pytest.mark.parametrize(
    ("usual", "odd", "name"),
    [
        (shop(logo=CDN + "logo.png"), shop(logo=thing("ImageObject", url=CDN + "old.png")), "logo"),
        (shop(id=None, logo=CDN + "logo.png"), shop(id=None, logo=CDN + "old.png"), "logo"),
        (shop(telephone="+44 20 7946 0001"), shop(telephone="+44 20 7946 0002"), "telephone"),
        (shop(address={"postalCode": "N1 1AA"}), shop(address={"postalCode": "E2 2BB"}), "postalCode"),
        (shop(), page(shop("My Store"), thing("Offer", seller=shop())), "name"),
        (shop(id=None, logo=CDN + "logo.png"), shop("My Store", None, logo=CDN + "logo.png"), "name"),
        (shop(url=SHOP), thing("Article", publisher=shop("My Store", None, url=SHOP)), "name"),
        (thing("WebSite", "Copper Works", url=SHOP), thing("WebSite", "My Store", url=SHOP), "name"),
        (product(price="49.90"), product(price="39.90"), "price"),
        (product(price="5", offer={"itemCondition": "NewCondition", "seller": shop()}), product(price="6"), "price"),
        (
            product(price="5", offer={"itemCondition": "NewCondition"}),
            product(price="6", offer={"itemCondition": "http://schema.org/NewCondition"}),
            "price",
        ),
        (product(id=None, price="5", gtin13=GTIN), product(id=None, price="6", gtin="0" + GTIN), "price"),
        (
            product(price="5", offer={"availability": "https://schema.org/InStock"}),
            product(price="5", offer={"availability": "SoldOut"}),
            "availability",
        ),
        (
            thing("Event", "Fair", "/fair#it", startDate="2030-05-01"),
            thing("Event", "Fair", "/fair#it", startDate="2030-06-01"),
            "startDate",
        ),
    ],
)
def test_values_that_conflict(usual, odd, name):
    assert found_on(two_against_one(usual, odd)) == [("b.html", "conflicting-values", name)]


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        (shop(), shop("COPPER WORKS Ltd.")),
        (shop("Pots & Pans"), shop("Pots &amp; Pans")),
        (shop(), shop(["Kupferwerk", "Copper Works"])),
        (shop(), page(shop("Kupferwerk", logo=CDN + "de.png"), lang="de")),
        (shop(logo=CDN + "logo.png"), shop(logo=CDN + "logo-300x60.webp?v=2")),
        (shop(id=None, logo=CDN + "logo.png"), thing("Article", publisher=shop(id=None, logo=CDN + "wide.png"))),
        (shop(telephone="+44 20 7946 0001"), shop(telephone="020 7946 0001")),
        (product(price="49.90"), product(price=49.9)),
        (product(price="49.90"), product(price="59", currency="USD")),
        (product("Copper kettle, two litres"), product("Copper kettle")),
        *(
            (product(price="5", offer={name: one}), product(price="6", offer={name: other}))
            for name, one, other in [
                ("itemCondition", "NewCondition", "UsedCondition"),
                ("eligibleRegion", "IE", "MT"),
                ("seller", thing("Organization", "Acme"), thing("Organization", "Bolt")),
            ]
        ),
        (
            product(price="5", offer={"availability": "InStock"}),
            product(price="5", currency="GBP", offer={"availability": "SoldOut"}),
        ),
        (
            product("Kettle", None, "5", sku="N", gtin=GTIN, offer={"itemCondition": "NewCondition"}),
            product("Kettle, used", None, "3", sku="U", gtin=GTIN, offer={"itemCondition": "UsedCondition"}),
        ),
        (product(price="5", color="red"), product(price="6", color="blue")),
        (product(price="5"), product(price="6", offer={"url": "?variant=2"})),
        (thing("CollectionPage", "Pots, page 2 of 3", "/pots"), thing("CollectionPage", "Pots, page 3 of 3", "/pots")),
        (
            thing("WebPage", "All our kettles | Copper Works", "/a"),
            thing("BreadcrumbList", itemListElement=thing("ListItem", item={"@id": "/a", "name": "Boilers"})),
        ),
        (
            thing("Event", "Fair", "/fair#it", startDate="2030-05-01T23:00:00-05:00"),
            thing("Event", "Fair", "/fair#it", startDate="2030-05-02T04:00:00Z"),
        ),
        (shop(), shop(id=None)),
        (shop(url=SHOP), thing("Article", author=shop("News desk", None, url=SHOP))),
        (shop(logo=CDN + "logo.png"), thing("Store", "Leeds", logo=CDN + "logo.png", address="1 Kirkgate")),
        (thing("Person", "Ines", "/#owner"), page(thing("Person", "Ines", "/#owner"), thing("Person", "Ines", "/#by"))),
        (shop(), page(product(id=None, sku="K", gtin=GTIN), product("Kettle - Default", None, sku="7", gtin=GTIN))),
        (
            product("Big kettle red", None, sku="K", gtin=GTIN),
            product("Big kettle tan", None, sku="K", gtin=OTHER_GTIN),
        ),
        (shop(), page(shop(id="/de/#shop"), lang="de")),
        (shop(), thing("Store", "Copper Works", "/#branch")),
        (shop(), shop(id="https://registry.example/7", sameAs=SHOP + "#shop")),
        (product(id=None, gtin13=GTIN), page(product("Wasserkessel", None, gtin13=GTIN), lang="de")),
        (product("Copper kettle, red", None, sku="K"), product("Copper kettle, blue", None, sku="K")),
        (product(id=None, sku="K", url="/a"), product("Our best boiler", None, sku="K", url="/a")),
        (thing("Article", "Home - Copper Works", "/#text"), thing("Article", "Home - Copper Shop", "/#text")),
    ],
)
def test_what_only_looks_like_a_mistake(usual, odd):
    assert found_on(two_against_one(usual, odd)) == []


def test_a_right_name_under_one_id_does_not_excuse_a_wrong_one_under_another():
    seller = shop(id="/#seller", sameAs=SHOP + "#shop")
    pages = two_against_one(page(shop(), seller), page(shop(), seller | {"name": "My Store"}))
    assert found_on(pages) == [("b.html", "conflicting-values", "name")]


def test_a_breadcrumbs_label_is_no_name_of_the_shop_that_has_the_home_page_as_its_id():
    trail = thing("BreadcrumbList", itemListElement=thing("ListItem", item={"@id": SHOP, "name": "Home"}))
    listing = page(trail, thing("WebSite", "Copper Works", url=SHOP))
    selling = page(trail, thing("Offer", seller=shop(id=SHOP)))
    assert found_on({"a.html": listing, "b.html": selling, "c.html": selling}) == []
    for linking in (listing, page(trail, thing("ReadAction", target={"@id": SHOP}))):
        assert found_on({"a.html": linking, "b.html": shop(id=SHOP), "c.html": shop(id=SHOP)}) == []


def test_branches_with_one_name_and_one_id_share_that_id():
    pages = {
        f"{number}.html": thing("Store", "Copper Works", "/#store", address={"streetAddress": f"{number} High Street"})
        for number in (1, 2, 3)
    }
    assert found_on(pages) == [(name, "shared-id", "@id") for name in pages]


def test_a_language_in_the_path_marks_a_translation():
    assert found_on({"en/a.html": shop(), "de/a.html": shop("Kupferwerk")}) == []


def test_between_two_pages_the_things_own_is_believed():
    pages = {"all.html": product(price="5"), "kettle/index.html": product(price="6")}
    assert found_on(pages) == [("all.html", "conflicting-values", "price")]


def test_a_shared_id_is_reported_at_each_id_and_is_no_conflict():
    microdata = item("Product", meta("name", "Ladle"), ' itemid="/#product"')
    pages = {"a.html": product(id="/#product"), "b.html": product("Teapot", "/#product"), "c.html": page() + microdata}
    findings = site_findings(pages)
    assert [each.code for each in findings] == ["shared-id"] * 3
    for each in findings:
        line = Path(each.input).read_text().splitlines()[each.span.line - 1]
        assert line[each.span.column - 1 : each.span.end_column - 1] == "/#product"
        assert each.related[0].input != each.input


@pytest.mark.parametrize("kind", ["Organization", "Person", "WebSite"])
def test_a_split_is_on_the_pages_with_the_rarer_id(kind):
    pages = two_against_one(thing(kind, "Ines Marlow", "/#one"), thing(kind, "Ines Marlow", "/#two"))
    assert found_on(pages) == [("b.html", "split-entity", "@id")]


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ({"sku": "K-1"}, {"sku": "K-1"}, ["sku", "sku"]),
        ({"gtin13": GTIN, "price": "5"}, {"gtin": "0" + GTIN, "price": "6"}, ["gtin13", "gtin"]),
        ({"gtin13": GTIN}, {"price": "6", "offer": {"gtin13": GTIN}}, ["gtin13", "gtin13"]),
    ],
)
def test_one_identifier_on_two_products(first, second, names):
    pages = {"a.html": product(id=None, **first), "b.html": product("Teapot", None, **second)}
    assert found_on(pages) == [(path, "duplicate-identifier", name) for path, name in zip(pages, names, strict=True)]


def test_similar_names_are_two_products_if_their_other_codes_differ():
    pages = {f"{n}.html": product(f"Copper kettle {n}", None, sku=f"K-{n}", gtin13=GTIN) for n in (1, 2)}
    assert [code for _, code, _ in found_on(pages)] == ["duplicate-identifier"] * 2


def test_the_variants_of_a_product_may_share_its_sku():
    variants = [
        product(name, None, sku="K", gtin13=gtin) for name, gtin in (("Small red", GTIN), ("Large blue", OTHER_GTIN))
    ]
    assert found_on({"a.html": thing("ProductGroup", "Kettle", sku="K", hasVariant=variants), "b.html": shop()}) == []


def stating(url, *things):
    return page(*things, head=f'<link rel="canonical" href="{url}">')


def test_only_the_pages_of_one_site_are_compared():
    kettle, teapot = product(id=None, sku="1"), product("Teapot", None, sku="1")
    pages = {"a.html": stating(SHOP + "a", kettle), "b.html": page(teapot)}
    assert len(found_on(pages, base=None)) == 2
    assert found_on({"c.html": stating("https://other.example/c", teapot)}, base=None) == []


def test_files_without_any_url_are_one_site():
    pages = two_against_one(shop(id=SHOP + "#shop"), shop(id=SHOP + "#org"))
    assert found_on(pages, base=None) == [("b.html", "split-entity", "@id")]


def products(count, **keywords):
    return {f"p/{n}/index.html": page(product(f"Pot {n}", None), **keywords) for n in range(count)}


def test_a_page_without_its_siblings_type():
    [finding] = site_findings(products(9) | {"p/odd.html": page()})
    assert (finding.input, finding.type, finding.related[0].input) == (
        "site/p/odd.html",
        "Product",
        "site/p/0/index.html",
    )
    assert finding.message == "this page has no Product, which 9 of the 10 pages in its folder have"


def test_breadcrumbs_are_expected_and_a_video_is_not():
    full = page(thing("Recipe", video=thing("VideoObject")), thing("BreadcrumbList"))
    pages = {f"p/{n}.html": full for n in range(20)} | {"p/bare.html": thing("Recipe")}
    pages["p/no-video.html"] = page(thing("Recipe"), thing("BreadcrumbList"))
    assert [(each.input, each.type) for each in site_findings(pages)] == [("site/p/bare.html", "BreadcrumbList")]


def test_too_few_siblings_are_no_evidence():
    assert found_on(products(8) | {"p/odd.html": page()}) == []


@pytest.mark.parametrize(
    "odd",
    [
        page(thing("CollectionPage"), body='class="product id-7"'),
        page(thing("Vehicle", "Cart"), body='class="product id-7"'),
        page(body='class="page"'),
        page(body='class="product"', head='<meta name="robots" content="noindex">'),
        page(body='class="product"', head='<meta http-equiv="refresh" content="0; url=/p/1/">'),
    ],
)
def test_a_page_of_another_kind_lacks_nothing(odd):
    siblings = products(20, body='class="product id-1"') | {"p/index.html": page(body='class="product"')}
    pages = siblings | {"p/odd.html": odd, "p/bare.html": page(body='class="id-9 product"')}
    assert found_on(pages) == [("p/bare.html", "missing-markup", None)]


@pytest.mark.parametrize(("header", "is_reported"), [("noindex", False), ("otherbot: noindex", True)])
def test_a_page_that_a_header_keeps_out_of_the_index_lacks_nothing(header, is_reported):
    siblings = [(SHOP + path, html) for path, html in products(20, body='class="product"').items()]
    bare = (SHOP + "p/bare.html", page(body='class="product"'), {"X-Robots-Tag": header})
    Path("site.warc.gz").write_bytes(warc([*siblings, bare]))
    codes = [each.code for each in md2rdf.validate_site("site.warc.gz").findings]
    assert ("missing-markup" in codes) == is_reported
