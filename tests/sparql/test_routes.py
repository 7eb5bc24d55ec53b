"""A query has one answer, however the pages got to it."""

import gzip
import json
import warnings
from decimal import Decimal

import pytest

import md2rdf
from md2rdf.pages.options import checked_options
from md2rdf.sources.source import Source
from md2rdf.workbench.isolation import QueryJob, answer_in_a_process
from tests.support import fingerprint, item, run, script, triples, warc

SHOP = "https://shop.example/"
EVERYTHING = "CONSTRUCT WHERE { ?s ?p ?o }"
OG_TYPE = "SELECT ?type { ?page og:type ?type }"
WITH_OPEN_GRAPH = '<meta property="og:type" content="product">' + script({"@type": "Product", "name": "Pot"})

ORDINARY = """<html lang="de"><div itemscope itemtype="http://schema.org/Offer"><b itemprop="name">Kessel</b>
<b itemprop="price">19,90 €</b><meta itemprop="validFrom" content="4. März 2025"></div>"""
# Cleaning each of these takes something that its triples do not hold.
PAGES = {
    "ordinary": ORDINARY,
    "stated-language": '<html lang="en">'
    + item("Book", '<b itemprop="name">Home</b><b itemprop="alternateName" lang="en">House</b>'),
    "language-of-context": script(
        {"@context": {"@vocab": "http://schema.org/", "@language": "fr"}, "name": "Pot"}
        | {"alternateName": {"@value": "Marmite", "@language": "fr"}}
    ),
    "json-in-german": '<html lang="de">'
    + script({"@type": "Offer", "name": "Tee &amp; Rum", "price": "1.299,00", "validFrom": "4. März 2025"}),
    "prose-or-attribute": '<html lang="de">'
    + item("Offer", '<b itemprop="price">1.299</b>')
    + item("Offer", '<meta itemprop="price" content="2.499">'),
    "raised-cents": item("Offer", '<b itemprop="price">34<sup>95</sup></b>'),
    "type-without-scheme": '<p itemscope itemtype="schema.org/Product"><b itemprop="name">Pan</b>',
    "empty-link": item("Product", '<a itemprop="url" href="">here</a>'),
    "bare-member": item("Offer", '<link itemprop="availability" href="InStock">'),
    "base-element-and-http": '<base href="https://cdn.example/"><p itemscope itemtype="http://schema.org/ImageObject">'
    '<meta itemprop="contentUrl" content="pictures/a.jpg">',
    "base-element": '<base href="https://cdn.example/">' + item("Product", '<meta itemprop="image" content="/a.jpg">'),
}


def held(*inputs, **keywords):
    return fingerprint(triples(md2rdf.query(EVERYTHING, *inputs, **keywords).serialize(format="nt")))


def archive(folder, *pages):
    path = folder / "pages.warc"
    path.write_bytes(warc([(f"{SHOP}{number}", page) for number, page in enumerate(pages)]))
    return path


def values(query, *inputs, **keywords):
    return [value for row in md2rdf.query(query, *inputs, **keywords) for value in row.values()]


@pytest.mark.parametrize("name", PAGES)
def test_pages_objects_and_shards_give_the_same_triples(tmp_path, name):
    pages = archive(tmp_path, PAGES[name])
    expected = held(pages)
    assert expected
    for mode in ("w3c", "plain", "clean"):
        assert held(*md2rdf.read(pages, mode=mode)) == expected, mode
    for mode in ("plain", "clean"):
        md2rdf.batch(pages, output=tmp_path / mode, mode=mode)
        assert held(tmp_path / mode) == expected, mode
    assert held(*(tmp_path / "plain").glob("*.nq.gz")) == expected
    assert held(*md2rdf.read(tmp_path / "plain", format="nq")) == expected


@pytest.mark.parametrize("format", ["nq", "trig", "nt"])
def test_a_data_file_is_cleaned_and_keeps_its_language_tags(tmp_path, format):
    path = tmp_path / f"page.{format}"
    path.write_text(md2rdf.extract(ORDINARY, SHOP).serialize(format), "utf-8")
    assert values('SELECT ?p { [] a schema:Offer ; schema:name "Kessel"@de ; schema:price ?p }', path) == [
        Decimal("19.9")
    ]


def test_a_shard_away_from_its_folder_is_a_data_file(tmp_path):
    md2rdf.batch(archive(tmp_path, ORDINARY), output=tmp_path / "batch")
    [shard] = (tmp_path / "batch").glob("*.nq.gz")
    assert md2rdf.query('ASK { [] schema:name "Kessel"@de }', shard.rename(tmp_path / shard.name))


def test_a_shard_that_was_edited_is_not_cleaned_by_a_stale_record(tmp_path):
    md2rdf.batch(archive(tmp_path, PAGES["raised-cents"]), output=tmp_path / "batch")
    [shard] = (tmp_path / "batch").glob("*.nq.gz")
    shard.write_bytes(gzip.compress(gzip.decompress(shard.read_bytes()).replace(b'"3495"', b'"12.50"')))
    with pytest.warns(UserWarning, match="changed since"):
        assert values("SELECT ?p { [] schema:price ?p }", tmp_path / "batch") == [Decimal("12.5")]


def test_a_mode_that_is_named_holds_on_every_route(tmp_path):
    pages = archive(tmp_path, ORDINARY)
    md2rdf.batch(pages, output=tmp_path / "batch")
    as_written = held(pages, mode="plain")
    assert as_written != held(pages)
    assert held(tmp_path / "batch", mode="plain") == held(*md2rdf.read(pages, mode="clean"), mode="plain") == as_written
    with md2rdf.Store() as store:
        store.add(md2rdf.extract(ORDINARY, SHOP), mode="plain")
        assert store.query('ASK { [] <http://schema.org/name> "Kessel"@de }')
        with pytest.raises(md2rdf.UsageError, match="unknown mode"):
            store.add(md2rdf.extract(ORDINARY, SHOP), mode="tidy")


def test_a_page_object_keeps_its_merging():
    html = script({"@type": "Product", "name": "Pot", "sku": "1"}) + item(
        "Product", '<b itemprop="name">Pot</b><b itemprop="sku">1</b>'
    )
    products = "SELECT ?thing { ?thing a schema:Product }"
    assert [len(md2rdf.query(products, md2rdf.extract(html, SHOP, merge=merge))) for merge in (False, True)] == [2, 1]


def test_the_commands_clean_shards(tmp_path):
    md2rdf.batch(archive(tmp_path, ORDINARY), output=tmp_path / "batch")
    query = 'SELECT ?p { [] schema:name "Kessel" ; schema:price ?p }'
    run("load", tmp_path / "batch", "--store", tmp_path / "store")
    for source in ([tmp_path / "batch", "--jobs", 2], ["--store", tmp_path / "store"]):
        assert run("query", query, *source).stdout.split() == ["p", "19.9"]


def served(query, body, format=None, **keywords):
    page = Source("page", body.encode(), SHOP, format=format), checked_options(mode="clean", **keywords)
    return answer_in_a_process(QueryJob(query, page=page), 60)


def test_the_server_gives_each_graph_of_its_input_a_name():
    quads = "".join(f'_:a <http://schema.org/name> "x" <urn:{name}> .\n' for name in "ab")
    assert served("SELECT ?g { GRAPH ?g { [] schema:name [] } } ORDER BY ?g", quads, "nq").rows == [
        ["urn:a"],
        ["urn:b"],
    ]


def test_a_query_that_names_open_graph_reads_it(tmp_path):
    pages = archive(tmp_path, WITH_OPEN_GRAPH)
    with warnings.catch_warnings(action="error"):
        assert values(OG_TYPE, pages) == values(OG_TYPE, *md2rdf.read(pages)) == ["product"]
        assert values("SELECT ?image { ?page og:image ?image }", pages) == []
        assert len(md2rdf.query("SELECT * { ?s ?p ?o }", pages)) == 2
    done = run("query", OG_TYPE, pages)
    assert (done.stdout.split(), done.stderr) == (["type", "product"], "")
    result = served(OG_TYPE, WITH_OPEN_GRAPH)
    assert ([value.text for [value] in result.rows], result.notes) == (["product"], [])


def test_syntaxes_that_were_named_stand(tmp_path):
    pages = archive(tmp_path, WITH_OPEN_GRAPH)
    for inputs, keywords in [([pages], {"syntaxes": "json-ld"}), (md2rdf.read(pages, syntaxes="json-ld"), {})]:
        with pytest.warns(UserWarning, match="--syntax all"):
            assert values(OG_TYPE, *inputs, **keywords) == []


@pytest.mark.parametrize("route", ["convert", "batch", "load"])
def test_kept_rdf_says_that_it_lacks_open_graph(tmp_path, route):
    pages = archive(tmp_path, WITH_OPEN_GRAPH, item("Product"))

    def answer(name, **keywords):
        if route == "convert":
            (tmp_path / name).write_text("".join(page.serialize("nq") for page in md2rdf.read(pages, **keywords)))
        elif route == "batch":
            md2rdf.batch(pages, output=tmp_path / name, **keywords)
        with md2rdf.Store() as store:
            store.load(pages, **keywords) if route == "load" else store.load(tmp_path / name)
            return [row["type"] for row in store.query(OG_TYPE)]

    with pytest.warns(UserWarning, match="Open Graph.*--syntax all"):
        assert answer("usual.nq") == []
    with warnings.catch_warnings(action="error"):
        assert answer("all.nq", syntaxes="all") == ["product"]


def test_a_store_says_that_only_some_pages_have_open_graph():
    with md2rdf.Store() as store:
        store.add(md2rdf.extract(WITH_OPEN_GRAPH, SHOP + "a", syntaxes="all"))
        store.add(md2rdf.extract(WITH_OPEN_GRAPH, SHOP + "b"))
        with pytest.warns(UserWarning, match="1 page was read without"):
            assert len(store.query(OG_TYPE)) == 1


def test_shards_of_an_earlier_format_say_that_they_keep_their_tags(tmp_path):
    md2rdf.batch(archive(tmp_path, ORDINARY), output=tmp_path / "batch")
    [index] = tmp_path.glob("batch/parts/*.pages.jsonl.gz")
    index.write_bytes(gzip.compress(json.dumps(json.loads(gzip.decompress(index.read_bytes()))[:6]).encode()))
    with pytest.warns(UserWarning, match="language tags"):
        assert md2rdf.query('ASK { [] schema:name "Kessel"@de ; schema:price 19.9 }', tmp_path / "batch")
