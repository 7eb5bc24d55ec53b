import datetime
import json
import sys
from decimal import Decimal

import openpyxl
import pyarrow.parquet
import pytest

import md2rdf
from md2rdf.html.local_files import LocalFile
from md2rdf.sparql import evaluation, writers
from md2rdf.sparql.catalog import StoredPage
from md2rdf.sparql.dataset import Dataset, DatasetChange
from md2rdf.sparql.query import prepare_here
from md2rdf.sparql.writers import parts
from tests.site import response
from tests.support import EXAMPLES, canonical, run, script, triples, warc

TYPED = """SELECT * { VALUES (?count ?day ?price ?text) {
    (3 "2025-03-04"^^xsd:date 1.5 "=007") (UNDEF UNDEF 2 "NaN"^^xsd:decimal)
} }"""
NAMES = "SELECT ?page ?name { GRAPH ?page { ?thing schema:name ?name } } ORDER BY ?name"


def product(name, more=""):
    return script({"@type": "Product", "name": name}) + more


def test_typed_outputs(tmp_path):
    for name in ("a.parquet", "a.xlsx", "a.jsonl"):
        run("query", TYPED, EXAMPLES, "-o", tmp_path / name)
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist() == [
        {"count": 3, "day": datetime.date(2025, 3, 4), "price": Decimal("1.5"), "text": "=007"},
        {"count": None, "day": None, "price": 2, "text": "NaN"},
    ]
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [cell.value for cell in cells] == [3, datetime.datetime(2025, 3, 4), 1.5, "=007"]
    assert cells[3].data_type == "s"
    first = json.loads((tmp_path / "a.jsonl").read_text().splitlines()[0])
    assert first == {"count": 3, "day": "2025-03-04", "price": 1.5, "text": "=007"}


def test_json_lines_stay_json():
    query = 'SELECT ?v { VALUES ?v { "INF"^^xsd:double "NaN"^^xsd:double "10:00:00"^^xsd:time } }'
    lines = run("query", query, EXAMPLES, "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["v"] for line in lines] == ["INF", "NaN", "10:00:00"]
    assert run("query", "ASK {}", EXAMPLES, "--format", "jsonl").stdout == '{"boolean": true}\n'


@pytest.mark.parametrize(
    "options",
    [["-o", "a.ttl"], ["-o", "a.jsonld"], ["--format", "nt"], ["--format", "csv", "-o", "a.xlsx"]],
)
def test_a_suffix_never_lies_and_nothing_is_read_first(tmp_path, options):
    assert "missing.html" not in run("query", TYPED, "missing.html", *options, cwd=tmp_path, status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_where_every_input_fails_the_output_stays(tmp_path):
    (tmp_path / "a.csv").write_text("old")
    run("query", NAMES, "missing.html", "-o", "a.csv", cwd=tmp_path, status=2)
    assert (tmp_path / "a.csv").read_text() == "old"


@pytest.mark.parametrize("format", ["turtle", "nt", "json-ld", "xml"])
def test_a_large_graph_is_the_same_graph(monkeypatch, format):
    dataset = Dataset.in_memory()
    text = '_:a <urn:p> _:b .\n_:b <urn:p> _:c .\n_:c <urn:p> "\\"x"@en .\n_:a <urn:p> "1"^^<urn:t> .'
    dataset.apply(DatasetChange(StoredPage("urn:g", text)))
    small = "".join(parts(dataset.answer(prepare_here("CONSTRUCT WHERE { ?s ?p ?o }")), format))
    monkeypatch.setattr(writers, "MAX_LAID_OUT", 2)
    monkeypatch.setattr(writers, "_TRIPLES_AT_ONCE", 3)
    monkeypatch.setattr(evaluation, "_MAX_NUMBERED", 1)
    large = "".join(parts(dataset.answer(prepare_here("CONSTRUCT WHERE { ?s ?p ?o }")), format))
    assert canonical(triples(large, format)) == canonical(triples(small, format))
    assert len(triples(large, format)) == 4


def everywhere(tmp_path, inputs, options=(), **keywords):
    """The pages and names that query, load and Python all find."""
    found = [tuple(row.values()) for row in md2rdf.query(NAMES, *inputs, **keywords)]
    run("load", *inputs, *options, "--store", tmp_path / "store")
    for arguments in ([*inputs, *options], ["--store", tmp_path / "store"]):
        assert run("query", NAMES, *arguments).stdout.split()[1:] == [",".join(row) for row in found]
    return found


def test_data_files_are_pages(tmp_path):
    files = {
        "a.jsonld": '{"@context": "https://schema.org", "name": "a"}',
        "b.ttl": '[] <http://schema.org/name> "b" .',
        "c.trig": '<urn:c> { [] <http://schema.org/name> "c" } <urn:d> { [] <http://schema.org/name> "d" }',
        "e.nq": '_:a <http://schema.org/name> "e" <urn:e> .',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert everywhere(tmp_path, [tmp_path / name for name in files]) == [
        (LocalFile.at(tmp_path / "a.jsonld").name, "a"),
        (LocalFile.at(tmp_path / "b.ttl").name, "b"),
        *((f"urn:{name}", name) for name in "cde"),
    ]


def test_from_says_what_the_inputs_are(tmp_path):
    (tmp_path / "a.txt").write_text('_:a <https://schema.org/name> "a" <urn:a> .')
    (folder := tmp_path / "folder").mkdir()
    (folder / "b.nq").write_text('_:a <https://schema.org/name> "b" <urn:b> .')
    (folder / "c.ttl").write_text('[] <https://schema.org/name> "c" .')
    found = everywhere(tmp_path, [tmp_path / "a.txt", folder], ["--from", "nq"], format="nq")
    assert found == [("urn:a", "a"), ("urn:b", "b")]
    assert [row["name"] for row in md2rdf.query(NAMES, folder, format="turtle")] == ["c"]


def test_canonical_addresses_and_jobs(tmp_path):
    (folder := tmp_path / "saved").mkdir()
    for name in "ab":
        (folder / f"{name}.html").write_text(f'<link rel=canonical href="https://a.example/{name}">{product(name)}')
    found = everywhere(tmp_path, [folder], ["--base", "canonical", "--jobs", 2], base="canonical")
    assert found == [(LocalFile.at(folder / f"{name}.html").name, name) for name in "ab"]


def test_a_crawl(tmp_path, site):
    start = site.add("/", response(product("a", '<a href="/b">b</a>')))
    other = site.add("/b", response(product("b")))
    assert everywhere(tmp_path, [], ["--crawl", start], crawl=[start]) == [(start, "a"), (other, "b")]


def test_a_batch_with_tables_gives_the_last_capture(tmp_path):
    (tmp_path / "a.warc").write_bytes(warc([("https://a.example/", product(name)) for name in ("old", "new")]))
    run("batch", tmp_path / "a.warc", "-o", tmp_path / "batch", "--mode", "clean", "--table", "Product")
    assert list((tmp_path / "batch").glob("*.parquet"))
    assert everywhere(tmp_path, [tmp_path / "batch"]) == [("https://a.example/", "new")]


def test_on_error_hears_of_bad_quads(tmp_path):
    (tmp_path / "a.nq").write_text("broken")
    failed = []
    assert md2rdf.query("ASK { ?s ?p ?o }", tmp_path, EXAMPLES, on_error=lambda name, error: failed.append(name))
    assert failed == [str(tmp_path / "a.nq")]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("room", [10, 2000, 400_000])
def test_a_full_disk(tmp_path, room):
    import resource

    pages = [(f"https://a.example/{number}", product(f"{number} " * 5000)) for number in range(40)]
    (tmp_path / "a.warc").write_bytes(warc(pages))
    load = ("load", tmp_path / "a.warc", "--store", tmp_path / "store")
    [line] = run(
        *load, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    ).stderr.splitlines()
    assert ("the store" in line, "File too large" in line) == (True, True)
    run(*load)
    with md2rdf.Store(tmp_path / "store", read_only=True) as store:
        assert len(store.query(NAMES)) == 40
