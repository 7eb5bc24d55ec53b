import codecs
import gzip
import io
import json
import pickle
import subprocess
from decimal import Decimal
from pathlib import Path

import openpyxl
import pandas
import pyarrow.parquet
import pytest

import md2rdf
from md2rdf.tables import default_columns
from md2rdf.tables.columns import Column, Table
from md2rdf.tables.terminal import preview
from tests.support import MD2RDF, item, meta, need, run, script

SHOP = "https://shop.example/"


@pytest.fixture
def shop(tmp_path):
    folder = tmp_path / "shop"
    folder.mkdir()
    kettle = {"@type": "Product", "name": "Kettle", "sku": "007", "brand": {"@type": "Brand", "name": "Acme"}}
    kettle |= {"image": ["/a.png", "/b.png"], "offers": {"@type": "Offer", "price": "19.90", "priceCurrency": "EUR"}}
    (folder / "a.html").write_text(script(kettle | {"isRelatedTo": {"@type": "Product", "name": "Cup"}}))
    (folder / "b.html").write_text(item("Product", meta("name", "=Desk") + meta("brand", "Oak & Co")))
    (folder / "c.html").write_text(item("Event", meta("name", "Sale")))
    return folder


def test_named_columns(shop):
    rows = md2rdf.table("Product", shop, columns=["name", "price", "brand.name", "image[]"], main=True, base=SHOP)
    assert rows.columns == ["page", "name", "price", "brand.name", "image"]
    assert [list(row.values()) for row in rows] == [
        [SHOP + "a.html", "Kettle", Decimal("19.90"), "Acme", [SHOP + "a.png", SHOP + "b.png"]],
        [SHOP + "b.html", "=Desk", None, "Oak & Co", []],
    ]
    assert isinstance(rows, md2rdf.Rows)
    assert pandas.DataFrame(pickle.loads(pickle.dumps(rows))).shape == (2, 5)
    assert md2rdf.table("Product", shop, columns="brand")[0]["brand"] == "Acme"


def test_unnamed_columns_are_those_that_things_have_fullest_first(shop):
    rows = md2rdf.table("Product", shop, base=SHOP)
    assert rows.columns[:5] == ["page", "name", "brand.name", "price", "currency"]
    assert rows.columns[5] == "price_source"
    assert set(rows.columns[6:]) == {"sku", "image", "offers.price", "offers.priceCurrency", "isRelatedTo.name"}
    assert [(row["name"], row["brand.name"], len(row["image"])) for row in rows] == [
        ("Kettle", "Acme", 2),
        ("Cup", None, 0),
        ("=Desk", "Oak & Co", 0),
    ]


def test_too_many_columns_are_told(shop, monkeypatch):
    monkeypatch.setattr(default_columns, "MOST_COLUMNS", 2)
    with pytest.warns(UserWarning, match="fullest 2 of 10"):
        assert md2rdf.table("Product", shop).columns == ["page", "name", "brand.name"]


@pytest.mark.parametrize(
    ("kind", "columns", "message"),
    [
        ("Prodcut", None, "did you mean 'Product'"),
        ("Product", "name,offers.prise[]", "did you mean 'offers.price'"),
        ("Product", "image,image[]", "named twice"),
        ("Product", "name,,sku", "has no name"),
    ],
)
def test_mistakes_are_refused_before_any_page_is_read(kind, columns, message):
    with pytest.raises(md2rdf.UsageError, match=message):
        md2rdf.table(kind, "missing.html", columns=columns)


def test_a_page_whose_rows_pass_the_limit_costs_only_itself(shop):
    products = [{"@type": "Product", "brand": {"@id": "_:b"}}] * 100
    (shop / "0.html").write_text(script({"@graph": [{"@id": "_:b", "name": "x" * 1000}, *products]}))
    failed, keywords = [], {"columns": "brand.name", "limits": md2rdf.Limits(output_size=50_000)}
    assert len(md2rdf.table("Product", shop, on_error=lambda name, error: failed.append(name), **keywords)) == 3
    assert [name[-6:] for name in failed] == ["0.html"]
    with pytest.raises(md2rdf.LimitError, match=r"0\.html"):
        md2rdf.table("Product", shop, **keywords)


def test_the_command_writes_csv_with_a_name_for_each_thing(shop):
    arguments = ["table", "Product", shop, "--base", SHOP, "--main", "--columns", "page, name,brand,price"]
    assert run(*arguments).stdout.splitlines() == [
        "page,name,brand,price",
        f"{SHOP}a.html,Kettle,Acme,19.90",
        f"{SHOP}b.html,'=Desk,Oak & Co,",
    ]
    assert ",=Desk," in run(*arguments, "--raw-csv").stdout


def test_the_suffix_chooses_the_format(shop, tmp_path):
    for name in ("t.xlsx", "t.parquet", "t.jsonl.gz"):
        run("table", "Product", shop, "-o", tmp_path / name)
    headings, first, *_ = openpyxl.load_workbook(tmp_path / "t.xlsx").active.values
    for row in (
        dict(zip(headings, first, strict=True)),
        pyarrow.parquet.read_table(tmp_path / "t.parquet").to_pylist()[0],
        json.loads(gzip.decompress((tmp_path / "t.jsonl.gz").read_bytes()).splitlines()[0]),
    ):
        assert (row["sku"], float(row["price"])) == ("007", 19.9)


def test_binary_formats_go_through_a_pipe(shop):
    def piped(format):
        return io.BytesIO(subprocess.check_output([*MD2RDF, "table", "Event", shop, "--format", format]))

    assert openpyxl.load_workbook(piped("xlsx")).active["B2"].value == "Sale"
    assert pyarrow.parquet.read_table(piped("parquet"))["name"].to_pylist() == ["Sale"]


def test_no_rows_are_told_and_a_failure_leaves_the_file(shop, tmp_path):
    done = run("table", "Recipe", shop, "--columns", "name")
    assert (done.stdout, "no Recipe on 3 pages" in done.stderr) == ("page,name\r\n", True)
    (tmp_path / "t.csv").write_text("before")
    run("table", "Product", "missing.html", "-o", tmp_path / "t.csv", status=2)
    assert (tmp_path / "t.csv").read_text() == "before"
    assert "Kettle" in run("table", "Product", "missing.html", shop, status=2).stdout


OPEN_GRAPH = '<meta property="og:title" content="Mug"><meta property="product:price:amount" content="4.50">'


@pytest.mark.parametrize("command", [["table", "Product"], ["things"], ["summary"]])
def test_commands_read_open_graph_unless_syntaxes_are_named(tmp_path, command):
    (tmp_path / "a.html").write_text(OPEN_GRAPH)
    done = run(*command, tmp_path)
    assert ("4.5" in done.stdout, done.stderr) == (True, "")
    assert "4.5" not in run(*command, tmp_path, "--syntax", "microdata,json-ld,rdfa").stdout


@pytest.mark.parametrize(
    "command",
    [["table", "Product"], ["query", "SELECT ?name { ?thing schema:name ?name }"], ["validate", "--format", "csv"]],
)
def test_only_a_csv_file_that_is_guarded_for_spreadsheets_has_a_byte_order_mark(shop, tmp_path, command):
    printed, file = run(*command, shop).stdout, tmp_path / "t.csv"
    run(*command, shop, "-o", file)
    assert (printed[0].isascii(), file.read_bytes().decode()) == (True, "\ufeff" + printed)
    if command[0] != "validate":
        for other in (["--raw-csv", "-o", file], ["-o", tmp_path / "t.tsv"]):
            run(*command, shop, *other)
            assert other[-1].read_bytes().isascii()


def test_a_csv_file_of_changes_has_a_byte_order_mark(shop, tmp_path):
    run("diff", shop, shop, "-o", tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"input,")


def test_open_graph_does_not_stand_in_for_markup_that_a_check_expects(tmp_path):
    (tmp_path / "old.html").write_text(OPEN_GRAPH + item("Product", meta("name", "Mug")))
    (tmp_path / "new.html").write_text(OPEN_GRAPH)
    (tmp_path / "md2rdf.toml").write_text('[[pages]]\nmatch = "*.html"\nexpect = ["Product"]\n')
    assert "expected Product" in run("validate", "new.html", cwd=tmp_path, status=1).stdout
    assert "Product" in run("diff", tmp_path / "old.html", tmp_path / "new.html", "--fail-on", "lost", status=1).stdout


def test_a_preview_fits_its_terminal():
    row = [SHOP + "x" * 30 + "1", "y\n" * 30, 5, "z" * 30]
    columns, rows, _ = preview(Table([Column(name) for name in "abcd"], [row]), 60)
    assert len(columns) == 3
    assert list(rows) == [["…" + "x" * 20 + "1", "y " * 10 + "y…", "5"]]


def test_summary_as_json(shop):
    summary = json.loads(run("summary", shop, "--format", "json").stdout)
    product = summary["types"][0]
    assert (summary["pages"], [each["type"] for each in summary["types"]]) == (
        3,
        ["Product", "Offer", "Brand", "Event"],
    )
    assert (product["pages"], product["things"], product["syntaxes"]) == (2, 3, {"json-ld": 1, "microdata": 1})
    assert product["properties"][1] == {"name": "brand", "things": 2, "share": 0.6667, "example": "[Brand] Acme"}
    assert product["shortcuts"][0] == {"name": "price", "things": 1, "share": 0.3333, "example": "19.90"}


def test_summary_as_text(shop):
    (shop / "d.html").write_text(script({"@type": "Car", "name": "Van", "color": "\x1b[2J"}))
    lines = [" ".join(line.split()) for line in run("summary", shop, "--type", "Product").stdout.splitlines()]
    assert "Product: 4 things on 3 pages (json-ld 2, microdata 1)" in lines
    assert "name 100% ██████████ Kettle" in lines
    assert "color 25% ██ \\x1b[2J" in lines
    assert not any("Event" in line for line in lines)


def test_summary_counts_flawed_pages_in_one_line(shop):
    for name in "de":
        (shop / f"{name}.html").write_text('<p itemprop="name">Lost</p>')
    done = run("summary", shop)
    assert done.stdout.startswith("5 pages, 3 with things of 4 types\n")
    assert done.stderr == "md2rdf: markup was dropped or repaired on 2 pages; md2rdf validate shows where\n"


def test_a_binary_table_takes_no_other_formats_name(shop, tmp_path):
    assert ".csv" in run("table", "Event", shop, "--format", "xlsx", "-o", tmp_path / "t.csv", status=2).stderr


def test_a_full_disk_is_one_line(shop):
    need(Path("/dev/full").exists(), "/dev/full")
    done = run("table", "Event", shop, "--format", "xlsx", "-o", "/dev/full", status=2)
    assert done.stderr == "md2rdf: cannot write /dev/full: No space left on device\n"
