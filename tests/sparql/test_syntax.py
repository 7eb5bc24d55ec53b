import pickle
import warnings

import pytest

import md2rdf
from tests.support import EXAMPLES, run, script


@pytest.fixture(scope="module")
def store():
    with md2rdf.Store() as store:
        store.load(EXAMPLES)
        yield store


def count(store, pattern, prologue=""):
    return store.query(f"{prologue} SELECT (COUNT(*) AS ?n) {{ {pattern} }}")[0]["n"]


@pytest.mark.parametrize(
    "name", ["subClassOf", "service", "SERVICE", "from", "graph", "insert", "md2rdf_type_0", "true", "a", "filter", "é"]
)
def test_a_name_changes_nothing(store, name):
    assert count(store, f"?s ?{name} ?o") == 47
    assert count(store, f'?s ?p ?o FILTER(?o != "{name}" && ?p != <urn:x#{name}>) # rdfs:{name} {{ "\n') == 47
    prefix = f"PREFIX {name}: <https://schema.org/>"
    assert count(store, f"{name}:Thing ?p ?o", prefix) == 0
    assert count(store, f"?s {name}:price ?o", prefix) == 2
    rows = store.query(f"{prefix} SELECT * {{ GRAPH ?g {{ ?{name} a/rdfs:subClassOf* {name}:CreativeWork }} }}")
    assert (len(rows), set(rows.columns)) == (2, {"g", name})


@pytest.mark.parametrize(
    ("prologue", "path"),
    [
        ("", "a/<http://www.w3.org/2000/01/rdf-schema#subClassOf>* <https://schema.org/CreativeWork>"),
        ("PREFIX : <http://www.w3.org/2000/01/rdf-schema#subClass>", "rdf:type / :Of # why\n * schema:CreativeWork"),
        ("prefix:<https://schema.org/>", "a/rdfs:subClassOf* :CreativeWork"),
        ("BASE <https://schema.org/x>", "a/rdfs:subClassOf* <CreativeWork>"),
        ("", r"a/<http://www.w3.org/2000/01/rdf-schema#subClass\u004Ff>* schema:CreativeWork"),
    ],
)
def test_any_spelling_reaches_the_class_tree(store, prologue, path):
    for pattern in (f"?x {path}", f"GRAPH ?g {{ ?x {path} }}", f"GRAPH ?g {{ [ {path} ] }}"):
        assert count(store, pattern, prologue) == 2


def test_another_vocabularys_subclass_property_is_not_ours(store):
    assert count(store, "?s ?p ?o FILTER(?p != rdfs:subClassOf)", "PREFIX rdfs: <urn:other:>") == 47


def test_a_path_with_alternatives_is_not_rewritten(store):
    with pytest.warns(UserWarning, match="outside GRAPH"):
        assert count(store, "GRAPH ?g { ?x schema:availability|a/rdfs:subClassOf* schema:Offer }") == 2


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1<2&&3>2", True),
        ("(1)<2&&3>2", True),
        ("<urn:a>=<urn:a>", True),
        ("1+-2-3", -4),
        ("'''a'b''#c'''", "a'b''#c"),
        (r'"\"#\u0041"', '"#A'),
        ('CONCAT ("a", "b")', "ab"),
        ("TRUE", True),
        ("STR(dcterms:a.b.c\\,d)", "http://purl.org/dc/terms/a.b.c,d"),
        ('SUBSTR("a😀c"@en, 2)', "😀c"),
        ('LANG(SUBSTR("abc"@en, 2))', "en"),
        ('SUBSTR("abc", 9)', ""),
        ('SUBSTR("abc", 2, 1)', "b"),
        ('REGEX("A", "a")', False),
        ('REGEX("A", "a", "i")', True),
        ('REPLACE("aA", "(a)", "$1$1")', "aaA"),
    ],
)
def test_expressions(store, expression, value):
    assert store.query(f"SELECT ({expression} AS ?v) {{}} LIMIT1") == [{"v": value}]


@pytest.mark.parametrize(
    ("marked", "problem"),
    [
        ("SELECT *\r\n{ ?s ▶foo:bar ?o }", "the prefix foo: is not declared"),
        ("SELECT *\r{ ?s ?p '😀' ▶?x }", '"?x" is not expected here'),
        ("PREFIX a: <urn:a>\nSELECT * { ?s a:b '''\n\n''' ; ▶1 }", '"1" is not expected here'),
        ("SELECT * { GRAPH ?g { ?x a/rdfs:subClassOf* schema:Thing } ▶) }", "this ) comes where } is due"),
        ("SELECT * ▶{ ?s ?p ?o", "this { is never closed"),
        ("SELECT * {} ▶}", "this } closes nothing"),
        ("▶SELCT * {}", '"SELCT" is not a keyword; did you mean SELECT?'),
        ("SELECT * { ?s ?p ▶'a }", "this string is not closed"),
        ("SELECT * { ?s ?p ▶<a> }", '"<a>" is not a valid, absolute IRI'),
        ("SELECT * { ?s ▶< ?p ?o . ?s ?p <urn:a> }", '"<" is not expected here'),
        ("SELECT * { ?s ?p ?o FILTER(▶SUBSTR(?o)) }", "SUBSTR takes 2 or 3 arguments"),
        ("SELECT * { ?s ?p ?o FILTER(REGEX(?o, 1 +▶)) }", '")" is not expected here'),
        ("SELECT * { ?s ?p ?o ▶REGEX(?o, 'a') }", '"REGEX" is not expected here'),
        ("SELECT * { ?s ?p ?o } ORDER BY▶  # what?", "the query ends too soon"),
        ("SELECT ▶COUNT(*) {}", "a selected expression needs brackets and a name: (COUNT(...) AS ?name)"),
        ("SELECT ?s {?s ?p ?o} GROUP BY ?p▶", "a selected variable is neither in GROUP BY nor in an aggregate"),
        ("ASK { ?s ?p '▶\udcff' }", "this character is not valid UTF-8"),
        ("▶", "a query starts with SELECT, ASK, CONSTRUCT or DESCRIBE"),
    ],
)
def test_an_error_has_its_place_in_the_users_text(store, marked, problem):
    with pytest.raises(md2rdf.QueryError) as caught:
        store.query(marked.replace("▶", ""))
    error, lines = pickle.loads(pickle.dumps(caught.value)), marked[: marked.index("▶") + 1].splitlines()
    assert (error.problem, error.line, error.column) == (problem, len(lines), len(lines[-1]))
    assert str(error).startswith(f"syntax error at line {error.line}, column {error.column}: {problem}\n")


@pytest.mark.parametrize(
    ("query", "hints"),
    [
        ("ASK { ?s schema:nmae ?o, ?o }", ["schema:nmae is not a Schema.org term; did you mean schema:name?"]),
        ("ASK { ?s a schema:product }", ["schema:product is not a Schema.org term; did you mean schema:Product?"]),
        (
            "PREFIX s: <https://schema.org/> ASK { ?s a s:Reveiw ; <https://schema.org/reveiw> s:Instock }",
            [
                "s:Reveiw is not a Schema.org term; did you mean s:Review?",
                "<https://schema.org/reveiw> is not a Schema.org term; did you mean <https://schema.org/review>?",
                "s:Instock is not a Schema.org term; did you mean s:InStock?",
            ],
        ),
        ("ASK { ?s schema:zzzzzz ?o }", ["schema:zzzzzz is not a Schema.org term"]),
        ("ASK { ?s schema:query-input 'schema:nmae http://schema.org/', schema: } # schema:nmae", []),
        ("PREFIX schema: <urn:mine:> ASK { ?s schema:nmae ?o }", []),
    ],
)
def test_hints(store, query, hints):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        store.query(query)
    assert [(str(each.message), each.filename) for each in caught] == [(hint, __file__) for hint in hints]


def test_a_hint_goes_to_standard_error():
    done = run("query", "SELECT ?o { ?s schema:nmae ?o }", "-", stdin=script({"name": "a"}).encode())
    assert (done.stdout, "did you mean schema:name?" in done.stderr) == ("o\r\n", True)
