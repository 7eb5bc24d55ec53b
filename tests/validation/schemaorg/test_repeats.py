"""Mistakes that one edit fixes are one finding."""

import pytest

from tests.support import codes, item, meta, script
from tests.validation.pages import report, said


@pytest.mark.parametrize(
    ("html", "code"),
    [
        (item("Article", meta("datePublished dateModified", "May")), "bad-date"),
        (item("Event", extra='itemref="a"') * 2 + '<p id="a" itemprop="startDate">May</p>', "bad-date"),
        (script({"@type": "Recipe", "Keywords": ["a", "b", "c"]}), "unknown-property"),
        (script({"@type": "Article", "metadata": {"blog_id": 1, "inner": {"entry_id": 2}}}), "unknown-property"),
        (item("Event", '<meta itemprop="startDate">'), "missing-value"),
        (script({"@type": "Person", "sameAs": "www.a.example"}), "bad-url"),
    ],
)
def test_one_edit_is_one_finding(html, code):
    assert codes(report(html)) == [code]


def test_the_same_mistake_in_two_places_is_two():
    assert codes(report(item("Event", meta("startDate", "May") * 2))) == ["bad-date"] * 2
    assert codes(report(item("Event", meta("nmae colour", "a")))) == ["unknown-property"] * 2


def test_a_type_that_is_too_wide_is_the_one_mistake():
    recipe = {"@type": "CreativeWork", "cookTime": "PT1M", "recipeYield": "2", "recipeIngredient": "salt"}
    assert said(script(recipe)) == [("unexpected-property", "Recipe", False)]
    html = script({"@type": "Product", "brand": {"@type": "Thing", "logo": "/a.png"}})
    [finding] = report(html).findings
    line = html.split("\n")[finding.span.line - 1]
    assert (line[finding.span.column - 1 : finding.span.end_column - 1], finding.suggestion) == ("Thing", "Brand")


def test_a_page_in_another_encoding_than_it_declares_is_one_finding():
    html = '<meta charset="windows-1252">' + item("Recipe", meta("name", "Crème") + meta("description", "brûlée"))
    [finding] = report(html.encode()).findings
    assert (finding.code, finding.fixable) == ("mojibake", False)
    assert "2 values" in finding.message
