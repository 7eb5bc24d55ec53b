import errno
import itertools
import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

import md2rdf
from md2rdf.sources.source import Source
from tests.batches.support import crawl, names, product, quads, times
from tests.support import BASE, MD2RDF, run, wait_until, warc


def test_a_page_that_raises_costs_only_itself(tmp_path, monkeypatch):
    read = Source.record
    monkeypatch.setattr(
        Source, "record", lambda source, options: 1 / 0 if source.url.endswith("/1") else read(source, options)
    )
    totals = md2rdf.batch(crawl(tmp_path / "in", 1, 3), output=tmp_path / "out")["totals"]
    assert totals.items() >= {"pages": 3, "pages_with_data": 2, "pages_failed": 1}.items()


def test_a_page_that_kills_its_worker_costs_only_itself(tmp_path):
    (tmp_path / "main.py").write_text(
        "import os, md2rdf\n"
        "from md2rdf.sources.source import Source\n"
        "read = Source.record\n"
        "Source.record = lambda source, options: os._exit(9) if source.url.endswith('0.example/1') "
        "else read(source, options)\n"
        "if __name__ == '__main__':\n"
        "    md2rdf.batch('in', output='out', jobs=2)\n"
    )
    crawl(tmp_path / "in", 2, 3)
    subprocess.run([sys.executable, "main.py"], cwd=tmp_path, check=True)
    [failure] = map(json.loads, (tmp_path / "out/failures.jsonl").read_text().splitlines())
    assert (failure["url"], "died" in failure["error"]) == ("https://h0.example/1", True)
    assert len(quads(tmp_path / "out")) == 5 * 21


def test_a_disk_that_fills_at_any_write_stops_clearly_and_resumes(tmp_path, monkeypatch):
    for name in "ab":
        (tmp_path / f"{name}.warc").write_bytes(warc([(BASE, product(name)), (BASE + name, product(name * 2))]))

    def batch(output):
        return md2rdf.batch(tmp_path / "a.warc", tmp_path / "b.warc", output=output, table="Product", columns="name")

    def full_after(writes):
        def sync(descriptor):
            if next(writes, None) is None:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        monkeypatch.setattr(os, "fsync", sync)

    counter = itertools.count()
    full_after(counter)
    expected = batch(tmp_path / "undisturbed")
    for room in range(next(counter)):
        output = tmp_path / str(room)
        full_after(iter(range(room)))
        with pytest.raises(md2rdf.OutputError, match="No space"):
            batch(output)
        assert not list(output.rglob("*.tmp"))
        full_after(itertools.count())
        assert (batch(output), names(output), len(times(output, "*.parquet"))) == (expected, ["aa", "b", "bb"], 2)


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
def test_a_run_that_cannot_write_stops_clearly_and_resumes(tmp_path):
    import resource

    arguments = ["batch", crawl(tmp_path / "in", 2, 1500), "-o", tmp_path / "out", "--jobs", "1"]
    done = run(*arguments, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
    assert ("cannot write" in done.stderr, quads(tmp_path / "out")) == (True, [])
    run(*arguments)
    assert len(quads(tmp_path / "out")) == 2 * 1500 * 21


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(*command, stderr=subprocess.DEVNULL):
            process = stack.enter_context(subprocess.Popen(list(map(str, command)), stderr=stderr, cwd=tmp_path))
            stack.callback(process.kill)
            return process

        yield start


def cluster(start, folder, workers):
    """Its address and its workers."""
    dask, file = [sys.executable, "-m", "dask"], folder / "scheduler.json"
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
    start(*dask, "scheduler", "--port", "0", *loopback)
    wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
    started = [start(*dask, "worker", "--nthreads", "1", "--no-nanny", *loopback) for _ in range(workers)]
    return json.loads(file.read_text())["address"], started


@pytest.mark.skipif(sys.platform == "win32", reason="the signals are POSIX's")
def test_a_killed_worker_an_interrupt_and_a_killed_driver_lose_and_duplicate_nothing(tmp_path, start):
    source, output = crawl(tmp_path / "in", 24, 400), tmp_path / "out"
    address, workers = cluster(start, tmp_path, 2)
    arguments = ["batch", source, "-o", output, "--scheduler", address]
    driver = start(*MD2RDF, *arguments, stderr=subprocess.PIPE)
    wait_until(lambda: len(times(output)) >= 2)
    workers[0].kill()
    wait_until(lambda: len(times(output)) >= 5)
    driver.send_signal(signal.SIGINT)
    assert (b"Traceback" in driver.stderr.read(), driver.wait() != 0) == (False, True)
    driver = start(*MD2RDF, *arguments)
    wait_until(lambda: len(times(output)) >= 10)
    driver.kill()
    assert (driver.wait(), len(times(output)) < 24) == (-signal.SIGKILL, True)
    run(*arguments)
    run("batch", source, "-o", tmp_path / "undisturbed", "--jobs", "2")
    assert len(quads(output)) == 24 * 400 * 21
    assert quads(output) == quads(tmp_path / "undisturbed")
    assert (output / "manifest.json").read_bytes() == (tmp_path / "undisturbed/manifest.json").read_bytes()
