import gzip
import json
import os
import subprocess
import sys
import zlib

import pytest

import md2rdf
from tests.batches.support import crawl, names, product, quads
from tests.site import response
from tests.support import BASE, EXAMPLES, item, meta, run, triples, warc

DEEP = "<p itemscope>" + "<b itemprop=a itemscope>" * 300


def test_a_run_its_totals_and_resuming(tmp_path):
    source, output = crawl(tmp_path / "in", 2, 3), tmp_path / "out"
    mixed = warc(
        [(BASE, item("Offer", meta("price", "$1"))), (BASE + "2", DEEP), (BASE + "3", "<p>"), (BASE, "", {}, "404 No")]
    )
    (source / "cut.warc.gz").write_bytes(mixed + warc([(BASE, "<p>")])[:-30])
    arguments = ["batch", source, EXAMPLES, "-o", output, "--jobs", "2", "--validate"]
    run(*arguments, status=2)
    manifest = json.loads((output / "manifest.json").read_bytes())
    totals = manifest["totals"]
    assert (manifest["format_version"], manifest["complete"], len(manifest["shards"])) == (3, True, 4)
    assert (
        totals.items()
        >= {"pages": 13, "pages_with_data": 11, "pages_not_parsed": 1, "pages_failed": 1, "inputs_failed": 1}.items()
    )
    assert (totals["skipped"], totals["by_host"]["h0.example"], totals["by_syntax"]["rdfa"]) == (
        {"not successful": 1},
        3,
        5,
    )
    assert (totals["by_type"]["https://schema.org/Offer"], totals["by_code"]) == (
        8,
        {"bad-price": 2, "unknown-property": 1},
    )
    assert len(triples("\n".join(quads(output)), "nq")) == totals["quads"]
    assert quads(output) == sorted(run("convert", source, EXAMPLES, "--to", "nq", status=2).stdout.splitlines())
    assert [json.loads(line)["url"] for line in (output / "failures.jsonl").read_text().splitlines()] == [
        BASE + "2",
        None,
    ]
    assert sum(len(file.read_text().splitlines()) for file in output.glob("*.findings.jsonl")) == 3

    before, (lost, *others) = quads(output), sorted(output.glob("*.nq.gz"))
    times = [shard.stat().st_mtime_ns for shard in others]
    lost.unlink()
    run(*arguments, status=2)
    assert (quads(output), [shard.stat().st_mtime_ns for shard in others]) == (before, times)
    assert 'mode was "plain"' in run(*arguments, "--mode", "clean", status=2).stderr
    assert "other inputs" in run("batch", source, "-o", output, "--validate", status=2).stderr
    assert run("query", "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }", output).stdout.split()[1] == str(len(before))


def test_a_list_of_remote_paths_and_a_retry_of_what_was_unreachable(site, tmp_path):
    (tmp_path / "warc.paths.gz").write_bytes(gzip.compress(b"a/0.warc.gz\na/1.warc.gz\n"))
    arguments = [
        "batch",
        "--paths",
        tmp_path / "warc.paths.gz",
        "--prefix",
        site.url,
        "-o",
        tmp_path / "out",
        "--jobs",
        "1",
    ]
    for number, status in ((0, 2), (1, 0)):
        site.add(f"/a/{number}.warc.gz", response(warc([(f"{BASE}{number}", item("Thing"))])))
        site.visits.clear()
        run(*arguments, status=status)
        assert len(quads(tmp_path / "out")) == number + 1
    assert not site.requests_for("/a/0.warc.gz")


def test_local_workers_open_no_network_socket(tmp_path):
    """Every Python process of the run is stopped from connecting elsewhere, and says where it would have."""
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "def hook(event, arguments):\n"
        "    if event in ('socket.connect', 'socket.bind', 'socket.sendto') and isinstance(arguments[1], tuple):\n"
        f"        print(arguments[1][0], file=open({str(tmp_path / 'addresses')!r}, 'a'), flush=True)\n"
        "        if event != 'socket.bind' and arguments[1][0] != '127.0.0.1':\n"
        "            raise OSError('not loopback')\n"
        "sys.addaudithook(hook)\n"
    )
    (tmp_path / "main.py").write_text(
        f"import md2rdf\nif __name__ == '__main__':\n    print(md2rdf.batch({str(EXAMPLES)!r}, "
        "output='out', jobs=2)['totals']['quads'])"
    )
    done = subprocess.run(
        [sys.executable, "main.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (done.stdout, done.stderr) == ("47\n", "")
    assert not (tmp_path / "addresses").exists()


def test_python_starts_no_process_unless_asked(tmp_path, monkeypatch):
    monkeypatch.setattr("multiprocessing.process.BaseProcess.start", lambda process: pytest.fail("a process"))
    assert md2rdf.batch(crawl(tmp_path / "in", 2, 1), output=tmp_path / "out")["totals"]["pages"] == 2


def test_a_shard_with_no_quads_is_still_gzip(tmp_path):
    (tmp_path / "a.html").touch()
    [shard] = md2rdf.batch(tmp_path / "a.html", output=tmp_path / "out")["shards"]
    assert zlib.decompress((tmp_path / "out" / shard).read_bytes(), wbits=31) == b""


def test_what_to_check_is_chosen_as_for_validate_and_counts_for_resuming(tmp_path):
    (tmp_path / "a.html").write_text(product("a", meta("colour", "red") + meta("nmae", "a")))
    shapes = tmp_path / "shapes.ttl"
    shapes.write_text(
        "@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix : <https://schema.org/> .\n"
        "[] sh:targetClass :Product ; sh:property [ sh:path :sku ; sh:minCount 1 ] ."
    )
    checking = ["--profile", "rich-results", "--shapes", shapes, "--ignore", "unknown-property:colour"]
    arguments = ["batch", tmp_path / "a.html", "-o", tmp_path / "out", "--jobs", "1", *checking]
    assert "need --validate" in run(*arguments, status=2).stderr
    run(*arguments, "--validate")
    [findings] = (tmp_path / "out").glob("*.findings.jsonl")
    found = [json.loads(line) for line in findings.read_text("utf-8").splitlines()]
    report = json.loads(run("validate", tmp_path / "a.html", "--format", "json", *checking, status=1).stdout)
    assert [each["message"] for each in found] == [each["message"] for each in report["pages"][0]["findings"]]
    assert {"custom-shape", "missing-required", "unknown-property"} <= {each["code"] for each in found}
    same = {"validate": True, "profile": "rich-results", "shapes": shapes, "ignore": "unknown-property:colour"}
    md2rdf.batch(tmp_path / "a.html", output=tmp_path / "out", **same)
    for name, other in {"profile": "schemaorg", "ignore": (), "format": "xhtml", "base": "canonical"}.items():
        with pytest.raises(md2rdf.StoreError, match="other options"):
            md2rdf.batch(tmp_path / "a.html", output=tmp_path / "out", **same | {name: other})
    shapes.write_text(shapes.read_text().replace(":sku", ":gtin"))
    with pytest.raises(md2rdf.StoreError, match="shapes was"):
        md2rdf.batch(tmp_path / "a.html", output=tmp_path / "out", **same)


def test_data_files_and_canonical_urls(tmp_path):
    (tmp_path / "a.nq").write_text("".join(f'<urn:s> <https://schema.org/name> "{n}" <urn:g{n}> .\n' for n in "ab"))
    (tmp_path / "c.jsonld").write_text('{"@context": "https://schema.org", "name": "c"}')
    (tmp_path / "d.html").write_text(f'<link rel="canonical" href="{BASE}">' + product("d"))
    manifest = md2rdf.batch(*tmp_path.iterdir(), output=tmp_path / "out", base="canonical")
    assert (manifest["totals"]["pages"], names(tmp_path / "out")) == (4, list("abcd"))
    assert {line.split()[-2] for line in quads(tmp_path / "out")} > {"<urn:ga>", "<urn:gb>"}


def test_a_password_is_kept_nowhere(site, tmp_path):
    site.add("/a.warc", response(warc([(BASE, product("a"))])[:-9]))
    for _ in range(2):
        md2rdf.batch(site.url.replace("//", "//ada:secret@") + "/a.warc", output=tmp_path)
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*.json*"))
    assert (b"/a.warc" in stored, b"secret" in stored) == (True, False)


def test_a_later_format_is_refused(tmp_path):
    (tmp_path / "manifest.json").write_text('{"format_version": 4}')
    with pytest.raises(md2rdf.StoreError, match="Upgrade"):
        md2rdf.batch(EXAMPLES, output=tmp_path)


def test_today_decides_what_has_expired_and_counts_for_resuming(tmp_path):
    offer = item("Offer", meta("price", "1") + meta("priceCurrency", "EUR") + meta("priceValidUntil", "2090-01-01"))
    (tmp_path / "a.html").write_text(item("Product", meta("name", "a") + offer.replace("<div", "<div itemprop=offers")))
    arguments = ["batch", tmp_path / "a.html", "-o", tmp_path / "out", "--jobs", "1", "--today", "2091-01-01"]
    assert "need --validate" in run(*arguments, status=2).stderr
    run(*arguments, "--validate", "--profile", "rich-results")

    def by_code(output, today):
        keywords = {"validate": True, "profile": "rich-results", "today": today}
        return md2rdf.batch(tmp_path / "a.html", output=tmp_path / output, **keywords)["totals"]["by_code"]

    assert "expired" in by_code("out", "2091-01-01")
    assert "expired" not in by_code("earlier", "2089-01-01")
    with pytest.raises(md2rdf.StoreError, match="today was"):
        by_code("out", "2089-01-01")
