"""Markup whose date has passed, or whose page stays out of the search index."""

import json
from datetime import date, datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

import md2rdf
from md2rdf.cli.main import main
from tests.support import script, warc

SHOP = "https://shop.example/"
NOINDEX = '<meta name="robots" content="noindex, follow">\n'


def data(kind, name="Copper kettle", **properties):
    return script(json.dumps({"@context": "https://schema.org", "@type": kind, "name": name, **properties}))


def product(kind="Product", **offer):
    return data(kind, image="/k.jpg", offers={"@type": "Offer", "price": 20, "priceCurrency": "EUR", **offer})


def report(html, url=SHOP + "products/copper-kettle/", profile="rich-results", today="2026-12-01"):
    return md2rdf.validate(md2rdf.extract(html, url), profile, today=today)


def found(code, *arguments, **keywords):
    return [each for each in report(*arguments, **keywords).findings if each.code == code]


def causes(*arguments):
    done = CliRunner().invoke(main, ["validate", "--profile", "rich-results", "--format", "json", *arguments])
    return {cause["code"]: cause for cause in json.loads(done.stdout)["causes"]}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


ENDED = {"@type": "UnitPriceSpecification", "price": 15, "validThrough": "2026-01-31"}


@pytest.mark.parametrize(
    ("html", "properties"),
    [
        (product(priceValidUntil="2026-11-30"), ["priceValidUntil"]),
        (product(priceValidUntil="2026-12-01"), []),
        (product(priceValidUntil="2026"), []),
        (product(priceValidUntil="2026-11-30T23:00-08:00"), []),
        (product(priceValidUntil="1970-01-01T00:00:00Z"), []),  # a placeholder, which has its own finding
        (product(validThrough="2025-06-01T12:00"), ["validThrough"]),
        (product(priceSpecification=ENDED), []),
        (data("Product", offers={"@type": "Offer", "priceSpecification": ENDED}), ["validThrough"]),
        (data("JobPosting", validThrough="2026-10-01"), ["validThrough"]),
        (product("Event", validThrough="2026-10-01"), []),
        (data("OpeningHoursSpecification", validThrough="2026-10-01"), []),
    ],
)
def test_what_expires(html, properties):
    assert [each.property for each in found("expired", html)] == properties
    assert found("expired", html, profile="schemaorg") == []


def test_verdicts_stay_about_the_markup():
    late = report(NOINDEX + product(priceValidUntil="2020-01-01"))
    assert {"expired", "not-indexable"} <= {each.code for each in late.findings}
    assert [each.ready for each in late.features] == [True, True]


def test_today_in_python():
    html = product(priceValidUntil="2999-01-01")
    for today in ("3000-01-01", date(3000, 1, 1), datetime(3000, 1, 1, 9)):
        assert "before today, 3000-01-01" in found("expired", html, today=today)[0].message
    assert found("expired", html, today=None) == []
    graph = md2rdf.extract(html, SHOP).graph()
    assert "expired" in [each.code for each in md2rdf.validate(graph, "rich-results", today="3000-01-01").findings]
    Path("a.html").write_text(html)
    site = md2rdf.validate_site("a.html", profile="rich-results", today="3000-01-01")
    assert "expired" in [each.code for each in site.findings]
    with pytest.raises(md2rdf.UsageError, match="a date such as"):
        report(html, today="tomorrow")


@pytest.mark.parametrize("setting", ["3000-01-01", '"3000-01-01"'])
def test_the_option_outranks_the_setting(setting):
    Path("a.html").write_text(product(priceValidUntil="2999-01-01"))
    Path("md2rdf.toml").write_text(f"today = {setting}")
    assert "expired" in causes("a.html")
    assert "expired" not in causes("a.html", "--today", "2998-01-01")
    assert CliRunner().invoke(main, ["validate", "a.html", "--today", "1/2/2026"]).exit_code == 2


def test_an_archive_is_validated_as_of_its_capture():
    archive = warc([(SHOP + "a", product(priceValidUntil="2011-01-01"), {})], gzipped=False)
    start = archive.index(b"WARC-Date: ") + len(b"WARC-Date: ")
    Path("a.warc").write_bytes(archive[:start] + b"2010" + archive[start + 4 :])
    assert "expired" not in causes("a.warc")
    assert "expired" in causes("a.warc", "--today", "2011-01-02")


@pytest.mark.parametrize(
    ("html", "is_reported"),
    [
        (NOINDEX + product(), True),
        ("<META CONTENT=NONE NAME=Googlebot>" + data("NewsArticle"), True),
        ('<meta name="robots" content="index, max-image-preview:none">' + product(), False),
        ('<meta name="bingbot" content="noindex">' + product(), False),
        (f"<!-- {NOINDEX} -->{product()}", False),
        (NOINDEX + data("Organization"), False),
        (NOINDEX + product() + data("Product", "Teapot"), False),
        (NOINDEX + data("ItemList", itemListElement={"@type": "Product", "name": "Teapot"}), False),
    ],
)
def test_noindex(html, is_reported):
    assert len(found("not-indexable", html)) == is_reported
    assert found("not-indexable", html, profile="schemaorg") == []


def test_the_finding_is_on_the_tag_and_points_at_the_thing():
    [finding] = found("not-indexable", NOINDEX + product())
    assert (finding.line, finding.related[0].span.line, finding.type) == (1, 2, "Product")


@pytest.mark.parametrize(("header", "is_reported"), [("noindex", True), ("otherbot: noindex", False)])
def test_the_header(header, is_reported):
    Path("a.warc.gz").write_bytes(warc([(SHOP + "a", product(), {"X-Robots-Tag": header})]))
    assert ("not-indexable" in causes("a.warc.gz")) == is_reported


@pytest.mark.parametrize(
    ("path", "canonical", "is_reported"),
    [
        ("products/copper-kettle/", "/", True),
        ("products/copper-kettle/", "/products/", True),
        ("products/copper-kettle/", "/products/steel-kettle/", True),
        ("products/3/", "/products/4/", True),
        ("products/copper-kettle/index.html?colour=red", "http://www.shop.example/products/copper-kettle", False),
        ("products/copper-kettle/", "https://live.example/products/copper-kettle/", False),
        ("collections/sale/products/copper-kettle", "/products/copper-kettle", False),
        ("products/copper-kettle-2l", "/products/copper-kettle", False),
        ("products/copper-kettle/amp/", "../", False),
        ("checkout/", "/", False),
        ("p/17", "/kupferkessel-gross", False),
        ("", "/products/steel-kettle/", False),
    ],
)
def test_a_canonical_link_to_an_unrelated_page(path, canonical, is_reported):
    html = f'<link rel="canonical" href="{canonical}">{product()}'
    assert len(found("not-indexable", html, SHOP + path)) == is_reported


@pytest.mark.parametrize(("noindex", "inputs"), [("abc", ["a"]), ("bc", ["b", "c"]), ("", [])])
def test_a_site_that_is_noindex_throughout_is_told_once(noindex, inputs):
    for name in "abc":
        Path(f"{name}.html").write_text(NOINDEX * (name in noindex) + data("Product", name))
    Path("404.html").write_text("<p>Not found</p>")
    findings = md2rdf.validate_site(".", base=SHOP, profile="rich-results").findings
    told = [each for each in findings if each.code == "not-indexable"]
    assert [Path(each.input).stem for each in told] == inputs
    assert all(("whole site" in each.message) == (noindex == "abc") for each in told)
