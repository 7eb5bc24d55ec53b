import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode

import httpx2
import psutil
import pytest

import md2rdf
from md2rdf.workbench import isolation
from md2rdf.workbench.isolation import QueryJob, answer_in_a_process
from tests.support import EXAMPLES, MD2RDF, busy_child, has_ended, run, serving, wait_until

EVERYTHING = " ".join(f"?s{number} ?p{number} ?o{number} ." for number in range(9))
ENDLESS = f"SELECT (COUNT(*) AS ?n) {{ {EVERYTHING} }}"
ENDLESS_ROWS = f"SELECT ?o0 {{ {EVERYTHING} }}"
PRICES = "SELECT ?price { GRAPH ?page { ?o a/rdfs:subClassOf* schema:Offer ; schema:price ?price } } ORDER BY ?price"

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@contextmanager
def started(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("query", [ENDLESS, ENDLESS_ROWS], ids=["before a row", "between rows"])
def test_the_commands_timeout(tmp_path, query):
    (output := tmp_path / "out.csv").write_text("old")
    assert "stopped after 0.5 s" in run("query", query, EXAMPLES, "--timeout", 0.5, "-o", output, status=2).stderr
    assert (list(tmp_path.iterdir()), output.read_text()) == ([output], "old")


@pytest.mark.parametrize("kind", ["memory", "writing", "reading"])
def test_a_stores_timeout(tmp_path, kind):
    if kind == "reading":
        with md2rdf.Store(tmp_path) as store:
            store.load(EXAMPLES)
    children = psutil.Process().children()
    with md2rdf.Store(None if kind == "memory" else tmp_path, read_only=kind == "reading") as store:
        if kind != "reading":
            store.load(EXAMPLES)
        with pytest.raises(md2rdf.QueryError, match="stopped after"):
            store.query(ENDLESS, timeout=0.2)
        assert [float(row["price"]) for row in store.query(PRICES, timeout=60)] == [49.9, 1299]
    assert (psutil.Process().children(), list(tmp_path.glob(".oxigraph*"))) == (children, [])


@pytest.mark.parametrize("seconds", [0, -1, float("nan")])
def test_a_timeout_is_positive(seconds):
    with pytest.raises(md2rdf.UsageError):
        md2rdf.query("ASK {}", timeout=seconds)


def test_no_process_starts_unless_asked(monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert len(md2rdf.query(PRICES, EXAMPLES)) == 2


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_ends_the_command_and_leaves_nothing(tmp_path, name):
    stalling = f"SELECT DISTINCT (1 AS ?n) {{ {EVERYTHING} }}"  # one row, and then no more
    with started(*MD2RDF, "query", stalling, EXAMPLES, "-q", "-o", tmp_path / "out.csv") as process:
        child = busy_child(process.pid)
        wait_until(lambda: list(tmp_path.iterdir()))
        process.send_signal(getattr(signal, name))
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 128 + getattr(signal, name))
    assert (list(tmp_path.iterdir()), has_ended(child)) == ([], True)


@posix
def test_the_query_does_not_outlive_a_killed_command():
    with started(*MD2RDF, "query", ENDLESS, EXAMPLES) as process:
        child = busy_child(process.pid)
    wait_until(lambda: has_ended(child))


@posix
def test_the_command_outlives_a_killed_query():
    with started(*MD2RDF, "query", ENDLESS, EXAMPLES) as process:
        busy_child(process.pid).kill()
        assert (b"too much memory" in process.communicate(timeout=60)[1], process.returncode) == (True, 2)


@posix
def test_ctrl_c_interrupts_python():
    program = f"""
import md2rdf, os, signal, threading
store = md2rdf.Store()
store.load({str(EXAMPLES)!r})
try:
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    store.query({ENDLESS!r})
except KeyboardInterrupt:
    print(store.query("ASK {{}}"))
"""
    with started(sys.executable, "-c", program) as process:
        assert (process.communicate(timeout=60), process.returncode) == ((b"True\n", b""), 0)


@posix
@pytest.mark.parametrize("format", ["csv", "tsv", "json", "xml", "jsonl", "turtle"])
def test_a_result_without_an_end_streams(format):
    query = f"CONSTRUCT {{ [] a 1 }} {{ {EVERYTHING} }}" if format == "turtle" else ENDLESS_ROWS
    with started(*MD2RDF, "query", query, EXAMPLES, "-q", "--format", format) as process:
        assert len(process.stdout.read(100_000)) == 100_000
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with md2rdf.Store(path := tmp_path_factory.mktemp("store")) as store:
        store.load(EXAMPLES)
    return str(path)


def test_a_servers_query_can_be_cancelled(folder):
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(answer_in_a_process, QueryJob(ENDLESS, folder), 600, stop)
        stop.set()
        with pytest.raises(md2rdf.QueryError, match="cancelled"):
            running.result(60)


def test_a_process_that_is_used_again_has_forgotten_its_data(folder):
    answers = [
        answer_in_a_process(QueryJob("ASK { ?s ?p ?o }", store), 60).truth for store in (folder, None, None, folder)
    ]
    assert answers == [True, False, False, True]


def test_a_servers_result_has_a_limit(folder, monkeypatch):
    monkeypatch.setattr(isolation, "_MOST_ROWS", 46)
    assert len(answer_in_a_process(QueryJob("SELECT * { ?s ?p ?o } LIMIT 46", folder), 60).rows) == 46
    with pytest.raises(md2rdf.QueryError, match="more than 46 rows"):
        answer_in_a_process(QueryJob("CONSTRUCT WHERE { ?s ?p ?o }", folder), 60)


def test_the_endpoint(folder):
    with (
        serving("--store", folder, "--query-timeout", 600) as (url, server),
        httpx2.Client(base_url=url, trust_env=False, timeout=60) as client,
    ):

        def ask(query, accept="*/*"):
            return client.post("/sparql", data={"query": query}, headers={"Accept": accept})

        with closing(HTTPConnection(client.base_url.host, client.base_url.port)) as impatient:
            impatient.request("GET", "/sparql?" + urlencode({"query": ENDLESS}))
            child = busy_child(server.pid, seconds=2)
        wait_until(lambda: has_ended(child))
        formula = 'SELECT ?a { BIND("=1+1;@a" AS ?a) }'
        assert ask(formula, "text/csv").text == "a\r\n=1+1;@a\r\n"
        assert ask(formula, "text/tab-separated-values").text == '?a\n"=1+1;@a"\n'
        assert "schema:name?" in ask("ASK { ?s schema:nmae schema:名 }").headers["MD2RDF-Note"]
        assert ask("ASK { FILTER(" + "!" * 50_000 + "true) }").status_code == 400
