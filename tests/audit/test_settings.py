from pathlib import Path

import pytest

from tests.audit.commands import BAD_DATE, BAD_PRICE, GOOD, command, found, report
from tests.audit.shop import write
from tests.support import item, meta, script, warc

PRODUCT = {"@type": "Product", "name": "Kettle", "image": "/k.jpg"}
OFFER = {"@type": "Offer", "price": 9.5, "priceCurrency": "USD"}
SHAPES = """@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix s: <https://schema.org/> .
@prefix : <https://shop.example/shapes#> .
:Feed sh:targetClass s:Offer ; sh:property :NeedsSku, [ sh:path s:url ; sh:minCount 1 ] .
:NeedsSku sh:path s:sku ; sh:minCount 1 ."""


def settings(text, name="md2rdf.toml"):
    Path(name).write_text(text, "utf-8")


def test_the_nearest_settings_count_and_their_paths_start_beside_them(monkeypatch):
    write("a/b/site", {"x.html": BAD_PRICE + BAD_DATE})
    settings('fail-on = "never"')
    settings('[tool.md2rdf]\nignore = ["bad-date"]\nbaseline = "known.json"', "a/pyproject.toml")
    settings("[tool.other", "a/b/pyproject.toml")
    monkeypatch.chdir("a/b")
    assert found("site", "--no-baseline", status=1) == [("site/x.html", "bad-price")]
    command("validate", "site", "--write-baseline", "../known.json")
    assert found("site") == []
    assert len(found("site", "--no-config", status=1)) == 2
    assert len(found("site", "--config", "../../md2rdf.toml")) == 2


def test_flags_win_even_where_they_name_the_default():
    write("site", {"x.html": script(PRODUCT | {"offers": OFFER})})
    settings('profile = "rich-results"\nfail-on = "warning"')
    command("validate", "site", status=1)
    command("validate", "site", "--fail-on", "error")
    assert found("site", "--profile", "schemaorg") == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_windows_saves_them(encoding):
    Path("md2rdf.toml").write_bytes('# été\r\nexclude = ["drafts\\\\**"]\r\n'.encode(encoding))
    assert found(write("site", {"drafts/x.html": BAD_PRICE, "y.html": GOOD})) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('fail_on = "never"', "unknown key 'fail_on'; did you mean 'fail-on'?"),
        ('profile = "rich"', "choose from"),
        ('ignore = ["bad-prize:price"]', "did you mean 'bad-price'?"),
        ('ignore = ["bad-price:"]', "after bad-price:"),
        ("exclude = [1]", "exclude must be a list of texts"),
        ("baseline = true", "baseline must be a text"),
        ('[[pages]]\nmatch = "*"\nexpects = ["Product"]', "did you mean 'expect'?"),
        ('[[pages]]\nmatch = "*"\nexpect = ["product"]', "did you mean 'Product'?"),
        ('[[pages]]\nmatch = "*"\nexpect = ["Merchant listings"]', "did you mean 'Merchant listing'?"),
        ('[[pages]]\nexpect = ["Product"]', "needs a match"),
        ('[pages]\nmatch = "*"', "two brackets"),
        ("profile = ", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_settings_is_named(text, message):
    settings(text)
    error = command("validate", write("site", {"x.html": GOOD}), status=2).stderr
    assert message in error
    assert "md2rdf.toml" in error


def test_excluded_pages_are_not_read():
    write("site", {"drafts/x.html": "\0\1\2\3" * 99, "y.html": GOOD})
    settings('exclude = ["drafts/**"]')
    assert "exclude 1 page" in command("validate", "site").stderr


def test_ignores_by_path():
    write("site", {"old/x.html": BAD_PRICE + BAD_DATE, "y.html": BAD_PRICE})
    settings('[[pages]]\nmatch = "old/**"\nignore = ["bad-price"]')
    assert found("site", status=1) == [("site/y.html", "bad-price"), ("site/old/x.html", "bad-date")]


@pytest.mark.parametrize(
    ("ignore", "left"),
    [
        ("unknown-property:colour", ["weigth", "Prodcut"]),
        ("unknown-property:Product", ["Prodcut"]),
        ("unknown-property:Product.weigth,unknown-type:Prodcut", ["colour"]),
        ("unknown-property:Offer.colour", ["colour", "weigth", "Prodcut"]),
    ],
)
def test_ignores_by_name(ignore, left):
    write(".", {"x.html": item("Product", meta("colour", "Red") + meta("weigth", "1")) + item("Prodcut")})
    [page] = report("x.html", "--ignore", ignore, status=1)["pages"]
    assert [finding["message"].split('"')[1] for finding in page["findings"]] == left


@pytest.mark.parametrize(("name", "left"), [("NeedsSku", 1), ("https://shop.example/shapes#NeedsSku", 1), ("Feed", 0)])
def test_ignoring_a_shape_of_ones_own(name, left):
    write(".", {"x.html": GOOD, "shapes.ttl": SHAPES})
    settings('shapes = ["shapes.ttl"]\nfail-on = "never"')
    assert len(found("x.html")) == 2
    assert len(found("x.html", "--ignore", f"custom-shape:{name}")) == left


EXPECTING = '[[pages]]\nmatch = "products/**"\nexpect = ["Product", "Merchant listing"]\n'


@pytest.mark.parametrize("profile", ["schemaorg", "rich-results", "none"])
@pytest.mark.parametrize(
    ("html", "missing"),
    [
        (script(PRODUCT | {"offers": OFFER}), []),
        (script({"@type": "WebPage", "mainEntity": PRODUCT | {"offers": OFFER}}), []),
        (script({"@type": "Product", "name": "Kettle", "offers": OFFER}), ["Merchant listing"]),
        ("<p>Kettle</p>", ["Product", "Merchant listing"]),
    ],
)
def test_expect(html, missing, profile):
    settings(EXPECTING)
    write("site", {"products/k.html": html, "about.html": "<p>Us</p>"})
    about, product = report("site", "--profile", profile, status=1 if missing else 0)["pages"]
    assert [each["type"] for each in product["findings"] if each["code"] == "missing-expected"] == missing
    assert about["conforms"]


def test_a_subtype_meets_an_expectation():
    settings('[[pages]]\nmatch = "**"\nexpect = ["Article"]')
    assert found(write("site", {"x.html": item("BlogPosting", meta("headline", "Tea"))})) == []


def test_a_url_and_a_file_below_the_root_have_the_sites_paths():
    settings('root = "public"\n' + EXPECTING)
    write("public", {"products/k.html": "<p>Kettle</p>"})
    Path("site.warc.gz").write_bytes(warc([("https://shop.example/products/k?from=home", "<p>Kettle</p>")]))
    for name in ("public/products/k.html", "public/products", "site.warc.gz"):
        assert "expected Product, but the page has no structured data" in command("validate", name, status=1).stdout


def test_an_expectation_that_met_no_page_is_told():
    settings(EXPECTING)
    assert "No page matches products/**" in command("validate", write("site", {"a.html": GOOD, "b.html": GOOD})).stderr


def test_an_input_with_no_page_does_not_pass():
    Path("site.warc.gz").write_bytes(warc([("https://shop.example/", "gone", {}, "404 Not Found")]))
    assert "nothing was validated" in command("validate", "site.warc.gz", status=2).stderr
