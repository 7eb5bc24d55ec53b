import pytest

import md2rdf
from tests.support import assert_graph, codes

USES = "<> <http://www.w3.org/ns/rdfa#usesVocabulary> <https://schema.org/> . "
TAGS = """<html lang=en><meta property="og:title" name="og:title" content=" A  b "><p>
<meta name="Twitter:card" content="summary">
<meta property="product:price:amount" content="9.50"><meta name="description" content="no">"""


def test_roles_and_link_terms_are_left_out_but_in_w3c():
    html = '<a rel="license" href="/terms" role="button" id="b">'
    assert_graph(html, "")
    xhtml = "@prefix x: <http://www.w3.org/1999/xhtml/vocab#> ."
    assert_graph(html, xhtml + "<> x:license </terms> . <#b> x:role x:button .", mode="w3c")


def test_a_hanging_rel_is_completed_by_any_descendant():
    html = '<div vocab="https://schema.org/" typeof="Person"><p rel="knows"><b><a href="/ann"></a></b><img src="/bo">'
    assert_graph(html, USES + "[a :Person; :knows </ann>, </bo>] .")


def test_text_is_tidied_and_a_bad_language_dropped():
    html = '<p lang="en_portal" vocab="https://schema.org/" typeof="Park"><b property="name"> A<br>b </b>'
    assert codes(assert_graph(html, USES + '[a :Park; :name "A\\nb"] .')) == ["bad-language"]


def test_patterns_that_copy_each_other_end():
    html = """<div vocab="https://schema.org/"><p typeof="Park"><link property="rdfa:copy" href="#a"></p>
    <p resource="#a" typeof="rdfa:Pattern"><b property="name">A</b><link property="rdfa:copy" href="#a"></p>"""
    assert_graph(html, USES + '[a :Park; :name "A"] .')


def test_open_graph_has_its_own_reader():
    assert_graph(TAGS, "")
    expected = (
        '<> <http://ogp.me/ns#title> "A b"@en; <urn:md2rdf:twitter:card> "summary"@en; '
        '<http://ogp.me/ns/product#price:amount> "9.50"@en .'
    )
    assert len(assert_graph(TAGS, expected, syntaxes="all")._record.graph.statements) == 3


def test_a_prefix_that_a_page_gives_its_own_meaning_is_rdfa():
    assert_graph(
        '<html prefix="book: https://b.example/"><meta property="book:shelf" content="3">',
        '<> <https://b.example/shelf> "3" .',
    )


def test_flat_dictionaries():
    html = """<div itemscope itemtype="https://schema.org/A" itemid="urn:a">
    <i itemprop="type">t</i><i itemprop="id"></i>
    <a itemprop="url" href="/x"></a><i itemprop="tag">1</i>
    <p itemprop="tag" itemscope><i itemprop="n">2</i></p></div>"""
    flat = {
        "type": ["https://schema.org/A"],
        "id": "urn:a",
        "itemprop:type": "t",
        "itemprop:id": "",
        "tag": ["1", {"n": "2"}],
    }
    assert md2rdf.extract_microdata(html) == [flat | {"url": "/x"}]
    assert md2rdf.extract_microdata(html, "https://a.example/") == [flat | {"url": "https://a.example/x"}]


def test_extract_all(no_sockets):
    html = f"""{TAGS}<title>T</title><link rel="canonical" href="/c"><p class="h-card"><b class="p-name">Desk</b></p>
    <script type="application/ld+json">[{{"a": 1.5,}}]</script><p about="urn:a" property="urn:p" lang="">x</p>"""
    assert md2rdf.extract_all(html, "https://a.example/") == {
        "meta": {"title": "T", "canonical": "https://a.example/c", "language": "en", "description": "no"},
        "opengraph": {"title": "A b", "product:price:amount": "9.50"},
        "twitter": {"card": "summary"},
        "jsonld": [{"a": 1.5}],
        "microdata": [],
        "microformats": {"h-card": [{"type": ["h-card"], "properties": {"name": ["Desk"]}, "lang": "en"}]},
        "rdfa": [{"@id": "urn:a", "urn:p": [{"@value": "x"}]}],
    }
    assert not any(md2rdf.extract_all("", "https://a.example/").values())


@pytest.mark.parametrize(
    ("html", "mode", "is_statement"),
    [
        ('<link rel="https://api.w.org/" href="/a">', "plain", False),
        ('<link rel="alternate https://api.w.org/" href="/a">', "clean", False),
        ('<link rel="https://api.w.org/" href="/a">', "w3c", True),
        ('<p about="/b"><link rel="https://api.w.org/" href="/a">', "plain", True),
        ('<p vocab="https://schema.org/"><link rel="https://api.w.org/" href="/a">', "plain", True),
        ('<link typeof="foaf:Person" rel="https://api.w.org/" href="/a">', "plain", True),
        ('<a rel="https://api.w.org/" href="/a"></a>', "plain", True),
    ],
)
def test_a_link_relation_outside_rdfa_is_no_statement(html, mode, is_statement):
    assert ("api.w.org" in md2rdf.extract(html, "https://a.example/", mode=mode).serialize("nt")) == is_statement


def test_xml_literals_under_many_prefixes_are_refused_before_they_are_written():
    prefixes = " ".join(f"p{number}: https://a.example/{number}" for number in range(2000))
    html = f'<div prefix="{prefixes}" property="dc:title" datatype="rdf:XMLLiteral">{"<b></b>" * 20_000}</div>'
    with pytest.raises(md2rdf.LimitError):
        md2rdf.extract(html, limits=md2rdf.Limits(output_size=1_000_000))
