"""A page as users really save it gives the same graph and the same lines."""

import re

import pytest

import md2rdf
from tests.support import BASE, item, meta, script

PAGE = "\n".join(
    [
        '<!DOCTYPE html><meta charset="CHARSET">',
        item("Bakery", "\n<p itemprop=name>Crème\nbrûlée</p>\n" + meta("nmae", "é")),
        script('{"@context": "https://schema.org",\n"@type": "Park", "name": "Grüne\nSoße",\n"é": 1}'),
        '<p vocab="https://schema.org/" typeof="Zoo">\n<b property="name">Über</b>',
    ]
)
UTF8 = PAGE.replace("CHARSET", "utf-8")
SAVED = {
    "text": UTF8,
    "text with a mark": "\ufeff" + UTF8,
    "byte-order mark": UTF8.encode("utf-8-sig"),
    "mark over a wrong declaration": PAGE.replace("CHARSET", "koi8-r").encode("utf-8-sig"),
    "utf-16le": ("\ufeff" + UTF8).encode("utf-16-le"),
    "utf-16be": ("\ufeff" + UTF8).encode("utf-16-be"),
    "latin-1": PAGE.replace("CHARSET", "latin1").encode("latin-1"),
    "mac": PAGE.replace("CHARSET", "macintosh").encode("mac-roman"),
    "crlf": UTF8.replace("\n", "\r\n").encode(),
    "cr": UTF8.replace("\n", "\r").encode(),
    "upper case": re.sub(r"</?\w+|item[a-z]+|vocab|typeof|property", lambda found: found[0].upper(), UTF8).encode(),
    "xml declaration": ('<?xml version="1.0" encoding="UTF-8"?>' + UTF8).encode(),
}


def seen(html, **keywords):
    page = md2rdf.extract(html, BASE, provenance=True, **keywords)
    return page.serialize("nt"), md2rdf.validate(page).findings


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
@pytest.mark.parametrize("how", SAVED)
def test_resaved(how, parser):
    assert seen(SAVED[how], parser=parser) == seen(UTF8.encode(), parser=parser)


def test_the_reference_is_read_right():
    text, findings = seen(UTF8.encode())
    assert '"Crème brûlée"' in text
    assert [(each.line, each.code) for each in findings] == [
        (5, "unknown-property"),
        (7, "repaired-json"),
        (9, "unknown-property"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_undeclared_encoding_is_found_and_noted(encoding):
    page = md2rdf.extract(item("Thing", meta("name", "Crème")).encode(encoding))
    assert (page.items[0].properties["name"], [each.severity for each in page.findings]) == (["Crème"], ["info"])


@pytest.mark.parametrize("encoding", ["utf-16le", "utf-16be"])
def test_utf_16_without_a_mark_is_read_once_it_is_named(encoding):
    assert seen(UTF8.encode(encoding), encoding=encoding) == seen(UTF8)


def test_a_wrong_declaration_is_reported_and_can_be_overruled():
    html = UTF8.encode("cp1252")
    assert [each.line for each in md2rdf.extract(html).findings if each.code == "damaged-text"][:2] == [3, 5]
    assert seen(html, encoding="cp1252") == seen(UTF8)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (UTF8.encode("utf-16-le"), "UTF-16 without a byte-order mark"),
        (UTF8.encode("utf-32"), "UTF-32"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"%PDF-1.7\n", "binary"),
    ],
    ids=["utf-16", "utf-32", "png", "pdf"],
)
def test_what_is_not_a_page_is_named(data, cause):
    with pytest.raises(md2rdf.SourceError, match=cause):
        md2rdf.extract(data)


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
@pytest.mark.parametrize(
    "markup",
    [
        '<p itemscope><a itemprop="https://schema.org/url" href="{}">x</a></p>',
        '<p typeof="https://schema.org/Thing"><a property="https://schema.org/url" href="{}">x</a></p>',
    ],
)
@pytest.mark.parametrize(
    ("encoding", "link", "url"),
    [
        ("windows-1251", "/ч?q=ч#ч", "https://a.example/%D1%87?q=%F7#%D1%87"),
        ("windows-1251", "https://b.example/?q=ч&r=%F7", "https://b.example/?q=%F7&r=%F7"),
        ("windows-1251", "?q=&#26481;", "https://a.example/?q=%26%2326481%3B"),
        ("windows-1251", "/#a?ч", "https://a.example/#a?%D1%87"),
        ("windows-1251", "mailto:a@b.example?subject=ч", "mailto:a@b.example?subject=ч"),
        ("shift_jis", "?q=東", "https://a.example/?q=%93%8C"),
        ("utf-8", "?q=ч", "https://a.example/?q=%D1%87"),
        ("utf-16", "?q=ч", "https://a.example/?q=%D1%87"),
        ("no label", "?q=&#1095;", "https://a.example/?q=%D1%87"),
    ],
)
def test_a_links_query_is_in_the_pages_encoding(encoding, link, url, markup, parser):
    html = f'<meta charset="{encoding}">{markup.format(link)}'.encode(encoding.replace("no label", "ascii"))
    assert f"/url> <{url}>" in md2rdf.extract(html, "https://a.example/", parser=parser).serialize("nt")
