import pytest

import md2rdf
from tests.support import BASE, item, meta, script


def a(kind, name=None, **properties):
    return {"@type": kind, "name": name, **properties}


def product(name, **properties):
    return a("Product", name, offers={"@type": "Offer", "price": 5}, **properties)


def main(head, *things, kind=None):
    found = md2rdf.extract(head + script({"@graph": things}), base=BASE).main(kind)
    return found and found.get("name")


def title(text):
    return f"<title>{text}</title>"


SITE = [
    a("WebSite", "Acme", potentialAction=a("SearchAction")),
    a("Organization", "Acme", url="https://example.org/", logo="/logo.png", telephone="1", email="a@example.org"),
    a("BreadcrumbList", itemListElement=[a("ListItem", "Home")]),
    a("WebPage", "Kettle", url=BASE),
]
FULL = {"sku": "1", "color": "red", "brand": "Acme", "description": "Hot"}
CUP, PAN = product("Cup"), product("Pan")
GROUP = {"isVariantOf": {"@id": "#group"}}


@pytest.mark.parametrize("kind", [None, "Product"])
@pytest.mark.parametrize(
    ("head", "things"),
    [
        pytest.param("", [product("Kettle")], id="alone"),
        pytest.param(title("Der Kessel"), [product("Kettle", url="/en/kettle", **FULL)], id="too full for a teaser"),
        pytest.param(title("Shop"), [product("Kettle", url="/kettle")], id="a title that says nothing"),
        pytest.param("", [CUP, a("ItemPage", mainEntity=product("Kettle"))], id="mainEntity"),
        pytest.param("", [CUP, product("Kettle", mainEntityOfPage=BASE)], id="mainEntityOfPage"),
        pytest.param("", [product("Cup", url="/cup", **FULL), product("Kettle", url=BASE + "#top")], id="its URL"),
        pytest.param('<link rel="canonical" href="/k/">', [CUP, product("Kettle", url="/k")], id="the canonical URL"),
        pytest.param(title("Kettle | Acme"), [product("Cup", **FULL), product("Kettle"), PAN], id="the title"),
        pytest.param(title("Kettle"), [product("Kettle lid"), product("Kettle")], id="the exact title"),
        pytest.param("<h1>KETTLE</h1>", [CUP, product("Kettle")], id="the heading"),
        pytest.param("", [CUP, product("Kettle", **FULL), PAN], id="fullness"),
        pytest.param("", [product("Kettle", isRelatedTo=product("Cup", **FULL))], id="related"),
        pytest.param("", [a("ItemList", itemListElement=[product("Cup", **FULL)]), product("Kettle")], id="a list"),
        pytest.param("", [a("ProductGroup", "Kettle", hasVariant=[CUP, PAN])], id="variants inside"),
        pytest.param("", [CUP | GROUP, PAN | GROUP, a("ProductGroup", "Kettle", id="#group")], id="variants beside"),
        pytest.param("", [product("Kettle", isVariantOf=a("ProductGroup", "Kettles", **FULL))], id="one variant"),
        pytest.param(title("Kettle"), [a("Review", "Good", itemReviewed=product("Kettle"))], id="reviewed"),
    ],
)
def test_evidence_for_a_product(head, things, kind):
    assert main(head, *SITE, *things, kind=kind) == "Kettle"


@pytest.mark.parametrize(
    ("head", "things"),
    [
        pytest.param("", [CUP, PAN], id="side by side"),
        pytest.param("", [a("ItemList", itemListElement=[a("ListItem", item=CUP)])], id="a list of one"),
        pytest.param("", [a("CollectionPage", mainEntity=a("ItemList", itemListElement=[CUP, PAN]))], id="a list"),
        pytest.param("", [a("CollectionPage", mainEntity=[CUP, PAN])], id="several main entities"),
        pytest.param("", [product("Cup", url=BASE), product("Pan", url=BASE)], id="all at this address"),
        pytest.param(
            title("Tea cup sets"), [product("Red tea cup"), product("Big blue tea cup")], id="all like the title"
        ),
        pytest.param(title("Garden tools"), [product("Garden tools set", url="/set"), PAN], id="one like the title"),
        pytest.param(title("Our history"), [product("Cup", url="/cup")], id="a teaser"),
        pytest.param("", [a("NewsArticle", "News", isPartOf=a(["CreativeWork", "Product"], "Paper"))], id="a paywall"),
    ],
)
def test_no_main_product(head, things):
    assert main(head, *SITE, *things, kind="Product") is None


POST = a("Article", "Sunday notes", id="#post", mainEntityOfPage=BASE, author=a("Person", "A"))


@pytest.mark.parametrize(
    ("head", "things", "name"),
    [
        (title("Acme | About"), [], None),
        (title("Sunday notes"), [POST], "Sunday notes"),
        (title("Sunday notes"), [POST, a("Recipe", "Soup", isPartOf={"@id": "#post"})], "Soup"),
        (title("Sunday notes"), [POST, CUP, a("VideoObject", "Sunday notes")], "Sunday notes"),
        (title("Sunday notes"), [POST | {"about": a("Event", "Sunday")}], "Sunday notes"),
        (title("Hot soup"), [a("HowTo", "Hot soup"), a("Recipe", "Very hot soup", **FULL)], "Very hot soup"),
        (title("Soup"), [a("FAQPage", mainEntity=a("Question", "Soup?")), a("Recipe", "Broth")], "Broth"),
        (title("Bistro"), [a("Restaurant", "Bistro", url=BASE), a("Event", "Jazz")], "Bistro"),
        (title("Bistro - Menu"), [a("Restaurant", "Bistro")], "Bistro"),
        ("", [a("ProfilePage", mainEntity=a("Person", "B"))], "B"),
        ("", [a("JobPosting", "Cook", hiringOrganization=a("Organization", "Inn", **FULL))], "Cook"),
        (title("铜水壶_商店"), [product("茶杯"), product("铜水壶")], "铜水壶"),
    ],
)
def test_the_subject_of_a_page(head, things, name):
    assert main(head, *SITE, *things) == name


def test_an_author_is_not_what_a_page_is_about():
    assert main("", POST, kind="Person") is None


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_a_product_inside_the_page_item(parser):
    html = title("Kettle") + item(
        "WebPage", item("Product", meta("name", "Cup")) + item("Product", meta("name", "Kettle"))
    )
    assert md2rdf.extract(html, parser=parser).main().get("name") == "Kettle"


def trail(*items):
    return a("BreadcrumbList", itemListElement=[a("ListItem", item=each) for each in items])


@pytest.mark.parametrize("kind", [None, "Product"])
@pytest.mark.parametrize(
    "things",
    [
        pytest.param([trail({"@id": BASE, "name": "Ket…"}), product("Kettle", **{"@id": BASE})], id="a label"),
        pytest.param([trail("/", BASE), product("Kettle", **{"@id": BASE})], id="a URL"),
        pytest.param([trail({"@id": "#it"}), product("Kettle", **{"@id": "#it"})], id="a reference"),
        pytest.param([trail(BASE), a("Product", "Kettle", **{"@id": BASE})], id="only a name"),
        pytest.param([trail(BASE), a("WebPage", mainEntity=product("Kettle"), **{"@id": BASE})], id="its page"),
        pytest.param([trail(a("Product", "Kitchen", **{"@id": "/kitchen"})), product("Kettle")], id="a mistyped step"),
    ],
)
def test_a_breadcrumb_does_not_hide_what_it_points_at(things, kind):
    assert main("", *things, kind=kind) == "Kettle"


def test_what_a_breadcrumb_points_at_is_outermost_unless_it_is_only_a_label():
    home = a("WebPage", "Home", **{"@id": "/"})
    html = script({"@graph": [trail(home, {"@id": BASE, "name": "Ket…"}), product("Kettle", **{"@id": BASE})]})
    breadcrumb, kettle = md2rdf.extract(html, BASE).things()
    assert (breadcrumb.types, kettle.all("name")) == (("BreadcrumbList",), ["Kettle", "Ket…"])
