"""Loading a site again, and what the notes on a query cost: python -m tests.benchmarks.store"""

import re
import tempfile
import time
import warnings
from dataclasses import replace
from pathlib import Path

import md2rdf
from md2rdf.sparql.hints import variable_hints
from md2rdf.sparql.probes import probes_for
from md2rdf.sparql.query import prepare_here
from md2rdf.sparql.sums import SumEdits
from md2rdf.sparql.syntax.tree import parse
from tests.benchmarks.measuring import cpu_seconds
from tests.support import ROOT, SHARED, script

PAGES = 5000


def write_page(site, number, price=10):
    offer = {"@type": "Offer", "price": price, "priceCurrency": "EUR", "availability": "InStock"}
    brand = {"@type": "Brand", "@id": "https://shop.example/#brand", "name": "Acme"}
    product = {"@type": "Product", "name": f"Kettle {number}", "sku": f"K{number}", "brand": brand, "offers": offer}
    (site / f"{number}.html").write_text(script(product))


def loading_again(scratch):
    site, folder = scratch / "site", scratch / "store"
    site.mkdir()

    def load(label):
        start = time.process_time()
        with md2rdf.Store(folder) as store:
            report = store.load(site, base="https://shop.example/", sync=True)
        megabytes = sum(file.stat().st_size for file in folder.rglob("*")) / 1e6
        print(f"{label}: {time.process_time() - start:.1f} s, {megabytes:.1f} MB; {report}")

    for number in range(PAGES):
        write_page(site, number)
    load("First load")
    load("Second load")
    for number in range(PAGES // 100):
        write_page(site, number, price=11)
        (site / f"{PAGES - 1 - number}.html").unlink()
    load("With 1% changed and 1% gone")


def notes_on_queries(scratch):
    """What finding the probes takes, and what running them adds."""

    def find_probes(text):
        tree = parse(text)
        return variable_hints(tree), probes_for(tree, text), SumEdits(tree, text).probes()

    with md2rdf.Store(scratch / "real") as store:
        store.load(SHARED / "pages", provenance=True, on_error=print)
    with md2rdf.Store(scratch / "real", read_only=True) as store:

        def answer(query):
            store._dataset.answer(query).collected()

        for text in re.findall(r"```sparql\n(.*?)```", (ROOT / "docs/guides/cookbook.md").read_text(), re.DOTALL):
            query = prepare_here(text)
            bare = replace(query, runnable=query.runnable._replace(probes=[]))
            without, seconds = (cpu_seconds(answer, each, turns=5) for each in (bare, query))
            added = cpu_seconds(find_probes, text) + (seconds - without if query.runnable.probes else 0)
            print(f"{without * 1000:6.1f} ms, and {added * 1000:4.1f} ms for notes: {' '.join(text.split())[:60]}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as path:
        loading_again(Path(path))
        notes_on_queries(Path(path))
