"""No value is lost on the way to a row, and the lists under one parent stay in step."""

import json

import pandas
import pytest

import md2rdf
from tests.support import run, script

SIZES = [{"sku": "S", "price": "25.00"}, {"sku": "M"}, {"sku": "L", "price": "20.00", "gtin12": "036000291452"}]


@pytest.fixture
def table_of(tmp_path):
    def table_of(kind, *things, columns=None):
        (tmp_path / "a.html").write_text(script({"@graph": [{"@type": kind, **thing} for thing in things]}))
        return md2rdf.table(kind, tmp_path / "a.html", columns=columns)

    return table_of


def test_one_thing_with_several_values_makes_a_default_column_a_list(table_of):
    rows = table_of("Book", {"author": ["Ann", "Bo"], "genre": ["Crime", "Crime"]}, *[{"author": "Cy"}] * 20)
    assert [(row["author"], row["genre"]) for row in rows[:2]] == [(["Ann", "Bo"], "Crime"), (["Cy"], None)]


def test_a_name_or_an_identifier_stays_one_value_and_its_others_go_beside_it(table_of):
    rows = table_of("Book", {"name": ["Emma", "Emma", "Emma: A Novel"], "sku": ["1", "1"]}, {"name": "Kim"})
    assert rows.columns == ["page", "name", "name (other)", "sku"]
    assert [(row["name"], row["name (other)"]) for row in rows] == [("Emma", ["Emma: A Novel"]), ("Kim", [])]


def test_a_shortcut_does_not_hide_the_property_of_its_name(table_of):
    rows = table_of("Offer", {"price": [5, 6]}, {"price": "Call us"}, {"price": 7})
    assert [(row["price"], row["price (other)"]) for row in rows] == [(5, [6]), (None, ["Call us"]), (7, [])]


@pytest.mark.parametrize("name", ["recipeIngredient", "ingredients", "steps", "recipeInstructions.text", "keywords"])
def test_a_named_property_that_holds_lists_by_nature_is_a_list(table_of, name):
    both = ["a", "b"]
    recipe = {"recipeIngredient": both, "keywords": both, "recipeInstructions": [{"text": each} for each in both]}
    assert [row[name] for row in table_of("Recipe", recipe, {"name": "Air"}, columns=name)] == [both, []]


@pytest.mark.parametrize("columns", [None, "offers.sku[],offers.price[],offers.gtin12[]"])
def test_lists_under_one_parent_have_a_null_in_each_gap(table_of, columns):
    tee, cap, bag = table_of("Product", {"offers": SIZES}, {"offers": {"sku": "C"}}, {"name": "Bag"}, columns=columns)
    names = ["offers.sku", "offers.price", "offers.gtin12"]
    assert [tee[name] for name in names] == [["S", "M", "L"], [25, None, 20], [None, None, "036000291452"]]
    assert [cap[name] for name in names] == [["C"], [None], [None]]
    assert [bag[name] for name in names] == [[], [], []]


def test_a_list_has_its_gaps_whatever_other_columns_are_named(table_of):
    assert table_of("Product", {"offers": SIZES}, columns="offers.price[]")[0]["offers.price"] == [25, None, 20]


def test_a_parent_with_several_values_keeps_one_place_in_named_lists(table_of):
    variants = [{"sku": "red", "offers": SIZES}, {"sku": "blue"}, {"sku": "green", "offers": {"price": 9}}]
    columns = "hasVariant.sku,hasVariant.offers.price,hasVariant.offers.sku"
    [row] = table_of("ProductGroup", {"hasVariant": variants}, columns=columns)
    assert list(row.values())[1:] == [
        ["red", "blue", "green"],
        [[25, None, 20], None, 9],
        [["S", "M", "L"], None, None],
    ]


def test_a_parent_with_several_values_keeps_one_place_in_default_lists(table_of):
    links = ["https://a.example/", "https://b.example/"]
    [row] = table_of("Book", {"author": [{"name": ["Ann", "Annie"], "sameAs": links}, "Bo"]})
    assert (row["author.name"], row["author.sameAs"]) == (["Ann", "Bo"], [links, None])
    assert row["author.name (other)"] == [["Annie"], None]


def test_text_in_place_of_things_stays_in_step_too(table_of):
    rows = table_of("Book", {"author": {"name": "Ann", "email": "a@b"}}, {"author": ["https://bo.example/", "Cy"]})
    assert [rows[1][f"author.{name}"] for name in ("name", "url", "email")] == [
        [None, "Cy"],
        ["https://bo.example/", None],
        [None, None],
    ]


def test_gaps_count_toward_the_limit_on_output(tmp_path):
    offers = [{f"https://example.org/p{number}": 1} for number in range(300)]
    (tmp_path / "a.html").write_text(script({"@type": "Product", "offers": offers}))
    with pytest.raises(md2rdf.LimitError):
        md2rdf.table("Product", tmp_path, limits=md2rdf.Limits(output_size=100_000))


def test_a_thing_in_a_cell_is_its_name_or_its_json_and_an_empty_one_is_nothing(table_of):
    empty = {"@type": "Brand", "name": "", "logo": {"@type": "ImageObject"}}
    brands = [
        {"name": "Zed"},
        "Acme",
        {"@type": "Brand", "slogan": "Hi"},
        empty,
        [empty, "Ace"],
        {**empty, "@id": "a:b"},
    ]
    rows = table_of("Product", *({"brand": brand} for brand in brands), columns="brand,all=brand[]")
    assert [row["brand"] for row in rows] == [
        "Zed",
        "Acme",
        '{"@type": ["Brand"], "slogan": ["Hi"]}',
        None,
        "Ace",
        "a:b",
    ]
    assert rows[4]["all"] == [None, "Ace"]


def test_a_column_may_have_a_name_and_fallbacks(table_of):
    products = [{"gtin13": "13", "gtin12": "12"}, {"gtin12": "12"}, {"name": "Bag"}]
    rows = table_of("Product", *products, columns="ean = gtin13 | gtin12,gtin12|name,Title=name,name")
    assert rows.columns == ["page", "ean", "gtin12|name", "Title", "name"]
    assert [list(row.values())[1:4] for row in rows] == [["13", "12", None], ["12", "12", None], [None, "Bag", "Bag"]]


def test_zero_and_false_do_not_fall_back(table_of):
    [row] = table_of("Event", {"isAccessibleForFree": False, "name": "Gig"}, columns="free=isAccessibleForFree|name")
    assert row["free"] is False


def test_each_member_of_a_list_falls_back_by_itself(table_of):
    products = [{"offers": SIZES, "sku": "tee"}, {"offers": {"price": 1}, "sku": "cap"}]
    rows = table_of("Product", *products, columns="code=offers.gtin12|offers.sku|sku[],offers.price[]")
    assert [row["code"] for row in rows] == [["S", "M", "036000291452"], ["cap"]]


def test_an_iri_with_an_equals_sign_is_a_path(table_of):
    iri = "https://example.org/p?q=1"
    [row] = table_of("Product", {iri: "a"}, columns=[iri, f"short={iri}"])
    assert (row[iri], row["short"]) == ("a", "a")


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        *((each, "cannot read the column") for each in ("=name", "a=", "a=name|", "name||sku", "a=b=name")),
        ("a=name|skuu", "did you mean 'sku'"),
        ("a[]=image", "goes after the path"),
        ("a (text)=name", "choose another"),
        *((each, "named twice") for each in ("a=name,a=sku", "name,name=sku", "page=url")),
    ],
)
def test_a_bad_column_is_refused(table_of, columns, message):
    with pytest.raises(md2rdf.UsageError, match=message):
        table_of("Product", columns=columns)


def test_entities_and_batch_take_names_and_fallbacks(tmp_path):
    page = tmp_path / "a.html"
    page.write_text(script({"@type": "Product", "name": "Tee", "mpn": "7"}))
    assert md2rdf.entities("Product", page, columns="code=sku|mpn")[0]["code"] == "7"
    with pytest.raises(md2rdf.UsageError, match="id is named twice"):
        md2rdf.entities("Product", page, columns="id=sku|mpn")
    md2rdf.batch(page, output=tmp_path / "out", table="Product", columns="code=sku|mpn", jobs=1)
    assert list(pandas.read_parquet(next((tmp_path / "out").rglob("*.parquet")))["code"]) == ["7"]
    with pytest.raises(md2rdf.StoreError, match="columns"):
        md2rdf.batch(page, output=tmp_path / "out", table="Product", columns="code=mpn|sku", jobs=1)


JOB = {
    "baseSalary": {"currency": "USD", "value": {"minValue": 120000}},
    "jobLocation": {"address": {"@id": "#a", "@type": "PostalAddress", "name": "HQ", "addressLocality": "Austin"}},
}
JOB_PATHS = {
    "baseSalary.currency": "USD",
    "baseSalary.value.minValue": 120000,
    "jobLocation.address.addressLocality": "Austin",
}


def test_default_columns_and_the_summary_go_as_deep_as_the_values(table_of, tmp_path):
    [row] = table_of("JobPosting", JOB)
    assert row.items() >= {**JOB_PATHS, "salary_min": 120000, "city": "Austin"}.items()
    [job] = json.loads(run("summary", tmp_path, "--type", "JobPosting", "--format", "json").stdout)["types"]
    assert {each["name"] for each in job["properties"]} >= {"baseSalary", *JOB_PATHS}


def test_deep_values_stay_in_step_with_their_siblings(table_of):
    specifications = [{"price": 5}, {"price": 9, "priceType": "ListPrice"}]
    [row] = table_of("Product", {"offers": [{"sku": "S"}, {"priceSpecification": specifications}]})
    assert row["offers.priceSpecification.price"] == [None, [5, 9]]
    assert row["offers.priceSpecification.priceType"] == [None, [None, "ListPrice"]]


def test_a_thing_that_stands_by_itself_is_only_named(table_of):
    site = {"@id": "https://a.example/#site", "name": "The Post", "slogan": "News"}
    [row] = table_of("Article", {"isPartOf": {"isPartOf": site, "author": {"name": "Ann", "email": "a@b"}}})
    assert list(row.items())[1:] == [
        ("isPartOf.isPartOf", "The Post"),
        ("isPartOf.author", "Ann"),
        ("isPartOf.author.email", "a@b"),
    ]


def test_a_variant_does_not_list_its_siblings(tmp_path):
    variants = [
        {"@type": "IndividualProduct", "name": str(number), "isVariantOf": {"@id": "a:g"}} for number in range(300)
    ]
    (tmp_path / "a.html").write_text(script({"@id": "a:g", "name": "Tee", "hasVariant": variants}))
    rows = md2rdf.table("IndividualProduct", tmp_path, limits=md2rdf.Limits(output_size=300_000))
    assert (len(rows), rows.columns) == (300, ["page", "name", "isVariantOf.name"])


def test_a_picture_deep_inside_has_one_column(table_of):
    logo = {"@type": "ImageObject", "url": "https://a.example/logo.png", "caption": "A"}
    rows = table_of("Article", {"publisher": {"@type": "Organization", "logo": logo}})
    assert rows.columns == ["page", "publisher.logo", "publisher.logo.caption"]


@pytest.mark.parametrize("attribute", ["property", "name"])
@pytest.mark.parametrize(
    ("column", "tag", "content"),
    [("price", "product:price:amount", "12"), ("availability", "og:availability", "InStock"), ("og:title",) * 3],
)
def test_a_table_of_any_type_has_what_the_tags_add(tmp_path, attribute, column, tag, content):
    tags = f'<meta property="og:type" content="product"><meta {attribute}="{tag}" content="{content}">'
    (tmp_path / "a.html").write_text(tags + script({"@type": "Book", "name": "Emma"}))
    assert [str(row[column]) for row in md2rdf.table("Book", tmp_path, columns=column)] == [content]


@pytest.mark.parametrize(("there", "back"), [("location", "event"), ("funder", "owns")])
def test_a_row_does_not_list_its_siblings_by_any_link_back(table_of, there, back):
    ids = [{"@id": f"https://a.example/{number}"} for number in range(3)]
    hall = {"@id": "https://a.example/hall", "name": "Hall", back: ids}
    rows = table_of("Event", *({**each, "name": "Gig", there: hall} for each in ids))
    assert rows.columns == ["page", "name", f"{there}.name"]


def test_an_article_inside_another_row_has_the_tags_headline(tmp_path):
    tags = '<meta property="og:type" content="article"><meta property="og:title" content="Ferries">'
    (tmp_path / "a.html").write_text(tags + script({"@type": "WebPage", "mainEntity": {"@type": "Article"}}))
    assert md2rdf.table("WebPage", tmp_path, columns="title=mainEntity.headline")[0]["title"] == "Ferries"
