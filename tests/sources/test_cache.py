"""The cache's file, and version 1 of it."""

import gzip
import sqlite3
from contextlib import closing
from email.utils import formatdate
from hashlib import sha256

import msgpack
import pytest

from md2rdf.sources.fetching.cache_file import CacheFile, Stored
from tests.site import response
from tests.sources.test_fetching import PAGE, fetch, name
from tests.support import run

OLD = PAGE.replace("é", "old").encode()


def write_version_1(root, url, body, headers):
    sent = {
        "accept": "text/html,application/xhtml+xml,*/*;q=0.5",
        "accept-encoding": "gzip, deflate, br",
        "user-agent": "md2rdf/0.1.0 (reads structured data)",
    }
    key = sha256(repr((url, sorted(sent.items()))).encode()).hexdigest().encode()
    received = {"content-type": "text/html", "date": formatdate(usegmt=True), "cache-control": "max-age=600", **headers}
    data = {
        "request": {"method": "GET", "url": url, "headers": {name: [value] for name, value in sent.items()}},
        "response": {"status_code": 200, "headers": {name: [value] for name, value in received.items()}},
    }
    (root / "http-v1").mkdir()
    with closing(sqlite3.connect(root / "http-v1/responses.sqlite")) as database, database:
        database.execute("CREATE TABLE entries (id, cache_key, data, chunk_count, expires_at)")
        database.execute("CREATE TABLE streams (entry_id, chunk_number, chunk_data)")
        rows = [(0, b"damaged", b"\xc1", 0, None), (1, key, msgpack.packb(data), 2, None)]
        database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)
        database.executemany("INSERT INTO streams VALUES (1, ?, ?)", [(1, body[9:]), (0, body[:9])])


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (OLD, {"content-length": str(len(OLD)), "vary": "Accept"}),
        (OLD + b"</HTML>\n", {}),
        (gzip.compress(OLD), {"content-encoding": "gzip"}),
    ],
)
def test_version_1_serves_what_is_surely_whole(site, tmp_path, body, headers):
    url = site.add("/", PAGE)
    write_version_1(tmp_path, url, body, headers)
    assert (name(*fetch(url, cache_dir=tmp_path)), site.requests_for("/")) == ("old", [])


def test_what_version_1_may_have_cut_is_fetched_again_or_told(site, tmp_path):
    url = site.add("/", PAGE)
    write_version_1(tmp_path, url, OLD, {"etag": '"1"'})
    offline = run("convert", url, "--cache-dir", tmp_path, "--offline")
    assert ('"old"' in offline.stdout, "may not be whole" in offline.stderr) == (True, True)
    assert (name(*fetch(url, cache_dir=tmp_path)), "if-none-match" in site.requests_for("/")[0].headers) == ("é", False)
    assert name(*fetch(url, cache_dir=tmp_path, offline=True)) == "é"


@pytest.mark.parametrize("folder", ["http-v1", "http-v2"])
def test_a_damaged_cache_costs_no_page(site, tmp_path, folder):
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "responses.sqlite").write_text("not a database" * 99)
    done = run("convert", site.add("/", response(PAGE)), "--cache-dir", tmp_path)
    assert ('"é"' in done.stdout, "cannot use the cache" in done.stderr) == (True, folder == "http-v2")


def test_another_version_is_left_as_it_is(tmp_path):
    with closing(sqlite3.connect(tmp_path / "cache")) as database:
        database.execute("PRAGMA user_version = 99")
    with closing(CacheFile(tmp_path / "cache", [])) as file:
        file.put("a", Stored(200, {}, b"a"))
        assert (file.get("a"), "format version 99" in file.problem) == (None, True)


def test_the_oldest_responses_make_room(tmp_path):
    with closing(CacheFile(tmp_path / "cache", [], most_bytes=350_000)) as file:
        for key in "abcde":
            file.put(key, Stored(200, {}, bytes(100_000)))
        assert [key for key in "abcde" if file.get(key)] == ["c", "d", "e"]


def sets_cookies(*cookies, status=200, **headers):
    def respond(handler):
        handler.send_response(status)
        for header in [*headers.items(), ("Content-Length", "0"), *(("Set-Cookie", each) for each in cookies)]:
            handler.send_header(*header)
        handler.end_headers()

    return respond


def test_no_cookie_is_stored_and_none_is_sent_from_the_cache(site, tmp_path):
    cookies = "a=hunter2; Expires=Sun, 01 Jan 2090 00:00:00 GMT", 'b="hunter2=="'
    gate = sets_cookies(*cookies, status=301, Location="/a", **{"Cache-Control": "max-age=600"})
    page = response(PAGE, Set_Cookie="c=hunter2", ETag='"1"')
    unchanged = response(status=304, Set_Cookie="d=hunter2", ETag='"1"')

    def respond(handler):
        is_in = handler.headers.get("Cookie") == 'a=hunter2; b="hunter2=="'
        (gate if not is_in else unchanged if handler.headers.get("If-None-Match") else page)(handler)

    url = site.add("/a", respond)
    for offline in (False, True, False, True):
        assert name(*fetch(url, cache_dir=tmp_path, offline=offline)) == "é"
        assert not any(b"hunter2" in file.read_bytes() for file in tmp_path.glob("*/*"))
    assert "if-none-match" in site.visits[-1].headers
