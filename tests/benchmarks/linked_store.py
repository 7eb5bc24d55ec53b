"""What load --link costs beside load, on real pages and on a batch's shards: python -m tests.benchmarks.linked_store

An argument sets the number of made-up pages in the shards.
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import command_cost
from tests.support import real_pages, script, warc

MOST = 2
PAGES_A_SITE = 500


def made_up_page(number):
    site = f"https://site{number // PAGES_A_SITE}.example/"
    owner = {"@type": "OnlineStore", "@id": site + "#store", "name": f"Store at {site}", "url": site}
    owner["address"] = {"@type": "PostalAddress", "streetAddress": "1 Quay", "addressLocality": "Harbour"}
    if number % 2:
        offer = {"@type": "Offer", "price": f"{number % 90 + 9}.50", "priceCurrency": "EUR", "seller": owner}
        thing = {"@type": "Product", "name": f"Pot {number}", "sku": f"P{number}", "brand": f"Make {number % 40}"}
        thing["offers"] = offer
    else:
        thing = {"@type": "BlogPosting", "headline": f"Note {number}", "datePublished": "2026-03-04"}
        thing |= {"author": {"@type": "Person", "name": f"Writer {number % 14}"}, "publisher": owner}
    return f"{site}{number}/", script({**thing, "url": f"{site}{number}/"})


def ratio(name, source):
    seconds = {}
    for options in ((), ("--link",)):
        with tempfile.TemporaryDirectory() as store:
            seconds[options], memory = command_cost("load", source, "--store", store, *options)
            disk = sum(file.stat().st_size for file in Path(store).rglob("*")) / 1e6
        command = " ".join(["load", *options])
        print(f"{name}, {command}: {seconds[options]:.1f} s of CPU, {memory:.0f} MB, {disk:.0f} MB on disk", flush=True)
    print(f"{name}: {(times := seconds['--link',] / seconds[()]):.2f} times")
    return times


def main(pages=5000):
    with tempfile.TemporaryDirectory() as scratch:
        real, made_up, shards = (Path(scratch, name) for name in ("real.warc.gz", "made-up.warc.gz", "shards"))
        real.write_bytes(warc(real_pages()))
        made_up.write_bytes(warc(map(made_up_page, range(pages))))
        command_cost("batch", made_up, "-o", shards)
        return int(max(ratio("real pages", real), ratio(f"shards of {pages:,} made-up pages", shards)) > MOST)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
