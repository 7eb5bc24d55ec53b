import json
import shutil
from pathlib import Path

import pytest

import md2rdf
from md2rdf.audit.baselines import PARTLY_READ_CODES, UNREADABLE_CODES
from md2rdf.validation.rules.catalogue import RULES
from tests.audit.commands import BAD_DATE, BAD_PRICE, GOOD, command, found, report
from tests.audit.shop import write
from tests.support import item, meta, script, warc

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
                "md2rdf": md2rdf.__version__,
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
        ("p/new.html", BAD_PRICE, "bad-price"),
        ("p/new.html", item("Offer", meta("prize", "1")), "unknown-property"),
        ("good.html", BAD_PRICE, "bad-price"),
        ("p/a.html", BAD_PRICE + "\n" + BAD_PRICE, "bad-price"),
        ("p/a.html", BAD_PRICE + item("AggregateOffer", meta("lowPrice", "$1")), "bad-price"),
    ],
)
def test_what_is_new(path, html, new):
    write("site", {path: html})
    assert found("site", *KNOWN, status=1 if new else 0) == ([(f"site/{path}", new)] if new else [])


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
        ('{"format": "md2rdf-baseline", "version": 1, "pages": {}, "options": {"shapes": 1}}', "damaged"),
        ('{"format": "md2rdf-baseline", "version": 1, "pages": {}, "severities": {"a": []}}', "damaged"),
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


def record(pages, *arguments):
    shutil.rmtree("site")
    command("validate", write("site", pages), *arguments, "--write-baseline", "known.json")


def stored():
    return json.loads(Path("known.json").read_text())


def stale(*arguments, status):
    entries = report(*arguments, *KNOWN, status=status)["stale"]
    return [(each["page"], each["cause"].split()[0], each["count"]) for each in entries]


@pytest.mark.parametrize(
    ("known", "faulty", "new", "is_excused"),
    [
        ("p/{}.html", "xxx", "p/new.html", True),
        ("p/{}.html", "xxxxxxxxx-", "p/new/index.html", True),
        ("blog/2024/0{0}/post-{0}/index.html", "xxx", "blog/2025/11/news/index.html", True),
        ("p/{}.html", "xx", "p/new.html", False),
        ("p/{}.html", "xx-", "p/new.html", False),
        ("p/{}.html", "x---------", "p/new.html", False),
        ("p/{}.html", "xxx", "q/new.html", False),
        ("p/{}.html", "xxx", "p/index.html", False),
        ("{}.html", "xxx", "index.html", False),
    ],
)
def test_a_new_page_is_excused_only_what_nearly_all_its_siblings_have(known, faulty, new, is_excused):
    record({known.format(number): BAD_PRICE if mark == "x" else GOOD for number, mark in enumerate(faulty)})
    write("site", {new: BAD_PRICE})
    assert found("site", *KNOWN, status=0 if is_excused else 1) == (
        [] if is_excused else [(f"site/{new}", "bad-price")]
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (BAD_PRICE, item("Offer", meta("price", "Call us"))),
        (BAD_DATE, BAD_DATE),
        (script('{"@type": ]'), script('{"@type": ]')),
    ],
)
def test_what_cannot_be_read_is_never_excused_on_a_new_page(old, new):
    record({f"p/{number}.html": old for number in range(5)})
    write("site", {"p/new.html": new})
    assert {page for page, _ in found("site", *KNOWN, status=1)} == {"site/p/new.html"}


@pytest.mark.parametrize(
    ("folder", "name"),
    [(".", "site/p/b/index.html"), (".", "site/p"), (".", "site/p/b"), ("site/p/b", "index.html"), ("site/p/b", ".")],
)
def test_a_page_finds_its_entry_however_it_is_named(folder, name, monkeypatch):
    record(SITE | {"index.html": GOOD})
    known = ("--baseline", Path("known.json").resolve())
    page = Path("site/p/b/index.html").resolve()
    monkeypatch.chdir(folder)
    assert report(name, *known)["summary"]["baseline"]["new_pages"] == 0
    page.write_text(BAD_PRICE + BAD_DATE + "\n" + BAD_PRICE)
    assert [code for _, code in found(name, *known, status=1)] == ["bad-price"]


def test_a_new_file_named_alone_does_not_take_the_entry_of_its_namesake():
    write("site", {"de/p/a.html": BAD_PRICE})
    assert found("site/de/p/a.html", *KNOWN, status=1) == [("site/de/p/a.html", "bad-price")]


def test_a_folder_finds_the_entries_of_files_that_were_named_alone():
    command("validate", *(f"site/{path}" for path in SITE), "--write-baseline", "known.json")
    assert report("site", *KNOWN)["summary"]["baseline"] == {"known": 3, "mended": 0, "new_pages": 0}


def test_a_build_is_not_taken_for_the_sources_around_it():
    write(".", SITE)
    Path("site/good.html").unlink()
    assert report("site", *KNOWN)["summary"]["baseline"]["new_pages"] == 0


@pytest.mark.parametrize(("prefix", "base"), [("", ()), ("shop/", ("--base", "https://shop.example/shop/"))])
def test_a_build_finds_the_entries_of_its_live_site(prefix, base):
    pages = {"p/a": SITE["p/a.html"], "p/b": SITE["p/b/index.html"], "good.html?utm_source=x": GOOD}
    Path("live.warc.gz").write_bytes(
        warc((f"https://shop.example/{prefix}{path}", html) for path, html in pages.items())
    )
    command("validate", "live.warc.gz", "--write-baseline", "known.json")
    assert report("site", *base, *KNOWN)["summary"]["baseline"] == {"known": 3, "mended": 0, "new_pages": 0}


def test_a_fixed_mistake_fails_until_it_is_pruned_and_cannot_come_back():
    write("site", {"p/b/index.html": BAD_DATE})
    assert stale("site", status=1) == [("/p/b/", "bad-price", 1)]
    text = command("validate", "site", *KNOWN, status=1).stdout
    assert all(words in text for words in ("1 fixed", "bad-price Offer.price", "index.html", "--prune-baseline"))
    assert "--prune-baseline" in command("validate", "site", *KNOWN, "--format", "sarif", "-q", status=1).stderr
    command("validate", "site", *KNOWN, "--fail-on", "never")

    command("validate", "site", *KNOWN, "--prune-baseline")
    assert stale("site", status=0) == []
    write("site", SITE)
    assert found("site", *KNOWN, status=1) == [("site/p/b/index.html", "bad-price")]


def test_pruning_adds_nothing_and_keeps_the_pages_that_were_not_read():
    before = stored()
    write("site", {"p/a.html": BAD_DATE, "p/new.html": BAD_DATE})
    command("validate", "site/p/a.html", "site/p/new.html", *KNOWN, "--prune-baseline", status=1)
    assert stored() == before | {"pages": before["pages"] | {"/p/a.html": {}}}


def test_a_page_that_lost_its_markup_fails_and_is_not_called_fixed():
    write("site", {"p/a.html": "<p>No markup</p>"})
    text = command("validate", "site", *KNOWN, status=1).stdout
    assert "0 fixed" in text
    assert "no structured data" in text


def test_the_codes_that_baselines_treat_specially_exist():
    assert RULES.keys() >= UNREADABLE_CODES | PARTLY_READ_CODES


SHAPES = """@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix s: <https://schema.org/> .
    [] sh:targetClass s:Offer ; sh:property [ sh:path s:sku ; sh:minCount 1 ; sh:severity sh:Warning ] ."""


def test_a_stale_entry_fails_only_if_its_severity_does():
    Path("shapes.ttl").write_text(SHAPES)
    record({"a.html": GOOD}, "--shapes", "shapes.ttl")
    write("site", {"a.html": item("Offer", meta("sku", "K"))})
    assert stale("site", "--shapes", "shapes.ttl", status=0) == [("/a.html", "custom-shape", 1)]
    stale("site", "--shapes", "shapes.ttl", "--fail-on", "warning", status=1)


@pytest.mark.parametrize(
    ("recorded_with", "run_with"),
    [
        ([], ["--ignore", "bad-price"]),
        ([], ["--ignore", "bad-price:Offer.price,bad-date:Offer"]),
        ([], ["--syntax", "json-ld"]),
        ([], ["--profile", "none", "--shapes", "shapes.ttl"]),
        (["--profile", "rich-results"], []),
        (["--shapes", "shapes.ttl"], []),
        (["--mode", "w3c"], []),
        (["--config", "expecting.toml"], []),
    ],
)
def test_an_entry_whose_rule_did_not_run_is_neither_stale_nor_pruned(recorded_with, run_with):
    write(".", {"shapes.ttl": SHAPES, "expecting.toml": '[[pages]]\nmatch = "**"\nexpect = ["Event"]'})
    record(SITE | {"tea.html": script({"@type": "Recipe", "name": "Tea"})}, *recorded_with)
    if run_with or "--mode" in recorded_with:
        write("site", {"p/a.html": GOOD})
    before = stored()
    assert stale("site", *run_with, status=0) == []
    command("validate", "site", *KNOWN, *run_with, "--prune-baseline")
    assert stored() == before


def test_entries_behind_a_block_that_broke_are_not_stale():
    record({"a.html": script({"@type": "Offer", "price": "$1"}) + GOOD})
    write("site", {"a.html": script('{"@type": ]') + GOOD})
    assert stale("site", status=1) == []


def test_a_page_that_an_archive_holds_twice_is_stale_only_if_both_are_fixed():
    Path("site.warc.gz").write_bytes(warc(("https://shop.example/p/a.html", html) for html in (BAD_PRICE, GOOD)))
    assert stale("site.warc.gz", status=0) == []


@pytest.mark.parametrize("version", [None, "0.1.9"])
def test_an_upgrade_alone_never_fails(version):
    """The earlier release is taken to have found something on two pages that this one does not."""
    baseline = {key: value for key, value in (stored() | {"md2rdf": version}).items() if value}
    for key in ("/good.html", "/p/a.html"):
        baseline["pages"][key]["bad-url Offer.url in Microdata"] = 1
    Path("known.json").write_text(json.dumps(baseline))
    assert len(stale("site", status=0)) == 2

    command("validate", "site/good.html", *KNOWN, "--prune-baseline")
    assert stale("site", status=0) == [("/p/a.html", "bad-url", 1)]
    command("validate", "site", *KNOWN, "--prune-baseline")
    write("site", {"p/a.html": GOOD})
    assert stale("site", status=1) == [("/p/a.html", "bad-price", 1)]


@pytest.mark.parametrize("arguments", [[], [*KNOWN, "--write-baseline", "new.json"], [*KNOWN, "--diff"]])
def test_pruning_needs_a_baseline_to_prune(arguments):
    assert "--prune-baseline" in command("validate", "site", "--prune-baseline", *arguments, status=2).stderr


def test_a_baseline_that_records_no_options_takes_those_of_the_run_that_prunes_it():
    Path("known.json").write_text(json.dumps({key: value for key, value in stored().items() if key != "md2rdf"}))
    write("site", {"p/a.html": GOOD})
    command("validate", "site", *KNOWN, "--mode", "clean", "--prune-baseline")
    assert (stored()["options"], stored()["pages"]["/p/a.html"]) == ({"mode": ["clean"]}, {})
