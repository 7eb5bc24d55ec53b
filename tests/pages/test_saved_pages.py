"""XHTML, encodings by other names, canonical URLs and truncated pages."""

import json

import pytest

import md2rdf
from md2rdf.pages.options import checked_options
from md2rdf.sources.source import Source
from tests.support import codes, item, meta, run, script

DOCTYPE = (
    '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd">'
)
CITY = '<div itemscope="" itemtype="https://schema.org/City"><span itemprop="{}">{}</span></div>'


def xhtml(body, start=""):
    head = '<head><title/><script src="a.js"/></head>'
    return f'{start}<html xmlns="http://www.w3.org/1999/xhtml" xml:lang="pl">{head}\n<body>{body}</body></html>'


def read(tmp_path, name, content, **keywords):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    [page] = md2rdf.read(tmp_path / name, **keywords)
    return page


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-2", "utf-16"])
def test_xhtml_is_read_as_xml(encoding, parser, tmp_path):
    text = xhtml(
        CITY.format("name", "Ł&oacute;d<![CDATA[ź]]>"), f'<?xml version="1.0" encoding="{encoding}"?>{DOCTYPE}'
    )
    page = read(tmp_path, "a.xhtml", text.encode(encoding), parser=parser)
    assert ('"Łódź"@pl' in page.serialize("nt"), codes(page)) == (True, [])


def test_spans_and_fixes_in_xhtml():
    block = '<script type="application/ld+json"><![CDATA[{"@context": "https://schema.org", "nmae": "a"}]]></script>'
    text = xhtml("<p>😀é</p>" + CITY.format("nmae", "a") + block)
    line = text.split("\n")[1]
    page = md2rdf.extract(text.encode(), format="xhtml")
    spans = [finding.span for finding in md2rdf.validate(page).findings]
    assert [line[span.column - 1 : span.end_column - 1] for span in spans] == ["nmae", "nmae"]


def test_escaped_json_in_xhtml():
    text = xhtml(script({"@type": "City", "description": "a & b", "nmae": "c"}).replace("&", "&amp;"))
    assert '"a & b"' in md2rdf.extract(text, format="xhtml").serialize("nt")
    assert md2rdf.fix(text, format="xhtml") == text.replace("nmae", "name")


@pytest.mark.parametrize("flaw", ["<br>", "&nbsp;", "a & b"])
def test_xhtml_that_is_not_well_formed_is_read_as_html(flaw, tmp_path):
    page = read(tmp_path, "a.xhtml", f"<html><body>{CITY.format('name', 'Lodz')}\n{flaw}</body></html>")
    assert '"Lodz"' in page.serialize("nt")
    assert [(finding.code, finding.line) for finding in page.findings] == [("ill-formed-xhtml", 2)]


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_html_takes_the_encoding_in_an_xml_declaration_unless_it_names_its_own(parser):
    start, body = '<?xml version="1.0" encoding="iso-8859-2"?>\n', CITY.format("name", "Łódź")
    for data in ((start + body).encode("iso-8859-2"), f"{start}<meta charset=utf-8>{body}".encode()):
        page = md2rdf.extract(data, parser=parser)
        assert (page.items[0].properties["name"][0], codes(page)) == ("Łódź", [])


@pytest.mark.parametrize(
    ("name", "text"), [("cp932", "東京①"), ("cp437", "Crème"), ("latin_1", "Crème"), ("UTF_8", "é")]
)
def test_pythons_names_for_encodings(name, text):
    data = CITY.format("name", text).encode(name) + CITY.format("nmae", text).encode(name)
    page = md2rdf.extract(data, encoding=name)
    assert page.items[0].properties["name"][0] == text
    assert md2rdf.validate(page).findings[0].span.column == data.decode(name).index("nmae") + 1


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "unicode_escape", "idna", "", "a\0"])
def test_what_is_no_character_set_is_refused(name):
    with pytest.raises(md2rdf.UsageError, match="unknown encoding"):
        md2rdf.extract(b"<p>", encoding=name)


@pytest.mark.parametrize(
    ("head", "url"),
    [
        ('<link rel="Canonical" href=" https://a.example/b/c#top ">', "https://a.example/b/c"),
        ('<meta property="og:url" content="https://a.example/b/og">', "https://a.example/b/og"),
        (
            '<meta property="og:url" content="https://x.example/"><link rel=canonical href=//a.example/b/>',
            "https://a.example/b/",
        ),
        ('<base href="https://a.example/b/"><link rel=canonical href=c>', "https://a.example/b/c"),
        ('<link rel=canonical href=/c><meta property="og:url" content="https://a.example/b/">', "https://a.example/b/"),
    ],
)
def test_a_saved_page_takes_the_url_that_it_states(head, url, tmp_path):
    page = read(tmp_path, "a.html", head + item("Thing", '<img itemprop="image" src="d.png">'), base="canonical")
    assert (page.url, page.items[0].properties["image"][0]) == (url, "https://a.example/b/d.png")


def test_a_page_that_states_no_url_keeps_its_own_and_says_so(tmp_path):
    (tmp_path / "a.html").write_text('<link rel=canonical href="javascript:a">' + item("Thing"))
    (tmp_path / "b.html").write_text('<link rel=canonical href="https://a.example/b">' + item("Thing"))
    done = run("items", "a.html", "b.html", "--base", "canonical", "--jsonl", cwd=tmp_path)
    assert [json.loads(line)["url"] for line in done.stdout.splitlines()] == ["a.html", "https://a.example/b"]
    assert done.stderr.count("no-canonical-url") == 1


def test_a_truncated_page_keeps_what_it_has_and_is_blamed_only_for_its_own_faults():
    html = item("Thing", meta("name", "Hoe")) + script("{'a': 1,}") + "\n" + script({"name": "Rake", "sku": "1"})[:-20]
    record = Source("a", html.encode(), None, truncated="length").record(checked_options())
    assert '"Hoe"' in record.graph.ntriples()
    assert [each.code for each in record.findings if each.line > 1] == ["truncated-page"]
    assert "repaired-json" in codes(record)
