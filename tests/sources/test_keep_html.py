"""The archive that --keep-html writes."""

import gzip

import pytest
from warcio.archiveiterator import ArchiveIterator

from md2rdf.sources.source import Source
from tests.site import response
from tests.sources.test_crawl import page
from tests.sources.test_responses import found_in
from tests.support import chromium

SECRETS = {
    "Set_Cookie": "session=hunter2",
    "Set_Cookie2": "session=hunter2",
    "Authorization": "Bearer hunter2",
    "X_Auth_Token": "hunter2",
    "X_Our_Own_Login": "hunter2",
    "Content_Location": "http://ada:hunter2@a.example/",
}


@pytest.mark.parametrize("render", ["never", "always"])
def test_no_cookie_or_credential_is_kept(site, tmp_path, render):
    settings = {"keep_html": tmp_path / "a.warc.gz", "headers": {"Cookie": "mine=hunter2"}}
    if render == "always":
        settings |= {"render": render, "chromium": chromium(), "sandbox": False}
    site.add("/", response(status=301, Location="/sso?ticket=hunter2", **SECRETS))
    site.add("/sso?ticket=hunter2", response(status=302, Location="/page", **SECRETS))
    site.add("/page", response(page(), X_Robots_Tag="noindex", Cache_Control="max-age=600", **SECRETS))
    gone = site.add("/gone", response("hunter2", 410, **SECRETS))
    for _ in ("from the server", "from the cache"):
        live, _ = found_in(site.url.replace("//", "//ada:hunter2@"), gone, fetching=settings)
        assert b"hunter2" not in gzip.decompress(settings["keep_html"].read_bytes())
        [kept] = [each for each in found_in(settings["keep_html"]) if isinstance(each, Source)]
        assert (kept.html, dict(kept.response.headers)["x-robots-tag"]) == (live.html, "noindex")
        assert kept.response.captured == live.response.captured.replace(microsecond=0)


def test_pages_that_moved_or_went_are_in_the_archive_too(site, tmp_path):
    site.add("/", page("/old", "/home", "/gone", "/down"))
    site.add("/old", response(status=301, Location=site.add("/new", page())))
    site.add("/home", response(status=308, Location="/"))
    site.add("/gone", response(status=410))
    site.add("/down", response(status=500))
    found_in(crawl=[site.url], fetching={"keep_html": tmp_path / "a.warc"})
    responses = [each.response for each in found_in(tmp_path / "a.warc")[:-1]]
    assert [url for each in responses for url in each.moved_urls] == [site.url + "/old", site.url + "/home"]
    assert [each.url for each in responses if each.is_gone] == [site.url + "/gone"]
    with (tmp_path / "a.warc").open("rb") as file:
        records = ArchiveIterator(file, check_digests="raise")
        statuses = [each.http_headers.get_statuscode() for each in records if each.http_headers]
    assert statuses == ["200", "301", "200", "308", "410"]


def test_the_archive_says_how_its_crawl_ended(site, tmp_path):
    site.add("/", page("/a", "/b"))
    live = found_in(crawl=[site.url], max_pages=1, fetching={"keep_html": tmp_path / "a.warc"})[-1]
    assert (found_in(tmp_path / "a.warc")[-1], len(live.left)) == (live, 2)
    damaged = (tmp_path / "a.warc").read_bytes().replace(b'"left"', b'"lost"')
    (tmp_path / "a.warc").write_bytes(damaged)
    assert "how its crawl ended" in str(found_in(tmp_path / "a.warc")[-1].error)
