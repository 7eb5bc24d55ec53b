"""A store that follows its site: what a sync removes, and all that it must leave."""

import gzip
import shutil
import warnings

import pyoxigraph as ox
import pytest

import md2rdf
from md2rdf.sparql.catalog import CATALOG_GRAPH
from md2rdf.sparql.dataset import Dataset
from tests.site import Site, response
from tests.sparql.test_store import NO_DATA, SHOP, names, product
from tests.support import run, warc

QUICK = {"cache": False, "retries": 0, "delay": 0}
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def store():
    with md2rdf.Store() as opened:
        yield opened


def load(store, *inputs, keep_html=None, **keywords):
    fetching = md2rdf.Fetching(**QUICK, keep_html=keep_html)
    return store.load(*inputs, fetching=fetching, on_error=lambda name, error: None, **keywords)


def sync(store, *inputs, **keywords):
    """The notes that it gave, as one text."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        load(store, *inputs, sync=True, **keywords)
    return "\n".join(str(each.message) for each in caught)


def write(folder, *paths):
    for path in paths:
        file = folder / f"{path}.html"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(product(file.stem))
    return folder


def publish(site, letters):
    """A home page without data that links to a page for each letter, and a sitemap of those."""
    for letter in letters:
        site.add(f"/{letter}", product(letter))
    site.add("/sitemap.xml", response("\n".join(f"{site.url}/{each}" for each in letters), Content_Type="text/plain"))
    site.add("/", "".join(f'<a href="/{letter}">.</a>' for letter in letters))


def archive(path, letters, *more, site=SHOP):
    path.write_bytes(warc([*((site + letter, product(letter)) for letter in letters), *more]))
    return path


@pytest.fixture(params=["crawl", "sitemaps"])
def whole_site(request, site):
    publish(site, "abcd")
    return {request.param: [site.url + ("/" if request.param == "crawl" else "/sitemap.xml")]}


@pytest.fixture(params=["live", "archived"])
def fetched(request, tmp_path):
    """Loads a site into a store, either directly or by way of an archive with a new name each time."""
    archives = (tmp_path / f"{number}.warc.gz" for number in range(9))

    def load_site(store, **keywords):
        if request.param == "live":
            return load(store, **keywords)
        is_sync, kept = keywords.pop("sync", False), next(archives)
        with md2rdf.Store() as other:
            load(other, keep_html=kept, **keywords)
        return load(store, kept, sync=is_sync)

    return load_site


@pytest.mark.parametrize("base", [None, SHOP, "canonical"])
def test_a_folder(store, tmp_path, base):
    write(tmp_path, "a", "b", "c", "d", "deep/er/e")
    assert load(store, tmp_path, base=base) == (5, 0, 0, 0)
    (tmp_path / "b.html").write_text(product("b2"))
    (tmp_path / "c.html").unlink()
    (tmp_path / "d.html").write_text(NO_DATA)
    shutil.rmtree(tmp_path / "deep")
    write(tmp_path, "f")
    assert load(store, tmp_path, base=base, sync=True) == (1, 1, 1, 3)
    assert names(store) == ["a", "b2", "f"]
    assert load(store, tmp_path, base=base, sync=True) == (0, 0, 3, 0)


def test_without_sync_a_page_stays_until_a_later_one(store, tmp_path):
    load(store, write(tmp_path, "a", "b"))
    (tmp_path / "b.html").unlink()
    assert load(store, tmp_path).removed == 0
    assert load(store, tmp_path, sync=True).removed == 1


@pytest.mark.parametrize(
    "bases", [(None, None), (SHOP, SHOP), (SHOP, SHOP + "blog/"), (SHOP, "https://other.example/")]
)
def test_another_folder_stays(store, tmp_path, bases):
    load(store, write(tmp_path / "site", "a", "b"), base=bases[0])
    load(store, write(tmp_path / "site2", "x", "y"), base=bases[1])
    (tmp_path / "site/b.html").unlink()
    sync(store, tmp_path / "site", base=bases[0])
    assert names(store) == ["a", "x", "y"]


def test_a_subfolder_is_synced_alone(store, tmp_path):
    load(store, write(tmp_path, "a", "b", "blog/x", "blog/y é"))
    for path in ("b.html", "blog/y é.html"):
        (tmp_path / path).unlink()
    sync(store, tmp_path / "blog")
    assert names(store) == ["a", "b", "x"]


def test_a_file_that_the_folder_does_not_give_stays(store, tmp_path):
    (tmp_path / "more.ttl").write_text('[] <https://schema.org/name> "more" .')
    load(store, write(tmp_path, "a"), tmp_path / "more.ttl")
    sync(store, tmp_path)
    assert names(store) == ["a", "more"]


def test_a_new_build_in_another_folder_is_the_same_site(store, tmp_path):
    load(store, write(tmp_path / "build-1", "a", "b", "c"), base=SHOP)
    load(store, write(tmp_path / "build-2", "a", "b"), base=SHOP)
    sync(store, write(tmp_path / "build-3", "a", "b"), base=SHOP)
    assert names(store) == ["a", "b"]


@pytest.mark.parametrize("base", [None, SHOP])
def test_a_file_that_cannot_be_read_stays(store, tmp_path, base):
    load(store, write(tmp_path, "a", "b", "c"), base=base)
    (tmp_path / "b.html").write_bytes(gzip.compress(product("b").encode())[:-12])
    (tmp_path / "c.html").unlink()
    sync(store, tmp_path, base=base)
    assert names(store) == ["a", "b"]


def test_a_folder_that_is_empty_or_missing_loses_nothing(store, tmp_path):
    load(store, folder := write(tmp_path / "mounted", "a"))
    (folder / "a.html").unlink()
    sync(store, folder)
    folder.rmdir()
    sync(store, folder)
    assert names(store) == ["a"]


def test_a_site(store, site, whole_site, fetched):
    fetched(store, **whole_site)
    publish(site, "abce")
    site.add("/b", product("b2"))
    site.add("/c", response(status=404))
    assert fetched(store, sync=True, **whole_site) == (1, 1, 1, 2)
    assert names(store) == ["a", "b2", "e"]


@pytest.mark.parametrize(
    "answer",
    [response(status=503), response(status=403), response(status=302, Location="/a"), lambda handler: None],
    ids=["503", "403", "302", "no answer"],
)
def test_a_page_that_is_out_of_reach_stays(store, site, whole_site, fetched, answer):
    fetched(store, **whole_site)
    site.add("/b", answer)
    assert fetched(store, sync=True, **whole_site).removed == 0


def test_a_page_stays_if_the_url_that_led_to_it_is_out_of_reach(store, site, whole_site, fetched):
    site.add("/b", response(status=302, Location=site.add("/new/place", product("b"))))
    fetched(store, **whole_site)
    site.add("/b", response(status=503))
    assert fetched(store, sync=True, **whole_site).removed == 0


def test_a_listed_page_that_is_down_does_not_hold_up_the_rest(store, site, fetched):
    publish(site, "abc")
    fetched(store, sitemaps=[site.url + "/sitemap.xml"])
    publish(site, "ab")
    site.add("/b", response(status=503))
    fetched(store, sitemaps=[site.url + "/sitemap.xml"], sync=True)
    assert names(store) == ["a", "b"]


def test_nothing_past_max_pages_is_removed(store, site, fetched):
    publish(site, "abcd")
    fetched(store, crawl=[site.url])
    site.add("/a", response(status=404))
    with pytest.warns(UserWarning, match="kept 2 pages that this load did not meet, since the crawl stopped at"):
        fetched(store, crawl=[site.url], max_pages=2, sync=True)
    assert names(store) == ["b", "c", "d"]


@pytest.mark.parametrize(
    ("path", "answer"),
    [
        ("/a", response(status=500)),
        ("/robots.txt", response("User-agent: *\nDisallow: /a", Content_Type="text/plain")),
        ("/", response(status=404)),
        ("/", response(status=302, Location="/closed")),
    ],
)
def test_pages_behind_one_that_is_out_of_reach_stay(store, site, path, answer):
    publish(site, "a")
    site.add("/a", product("a") + f'<a href="{site.add("/deep", product("deep"))}">.</a>')
    site.add("/closed", "<p>Back soon")
    load(store, crawl=[site.url])
    site.add(path, answer)
    sync(store, crawl=[site.url])
    assert names(store) == ["a", "deep"]


def test_other_sites_and_inputs_stay(store, site, whole_site):
    posts = site.add("/posts.xml", response(site.add("/post", product("post")), Content_Type="text/plain"))
    named = site.add("/named", product("named"))
    with Site() as other:
        publish(other, "x")
        load(store, crawl=[other.url], sitemaps=[posts])
    assert "kept 1 page of its site that came from other inputs" in sync(store, named, **whole_site)
    publish(site, "a")
    sync(store, **whole_site)
    assert names(store) == ["a", "named", "post", "x"]


def test_a_page_that_moves_to_another_input_stays(store, site):
    publish(site, "ab")
    sitemaps = [site.url + "/sitemap.xml", site.add("/more.xml", response(site.url + "/a", Content_Type="text/plain"))]
    load(store, sitemaps=sitemaps[:1])
    publish(site, "b")
    assert load(store, sitemaps=sitemaps, sync=True) == (0, 0, 2, 0)


def test_a_404_removes_a_named_page_and_is_no_failure(store, site):
    load(store, url := site.add("/a", product("a")))
    del site.routes["/a"]
    assert load(store, url).removed == 0
    assert store.load(url, sync=True, fetching=md2rdf.Fetching(**QUICK)).removed == 1
    with pytest.raises(md2rdf.SourceError, match="404"):
        store.load(crawl=[url], sync=True, fetching=md2rdf.Fetching(**QUICK))


def test_a_local_build_of_a_site(store, whole_site, site):
    load(store, base=SHOP, **whole_site)
    publish(site, "abc")
    if "sitemaps" in whole_site:
        site.add("/b", lambda handler: None)
    site.add("/c", response(status=404))
    sync(store, base=SHOP, **whole_site)
    assert store.pages() == [SHOP + "a", SHOP + "b"]


@pytest.mark.parametrize("later", ["monday.warc.gz", "tuesday.warc.gz"])
def test_an_archive_of_another_tool(store, tmp_path, later):
    load(store, archive(tmp_path / "monday.warc.gz", "abcde", ("https://other.example/", product("x"))))
    load(store, archive(tmp_path / "part-2.warc.gz", "pq"))
    sync(store, archive(tmp_path / later, "abc", (SHOP + "d", "", {}, "403 Forbidden")))
    assert names(store) == ["a", "b", "c", "d", "p", "q", "x"]


def test_an_archive_with_gaps_removes_only_what_gave_404(store, tmp_path):
    load(store, file := archive(tmp_path / "site.warc.gz", "abcd"))
    file.write_bytes(archive(file, "abc").read_bytes()[:-40])
    assert "could not be read" in sync(store, file)
    errors = (SHOP + "b", "", {}, "404 Not Found"), (SHOP + "c", "", {}, "503 Down")
    assert "with errors" in sync(store, archive(file, "a", *errors))
    assert names(store) == ["a", "c", "d"]


def test_an_archive_of_a_list_of_urls(store, site, tmp_path):
    publish(site, "ab")
    for _ in range(2):
        with md2rdf.Store() as other:
            load(other, site.url + "/a", site.url + "/b", keep_html=tmp_path / "kept.warc")
        sync(store, tmp_path / "kept.warc")
        site.add("/b", response(status=503))
    assert names(store) == ["a", "b"]


def test_a_file_of_quads(store, tmp_path):
    lines = [f'_:{letter} <https://schema.org/name> "{letter}" <{SHOP}{letter}> .\n' for letter in "abc"]
    for count in (3, 2):
        (tmp_path / "site.nq").write_text("".join(lines[:count]))
        sync(store, tmp_path / "site.nq")
    assert names(store) == ["a", "b"]


@pytest.mark.parametrize("later", ["shards", "new-shards"])
def test_a_batch(store, tmp_path, later):
    md2rdf.batch(write(tmp_path / "site", "a", "b", "c"), output=tmp_path / "shards", jobs=1)
    load(store, tmp_path / "shards", write(tmp_path / "other", "x"))
    (tmp_path / "site/c.html").unlink()
    md2rdf.batch(tmp_path / "site", output=tmp_path / later, jobs=1)
    sync(store, tmp_path / later)
    assert names(store) == ["a", "b", "x"]


@pytest.mark.parametrize("gap", ["error", "cut", "unfinished"])
def test_a_batch_with_gaps_removes_nothing(store, tmp_path, gap):
    file, shards = tmp_path / "site.warc.gz", tmp_path / "shards"
    md2rdf.batch(archive(file, "abc"), output=shards, jobs=1)
    load(store, shards)
    archive(file, "ab", (SHOP + "c", "", {}, "503 Down" if gap == "error" else "404 Not Found"))
    if gap == "cut":
        file.write_bytes(file.read_bytes()[:-40])
    md2rdf.batch(file, output=shards, jobs=1)
    if gap == "unfinished":
        manifest = shards / "manifest.json"
        manifest.write_text(manifest.read_text().replace('"complete": true', '"complete": false'))
    assert "could not read all its pages" in sync(store, shards)
    assert names(store) == ["a", "b", "c"]


def as_format_1(folder, pages):
    """A store as the first release made it: without a catalog, and with files named by their `file:` URLs."""
    folder.mkdir()
    (folder / "md2rdf-store.json").write_text('{"format_version": 1}')
    database, name = ox.Store(folder / "oxigraph"), ox.NamedNode("https://schema.org/name")
    for url, text in pages.items():
        node = ox.BlankNode()
        database.extend(ox.Quad(node, name, ox.Literal(text), each) for each in (ox.NamedNode(url), ox.DefaultGraph()))
    return folder


@pytest.mark.parametrize("base", [None, SHOP + "docs"])
def test_a_folder_in_a_store_of_format_1(tmp_path, base):
    start = base or write(tmp_path / "site", "a").as_uri()
    old = {f"{start}/a.html": "a", f"{start}/gone/b.html": "b", f"{start}2/x.html": "x"}
    with md2rdf.Store(as_format_1(tmp_path / "store", old)) as store:
        assert load(store, write(tmp_path / "site", "a"), base=base, sync=True) == (0, 1, 0, 1)
        assert names(store) == ["a", "x"]


def test_a_site_in_a_store_of_format_1(tmp_path, site, whole_site):
    old = {f"{site.url}/a": "a", f"{site.url}/gone": "gone", SHOP: "x"}
    posts = site.add("/posts.xml", response(site.add("/posts/1", product("post")), Content_Type="text/plain"))
    with md2rdf.Store(as_format_1(tmp_path / "store", old)) as store:
        assert load(store, sitemaps=[posts], sync=True).removed == 0
        sync(store, **whole_site)
        assert names(store) == ["a", "b", "c", "d", "post", "x"]


def test_a_sync_that_is_stopped_is_finished_by_the_next(store, tmp_path, monkeypatch):
    load(store, write(tmp_path, "a", "b", "c"))
    for name in ("b.html", "c.html"):
        (tmp_path / name).unlink()
    remove_all = Dataset._remove_all

    def stop_after_one(self, pages):
        if remove_all(self, pages):
            raise KeyboardInterrupt
        return 0

    monkeypatch.setattr(Dataset, "_remove_all", stop_after_one)
    with pytest.raises(KeyboardInterrupt):
        sync(store, tmp_path)
    monkeypatch.undo()
    assert names(store) == ["a", "c"]
    assert load(store, tmp_path, sync=True) == (0, 0, 1, 1)


def test_remove(store, tmp_path):
    load(store, write(tmp_path / "files", "a", "b"), archive(tmp_path / "site.warc.gz", "xyé"))
    assert [store.remove(SHOP + "x") for _ in range(2)] == [True, False]
    assert store.remove(SHOP + "é")
    assert store.remove(tmp_path / "files/a.html")
    assert not any(map(store.remove, ["", "no such page", CATALOG_GRAPH, "urn:md2rdf:vocabulary"]))
    assert names(store) == ["b", "y"]
    assert len(store.query("SELECT * { ?x a schema:Thing }", link=True)) == 2
    assert all(map(store.remove, store.pages()))
    assert not store.query("ASK { ?s ?p ?o }", link=True)


def test_the_command_reports_and_no_path_is_stored(tmp_path):
    folder, kept = write(tmp_path / "secret-folder", "a", "b"), tmp_path / "store"
    with md2rdf.Store(kept) as store:
        store.load(folder, link=True)
    (folder / "b.html").unlink()
    messages = run("load", folder, "--store", kept, "--sync").stderr
    assert f"Loaded 1 page into {kept}: 0 added, 0 changed, 1 unchanged, 1 removed\n" in messages
    with md2rdf.Store(kept, read_only=True) as store:
        assert len(store.query("SELECT * { ?x a schema:Product }", link=True)) == 1
        with pytest.raises(md2rdf.StoreError, match="read-only"):
            store.remove(store.pages()[0])
    assert not any("secret-folder" in str(quad) for quad in ox.Store.read_only(str(kept / "oxigraph")))
