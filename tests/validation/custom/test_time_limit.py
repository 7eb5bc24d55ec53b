"""Each slow shape here would run for years, so no test depends on the machine's speed."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import md2rdf
from tests.support import item, meta, run
from tests.validation.custom.support import data, graph, messages, written

PATTERN = "^(a|aa)+$"
SLOW_TEXT = "a" * 90 + "b"
CIRCLE = " ".join(f":n{one} :next :n{other} ." for one in range(8) for other in range(8))
EVERY_WALK = " ".join(f"?a{step} ?p ?a{step + 1} ." for step in range(20))


def query(where):
    return f"sh:sparql [ sh:select 'SELECT $this {{ {where} }}' ]"


SLOW = {
    "pattern": f'sh:property [ sh:path :text ; sh:pattern "{PATTERN}" ]',
    "REGEX": query(f'$this ?p ?text FILTER(REGEX(?text, "{PATTERN}"))'),
    "REPLACE": query(f'$this ?p ?text FILTER(REPLACE(?text, "{PATTERN}", "") = "")'),
    "query": query(EVERY_WALK + " FILTER(isLiteral(?a0))"),
    "path": "sh:property [ sh:minCount 1 ; sh:path " + "[ sh:oneOrMorePath " * 9 + ":next" + " ]" * 10,
    "rule": f"sh:rule [ a sh:SPARQLRule ; sh:construct 'CONSTRUCT {{ $this a ?a0 }} {{ {EVERY_WALK} }}' ]",
}


@pytest.mark.parametrize("kind", SLOW)
def test_a_slow_shape_is_stopped_in_any_thread(kind):
    page = data(f'{CIRCLE} :n0 :text "{SLOW_TEXT}" .')
    shapes = graph(f":Slow a sh:NodeShape ; sh:targetNode :n0 ; {SLOW[kind]} .")
    with ThreadPoolExecutor(1) as pool, pytest.raises(md2rdf.LimitError, match=r"(Slow|rule.*) was stopped"):
        pool.submit(md2rdf.validate, page, "none", shapes, max_shape_time=0.01).result()


def test_a_common_pattern_with_nested_repeats_gets_its_answer():
    html = item("Product", meta("name", "Stainless Steel Insulated Water Bottle 750ml (blue)"))
    assert len(messages(html, ':S sh:targetObjectsOf s:name ; sh:pattern "^([A-Za-z0-9]+ ?)+$" .')) == 1


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "shapes.ttl", f':S sh:targetObjectsOf s:name ; sh:pattern "{PATTERN}" .')
    (tmp_path / "site").mkdir()
    for name, text in (("a", SLOW_TEXT), ("b", "b")):
        (tmp_path / f"site/{name}.html").write_text(item("Thing", meta("name", text)))
    return ["site", "--shapes", "shapes.ttl", "--max-shape-time", "0.3", "--jobs", "1"]


def test_the_command_goes_on_to_the_next_page(site):
    slow, other = json.loads(run("validate", *site, "--format", "json", status=2).stdout)["pages"]
    assert "time limit of 0.3 s" in slow["error"]
    assert [each["code"] for each in other["findings"]] == ["custom-shape"]


def test_a_batch_goes_on_to_the_next_page(site, tmp_path):
    manifest = md2rdf.batch("site", output="out", validate=True, shapes="shapes.ttl", max_shape_time=0.3)
    assert manifest["totals"]["by_code"] == {"custom-shape": 1}
    assert "time limit" in (tmp_path / "out/failures.jsonl").read_text()


@pytest.mark.parametrize("seconds", [0, float("nan")])
def test_the_limit_must_be_above_zero(seconds):
    with pytest.raises(md2rdf.UsageError, match="above 0"):
        md2rdf.validate(data(CIRCLE), max_shape_time=seconds)
