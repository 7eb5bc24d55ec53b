"""Fetching under faults: of the server, the disk and the user's patience."""

import gzip
import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import md2rdf
from md2rdf.sources.fetching.addresses import typed_by_user
from md2rdf.sources.fetching.fetcher import Fetcher
from md2rdf.sources.fetching.messages import Request
from tests.site import Site, in_turn, response, sitemap
from tests.sources.test_fetching import PAGE, drip, fetch, name, redirect
from tests.sources.test_rendering import javascript
from tests.support import MD2RDF, chromium, run, wait_until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def test_the_last_good_archive_outlives_a_run_that_fetched_nothing(site, tmp_path):
    url, kept = site.add("/", in_turn(response(PAGE), response(status=404))), tmp_path / "kept.warc.gz"
    fetch(url, keep_html=kept)
    good = kept.read_bytes()
    assert fetch(url, keep_html=kept) == ["HTTP 404 Not Found"]
    assert (kept.read_bytes(), list(tmp_path.iterdir())) == (good, [kept])


def test_a_body_that_the_deadline_cut_is_not_cached(site):
    cut = drip(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nCache-Control: max-age=600\r\n\r\n<p>")
    url = site.add("/", in_turn(cut, response(PAGE)))
    assert "deadline" in fetch(url, deadline=0.5, ignore_robots=True)[0]
    assert "not in the cache" in fetch(url, offline=True)[0]
    assert name(*fetch(url)) == "é"


@pytest.mark.parametrize("padding", [b"", b"\0\0\0", b"\n<!-- served in 3 ms -->"])
def test_a_gzip_body_of_several_members(site, padding):
    members = b"".join(gzip.compress(part.encode()) for part in (PAGE[:20], "", PAGE[20:]))
    assert name(*fetch(site.add("/", response(members + padding, Content_Encoding="gzip")))) == "é"
    assert "ends early" in fetch(site.add("/cut", response(members[:-12], Content_Encoding="gzip")))[0]


def assert_interrupted(arguments, is_waiting):
    """As a terminal does it: to the command's whole process group."""
    with subprocess.Popen([*MD2RDF, "convert", *arguments], stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            wait_until(is_waiting)
            os.killpg(process.pid, signal.SIGINT)
            assert (process.wait(40), process.stderr.read()) == (130, b"")
        finally:
            process.kill()


@posix_only
@pytest.mark.parametrize("option", [[], ["--crawl"], ["--sitemap"]])
def test_an_interrupt_does_not_wait_for_the_server(site, option):
    finished = threading.Event()
    url = site.add("/", lambda handler: finished.wait())
    try:
        assert_interrupted([*option, url, "--read-timeout", "900", "--deadline", "900"], lambda: site.requests_for("/"))
    finally:
        finished.set()


@posix_only
@pytest.mark.parametrize("room", [0, 100_000])
def test_a_full_disk_costs_the_cache_and_no_page(site, room):
    import resource

    urls = [site.add(f"/{n}", PAGE + os.urandom(100_000).hex()) for n in range(3)]
    done = run(
        "convert", *urls, "--to", "nq", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert (done.stdout.count('"é"'), done.stderr.count("cannot use the cache")) == (3, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("option", ["--log", "--keep-html"])
def test_a_full_disk_under_a_record_is_one_line(site, option):
    done = run("convert", site.add("/", PAGE), option, "/dev/full", status=2)
    assert done.stderr == "md2rdf: cannot write /dev/full: No space left on device\n"


def test_no_password_is_shown_or_kept(site, tmp_path):
    def secret(url):
        return url.replace("//", "//ada:hunter2@")

    site.add("/", PAGE)
    urls = [
        secret("http://127.0.0.1:99999/"),
        f"http://ada:hunter2{'x' * 200}/y@127.0.0.1/",
        secret("gopher://127.0.0.1/"),
        secret(site.add("/hop", redirect("/loop"))),
        secret(site.add("/loop", redirect("/loop"))),
        secret(site.add("/to-dropped", redirect(site.add("/dropped", lambda handler: None).removeprefix(site.url)))),
        secret(site.url),
    ]
    (tmp_path / "urls").write_text("\n".join(urls))
    sites = ["--urls", tmp_path / "urls", "--crawl", urls[0], "--crawl", urls[-1], "--sitemap", urls[0]]
    sites += [
        "--sitemap",
        secret(site.url + "/none"),
        "--sitemap",
        secret(site.add("/map", sitemap(["ftp://a/", "b"]))),
    ]
    out = tmp_path / "out"
    out.mkdir()
    records = ["--log", out / "log", "--keep-html", out / "kept.warc", "--cache-dir", out / "cache"]
    done = run("validate", *sites, *records, "--retries", "0", "--format", "sarif", status=2)
    kept = b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file()).decode("latin1")
    assert json.loads(done.stdout)
    assert "127.0.0.1:99999" in done.stderr
    for text in (done.stdout, done.stderr, kept):
        assert ("hunter2" in text, "YWRhOmh1bnRlcjI" in text) == (False, False)


def gate(location):
    """Lets in only who brings back its cookie."""

    def respond(handler):
        if "seen=1" in handler.headers.get("Cookie", ""):
            response(PAGE)(handler)
        else:
            response(status=302, Location=location, Set_Cookie="seen=1; Path=/")(handler)

    return respond


def test_cookies_last_for_one_chain_of_redirects(site):
    with Site("127.0.0.2") as other:
        urls = site.add("/a", gate("/a")), site.add("/b", gate(other.add("/", redirect(site.url + "/b"))))
        assert [name(page) for page in fetch(*urls, headers={"Cookie": "mine=1"})] == ["é", "é"]
    assert [visit.headers["cookie"] for visit in site.visits[1:]] == ["mine=1", "mine=1; seen=1", "mine=1", "seen=1"]
    assert not any("cookie" in visit.headers for visit in other.visits)
    assert name(*fetch(urls[0], headers={"Cookie": "mine=1"}, offline=True)) == "é"
    assert "loop" in fetch(site.add("/c", response(status=302, Location="/c", Set_Cookie="a=\xe9")))[0]


def test_a_host_that_wants_a_long_rest_is_left_alone(site):
    cached = site.add("/cached", response(PAGE, Cache_Control="max-age=600"))
    fetch(cached)
    with Site("127.0.0.2") as other:
        busy = site.add("/busy", response(status=503, Retry_After=3600))
        first, second, *pages = fetch(busy, site.add("/next", PAGE), cached, other.add("/", PAGE))
    assert ("503" in first, "Retry-After" in second, site.requests_for("/next")) == (True, True, [])
    assert [name(page) for page in pages] == ["é", "é"]


def test_the_next_page_waits_for_a_retry_after_that_came_with_the_last_try(site):
    fetch(site.add("/busy", response(status=429, Retry_After=1)), site.add("/next", PAGE), retries=0)
    assert site.requests_for("/next")[0].time - site.requests_for("/busy")[0].time >= 0.9


def test_proxy_variables(site, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    with Site() as behind:
        site.add(behind.url + "/", PAGE)
        monkeypatch.setenv("http_proxy", site.url.replace("http://", "ada:hunter2@"))
        assert (name(*fetch(behind.url)), behind.visits) == ("é", [])
        assert site.visits[-1].headers["proxy-authorization"] == "Basic YWRhOmh1bnRlcjI="
        for unusable in ("gopher://ada:hunter2@127.0.0.1:1", "http://ada:hunter2/x@127.0.0.1:1"):
            monkeypatch.setenv("http_proxy", unusable)
            [failure] = fetch(behind.url)
            assert ("proxy" in failure, "hunter2" in failure) == (True, False), failure
        monkeypatch.setenv("no_proxy", behind.url.removeprefix("http://"))
        assert name(*fetch(behind.add("/", PAGE))) == "é"


@posix_only
@pytest.mark.parametrize("script_hangs", [False, True])
def test_an_interrupt_ends_rendering_quietly(site, script_hangs):
    chromium()
    finished = threading.Event()
    site.add("/a.js", (lambda handler: finished.wait()) if script_hangs else javascript("fetch('/ran')"))
    waits = ["--wait-for", "#never", "--render-timeout", "900", "--read-timeout", "900", "--deadline", "900"]
    waits.append("--no-sandbox")
    try:
        url = site.add("/", "<script src=/a.js></script>")
        assert_interrupted(
            [url, "--render", "auto", *waits], lambda: site.requests_for("/a.js" if script_hangs else "/ran")
        )
    finally:
        finished.set()


def test_a_client_can_be_aborted_from_another_thread(site):
    finished = threading.Event()
    target = typed_by_user(site.add("/", lambda handler: finished.wait()))
    fetcher = Fetcher(md2rdf.Fetching(ignore_robots=True, read_timeout=900, deadline=900))
    with closing(fetcher.client), ThreadPoolExecutor(1) as pool:
        try:
            first = pool.submit(fetcher.get, target, Request(md2rdf.Limits()))
            wait_until(lambda: site.visits)
            fetcher.client.abort()
            later = pool.submit(fetcher.get, target, Request(md2rdf.Limits()))
            assert ([str(each.exception(30)) for each in (first, later)], len(site.visits)) == (["stopped"] * 2, 1)
        finally:
            finished.set()
