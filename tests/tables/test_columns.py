"""No value is lost on the way to a row, and the lists under one parent stay in step."""

import io
from decimal import Decimal

import pandas
import pytest

import md2rdf
from tests.support import script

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


def test_cells_are_as_in_a_file_so_a_data_frame_can_be_sorted_and_saved(table_of):
    brands = [{"@type": "Brand", "name": "Zed"}, "Acme", {"@type": "Brand", "slogan": "Hi"}]
    products = [{"brand": brand, "offers": SIZES} for brand in brands]
    frame = pandas.DataFrame(table_of("Product", *products, columns="brand,price,offers[],offers.price[]"))
    assert list(frame.sort_values("brand")["brand"]) == ["Acme", "Zed", '{"@type": ["Brand"], "slogan": ["Hi"]}']
    saved = pandas.read_parquet(io.BytesIO(frame.to_parquet()))
    assert list(saved["offers.price"][0]) == [Decimal("25.00"), None, Decimal("20.00")]
