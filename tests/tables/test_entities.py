import json
from decimal import Decimal

import pytest
from click.testing import CliRunner

import md2rdf
from md2rdf.cli.main import main
from tests.support import item, meta, run, script

GTIN = "4006381333931"
COLUMNS = "name,gtin,sku,offers.price[],offers.seller.name[]"


def kettle(shop, name, price, **identifier):
    offer = {"@type": "Offer", "price": price, "seller": shop}
    return script({"@type": "Product", "name": name, "sku": "K", "offers": offer, **identifier})


@pytest.fixture
def _shops(tmp_path, monkeypatch):
    pages = {
        "a.example/kettle": kettle("Acme", "Kettle", 20, gtin13=GTIN),
        "a.example/sale": kettle("Acme", "Kettle", 20, gtin13=GTIN),
        "b.example/kettle": kettle(None, "Big kettle", 20, gtin="0" + GTIN),
        "c.example/kettle": kettle("Cog", "Kettle", 35, gtin13=GTIN),
        "c.example/pan": script({"@type": "Product", "name": "Pan"}),
    }
    (tmp_path / "shops").mkdir()
    for number, (url, html) in enumerate(reversed(pages.items())):
        (tmp_path / f"shops/{number}.html").write_text(f'<link rel="canonical" href="https://{url}">{html}')
    monkeypatch.chdir(tmp_path)


pytestmark = pytest.mark.usefixtures("_shops")


def command(*arguments, status=0):
    result = CliRunner().invoke(main, ["entities", *arguments])
    assert result.exit_code == status, result.output
    return result


def json_rows(*arguments):
    return [json.loads(line) for line in command(*arguments, "--format", "jsonl").stdout.splitlines()]


def test_shops_side_by_side():
    kettle, pan = md2rdf.entities("Product", "shops", columns=COLUMNS)
    assert kettle.pop("id").startswith("urn:md2rdf:node:")
    assert kettle == {
        "types": ["Product"],
        "name": "Kettle",
        "gtin": "0" + GTIN,
        "sku": "K",
        "offers.price": [Decimal(20), Decimal(20), Decimal(35)],
        "offers.seller.name": ["Acme", None, "Cog"],
        "pages": [
            f"https://{url}" for url in "a.example/kettle a.example/sale b.example/kettle c.example/kettle".split()
        ],
        "evidence": [f"gtin 0{GTIN}"],
    }
    assert (pan["name"], pan["offers.price"], pan["evidence"]) == ("Pan", [], [])


def test_without_a_type_those_on_several_pages():
    assert [row["name"] for row in json_rows("shops")] == ["Kettle", "Acme"]
    assert [row["name"] for row in md2rdf.entities(None, "shops")] == ["Kettle", "Acme"]


def test_anonymous_parts_are_listed_when_asked_for():
    assert len({row["id"] for row in json_rows("Offer", "shops")}) == 4


def test_every_route_gives_the_same_rows():
    with md2rdf.Store("store") as store:
        store.load("shops")
        assert store.entities("Thing", columns=COLUMNS) == md2rdf.entities("Thing", "shops", columns=COLUMNS)
        [in_graph] = store.query('SELECT ?x { ?x schema:name "Big kettle" }', link=True)
    wanted = ["Product", "--columns", COLUMNS]
    rows = json_rows(*wanted, "shops")
    assert rows[0]["id"] == in_graph["x"]
    assert json_rows(*wanted, "--store", "store") == rows
    in_workers = run("entities", *wanted, "shops", "--jobs", "2", "--format", "jsonl").stdout
    assert list(map(json.loads, in_workers.splitlines())) == rows
    md2rdf.batch("shops", output="shards", jobs=1)
    assert json_rows(*wanted, "shards") == rows


def test_merge_joins_two_syntaxes(tmp_path):
    (tmp_path / "twice.html").write_text(
        script({"@type": "Product", "name": "Pan"}) + item("Product", meta("name", "Pan"))
    )
    assert len(json_rows("Product", "twice.html", "--columns", "price")) == 2
    assert len(json_rows("Product", "twice.html", "--columns", "price", "--merge")) == 1


def test_pages_of_no_known_site_get_a_note(tmp_path):
    (tmp_path / "blog").mkdir()
    for name in "ab":
        (tmp_path / f"blog/{name}.html").write_text(script({"@type": "Article", "author": "admin"}))
    with pytest.warns(UserWarning, match="2 pages have no known site"):
        assert len(md2rdf.entities("Person", "blog")) == 2
    assert len(md2rdf.entities("Person", "blog", base="https://a.example/")) == 1


def test_people_get_short_lists():
    assert "and 2 more" in command("shops", "--format", "table").stdout


def test_a_folder_may_have_a_types_name(tmp_path):
    (tmp_path / "shops").rename(tmp_path / "Product")
    assert [len(json_rows(*arguments)) for arguments in (["Product"], ["Person", "Product"])] == [2, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Prodcut", "shops"], "did you mean 'Product'?"),
        (["Product"], "name either inputs or a --store"),
        (["Product", "shops", "--store", "store"], "name either inputs or a --store"),
        (["Product", "shops", "--columns", "nmae"], "did you mean 'name'?"),
        (["shosp"], "shosp: No such file"),
        (["Product", "shops/0.html", "-o", "shops/0.html", "--format", "csv"], "input"),
    ],
)
def test_mistakes(arguments, message):
    assert message in command(*arguments, status=2).stderr
