import copy
import json
import pickle
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest

import md2rdf
from md2rdf.pages.page import record_of, things_in
from tests.support import BASE, item, meta, run, script


def page(html, **keywords):
    return md2rdf.extract(html, base=BASE, **keywords)


def thing(value):
    return page(script(value)).things()[0]


KETTLES = {
    "json-ld": script({"@type": "Product", "name": "Kettle", "offers": {"@type": "Offer", "price": "19.90"}}),
    "microdata": item("Product", meta("name", "Kettle") + item("Offer", meta("price", "$19.90"), "itemprop=offers")),
    "rdfa": """<div vocab="http://schema.org/" typeof="Product"><b property="name">Kettle</b>
        <p property="offers" typeof="Offer"><i property="price">19.90</i></p></div>""",
}
KETTLE = {"@type": ["Product"], "name": ["Kettle"], "offers": [{"@type": ["Offer"], "price": [19.9]}]}


@pytest.mark.parametrize("mode", ["w3c", "plain", "clean"])
@pytest.mark.parametrize("html", [*KETTLES.values(), "".join(KETTLES.values())], ids=[*KETTLES, "all three"])
def test_every_syntax_and_mode_gives_one_shape(html, mode):
    [kettle] = page(html, mode=mode, provenance=True).things()
    assert kettle.to_dict() == KETTLE
    assert (kettle.types, kettle.id, str(kettle.get("offers.price"))) == (("Product",), None, "19.90")


@pytest.mark.parametrize(
    ("name", "written", "value", "in_json"),
    [
        ("sku", 7, "7", "7"),
        ("gtin", "00000012", "00000012", "00000012"),
        ("reviewCount", "12", 12, 12),
        ("ratingValue", 4.5, Decimal("4.5"), 4.5),
        ("lowPrice", "12345678901234567.89", Decimal("12345678901234567.89"), "12345678901234567.89"),
        ("isFamilyFriendly", "False", False, False),
        ("datePublished", "2024-03-01", date(2024, 3, 1), "2024-03-01"),
        ("startDate", "2024-03-01T10:00Z", datetime(2024, 3, 1, 10, tzinfo=UTC), "2024-03-01T10:00:00+00:00"),
        ("cookTime", "PT90M", timedelta(minutes=90), "PT1H30M"),
        ("duration", "P1DT1.5S", timedelta(days=1, seconds=1.5), "P1DT1.5S"),
        ("itemCondition", "http://schema.org/NewCondition", "NewCondition", "NewCondition"),
        ("image", "/a.png", "https://example.org/a.png", "https://example.org/a.png"),
    ],
)
def test_values_are_typed(name, written, value, in_json):
    found = thing({"@type": "Thing", name: written})
    assert (found.get(name), type(found.get(name))) == (value, type(value))
    assert json.loads(json.dumps(found.to_dict()))[name] == [in_json]


def test_outermost_things_are_in_page_order_and_a_type_is_found_at_any_depth():
    found = page(script({"@type": "Person"}) + KETTLES["microdata"] + script({"@type": "Car"}))
    assert [each.types for each in found.things()] == [("Person",), ("Product",), ("Car",)]
    assert [each.types for each in found.things("Product")] == [("Product",), ("Car",)]
    assert found.things("Offer") == found.things("https://schema.org/Offer") == [found.things()[1].get("offers")]
    assert found.things("Recipe") == []


def test_other_vocabularies_keep_their_iris():
    found = page('<p itemscope itemtype="http://v.example/Cat"><b itemprop="age">3</b></p>')
    [cat] = found.things("http://v.example/Cat")
    assert (cat.types, cat.get("http://v.example/age")) == (("http://v.example/Cat",), "3")


def test_repeats_are_kept_but_a_retelling_is_not_a_repeat():
    steps = ["Stir.", "Wait.", "Stir."]
    in_json = {"@type": "Recipe", "@id": "#soup", "name": "Soup", "recipeInstructions": steps, "keywords": ["a", "a"]}
    inside = meta("name", "Soup") + "".join(meta("recipeInstructions", step.lower()) for step in steps)
    told = item("Recipe", inside + meta("keywords", "a") + meta("keywords", "b"), 'itemid="#soup"')
    twice = script({"@graph": [in_json, in_json]})
    for html in (twice, twice + told + told):
        [soup] = page(html).things()
        assert (soup.all("name"), soup.all("recipeInstructions")) == (["Soup"], steps)
    assert soup.all("keywords") == ["a", "a", "b"]


def test_offers_that_disagree_stay_apart():
    [kettle] = page(KETTLES["json-ld"] + KETTLES["microdata"].replace("19.90", "25")).things()
    assert kettle.all("offers.price") == [Decimal("19.90"), 25]


def test_lists_roles_and_superseded_names_are_looked_through():
    role = {"@type": "PerformanceRole", "characterName": "Hamlet", "actor": {"@type": "Person", "name": "A"}}
    found = page(script({"@type": "Movie", "actor": role, "keywords": {"@list": ["b", "a", "b"]}, "awards": "Prize"}))
    [movie] = found.things()
    assert (movie.all("actor.name"), movie.all("keywords")) == (["A"], ["b", "a", "b"])
    assert movie.get("award") == "Prize"
    assert movie.get("actors") == movie.get("actor")
    assert found.things("Role")[0].get("characterName") == "Hamlet"


def test_text_that_stands_for_a_thing_is_its_name_or_address():
    found = thing({"@type": "Product", "brand": "Acme", "image": "https://example.org/a.png"})
    assert [found.get(path) for path in ("brand.name", "brand.url", "image.url", "image.name")] == [
        "Acme",
        None,
        "https://example.org/a.png",
        None,
    ]


def test_a_url_is_text_even_where_it_is_an_id():
    article = {"@type": "Article", "url": BASE, "mainEntityOfPage": {"@id": BASE, "@type": "WebPage"}}
    assert thing(article).get("url") == BASE
    assert thing(article).get("mainEntityOfPage").id == BASE
    assert md2rdf.extract(script({"@type": "Product", "image": "/a.png"})).main().get("image") == "/a.png"


def people(count, knows):
    nodes = [
        {"@type": "Person", "@id": f"#p{n}", "name": f"P{n}", "knows": [{"@id": f"#p{m}"} for m in knows(n)]}
        for n in range(count)
    ]
    return script({"@graph": nodes})


def test_a_circle_ends():
    [first] = page(people(2, lambda n: [1 - n])).things()
    assert first.get("knows.knows") is first
    assert first.to_dict()["knows"][0]["knows"] == [{"@type": ["Person"], "@id": f"{BASE}#p0"}]


def test_what_hangs_from_a_circle_is_not_outermost():
    assert [each.get("name") for each in page(people(3, [[], [2], [0, 1]].__getitem__)).things()] == ["P1"]


def test_a_shared_thing_is_written_in_each_place():
    acme = {"@id": "#acme", "@type": "Organization", "name": "Acme"}
    written = thing({"@type": "Product", "brand": acme, "offers": {"seller": {"@id": "#acme"}}}).to_dict()
    assert written["offers"][0]["seller"] == written["brand"]


@pytest.mark.parametrize(
    "html", [people(3000, lambda n: [n + 1]), people(40, lambda n: range(40))], ids=["a chain", "a clique"]
)
def test_tangles_pickle_compare_and_print(html):
    first = page(html).things()[0]
    again = pickle.loads(pickle.dumps(first))
    assert again == first == copy.deepcopy(first)
    assert hash(again) == hash(first)
    assert again != page(html.replace('"P39"', '"Q"')).things()[0]
    assert len(json.dumps(again.to_dict())) < 1_000_000
    assert again.get("knows." * 8 + "name")
    assert repr(again) == '<Thing Person "P0">'


def test_a_path_that_explodes_is_refused():
    with pytest.raises(md2rdf.LimitError, match="leads through more than"):
        page(people(200, lambda n: range(200))).things()[0].all("knows.knows.knows.knows")


def test_a_page_pickles_after_its_things_were_asked_for():
    found = page(KETTLES["microdata"])
    assert found.main() == pickle.loads(pickle.dumps(found)).main()


@pytest.mark.parametrize(
    ("path", "right"),
    [
        ("nmae", "name"),
        ("offers.pirce", "offers.price"),
        ("Brand.name", "brand.name"),
        ("minuts", "minutes"),
        ("id", "@id"),
    ],
)
def test_a_misspelt_path_names_the_right_one(path, right):
    with pytest.raises(md2rdf.UsageError, match=f"did you mean '{right}'"):
        thing({"@type": "Product"}).get(path)


@pytest.mark.parametrize("kind", ["product", "Prodcut", "Products", "schema:product"])
def test_a_misspelt_type_names_the_right_one(kind):
    for ask in (page("").things, page("").main):
        with pytest.raises(md2rdf.UsageError, match="did you mean 'Product'"):
            ask(kind)


def test_an_absent_value_is_none_and_a_made_up_name_can_be_reached():
    found = thing({"@type": "Product", "zorblat": "x"})
    assert (found.get("brand.name"), found.all("sku")) == (None, [])
    assert found.get("zorblat") == found.get("https://schema.org/zorblat") == "x"
    for path in ("", "offers.", None, "quuxify"):
        with pytest.raises(md2rdf.UsageError):
            found.get(path)


def test_a_value_knows_its_statement():
    [kettle] = things_in(record_of(page("\n\n" + KETTLES["microdata"]))).chosen(None, main=True)
    assert [statement.position()[0] for statement in kettle.statements["name"]] == [3]


def test_the_command():
    def lines(*options):
        done = run("things", "-", "--base", BASE, *options, stdin=(KETTLES["rdfa"] + item("WebSite")).encode())
        return [json.loads(line) for line in done.stdout.splitlines()]

    assert [line["thing"]["@type"] for line in lines()] == [["Product"], ["WebSite"]]
    assert lines("--main") == [{"page": BASE, "thing": KETTLE}]
    assert lines("--type", "Offer")[0]["thing"] == KETTLE["offers"][0]
    assert "did you mean 'Offer'" in run("things", "-", "--type", "ofer", stdin=b"", status=2).stderr
