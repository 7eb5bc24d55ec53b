"""md2rdf beside rdflib: its parser plugins, and its graphs and terms in queries."""

import tomllib
from decimal import Decimal

import pytest
import rdflib
from rdflib import Literal

import md2rdf
from tests.support import BASE, ROOT, item, meta, script


@pytest.mark.parametrize("name", ["html", "text/html"])
def test_the_html_plugin_reads_the_default_syntaxes(name, tmp_path):
    # An editable install keeps the entry points that it was made with, so the test reads today's.
    entry_points = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"]
    rdflib.plugin.register(name, rdflib.parser.Parser, *entry_points["rdf.plugins.parser"][name].split(":"))
    html = '<meta charset="iso-8859-2"><meta property="og:title" content="Tag">' + item("Thing", meta("name", "ł"))
    html += script({"@context": "https://schema.org", "@type": "Thing", "name": "Block"})
    html += '<p vocab="https://schema.org/" typeof="Thing"><b property="name">Attribute</b></p>'
    (tmp_path / "a.html").write_bytes(html.encode("iso-8859-2"))
    graph = rdflib.Graph().parse(tmp_path / "a.html", format=name)
    assert {str(each) for each in graph.objects() if isinstance(each, Literal)} == {"ł", "Block", "Attribute"}
    only = rdflib.Graph().parse(data=html, format=name, publicID=BASE, syntaxes="json-ld", mode="clean")
    assert list(only.objects(None, rdflib.SDO.name)) == [Literal("Block")]


EX = rdflib.Namespace("https://example.org/")
KETTLE = """@prefix : <http://schema.org/> .
[] a :Product ; :name "Kettle"@en, "Bouilloire"@fr ; :offers [ a :Offer ; :price "19.90" ] ."""


def test_a_query_takes_a_graph_as_it_takes_a_data_file():
    graph = rdflib.Graph().parse(data=KETTLE, format="turtle")
    page = md2rdf.extract(item("Offer", meta("price", "5")), BASE)
    rows = md2rdf.query("SELECT ?price { ?offer schema:price ?price } ORDER BY ?price", graph, page)
    assert [row["price"] for row in rows] == [5, Decimal("19.9")]
    assert md2rdf.query('ASK { ?offer <http://schema.org/price> "19.90" }', graph, mode="plain")


def test_a_datasets_graphs_are_pages_that_share_their_blank_nodes():
    dataset, shared = rdflib.Dataset(), rdflib.BNode()
    dataset.graph(EX.a).add((shared, EX.p, Literal("one\nline\u2028")))
    dataset.graph(EX.b).add((shared, EX.q, Literal("two")))
    dataset.graph(rdflib.BNode()).add((EX.s, EX.r, Literal("three")))
    dataset.add((EX.s, EX.r, Literal("four")))
    with md2rdf.Store() as store:
        store.add(dataset, mode="plain")
        a, b, unnamed = store.pages()
        assert (a, b, unnamed.rpartition(":")[0]) == (str(EX.a), str(EX.b), "urn:md2rdf:page")
        assert store.query(f"SELECT ?a ?b {{ ?s <{EX.p}> ?a ; <{EX.q}> ?b }}") == [{"a": "one\nline\u2028", "b": "two"}]
        assert len(store.query(f"SELECT * {{ ?s <{EX.r}> ?o }}")) == 2
        store.add(rdflib.Graph(identifier=EX.a).add((EX.s, EX.p, Literal("new"))))
        assert store.query(f"SELECT ?a {{ ?s <{EX.p}> ?a }}") == [{"a": "new"}]


def test_two_graphs_do_not_share_a_blank_node_by_its_label():
    graphs = [rdflib.Graph().add((rdflib.BNode("b0"), EX.p, Literal(text))) for text in "ab"]
    assert len(md2rdf.query(f"SELECT DISTINCT ?s {{ ?s <{EX.p}> ?o }}", *graphs)) == 2


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ("page.html", md2rdf.UsageError),
        (rdflib.Graph().add((rdflib.URIRef("a b"), EX.p, EX.o)), md2rdf.SourceError),
        (rdflib.Graph().add((rdflib.URIRef("relative"), EX.p, EX.o)), md2rdf.SourceError),
        (rdflib.Graph().add((Literal("text"), EX.p, EX.o)), md2rdf.SourceError),
        (rdflib.Graph(identifier="mine").add((EX.s, EX.p, EX.o)), md2rdf.SourceError),
    ],
)
def test_what_a_store_cannot_take(given, error):
    with md2rdf.Store() as store, pytest.raises(error):
        store.add(given)


def test_terms_tell_apart_what_values_do_not():
    values = [EX.a, Literal(str(EX.a)), Literal("chat", lang="en"), Literal("chat", lang="fr"), Literal(2)]
    graph, node = rdflib.Graph(), rdflib.BNode()
    for value in values:
        graph.add((node, EX.p, value))
    rows = md2rdf.query(f"SELECT * {{ ?s <{EX.p}> ?o OPTIONAL {{ ?s <{EX.q}> ?unbound }} }}", graph, terms=True)
    assert {row["o"] for row in rows} == set(values)
    [(subject, unbound)] = {(row["s"], row["unbound"]) for row in rows}
    assert (type(subject), unbound) == (rdflib.BNode, None)
    assert "chat" in rows._repr_html_()
