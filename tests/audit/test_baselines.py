import json
import shutil
from pathlib import Path

import pytest

from tests.audit.commands import BAD_DATE, BAD_PRICE, GOOD, command, found, report
from tests.audit.shop import write
from tests.support import item, meta, warc

SITE = {"p/a.html": BAD_PRICE, "p/b/index.html": BAD_PRICE + BAD_DATE, "good.html": GOOD}
KNOWN = ("--baseline", "known.json")


@pytest.fixture(autouse=True)
def _recorded(_in_own_folder):
    command("validate", write("site", SITE), "--write-baseline", "known.json")


def test_the_file_is_sorted_and_versioned():
    assert (
        Path("known.json").read_text()
        == json.dumps(
            {
                "format": "md2rdf-baseline",
                "version": 1,
                "profile": "schemaorg",
                "pages": {
                    "/good.html": {},
                    "/p/a.html": {"bad-price Offer.price in Microdata": 1},
                    "/p/b/": {"bad-date Offer.validFrom in Microdata": 1, "bad-price Offer.price in Microdata": 1},
                },
            },
            indent=2,
        )
        + "\n"
    )


def test_moved_lines_changed_values_and_another_folder_disturb_nothing(tmp_path):
    moved = {path: "\n\n<p>New</p>" + html.replace("9.50", "12.00") for path, html in SITE.items()}
    data = report(write(tmp_path / "elsewhere" / "public", moved), *KNOWN)
    assert data["summary"]["baseline"] == {"known": 3, "mended": 0, "new_pages": 0}
    assert (data["conforms"], data["causes"]) == (True, [])


def test_the_served_site_is_the_same_site():
    pages = SITE | {"good.html": BAD_PRICE}
    archive = warc((f"https://shop.example/{path.removesuffix('index.html')}", html) for path, html in pages.items())
    Path("site.warc.gz").write_bytes(archive)
    assert found("site.warc.gz", *KNOWN, status=1) == [("https://shop.example/good.html", "bad-price")]


@pytest.mark.parametrize(
    ("path", "html", "new"),
    [
        ("p/new.html", BAD_PRICE, None),
        ("p/new.html", item("Offer", meta("prize", "1")), "unknown-property"),
        ("good.html", BAD_PRICE, "bad-price"),
        ("p/a.html", BAD_PRICE + "\n" + BAD_PRICE, "bad-price"),
        ("p/a.html", item("AggregateOffer", meta("lowPrice", "$1")), "bad-price"),
    ],
)
def test_what_is_new(path, html, new):
    write("site", {path: html})
    assert found("site", *KNOWN, status=1 if new else 0) == ([(f"site/{path}", new)] if new else [])


def test_mended_findings_are_counted_but_not_those_ignored_unvisited_or_gone_with_the_markup():
    write("site", {"p/a.html": GOOD})
    assert "2 known findings not shown, 1 mended" in command("validate", "site", *KNOWN).stdout
    assert report("site", *KNOWN, "--ignore", "bad-date")["summary"]["baseline"]["mended"] == 1
    write("site", {"p/a.html": "<p>No markup</p>"})
    shutil.rmtree("site/p/b")
    assert report("site", *KNOWN)["summary"]["baseline"]["mended"] == 0


def test_two_sites_with_one_path_stay_apart():
    write("en", {"index.html": BAD_PRICE})
    write("de", {"index.html": GOOD})
    command("validate", "en", "de", "--write-baseline", "known.json")
    write("de", {"index.html": BAD_PRICE})
    assert found("de", "en", *KNOWN, status=1) == [("de/index.html", "bad-price")]


@pytest.mark.parametrize(("name", "content"), [("site/p/a.html", b"\0\1\2\3" * 99), ("data.jsonld", b'{"a": ')])
def test_what_cannot_be_read_never_passes_and_is_never_recorded(name, content):
    before = Path("known.json").read_bytes()
    Path(name).write_bytes(content)
    assert (
        "no baseline is written" in command("validate", "site", name, "--write-baseline", "known.json", status=2).stderr
    )
    assert Path("known.json").read_bytes() == before
    assert not report("site", name, *KNOWN, status=2)["conforms"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "--write-baseline makes"),
        ("<<<<<<< HEAD", "damaged"),
        ("[]", "not a baseline"),
        ('{"format": "md2rdf-baseline", "version": 2}', "version 2"),
        ('{"format": "md2rdf-baseline", "version": 1, "pages": {"/": {"bad-price": "1"}}}', "damaged"),
    ],
)
def test_a_baseline_that_cannot_be_used_is_an_error(text, message):
    if text:
        Path("other.json").write_text(text)
    assert message in command("validate", "site", "--baseline", "other.json", status=2).stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["--write-baseline", "site/good.html"],
        ["--write-baseline", "md2rdf.toml"],
        ["--write-baseline", "new.json", "-o", "new.json"],
        ["-o", "known.json"],
        ["--format", "json", "-o", "md2rdf.toml"],
        ["-o", "site/good.html"],
    ],
)
def test_no_output_replaces_an_input(arguments):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*.*")}

    Path("md2rdf.toml").write_text('baseline = "known.json"')
    before = files()
    command("validate", "site", *arguments, status=2)
    assert files() == before


def test_own_shapes_on_one_property_are_told_apart():
    Path("shapes.ttl").write_text("""@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix s: <https://schema.org/> .
        [] sh:targetClass s:Offer ; sh:property [ sh:path s:sku ; sh:minCount 1 ; sh:maxLength 3 ] .""")
    command("validate", "site", "--shapes", "shapes.ttl", "--write-baseline", "known.json")
    write("site", {"good.html": item("Offer", meta("sku", "too long"))})
    assert found("site", "--shapes", "shapes.ttl", *KNOWN, status=1) == [("site/good.html", "custom-shape")]
