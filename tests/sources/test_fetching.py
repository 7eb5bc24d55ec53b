"""Against real servers on loopback; the address guard with an injected resolver and transport."""

import gzip
import json
import ssl
import threading
import time
from email.utils import formatdate
from typing import ClassVar

import httpx2
import pytest
import trustme

import md2rdf
from md2rdf.pages.options import checked_options
from md2rdf.sources import source
from md2rdf.sources.fetching import downloads
from md2rdf.sources.fetching.addresses import typed_by_user
from md2rdf.sources.fetching.fetcher import Fetcher
from md2rdf.sources.fetching.local_builds import BuildFinder
from md2rdf.sources.fetching.messages import Request
from md2rdf.sources.fetching.sitemaps import parse_sitemap, sitemap_targets
from tests.site import Site, in_turn, response, sitemap
from tests.support import item, meta, run

PAGE = item("Thing", meta("name", "é") + "<a itemprop=url href=x></a>")


def fetch(*urls, sitemaps=(), limits=None, **settings):
    """Each page, or each error's text."""
    results = []
    fetching = md2rdf.Fetching(**{"delay": 0, **settings})
    for page in md2rdf.read(
        *urls, sitemaps=sitemaps, fetching=fetching, limits=limits, on_error=lambda _, error: results.append(str(error))
    ):
        results.append(page)
    return results


def name(page):
    return page.items[0].properties["name"][0]


def redirect(location, status=302):
    return response(status=status, Location=location)


def test_the_final_url_is_the_base(site):
    site.add("/new/page", response(gzip.compress(PAGE.encode()), Content_Encoding="gzip"))
    [page] = fetch(site.add("/old", redirect("new/page")) + "#part")
    assert (page.url, page.items[0].properties["url"]) == (site.url + "/new/page", [site.url + "/new/x"])
    assert site.visits[0].headers["user-agent"].startswith("md2rdf/")


@pytest.mark.parametrize(("header", "declared"), [("windows-1252", "utf-8"), ("no-such-charset", "windows-1252")])
def test_the_headers_charset_wins_where_it_is_one(site, header, declared):
    body = f"<meta charset={declared}>{PAGE}".encode("cp1252")
    assert name(*fetch(site.add("/", response(body, Content_Type=f"text/html; charset={header}")))) == "é"


def drip(start):
    def respond(handler):
        handler.wfile.write(start)
        for _ in range(300):
            handler.wfile.write(b"x")
            time.sleep(0.05)

    return respond


@pytest.mark.parametrize(
    ("respond", "cause"),
    [
        (response(status=404), "HTTP 404 Not Found"),
        (response("%PDF", Content_Type="application/pdf"), "not HTML but application/pdf"),
        (redirect("/bad"), "redirect loop"),
        (redirect("file:///etc/hostname"), "only http and https"),
        (response(gzip.compress(b" " * 50_000_000), Content_Encoding="gzip"), "input limit"),
        (response(b" " * 2_000_000, Content_Length=None), "input limit"),
        (response(b"junk", Content_Encoding="gzip"), "cannot decode"),
        (drip(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n"), "deadline"),
        (drip(b"HTTP/1.0 200 OK\r\nSlow: "), "deadline"),
        (lambda handler: time.sleep(3), "--read-timeout"),
        (lambda handler: None, "dropped"),
    ],
)
def test_a_failure_names_its_cause_and_the_run_goes_on(site, respond, cause):
    urls = site.add("/bad", respond), site.add("/good", PAGE)
    failure, page = fetch(*urls, deadline=2, read_timeout=1, retries=0, limits=md2rdf.Limits(input_size=1_000_000))
    assert (cause in failure, name(page)) == (True, "é"), failure


def test_https_checks_the_name_although_it_connects_by_address(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost").configure_cert(context)
    with Site(tls=context) as site:
        url = site.add("/", PAGE)
        assert "certificate" in fetch(url)[0]
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        assert name(*fetch(url)) == "é"
        assert "certificate" in fetch(url.replace("localhost", "127.0.0.1"))[0]
        assert "deadline" in fetch(site.add("/slow", drip(b"HTTP/1.0 200 OK\r\nSlow: ")), deadline=1)[0]


def test_a_proxy(site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    monkeypatch.setenv("no_proxy", "")
    with Site() as behind:
        site.add(behind.url + "/", PAGE)  # a proxy is asked for the whole URL
        assert (name(*fetch(behind.url)), behind.visits) == ("é", [])


def test_a_closed_port_is_one_line():
    with Site() as site:
        pass
    assert run("convert", site.url, status=2).stderr.count("\n") == 1


def test_a_server_that_fails_twice(site):
    url = site.add("/", in_turn(lambda handler: None, response(status=503), response(PAGE)))
    assert name(*fetch(url)) == "é"
    assert len(site.requests_for("/")) == 3
    assert fetch(site.add("/down", response(status=500)), retries=1) == ["HTTP 500 Internal Server Error"]
    assert len(site.requests_for("/down")) == 2


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(site, as_date):
    fetch(
        site.add(
            "/",
            in_turn(
                response(status=429, Retry_After=formatdate(time.time() + 4, usegmt=True) if as_date else 2),
                response(PAGE),
            ),
        )
    )
    first, second = site.requests_for("/")
    assert second.time - first.time >= 1.9
    assert "429" in fetch(site.add("/later", response(status=429, Retry_After=86400)))[0]


def test_robots_on_every_hop(site):
    site.add(
        "/robots.txt",
        "User-agent: *\nDisallow: /\n\nUser-agent: MD2RDF\nDisallow: /*.php$\nDisallow: /private\nAllow: /private/open",
    )
    with Site() as other:
        other.add("/robots.txt", "User-agent: *\nDisallow: /")
        urls = [
            site.add("/private/open", PAGE),
            site.add("/a.php", PAGE),
            site.add("/hop", redirect("/private")),
            site.add("/away", redirect(other.url)),
        ]
        assert ["robots.txt disallows" in str(each) for each in fetch(*urls)] == [False, True, True, True]
        assert [visit.path for visit in site.visits + other.visits] == [
            "/robots.txt",
            "/private/open",
            "/hop",
            "/away",
            "/robots.txt",
        ]
    assert name(*fetch(urls[1], ignore_robots=True)) == "é"


@pytest.mark.parametrize(("status", "allowed"), [(403, True), (503, False)])
def test_robots_that_cannot_be_had(site, status, allowed):
    site.add("/robots.txt", response(status=status))
    assert isinstance(fetch(site.add("/", PAGE), retries=0)[0], md2rdf.Page) == allowed


@pytest.mark.parametrize(("robots", "delay"), [("User-agent: *\nCrawl-delay: 0.4", 0), ("", 0.4)])
def test_requests_to_a_host_are_spaced(site, robots, delay):
    site.add("/robots.txt", robots)
    before = time.monotonic()
    fetch(*(site.add(f"/{n}", PAGE) for n in range(3)), delay=delay)
    assert site.visits[-1].time - before >= 1.2


def test_hosts_run_side_by_side_and_results_keep_their_order(site):
    both = threading.Barrier(2, timeout=10)

    def meet(handler):
        both.wait()
        response(PAGE)(handler)

    with Site("127.0.0.2") as other:
        urls = [site.add("/1", meet), site.add("/2", PAGE), other.add("/1", meet)]
        assert [page.url for page in fetch(*urls)] == urls


def test_headers_never_follow_to_another_origin(site):
    with Site() as other:
        other.add("/", redirect(site.add("/back", PAGE)))
        site.add("/same", redirect(other.url))
        run("convert", site.add("/", redirect("/same")), "-H", "X-Key: secret", "--user-agent", "mine/1")
    assert [site.requests_for(path)[0].headers.get("x-key") for path in ("/", "/same", "/back")] == [
        "secret",
        "secret",
        None,
    ]
    assert {(visit.headers.get("x-key"), visit.headers["user-agent"]) for visit in other.visits} == {(None, "mine/1")}


def test_credentials_in_a_url_are_sent_and_not_kept(site):
    [page] = fetch(site.add("/", PAGE).replace("//", "//me:secret@"))
    assert (page.url, site.requests_for("/")[0].headers["authorization"]) == (site.url + "/", "Basic bWU6c2VjcmV0")


def test_the_cache(site):
    url = site.add("/", response(PAGE, Cache_Control="max-age=600"))
    assert [name(page) for page in fetch(url, url.upper().removesuffix("/") + "/a/../#b")] == ["é", "é"]
    assert len(site.requests_for("/")) == 1
    fetch(url, cache=False), fetch(url, headers={"Cookie": "a"})
    assert len(site.requests_for("/")) == 3


def test_revalidation_and_offline(site):
    old = formatdate(time.time() - 10**8, usegmt=True)
    site.add(
        "/",
        in_turn(
            response(PAGE, ETag='"1"', Last_Modified=old),
            response(status=304, ETag='"1"'),
            response(PAGE.replace("é", "new")),
        ),
    )
    hop = site.add("/hop", redirect("/"))
    assert [name(*fetch(hop)) for _ in range(3)] == ["é", "é", "new"]
    assert site.requests_for("/")[1].headers["if-none-match"] == '"1"'
    visits = len(site.visits)
    page, failure = fetch(hop, site.url + "/never", offline=True)
    assert (name(page), "not in the cache" in failure, len(site.visits)) == ("new", True, visits)


def test_the_log_and_the_kept_html(site, tmp_path):
    site.add(
        "/page",
        response(
            gzip.compress(PAGE.encode("cp1252")), Content_Type="text/html; charset=latin1", Content_Encoding="gzip"
        ),
    )
    (tmp_path / "urls.txt").write_text(
        f"# mine\r\n{site.add('/old', redirect('/page'))}\r\n\r\n{site.url}/none\r\n/etc/hostname", "utf-8-sig"
    )
    live = run(
        "convert",
        "--urls",
        "urls.txt",
        "--to",
        "nq",
        "--log",
        "log.jsonl",
        "--keep-html",
        "kept.warc.gz",
        cwd=tmp_path,
        status=2,
    )
    good, missing, refused = map(json.loads, (tmp_path / "log.jsonl").read_text().splitlines())
    assert (
        good.items()
        >= {
            "url": site.url + "/old",
            "final_url": site.url + "/page",
            "status": 200,
            "items": 1,
            "triples": 3,
            "parser": "turbohtml",
            "error": None,
        }.items()
    )
    assert (missing["status"], missing["error"], refused["status"]) == (404, "HTTP 404 Not Found", None)
    assert '"é"' in live.stdout
    assert run("convert", tmp_path / "kept.warc.gz", "--to", "nq").stdout == live.stdout


def test_sitemap_indexes_gzip_and_text(site):
    pages = [site.add(f"/{n}", PAGE) for n in range(3)]
    zipped = site.add(
        "/a.xml.gz", response(gzip.compress(sitemap(pages[:2]).encode()), Content_Type="application/gzip")
    )
    listed = [zipped, site.add("/b.txt", "\n".join(pages[1:])), site.url + "/index.xml", site.url + "/gone.xml"]
    *found, failure = fetch(sitemaps=[site.add("/index.xml", sitemap(listed, index=True))])
    assert ([page.url for page in found], failure) == (pages, "HTTP 404 Not Found")


@pytest.mark.parametrize(
    "data", [b"<html><p>", b'<!DOCTYPE a [<!ENTITY b "c">]><urlset>&b;</urlset>', b"\0\1", b"<urlset><url>"]
)
def test_what_is_no_sitemap(data):
    with pytest.raises(md2rdf.SourceError):
        parse_sitemap(data)


def test_a_sitemap_of_500_pages_is_audited_and_then_again_from_the_cache(site, tmp_path):
    urls = [
        site.add(f"/{n}", response(item("Offer", meta("price", f"${n}")), Cache_Control="max-age=600"))
        for n in range(500)
    ]
    arguments = ["validate", "--sitemap", site.add("/sitemap.xml", sitemap(urls)), "--delay", "0", "-o"]
    for report in ("first.html", "second.html"):
        assert run(*arguments, tmp_path / report, status=1).stderr.startswith("500 errors in 500 pages")
    assert len(site.visits) == 504
    assert (tmp_path / "first.html").read_bytes() == (tmp_path / "second.html").read_bytes()


class FakeWeb:
    """No socket is opened: names resolve from a table, and requests are answered in memory."""

    ADDRESSES: ClassVar = {
        "public.example": ["93.184.216.34"],
        "inside.example": ["10.0.0.5"],
        "mixed.example": ["93.184.216.34", "127.0.0.1"],
    }

    def __init__(self, **responses):
        self.hosts_requested, self._responses = [], responses
        settings = md2rdf.Fetching(cache=False, delay=0)
        self.fetcher = Fetcher(settings, httpx2.MockTransport(self._respond), self.ADDRESSES.__getitem__)

    def _respond(self, request):
        self.hosts_requested.append(request.url.host)
        return self._responses.get(request.url.path[1:], httpx2.Response(200, text=""))

    def get(self, url):
        return self.fetcher.get(typed_by_user(url), Request(md2rdf.Limits()))


PRIVATE = [
    "inside.example",
    "mixed.example",
    "127.0.0.1",
    "2130706433",
    "0.0.0.0",
    "169.254.0.1",
    "100.64.0.1",
    "[::1]",
    "[::ffff:10.0.0.5]",
    "[64:ff9b::a00:5]",
    "[fd00::1]",
]


@pytest.mark.parametrize("target", [*(f"http://{host}/" for host in PRIVATE), "ftp://public.example/", "file:///a"])
def test_a_public_site_never_leads_inside(target, no_sockets):
    web = FakeWeb(
        hop=httpx2.Response(302, headers={"location": target}), map=httpx2.Response(200, text=sitemap([target]))
    )
    with pytest.raises(md2rdf.SourceError, match="refused"):
        web.get("https://public.example/hop")
    builds = BuildFinder(web.fetcher, checked_options(), None, offline=False)
    [entry] = sitemap_targets("https://public.example/map", web.fetcher, builds)
    with pytest.raises(md2rdf.SourceError, match="refused"):
        raise getattr(entry, "error", None) or web.fetcher.get(entry, Request(md2rdf.Limits()))
    assert set(web.hosts_requested) == {"public.example"}


def test_what_the_user_typed_may_be_local_but_not_after_a_public_hop(no_sockets):
    hops = {"local": "http://127.0.0.1/", "out": "https://public.example/local"}
    web = FakeWeb(**{path: httpx2.Response(302, headers={"location": url}) for path, url in hops.items()})
    assert web.get("http://inside.example/local").status == 200
    with pytest.raises(md2rdf.SourceError, match="private"):
        web.get("http://inside.example/out")


RSS = """<rss xmlns:atom="http://www.w3.org/2005/Atom"><channel><link>/home</link><image><link>/logo</link></image>
<item><atom:link href="/self"/><link><![CDATA[ /a ]]></link><guid>/id</guid></item><item><link>/b/é</link></item>
</channel></rss>"""
RSS_1 = (
    "<rdf:RDF><channel><link>/home</link></channel><item><link>/a</link></item><item><link>/b/é</link></item></rdf:RDF>"
)
ATOM = """<feed><link href="/home"/><entry><link rel="replies" href="/r"/><link href="/a"/>
<source><link href="/s"/></source></entry><entry xml:base="/b/"><link type="application/pdf" href="a.pdf"/>
<link rel="alternate" type="text/html" href="é"/></entry></feed>"""


@pytest.mark.parametrize("feed", [RSS, RSS_1, ATOM])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_feed_is_a_sitemap(feed, encoding):
    assert parse_sitemap(f'<?xml version="1.0" encoding="UTF-8"?>{feed}'.encode(encoding)) == (["/a", "/b/é"], [])


def test_little_waits_in_memory_behind_a_slow_reader(site, monkeypatch):
    monkeypatch.setattr(downloads, "_MOST_BYTES_AHEAD", 0)
    with Site("127.0.0.2") as other:
        urls = [each.add(f"/{n}", PAGE) for n in range(10) for each in (site, other)]
        fetching = md2rdf.Fetching(concurrency=1, ignore_robots=True)
        for done, page in enumerate(md2rdf.read(*urls, fetching=fetching), 1):
            time.sleep(0.02)
            assert (page.url, len(site.visits + other.visits) <= done + 1) == (urls[done - 1], True)
    assert done == 20


def test_the_log_costs_no_second_parse(site, tmp_path, monkeypatch):
    parses, read_page = [], source.read_page
    monkeypatch.setattr(source, "read_page", lambda *arguments: parses.append(1) or read_page(*arguments))
    assert (name(*fetch(site.add("/", PAGE), log=tmp_path / "log", render="auto")), parses) == ("é", [1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-1"])
def test_a_sitemap_as_editors_save_it(encoding):
    declared = encoding.removesuffix("-sig")
    xml = f'\r\n<?xml version="1.0" encoding="{declared}"?><urlset><url><loc>http://a/é</loc></url></urlset>'
    assert parse_sitemap(xml.encode(encoding)).pages == ["http://a/é"]
    assert parse_sitemap("\r\nhttp://a/1\r\nhttp://a/2".encode(encoding)).pages == ["http://a/1", "http://a/2"]
