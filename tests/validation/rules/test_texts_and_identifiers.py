import json
from html import escape

import pytest

from tests.support import script
from tests.validation.pages import report

CODES = {"bad-gtin", "bad-isbn", "bad-language-tag", "mojibake", "double-escaped", "split-price"}


def found_in(html):
    return [(each.code, each.suggestion, each.fixable) for each in report(html).findings if each.code in CODES]


def said_of(name, text, in_json):
    if in_json:
        return found_in(script(json.dumps({"@context": "https://schema.org", "@type": "Thing", name: text})))
    return found_in(
        f'<div itemscope itemtype="https://schema.org/Thing"><meta itemprop="{name}" content="{escape(text)}">'
    )


def certain(text):
    return text, True


def likely(text):
    return text, False


def misread(text, encoding="cp1252"):
    return text.encode().decode(encoding)


@pytest.mark.parametrize(
    ("name", "text", "in_json", "code", "suggestion"),
    [
        ("gtin13", "4006381333932", True, "bad-gtin", None),
        ("gtin8", "4006381333931", True, "bad-gtin", None),
        ("gtin13", "96385074", True, "bad-gtin", None),
        ("gtin8", "TR-17-GRN", True, "bad-gtin", None),
        ("gtin", "0000000000000", True, "bad-gtin", None),
        ("gtin13", "036000291452", True, "bad-gtin", certain("0036000291452")),
        ("gtin13", "04006381333931", True, "bad-gtin", certain("4006381333931")),
        ("gtin12", "36000291452", True, "bad-gtin", likely("036000291452")),
        ("gtin13", "EAN: 4006381333931", False, "bad-gtin", certain("4006381333931")),
        ("isbn", "9780306406158", True, "bad-isbn", None),
        ("isbn", "4006381333931", True, "bad-isbn", None),
        ("isbn", "306406152", True, "bad-isbn", likely("0306406152")),
        ("isbn", "ISBN 306-40615-2", True, "bad-isbn", likely("0306406152")),
        ("isbn", "306406153", True, "bad-isbn", None),
        ("isbn", "ISBN-13: 978-0-306-40615-7", False, "bad-isbn", certain("978-0-306-40615-7")),
        ("inLanguage", "en_GB", True, "bad-language-tag", certain("en-GB")),
        ("inLanguage", "de_DE.UTF-8", True, "bad-language-tag", certain("de-DE")),
        ("inLanguage", "en-UK", True, "bad-language-tag", certain("en-GB")),
        ("name", misread("½ tsp salt"), True, "mojibake", certain("½ tsp salt")),
        ("name", misread(misread("it’s")), True, "mojibake", certain("it’s")),
        ("name", misread("Привет", "cp1251"), True, "mojibake", certain("Привет")),
        ("name", misread("it’s", "mac-roman"), True, "mojibake", certain("it’s")),
        ("name", misread("日本語", "latin-1"), True, "mojibake", certain("日本語")),
        ("name", "é and " + misread("purê"), True, "mojibake", likely("é and purê")),
        ("name", "Mac &amp;amp; cheese", True, "double-escaped", certain("Mac & cheese")),
        ("name", "it&amp;amp;#8217;s", True, "double-escaped", certain("it’s")),
        ("name", "PB&amp;J", False, "double-escaped", certain("PB&J")),
        ("name", "&amp;lt;b&amp;gt;", True, "double-escaped", likely("<b>")),
    ],
)
def test_what_is_reported(name, text, in_json, code, suggestion):
    assert said_of(name, text, in_json) == [(code, *(suggestion or (None, False)))]
    assert not suggestion or not said_of(name, suggestion[0], in_json)


@pytest.mark.parametrize(
    ("name", "text", "in_json"),
    [
        ("gtin13", "4 006381 333931", False),
        ("gtin", "96385074", True),
        ("gtin", "https://id.example/01/04006381333931", True),
        ("gtin13", "", True),
        ("isbn", "0-8044-2957-X", True),
        ("sku", "4006381333932", True),
        ("inLanguage", "English", True),
        ("name", "en_GB", True),
        ("name", "IRMÃ E MÃE, «café»… “Fuß” NESCAFÉ® Ångström", True),
        ("name", "Mac &amp; cheese", True),
        ("name", "R&amp;D; tested", True),
        ("name", "R&D; tested", False),
        ("description", "<p>Mac &amp; cheese</p>", False),
        ("articleBody", "Write &amp; for an ampersand", False),
    ],
)
def test_what_is_not_reported(name, text, in_json):
    assert said_of(name, text, in_json) == []


@pytest.mark.parametrize(
    ("digits", "expected"),
    [
        ("34<sup>95</sup>", [("split-price", "34.95", True)]),
        ("<b>34</b><i>95</i>", [("split-price", None, False)]),
        ("3495", []),
        ("$34<sup>95</sup>", []),
    ],
)
def test_a_price_that_is_legal_only_without_its_markup_is_reported(digits, expected):
    assert (
        found_in(f'<p itemscope itemtype="https://schema.org/Offer"><span itemprop="price">{digits}</span>') == expected
    )
