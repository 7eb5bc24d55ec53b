"""A finding's span covers just the text that is wrong."""

import re

import pytest

import md2rdf
from tests.support import item, script


def covered(html, encoding=None):
    """Each error's text, cut out of the page by its span as an editor would."""
    lines = re.split("\r\n|\r|\n", html)
    page = md2rdf.extract(html.encode(encoding) if encoding else html, "https://a.example/", encoding=encoding)
    texts = []
    for line, column, end_line, end_column in (e.span for e in md2rdf.validate(page).findings if e.severity == "error"):
        chosen = lines[line - 1 : end_line]
        chosen[-1] = chosen[-1][: end_column - 1]
        texts.append("\n".join(chosen)[column - 1 :])
    return texts


CASES = [
    (item("Thing", '<b itemprop="name nmae">a</b>'), "nmae"),
    (item("Thing", '<b title="nmae" itemprop="\nnmae\nname">a</b>'), "nmae"),
    (item("Thing", "<B ITEMPROP = nmae>a</B>"), "nmae"),
    (item("Thing", '<b itemprop="name&#32;nm&#x61;e">a</b>'), "nm&#x61;e"),
    (item("Thing", '<b itemprop="https://schema.org/nmae">a</b>'), "nmae"),
    ('<p itemscope itemtype="https://schema.org/Thing https://schema.org/Prodct">', "Prodct"),
    (item("Offer", '<b itemprop="price">\n  &pound;5\nor so </b>'), "&pound;5\nor so"),
    (item("Offer", '<p itemprop="price"> <b>ask</b> </p>'), "ask"),
    (item("Offer", '<p itemprop="price">from <b>5</b> up<p>more'), "from <b>5</b> up"),
    (item("Offer", "<meta content='ask &amp; see' itemprop=price>"), "ask &amp; see"),
    (item("Event", '<time itemprop="startDate" datetime="soon">soon enough</time>'), "soon"),
    ('<p vocab="https://schema.org/" typeof="Thing"><b property="name nmae">a</b>', "nmae"),
    ('<p typeof="schema:Prodct">', "Prodct"),
    ('<p typeof="schema:Offer"><b property="schema:price" content="ask">5</b>', "ask"),
    (script('{"@context": "https://schema.org", "name": "\\ud83d\\ude00\\n", "nm\\u0061e": 1}'), "nm\\u0061e"),
    (script('{"@context": "https://schema.org",\n"@type": ["Thing",\n"Prodct"]}'), "Prodct"),
    (script('{"@context": {"s": "https://schema.org/"}, "@type": "s:Thing", "s:nmae": 1}'), "nmae"),
    (script('{"@context": "https://schema.org", "@type": "Offer", "price": [5, "a \\"b\\""]}'), 'a \\"b\\"'),
]


@pytest.mark.parametrize(("html", "text"), CASES)
@pytest.mark.parametrize(
    ("before", "line_end", "encoding"),
    [
        ("", "\n", None),
        ("\n\n<p>😀é</p>", "\r\n", "utf-8"),
        ("\n<p>表示</p>", "\r", "shift_jis"),
        ("😀", "\r\n", "utf-16"),
    ],
)
def test_spans(html, text, before, line_end, encoding):
    assert covered((before + html).replace("\n", line_end), encoding) == [text]
