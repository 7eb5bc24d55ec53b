import errno
import gzip
import json
import os
import signal
import subprocess
import sys
import zlib
from contextlib import ExitStack

import pytest

import md2rdf
from md2rdf.batches.plan import plan
from md2rdf.batches.work import RECORDS, SCRATCH, Job, convert_unit
from md2rdf.pages.options import checked_options
from md2rdf.sources.source import Source
from tests.site import answer
from tests.support import BASE, EXAMPLES, MD2RDF, item, meta, run, triples, wait_until, warc

DEEP = "<p itemscope>" + "<b itemprop=a itemscope>" * 300


def quads(folder):
    return sorted(
        gzip.decompress(b"".join(shard.read_bytes() for shard in folder.glob("*.nq.gz"))).decode().splitlines()
    )


def crawl(folder, files, pages):
    folder.mkdir()
    for file in range(files):
        html = item("Offer", "".join(meta("name", n) for n in range(20)))
        (folder / f"{file}.warc.gz").write_bytes(warc((f"https://h{file}.example/{n}", html) for n in range(pages)))
    return folder


def test_a_run_its_totals_and_resuming(tmp_path):
    source, output = crawl(tmp_path / "in", 2, 3), tmp_path / "out"
    mixed = warc(
        [(BASE, item("Offer", meta("price", "$1"))), (BASE + "2", DEEP), (BASE, "<p>"), (BASE, "", {}, "404 No")]
    )
    (source / "cut.warc.gz").write_bytes(mixed + warc([(BASE, "<p>")])[:-30])
    arguments = ["batch", source, EXAMPLES, "-o", output, "--workers", "2", "--validate"]
    run(*arguments, status=2)
    manifest = json.loads((output / "manifest.json").read_bytes())
    totals = manifest["totals"]
    assert (manifest["format_version"], manifest["complete"], len(manifest["shards"])) == (1, True, 4)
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
        "--workers",
        "1",
    ]
    for number, status in ((0, 2), (1, 0)):
        site.add(f"/a/{number}.warc.gz", answer(warc([(f"{BASE}{number}", item("Thing"))])))
        site.visits.clear()
        run(*arguments, status=status)
        assert len(quads(tmp_path / "out")) == number + 1
    assert not site.asked("/a/0.warc.gz")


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
        "output='out')['totals']['quads'])"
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


@pytest.fixture
def job(tmp_path):
    for name in (RECORDS, SCRATCH):
        (tmp_path / "out" / name).mkdir(parents=True)
    return Job(tmp_path / "out", checked_options(), validate=False)


def test_a_page_that_raises_costs_only_itself(job, tmp_path, monkeypatch):
    read = Source.record
    monkeypatch.setattr(
        Source, "record", lambda source, options: 1 / 0 if source.url.endswith("/1") else read(source, options)
    )
    [unit], _ = plan([str(crawl(tmp_path / "in", 1, 3))], None)
    assert convert_unit(unit, job).items() >= {"pages_with_data": 2, "pages_failed": 1}.items()


def test_a_shard_with_no_quads_is_still_gzip(job, tmp_path):
    (tmp_path / "a.html").touch()
    [unit], _ = plan([str(tmp_path / "a.html")], None)
    convert_unit(unit, job)
    assert zlib.decompress((job.folder / f"{unit.name}.nq.gz").read_bytes(), wbits=31) == b""


def test_a_full_disk_leaves_no_part_of_a_shard(job, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    [unit], _ = plan([str(crawl(tmp_path / "in", 1, 3))], None)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(md2rdf.OutputError, match="No space"):
        convert_unit(unit, job)
    assert [path for path in job.folder.rglob("*") if path.is_file()] == []


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
def test_a_run_that_cannot_write_stops_clearly_and_resumes(tmp_path):
    import resource

    arguments = ["batch", crawl(tmp_path / "in", 2, 1500), "-o", tmp_path / "out", "--workers", "1"]
    done = run(*arguments, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
    assert ("cannot write" in done.stderr, quads(tmp_path / "out")) == (True, [])
    run(*arguments)
    assert len(quads(tmp_path / "out")) == 2 * 1500 * 21


def test_a_killed_worker_and_a_killed_driver_lose_and_duplicate_nothing(tmp_path):
    source, output, address = crawl(tmp_path / "in", 24, 600), tmp_path / "out", tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(
                subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL, cwd=tmp_path)
            )
            stack.callback(process.kill)
            return process

        def shards():
            return len(list(output.glob("*.nq.gz")))

        dask = [sys.executable, "-m", "dask"]
        loopback = [
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            address,
        ]
        start(*dask, "scheduler", "--port", "0", *loopback)
        wait_until(lambda: address.exists() and address.read_text().rstrip().endswith("}"))
        workers = [start(*dask, "worker", "--nthreads", "1", "--no-nanny", *loopback) for _ in range(2)]
        arguments = ["batch", source, "-o", output, "--scheduler", json.loads(address.read_text())["address"]]
        driver = start(*MD2RDF, *arguments)
        wait_until(lambda: shards() >= 3)
        workers[0].kill()
        wait_until(lambda: shards() >= 8)
        driver.kill()
        assert (driver.wait(), shards() < 24) == (-signal.SIGKILL, True)
        run(*arguments)
    run("batch", source, "-o", tmp_path / "undisturbed", "--workers", "2")
    assert len(quads(output)) == 24 * 600 * 21
    assert quads(output) == quads(tmp_path / "undisturbed")
    assert (output / "manifest.json").read_bytes() == (tmp_path / "undisturbed/manifest.json").read_bytes()
