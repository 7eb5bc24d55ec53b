"""Which links a crawl leaves alone."""

import pytest

import md2rdf
from md2rdf.html.parsed import Parsed
from tests.site import response
from tests.sources.test_crawl import crawl, page, paths
from tests.support import item


def test_one_body_under_two_spellings_of_a_url_is_one_page(site):
    site.add("/", page("/a/", "/a/index.html", "/a/?utm_source=x", "/twin/", "/b/", "/b/index.html", "/c", "/c/"))
    for path in ("/a/", "/a/index.html", "/a/?utm_source=x", "/twin/", "/b/", "/d", "/c/d"):
        site.add(path, page())
    site.add("/b/index.html", page() + "<p>Another page")
    site.add("/c", page("d"))
    site.add("/c/", page("d"))  # the same link, which leads elsewhere from here
    expected = ("/", "/a/", "/twin/", "/b/", "/b/index.html", "/c", "/d", "/c/d")
    assert crawl(site.url, "--max-pages", "8") == ([site.url + path for path in expected], "")


def test_nofollow_links_are_followed_only_with_ignore_robots(site):
    links = '<a rel="noopener NoFollow" href="/?add-to-cart=1">buy</a><a rel=nofollow href=/a>a</a>'
    site.add("/", links + page("/b"))
    site.add("/b", links + page("/a"))
    site.add("/a", page())
    cart = site.add("/?add-to-cart=1", page())
    assert crawl(site.url)[1] == "links not followed: 1 marked nofollow\n"
    assert paths(site) == ["/", "/b", "/a"]
    assert cart in crawl(site.url, "--ignore-robots")[0]


def test_a_query_is_requested_in_the_encoding_of_the_page(site):
    site.add("/", response(page("/?q=да").encode("cp1251"), Content_Type="text/html; charset=windows-1251"))
    site.add("/?q=%E4%E0", page())
    assert crawl(site.url)[0] == [site.url + "/", site.url + "/?q=%E4%E0"]


@pytest.mark.parametrize("base", [None, "canonical"])
def test_a_crawled_page_is_parsed_once(site, monkeypatch, base):
    site.add("/", page("/a"))
    site.add("/a", page("/") + '<base href="http://[">' + item("Thing"))
    parsed, parse = [], Parsed.__init__
    monkeypatch.setattr(Parsed, "__init__", lambda self, html, *rest: parsed.append(html) or parse(self, html, *rest))
    _, second = md2rdf.read(crawl=[site.url], base=base)
    assert sum(b"<base" in html for html in parsed) == 1
    assert second.findings == next(md2rdf.read(site.url + "/a", base=base)).findings
