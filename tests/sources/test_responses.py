"""What a source records of its response, and how a crawl says that it ended."""

import pickle
from datetime import UTC, datetime, timedelta

import md2rdf
from md2rdf.pages.options import checked_options
from md2rdf.sources.fetching.settings import Sites
from md2rdf.sources.inputs import Inputs, sources_in
from md2rdf.sources.responses import Redirect
from md2rdf.sources.source import CrawlOutcome, Skipped
from tests.site import response, sitemap
from tests.sources.test_archives import record
from tests.sources.test_crawl import page
from tests.support import BASE


def found_in(*names, fetching=None, **sites):
    inputs = Inputs(list(map(str, names)), Sites(**sites), fetching=md2rdf.Fetching(retries=0, **fetching or {}))
    return pickle.loads(pickle.dumps(list(sources_in(inputs, checked_options()))))


def test_a_fetched_page_has_its_redirects_and_no_secret(site):
    site.add("/a", response(status=301, Location="/b"))
    site.add("/b", response(status=302, Location="/c"))
    site.add("/c", response(page(), Set_Cookie="id=secret", X_Session="secret", X_Robots_Tag="noindex"))
    [source] = found_in(site.url.replace("//", "//me:secret@") + "/a")
    answer = source.response
    assert (answer.url, answer.status, dict(answer.headers)["x-robots-tag"]) == (source.url, 200, "noindex")
    assert answer.redirects == (Redirect(site.url + "/a", 301), Redirect(site.url + "/b", 302))
    assert answer.moved_urls == [site.url + "/a"]
    assert abs(datetime.now(UTC) - answer.captured) < timedelta(minutes=5)
    assert "secret" not in repr(answer)


def test_a_cached_page_was_captured_when_the_server_gave_it(site):
    def dated(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\nDate: Wed, 01 Jan 2020 10:00:00 GMT\r\n\r\n<p>")

    found_in(site.add("/", dated))
    [source] = found_in(site.url, fetching={"offline": True})
    assert source.response.captured == datetime(2020, 1, 1, 10, tzinfo=UTC)


def test_a_failure_tells_a_page_that_is_gone_from_one_that_is_unreachable(site):
    urls = [site.add(f"/{status}", response(status=status)) for status in (410, 404, 503)]
    *answered, dropped = found_in(*urls, site.add("/dropped", lambda handler: None))
    states = [(each.response.is_gone, each.response.is_missing) for each in answered]
    assert (states, dropped.response) == ([(True, True), (False, True), (False, False)], None)


def test_an_archive_gives_the_same_records(tmp_path):
    ok = "200 OK\r\nContent-Type: text/html\r\nSet-Cookie: a=secret\r\nX-Robots-Tag: noindex"
    records = [
        record("response", BASE + "?old", "301 Moved\r\nLocation: page.html#top"),
        record("response", BASE + "?self", "301 Moved\r\nLocation: ?self"),
        record("response", BASE + "?gone", "410 Gone"),
        record("response", BASE, ok, b"<p>", Date="2024-05-01T10:00:00Z", Payload_Digest="a"),
        record("revisit", BASE, "304 Not Modified", Date="2025-05-01T10:00:00Z", Payload_Digest="a"),
    ]
    (tmp_path / "a.warc").write_bytes(b"".join(records))
    moved, to_itself, gone, first, again = [each.response for each in found_in(tmp_path / "a.warc")]
    assert (moved.moved_urls, moved.location, to_itself.moved_urls, gone.is_gone) == ([BASE + "?old"], BASE, [], True)
    assert first.headers == again.headers == (("content-type", "text/html"), ("x-robots-tag", "noindex"))
    assert [(each.status, each.captured.year) for each in (first, again)] == [(200, 2024), (200, 2025)]


def test_how_a_crawl_ended(site):
    site.add("/robots.txt", "User-agent: *\nDisallow: /private")
    site.add("/", page("/old", "/none", "/a", "/private", "/down"))
    site.add("/old", response(status=308, Location="/"))
    site.add("/a", page())
    site.add("/down", response(status=500))
    start, down, private = (site.url + "/",), (site.url + "/down",), (site.url + "/private",)
    *found, outcome = found_in(crawl=start)
    assert outcome == CrawlOutcome("crawl", start, unreachable=down, not_followed=private)
    assert (outcome.ran_to_end, outcome.is_complete) == (True, False)
    assert [each.response.moved_urls for each in found if isinstance(each, Skipped)] == [[site.url + "/old"]]
    stopped = found_in(crawl=start, max_pages=2)[-1]
    assert (stopped.left, stopped.ran_to_end) == (down, False)


def test_how_a_sitemap_ended(site):
    whole = site.add("/whole.xml", sitemap([site.add("/a", page()), site.url + "/none"]))
    assert found_in(sitemaps=[whole])[-1].is_complete
    index = site.add("/index.xml", sitemap([whole, site.url + "/lost.xml"], index=True))
    assert found_in(sitemaps=[index])[-1] == CrawlOutcome("sitemap", (index,), unreachable=(site.url + "/lost.xml",))
