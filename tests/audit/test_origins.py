import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import md2rdf
from md2rdf.cli.main import main
from tests.support import item, meta, script

MICRODATA = item("Product", meta("name", "Kettle") + item("Offer", meta("price", "$13"), ' itemprop="offers"'))
JSON_LD = script(
    {"@context": "https://schema.org", "@type": "Product", "name": "A", "offers": {"@type": "Offer", "price": "$13"}}
)
OFFER = '<p itemscope itemtype="https://schema.org/Offer">\n<meta itemprop="price" content="{{ price }}">\n</p>'


@pytest.fixture(autouse=True)
def _in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def origin(page, files, code="bad-price", templates="layouts", **keywords):
    write({"site/a.html": page} | files)
    causes = md2rdf.validate_site("site", templates=templates, **keywords).causes
    found = next(cause for cause in causes if cause.code == code).origin
    return found and str(found)


def validate(*arguments):
    return CliRunner().invoke(main, ["validate", "site", "--jobs", "1", *arguments]).stdout


@pytest.mark.parametrize(
    ("page", "template"),
    [
        (MICRODATA, OFFER),
        (MICRODATA, "<DIV ITEMSCOPE ITEMTYPE=http://schema.org/Offer>\r\n<B ITEMPROP=price><?= $p ?></B></DIV>"),
        (MICRODATA, OFFER.encode("utf-16")),
        (MICRODATA, OFFER.replace('"price"', "'lowPrice price'")),
        (MICRODATA, OFFER.replace("https://schema.org/Offer", "https://schema.org/{{ kind }}")),
        (MICRODATA, 'div(itemscope itemtype="https://schema.org/Offer")\n  span(itemprop="price")= price'),
        (MICRODATA, '%p{itemtype: "https://schema.org/Offer"}\n  %b{:itemprop => "price"}= price'),
        (JSON_LD, '{"@type": "Offer", "sku": {{ .Get "price" }},\n"price": "{{ .Price }}"}'),
        (JSON_LD, '{{ $offer := dict "@type" "Offer"\n  "price" .Params.price }}'),
        (JSON_LD, "<?php $offer = ['@type' => 'Offer',\n  'price' => $price];"),
        (JSON_LD, "<?php $offer = ['@type' => 'Offer'];\n$offer['price'] = $price;"),
        (JSON_LD, 'const offer = {\n  price: props.price,\n  "@type": "Offer" };'),
        (
            '<p vocab="https://schema.org/" typeof="Offer"><b property="price">$13</b>',
            '<p typeof="schema:Offer">\n<b property="schema:price">{{ price }}</b></p>',
        ),
    ],
)
def test_template_languages(page, template):
    assert origin(page, {"layouts/offer": template}) == "layouts/offer:2"


def test_a_property_after_a_nested_type_belongs_to_the_outer_one():
    elements = """<div itemscope itemtype="https://schema.org/Offer">
        <div itemprop="priceSpecification" itemscope itemtype="https://schema.org/PriceSpecification">
        <div><meta itemprop="price" content="{{ old }}"></div></div>
        <meta itemprop="priceCurrency" content="EUR">
        <meta itemprop="price" content="{{ new }}"></div>"""
    objects = """{"@type": "Offer", "priceSpecification": {"@type": "PriceSpecification",
        "price": {{ old }} },
        "price": {{ new }} }"""
    files = {"layouts/a": elements, "layouts/b": objects}
    assert (origin(MICRODATA, files), origin(JSON_LD, files)) == ("layouts/a:5", "layouts/b:3")


def test_a_partial_without_its_type():
    files = {"layouts/a": item("Offer", "{% include 'b' %}"), "layouts/b": meta("price", "{{ price }}")}
    assert origin(MICRODATA, files) == "layouts/b:1"


@pytest.mark.parametrize(
    ("page", "files"),
    [
        (MICRODATA, {"layouts/a": OFFER, "layouts/b": OFFER}),
        (MICRODATA, {"layouts/a": OFFER.replace("Offer", "TradeAction")}),
        (MICRODATA, {"layouts/a": meta("price", "{{ price }}")}),
        (JSON_LD, {"layouts/a": OFFER, "layouts/cart.js": 'send({"price": 3})'}),
    ],
)
def test_it_does_not_guess(page, files):
    assert origin(page, files) is None
    assert "template unknown" in validate("--templates", "layouts")


def test_the_page_s_own_line_decides_between_templates():
    other = OFFER.replace('<meta itemprop="price" content="{{ price }}">', '<b itemprop="price">{{ content }}</b>')
    assert origin(MICRODATA, {"layouts/a": other, "layouts/b": OFFER}) == "layouts/b:2"


def test_a_partial_that_matches_the_page_wins_over_a_line_within_the_type():
    files = {"layouts/a": item("Offer", '<b itemprop="price">{{ p }}</b>'), "layouts/b": meta("price", "{{ p }}")}
    assert origin(MICRODATA, files) == "layouts/b:1"


def test_a_cause_from_two_templates_says_so():
    bold = item("Offer", '<b itemprop="price">$2</b>')
    assert origin(MICRODATA * 2 + bold, {"layouts/a": OFFER, "layouts/b": bold}) == "layouts/a:2"
    assert "from layouts/a:2 and elsewhere" in validate("--templates", "layouts")


def test_a_template_with_words_that_the_line_lacks_loses():
    files = {"layouts/a": item("Product", extra='class="card"'), "layouts/b": item("Product")}
    assert origin(item("Product") + "\n", files, "missing-required", profile="rich-results") == "layouts/b:1"


def test_what_is_missing_points_at_the_type():
    files = {"layouts/a": "\n\n" + item("Product", "\n")}
    assert origin(item("Product"), files, "missing-required", profile="rich-results") == "layouts/a:3"


@pytest.mark.parametrize(("first", "line"), [("", 2), (meta("position", "1"), 3)])
def test_among_like_lines_of_a_template_the_first_that_lacks_the_property_is_named(first, line):
    crumbs = [
        item(
            "ListItem", meta("name", "Home") + meta("item", "https://a.example/") + more, ' itemprop="itemListElement"'
        )
        for more in (first, "")
    ]
    trail = item("BreadcrumbList", "\n" + "\n".join(crumbs))
    assert origin(trail, {"layouts/a": trail}, "missing-required", profile="rich-results") == f"layouts/a:{line}"
    assert origin(trail, {"layouts/b": trail}, "missing-required", profile="rich-results") is None


def test_an_unescaped_quote_points_at_its_key():
    def block(kind, members):
        start = '<script type="application/ld+json">{"@context": "https://schema.org"'
        return f'{start}, "@type": "{kind}",\n{members}}}</script>'

    page = block("Product", '"name": "12" pizza stone"')
    files = {"layouts/a": block("Organization", '"name": "{{ shop }}", "url": "/"')}
    files["layouts/b"] = block("Product", '"name": "{{ title }}"')
    assert origin(page, files, "repaired-json") == "layouts/b:2"
    assert origin(page, {"layouts/c": block("{{ kind }}", '"name": "{{ title }}"')}, "repaired-json") is None


def test_a_misspelt_type():
    assert origin(item("Prodcut"), {"layouts/a": "\n" + item("Prodcut")}, "unknown-type") == "layouts/a:2"


def test_a_site_s_template_hides_its_theme_s():
    assert origin(MICRODATA, {"layouts/a": OFFER, "theme/a": OFFER}, templates=["layouts", "theme"]) == "layouts/a:2"


def test_built_pages_and_installed_code_are_not_templates():
    files = {"layouts/a": OFFER, "node_modules/a": OFFER, ".cache/a": OFFER, "logo.png": b"\0" + OFFER.encode()}
    assert origin(MICRODATA, files, templates=".") == "layouts/a:2"


@pytest.mark.parametrize(("folder", "message"), [("nowhere", "must be a folder"), ("empty", "there is no template")])
def test_a_wrong_folder_is_refused(folder, message):
    Path("empty").mkdir()
    with pytest.raises(md2rdf.UsageError, match=message):
        origin(MICRODATA, {}, templates=folder)


def test_reports():
    colour = item("Product", meta("colour", "red"))
    write({"site/a.html": MICRODATA, "site/b.html": MICRODATA + colour, "layouts/a.html": OFFER})
    assert "template" not in validate("--summary")
    write({"md2rdf.toml": 'templates = "layouts"'})
    assert "on 2 pages, from layouts/a.html:2" in validate("--summary")
    origins = {cause["code"]: cause["origin"] for cause in json.loads(validate("--format", "json"))["causes"]}
    assert origins == {"bad-price": {"input": "layouts/a.html", "line": 2}, "unknown-property": None}

    def results():
        return json.loads(validate("--format", "sarif"))["runs"][0]["results"]

    price, unknown = results()
    place = {"artifactLocation": {"uri": "layouts/a.html"}, "region": {"startLine": 2}}
    assert price["locations"] == [{"physicalLocation": place}]
    assert "on 2 pages, such as site/a.html" in price["message"]["text"]
    assert "fixes" not in price
    assert unknown["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "site/b.html"
    write({"layouts/a.html": "\n" + OFFER, "site/0.html": MICRODATA})
    assert results()[0]["partialFingerprints"] == price["partialFingerprints"]
