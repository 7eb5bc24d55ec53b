import pickle
import random

import pytest

import md2rdf
from md2rdf.linking.linker import Linking
from md2rdf.linking.mention_reader import mentions_in
from md2rdf.linking.mentions import Text
from md2rdf.pages.page import record_of
from md2rdf.rdf.graph import Graph
from md2rdf.things.view import PageView
from tests.support import real_pages, script

A, B = "https://a.example/", "https://b.example/"
GTIN, OTHER_GTIN = "4006381333931", "4006381333948"
ORCID, OTHER_ORCID = "https://orcid.org/0000-0002-1825-0097", "https://orcid.org/0000-0001-5109-3700"


def thing(kind, name=None, id=None, **more):
    return {"@type": kind, **({"name": name} if name else {}), **({"@id": id} if id else {}), **more}


def product(name=None, **more):
    return thing("Product", name, **more)


def person(name=None, **more):
    return thing("Person", name, **more)


def company(name=None, **more):
    return thing("Organization", name, **more)


def by(author, kind="Article"):
    return thing(kind, author=author)


def branch(street, id=None):
    return thing("Store", "Acme", id, url=A, address=thing("PostalAddress", streetAddress=street))


def trail(id, label):
    return thing("BreadcrumbList", itemListElement=[thing("ListItem", item={"@id": id, "name": label})])


def graph_of(url, value):
    return record_of(md2rdf.extract(script(value), url, mode="clean")).cleaned


def linked(*pages):
    """Each page is a thing on site A, or a pair of a URL and a thing. The order of the pages must not matter."""
    pairs = [page if isinstance(page, tuple) else (A, page) for page in pages]
    urls = [url + str(number) if url.endswith("/") else url for number, (url, _) in enumerate(pairs)]
    mentions = [mentions_in(PageView(graph_of(url, value))) for url, (_, value) in zip(urls, pairs, strict=True)]
    linking = Linking(pickle.loads(pickle.dumps(mentions)))
    assert rows(linking) == rows(Linking(reversed(mentions)))
    assert len({entity.id for entity in linking.entities}) == len(linking.entities)
    return linking


def rows(linking):
    return [(each.id, each.other_ids, each.types, each.name, each.pages, each.evidence) for each in linking.entities]


def groups(kind, *pages):
    """For each entity, the numbers of its pages: "01 2" is two entities."""
    found = (entity for entity in linked(*pages).entities if entity.is_a(kind))
    return " ".join(sorted("".join(sorted(url[-1] for url in entity.pages)) for entity in found))


PRODUCTS = {
    "an id": ("01", product("Kettle", id=A + "k#it"), product("Copper kettle", id=A + "k#it")),
    "a bare reference": ("01", product("Kettle", id=A + "k#it"), thing("Review", itemReviewed={"@id": A + "k#it"})),
    "a name is nothing": ("0 1", product("Kettle"), product("Kettle")),
    "a template's id": ("0 1 2", *(product(name, id="/#product") for name in ("Kettle", "Pan", "Pot"))),
    "a template's id on two": ("0 1", product("Kettle", id="/#product"), product("Pan", id="/#product")),
    "a pasted id": ("0 1 2", *(product(name, id=A + "k#it") for name in ("Kettle", "Pan", "Pot"))),
    "a template's id and URL": ("0 1", product("Kettle", id="/#it", url=A), product("Pan", id="/#it", url=A)),
    "an id on two sites": ("0 1", product("Kettle", id="urn:x:1"), (B, product("Pan", id="urn:x:1"))),
    "an id and two GTINs": ("0 1", product("K", id=A + "k", gtin=GTIN), product("K", id=A + "k", gtin=OTHER_GTIN)),
    "any length of GTIN": ("01", product("Kettle", gtin13=GTIN), (B, product("Kessel", gtin14="0" + GTIN))),
    "the only offer's GTIN": ("01", product(gtin=GTIN), (B, product(offers=thing("Offer", gtin13=GTIN)))),
    "one of two offers": ("0 1", product(gtin=GTIN), product(offers=[thing("Offer", gtin=GTIN), thing("Offer")])),
    "an ISBN is a GTIN": ("01", product(gtin13="9780306406157"), (B, thing("Book", isbn="0-306-40615-2"))),
    "a wrong check digit": ("0 1", product("Kettle", gtin="4006381333930"), (B, product("Pan", gtin="4006381333930"))),
    "zeros": ("0 1", product("Kettle", gtin="0" * 13), (B, product("Pan", gtin="0" * 13))),
    "an example GTIN": ("0 1", product("Kettle", gtin="1234567890128"), (B, product("Pan", gtin="1234567890128"))),
    "a translation": ("01", product("Kettle", gtin=GTIN, sku="1"), product("Kessel", gtin=GTIN, sku="1")),
    "a copied GTIN": ("0 1", product("Kettle", gtin=GTIN, sku="1"), product("Pan", gtin=GTIN, sku="2")),
    "two GTINs fit two": ("0 1 2", product(gtin=GTIN), product(gtin=[GTIN, OTHER_GTIN]), product(gtin=OTHER_GTIN)),
    "an SKU in one shop": ("01", product("Kettle", sku="1"), product("Kettle", sku="1")),
    "an SKU in two shops": ("0 1", product("Kettle", sku="1"), (B, product("Kettle", sku="1"))),
    "a copied SKU": ("0 1", product("Kettle", sku="1"), product("Pan", sku="1")),
    "a URL": ("01", product("Kettle", url=A + "k/"), product(url="http://www.a.example/k?utm_source=x")),
    "variants": ("0 1", product("Shirt", url=A + "s", sku="S"), product("Shirt", url=A + "s", sku="M")),
    "a group and a variant": ("0 1", thing("ProductGroup", "Shirt", url=A + "s"), product("Shirt", url=A + "s")),
    "a page is not its product": ("0", product("Kettle", url=A + "k"), thing("WebPage", "Kettle", url=A + "k")),
    "the home page": ("0 1", product(url=A), product(url=A)),
    "many links": ("0 1", product(url=[A + "x", A + "y"]), product(url=[A + "x", A + "z"])),
    "a chain of addresses": (
        "0 1 2",
        product(gtin=GTIN, url=A + "x"),
        product(url=A + "x", sameAs=B + "y"),
        product(gtin=OTHER_GTIN, sameAs=B + "y"),
    ),
}
SOCIAL = "https://social.example/acme"
PEOPLE = {
    "a name": ("012", person("Ann Lee"), by("ann  LEE"), by({"name": "Ann Lee"})),
    "two ids": ("01", person("Ann Lee", id="#a"), person("Ann Lee", id="#b")),
    "admin on two sites": ("0 1", by("admin"), (B, by("admin"))),
    "localhost": ("0 1", person("admin", url="http://localhost/"), (B, person("admin", url="http://localhost/"))),
    "an ORCID": ("01", person("Ann Lee", sameAs=ORCID), (B, person("A. Lee-Ray", id=ORCID))),
    "an ORCID as a value": (
        "01",
        person("Ann Lee", sameAs=ORCID),
        (B, person(identifier=thing("PropertyValue", propertyID="ORCID", value=ORCID[-19:]))),
    ),
    "everyone's ORCID": ("0 1", person("Ann Lee", sameAs=ORCID), person("Bo Ray", sameAs=ORCID)),
    "namesakes": (
        "0 1 2 3",
        person("Ann Lee", sameAs=ORCID),
        person("Ann Lee", sameAs=OTHER_ORCID),
        by("Ann Lee"),
        by("Ann Lee"),
    ),
    "namesakes' profiles": (
        "02 1 3",
        person("Ann Lee", url=A + "staff/1"),
        person("Ann Lee", url=A + "staff/2"),
        by(person("Ann Lee", url=A + "staff/1")),
        by("Ann Lee"),
    ),
    "a translated profile": ("01", person("Ann Lee", url=A + "en/ann"), person("Ann Lee", url=A + "de/ann")),
    "the article's URL": ("01", by(person("Ann Lee", url=A + "0")), by(person("Ann Lee", url=A + "1"))),
    "an initial": ("01", person("Ann Lee", sameAs=SOCIAL), (B, person("A. Lee", sameAs=SOCIAL))),
    "everyone's social page": ("0 1 2", *(person(name, sameAs=SOCIAL) for name in ("Ann Lee", "Amy Lee", None))),
    "fragments": ("0 1", person("Ann", url=A + "team#ann"), person(url=A + "team#bo")),
    "a template's id": ("0123 4", *(person(name, id="/#author") for name in ["Ann Lee"] * 4 + ["Bo Ray"])),
    "a chain through a name": (
        "01 2",
        person("Ann Lee", sameAs=[ORCID, SOCIAL]),
        (B, person("Ann Lee", sameAs=SOCIAL)),
        (B, person("Ann Lee", sameAs=OTHER_ORCID)),
    ),
    "a reviewer's first name": ("0 1", by("Sam K.", "Review"), by(person("Sam K."), "Review")),
    "a reviewer's full name": ("01", by("Sam King", "Review"), by(person("Sam King"), "Review")),
    "nobody": ("0 1", by("Verified Buyer", "Review"), by("Verified Buyer", "Review")),
    "a person and a company": ("0", person("Acme"), company("Acme")),
}
ORGANIZATIONS = {
    "subtypes": ("012", thing("Store", "Acme"), thing("Corporation", "Acme"), thing("Article", publisher="ACME")),
    "text as an author": ("01", company("Acme"), by("Acme")),
    "a ROR": ("01", company("CERN", sameAs="https://ror.org/01ggx4157"), (B, company(id="https://ror.org/01ggx4157"))),
    "a wrong name under its id": ("012", *(company(name, id="/#org") for name in ("Acme", "Acme", "Other Ltd"))),
    "a template's id": ("0 1 2", *(company(name, id="/#employer") for name in ("Acme", "Bolt", "Cog"))),
    "a legal form": ("01", company("Acme", url=A), (B, company("Acme Ltd.", url=A))),
    "a daughter": ("0 1", company("Acme", url=A), company("Acme Foundation", url=A)),
    "namesakes' sites": ("0 1", company("Acme", url=B), company("Acme", url="https://c.example/")),
    "namesakes' sites as sameAs": ("0 1", company("Acme", sameAs=B), company("Acme", sameAs="https://c.example/")),
    "a site and a social page": ("01", company("Acme", sameAs=B), company("Acme", sameAs=SOCIAL)),
    "a hidden employer": ("0 1", company("Confidential"), company("Confidential")),
    "one id for all branches": ("0 1 2", *(branch(street, "/#store") for street in ("1 Elm", "2 Oak", "3 Ash"))),
    "a shop that moved": ("012", *(branch(street, "/#store") for street in ("1 Elm", "1 Elm", "2 Oak"))),
    "spellings of a street": ("012", *(branch(f"1 Elm {each}", "/#store") for each in ("St", "Street", "Str"))),
    "branches": (
        "01 23 4",
        company("Acme"),
        company("Acme"),
        branch("1 Elm St"),
        branch("1 Elm St"),
        branch("2 Oak St"),
    ),
}


@pytest.mark.parametrize(
    ("kind", "case"),
    [
        pytest.param(kind, case, id=f"{kind}: {name}")
        for kind, cases in (("Product", PRODUCTS), ("Person", PEOPLE), ("Organization", ORGANIZATIONS))
        for name, case in cases.items()
    ],
)
def test_what_is_one_entity(kind, case):
    assert groups(kind, *case[1:]) == case[0]


def test_towns_with_one_name_are_told_apart_by_their_regions():
    towns = [thing("Place", "Springfield", address={"addressRegion": region}) for region in ("IL", "MA", "IL")]
    assert groups("Place", *towns) == "02 1"
    halls = [thing("Place", "Hall", address={"postalCode": "62701", "addressRegion": each}) for each in ("IL", "Ill.")]
    assert groups("Place", *halls) == "01"


def test_branches_without_an_address_are_told_apart_by_their_coordinates():
    stores = [thing("Store", "Acme", geo={"latitude": each, "longitude": 1}) for each in (53.8012, "53.80", 51.38)]
    assert groups("Store", *stores) == "01 2"


@pytest.mark.parametrize("kind", ["Person", "Organization"])
@pytest.mark.parametrize(
    ("name", "one", "the_same", "other"),
    [
        ("email", "ann@a.example", "mailto:Ann@a.example?subject=Hello", "lee@a.example"),
        ("telephone", "+44 20 7946 0001", ["(020) 7946-0001 ext. 12", "07700 900123"], "+44 20 7946 0002"),
        ("address", "1 High St, Leeds", "1 High St. Leeds", "9 Mill Rd, York"),
        ("address", {"addressLocality": "Leeds"}, {"addressLocality": "LEEDS"}, {"addressLocality": "York"}),
    ],
)
def test_namesakes_are_told_apart_by_their_contact_details(kind, name, one, the_same, other):
    def namesakes(*values, **more):
        return (thing(kind, "Ann Lee", **{name: value}, **more) for value in values)

    assert groups(kind, *namesakes(one, other)) == "0 1"
    assert groups(kind, *namesakes(one, the_same, [])) == "012"
    assert groups(kind, *namesakes(one, other, url=A + "ann")) == "01"


def test_a_placeholder_is_no_contact_detail():
    details = [{"email": "N/A", "telephone": "0"}, {"email": "ann@a.example", "telephone": "020 7946 0001"}]
    assert groups("Person", *(person("Ann Lee", **each) for each in details)) == "01"


def test_a_doi_joins_works_across_sites():
    paper = thing("ScholarlyArticle", "On tides", sameAs="https://doi.org/10.1000/ABC")
    assert groups("Article", paper, (B, thing("Article", identifier="doi:10.1000/abc"))) == "01"


def test_a_type_that_fits_two_others_joins_neither():
    pages = [thing(kind, "Tides", url=A + "t") for kind in ("Article", "CreativeWork", "WebPage")]
    assert groups("CreativeWork", *pages) == "0 1 2"
    assert groups("CreativeWork", *pages[:2]) == "01"


def test_the_dates_of_an_event_stay_apart():
    shows = [thing("Event", "Hamlet", url=A + "h", startDate=day) for day in ("2026-01-01", "2026-01-02", "2026-01-02")]
    assert groups("Event", *shows) == "0 12"


def test_offers_under_a_templates_id_stay_apart_at_one_price():
    assert groups("Offer", *(product(name, offers=thing("Offer", id="/#offer", price=5)) for name in "xy")) == "0 1"


def test_a_brands_name_prefers_a_brand():
    pages = thing("Brand", "Acme"), company("Acme"), product(brand="Acme")
    assert (groups("Brand", *pages), groups("Organization", *pages)) == ("02", "1")


def test_a_breadcrumbs_label_is_not_a_name():
    linking = linked(product("Copper kettle", id=A + "k"), *(trail(A + "k", label) for label in ("Kettle", "K", "K")))
    [kettle] = [each for each in linking.entities if each.id == A + "k"]
    assert (kettle.name, kettle.types, len(kettle.pages), linking.shared_ids) == (
        "Copper kettle",
        ("Product",),
        4,
        set(),
    )


def test_the_numbered_pages_of_a_listing_may_share_an_id():
    pages = [(f"{A}shop/page/{n}", thing("CollectionPage", f"Shop, page {n}", id=A + "shop/")) for n in (1, 2, 3)]
    assert linked(*pages).shared_ids == set()


def test_an_entity_and_the_way_to_it():
    pages = [company("Acme", id="/#org")] * 2 + [company("ACME", id="/#co"), thing("Article", publisher="Acme")]
    linking = linked(*pages, thing("Article", publisher={"@id": "/#co"}))
    [acme] = [each for each in linking.entities if each.is_a("Organization")]
    assert (acme.id, acme.other_ids, acme.name, len(acme.pages)) == (A + "#org", (A + "#co",), "Acme", 5)
    assert list(map(str, acme.evidence)) == [f"id {A}#org", "name acme"]
    assert [node.value.text for node, each in linking.on_page(A + "3").items() if isinstance(node, Text)] == ["Acme"]
    assert linking.on_page(A + "4")[A + "#co"] is acme


@pytest.mark.parametrize(
    ("kind", "first", "later"),
    [
        ("Person", by("Ann Lee"), by(person("Ann Lee", sameAs=SOCIAL))),
        ("Product", product("Kettle", gtin=GTIN), product("Kessel", gtin=GTIN, url=A + "k")),
    ],
)
def test_an_id_outlasts_its_pages(kind, first, later):
    crawls = linked((A + "old", first)), linked((A + "new", later), (A + "newer", later))
    assert len({each.id for crawl in crawls for each in crawl.entities if each.is_a(kind)}) == 1


def test_the_order_of_statements_and_the_numbers_of_blank_nodes_do_not_matter():
    def as_in_a_store(graph):
        triples = [tuple(10_000 - term if isinstance(term, int) else term for term in each) for each in graph.triples]
        random.Random(1).shuffle(triples)
        return Graph.of_triples(triples, graph.name)

    graphs = [record_of(md2rdf.extract(html, url, mode="clean")).cleaned for url, html in real_pages(every=10)]
    stored = Linking(mentions_in(PageView(as_in_a_store(graph))) for graph in graphs)
    assert rows(stored) == rows(Linking(mentions_in(PageView(graph)) for graph in graphs))
