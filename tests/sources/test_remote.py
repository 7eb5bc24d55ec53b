import random

import pytest

import md2rdf
from md2rdf.sources import remote
from md2rdf.sources.fetching import addresses
from tests.site import Site, in_turn, response
from tests.support import BASE, run, warc

URLS = [f"{BASE}?{number}" for number in range(30)]
ARCHIVE = warc((url, "<p>" + random.Random(url).randbytes(9000).hex()) for url in URLS)


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(remote, "sleep", seconds.append)
    return seconds


def dropping(after, ranges=True, etag='"1"'):
    def respond(handler):
        start = int(handler.headers.get("Range", "bytes=0-")[6:-1]) if ranges else 0
        headers = {"Content_Range": f"bytes {start}-{len(ARCHIVE) - 1}/{len(ARCHIVE)}"} if start else {}
        body = ARCHIVE[start : start + after]
        response(body, 206 if start else 200, Content_Length=len(ARCHIVE) - start, ETag=etag, **headers)(handler)

    return respond


def urls_in(url, **keywords):
    return [page.url for page in md2rdf.read(url, **keywords)]


def test_a_busy_server_is_waited_for(site, waits):
    busy = response(status=503)
    url = site.add("/a.warc.gz", in_turn(busy, busy, response(status=429, Retry_After=7), busy, response(ARCHIVE)))
    assert (urls_in(url), waits) == (URLS, [0.5, 1, 7, 4])
    assert {visit.headers["user-agent"] for visit in site.visits} == {md2rdf.Fetching().user_agent}


def test_any_number_of_drops_is_resumed_by_range(site):
    assert urls_in(site.add("/a.warc.gz", dropping(20_000))) == URLS
    expected = [None, *(f"bytes={start}-" for start in range(20_000, len(ARCHIVE), 20_000))]
    assert [visit.headers.get("range") for visit in site.visits] == expected


def test_a_server_without_ranges_is_read_again(site):
    assert urls_in(site.add("/a.warc.gz", in_turn(dropping(99_999), dropping(10**9, ranges=False)))) == URLS


@pytest.mark.parametrize(
    ("respond", "words", "requests"),
    [
        (response(status=404), "HTTP 404 Not Found", 1),
        (response(status=503), "gave up at byte 0: HTTP 503", 7),
        (response(status=503, Retry_After=9999), "gave up", 1),
        (dropping(5000, ranges=False), "gave up at byte 5,000", 7),
        (in_turn(dropping(5000), dropping(10**9, etag='"2"')), "changed on the server", 2),
        (response(status=302, Location="/a.warc.gz"), "redirect loop", 1),
        (response(status=302, Location="file:///a.warc"), "only http", 1),
    ],
)
def test_when_to_give_up(site, respond, words, requests):
    with pytest.raises(md2rdf.SourceError, match=words):
        urls_in(site.add("/a.warc.gz", respond))
    assert len(site.visits) == requests


def test_a_proxy_is_used(site, monkeypatch):
    with Site() as proxy:
        proxy.add(site.url + "/a.warc.gz", response(ARCHIVE))
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert (urls_in(site.url + "/a.warc.gz"), site.visits) == (URLS, [])


def test_a_password_goes_only_to_its_server_and_into_no_message(site):
    with Site() as other:
        url = site.add("/a.warc.gz", response(status=302, Location=other.url + "/b"))
        done = run("convert", url.replace("//", "//ada:secret@"), status=2)
    assert ["authorization" in each.visits[0].headers for each in (site, other)] == [True, False]
    assert ("404 Not Found" in done.stderr, "secret" in done.stderr) == (True, False)


def test_a_public_server_cannot_lead_to_a_private_one(site, monkeypatch):
    verdicts = iter([True])  # the first server passes for public
    monkeypatch.setattr(addresses, "is_public", lambda address: next(verdicts, False))
    url = site.add("/a.warc.gz", response(status=302, Location=site.add("/b", response(ARCHIVE))))
    with pytest.raises(md2rdf.SourceError, match="private address"):
        urls_in(url)
    assert not site.requests_for("/b")


def test_an_archive_behind_a_redirect_that_sets_a_cookie(site):
    def gate(handler):
        if handler.headers.get("Cookie") == "seen=1":
            dropping(100_000)(handler)
        else:
            response(status=302, Location="/a.warc.gz", Set_Cookie="seen=1")(handler)

    assert urls_in(site.add("/a.warc.gz", gate)) == URLS
