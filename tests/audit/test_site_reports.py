"""The site rules' findings in reports, baselines and Python."""

import json
from pathlib import Path

import pytest

import md2rdf
from md2rdf.report.formats import REPORT_FORMATS
from tests.audit.commands import BAD_PRICE, command, report
from tests.audit.sites import SHOP, page, shop, thing, write

WHOLE = ("site", "--base", SHOP, "--fail-on", "warning")
KNOWN = ("--baseline", "known.json")
CONFLICT = "conflicting-values Organization.name (across pages) in JSON-LD"


@pytest.fixture(autouse=True)
def _site(_in_own_folder):
    pages = dict.fromkeys(["index.html", "a.html", "b.html"], shop())
    write(pages | {"p/odd.html": shop("My Store"), "p/pot.html": thing("Product", "Pot", image="/gone.jpg")})


@pytest.mark.parametrize("format", REPORT_FORMATS)
def test_every_format_has_them(format):
    assert "on 3 other pages" in command("validate", *WHOLE, "--format", format, status=1).stdout


def test_a_cause_names_all_its_pages():
    write({f"q/{n}.html": thing("Product", image="/gone.jpg") for n in range(5)})
    result = report(*WHOLE, status=1)
    assert result["causes"][0]["inputs"] == ["site/p/pot.html", *(f"site/q/{n}.html" for n in range(5))]
    assert (len(result["site"]), result["summary"]["warning"], result["summary"]["pages"]) == (7, 7, 10)
    assert report("site/a.html")["site"] == []


def test_python_gives_what_the_command_does():
    write({"bad.html": BAD_PRICE})
    result = md2rdf.validate_site("site", base=SHOP)
    assert json.loads(result.serialize("json")) == report(*WHOLE, status=1)
    assert not result.conforms
    assert [(each.code, each.severity, each.type, each.property, each.inputs) for each in result.causes] == [
        ("bad-price", "error", "Offer", "price", ["site/bad.html"]),
        ("conflicting-values", "warning", "Organization", "name", ["site/p/odd.html"]),
        ("missing-target", "warning", "Product", "image", ["site/p/pot.html"]),
    ]
    assert [each.input for each in result.findings] == ["site/bad.html", "site/p/odd.html", "site/p/pot.html"]


def test_python_does_not_pass_what_it_could_not_read():
    with pytest.raises(md2rdf.SourceError):
        md2rdf.validate_site("site", "gone.html")
    assert not md2rdf.validate_site("site", "gone.html", on_error=lambda name, error: None).conforms


def test_they_can_be_ignored_by_name_and_by_path():
    Path("md2rdf.toml").write_text('[[pages]]\nmatch = "p/pot.html"\nignore = ["missing-target"]')
    assert report(*WHOLE, "--ignore", "conflicting-values:name")["site"] == []


def test_a_baseline_knows_them_until_they_are_fixed():
    command("validate", *WHOLE, "--write-baseline", "known.json")
    result = report(*WHOLE, *KNOWN)
    assert (result["site"], result["stale"], result["summary"]["baseline"]["known"]) == ([], [], 2)
    write({"p/odd.html": shop()})
    assert [each["cause"] for each in report(*WHOLE, *KNOWN, status=1)["stale"]] == [CONFLICT]
    command("validate", *WHOLE, *KNOWN, "--prune-baseline")
    write({"p/odd.html": shop("My Store"), "new.html": shop("My Store")})
    result = report(*WHOLE, *KNOWN, status=1)
    assert (len(result["site"]), result["summary"]["baseline"]["new_pages"]) == (2, 1)


def test_deleting_the_other_side_fixes_one():
    command("validate", *WHOLE, "--write-baseline", "known.json")
    for name in ("index", "a", "b"):
        Path(f"site/{name}.html").unlink()
    assert [each["cause"] for each in report(*WHOLE, *KNOWN, status=1)["stale"]] == [CONFLICT]


@pytest.mark.parametrize(
    "arguments",
    [
        ["site/p/odd.html"],
        ["site/p"],
        ["site/p", "--base", SHOP + "p/"],
        ["site", "--base", SHOP, "--ignore", "conflicting-values,missing-target"],
    ],
)
def test_a_run_that_sees_less_calls_no_entry_stale(arguments):
    command("validate", *WHOLE, "--write-baseline", "known.json")
    assert report(*arguments, *KNOWN)["stale"] == []


def test_a_run_without_a_base_cannot_tell_that_a_target_is_back():
    write({"p/odd.html": page(shop())})
    command("validate", *WHOLE, "--write-baseline", "known.json")
    assert report("site", *KNOWN)["stale"] == []
    write({"gone.jpg": ""})
    assert len(report(*WHOLE, *KNOWN, status=1)["stale"]) == 1


def test_batch_says_that_it_leaves_them_out():
    assert "validated alone" in command("batch", "site", "-o", "shards", "--validate").stderr
