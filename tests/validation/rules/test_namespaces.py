"""A near miss of Schema.org's namespace is an error, and `clean` mode still reads the item."""

import pytest

import md2rdf
from tests.support import BASE, assert_graph, codes, item, meta, script
from tests.validation.pages import in_every_syntax, report, said

NEAR_MISSES = [
    "http://schema.org//",
    "htp://schema.org/",
    "ttps://schema.org/",
    "httpss://www.schema.org/",
    "https://https://schema.org/",
    "https://shema.org/",
    "https://schemas.org/",
    "http://scehma.org/",
    "https://schema.com/",
    "https://ww.schema.org/",
    "https://.org/",
    "http://www..org/",
    "https://schema./",
    "https://schema/",
]


def assert_reported_read_and_fixed(html):
    assert [(each.severity, each.fixable) for each in report(html).findings] == [("error", True)]
    assert md2rdf.extract(html, BASE).main("Product").get("name") == "Kettle"
    fixed = md2rdf.fix(html)
    assert said(fixed) == []
    plain = md2rdf.extract(fixed, BASE).serialize("nt")
    assert '://schema.org/name> "Kettle"' in plain
    assert "://schema.org/Product>" in plain


@pytest.mark.parametrize("namespace", NEAR_MISSES)
def test_a_near_miss_in_every_syntax(namespace):
    in_a_context = script({"@context": {"@vocab": namespace}, "@type": "Product", "name": "Kettle"})
    in_a_type = script({"@type": namespace + "Product", "name": "Kettle"})
    for html in [*in_every_syntax("Product", "name", "Kettle", namespace), in_a_context, in_a_type]:
        assert_reported_read_and_fixed(html)


@pytest.mark.parametrize(
    "written",
    [
        "http://schema.org/Product/",
        "https:///Product",
        "https:///schema.org/Product",
        "http:/schema.org/Product",
        "http//schema.org/Product",
        "https://schema.org/#Product",
    ],
)
def test_a_near_miss_in_an_itemtype(written):
    assert_reported_read_and_fixed(f'<p itemscope itemtype="{written}">{meta("name", "Kettle")}')


@pytest.mark.parametrize(
    "context",
    [
        "https:/schema.org",
        "https:///schema.org/",
        "http//schema.org",
        "https://schema.org/Product",
        {"@vocab": "http:///"},
        {"@vocab": "https:///schema.org/"},
        {"@vocab": "schema.org/"},
        {"vocab": "https://schema.org/"},
        [{"@Vocab": "http://schema.org/", "a": "urn:a"}],
    ],
    ids=str,
)
def test_a_near_miss_in_a_context(context):
    assert_reported_read_and_fixed(script({"@context": context, "@type": "Product", "name": "Kettle"}))


@pytest.mark.parametrize(
    "html",
    [
        script({"@type": "https:///Product", "name": "Kettle"}),
        script({"@type": "Product", "htp://schema.org/name": "Kettle"}),
        item("Product", meta("https://shema.org/name", "Kettle")),
    ],
)
def test_a_near_miss_in_a_whole_iri(html):
    assert_reported_read_and_fixed(html)


@pytest.mark.parametrize("key", ["url", "@id", "sameAs"])
def test_a_url_with_an_empty_host(key):
    assert codes(report(script({"@type": "Product", key: "https:///kettles/7"}))) == ["bad-url"]


def test_one_declaration_is_one_finding():
    html = '<div vocab="htp://schema.org/"><p typeof="Product"></p><p typeof="Offer"></p></div>'
    assert said(html) == [("misspelt-namespace", "https://schema.org/", True)]


@pytest.mark.parametrize("namespace", ["https://schema.org//", "https://shema.org/", "htps://schema.org/"])
def test_a_near_miss_in_a_member(namespace):
    html = item("Offer", f'<link itemprop="availability" href="{namespace}InStock">')
    assert [each[1:] for each in said(html)] == [("https://schema.org/InStock", True)]
    assert_graph(html, "[a :Offer; :availability :InStock] .", mode="clean")


@pytest.mark.parametrize(
    "html",
    [
        '<p itemscope itemtype="https://www.schema.org/Product">',
        '<p itemscope itemtype="https://pending.schema.org/Product">',
        '<p itemscope itemtype="https://bioschemas.org/Protein">',
        '<p itemscope itemtype="https://scheme.org/Lambda">',
        script({"@type": "Product", "url": "https://schema.com/about", "sameAs": "https://scheme.org/Product"}),
        script({"@context": {"vocab": "https://schema.org/"}, "@type": "vocab:Product"}),
    ],
)
def test_other_addresses_are_left(html):
    assert codes(report(html)) == []
    plain, clean = (md2rdf.extract(html, mode=mode).serialize("nt") for mode in ("plain", "clean"))
    assert clean.count("schema.org") == plain.count("schema.org")


def test_w3c_mode_reads_no_near_miss():
    html = script({"@context": "htp://schema.org", "@type": "Product", "name": "Kettle"})
    assert "Kettle" not in md2rdf.extract(html, BASE, mode="w3c").serialize("nt")
