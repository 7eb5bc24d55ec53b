"""Quotes, tags and lists in a text, where the markup around the text decides."""

from tests.support import codes, item
from tests.validation.pages import report, said, thing


def test_a_headline_in_quotes_is_a_slip_only_beside_another_text_in_quotes():
    assert said(thing("Article", headline='"Tides"', description="On tides")) == []
    assert codes(report(thing("Article", headline='"Tides"', description='"On tides"'))) == ["double-escaped"] * 2


def test_tags_that_visitors_read_are_meant():
    assert said(item("Article", '<h1 itemprop="headline">&lt;b&gt;Bold&lt;/b&gt; explained</h1>')) == []


def test_ingredients_beside_others_are_a_list_only_with_several_amounts():
    lines = ["2 eggs\n1 tsp salt\n200 g flour", "200 g\n7 oz\nbutter\nsoftened", "1 red, 1 green, 1 yellow pepper"]
    [finding] = report(thing("Recipe", recipeIngredient=lines)).findings
    assert (finding.code, finding.value) == ("list-in-one-value", lines[0])


def test_a_property_on_the_whole_list_of_ingredients():
    entries = "".join(f"<li>{each}</li>" for each in ("Flour", "Salt", "Water", "Oil"))
    [finding] = report(item("Recipe", f'<ul itemprop="recipeIngredient">{entries}</ul>')).findings
    assert (finding.code, "own element" in finding.hint) == ("list-in-one-value", True)
