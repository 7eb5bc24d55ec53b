import gzip
import io
import os
import random
import re
import zipfile
import zlib

import brotli
import pytest
from fastwarc.stream_io import ZstdWriter, zstd_train_dictionary_from_samples

import md2rdf
from md2rdf.sources import revisits
from md2rdf.sources.files import File, read_file
from md2rdf.sources.source import Failure, Skipped, Source
from md2rdf.sources.warc_ranges import ByteRange, likely_record_start
from tests.site import response
from tests.support import BASE, codes, item, meta, run, warc

PAGE = item("Thing", meta("name", "é")).encode()
LONG_PAGE = PAGE + b"<p>" + random.Random(1).randbytes(200_000).hex().encode()
URLS = [f"{BASE}?{number}" for number in range(40)]
RECORDS = [warc([(url, PAGE)], gzipped=False) for url in URLS]


def record(kind, url, http=None, body=b"", **fields):
    """Field names take an underscore for the hyphen, and lack their WARC- prefix."""
    block = (f"HTTP/1.1 {http}\r\n\r\n".encode("latin-1") if http else b"") + body
    lines = ["WARC/1.1", f"WARC-Type: {kind}", f"WARC-Target-URI: {url}", f"Content-Length: {len(block)}"]
    lines += ["Content-Type: application/http; msgtype=response"]
    lines += [f"WARC-{name.replace('_', '-')}: {value}" for name, value in fields.items()]
    return "\r\n".join([*lines, "", ""]).encode() + block + b"\r\n\r\n"


def zstd(data, dictionary=None):
    file = io.BytesIO()
    writer = ZstdWriter(file, dictionary=dictionary)
    for each in data:
        writer.write(each)
        writer.finish()
    writer.flush()
    return file.getvalue()


def wacz(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        for name, content in {"datapackage.json": "{}", **members}.items():
            package.writestr(name, content)
    return file.getvalue()


ARCHIVES = {
    "a.warc": b"".join(RECORDS),
    "a.warc.gz": b"".join(map(gzip.compress, RECORDS)),
    "a.warc.zst": zstd(RECORDS),
    "dictionary.WARC.ZST": zstd(RECORDS, zstd_train_dictionary_from_samples(RECORDS * 5, 2000)),
    "a.wacz": wacz(
        {
            "archive/2.warc": b"".join(RECORDS[9:]),
            "archive/1.warc.gz": gzip.compress(b"".join(RECORDS[:9])),
            "__MACOSX/archive/._2.warc": b"\0\5",
        }
    ),
}


@pytest.fixture
def found_in(tmp_path):
    def read(data, name="a.warc", byte_range=None):
        (tmp_path / name).write_bytes(data)
        return list(read_file(File(str(tmp_path / name)), md2rdf.Limits(), byte_range=byte_range))

    return read


@pytest.mark.parametrize("name", ARCHIVES)
def test_each_kind_in_a_folder_under_any_name_and_on_a_server(name, tmp_path, found_in, site):
    (tmp_path / name).write_bytes(ARCHIVES[name])
    assert [page.url for page in md2rdf.read(tmp_path)] == URLS
    assert [each.url for each in found_in(ARCHIVES[name], "download")] == URLS
    assert [page.url for page in md2rdf.read(site.add(f"/{name}", response(ARCHIVES[name])))] == URLS
    with pytest.raises(md2rdf.UsageError, match="their own URLs"):
        md2rdf.read(tmp_path / name, base=BASE)


def test_a_wacz_on_standard_input():
    assert run("convert", "-", "--to", "nq", stdin=ARCHIVES["a.wacz"]).stdout.count('"é"') == len(URLS)


@pytest.mark.parametrize(
    ("data", "kept", "words"),
    [
        (ARCHIVES["a.wacz"][:-30], 0, "not a whole WACZ"),
        (wacz({"index.html": PAGE}), 0, "holds no WARC"),
        (wacz({"archive/1.warc": RECORDS[0][:-30], "archive/2.warc": RECORDS[1]}), 1, "archive/1.warc: not a whole"),
        (ARCHIVES["dictionary.WARC.ZST"][:-9], 39, "after 39 records"),
    ],
    ids=["cut", "no WARC", "one bad member", "cut zstd"],
)
def test_a_damaged_archive_says_so_and_keeps_the_rest(data, kept, words, found_in):
    found = found_in(data)
    [failure] = [each for each in found if isinstance(each, Failure)]
    assert (len(found) - 1, words in str(failure.error)) == (kept, True)


@pytest.mark.parametrize("name", ARCHIVES)
def test_damage_anywhere_never_raises(name, found_in):
    chance = random.Random(1)
    for _ in range(60):
        data = bytearray(ARCHIVES[name])
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.randrange(256)
        assert found_in(data, name)


@pytest.mark.parametrize("name", [name for name in ARCHIVES if name != "a.wacz"])
def test_ranges_give_each_record_once(name, found_in):
    data = ARCHIVES[name]
    for offset in (1, len(data) // 2, len(data) * 9 // 10):
        middle = likely_record_start(io.BytesIO(data), offset)
        halves = [found_in(data, name, byte_range) for byte_range in (ByteRange(0, middle), ByteRange(middle, None))]
        assert (middle >= offset, [each.url for half in halves for each in half]) == (True, URLS)
    assert likely_record_start(io.BytesIO(gzip.compress(ARCHIVES["a.warc"])), 1) is None


HTML = "200 OK\r\nContent-Type: text/html"
IDENTITY = {"Record_ID": "<urn:uuid:1>", "Date": "2026-01-01T00:00:00Z", "Payload_Digest": "sha1:A"}
ORIGINAL = record("response", BASE, f"{HTML}; charset=utf-8\r\nContent-Encoding: gzip", gzip.compress(PAGE), **IDENTITY)


@pytest.mark.parametrize(
    "revisit",
    [
        record("revisit", URLS[0], HTML, Payload_Digest="sha1:A"),
        record("revisit", URLS[0], Payload_Digest="sha1:A"),
        record("revisit", URLS[0], "304 Not Modified", Refers_To="<urn:uuid:1>"),
        record("revisit", URLS[0], HTML, Refers_To_Target_URI=BASE, Refers_To_Date=IDENTITY["Date"]),
    ],
    ids=["digest", "no headers", "id", "URL and date"],
)
def test_a_revisit_is_the_original_under_its_own_url(revisit, found_in, monkeypatch, site):
    expected = Source(URLS[0], PAGE, URLS[0], "utf-8", format="html")
    assert found_in(ORIGINAL + revisit)[1] == expected
    monkeypatch.setattr(revisits, "_RECENT_BYTES", 0)
    assert found_in(ORIGINAL + revisit, "far.warc")[1] == expected
    assert found_in(ORIGINAL + revisit, "split.warc", ByteRange(len(ORIGINAL))) == [expected]
    assert found_in(wacz({"archive/1.warc": revisit, "archive/2.warc": ORIGINAL}), "a.wacz")[0] == expected
    assert [page.url for page in md2rdf.read(site.add("/a.warc", response(ORIGINAL + revisit)))] == [BASE, URLS[0]]


def test_revisits_that_give_no_page(found_in):
    others = [
        record("revisit", BASE, HTML, Payload_Digest="sha1:B"),
        record("revisit", BASE, "404 Not Found", Payload_Digest="sha1:A"),
        record("revisit", BASE, "200 OK\r\nContent-Type: image/png", Payload_Digest="sha1:C"),
    ]
    reasons = ["revisited but stored elsewhere", "not successful", "not HTML"]
    assert found_in(ORIGINAL + b"".join(others))[1:] == list(map(Skipped, reasons))


def chunked(data):
    return b"%x\r\n%s\r\n0\r\n\r\n" % (len(data), data)


@pytest.mark.parametrize(
    ("header", "body"),
    [
        (f"Content-Length: {len(LONG_PAGE)}", LONG_PAGE),
        ("Content-Encoding: gzip", gzip.compress(LONG_PAGE)),
        ("Content-Encoding: deflate", zlib.compress(LONG_PAGE)[2:-4]),
        ("Content-Encoding: br", brotli.compress(LONG_PAGE, quality=2)),
        ("Content-Encoding: zstd", zstd([LONG_PAGE])),
        ("Transfer-Encoding: chunked", chunked(LONG_PAGE)),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip", chunked(gzip.compress(LONG_PAGE))),
    ],
    ids=["length", "gzip", "deflate", "brotli", "zstd", "chunked", "both"],
)
def test_a_cut_body_keeps_its_start(header, body, found_in):
    whole, cut = found_in(b"".join(record("response", BASE, f"{HTML}\r\n{header}", b) for b in (body, body[:-20_000])))
    assert (whole.html, whole.truncated) == (LONG_PAGE, None)
    assert (LONG_PAGE.startswith(cut.html), len(cut.html) > len(LONG_PAGE) / 2, bool(cut.truncated)) == (True,) * 3


def test_a_short_cut_body_is_kept_to_its_last_byte(found_in):
    [cut] = found_in(record("response", BASE, f"{HTML}\r\nTransfer-Encoding: chunked", chunked(PAGE + b"<p>")[:-10]))
    assert cut.html == PAGE


def test_the_crawlers_own_word_becomes_a_finding(tmp_path):
    (tmp_path / "a.warc").write_bytes(record("response", BASE, f"{HTML};charset=utf-8", PAGE + b"<p", Truncated="time"))
    [page] = md2rdf.read(tmp_path)
    assert (len(page.items), codes(page), "time" in page.findings[0].message) == (1, ["truncated-page"], True)


@pytest.mark.parametrize(
    ("header", "format", "charset"),
    [
        ("text/html; charset*=a; charset*0=b", "html", None),
        ("text/html;charset='koi8-r'", "html", "koi8-r"),
        ("text/html, text/html; charset=utf-8", "html", "utf-8"),
        ("text/html charset=utf-8", "html", "utf-8"),
        ("text/html; charset=\xff\0", "html", None),
        ("text/html\r\nSet-Cookie: " + "a" * 50_000, "html", None),
        ("text/html\r\nno colon\r\nContent-Length: \xb2", "html", None),
        ("Application/XHTML+XML; charset=UTF-8", "xhtml", "utf-8"),
    ],
    ids=range(8),
)
def test_odd_headers_cost_nothing(header, format, charset, found_in):
    odd, after = found_in(record("response", BASE, f"200 OK\r\nContent-Type: {header}", PAGE) + RECORDS[0])
    assert (odd.html, odd.format, odd.charset, after.html) == (PAGE, format, charset, PAGE)


def test_a_data_file_is_read_only_where_we_archived_it_as_an_input(found_in):
    theirs = record("response", BASE, "200 OK\r\nContent-Type: application/gzip", gzip.compress(b"<a:s> <a:p> 1 ."))
    ours = theirs.replace(b"WARC-Type", b"MD2RDF-Format: turtle\r\nWARC-Type")
    assert found_in(theirs + ours) == [Skipped("not HTML"), Source(BASE, b"<a:s> <a:p> 1 .", BASE, format="turtle")]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_in_a_folder_is_reported_and_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "b.html")
    (tmp_path / "c.html").write_bytes(PAGE)
    (tmp_path / "._c.html").write_bytes(b"\0\5\26\7")
    done = run("convert", tmp_path, "--to", "nq", status=2)
    assert ("b.html: not a regular file" in done.stderr, '"é"' in done.stdout) == (True, True)
    assert "._c" not in done.stderr


EMPTY_ZIP = b"PK\x05\x06" + bytes(18)


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz", "a.warc.zst", "a.wacz"])
@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\r\n\r\n",
        gzip.compress(b""),
        b"\x28\xb5\x2f\xfd\x20\0\1\0\0",
        EMPTY_ZIP,
        wacz({"archive/1.warc.gz": b""}),
    ],
    ids=["nothing", "blank lines", "gzip", "zstd", "ZIP", "WACZ"],
)
def test_an_empty_archive_is_an_error(name, data, found_in):
    [failure] = found_in(data, name)
    assert re.search("is empty|holds no WARC", str(failure.error))


def test_an_empty_archive_on_a_server_is_an_error(site):
    with pytest.raises(md2rdf.SourceError, match="is empty"):
        list(md2rdf.read(site.add("/a.wacz", response(b""))))


def test_a_wacz_may_hold_wacz_files_and_a_bad_one_costs_only_itself(found_in):
    inner = [wacz({"archive/data.warc": each}) for each in RECORDS[:2]]
    members = {"1.wacz": inner[0], "2.wacz": inner[0][:-30], "3.WACZ": wacz({"a.wacz": inner[1]}), "4.warc": RECORDS[2]}
    first, failure, *others = found_in(wacz(members), "all.wacz")
    assert [each.url for each in (first, *others)] == URLS[:3]
    assert str(failure.error).startswith("2.wacz: not a whole WACZ")


def test_wacz_files_nest_only_so_deep(found_in):
    data = ARCHIVES["a.wacz"]
    for _ in range(10):
        data = wacz({"a.wacz": data})
    [failure] = found_in(data, "a.wacz")
    assert "nested more than" in str(failure.error)


def test_a_nested_wacz_that_would_fill_the_disk_is_refused(found_in, monkeypatch):
    monkeypatch.setattr("md2rdf.sources.archives._ALWAYS_UNPACKED", 1000)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("a.wacz", bytes(1_000_000))
    [failure] = found_in(file.getvalue(), "a.wacz")
    assert "times its size" in str(failure.error)
