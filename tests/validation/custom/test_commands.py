"""A folder of dataset descriptions against a profile, as in CI."""

import json

import pytest

from tests.support import run
from tests.validation.custom.support import written

PROFILE = """:Profile sh:targetClass s:Dataset ; sh:nodeKind sh:IRI ;
    sh:property :Licensed, [ sh:path s:name ; sh:minCount 1 ] .
:Licensed sh:path s:license ; sh:minCount 1 ."""


@pytest.fixture(autouse=True)
def _datasets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "profile.ttl", PROFILE)
    (tmp_path / "data").mkdir()
    for number in range(3):
        (tmp_path / f"data/{number}.jsonld").write_text('{"@context": "https://schema.org", "@type": "Dataset"}')


def properties(*arguments, status=1):
    checking = ["--from", "json-ld", "--shapes", "profile.ttl", "--profile", "none", "--format", "json"]
    pages = json.loads(run("validate", "data", *checking, *arguments, status=status).stdout)["pages"]
    return [sorted(each["property"] or "" for each in page["findings"]) for page in pages]


def test_workers_get_the_shapes():
    assert properties("--jobs", "2") == [["", "license", "name"]] * 3


def test_ignoring_by_the_name_of_a_shape_or_of_its_holder():
    assert properties("--ignore", "custom-shape:Licensed") == [["", "name"]] * 3
    assert properties("--ignore", "custom-shape:Profile", status=0) == [[]] * 3


def test_a_folder_of_data_files_says_how_to_read_it(tmp_path_factory):
    folder = tmp_path_factory.mktemp("json")
    (folder / "a.json").write_text("{}")
    done = run("validate", folder, status=2)
    assert "give --from json-ld" in done.stdout + done.stderr


@pytest.mark.parametrize("command", [["validate"], ["batch", "-o", "out", "--validate"]])
def test_no_profile_and_no_shapes_is_no_pass(command):
    assert "nothing to check" in run(*command, "data/0.jsonld", "--profile", "none", status=2).stderr


EQUAL_SHAPES = {
    "each its own": """:FeedA sh:targetClass s:Dataset ; sh:property [ sh:path s:sku ; sh:minCount 1 ] .
        :FeedB sh:targetClass s:Dataset ; sh:property [ sh:path s:sku ; sh:minCount 1 ] .""",
    "one shared": """:FeedA sh:targetClass s:Dataset ; sh:property :Sku . :Sku sh:path s:sku ; sh:minCount 1 .
        :FeedB sh:targetClass s:Dataset ; sh:property :Sku .""",
}


@pytest.mark.parametrize("shapes", EQUAL_SHAPES)
def test_ignoring_one_of_two_shapes_that_say_the_same_leaves_the_other(tmp_path, shapes):
    written(tmp_path / "profile.ttl", EQUAL_SHAPES[shapes])
    assert properties("--ignore", "custom-shape:FeedA") == [["sku"]] * 3
    assert properties("--ignore", "custom-shape:FeedB") == [["sku"]] * 3
    assert properties("--ignore", "custom-shape:FeedA,custom-shape:FeedB", status=0) == [[]] * 3
    assert properties() == [["sku", "sku"]] * 3
