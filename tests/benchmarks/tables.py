"""What md2rdf table costs on the real pages, and its memory at ten times as many: python -m tests.benchmarks.tables"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import command_cost, peak_megabytes
from tests.support import MD2RDF, real_pages, warc

MOST = 1.5
TURNS = 3
COLUMNS = ["--columns", "name,rating,minutes,recipeIngredient[],steps[]"]
CONVERT = "convert --mode clean"
TABLES = {
    "products": ["Product", "Product --per offer"],
    "recipes": ["Recipe", f"Recipe {' '.join(COLUMNS)}"],
    "articles": ["Article"],
}
ALONE = ["--jobs", "1", "-q"]


def worst_ratio(archive, tables):
    """The commands take turns, so that a drift in speed hits all alike."""
    commands = [CONVERT, *(f"table --main {each}" for each in tables)]
    turns = [[command_cost(*command.split(), archive).seconds for command in commands] for _ in range(TURNS)]
    best = [min(seconds) for seconds in zip(*turns, strict=True)]
    for command, seconds in zip(commands, best, strict=True):
        print(f"{archive.stem}, {command}: {seconds:.2f} s of CPU, {seconds / best[0]:.2f} times")
    return max(best) / best[0]


def archive_of(kind, folder):
    """Only the pages of one kind, so that nearly every page gives a row."""
    archive = Path(folder) / f"{kind}.warc"
    archive.write_bytes(warc(real_pages(lambda row: row["path"].startswith(kind)), gzipped=False))
    return archive


def memory(archive):
    for suffix, columns in [("csv", COLUMNS), ("csv", []), ("parquet", []), ("xlsx", [])]:
        command = [*MD2RDF, "table", "Recipe", *columns, *ALONE, "-o", archive.with_name(f"table.{suffix}")]
        once, tenfold = (peak_megabytes(*command, *[archive] * times) for times in (1, 10))
        print(f"{suffix}, {'named' if columns else 'all'} columns: {once:.0f} MB, and {tenfold:.0f} MB at ten times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        ratio = max(worst_ratio(archive_of(kind, folder), tables) for kind, tables in TABLES.items())
        memory(archive_of("recipes", folder))
    sys.exit(0 if ratio <= MOST else f"table costs more than {MOST} times convert")
