"""What a store keeps and drops, and how it reads N-Quads."""

import gzip
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pyoxigraph as ox
import pytest

import md2rdf
from tests.site import response
from tests.support import item, meta, run, script, warc

SHOP = "https://shop.example/"
NO_DATA = "<p>Sold out"


def product(name):
    return script({"@type": "Product", "name": name})


def names(store):
    """Of the products in the default graph, which must be those in the pages' graphs."""
    union, pages = (
        sorted(row["name"] for row in store.query(f"SELECT ?name {{ {pattern} }}"))
        for pattern in ("[] schema:name ?name", "GRAPH ?g { [] schema:name ?name }")
    )
    assert union == pages
    return union


@pytest.fixture
def store():
    with md2rdf.Store() as opened:
        yield opened


@pytest.mark.parametrize("on_disk", [False, True])
def test_threads_that_add_one_page_leave_one_version_of_it(tmp_path, on_disk):
    together, interval = threading.Barrier(4), sys.getswitchinterval()

    def add(page):
        together.wait()
        store.add(page)

    sys.setswitchinterval(1e-5)
    try:
        with md2rdf.Store(tmp_path if on_disk else None) as store, ThreadPoolExecutor(4) as threads:
            for number in range(30):
                versions = [product([f"{version} {n}" for n in range(30)]) for version in "abcd"]
                list(threads.map(add, [md2rdf.extract(html, f"{SHOP}{number // 2}") for html in versions]))
                assert len(names(store)) == 30 * (number // 2 + 1)
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("depth", [1, 20_000])
def test_triple_terms_cost_only_their_file(tmp_path, depth):
    term = "<<( <urn:s> <urn:p> " * depth + "<urn:o>" + " )>>" * depth
    (tmp_path / "a.nq").write_text(f"<urn:s> <urn:p> 'x' <urn:a> .\n<urn:s> <urn:p> {term} <urn:b> .".replace("'", '"'))
    (tmp_path / "b.nq").write_text('<urn:s> <urn:p> "x" <urn:c> .')
    messages = run("load", tmp_path, "--store", tmp_path / "store", status=2).stderr
    assert ("a.nq: cannot be read as N-Quads: it has RDF 1.2" in messages, "Loaded 1 page" in messages) == (True, True)


def test_text_that_looks_like_triple_terms_is_text(tmp_path, store):
    lines = (f'<urn:s> <urn:p> "<<( {number} {"." * 200}" <urn:g> .\n' for number in range(2000))
    (tmp_path / "a.nq").write_text("".join(lines))
    store.load(tmp_path)
    assert len(store.query("SELECT * { ?s ?p ?o }")) == 2000


@pytest.mark.parametrize(
    ("saved_as", "named"), [("utf-8", None), ("utf-8-sig", None), ("utf-16", None), ("cp1252", "windows-1252")]
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_quads_as_users_save_them(tmp_path, store, saved_as, named, pack):
    text = "".join(f'_:a <http://schema.org/name> "Crème {name}" <urn:{name}> .\r\n' for name in "ab")
    (tmp_path / "a.nq").write_bytes(pack(text.encode(saved_as)))
    store.load(tmp_path / "a.nq", encoding=named)
    assert names(store) == ["Crème a", "Crème b"]


def test_quads_in_an_unnamed_encoding_are_refused(tmp_path, store):
    (tmp_path / "a.nq").write_bytes('_:a <urn:p> "Crème" <urn:a> .'.encode("cp1252"))
    with pytest.raises(md2rdf.SourceError, match="not UTF-8"):
        store.load(tmp_path)


def test_quads_load_at_any_size_and_other_commands_limit_each_graph(tmp_path, store):
    sizes = {"a": 1, "b": 50, "c": 1}
    lines = (f'<urn:s{n}> <urn:p> "x" <urn:{name}> .\n' for name, size in sizes.items() for n in range(size))
    (path := tmp_path / "a.nq").write_text("".join(lines))
    limits, failed = md2rdf.Limits(input_size=200, output_size=200), []
    store.load(path, limits=limits)
    assert store.pages() == ["urn:a", "urn:b", "urn:c"]
    pages = md2rdf.read(path, limits=limits, on_error=lambda name, error: failed.append((name, type(error))))
    assert ([page.url for page in pages], failed) == (["urn:a", "urn:c"], [("urn:b", md2rdf.LimitError)])


@pytest.mark.parametrize("suffix", ["nq", "trig"])
def test_a_blank_node_is_one_node_across_the_graphs_of_its_file_only(tmp_path, store, suffix):
    line = {"nq": '_:b0 <urn:{0}> "x" <urn:{1}> .\n', "trig": '<urn:{1}> {{ _:b0 <urn:{0}> "x" }}\n'}[suffix]
    for file in "ab":
        (tmp_path / f"{file}.{suffix}").write_text(line.format("p", file + "1") + line.format("q", file + "2"))
    for _ in range(2):
        store.load(*sorted(tmp_path.iterdir()))
        assert len(store.query("SELECT * { ?s <urn:p> [] ; <urn:q> [] }")) == 2


@pytest.mark.parametrize("name", ["urn:md2rdf:vocabulary", "urn:md2rdf:catalog"])
def test_no_page_takes_the_name_of_one_of_the_stores_own_graphs(tmp_path, store, name):
    (tmp_path / "a.nq").write_text(f'<urn:s> <urn:p> "x" <{name}> .\n<urn:s> <urn:p> "y" <urn:a> .')
    failed = []
    store.load(tmp_path, on_error=lambda name, error: failed.append(name))
    assert (failed, store.pages()) == ([name], ["urn:a"])
    assert store.query("SELECT ?o { GRAPH ?g { ?s ?p ?o } }") == [{"o": "y"}]


def test_a_page_that_loses_its_data_and_gets_it_back(store):
    for html, expected in [(product("a"), ["a"]), (NO_DATA, []), (product("a"), ["a"]), (product("a"), ["a"])]:
        store.add(md2rdf.extract(html, SHOP))
        assert (names(store), len(store.pages())) == (expected, len(expected))


LATER_ANSWERS = [
    (301, "/new", ["new"]),
    (308, "/new", ["new"]),
    (302, "/new", ["new", "old"]),
    (301, "/gone", []),
    (410, None, []),
    (404, None, ["old"]),
    (503, None, ["old"]),
]


@pytest.mark.parametrize(("status", "location", "expected"), [*LATER_ANSWERS, (301, "/down", ["old"])])
def test_loading_a_url_again(site, store, status, location, expected):
    def load():
        fetching = md2rdf.Fetching(cache=False, retries=0)
        store.load(site.url + "/old", fetching=fetching, on_error=lambda name, error: None)

    site.add("/old", product("old"))
    site.add("/new", product("new"))
    site.add("/gone", response(status=410))
    site.add("/down", response(status=503))
    load()
    site.add("/old", response(status=status, Location=location))
    load()
    assert names(store) == expected


def test_a_page_that_is_gone_leaves_before_its_error_is_raised(site, store):
    store.add(md2rdf.extract(product("old"), site.add("/old", response(status=410))))
    with pytest.raises(md2rdf.SourceError, match="410"):
        store.load(site.url + "/old")
    assert store.pages() == []


def test_a_crawl_drops_a_page_that_now_redirects_to_one_that_it_has_read(site, tmp_path):
    start = site.add("/", product("home") + '<a href="/old">old</a>')
    site.add("/old", product("old"))
    load = ("load", "--crawl", start, "--no-cache", "--store", tmp_path)
    run(*load)
    site.add("/old", response(status=301, Location="/"))
    assert "removed 1 page" in run(*load).stderr
    with md2rdf.Store(tmp_path, read_only=True) as store:
        assert store.pages() == [start]


def load_captures(store, folder, captures, through_a_batch, **keywords):
    folder.mkdir()
    (folder / "a.warc").write_bytes(warc(captures))
    if through_a_batch:
        md2rdf.batch(folder / "a.warc", output=folder / "batch", **keywords)
        store.load(folder / "batch")
    else:
        store.load(folder / "a.warc", **keywords)


def answer(path, status, location=None):
    return SHOP + path, "", {"Location": location} if location else {}, f"{status} Status"


@pytest.mark.parametrize("through_a_batch", [False, True])
class TestLaterCaptures:
    @pytest.mark.parametrize(("status", "location", "expected"), LATER_ANSWERS)
    def test_statuses(self, tmp_path, store, through_a_batch, status, location, expected):
        store.add(md2rdf.extract(product("old"), SHOP + "old"))
        target = [(SHOP + "new", product("new"))] if location == "/new" else []
        load_captures(store, tmp_path / "later", [answer("old", status, location), *target], through_a_batch)
        assert names(store) == expected

    @pytest.mark.parametrize("html", [NO_DATA, '<p itemprop="name">It has a sign of data, so it is parsed'])
    def test_an_empty_page(self, tmp_path, store, through_a_batch, html):
        for name in "ab":
            store.add(md2rdf.extract(product(name), SHOP + name))
        load_captures(store, tmp_path / "later", [(SHOP + "a", html)], through_a_batch)
        assert names(store) == ["b"]

    def test_the_last_capture_counts(self, tmp_path, store, through_a_batch):
        first = [answer("a", 410), (SHOP + "b", NO_DATA), (SHOP + "c", product("c")), (SHOP + "d", product("d"))]
        last = [(SHOP + "a", product("a")), (SHOP + "b", product("b")), answer("c", 410), answer("d", 301, "/d")]
        load_captures(store, tmp_path / "both", first + last, through_a_batch)
        assert names(store) == ["a", "b", "d"]


def test_a_page_under_its_canonical_url_follows_the_url_that_gave_it(tmp_path, store):
    page = SHOP + "pot/", f'<link rel="canonical" href="{SHOP}pot">' + product("pot")
    load_captures(store, tmp_path / "first", [page, answer("pot", 301, "/pot/")], False, base="canonical")
    assert store.pages() == [SHOP + "pot"]
    load_captures(store, tmp_path / "later", [answer("pot/", 410)], False, base="canonical")
    assert store.pages() == []


def test_a_page_object_takes_the_place_of_the_url_that_redirected_to_it(site, store):
    store.add(md2rdf.extract(product("old"), site.add("/old", response(status=301, Location="/new"))))
    site.add("/new", product("new"))
    store.add(*md2rdf.read(site.url + "/old", fetching=md2rdf.Fetching(cache=False)))
    assert names(store) == ["new"]


def test_an_unfinished_batch_removes_nothing(tmp_path, store):
    """It has not yet found out which of its captures are the last."""
    load_captures(store, tmp_path / "a", [(SHOP, NO_DATA)], through_a_batch=True)
    manifest = tmp_path / "a/batch/manifest.json"
    manifest.write_text(json.dumps({"options": json.loads(manifest.read_text())["options"], "complete": False}))
    store.add(md2rdf.extract(product("a"), SHOP))
    store.load(manifest.parent)
    assert names(store) == ["a"]


def test_a_resumed_batch_removes_a_file_that_has_lost_its_data(tmp_path, store):
    (pages := tmp_path / "pages").mkdir()
    for html, expected in [(product("a"), ["a"]), (NO_DATA, [])]:
        (pages / "a.html").write_text(html)
        md2rdf.batch(pages, output=tmp_path / "batch")
        store.load(tmp_path / "batch")
        assert names(store) == expected


def test_a_changed_graph_still_shares_its_blank_nodes(tmp_path, store):
    for version in "12":
        (tmp_path / "a.nq").write_text(f'_:b <urn:p> "x" <urn:a> .\n_:b <urn:q> "{version}" <urn:b> .')
        store.load(tmp_path)
        assert store.query("SELECT ?version { [] <urn:p> [] ; <urn:q> ?version }") == [{"version": version}]


def test_a_page_that_has_not_changed_is_not_written_again(store, monkeypatch):
    store.add(md2rdf.extract(product("a"), SHOP))
    monkeypatch.setattr("md2rdf.sparql.dataset._drop", None)
    store.add(md2rdf.extract(product("a"), SHOP))
    assert names(store) == ["a"]


def store_of_format_1(folder, name, ntriples):
    """It has a page and the union, and no catalog."""
    folder.mkdir()
    (folder / "md2rdf-store.json").write_text('{"format_version": 1}')
    database = ox.Store(folder / "oxigraph")
    for graph in (ox.NamedNode(name), ox.DefaultGraph()):
        database.load(ntriples, ox.RdfFormat.N_TRIPLES, to_graph=graph)
    database.flush()
    return folder


def test_a_store_of_format_1_answers_as_it_did_beside_new_pages(tmp_path):
    folder = store_of_format_1(tmp_path / "store", SHOP + "old", '<urn:s> <http://schema.org/name> "old"@en .')
    as_written = "SELECT ?name { [] <http://schema.org/name> ?name } ORDER BY STR(?name)"
    with md2rdf.Store(folder, read_only=True) as store:
        assert store.query(as_written) == [{"name": "old"}]
    assert json.loads((folder / "md2rdf-store.json").read_text()) == {"format_version": 1}
    with md2rdf.Store(folder) as store:
        store.add(md2rdf.extract(item("Thing", meta("name", "new")), SHOP + "new"))
        assert store.query(as_written) == store.query(as_written, timeout=60) == [{"name": "new"}, {"name": "old"}]
    assert json.loads((folder / "md2rdf-store.json").read_text()) == {"format_version": 2}


@pytest.mark.parametrize("was_fetched_since", [False, True])
def test_a_file_replaces_what_format_1_kept_under_its_canonical_url(tmp_path, was_fetched_since):
    folder = store_of_format_1(tmp_path / "store", SHOP + "pot", '<urn:s> <https://schema.org/name> "old" .')
    (tmp_path / "pot.html").write_text(f'<link rel="canonical" href="{SHOP}pot">' + product("saved"))
    with md2rdf.Store(folder) as store:
        if was_fetched_since:
            store.add(md2rdf.extract(product("fetched"), SHOP + "pot"))
        store.load(tmp_path / "pot.html", base="canonical")
        assert names(store) == (["fetched", "saved"] if was_fetched_since else ["saved"])


def test_a_file_of_quads_that_was_emptied_loses_its_triples(tmp_path, store):
    for text, expected in [('<urn:s> <https://schema.org/name> "a" .', ["a"]), ("", [])]:
        (tmp_path / "a.nq").write_text(text)
        store.load(tmp_path)
        assert names(store) == expected
