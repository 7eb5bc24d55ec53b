import csv
import datetime
import gzip
import io
import json
import subprocess
from decimal import Decimal

import pandas as pd
import pyoxigraph as ox
import pytest

import md2rdf
from tests.support import EXAMPLES, MD2RDF, item, meta, run, script, triples, wait_until, warc

COUNT = "SELECT (COUNT(*) AS ?n) { %s }"


def shop(number, name="Shop"):
    data = {"@type": "Product", "sku": str(number), "brand": {"@id": "https://a.example/#shop", "name": name}}
    return md2rdf.extract(script(data), f"https://a.example/{number}", mode="clean")


def values(store, query):
    return [value for row in store.query(query) for value in row.values()]


@pytest.fixture
def examples():
    with md2rdf.Store() as store:
        store.load(EXAMPLES)
        yield store


def test_the_union_is_a_set_and_stays_right_on_reloading():
    names = "SELECT ?name { ?shop schema:name ?name } ORDER BY ?name"
    with md2rdf.Store() as store:
        for number in range(50):
            store.add(shop(number))
        assert values(store, names) == ["Shop"]
        for number in range(49):
            store.add(shop(number, "New"))
        assert values(store, names) == ["New", "Shop"]
        store.add(md2rdf.extract("", "https://a.example/49"))
        assert values(store, names) == ["New"]
        assert values(store, COUNT % "?s ?p ?o") == [49 * 3 + 1]
        assert len(store.pages()) == 49


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("?s ?p ?o", 47),
        ("GRAPH ?g { ?s ?p ?o }", 47),
        ("GRAPH ?g {}", 4),
        ("?x a/rdfs:subClassOf* schema:CreativeWork", 2),
        ("GRAPH ?g { ?x a/rdfs:subClassOf* schema:CreativeWork ; schema:author ?a }", 2),
        ("GRAPH ?g { ?x a ?t } ?t rdfs:subClassOf+ schema:Article", 1),
        ('?s ?p "rdfs:subClassOf SERVICE {" # subClassOf\n', 0),
        ("?service a schema:Service", 0),
    ],
)
def test_the_class_tree_answers_but_does_not_turn_up(examples, pattern, count):
    assert values(examples, COUNT % pattern) == [count]


def test_from_names_only_a_loaded_page(examples, no_sockets):
    [recipe] = (name for name in examples.pages() if name.endswith("recipe.html"))
    assert values(
        examples, f"SELECT (COUNT(*) AS ?n) FROM <{recipe}> {{ ?x a/rdfs:subClassOf* schema:CreativeWork }}"
    ) == [1]
    with pytest.raises(md2rdf.QueryError, match="not a loaded page"):
        examples.query(f"SELECT * FROM <{recipe}x> {{ ?s ?p ?o }}")


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { service silent <URL> {} }",
        "PREFIX : <URL> SELECT * { OPTIONAL { ?s ?p 1 }SERVICE:a { ?s ?p ?o } }",
        "PREFIX : <URL> SELECT * { FILTER(1<2)SERVICE:a#>\n{ ?s ?p ?o } }",
        "SELECT * { \\u0053ERVICE <URL> { ?s ?p ?o } }",
        "ASK { SERVICESILENT<URL>{} }",
        "PREFIX : <URL> PREFIX service: <URL> ASK { service:a { ?s ?p ?o } }",
        "LOAD <URL>",
        "INSERT DATA { <URL> a 1 }",
    ],
)
def test_service_and_updates_are_refused(examples, site, query):
    with pytest.raises(md2rdf.QueryError):
        examples.query(query.replace("URL", site.url + "/"))
    assert site.visits == []


def test_python_values(examples):
    rows = examples.query(
        "SELECT * { ?r schema:totalTime ?time ; schema:datePublished ?date ; schema:image ?image ; "
        "schema:aggregateRating/schema:ratingValue ?stars OPTIONAL { ?r schema:isbn ?no } }"
    )
    assert rows == [
        {
            "date": datetime.date(2025, 3, 4),
            "image": "https://kitchen.example/soup.jpg",
            "no": None,
            "r": "_:b1",
            "stars": Decimal("4.6"),
            "time": datetime.timedelta(minutes=25),
        }
    ]
    assert list(pd.DataFrame(rows).columns) == rows.columns
    assert examples.query("ASK { ?s a schema:Recipe }") is True
    assert len(examples.query("CONSTRUCT WHERE { ?s schema:price ?o }")) == 2
    assert len(examples.query("DESCRIBE ?s { ?s a schema:AggregateRating }")) == 3


def test_messages_about_queries():
    lines = run("query", "SELECT *\n{ ?s foo:bar ?o }", EXAMPLES, status=2).stderr.splitlines()
    assert ("line 2" in lines[0], "foo: is not declared" in lines[0], lines[1].strip()) == (
        True,
        True,
        "{ ?s foo:bar ?o }",
    )
    assert "deeper than" in run("query", "ASK { FILTER" + "(" * 20_000, EXAMPLES, status=2).stderr


@pytest.mark.parametrize("format", ["json", "xml", "tsv"])
def test_result_formats_read_back(format):
    text = run(
        "query", 'SELECT * { VALUES (?a ?b) { (1.5 "<é>\\t\\""@en) (<urn:a> UNDEF) } }', EXAMPLES, "--format", format
    ).stdout
    rows = ox.parse_query_results(text, ox.QueryResultsFormat.from_extension(format))
    assert [(row["a"].value, row["b"]) for row in rows] == [
        ("1.5", ox.Literal('<é>\t"', language="en")),
        ("urn:a", None),
    ]


def test_graphs_tables_and_query_files(tmp_path):
    (tmp_path / "q.rq").write_text("CONSTRUCT WHERE { ?s schema:price ?o }", "utf-16")
    assert len(triples(run("query", tmp_path / "q.rq", EXAMPLES).stdout, "turtle")) == 2
    table = run("query", 'SELECT ?a { BIND("[red]\\u001b" AS ?a) }', EXAMPLES, "--format", "table").stdout
    assert [line.strip() for line in table.splitlines()[2:]] == ["[red]\\x1b", "1 row"]


def test_no_cell_becomes_a_formula():
    page = script({"name": ["=1+1", "+a", "-a", "@a", "a;=1"], "price": "-5"}).encode()

    def cells(*options, **dialect):
        text = run("query", "SELECT ?o { ?s ?p ?o } ORDER BY STR(?o)", "-", *options, stdin=page).stdout
        return [cell for [cell] in csv.reader(io.StringIO(text), **dialect)][1:]

    assert cells() == ["'+a", "-5", "'-a", "'=1+1", "'@a", "a;'=1"]
    assert cells("--format", "tsv", delimiter="\t")[3] == "'=1+1"
    assert cells("--raw-csv") == ["+a", "-5", "-a", "=1+1", "@a", "a;=1"]


def test_load_pages_and_nquads(tmp_path):
    store = tmp_path / "store"
    for name in "ab":
        quads = f'_:b0 <urn:p> "1" <urn:{name}> .\n_:b0 <urn:p> "2" .\n_:b0 <urn:p> "3" <urn:{name}> .\n'
        (tmp_path / f"{name}.nq.gz").write_bytes(gzip.compress(quads.encode()))
    (tmp_path / "c.nq").write_text("<urn:s> <urn:p> <urn:o> <urn:c> .\nbroken")
    for _ in range(2):
        assert "c.nq: cannot be read as N-Quads" in run("load", EXAMPLES, tmp_path, "--store", store, status=2).stderr
        assert run("query", COUNT % "?s ?p ?o", "--store", store).stdout.split() == ["n", "53"]


def test_who_may_hold_a_store(tmp_path):
    with md2rdf.Store(tmp_path):
        assert "in use by another process" in run("load", EXAMPLES, "--store", tmp_path, status=2).stderr
        assert "being loaded" in run("query", "ASK {}", "--store", tmp_path, status=2).stderr
    with md2rdf.Store(tmp_path, read_only=True) as reader:
        assert run("query", "ASK {}", "--store", tmp_path).stdout == "true\n"
        run("load", EXAMPLES, "--store", tmp_path, status=2)
        with pytest.raises(md2rdf.StoreError):
            reader.add(shop(1))


def test_other_folders_are_refused(tmp_path):
    assert "no store" in run("query", "ASK {}", "--store", tmp_path / "none", status=2).stderr
    (tmp_path / "mine.txt").touch()
    assert "not an md2rdf store" in run("load", EXAMPLES, "--store", tmp_path, status=2).stderr
    (tmp_path / "md2rdf-store.json").write_text(json.dumps({"format_version": 99}))
    assert "format 99" in run("load", EXAMPLES, "--store", tmp_path, status=2).stderr


def log_size(log):
    try:
        return log.stat().st_size
    except FileNotFoundError:  # the database deletes a log once it has flushed it
        return 0


def test_a_kill_in_mid_load_leaves_each_page_whole_or_absent(tmp_path):
    store, pages = tmp_path / "store", 300

    def load(version, kill):
        html = item("Thing", "".join(meta("name", f"{version}-{n}") for n in range(100)))
        (tmp_path / "pages.warc").write_bytes(warc([(f"https://a.example/{n}", html) for n in range(pages)]))
        old = set(store.glob("oxigraph/*.log"))
        with subprocess.Popen([*MD2RDF, "load", tmp_path / "pages.warc", "--store", store, "-q"]) as process:
            if kill:
                wait_until(lambda: sum(map(log_size, set(store.glob("oxigraph/*.log")) - old)) > 2_000_000)
                process.kill()
        with md2rdf.Store(store, read_only=True) as opened:
            rows = opened.query(
                "SELECT ?v (COUNT(*) AS ?n) { GRAPH ?g { ?s schema:name ?o } BIND(SUBSTR(?o, 1, 1) "
                "AS ?v) } GROUP BY ?g ?v"
            )
            assert ({row["n"] for row in rows}, len(rows)) == ({100}, len(opened.pages()))
            assert values(opened, COUNT % "?s ?p ?o") == [101 * len(rows)]
            return [row["v"] for row in rows]

    assert 0 < len(load("a", kill=True)) < pages
    assert load("a", kill=False) == ["a"] * pages
    assert set(load("b", kill=True)) == {"a", "b"}
