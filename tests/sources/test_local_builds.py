"""A build on a local server, whose links name the live site. A second local server plays that site."""

import warnings

import pytest

import md2rdf
from tests.site import Site, response, sitemap
from tests.sources.test_crawl import page
from tests.support import chromium, item, meta, run


@pytest.fixture
def live():
    with Site("127.0.0.2") as server:
        yield server.url
    assert server.visits == []


def canonical(url):
    return f'<link rel="canonical" href="{url}">'


def read(**keywords):
    """The pages' URLs, and the notes."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        urls = [each.url for each in md2rdf.read(**keywords)]
    return urls, "\n".join(str(note.message) for note in notes)


@pytest.mark.parametrize("head", [canonical("{}/"), '<meta property="og:url" content="{}">', '<base href="{}/">'])
def test_links_and_redirects_to_the_stated_site_stay_on_the_local_server(site, live, head):
    site.add("/", head.format(live) + page(live + "/a?x=1#top", live + "/old", live))
    site.add("/a?x=1", page(live.replace("http:", "https:") + "/b", "/a?x=1"))
    site.add("/old", response(status=301, Location=live + "/new"))
    site.add("/b", page())
    site.add("/new", page())
    fetching = md2rdf.Fetching(headers={"X-Key": "1"})
    urls, notes = read(crawl=site.url.replace("//", "//me:secret@"), fetching=fetching)
    assert urls == [site.url + path for path in ("/", "/a?x=1", "/new", "/b")]
    assert notes == f"{live}/ is read from {site.url}/, which serves a build of that site"
    assert all({"x-key", "authorization"} <= visit.headers.keys() for visit in site.visits[1:])
    offline = md2rdf.Fetching(headers={"X-Key": "1"}, offline=True)
    assert read(crawl=site.url.replace("//", "//me:secret@"), fetching=offline)[0] == urls


def test_a_mistake_behind_such_a_link_fails_the_run(site, live):
    site.add("/", page(live + "/a"))
    site.add("/a", item("Offer", meta("price", "$5")))
    assert f"--base {live}/" in run("validate", "--crawl", site.url).stderr
    assert f"{site.url}/a" in run("validate", "--crawl", site.url, "--base", live, status=1).stdout


def test_with_a_base_pages_have_their_live_urls(site, live):
    site.add("/robots.txt", response(status=301, Location=live + "/rules.txt"))
    site.add("/", response(status=302, Location=live + "/en/"))
    site.add("/en/", page("a", site.url + "/b", live + "/c"))
    for path in ("/en/a", "/b", "/c"):
        site.add(path, page())
    assert read(crawl=site.url, base=live) == ([live + path for path in ("/en/", "/en/a", "/b", "/c")], "")


@pytest.mark.parametrize("served_at", ["/", "/docs/"])
@pytest.mark.parametrize("by_base", [False, True])
def test_a_site_that_is_published_below_a_path(site, live, served_at, by_base):
    site.add("/", response(status=302, Location="/docs/"))
    site.add(served_at, canonical(live + "/docs/") + page(live + "/docs/a/", live + "/docs"))
    site.add(served_at + "a/", page("b"))
    site.add(served_at + "a/b", page())
    site.add("/docs", response(status=301, Location="/docs/"))
    root = live + "/docs/" if by_base else site.url + served_at
    assert read(crawl=site.url, base=live + "/docs" if by_base else None)[0] == [root, root + "a/", root + "a/b"]


def test_what_lies_outside_the_published_path_is_counted(site, live):
    site.add("/", page(live + "/shop", "/docs/away"))
    site.add("/away", response(status=302, Location=live + "/blog"))
    urls, notes = read(crawl=site.url, base=live + "/docs/")
    assert (urls, notes) == ([live + "/docs/"], "links not followed: 2 outside the local build")


def test_a_start_page_may_state_another_page_of_the_build(site, live):
    for path in ("/", "/en/", "/about"):
        site.add(path, canonical(live + "/en/") + page(live + "/about", live + "/en/"))
    assert read(crawl=site.url)[0] == [site.url + path for path in ("/", "/about", "/en/")]


def test_a_public_site_stands_in_for_no_other(site, live, monkeypatch):
    monkeypatch.setattr("md2rdf.sources.fetching.addresses.is_public", lambda address: True)
    site.add("/", canonical(live) + page(live + "/a"))
    assert read(crawl=site.url, fetching=md2rdf.Fetching(delay=0)) == ([site.url + "/"], "")


@pytest.mark.parametrize("published_at", ["/", "/docs/"])
@pytest.mark.parametrize("evidence", ["base", "home page", "the pages themselves"])
def test_a_sitemap_of_a_local_build(site, live, evidence, published_at):
    root = live + published_at
    site.add("/sitemap.xml", sitemap([root + "pages.xml"], index=True))
    site.add("/pages.xml", sitemap([root + "a", root + "old"]))
    site.add("/", (canonical(root) if evidence == "home page" else "") + page())
    site.add("/a", page())
    site.add("/old", response(status=301, Location=root))
    urls, _ = read(sitemaps=site.url + "/sitemap.xml", base=root if evidence == "base" else None)
    assert urls == ([root + "a", root] if evidence == "base" else [site.url + "/a", site.url + "/"])


def test_a_local_sitemap_may_still_list_another_site(site):
    with Site("127.0.0.2") as other:
        urls = [other.add("/", page()), other.add("/a", page())]
        site.add("/", "<p>A listing of the folder")
        assert read(sitemaps=site.add("/sitemap.xml", sitemap(urls))) == (urls, "")


def test_scripts_load_from_the_build_too(site, live):
    site.add("/", canonical(live) + f'<body><script src="{live}/a.js"></script>')
    site.add("/a.js", response(f"document.body.innerHTML = '<a href={live}/a>a</a>'", Content_Type="text/javascript"))
    site.add("/a", page())
    fetching = md2rdf.Fetching(render="auto", chromium=chromium(), sandbox=False)
    assert read(crawl=site.url, fetching=fetching)[0] == [site.url + "/", site.url + "/a"]
    assert read(crawl=site.url, fetching=fetching, base=live)[0] == [live + "/", live + "/a"]


def test_a_base_for_a_crawl_is_a_web_address(site):
    with pytest.raises(md2rdf.UsageError, match="http"):
        read(crawl=site.url, base="urn:a")
