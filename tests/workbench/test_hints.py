"""The workbench has no options or commands, so advice about those stays out of what it shows."""

import pickle
import re

import pytest
from starlette.testclient import TestClient

import md2rdf
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.workbench.app import create_app
from md2rdf.workbench.requests import ServerSettings
from tests.support import item, meta, script

COMMAND = re.compile(r"(?<![^\s(])--[a-z]|md2rdf (batch|convert|diff|explain|load|query|summary|table|validate)\b")


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app(ServerSettings()), "http://localhost") as client:
        yield client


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
    html = item("Rating", meta("ratingValue", "87") + meta("worstRating", "2"))
    [finding] = client.post("/ui/inspect", content=html).json()["findings"]
    assert finding["hint"] == "worstRating and bestRating give another scale"
    [related] = finding["related"]
    assert html[related["place"]["start"] : related["place"]["end"]] == "2"


def test_an_error_keeps_its_hint_apart_from_its_message():
    with pytest.raises(md2rdf.LimitError) as raised:
        md2rdf.extract("<p>Kettle</p>", limits=md2rdf.Limits(input_size=5))
    error = pickle.loads(pickle.dumps(raised.value))
    assert not COMMAND.search(error.message)
    assert str(error) == f"{error.message} (raise it with --max-input-size)"


def test_an_errors_hint_is_left_out(client):
    assert client.post("/api/convert", content="Kettles, and no markup").json() == {"error": "not an HTML page"}


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('@prefix s: <https://schema.org/> .\n<urn:a> s:name "on line 9" s:x .', (2, 28)),
        ('{"@context":\n }}', (2, 2)),
        ('<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">\n\n</a>', (3, 1)),
    ],
)
def test_an_unreadable_data_file_gives_the_place_of_its_mistake(client, text, place):
    format = {"@": "turtle", "{": "json-ld", "<": "xml"}[text[0]]
    refused = client.post("/ui/inspect", params={"from": format}, content=text).json()
    assert (refused["line"], refused["column"]) == place
