"""`--skolemize`: which edits to a page keep an item's IRI."""

import re

import pytest

import md2rdf
from md2rdf.pages.page import record_of
from tests.support import BASE, assert_formats_agree, fingerprint, item, meta, script, triples


def lines(html, base=BASE, **keywords):
    return set(md2rdf.extract(html, base, skolemize=True, **keywords).serialize("nt").splitlines())


def iris(html, base=BASE, **keywords):
    """Each item's IRI by its name."""
    quads = triples("\n".join(lines(html, base, **keywords)))
    return {quad.object.value: quad.subject.value for quad in quads if quad.predicate.value.endswith("name")}


def product(name, price=5, **more):
    return {
        "@type": "Product",
        "name": name,
        "offers": {"@type": "Offer", "name": f"{name} offer", "price": price},
    } | more


def listing(*products):
    entries = [{"@type": "ListItem", "position": n, "item": each} for n, each in enumerate(products, 1)]
    return script({"@type": "ItemList", "itemListElement": entries})


POT = item("Product", meta("name", "Pot") + item("Offer", meta("name", "Sale"), 'itemprop="offers"'))


def test_the_iris_are_those_that_people_have_published():
    assert iris(POT + script(product("Pan", sku="P1"))) == {
        "Pan": "urn:md2rdf:node:a1af8c0bc99da18a0caf6e04efd68c2d",
        "Pan offer": "urn:md2rdf:node:50890e31fe58c9ad0212e7718cbbf5a6",
        "Pot": "urn:md2rdf:node:2b2fac5acc4992e2bea619594d360f61",
        "Sale": "urn:md2rdf:node:36b14b4c3d91525336e6aa9d074f8291",
    }


def test_a_changed_price_changes_one_line():
    assert len(lines(script(product("Pot", 5))) - lines(script(product("Pot", 6)))) == 1


def test_a_new_block_of_another_type_renames_nothing_even_if_it_mentions_the_same_things():
    pot = product("Pot", sku="P1", brand={"@type": "Organization", "url": "https://example.org/"})
    review = script({"@type": "Review", "itemReviewed": pot})
    assert lines(script(pot)) < lines(review + script(pot["brand"]) + script(pot))


@pytest.mark.parametrize("identifier", ["sku", "gtin13", "isbn", "mpn", "url"])
@pytest.mark.parametrize(
    "page",
    [
        listing,
        lambda *products: script({"@graph": products}),
        lambda *products: script({"@type": "ItemList", "itemListElement": {"@list": products}}),
    ],
)
def test_a_reordered_listing_keeps_the_iris_of_its_products_and_their_parts(identifier, page):
    pot, pan, lid = (product(name, **{identifier: f"/{name}"}) for name in ("Pot", "Pan", "Lid"))
    assert iris(page(pot, pan)).items() < iris(page(lid, pan, pot)).items()


def test_an_identifier_that_items_share_gives_way_to_one_of_their_own():
    red, blue = (product(name, sku="K", url=f"/k?{name}") for name in ("red", "blue"))
    assert iris(listing(red, blue)) == iris(listing(blue, red))


def test_a_second_mention_of_a_product_does_not_rename_the_first():
    pot = script(product("Pot", sku="P1"))
    assert lines(pot) < lines(pot + script(product("Pot again", sku="P1")))


def test_pages_share_no_iri():
    assert iris(POT)["Pot"] != iris(POT, "https://example.org/other")["Pot"]


MIXED = (
    '<html lang="en">'
    + script(product("Pot"))
    + '<div itemscope itemtype="schema.org/Product"><b itemprop="name">Malformed</b></div>'
    + POT.replace("Pot", "Pan")
    + '<div vocab="https://schema.org/" typeof="Product"><b property="name">Lid</b></div>'
)


@pytest.mark.parametrize(
    "keywords",
    [
        {"mode": "w3c"},
        {"mode": "clean"},
        {"keep_language": True},
        {"parser": "html5lib"},
        {"syntaxes": "all"},
        {"syntaxes": "microdata"},
        {"syntaxes": "rdfa"},
        {"provenance": True},
    ],
)
def test_an_item_has_one_iri_however_its_page_is_read(keywords):
    found = iris(MIXED, **keywords)
    assert found
    assert found.items() <= iris(MIXED).items()


@pytest.mark.parametrize("mode", ["w3c", "plain", "clean"])
def test_the_clean_graph_has_the_same_iris(mode):
    record = record_of(md2rdf.extract(MIXED, BASE, mode=mode))
    named = [each for each in record.cleaned.statements if each.predicate.endswith("name")]
    assert {each.object.text: record.cleaned_lasting_iris[each.subject] for each in named} == iris(MIXED)


def test_a_merged_item_keeps_one_of_its_iris():
    html = POT + script(product("Pot"))
    subjects, merged = ({line.split()[0] for line in lines(html, merge=merge)} for merge in (False, True))
    assert merged < subjects


@pytest.mark.parametrize(
    "html",
    [
        MIXED,
        listing(*[product("Pot", sku="P1")] * 3) * 2,
        script({"@graph": [{"@id": f"_:{a}", "knows": {"@id": f"_:{b}"}} for a, b in ("ab", "ba", "cd", "dc", "ee")]}),
        script({"@type": "_:t", "step": {"@list": ["a", {"@list": [{}, {}]}, {}]}, "about": [{}, {}]}),
        script({"@id": "#a", "about": {}}) + item("Thing", item("Thing", "", 'itemprop="about"'), 'itemid="#a"'),
        item("Thing", "", 'itemref="x"') * 2 + item("Person", "", 'itemprop="author" id="x"'),
        script({"step": {"@list": [{} for _ in range(1500)]}}),
    ],
    ids=["mixed", "repeats", "cycles", "lists", "shared id", "shared value", "long list"],
)
@pytest.mark.parametrize("base", [BASE, None])
def test_skolemizing_leaves_no_blank_node_and_joins_none(html, base):
    text = "\n".join(lines(html, base, provenance=True))
    assert "_:" not in text.replace('"_:', "")
    blank_again = re.sub(r"<urn:md2rdf:node:(\w+)>", r"_:\1", text)
    expected = md2rdf.extract(html, base, provenance=True).serialize("nt")
    assert fingerprint(triples(blank_again)) == fingerprint(triples(expected))


def test_the_skolem_base_moves_the_iris_and_asks_for_them():
    page = md2rdf.extract(POT, BASE, skolem_base="https://data.example/")
    name = iris(POT)["Pot"].removeprefix("urn:md2rdf:node:")
    assert f"<https://data.example/.well-known/genid/{name}>" in page.serialize("nt")
    assert_formats_agree(page)


def test_the_skolem_base_moves_the_iris_of_data_that_was_skolemized_before():
    site = "https://data.example"
    assert lines("\n".join(lines(POT)), format="nt", skolem_base=site) == lines(POT, skolem_base=site)


@pytest.mark.parametrize("base", ["", "data.example", "urn:x", "https://data.example/?a", "https://data.example/#"])
def test_a_skolem_base_must_be_a_site(base):
    with pytest.raises(md2rdf.UsageError, match="Skolem base"):
        md2rdf.extract(POT, skolem_base=base)
