"""The public test suites and the model-labelled cases, read from ../shared."""

import re

import pyoxigraph as ox
import pytest

import md2rdf
from tests.support import BASE, canonical, index, shared, triples


def ask(ntriples, query, base=None):
    store = ox.Store()
    store.extend(triples(ntriples))
    return bool(store.query(query, base_iri=base))


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
@pytest.mark.parametrize(
    ("suite", "syntax", "size"),
    [("microdata-rdf", "microdata", 84), ("rdfa-html5", "rdfa", 170), ("json-ld-html", "json-ld", 14)],
)
def test_suite(suite, syntax, size, parser):
    folder = shared(f"suites/{suite}")

    def holds(row):
        registry = folder / row["registry"] if "registry" in row else None
        html = (folder / row["input"]).read_bytes()
        try:
            page = md2rdf.extract(html, row["base"], mode="w3c", syntaxes=[syntax], registry=registry, parser=parser)
        except md2rdf.MarkupError:
            return row.get("expect", "") is None
        if "ask" in row:
            return ask(page.serialize("nt"), (folder / row["ask"]).read_text("utf-8"), row["base"]) == row["answer"]
        if row["expect"] is None:
            return False
        expected = triples(
            (folder / row["expect"]).read_bytes(), "nq" if syntax == "json-ld" else "turtle", row["base"]
        )
        return canonical(triples(page.serialize("nt"))) == canonical(expected)

    rows = index(f"suites/{suite}")
    assert len(rows) == size
    assert [row["input"] for row in rows if not holds(row)] == []


def test_cases_from_other_tools_bug_reports():
    def holds(path):
        query = path.with_suffix(".rq").read_text("utf-8")
        mode = "clean" if "# mode: clean" in query else "plain"
        text = md2rdf.extract(path.read_bytes(), BASE, mode=mode, syntaxes="all").serialize("nt")
        return ask(text if mode == "clean" else text.replace("<http://schema.org/", "<https://schema.org/"), query)

    paths = sorted(shared("cases").glob("*.html"))
    assert paths
    assert [path.stem for path in paths if not holds(path)] == []


def test_mistakes_are_found_on_their_lines_and_no_others():
    paths = sorted(shared("mistakes").glob("*.html"))
    assert paths
    for path in paths:
        html = path.read_text("utf-8")
        report = md2rdf.validate(md2rdf.extract(html, BASE))
        expected = set(map(int, re.findall(r"\d+", re.search("on lines: (.*?)-->", html)[1])))
        assert {each.line for each in report.findings if each.severity != "info"} == expected, path.name
        if stated := re.search("conforms: (yes|no)", html):
            assert report.conforms == (stated[1] == "yes"), path.name
