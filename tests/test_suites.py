"""The public test suites and the model-labelled cases, read from ../shared."""

import json
import re

import pyoxigraph as ox
import pytest

import md2rdf
from tests.support import BASE, canonical, index, script, shared, triples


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


def test_json_ld_to_rdf_suite():
    """Each case in a script element. Named graphs join the page's graph."""
    contexts = json.loads(shared("suites/json-ld-to-rdf/contexts.json").read_bytes())

    def graph(text):
        quads = [ox.Quad(*quad.triple) for quad in ox.parse(text, ox.RdfFormat.N_QUADS, lenient=True)]
        return sorted(re.sub(r'"@[\w-]+', lambda tag: tag[0].lower(), line) for line in canonical(quads))

    def outcome(row):
        html = script(row["input"].replace("</", "<\\/"))
        must_fail = row.get("expect", "") is None
        try:
            page = md2rdf.extract(html, row["base"], mode="w3c", syntaxes=["json-ld"], contexts=contexts)
        except md2rdf.MarkupError:
            return "right" if must_fail else "refused"
        if must_fail:
            return " ".join(each.code for each in page.findings if each.severity != "info")
        return "right" if "expect" not in row or graph(page.serialize("nt")) == graph(row["expect"]) else "wrong"

    rows = index("suites/json-ld-to-rdf")
    assert len(rows) == 443
    # These must fail on loading a context. We load none, so we warn that it is not fetched.
    expected = dict.fromkeys(["ter04", "ter05", "tso03", "tso12"], "remote-context")
    assert {row["id"]: result for row in rows if (result := outcome(row)) != "right"} == expected


def test_cases_from_other_tools_bug_reports():
    def holds(path):
        query = path.with_suffix(".rq").read_text("utf-8")
        mode = "clean" if "# mode: clean" in query else "plain"
        text = md2rdf.extract(path.read_bytes(), BASE, mode=mode, syntaxes="all").serialize("nt")
        return ask(text if mode == "clean" else text.replace("<http://schema.org/", "<https://schema.org/"), query)

    paths = sorted(shared("cases").rglob("*.html"))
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
