"""md2rdf batch on one large WARC file, with one worker and with two: python -m tests.benchmarks.splitting [COPIES]"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.crawl import copy_of
from tests.benchmarks.measuring import wall_seconds
from tests.support import MD2RDF, real_pages

COPIES = 20


def shards(folder):
    return {shard.name: shard.read_bytes() for shard in folder.glob("*.nq.gz")}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder, pages = Path(name), list(real_pages())
        archive = folder / "crawl.warc.gz"
        with archive.open("wb") as file:
            file.writelines(copy_of(pages, number) for number in range(int(sys.argv[1]) if sys.argv[1:] else COPIES))
        seconds = {1: 0.0, 2: 0.0}
        for turn, jobs in enumerate((1, 2, 2, 1)):  # in this order against drift
            seconds[jobs] += wall_seconds(*MD2RDF, "batch", archive, "-o", folder / str(turn), "--jobs", jobs) / 2
        assert shards(folder / "0") == shards(folder / "1")
        print(f"{archive.stat().st_size / 1e6:.0f} MB in {len(shards(folder / '0'))} shards, the same for both")
        print(f"one worker: {seconds[1]:.1f} s; two: {seconds[2]:.1f} s, {seconds[1] / seconds[2]:.2f} times as fast")
