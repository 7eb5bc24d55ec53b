import subprocess
import sys

import pytest

import md2rdf
from md2rdf.sparql import process
from md2rdf.sparql.syntax.limits import MAX_OPERATORS, is_small
from md2rdf.sparql.syntax.tree import parse
from tests.support import EXAMPLES, run


def nested(wrapper, core, depth):
    for _ in range(depth):
        core = wrapper.replace("@", core)
    return core


def numbered(text, count):
    return "".join(text.replace("#", str(number)) for number in range(count))


def condition(expression):
    return f"ASK {{ FILTER({expression}) }}"


REFUSED = {
    "sum": (condition("1+" * 40_000 + "1"), "operators"),
    "negation": (condition("!" * 50_000 + "true"), "operators"),
    "or": (condition("?a||" * 12_000 + "1"), "operators"),
    "union": ("ASK { {}" + " UNION {}" * 12_000 + " }", "operators"),
    "alternatives": ("ASK { ?s a" + "|a" * 12_000 + " ?o }", "operators"),
    "bind": ("ASK {" + numbered("BIND(1 AS ?v#)", 12_000) + "}", "operators"),
    "describe": ("DESCRIBE" + " <urn:a>" * 12_000, "operators"),
    "aggregates": ("SELECT (CONCAT(" + numbered("MAX(#),", 12_000) + "1) AS ?v) {}", "operators"),
    "groups": ("ASK {" + "{}" * 12_000 + "}", "operators"),
    "list": ("ASK { ?s a (" + "1 " * 12_000 + ") }", "operators"),
    "variables": ("ASK { VALUES (" + numbered("?v# ", 6000) + ") {} }", "variables"),
    "depth": ("ASK " + "{" * 5000 + "}" * 5000, "deeper"),
    "triple depth": ("ASK { ?s a " + nested("<<( ?s a @ )>>", "1", 5000) + "}", "deeper"),
    "a mistake under calls": (condition(nested("SUBSTR(@, 1)", "1 1", 40)), "not expected"),
    "long prefix": (f"PREFIX : <urn:{'a' * 10**6}> ASK {{ VALUES ?v {{ {':a ' * 100} }} }}", "IRIs are longer"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_oxigraph_cannot_take_is_refused(name):
    query, reason = REFUSED[name]
    with pytest.raises(md2rdf.QueryError, match=reason):
        md2rdf.query(query)


# Oxigraph would take hours, or all memory, to parse or plan each of these.
STALLING = {
    "sequence": "ASK { ?s a" + "/a" * 1000 + " ?o }",
    "patterns": "ASK {" + numbered("?s a ?o#.", 1000) + "}",
    "objects": "ASK { ?s a 1" + numbered(",?o#", 200) + "}",
    "optional": "ASK {" + numbered("OPTIONAL { ?s a ?o# }", 1000) + "}",
    "list": "ASK { ?s a (" + numbered("?o# ", 400) + ") }",
    "subqueries": "ASK " + nested("{ SELECT (COUNT(*) AS ?n) @ }", "{}", 40),
    "in": condition(nested("(@) IN (" + "1, " * 40 + "2)", "?a", 4)),
    "a mistake under negations": condition(nested("!(@)", "1 1", 40)),
    "rewritten comparisons": condition(nested("IF(@ < ?b, ?a, ?b)", "?a", 40)),
}


@pytest.mark.parametrize("name", STALLING)
def test_a_query_that_could_stall_is_not_prepared_in_the_callers_process(name):
    assert not is_small(parse(STALLING[name]))


@pytest.mark.parametrize("name", ["patterns", "a mistake under negations"])
def test_planning_is_stopped_without_a_timeout(monkeypatch, name):
    monkeypatch.setattr(process, "PLANNING_SECONDS", 0.5)
    with pytest.raises(md2rdf.QueryError, match=r"more than 0\.5 s.* to parse and plan"):
        md2rdf.query(STALLING[name])


def test_a_shorter_timeout_stops_planning_too():
    assert "stopped after 0.2 s" in run("query", STALLING["patterns"], EXAMPLES, "--timeout", 0.2, status=2).stderr


def test_planning_does_not_run_the_query():
    endless = "ASK {" + numbered("VALUES ?v# { 1 2 3 4 5 6 7 8 9 } ", 60) + "FILTER(RAND() > 1) }"
    assert not is_small(parse(endless))
    assert not process.prepare(endless).gives_a_graph


def test_a_syntax_error_keeps_its_place_in_a_large_query():
    with pytest.raises(md2rdf.QueryError) as caught:
        md2rdf.query("ASK {" + "?s a 1 .\n" * 60 + "  ?s ?p }")
    assert (caught.value.line, caught.value.column) == (61, 9)


def test_the_command_refuses_too(tmp_path):
    (tmp_path / "q.rq").write_text(REFUSED["sum"][0])
    assert "operators" in run("query", tmp_path / "q.rq", EXAMPLES, status=2).stderr


@pytest.mark.parametrize(
    "query",
    [
        condition(nested("SUBSTR(@, 2)", '"' + "a" * 30 + 'b"', 30) + ' = "b"'),
        condition(nested('REPLACE(@, "a", "b")', '"a"', 60) + ' = "b"'),
        condition(nested('STR(REGEX(@, "true"))', '"true"', 30) + ' = "true"'),
        condition("49999 IN (" + numbered("#, ", 50_000) + "-1)"),
        "ASK { {FILTER(false)}" + numbered(" UNION { ?s a <urn:#> ; a ?t }", 300) + " UNION {} }",
        "ASK {" + numbered("OPTIONAL { ?s <urn:#> ?o# }", 50) + "}",
        condition("1+" * 3000 + "0 = 3000"),
    ],
    ids=["substr", "replace", "regex", "in", "union", "optional", "sum"],
)
def test_large_honest_queries_run(query):
    assert md2rdf.query(query) is True


def test_fifty_thousand_rows_of_values():
    rows = numbered("(<https://shop.example/products/#> -#)\n", 50_000)
    query = f"SELECT (COUNT(*) AS ?n) (MIN(?b) AS ?least) {{ VALUES (?a ?b) {{ {rows} }} }}"
    assert md2rdf.query(query) == [{"n": 50_000, "least": -49_999}]


def test_the_callers_stack_does_not_matter():
    program = f"""
import threading, md2rdf
threading.stack_size(2**18)
ask, query = md2rdf.query, "SELECT (" + "1+" * {MAX_OPERATORS - 10} + "0 AS ?n) {{}}"
threading.Thread(target=lambda: print(ask(query)[0]["n"], threading.stack_size())).start()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == [str(MAX_OPERATORS - 10), str(2**18)], done.stderr
