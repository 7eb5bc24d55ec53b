"""Which of a folder's files are read."""

import gzip
import json
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

import md2rdf
from md2rdf.cli.main import main
from tests.support import MD2RDF, item, meta

PAGE = "<!DOCTYPE html>" + item("Offer", meta("price", "9,50"))
DATA = json.dumps({"@context": "https://schema.org", "@type": "Offer", "price": "9,50"})
BASE = "https://a.example/"


@pytest.fixture(autouse=True)
def site_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("index.html", PAGE)


def write(name, content):
    path = Path("site", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    data = content.encode() if isinstance(content, str) else content
    path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)


def others_read(**keywords):
    pages = md2rdf.read("site", base=BASE, **keywords)
    return [page.url.removeprefix(BASE) for page in pages if page.things() and page.url != BASE + "index.html"]


def command(*arguments, status=0):
    done = CliRunner().invoke(main, arguments)
    assert done.exit_code == status, done.output
    return done


@pytest.mark.parametrize(
    "name",
    [
        *("item?id=2", "a/index.html?p=2&q=%F7", "get?file=a.json", "item.php@id=2"),
        *("about", "page.php", "Page.ASPX", "page.php.gz", "index.html.1", "v1.2-is-out"),
    ],
)
def test_a_page_as_wget_names_it_is_read(name):
    write(name, PAGE)
    assert others_read() == [name.replace("@id=", "%40id%3D")]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff\r\n<HTML>" + PAGE,
        f"<!-- {'licence ' * 500} -->{PAGE}",
        '<?xml version="1.0"?>\n' + PAGE,
        PAGE.encode("utf-16"),
        PAGE.removeprefix("<!DOCTYPE html>"),
    ],
    ids=["mark", "comment", "declaration", "utf-16", "fragment"],
)
def test_how_html_may_start(content):
    write("about", content)
    assert others_read() == ["about"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("LICENSE", "Use it as you like. " + PAGE),
        ("page.php", "<?php echo 1; ?>" + PAGE),
        ("logo?v=2", b"\x89PNG\r\n\x1a\n" + PAGE.encode()),
        ("feed", '<?xml version="1.0"?><rss>' + PAGE),
        ("empty", ""),
        ("package.json", DATA),
        *((name, PAGE) for name in ("base.njk", "README.md", "a.html.orig", "a.html~", ".hidden", ".git/objects/ab")),
    ],
)
def test_other_files_are_left_alone(name, content):
    write(name, content)
    assert [page.url for page in md2rdf.read("site")] == ["site/index.html"]


def test_json_ld_files_are_read_unless_pages_are_asked_for():
    write("data/a.jsonld", DATA)
    assert (others_read(), others_read(format="html")) == (["data/a.jsonld"], [])


@pytest.mark.parametrize("context", [{"a": "https://a.example/a"}, ["https://b.example/context", {"id": "@id"}]])
def test_a_file_with_only_a_context_is_no_error(context):
    write("context.jsonld", json.dumps({"@context": context}))
    command("convert", "site")
    command("convert", "site/context.jsonld")


def test_every_command_reads_them():
    write("a.jsonld", DATA)
    write("item?id=2", PAGE)
    assert len(md2rdf.table("Offer", "site")) == len(md2rdf.query("SELECT * { [] schema:price ?p }", "site")) == 3
    assert md2rdf.batch("site", output="site/out", jobs=1)["totals"]["pages_with_data"] == 3
    command("validate", "site", "--fix")
    assert all("9.50" in Path("site", name).read_text() for name in ("a.jsonld", "item?id=2"))


def test_a_run_does_not_read_its_own_output():
    command("convert", "site", "-o", "site/all.jsonld")
    first = Path("site/all.jsonld").read_text()
    command("convert", "site", "-o", "./site/../site/all.jsonld")
    assert Path("site/all.jsonld").read_text() == first
    with Path("site/all.jsonld").open("w") as file:
        subprocess.run([*MD2RDF, "convert", "site", "--to", "json-ld"], stdout=file, check=True)
    assert Path("site/all.jsonld").read_text().count("9,50") == 1


@pytest.mark.parametrize("content", [DATA, json.dumps({"@context": {"@vocab": BASE}, "price": 1}, indent=2) + "\n"])
def test_an_output_does_not_replace_a_data_file_of_the_folder(content):
    write("offer.jsonld", content)
    assert "one of the pages" in command("convert", "site", "-o", "site/offer.jsonld", status=2).output
    assert Path("site/offer.jsonld").read_text() == content


@pytest.mark.parametrize("name", ["all.jsonld", "all.jsonld.gz"])
def test_the_output_for_several_pages_is_replaced_after_they_change(name):
    write(name, '[\n{\n  "@context": {\n    "@vocab": "https://schema.org/"\n  }\n}\n]\n')  # as release 0.1 wrote it
    for price in ("1", "2"):
        write("b.html", item("Offer", meta("price", price)))
        command("convert", "site", "-o", f"site/{name}")
        assert f'"{price}"' in command("convert", f"site/{name}", "--to", "nt").output


def test_an_output_does_not_replace_a_page_without_a_suffix():
    write("about", PAGE)
    assert "one of the pages" in command("convert", "site", "-o", "site/about", status=2).output
