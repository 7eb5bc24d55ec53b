"""What the tests and benchmarks share: the public data, small pages, graphs, and the command."""

import gzip
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil
import pyoxigraph as ox
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

import md2rdf

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
EXAMPLES = ROOT / "examples"
EXAMPLE_SITE = ROOT / "example-site"
BASE = "https://example.org/dir/page.html"
MD2RDF = [sys.executable, "-m", "md2rdf"]
SYNTAX_OF = {
    "nt": ox.RdfFormat.N_TRIPLES,
    "nq": ox.RdfFormat.N_QUADS,
    "turtle": ox.RdfFormat.TURTLE,
    "trig": ox.RdfFormat.TRIG,
    "json-ld": ox.RdfFormat.JSON_LD,
    "xml": ox.RdfFormat.RDF_XML,
}
_PREFIXES = """@prefix : <https://schema.org/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . """


def need(available, what):
    if not available:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is missing")


def shared(path):
    need((SHARED / path).exists(), f"../shared/{path}")
    return SHARED / path


def index(folder):
    return [json.loads(line) for line in (shared(folder) / "index.jsonl").read_text("utf-8").splitlines()]


def real_pages(wanted=lambda row: True, every=1):
    for row in [row for row in index("pages") if wanted(row)][::every]:
        yield row["url"], gzip.decompress((SHARED / "pages" / row["path"]).read_bytes())


def real_sites():
    """Each site's row in the index, and a folder that holds the site until the next is asked for."""
    for site in index("sites"):
        with tempfile.TemporaryDirectory() as folder, tarfile.open(shared(f"sites/{site['name']}.tar.xz")) as archive:
            archive.extractall(folder, filter="data")
            yield site, Path(folder)


@cache
def chromium():
    from md2rdf.sources.browser import find_chromium

    need(find_chromium(None), "Chromium")
    return find_chromium(None)


def item(kind, inside="", extra=""):
    return f'<div itemscope itemtype="https://schema.org/{kind}" {extra}>{inside}</div>'


def meta(name, content):
    return f'<meta itemprop="{name}" content="{content}">'


def script(value):
    text = value if isinstance(value, str) else json.dumps({"@context": "https://schema.org", **value}, indent=1)
    return f'<script type="application/ld+json">{text}</script>'


def triples(text, format="nt", base=None):
    """Parsed strictly, so an illegal IRI or language tag raises."""
    return [ox.Quad(*quad.triple) for quad in ox.parse(text, SYNTAX_OF[format], base_iri=base)]


def canonical(quads):
    dataset = ox.Dataset(quads)
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    return sorted(map(str, dataset))


def fingerprint(quads):
    """Equal for graphs that are the same but for labels; quick even where many blank nodes look alike."""
    rows = {tuple(map(str, quad.triple)) for quad in quads}
    colours = {term: 0 for row in rows for term in row if term.startswith("_:")}
    for _ in range(4):
        edges = {node: Counter() for node in colours}
        for subject, predicate, value in rows:
            if subject in edges:
                edges[subject]["out", predicate, colours.get(value, value)] += 1
            if value in edges:
                edges[value]["in", predicate, colours.get(subject, subject)] += 1
        colours = {node: hash(frozenset(around.items())) for node, around in edges.items()}
    return Counter(tuple(colours.get(term, term) for term in row) for row in rows)


def assert_graph(html, turtle, base=BASE, **keywords):
    page = md2rdf.extract(html, base=base, **keywords)
    assert canonical(triples(page.serialize("nt"))) == canonical(triples(_PREFIXES + turtle, "turtle", BASE))
    return page


def assert_formats_agree(page):
    expected = fingerprint(triples(page.serialize("nt")))
    for format in SYNTAX_OF:
        try:
            text = page.serialize(format)
        except md2rdf.OutputError:
            if format != "xml":
                raise
        else:
            assert fingerprint(triples(text, format)) == expected, format


def codes(found):
    return [finding.code for finding in found.findings]


def run(*arguments, stdin=None, status=0, **keywords):
    done = subprocess.run([*MD2RDF, *map(str, arguments)], input=stdin, capture_output=True, timeout=200, **keywords)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def busy_child(pid, seconds=1):
    """Waits for a child that has worked for longer than it takes to start."""

    def busy():
        return [child for child in psutil.Process(pid).children() if child.cpu_times().user > seconds]

    wait_until(busy)
    return busy()[0]


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def warc(responses, gzipped=True):
    """An archive that warcio writes, from (url, body, headers, status); the last two may be left out."""
    file = io.BytesIO()
    writer = WARCWriter(file, gzip=gzipped)
    for url, body, *rest in responses:
        headers = {"Content-Type": "text/html", **(rest[0] if rest else {})}
        head = StatusAndHeaders(rest[1] if rest[1:] else "200 OK", list(headers.items()), protocol="HTTP/1.1")
        payload = body.encode() if isinstance(body, str) else body
        record = writer.create_warc_record(url, "response", io.BytesIO(payload), len(payload), http_headers=head)
        writer.write_record(record)
    return file.getvalue()


@contextmanager
def serving(*arguments):
    """`md2rdf serve` on a free port: its URL and its process."""
    with subprocess.Popen(
        [*MD2RDF, "serve", "--port", "0", *map(str, arguments)], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield re.search(r"http://\S+", process.stderr.readline())[0], process
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()


def cookbook_recipes(link=False):
    """The queries for pages as they were read, or those for the linked graph. Each comes with the CSV that it gives."""
    part = (ROOT / "docs/guides/cookbook.md").read_text("utf-8").split("\n## With --link\n")[link]
    return re.findall(r"```sparql\n(.*?)```\n+```csv\n(.*?)```", part, re.DOTALL)


def cookbook_queries():
    return [query for query, _ in cookbook_recipes()]
