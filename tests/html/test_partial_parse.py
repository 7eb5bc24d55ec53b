"""Parsing only as far as the data reaches gives what parsing the whole page gives."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import md2rdf
from md2rdf.html import partial_parse
from md2rdf.html.tree import parser_named
from md2rdf.syntaxes.table import DEFAULT_SYNTAXES, SYNTAXES, sought_by
from tests.support import BASE, item, meta, real_pages, script

START = "<meta charset=utf-8>" + " " * 1024
CUT = "<script></script>"
SCOPE = '<div itemscope itemtype="https://schema.org/Thing">'
HOE = item("Thing", meta("name", "Hoe") + '<a itemprop="url" href="hoe">a</a>')
TEXT = "<p>text</p>" * 1000


def outcome(html, url, syntaxes):
    page = md2rdf.extract(html, url, syntaxes=syntaxes, provenance=True)
    return page.serialize("nt"), [(each, each.span) for each in page.findings], len(page.items)


def assert_same_as_whole(html, url=BASE, syntaxes=DEFAULT_SYNTAXES):
    with patch("md2rdf.html.parsed.Parsed._parse_partly"):
        whole = outcome(html, url, syntaxes)
    assert outcome(html, url, syntaxes) == whole


def is_cut_short(html):
    def parse(start):
        return parser_named("turbohtml").parse(start, None, True)

    return partial_parse.parse_partly(html, sought_by(DEFAULT_SYNTAXES), parse, has_encoding=False).is_partial


@pytest.mark.parametrize(("syntaxes", "every"), [(("microdata",), 1), (DEFAULT_SYNTAXES, 1), (tuple(SYNTAXES), 5)])
def test_real_pages(syntaxes, every):
    for url, html in real_pages(lambda row: row["microdata"] or len(syntaxes) > 1, every):
        assert_same_as_whole(html, url, syntaxes)


def test_most_real_pages_are_cut_short():
    verdicts = [is_cut_short(html) for _, html in real_pages(every=5)]
    assert sum(verdicts) > len(verdicts) / 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (HOE, '<BASE href="https://late.example/">'),
        (HOE, "<html lang=fr>"),
        (HOE, "<body\nlang=fr>"),
        (HOE, '<body class="a>" lang=fr>'),
        (HOE, '<meta http-equiv = "Content-Language" content=fr>'),
        (HOE, "<p ItemScope>"),
        (HOE, script({"name": "a"}).replace("+", "&#43;")),
        (HOE, "<p\ttypeof\n=\n'schema:Thing'>"),
        (HOE, "<a rel=dc&colon;source href=a>"),
        (f"{SCOPE}<p itemprop=name>a", "b</p>"),
        (f"{SCOPE}<p><b itemprop=name>a</p>", "b"),
        (f"{SCOPE}<p><b itemprop=name>a</p><table><td>", "</table>b"),
        (f"{SCOPE}<table itemprop=name><tr>", "<td>b"),
        (f"{SCOPE}<table itemprop=name><div>", "</div><tr><td>b"),
        (f"<b><span itemscope itemtype=urn:a><div>{meta('name', 'a')}", "</b>"),
        (f"<div>{SCOPE}{meta('name', 'a')}</div>", "<frameset>"),
        ("<p itemscope itemtype=urn:a itemref=late></p>", "<p id=late>"),
        ('<div rel="dc:source">', "<a href=a></a>"),
        ('<div vocab="https://schema.org/" typeof=Thing>', "<a rel=url href=a></a>"),
        ('<p property="dc:title">a', "b"),
        (script('{"@context": "https://schema.org", "name": "<!--<script>'), '"}</script>'),
    ],
)
def test_what_comes_late_and_still_matters(before, after):
    assert_same_as_whole(f"{START}{before}{CUT}{after}{TEXT}".encode())


def test_an_encoding_that_is_declared_late_or_never():
    start = f"{' ' * 1024}<!-- <meta charset=utf-8> -->{item('Thing', meta('name', 'é'))}{CUT}{TEXT}".encode()
    assert_same_as_whole(start + b"<meta charset=koi8-r>")
    assert_same_as_whole(start + b"\xe9")


def test_whoever_looks_at_the_page_later_sees_all_of_it():
    products = script({"@graph": [{"@type": "Product", "name": name} for name in ("Steel hoe", "Garden rake")]})
    html = f"{START}{products}{TEXT}<title>Garden rake</title><h1>Garden rake</h1>".encode()
    assert is_cut_short(html)
    assert md2rdf.extract(html).main("Product").get("name") == "Garden rake"


TAGS = "a b div p span table tr td caption select option svg template form li button object noscript head".split()
DATA = ["itemscope itemtype=urn:a", "itemprop=a", "itemprop=b itemscope", "property=dc:a", "typeof=dc:B", "rel=dc:c"]
_plain = st.sampled_from(
    [*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), "x", "<!--", "-->", "<img src=a>", "</body>", CUT]
)
_data = st.builds("<{} {}>".format, st.sampled_from(TAGS), st.sampled_from([*DATA, "lang=fr"]))


@settings(max_examples=400)
@given(st.lists(_plain | _data, max_size=10), st.lists(_plain, max_size=8), st.sampled_from(["", SCOPE]))
def test_generated_pages(before, after, scope):
    with patch.object(partial_parse, "_LEAST_SAVED", 0):
        assert_same_as_whole(f"{START}{scope}{''.join(before)}{CUT}{''.join(after)}y".encode())


@pytest.mark.parametrize("encoding", ["utf-16", "iso2022_jp"])
def test_encodings_that_hide_names_from_a_scan(encoding):
    html = f"<meta charset=iso-2022-jp>{' ' * 1024}{CUT}{TEXT}{HOE}".encode(encoding)
    assert_same_as_whole(html.replace(b"item", b"it\x1b(Jem"))
