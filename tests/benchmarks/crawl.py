"""md2rdf batch on over 2 GB of gzipped WARC made from the real pages: python -m tests.benchmarks.crawl"""

import gzip
import json
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
import pyoxigraph as ox
import turbohtml
from fastwarc.warc import ArchiveIterator

from tests.benchmarks.measuring import family_megabytes
from tests.support import MD2RDF, real_pages, warc

FILES = 60


def copy_of(pages, number):
    """An archive with URLs of its own, since a batch keeps only the last capture of each."""
    return warc((url.replace("://", f"://copy{number}.", 1), html) for url, html in pages)


def read_and_parse(files):
    start = time.perf_counter()
    for path in files:
        with path.open("rb") as file:
            for record in ArchiveIterator(file):
                turbohtml.parse(record.reader.read())
    return time.perf_counter() - start


def batch(files, output, workers):
    """Wall seconds, with start-up, and the peak of all its processes' memory together."""
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen([*MD2RDF, "batch", *files, "-o", output, "--jobs", str(workers), "-q"])
    while True:
        try:
            assert process.wait(1) == 0
            return time.perf_counter() - start, peak
        except subprocess.TimeoutExpired:
            peak = max(peak, family_megabytes(psutil.Process(process.pid)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder, pages = Path(name), list(real_pages())
        files = [folder / f"{number}.warc.gz" for number in range(FILES)]
        for number, path in enumerate(files):
            path.write_bytes(copy_of(pages, number))
        size = sum(path.stat().st_size for path in files)
        half = read_and_parse(files[: FILES // 2])  # half before and half after, against drift
        one, peak = batch(files, folder / "one", 1)
        bare = half + read_and_parse(files[FILES // 2 :])
        two, _ = batch(files, folder / "two", 2)
        _, small_peak = batch(files[: FILES // 10], folder / "tenth", 1)
        totals = json.loads((folder / "one/manifest.json").read_bytes())["totals"]
        parsed = sum(
            1
            for shard in folder.glob("one/*.nq.gz")
            for _ in ox.parse(gzip.decompress(shard.read_bytes()), ox.RdfFormat.N_QUADS)
        )
        print(f"{size / 1e9:.2f} GB of WARC, {totals['bytes'] / 1e9:.1f} GB of HTML, {totals['pages']} pages")
        print(f"reading and parsing: {bare:.0f} s; one worker: {one:.0f} s, {bare / one:.0%} of that speed")
        print(f"{one / totals['pages'] * 1000:.2f} ms a page; two workers: {two:.0f} s, {one / two:.2f} times as fast")
        print(f"memory: {peak:.0f} MB, and {small_peak:.0f} MB at a tenth of the size")
        print(f"pyoxigraph parses {parsed} of {totals['quads']} quads")
