"""Which graphs a query sees, and which spellings of Schema.org it matches."""

import pyoxigraph as ox
import pytest

import md2rdf
from md2rdf.sparql.dataset import Dataset
from md2rdf.sparql.query import prepare_here

HTTP = "PREFIX s: <http://schema.org/> "
NAMES = HTTP + "SELECT ?name { ?x a s:Product ; s:name ?name } ORDER BY ?name"


def write_page(folder, name, scheme):
    (path := folder / f"{name}.html").write_text(
        f"""<div itemscope itemtype="{scheme}://schema.org/Product"><b itemprop=name>{name}</b>
        <p itemprop=brand itemscope itemtype="{scheme}://schema.org/Brand" itemid="urn:acme"></p>
        <p itemprop=offers itemscope itemtype="{scheme}://schema.org/Offer">
        <link itemprop=availability href="{scheme}://schema.org/InStock"></p></div>"""
    )
    return path


def values(store, query):
    return [value for row in store.query(query) for value in row.values()]


def count(store, pattern, clauses=""):
    return values(store, f"{HTTP} SELECT (COUNT(*) AS ?n) {clauses} {{ {pattern} }}")[0]


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    return [write_page(folder, "a", "http"), write_page(folder, "b", "https"), write_page(folder, "c", "https")]


@pytest.fixture(scope="module")
def clean(pages):
    with md2rdf.Store() as store:
        store.load(*pages)
        yield store


@pytest.mark.parametrize(
    "pattern",
    [
        "?x a s:Product",
        "?x a <http://www.schema.org/Product>",
        "?x a s:Product ; schema:name ?name",
        "?x s:offers/s:availability ?is FILTER(?is = s:InStock)",
        "VALUES ?type { s:Offer } ?x a ?type",
        "?x a/rdfs:subClassOf+ s:Thing ; s:name ?name",
        "GRAPH ?g { ?x a/rdfs:subClassOf* s:Thing ; s:name ?name }",
        "?x s:availability ?is FILTER(STR(?is) = 'http://schema.org/InStock')",
        '?x s:availability ?is FILTER(STRAFTER(STR(?is), "http://schema.org/") = "InStock")',
        # A query that allows for both spellings must not count twice.
        "VALUES ?type { s:Product schema:Product } ?x a ?type",
        "{ ?x a s:Product ; s:name ?name } UNION { ?x a schema:Product ; schema:name ?name }",
        "?x a s:Product ; s:name|schema:name ?name",
    ],
)
def test_http_matches_clean_data_once(clean, pattern):
    assert count(clean, pattern) == 3


def test_what_a_query_only_writes_keeps_its_spelling(clean):
    for pattern in ("?x s:name ?name", "?x schema:name ?name"):
        graph = clean.query(f"{HTTP} CONSTRUCT {{ ?x s:name ?name }} {{ {pattern} }}")
        assert [str(predicate) for predicate in graph.predicates()] == ["http://schema.org/name"] * 3
    assert values(clean, "SELECT ('http://schema.org/name' AS ?text) {}") == ["http://schema.org/name"]


def test_a_page_on_schema_org_keeps_its_address(pages):
    page = md2rdf.extract(pages[0].read_text(), "http://schema.org/Product", mode="clean")
    assert md2rdf.query(HTTP + "ASK FROM NAMED s:Product { GRAPH s:Product { ?x a s:Product } }", page)


@pytest.mark.parametrize("timeout", [None, 60])
def test_data_as_written_answers_as_written(pages, timeout):
    assert md2rdf.query(NAMES, *pages, mode="plain", timeout=timeout) == [{"name": "a"}]


def test_an_empty_answer_from_data_as_written_gets_a_note(pages):
    with pytest.warns(UserWarning, match="kept as written"):
        assert not md2rdf.query(HTTP + "ASK { ?x a s:Product }", *pages[1:], mode="plain")


def test_a_store_with_both_answers_from_both(pages):
    with md2rdf.Store() as store:
        store.load(*pages[:2], mode="plain")
        store.load(pages[2])
        assert values(store, NAMES) == ["a", "c"]
        assert values(store, NAMES.replace("http:", "https:")) == ["b", "c"]
        assert count(store, "?x a s:Brand") == 1
        assert count(store, "GRAPH ?g { ?x a/rdfs:subClassOf* s:Product }") == 2
        assert count(store, "?x s:name ?name", f"FROM <{store.pages()[2]}>") == 1
        assert count(store, "?x a s:Product ; s:name|schema:name ?name") == 2


@pytest.mark.parametrize(
    "term", ["http://schema.org/name", "http://www.schema.org/name", "http://schema.org/query-input"]
)
def test_a_store_that_recorded_no_modes_answers_as_written(term):
    (store := ox.Store()).add(ox.Quad(ox.NamedNode("urn:a"), ox.NamedNode(term), ox.Literal("a")))
    assert Dataset(store).answer(prepare_here(f"ASK {{ ?x <{term}> ?value }}")).truth


def test_several_from_graphs_are_a_set(clean):
    a, b, c = (f"<{name}>" for name in clean.pages())
    for clauses in (f"FROM {a} FROM {b}", f"FROM {a} FROM {a}", f"FROM {a} FROM NAMED {c} FROM {b}"):
        assert count(clean, "?x a schema:Brand", clauses) == 1
        assert count(clean, "?x a/rdfs:subClassOf* schema:Brand", clauses) == 1
        assert count(clean, "GRAPH ?g { ?x a schema:Brand }", clauses) == clauses.count("NAMED")
    assert count(clean, "?x a schema:Product", f"FROM {a} FROM {b}") == 2
    assert count(clean, "GRAPH ?g { ?x a schema:Brand }", f"FROM NAMED {a} FROM NAMED {a}") == 1
    assert count(clean, "?s ?p ?o", f"FROM NAMED {a}") == 0


def test_the_protocols_graphs_are_a_set_and_overrule_the_querys(clean):
    result = clean._dataset.answer(prepare_here("SELECT ?x FROM <urn:x:typo> { ?x a schema:Brand }"), clean.pages())
    assert list(result.rows) == [["urn:acme"]]


@pytest.mark.parametrize("clause", ["FROM", "FROM NAMED"])
def test_an_unknown_graph_is_refused(clean, clause):
    with pytest.raises(md2rdf.QueryError, match="<urn:x:typo> is not a loaded page"):
        clean.query(f"SELECT * {clause} <urn:x:typo> {{ ?s ?p ?o }}")
