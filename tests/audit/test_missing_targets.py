"""What a site lacks is reported only where the run has seen all of it."""

import re
from pathlib import Path

import pytest

import md2rdf
from tests.audit.commands import command, report
from tests.audit.sites import SHOP, found_on, page, shop, site_findings, thing, write
from tests.site import Site, response, sitemap

FILES = dict.fromkeys(["a/index.html", "b.html", "é 1.html"], page(shop())) | {"img/pot.jpg": ""}


def trail(target):
    return thing("BreadcrumbList", itemListElement=thing("ListItem", "Pots", item=target))


@pytest.mark.parametrize(
    "url",
    """/a /a/ /a/index.html /a/#top /b /b.html?utm_source=x /%C3%A9%201 img/pot.jpg?v=2 http://www.shop.example/a
    https://other.example/gone.jpg /search?q=pot /cdn-cgi/image/w=9/pot.jpg /{slug}""".split(),
)
def test_what_a_folder_has_or_cannot_know(url):
    assert found_on(FILES | {"x.html": thing("Product", "Pot", image=url, url=url)}) == []


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (thing("Product", image="img/Pot.jpg"), "image"),
        (thing("Product", image="/img/gone.jpg?v=2"), "image"),
        (shop(logo=thing("ImageObject", id="/#logo", url="/logo.png", contentUrl="/logo.png")), "contentUrl"),
        (trail("/gone/"), "item"),
        (trail({"@id": "/img/"}), "item"),
        (trail(thing("WebPage", "Pots", "/gone/")), "item"),
    ],
)
def test_what_a_folder_lacks(data, name):
    assert found_on(FILES | {"x.html": data}) == [("x.html", "missing-target", name)]


def test_a_folder_speaks_only_for_urls_below_its_base():
    pages = {"x.html": thing("Product", image=[SHOP + "blog/gone.jpg", SHOP + "blogs/gone.jpg", SHOP + "gone.jpg"])}
    assert [each.value for each in site_findings(pages, base=SHOP + "blog")] == [SHOP + "blog/gone.jpg"]
    assert site_findings(pages, base=None) == site_findings(pages, base="canonical") == []


def test_an_excluded_page_exists_and_a_linked_folder_may_hold_anything():
    write({"pot.jpg": ""}, "uploads")
    write({"drafts/a.html": shop(id="#shop")})
    Path("site/img").symlink_to(Path("uploads").resolve())
    data = thing("Product", url="/drafts/a", image="/img/pot.jpg", brand={"@id": "/drafts/a.html#shop"})
    with pytest.warns(UserWarning, match="exclude 1 page"):
        assert found_on({"x.html": data}, exclude="drafts") == []


def test_an_id_that_no_page_describes():
    pages = {
        "index.html": shop(),
        "a.html": thing("Article", publisher={"@id": "/#shop"}, mainEntityOfPage={"@id": "/a"}, isPartOf={"@id": "/"}),
        "b.html": thing("Article", publisher={"@id": "/#org"}, author={"@id": "https://other.example/#me"}),
        "c.html": thing("Article", author={"@id": "#me"}),
    }
    assert found_on(pages) == [("c.html", "dangling-id", "author"), ("b.html", "dangling-id", "publisher")]


@pytest.fixture
def served(site):
    """A site whose second page names a picture, a page and an id that are missing, and an unlinked page that is not."""
    site.add("/", page(shop()) + '<a href="/pot">Pot</a> <a href="/old">Old</a>')
    site.add("/old", response(status=301, Location="/pot"))
    site.add("/pot.jpg", response("picture", Content_Type="image/jpeg"))
    site.add("/unlinked", page())
    pot = thing("Product", "Pot", image=["/pot.jpg", "/gone.jpg"], url="/old", brand={"@id": "/#org"})
    site.add("/pot", page(pot, trail("/gone/"), trail("/unlinked")) + '<a href="/last">Last</a>')
    site.add("/last", page())
    return site


def missing(*arguments, status=0):
    return [re.sub("^(http://[^/]*)?/", "", each["value"]) for each in report(*arguments, status=status)["site"]]


def test_a_whole_crawl_knows_of_pages_and_asks_for_nothing_more(served):
    assert missing(
        "--crawl",
        served.url,
    ) == ["#org", "gone/", "unlinked"]
    assert {visit.path for visit in served.visits} == {"/robots.txt", "/", "/pot", "/old", "/last"}
    assert missing("--crawl", served.url, "--max-pages", 2) == []


def test_an_archive_of_a_whole_crawl_knows_as_much(served):
    assert missing("--crawl", served.url, "--keep-html", "kept.warc") == missing("kept.warc") != []


def test_a_sitemap_counts_only_if_it_lists_the_home_page(served):
    paths = ["/pot", "/old", "/unlinked"]
    part = served.add("/part.xml", sitemap(served.url + path for path in paths))
    whole = served.add("/whole.xml", sitemap(served.url + path for path in ["/", *paths]))
    assert (missing("--sitemap", part), missing("--sitemap", whole)) == ([], ["#org", "gone/"])
    assert missing("--sitemap", part, "--check-urls") == ["gone.jpg", "gone/"]


def test_check_urls_asks_once_for_each_url(served):
    served.add("/last", page(thing("Product", image="/gone.jpg")))
    assert missing("--crawl", served.url, "--check-urls") == ["gone.jpg", "#org", "gone/", "gone.jpg"]
    assert len(served.requests_for("/gone.jpg")) == 1


def test_check_urls_stays_on_the_origin_and_obeys_robots(site):
    with Site() as other:
        site.add("/robots.txt", response("User-agent: *\nDisallow: /private", Content_Type="text/plain"))
        site.add("/away.jpg", response(status=302, Location=other.url + "/a.jpg"))
        site.add("/locked.jpg", response(status=403))
        site.add("/", page(thing("Product", image=[other.url + "/b.jpg", "/away.jpg", "/private.jpg", "/locked.jpg"])))
        done = command("validate", "--crawl", site.url, "--check-urls", "--fail-on", "warning")
        assert (other.visits, site.requests_for("/private.jpg")) == ([], [])
    assert "could not tell whether 2 URLs" in done.stderr


@pytest.mark.parametrize("has_base", [True, False])
def test_check_urls_asks_a_local_build_for_the_live_sites_urls(site, has_base):
    with Site() as live:
        site.add("/pot.jpg", response("picture", Content_Type="image/jpeg"))
        pot = thing("Product", image=[live.url + "/pot.jpg", live.url + "/gone.jpg"])
        site.add("/", page(pot, head=f'<link rel="canonical" href="{live.url}/">'))
        base = ["--base", live.url] if has_base else []
        assert missing("--crawl", site.url, "--check-urls", *base) == ["gone.jpg"]
        assert live.visits == []


def test_check_urls_needs_a_server():
    write(FILES)
    with pytest.raises(md2rdf.UsageError, match="--crawl"):
        md2rdf.validate_site("site", base=SHOP, check_urls=True)
