"""What the linked graph says."""

import warnings
from decimal import Decimal

import pyoxigraph as ox
import pytest

import md2rdf
from tests.support import EXAMPLE_SITE, canonical, run, script, warc

SITE, SHOP = "https://site.example/", "https://shop.example/"
ANN = {"@type": "Person", "@id": SITE + "#ann", "name": "Ann Lee"}
GTIN = "2000000000015"


def linked(*things, sites=None, **keywords):
    """Asks the linked graph of one page for each thing. Rows come sorted, and a row of one value is that value."""
    store = md2rdf.Store()
    for number, thing in enumerate(things):
        store.add(md2rdf.extract(script(thing), f"{sites[number] if sites else SITE}{number}", **keywords))

    def ask(query):
        rows = [tuple(row.values()) for row in store.query(query, link=True)]
        return sorted(row[0] if len(row) == 1 else row for row in rows)

    return ask


def post(author, **more):
    return {"@type": "BlogPosting", "author": author, **more}


def test_every_spelling_of_an_author_is_one_node_on_each_page():
    other_id = {**ANN, "@id": SITE + "#lee"}
    spellings = [ANN, ANN, other_id, {"@id": other_id["@id"]}, {"@type": "Person", "name": "Ann Lee"}, "Ann Lee"]
    ask = linked(*map(post, spellings))
    assert ask("SELECT ?author { [] schema:author ?author }") == [ANN["@id"]] * 6
    assert ask("SELECT ?id ?other { ?id owl:sameAs ?other }") == [(ANN["@id"], other_id["@id"])]
    on_pages = ask('SELECT ?page { GRAPH ?page { [] schema:author [ a schema:Person ; schema:name "Ann Lee" ] } }')
    assert on_pages == [f"{SITE}{number}" for number in range(6)]


def test_text_that_matches_nothing_is_an_entity_with_a_lasting_iri():
    things = [post("Bo Chan", publisher="The Quay"), {"@type": "Product", "name": "Pot", "brand": "Potter"}]
    query = "SELECT ?name ?type ?x { [] ?p ?x . ?x schema:name ?name ; a ?type FILTER(?type != schema:Thing) }"
    found = linked(*things)(query)
    assert [(name, kind.rpartition("/")[2]) for name, kind, _ in found] == [
        ("Bo Chan", "Person"),
        ("Potter", "Brand"),
        ("Potter", "Intangible"),
        ("The Quay", "Organization"),
    ]
    assert linked(*reversed(things))(query) == found


def test_a_templates_id_is_a_node_for_each_thing():
    def product(name, price):
        return {"@type": "Product", "@id": SITE + "#product", "name": name, "sku": name, "offers": {"price": price}}

    ask = linked(product("Pot", 5), product("Whisk", 7), product("Sieve", 9))
    assert ask("SELECT ?name ?price { [] schema:name ?name ; schema:offers/schema:price ?price }") == [
        ("Pot", 5),
        ("Sieve", 9),
        ("Whisk", 7),
    ]
    assert ask("SELECT ?other { [] owl:sameAs ?other }") == []


def test_a_url_stays_as_it_was_written():
    profile = {**ANN, "@id": SITE + "ann", "url": SITE + "ann"}
    ask = linked(post(ANN), post(ANN), post(profile))
    assert ask("SELECT ?who ?url { ?who schema:url ?url }") == [(ANN["@id"], SITE + "ann")]


def test_supertypes_and_successors():
    ask = linked({"@type": ["Recipe", "urn:own"], "ingredients": "Salt", "reviews": {"name": "Good"}})
    types = [each.rpartition("/")[2] for each in ask("SELECT ?type { [] a ?type }")]
    assert types == ["CreativeWork", "HowTo", "Recipe", "Thing", "urn:own"]
    assert ask("SELECT ?a ?b { [] schema:recipeIngredient ?a ; schema:review/schema:name ?b }") == [("Salt", "Good")]
    assert ask("SELECT ?old { [] schema:ingredients|schema:reviews ?old }") == []


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"gtin13": GTIN}, [("gtin", "0" + GTIN), ("gtin13", GTIN)]),
        ({"gtin": GTIN}, [("gtin", "0" + GTIN), ("gtin13", GTIN)]),
        ({"gtin": "0" + GTIN}, [("gtin", "0" + GTIN)]),
        ({"gtin8": "20000004"}, [("gtin", "00000020000004"), ("gtin8", "20000004")]),
        ({"gtin13": "2000000000016"}, [("gtin13", "2000000000016")]),
        ({"gtin": "none"}, [("gtin", "none")]),
        ({"offers": {"gtin13": GTIN}}, [("gtin", "0" + GTIN)]),
        ({"offers": [{"gtin13": GTIN}, {"price": 5}]}, []),
    ],
)
def test_gtins(given, expected):
    found = linked({"@type": "Product", **given})("SELECT ?p ?o { [] a schema:Product ; ?p ?o FILTER isLiteral(?o) }")
    assert [(name.rpartition("/")[2], code) for name, code in found] == expected


@pytest.mark.parametrize(
    ("kind", "name", "value", "is_moved"),
    [
        ("Offer", "price", "5 - 8", True),
        ("Offer", "price", {"@value": "free", "@type": "http://www.w3.org/2001/XMLSchema#decimal"}, True),
        ("Offer", "price", ".5", False),
        ("Offer", "price", 1e30, False),
        ("Rating", "ratingValue", "excellent", True),
        ("Article", "datePublished", "last spring", True),
        ("Article", "datePublished", "2020", False),
        ("Article", "wordCount", "many", True),
        ("Event", "doorTime", "19:30", False),
        ("MonetaryAmount", "value", "competitive", True),
        ("PropertyValue", "value", "blue", False),
        ("PublicationIssue", "issueNumber", "3a", False),
    ],
)
def test_unreadable_text_moves_aside(kind, name, value, is_moved):
    found = linked({"@type": kind, name: value})("SELECT ?p { [] ?p ?o FILTER isLiteral(?o) }")
    assert found == [f"urn:md2rdf:{name}Text" if is_moved else f"https://schema.org/{name}"]


def test_an_average_has_an_answer():
    ask = linked(*({"@type": "Offer", "price": price} for price in ("4", "7", "on request")))
    assert ask("SELECT (AVG(?price) AS ?mean) { [] schema:price ?price }") == [Decimal("5.5")]


@pytest.mark.parametrize("keywords", [{}, {"provenance": True}, {"skolemize": True}], ids=str)
def test_a_part_that_pages_repeat_is_one_node(keywords):
    def shop(street):
        address = {"@type": "PostalAddress", "streetAddress": street, "addressCountry": {"name": "NZ"}}
        return {"@type": "Organization", "@id": SITE + "#us", "name": "The Quay", "address": address}

    ask = linked(shop("1 Quay"), shop("1 Quay"), shop("2 Hill"), **keywords)
    assert ask("SELECT ?street { [] schema:address [ schema:streetAddress ?street ; schema:addressCountry [] ] }") == [
        "1 Quay",
        "2 Hill",
    ]


def test_parts_that_only_look_alike_stay_apart():
    review = {"@type": "Review", "reviewBody": "Good"}
    product = {"@type": "Product", "gtin13": GTIN, "offers": {"@type": "Offer", "price": 5}, "review": [review, review]}
    ask = linked(product, product, product, sites=[SITE, SITE, "https://other.example/"])
    count = "SELECT (COUNT(*) AS ?n) {{ ?x a schema:{} }}"
    assert [ask(count.format(kind)) for kind in ("Product", "Offer", "Review")] == [[1], [2], [4]]


def test_anonymous_nodes_in_a_cycle_are_kept():
    offer = {"@id": "_:offer", "@type": "Offer", "addOn": {"@type": "Offer", "price": 2, "addOn": {"@id": "_:offer"}}}
    ask = linked(*[{"@type": "Product", "gtin13": GTIN, "offers": offer}] * 2)
    assert ask("SELECT ?price { [] schema:offers/schema:addOn/schema:price ?price }") == [2, 2]


def test_saved_pages_and_their_shards_are_linked_by_the_site_that_they_state(tmp_path):
    (tmp_path / "pages").mkdir()
    for name, site in [("a", SITE), ("b", SITE), ("c", "https://other.example/")]:
        (tmp_path / f"pages/{name}.html").write_text(
            f'<link rel="canonical" href="{site}{name}">{script(post("Bo Chan"))}'
        )
    run("batch", tmp_path / "pages", "-o", tmp_path / "shards", "--jobs", 1)
    query = "SELECT ?author (COUNT(*) AS ?n) { [] schema:author ?author } GROUP BY ?author ORDER BY ?n"
    from_pages, from_shards = (list(md2rdf.query(query, tmp_path / each, link=True)) for each in ("pages", "shards"))
    assert [row["n"] for row in from_pages] == [1, 2]
    assert from_shards == from_pages


def test_namesakes_on_pages_without_a_url_get_a_note():
    pages = [md2rdf.extract(script(post(name, headline=day))) for name, day in [("Bo Chan", "1"), ("Bo Chan", "2")]]
    with pytest.warns(UserWarning, match="no known site; give a base URL"):
        assert len(md2rdf.query("SELECT * { ?who a schema:Person }", *pages, link=True)) == 2
    with warnings.catch_warnings(action="error"):
        assert md2rdf.query("ASK { ?who a schema:Person }", pages[0], link=True)


def test_the_nodes_have_the_ids_that_entities_lists():
    nodes = md2rdf.query("SELECT ?id { ?id a schema:Product }", EXAMPLE_SITE, base=SHOP, link=True)
    listed = md2rdf.entities("Product", EXAMPLE_SITE, base=SHOP)
    assert len(nodes) == 3
    assert {row["id"] for row in nodes} == {row["id"] for row in listed}


def test_convert_gives_one_linked_graph_from_pages_shards_and_a_store(tmp_path):
    def converted(*arguments):
        store = ox.Store()  # which gives 49.90 and 49.9 one form
        store.load(run("convert", *arguments, "--link", "--to", "nq").stdout, ox.RdfFormat.N_QUADS)
        return canonical(store)

    run("batch", EXAMPLE_SITE, "--base", SHOP, "-o", tmp_path / "shards", "--jobs", 1)
    run("load", tmp_path / "shards", "--store", tmp_path / "store")
    expected = converted(EXAMPLE_SITE, "--base", SHOP)
    assert sum(f"<https://schema.org/author> <{SHOP}#ines> <{SHOP}blog/" in quad for quad in expected) == 3
    assert converted(tmp_path / "shards") == converted("--store", tmp_path / "store") == expected


def test_convert_links_the_last_capture_of_a_page(tmp_path):
    (tmp_path / "a.warc.gz").write_bytes(warc([(SITE, script(post(name))) for name in ("Ann Lee", "Bo Chan")]))
    written = run("convert", tmp_path / "a.warc.gz", "--link", "--skolem-base", SHOP).stdout
    assert ["Ann Lee" in written, "Bo Chan" in written, "urn:md2rdf:" in written] == [False, True, False]
