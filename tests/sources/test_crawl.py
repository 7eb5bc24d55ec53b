"""--crawl, against real servers on loopback."""

import json

import pytest

from tests.site import Site, response
from tests.support import chromium, item, meta, run


def page(*links):
    return item("Thing", meta("name", "a")) + "".join(f'<a href="{link}">x</a>' for link in links)


def crawl(start, *arguments, status=0):
    """The pages' URLs in order, and standard error."""
    done = run("convert", "--crawl", start, "--to", "nq", *arguments, status=status)
    graphs = [line.split()[-2].strip("<>") for line in done.stdout.splitlines()]
    return list(dict.fromkeys(graphs)), done.stderr


def paths(site):
    return [visit.path for visit in site.visits if visit.path != "/robots.txt"]


def test_breadth_first_on_one_origin_and_each_page_once(site):
    with Site() as other:
        site.add("/", page("/a#top", "b", "/a#end", "#", other.add("/", page()), "mailto:a@b.example", "http://["))
        site.add("/a", page("/a/deep", "/", "/to-b", "/to-c", "/away"))
        site.add("/b", '<base href="/base/">' + page("leaf", "/c"))
        for path in ("/a/deep", "/c", "/base/leaf"):
            site.add(path, page("/to-c"))
        site.add("/to-b", response(status=301, Location="/b#part"))
        site.add("/to-c", response(status=301, Location="/c"))
        site.add("/away", response(status=302, Location=other.url))
        pages, notes = crawl(site.url)
    assert pages == [site.url + path for path in ("/", "/a", "/b", "/a/deep", "/c", "/base/leaf")]
    assert len(paths(site)) == len(set(paths(site)))
    assert (other.visits, notes) == ([], "links not followed: 1 redirected to another site\n")


def test_what_is_no_page_or_is_disallowed_is_only_counted(site):
    site.add("/robots.txt", "User-agent: *\nDisallow: /private")
    site.add("/", page("/a.PDF?v=1", "/feed", "/data", "/private/1", "/hop", "/Node.js") + "<a download href=/export>")
    site.add("/feed", response("<rss/>", Content_Type="application/rss+xml"))
    site.add("/data", response("{}", Content_Type="application/ld+json"))
    site.add("/hop", response(status=302, Location="/private/2"))
    site.add("/Node.js", page())
    pages, notes = crawl(site.url)
    assert (pages, paths(site)) == (
        [site.url + "/", site.url + "/Node.js"],
        ["/", "/feed", "/data", "/hop", "/Node.js"],
    )
    assert notes == "links not followed: 4 not to a page, 2 disallowed by robots.txt\n"
    assert crawl(site.url, "--offline")[0] == pages


@pytest.mark.parametrize(
    ("start", "cause"), [("/private", "robots.txt disallows"), ("/feed", "application/rss+xml"), ("/none", "404")]
)
def test_a_start_page_that_cannot_be_read_fails(site, start, cause):
    site.add("/robots.txt", "User-agent: *\nDisallow: /private")
    site.add("/feed", response("<rss/>", Content_Type="application/rss+xml"))
    assert cause in crawl(site.url + start, status=2)[1]


def test_the_limit_says_what_is_left_and_fails_nothing(site):
    site.add("/", page(*"12345"))
    for number in "12345":
        site.add(f"/{number}", page())
    pages, notes = crawl(site.url, "--max-pages", "3")
    assert (len(pages), paths(site)) == (3, ["/", "/1", "/2"])
    assert f"3 links left, starting with {site.url}/3" in notes
    assert crawl(site.url, "--max-pages", "6")[1] == ""
    assert "at least 1" in crawl(site.url, "--max-pages", "0", status=2)[1]
    assert "needs --crawl" in run("convert", site.url, "--max-pages", "3", status=2).stderr


def test_a_broken_link_names_the_page_that_holds_it(site, tmp_path):
    site.add("/", page("/a"))
    site.add("/a", page("/gone", "/b"))
    site.add("/b", page("/gone"))
    pages, notes = crawl(site.url, "--log", tmp_path / "log", status=2)
    cause = f"HTTP 404 Not Found (linked from {site.url}/a)"
    assert (len(pages), notes) == (3, f"md2rdf: {site.url}/gone: {cause}\n")
    log = [json.loads(line)["error"] for line in (tmp_path / "log").read_text().splitlines()]
    assert log == [None, None, cause, None]


def test_a_start_page_may_move_and_headers_stay_behind(site):
    with Site() as moved:
        moved.add("/", "<meta http-equiv=Refresh content=\"0; URL='/en/'\">")
        moved.add("/en/", page(site.add("/old", page())))
        pages, _ = crawl(site.add("/", response(status=301, Location=moved.url)), "-H", "X-Key: secret")
    assert (pages, paths(site)) == ([moved.url + "/en/"], ["/"])
    assert not any("x-key" in visit.headers for visit in moved.visits)


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_credentials_and_headers_go_to_the_whole_site(site, parser):
    site.add("/", page(site.add("/a", page())))
    pages, _ = crawl(site.url.replace("//", "//me:secret@"), "-H", "X-Key: 1", "--parser", parser)
    assert pages == [site.url + "/", site.url + "/a"]
    assert {(visit.headers["authorization"], visit.headers["x-key"]) for visit in site.visits[1:]} == {
        ("Basic bWU6c2VjcmV0", "1")
    }


def test_links_that_a_script_adds_are_followed_when_rendering(site):
    chromium()
    site.add("/", "<body><script>document.body.innerHTML = '<a href=/a>a</a>'</script>")
    site.add("/a", page())
    assert crawl(site.url, "--render", "auto", "--no-sandbox")[0] == [site.url + "/a"]
