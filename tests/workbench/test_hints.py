"""The workbench has no options or commands, so advice about those stays out of what it shows."""

import pickle
import re

import pytest

import md2rdf
from md2rdf.validation.rules.catalogue import RULES
from tests.support import item, meta, script

COMMAND = re.compile(r"(?<![^\s(])--[a-z]|md2rdf (batch|convert|diff|explain|load|query|summary|table|validate)\b")


def test_only_a_rules_options_name_any():
    shown = [rule for rule in RULES.values() if rule.code != "custom-shape"]  # the workbench takes no shapes
    assert [rule.code for rule in shown if COMMAND.search(rule.reason)] == []
    assert "--context URL=FILE" in RULES["remote-context"].explanation().replace("\n", " ")


@pytest.mark.parametrize("html", ["<p>Kettle</p>", RULES["remote-context"].wrong, script("{")])
def test_a_hint_for_the_command_is_left_out(client, html):
    assert any(COMMAND.search(each.hint or "") for each in md2rdf.extract(html).findings)
    shown = client.post("/ui/inspect", content=html)
    assert shown.json()["findings"]
    assert not COMMAND.search(shown.text)


def test_other_hints_and_related_places_are_shown(client):
    html = item("Rating", meta("ratingValue", "87"), meta("worstRating", "2"))
    [finding] = client.post("/ui/inspect", content=html).json()["findings"]
    assert finding["hint"] == "worstRating and bestRating give another scale"
    [related] = finding["related"]
    assert html[related["place"]["start"] : related["place"]["end"]] == "2"


def test_an_errors_hint_is_for_the_command_only(client):
    text = "Kettles, and no markup"
    assert client.post("/api/convert", content=item("Thing") + "<div itemprop=a itemscope>").status_code == 200
    with pytest.raises(md2rdf.LimitError) as raised:
        md2rdf.extract(text, limits=md2rdf.Limits(input_size=5))
    error = pickle.loads(pickle.dumps(raised.value))
    assert str(error) == f"{error.message} (raise it with --max-input-size)"
    refused = client.get("/sparql", params={"query": "CLEAR ALL"})
    assert refused.json() == {"error": "updates are refused"}
