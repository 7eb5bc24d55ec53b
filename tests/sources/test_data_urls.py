"""URLs of XHTML and of RDF."""

import gzip

import pytest

import md2rdf
from tests.site import response
from tests.support import run

TRIPLE = '<https://a.example/1> <https://schema.org/name> "é" .\n'
# No time in the header: the bytes are part of a test's id, on which parallel workers must agree.
GZIPPED = gzip.compress(TRIPLE.encode(), mtime=0)
JSON_LD = '{"@context": "https://schema.org", "@id": "https://a.example/1", "name": "é"}'
XHTML = (
    '<html xmlns="http://www.w3.org/1999/xhtml"><head><script src="a.js"/></head><body>'
    '<p about="https://a.example/1" property="https://schema.org/name">é</p></body></html>'
)


@pytest.mark.parametrize(
    ("path", "content_type", "body", "format"),
    [
        ("/a", "application/ld+json; profile=x", JSON_LD, None),
        ("/a.ttl", "Application/JSON", JSON_LD, None),
        ("/a", "text/turtle", TRIPLE, None),
        ("/a", "application/xhtml+xml", XHTML, None),
        ("/a.TTL?raw=1", "text/plain; charset=utf-8", TRIPLE, None),
        ("/a.nt.gz", "application/octet-stream", GZIPPED, None),
        ("/a.jsonld", None, JSON_LD, None),
        ("/a", "text/plain", TRIPLE, "turtle"),
        ("/a", "text/html", JSON_LD, "json-ld"),
    ],
)
def test_it_is_read_and_kept(site, tmp_path, path, content_type, body, format):
    url, kept = site.add(path, response(body, Content_Type=content_type)), tmp_path / "kept.warc"
    fetching = md2rdf.Fetching(keep_html=kept)
    assert [page.serialize("nt") for page in md2rdf.read(url, format=format, fetching=fetching)] == [TRIPLE]
    assert [page.serialize("nt") for page in md2rdf.read(kept)] == [TRIPLE]


def test_the_suffix_of_the_url_that_was_named_counts_too(site):
    site.add("/blob/1", response(TRIPLE, Content_Type="application/octet-stream"))
    url = site.add("/a.nt", response(status=302, Location="/blob/1"))
    assert run("convert", url, "--to", "nt", "--render", "always", "--chromium", "none").stdout == TRIPLE


def test_plain_text_says_how_to_read_it(site):
    assert "--from" in run("convert", site.add("/a", response(TRIPLE, Content_Type="text/plain")), status=2).stderr


def test_the_format_is_negotiated_and_cached_apart(site):
    def negotiate(handler):
        wants_turtle = handler.headers["Accept"].startswith("text/turtle")
        body, content_type = (TRIPLE, "text/turtle") if wants_turtle else ("<p>", "text/html")
        response(body, Content_Type=content_type, Cache_Control="max-age=600")(handler)

    site.add("/thing", negotiate)
    url = site.add("/", response(status=303, Location="/thing"))
    texts = [next(md2rdf.read(url, format=format)).serialize("nt") for format in (None, "turtle", None, "turtle")]
    assert (texts, len(site.requests_for("/thing"))) == (["", TRIPLE, "", TRIPLE], 2)
    assert "application/ld+json" in site.requests_for("/thing")[0].headers["accept"]
