"""A store's linked graph: where it is kept, and that no query sees a stale one."""

import shutil
import tarfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.testclient import TestClient

import md2rdf
from md2rdf.linking import graph as linking
from md2rdf.sparql import linked
from md2rdf.sparql.dataset import Dataset
from md2rdf.workbench.app import create_app
from md2rdf.workbench.requests import ServerSettings
from tests.support import ROOT, item, meta, run, script

SITE = "https://site.example/"
# Only the linked graph says that a BlogPosting is an Article.
HEADLINES = "SELECT ?headline { [] a schema:Article ; schema:headline ?headline } ORDER BY ?headline"


def post(headline):
    return script({"@type": "BlogPosting", "headline": headline})


def add(store, name, headline):
    store.add(md2rdf.extract(post(headline) if headline else "<p>Gone", SITE + name))


def headlines(store, **keywords):
    return "".join(row["headline"] for row in store.query(HEADLINES, link=True, **keywords))


def builds(folder):
    return [each.name for each in (folder / "linked").iterdir()]


@pytest.fixture
def kept(tmp_path):
    """A store that keeps the linked graph of the pages a and b."""
    with md2rdf.Store(tmp_path / "store") as store:
        add(store, "a", "A")
        add(store, "b", "B")
        store.load(link=True)
    return tmp_path / "store"


@pytest.fixture
def forbid_linking(monkeypatch):
    return lambda: monkeypatch.setattr(linking, "linked_graphs", None)


@pytest.mark.parametrize("place", ["memory", "disk", "kept"])
def test_each_change_reaches_the_next_query(tmp_path, place):
    with md2rdf.Store(None if place == "memory" else tmp_path) as store:
        store.load(link=place == "kept")
        for name, headline, expected in [("a", "A", "A"), ("b", "B", "AB"), ("a", "C", "BC"), ("b", None, "C")]:
            add(store, name, headline)
            assert headlines(store) == expected
        add(store, "d", "D")
        assert headlines(store, timeout=60) == "CD"
    assert len(builds(tmp_path)) == 1 if place == "kept" else not (tmp_path / "linked").exists()


def test_what_the_pages_said_stays_apart(kept):
    with md2rdf.Store(kept) as store:
        assert store.pages() == [SITE + "a", SITE + "b"]
        assert len(store.query("SELECT * { ?s ?p ?o }")) == len(store.query("SELECT * { GRAPH ?g { ?s ?p ?o } }")) == 4
        graphs = store.query("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } } ORDER BY ?g", link=True)
        assert [row["g"] for row in graphs] == store.pages()
        assert store.query("ASK { schema:BlogPosting rdfs:subClassOf+ schema:Article }", link=True)


def test_a_kept_graph_is_not_built_again_unless_a_page_changes(kept, forbid_linking):
    forbid_linking()
    with md2rdf.Store(kept) as store:
        add(store, "a", "A")
        add(store, "never there", None)
        assert headlines(store) == "AB"
    with md2rdf.Store(kept, read_only=True) as store:
        assert headlines(store) == "AB"


def test_closing_a_changed_store_links_it_again(kept, forbid_linking):
    with md2rdf.Store(kept) as store:
        add(store, "c", "C")
    forbid_linking()
    with md2rdf.Store(kept, read_only=True) as store:
        assert headlines(store) == "ABC"
    assert len(builds(kept)) == 1


@pytest.mark.parametrize("step", ["graphs", "flush", "name_linked_build"])
def test_a_build_that_is_interrupted_is_never_read(kept, monkeypatch, step):
    def interrupt(self, name=None, **keywords):
        if name or step != "name_linked_build":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Dataset, step, interrupt)
        store = md2rdf.Store(kept)
        add(store, "a", "C")
        with pytest.raises(KeyboardInterrupt):
            store.close()
    left = builds(kept)
    with md2rdf.Store(kept, read_only=True) as store:
        assert (headlines(store), builds(kept)) == ("BC", left)
    md2rdf.Store(kept).close()
    assert len(builds(kept)) == 1
    assert builds(kept) != left


def test_a_build_that_is_deleted_damaged_or_from_another_release_is_not_used(kept, monkeypatch):
    def reopened():
        with md2rdf.Store(kept) as store:
            assert headlines(store) == "AB"
        return builds(kept)

    [first] = builds(kept)
    (kept / "linked" / first / "CURRENT").write_text("nonsense")
    [second] = reopened()
    monkeypatch.setattr(linked, "_BUILD_PREFIX", "99.0-")
    assert len({first, second, *reopened()}) == 3
    shutil.rmtree(kept / "linked")
    with md2rdf.Store(kept) as store:
        assert headlines(store) == "AB"
    assert not (kept / "linked").exists()


def test_threads_see_their_own_changes(kept):
    def add_and_ask(letter):
        add(store, letter, letter)
        return letter in headlines(store)

    with md2rdf.Store(kept) as store, ThreadPoolExecutor(3) as threads:
        assert all(threads.map(add_and_ask, "CDEFGH"))


def test_a_reader_cannot_make_a_store_keep_it(kept):
    with md2rdf.Store(kept, read_only=True) as store, pytest.raises(md2rdf.StoreError, match="read-only"):
        store.load(link=True)


@pytest.mark.parametrize("release", ["05cdfd8", "51be2e5"])
def test_a_released_store_can_be_linked(tmp_path, release):
    with tarfile.open(ROOT / f"tests/fixtures/{release}.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    things = "SELECT ?name { [] a schema:Thing ; schema:name ?name }"
    with md2rdf.Store(tmp_path / "store", read_only=True) as store:
        assert len(store.query(things, link=True)) == 5
    with md2rdf.Store(tmp_path / "store") as store:
        store.load(link=True)
        assert (len(store.query(things, link=True)), len(builds(tmp_path / "store"))) == (5, 1)


def test_pages_that_were_kept_as_written_are_cleaned():
    html = '<html lang="en">' + item("Offer", meta("name", "Sale") + meta("price", "9.50")).replace("https:", "http:")
    with md2rdf.Store() as store:
        store.add(md2rdf.extract(html, SITE), mode="plain")
        assert store.query('ASK { [] a schema:Offer ; schema:name "Sale" ; schema:price 9.5 }', link=True)
    with pytest.raises(md2rdf.UsageError, match="clean data"):
        md2rdf.query("ASK {}", md2rdf.extract(html, SITE), link=True, mode="plain")


def test_graphs_that_share_a_blank_node_stay_joined(tmp_path):
    (tmp_path / "data.nq").write_text('<urn:a> <urn:has> _:b <urn:one> .\n_:b <urn:size> "5" <urn:two> .\n')
    assert md2rdf.query('ASK { <urn:a> <urn:has>/<urn:size> "5" }', tmp_path / "data.nq", link=True)


def test_the_commands(tmp_path):
    store, page = tmp_path / "store", tmp_path / "a.html"
    page.write_text(post("A"))
    assert "no store" in run("load", "--link", "--store", store, status=2).stderr
    assert "clean data" in run("query", HEADLINES, page, "--link", "--mode", "plain", status=2).stderr
    assert run("query", HEADLINES, page, "--link").stdout.split() == ["headline", "A"]
    run("load", page, "--store", store)
    assert "md2rdf load --link" in run("query", HEADLINES, "--store", store, "--link").stderr
    assert run("load", "--link", "--store", store).stderr.strip() == f"Linked 1 page in {store}"
    page.write_text(post("B"))
    assert "Linked 1 page" in run("load", page, "--store", store).stderr
    asked = run("query", HEADLINES, "--store", store, "--link")
    assert (asked.stdout.split(), asked.stderr) == (["headline", "B"], "")


def test_the_endpoint(kept):
    def ask(**parameters):
        return client.post("/sparql", data={"query": "ASK { [] a schema:Article }", **parameters})

    with TestClient(create_app(ServerSettings(store=str(kept))), base_url="http://127.0.0.1") as client:
        assert [ask(link="true").json()["boolean"], ask().json()["boolean"]] == [True, False]
        assert ask(link="yes").status_code == 400
