"""Only what changed is redone, and the result is that of a fresh run."""

import gzip
import json
import shutil

import pytest

import md2rdf
from md2rdf.batches import plan
from tests.batches.support import names, product, quads, times
from tests.support import BASE, meta, run, warc


@pytest.fixture
def inputs(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out"


def test_pages_that_are_added_changed_or_deleted(inputs, output, monkeypatch):
    monkeypatch.setattr(plan, "_PAGES_PER_SHARD", 2)

    def shards_redone():
        before = times(output)
        totals = md2rdf.batch(inputs, output=output)["totals"]
        assert totals["pages"] == len(names(output))
        return len(times(output).items() - before.items())

    for name in "bcdefg":
        (inputs / f"{name}.html").write_text(product(name))
    assert (shards_redone(), shards_redone()) == (3, 0)
    (inputs / "a.html").write_text(product("a"))
    assert (shards_redone(), names(output)) == (1, list("abcdefg"))
    (inputs / "d.html").write_text(product("dd"))
    assert (shards_redone(), names(output)) == (1, ["a", "b", "c", "dd", "e", "f", "g"])
    (inputs / "d.html").unlink()
    assert (shards_redone(), names(output)) == (1, list("abcefg"))


def test_work_is_never_deleted_for_an_input_that_was_left_out(inputs, output):
    (inputs / "a.warc").write_bytes(warc([(BASE, product("a"))]))
    for name in "bc":
        (inputs / f"{name}.html").write_text(product(name))
    md2rdf.batch(inputs, output=output)
    for fewer, base in (([inputs / "a.warc", inputs / "b.html"], None), ([inputs], BASE)):
        with pytest.raises(md2rdf.StoreError, match="other inputs"):
            md2rdf.batch(*fewer, output=output, base=base)
    (inputs / "a.warc").unlink()
    with pytest.raises(md2rdf.StoreError, match=r"a\.warc"):
        md2rdf.batch(inputs, output=output)
    assert names(output) == list("abc")


def test_a_mistyped_input_can_be_corrected(inputs, output):
    (inputs / "a.warc").write_bytes(warc([(BASE, product("a"))]))
    assert not md2rdf.batch(inputs / "aa.warc", output=output)["complete"]
    assert md2rdf.batch(inputs / "a.warc", output=output)["totals"]["inputs_failed"] == 0


def test_the_last_capture_of_a_url_wins(inputs, output):
    def archive(name, *captures):
        (inputs / name).write_bytes(warc((BASE + path, html) for path, html in captures))

    def check(expected, *archives):
        archives = archives or [inputs]
        totals = md2rdf.batch(*archives, output=output, validate=True)["totals"]
        question = "SELECT ?name { ?thing schema:name ?name } ORDER BY ?name"
        for source in (archives, [output]):
            assert [row["name"] for row in md2rdf.query(question, *source)] == expected
        assert (names(output), totals["quads"]) == (expected, len(quads(output)))
        findings = [line for file in output.glob("*.findings.jsonl") for line in file.read_text().splitlines()]
        assert len(findings) == sum(totals["by_code"].values()) == expected.count("old")
        assert totals["by_type"] == {"https://schema.org/Product": len(expected)}
        return totals["skipped"]["captured again later"]

    old = product("old", meta("colour", "red"))
    archive("a.warc", ("1", old), ("1", product("next")), ("2", old), ("3", old), ("4", product("only")))
    assert check(["next", "old", "old", "only"]) == 1
    archive("b.warc", ("2", product("later")), ("3", "<p>Gone"))
    assert check(["later", "next", "only"]) == 3
    before = times(output)
    assert (check(["later", "next", "only"]), times(output)) == (3, before)
    assert check(["next", "old", "old", "only"], inputs / "b.warc", inputs / "a.warc") == 3
    archive("b.warc", ("4", product("last")))
    assert check(["last", "next", "old", "old"]) == 2


NAMES = [f"{number:03}" for number in range(60)]


@pytest.mark.parametrize("gzipped", [True, False])
def test_a_large_archive_is_split(inputs, output, monkeypatch, gzipped):
    monkeypatch.setattr(plan, "_SMALLEST_RANGE", 3000)
    (inputs / "a.warc").write_bytes(warc([(BASE + name, product(name)) for name in NAMES], gzipped))
    shards = md2rdf.batch(inputs, output=output)["shards"]
    joined = gzip.decompress(b"".join((output / shard).read_bytes() for shard in shards)).decode()
    assert (len(shards) > 4, joined) == (True, run("convert", inputs, "--to", "nq").stdout)

    (output / shards[2]).unlink()
    before = times(output)
    monkeypatch.setattr(plan, "_SMALLEST_RANGE", 5000)
    assert md2rdf.batch(inputs, output=output)["shards"] == shards
    assert (names(output), times(output).items() > before.items()) == (NAMES, True)

    (inputs / "a.warc").write_bytes(warc([(BASE, product("new"))], gzipped))
    md2rdf.batch(inputs, output=output)
    assert names(output) == ["new"]


def test_an_archive_inside_an_archive_does_not_mislead_the_split(inputs, output, monkeypatch):
    monkeypatch.setattr(plan, "_SMALLEST_RANGE", 3000)
    inner = warc([(BASE + "inner" + name, product("inner")) for name in NAMES], gzipped=False)
    pages = [(BASE + name, product(name)) for name in NAMES]
    download = (BASE, inner, {"Content-Type": "application/warc"})
    (inputs / "a.warc").write_bytes(warc([*pages[:30], download, *pages[30:]], gzipped=False))
    manifest = md2rdf.batch(inputs, output=output)
    assert (names(output), manifest["totals"]["inputs_failed"], len(manifest["shards"]) > 1) == (NAMES, 0, True)
    before = times(output)
    assert (md2rdf.batch(inputs, output=output), times(output)) == (manifest, before)
    assert json.loads((output / "manifest.json").read_bytes()) == manifest


def test_the_folder_holds_paths_only_as_typed_and_resumes_from_another_working_folder(inputs, output, monkeypatch):
    (inputs / "site/deep").mkdir(parents=True)
    for name in ("a", "deep/b"):
        (inputs / f"site/{name}.html").write_text(product(name))
    (inputs / "site/broken.warc").write_text("no archive")
    (inputs / "site/binary.html").write_bytes(b"%PDF-")
    monkeypatch.chdir(inputs)
    md2rdf.batch("site", "site/missing.html", output=output, validate=True, table="Product", jobs=1)
    files = [path for path in output.rglob("*") if path.is_file()]
    stored = b"".join(
        gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes() for path in files
    )
    assert b"site/deep/b.html" in stored
    assert inputs.parent.name.encode() not in stored

    shutil.rmtree(inputs / "site/deep")
    monkeypatch.chdir(inputs / "site")
    md2rdf.batch(".", output=output, validate=True, table="Product", jobs=1)
    assert names(output) == ["a"]
