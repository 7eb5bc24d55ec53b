import gzip
import io
import shutil
import subprocess
import zlib

import brotli
import pytest

import md2rdf
from md2rdf.pages.options import checked_options
from md2rdf.sources.archives import read_archive
from md2rdf.sources.prefilter import may_have_data
from md2rdf.sources.source import Failure, Skipped, Source
from tests.site import response
from tests.support import BASE, item, meta, need, run, warc

PAGE = item("Thing", meta("name", "é")).encode()


def records(data, limit=10_000):
    return list(read_archive(io.BytesIO(data), "-", "a.warc", md2rdf.Limits(input_size=limit)))


def chunked(data):
    return b"%x\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n" % (5, data[:5], len(data) - 5, data[5:])


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (chunked(PAGE), {"Transfer-Encoding": "chunked"}),
        (chunked(gzip.compress(PAGE)), {"Transfer-Encoding": "chunked", "Content-Encoding": "gzip"}),
        (zlib.compress(PAGE), {"Content-Encoding": "deflate"}),
        (zlib.compress(PAGE)[2:-4], {"Content-Encoding": "deflate"}),
        (brotli.compress(PAGE), {"Content-Encoding": "br"}),
        (PAGE, {"Transfer-Encoding": "chunked", "Content-Encoding": "gzip"}),
    ],
    ids=["chunked", "both", "deflate", "raw deflate", "brotli", "stored decoded"],
)
def test_bodies(body, headers):
    assert records(warc([(BASE, body, headers)])) == [Source(BASE, PAGE, BASE, format="html")]


@pytest.mark.parametrize("coding", ["gzip", "br", "deflate", "zstd"])
def test_a_body_stored_decoded_need_not_start_with_a_tag(coding):
    body = b"Warning: no session\n" + PAGE
    [source] = records(warc([(BASE, body, {"Transfer-Encoding": "chunked", "Content-Encoding": coding})]))
    assert (source.html, source.truncated) == (body, None)


def test_what_is_skipped_and_what_fails():
    found = records(
        warc(
            [
                (BASE, PAGE, {}, "404 Not Found"),
                (BASE, PAGE, {"Content-Type": "image/png"}),
                (BASE, gzip.compress(PAGE)[:10] + b"\xff" * 20, {"Content-Encoding": "gzip"}),
                (BASE, gzip.compress(b"<" * 99_999), {"Content-Encoding": "gzip"}),
                (BASE, brotli.compress(b"<" * 99_999), {"Content-Encoding": "br"}),
                (BASE, PAGE, {"Content-Type": 'TEXT/HTML; Charset="Latin1"'}),
            ]
        )
    )
    assert found[:2] == [Skipped("not successful"), Skipped("not HTML")]
    assert [type(each.error) for each in found[2:5]] == [md2rdf.SourceError, md2rdf.LimitError, md2rdf.LimitError]
    assert found[5].charset == "latin1"


@pytest.mark.parametrize("gzipped", [True, False])
@pytest.mark.parametrize("kind", ["text/html", "image/png"])
def test_a_cut_at_any_byte_is_reported_and_keeps_what_came_before(gzipped, kind):
    first, second = warc([(BASE, PAGE)], gzipped), warc([(BASE + "2", PAGE, {"Content-Type": kind})], gzipped)
    for length in range(1, len(second) - (0 if gzipped else 4)):  # a plain record's last 4 bytes hold nothing
        found = records(first + second[:length])
        assert found[0] == Source(BASE, PAGE, BASE, format="html")
        assert (type(found[-1]), found[-1].name) == (Failure, "a.warc"), length
        assert all(each.html == PAGE for each in found if isinstance(each, Source))
    assert not any(isinstance(each, Failure) for each in records(first + second))


def test_an_archive_that_wget_wrote(site, tmp_path):
    need(shutil.which("wget"), "wget")
    urls = [
        site.add("/a", response(chunked(PAGE), Transfer_Encoding="chunked", Content_Length=None)),
        site.url + "/none",
    ]
    subprocess.run(["wget", "-q", "--no-proxy", "--warc-file=crawl", *urls], cwd=tmp_path, timeout=60)
    done = run("convert", tmp_path / "crawl.warc.gz", "--to", "nq")
    assert f'"é" <{urls[0]}> .' in done.stdout
    assert "1 not successful" in done.stderr


@pytest.mark.parametrize(
    ("html", "syntax"),
    [
        ('<script type="application/ld&#43;json">{"urn:p": 1}</script>', "json-ld"),
        ('<SCRIPT TYPE = application/&#x4c;D+JSON>{"urn:p": 1}</SCRIPT>', "json-ld"),
        ("<P ItemScope ItemType=urn:a>", "microdata"),
        ("<a href=/ REL\n=\n'x urn&colon;p'>", "rdfa"),
        (f"<a href=/ rev='{' ' * 999}urn:p'>", "rdfa"),
        ('<meta name="og&#58;title" content=a>', "opengraph"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_disguised_data_is_not_skipped(html, syntax, encoding):
    source, options = Source("", html.encode(encoding), BASE), checked_options(syntaxes=syntax)
    assert source.record(options).graph.statements
    assert may_have_data(source, options)
