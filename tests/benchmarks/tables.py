"""What md2rdf table costs on the real pages, and its memory at ten times as many: python -m tests.benchmarks.tables"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import peak_megabytes
from tests.support import MD2RDF, real_pages, warc

MOST = 1.5
TURNS = 3
COLUMNS = ["--columns", "name,rating,minutes,recipeIngredient[],steps[]"]
ALONE = ["--jobs", "1", "-q"]


def cpu_seconds_of(*arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*MD2RDF, *map(str, arguments), *ALONE], check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def worst_ratio(archive):
    """The commands take turns, so that a drift in speed hits all alike."""
    commands = {
        "convert --mode clean": ["convert", "--mode", "clean"],
        "table Product --main": ["table", "Product", "--main"],
        "table Recipe --main": ["table", "Recipe", "--main"],
        "table Recipe --main --columns": ["table", "Recipe", "--main", *COLUMNS],
    }
    turns = [{name: cpu_seconds_of(*command, archive) for name, command in commands.items()} for _ in range(TURNS)]
    best = {name: min(turn[name] for turn in turns) for name in commands}
    ratios = {name: seconds / best["convert --mode clean"] for name, seconds in best.items()}
    for name, ratio in ratios.items():
        print(f"{name}: {best[name]:.2f} s of CPU, {ratio:.2f} times")
    return max(ratios.values())


def memory(archive):
    for suffix, columns in [("csv", COLUMNS), ("csv", []), ("parquet", []), ("xlsx", [])]:
        command = [*MD2RDF, "table", "Recipe", *columns, *ALONE, "-o", archive.with_name(f"table.{suffix}")]
        once, tenfold = (peak_megabytes(*command, *[archive] * times) for times in (1, 10))
        print(f"{suffix}, {'named' if columns else 'all'} columns: {once:.0f} MB, and {tenfold:.0f} MB at ten times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        pages = Path(folder) / "pages.warc"
        pages.write_bytes(warc(real_pages(), gzipped=False))
        ratio = worst_ratio(pages)
        memory(pages)
    sys.exit(0 if ratio <= MOST else f"table costs more than {MOST} times convert")
