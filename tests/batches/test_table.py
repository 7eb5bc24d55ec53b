from decimal import Decimal

import duckdb
import pyarrow.parquet
import pytest

import md2rdf
from tests.batches.support import product, times
from tests.support import BASE, EXAMPLES, item, meta, run, script, warc


def offer(price):
    return item("Offer", meta("price", price), 'itemprop="offers"')


def selected(folder, columns):
    assert len({pyarrow.parquet.read_schema(file) for file in folder.glob("*.parquet")}) == 1
    assert len(times(folder, "*.parquet")) == len(times(folder))
    return duckdb.sql(f"SELECT {columns} FROM '{folder}/*.parquet' ORDER BY ALL").fetchall()


@pytest.mark.parametrize("columns", [None, "name,price,sku"])
def test_the_shards_are_one_table_whatever_each_holds(tmp_path, columns):
    def batch(**archives):
        for name, pages in archives.items():
            (tmp_path / f"{name}.warc").write_bytes(warc((BASE + path, html) for path, html in pages.items()))
        return md2rdf.batch(*sorted(tmp_path.glob("*.warc")), output=output, table="Product", columns=columns)

    output = tmp_path / "out"
    batch(a={"1": product("old"), "2": product("axe", offer("3"))}, b={"3": "<p>"}, c={"1": product("new")})
    assert selected(output, "name, price") == [("axe", 3), ("new", None)]
    before = times(output, "*.parquet")
    batch(d={"4": product("bell", offer("4"))})
    assert times(output, "*.parquet").items() > before.items()
    before = times(output)
    assert batch(e={"5": product("cog", offer("0.125") + meta("sku", "007"))})["table"]["rows"] == 4
    assert selected(output, "name, price, sku")[2] == ("cog", Decimal("0.125"), "007")
    assert times(output).items() > before.items()
    next(output.glob("*.parquet")).unlink()
    batch()
    assert len(selected(output, "page")) == 4
    with pytest.raises(md2rdf.StoreError, match="other options"):
        md2rdf.batch(*tmp_path.glob("*.warc"), output=output, table="Product", columns="name")


def test_a_value_that_does_not_fit_is_kept_as_text(tmp_path):
    for name, date in {"a": "2026-01-02", "b": "soon"}.items():
        (tmp_path / f"{name}.warc").write_bytes(warc([(BASE + name, product(name, meta("releaseDate", date)))]))
    done = run("batch", tmp_path, "-o", tmp_path / "out", "--table", "Product", "--columns", "releaseDate", "--main")
    assert "releaseDate has 1 value that cannot be read" in done.stderr
    assert "2 rows and 3 columns" in done.stderr
    rows = selected(tmp_path / "out", 'releaseDate::text, "releaseDate (text)"')
    assert rows == [("2026-01-02", None), (None, "soon")]


def test_open_graph_gives_rows_and_no_quads(tmp_path):
    tags = '<meta property="og:title" content="Mug"><meta property="product:price:amount" content="4.50">'
    (tmp_path / "a.warc").write_bytes(warc([(BASE + "1", tags), (BASE + "2", tags + product("axe"))]))
    manifest = md2rdf.batch(tmp_path / "a.warc", output=tmp_path / "out", table="Product")
    assert selected(tmp_path / "out", "name, price") == [("Mug", 4.5), ("axe", 4.5)]
    assert list(manifest["totals"]["by_syntax"]) == ["microdata"]
    with pytest.raises(md2rdf.StoreError, match="other options"):
        md2rdf.batch(tmp_path / "a.warc", output=tmp_path / "out", table="Product", syntaxes="microdata,json-ld,rdfa")


def test_a_column_that_is_a_list_by_nature_is_recorded_as_it_was_named(tmp_path):
    """So that a folder of the last release, which took only its first value, still resumes."""
    manifest = md2rdf.batch(EXAMPLES, output=tmp_path, table="Recipe", columns="recipeIngredient,image[]")
    assert manifest["options"]["columns"] == ["page", "recipeIngredient", "image[]"]
    assert selected(tmp_path, "len(recipeIngredient) > 1") == [(True,)]


@pytest.mark.parametrize("type", ["Recipe", "Article", "Thing"])
def test_it_is_the_table_that_the_table_command_gives(tmp_path, type):
    md2rdf.batch(EXAMPLES, output=tmp_path / "out", table=type)
    run("table", type, EXAMPLES, "-o", tmp_path / "one.parquet")
    [shard] = (tmp_path / "out").glob("*.parquet")
    table = pyarrow.parquet.read_table(shard)
    assert (table.num_rows > 0, table) == (True, pyarrow.parquet.read_table(tmp_path / "one.parquet"))


@pytest.mark.parametrize("keywords", [{"columns": "name"}, {"main": True}, {"table": "Prodcut"}])
def test_wrong_usage_makes_no_folder(tmp_path, keywords):
    with pytest.raises(md2rdf.UsageError):
        md2rdf.batch(EXAMPLES, output=tmp_path / "out", **keywords)
    assert not (tmp_path / "out").exists()


def test_the_price_is_the_first_on_the_page_as_in_any_table(tmp_path):
    kettle = script({"@type": "Product", "@id": "urn:kettle", "offers": {"@type": "Offer", "price": "10"}})
    (tmp_path / "a.html").write_text(kettle + item("Product", offer("20"), "itemid=urn:kettle"))
    md2rdf.batch(tmp_path / "a.html", output=tmp_path / "out", table="Product", columns="price")
    assert selected(tmp_path / "out", "price") == [(10,)]
