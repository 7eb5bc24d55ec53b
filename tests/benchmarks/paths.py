"""Start-up, memory, growth, cleaning, validation and queries: python -m tests.benchmarks.paths"""

import logging
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

import html5lib
import rdflib

import md2rdf
from md2rdf.rdf.layout import PREFIXES
from md2rdf.vocab.schemaorg import vocabulary
from tests.benchmarks.measuring import cpu_seconds, peak_megabytes, race, wall_seconds
from tests.site import Site, response, sitemap
from tests.support import EXAMPLES, MD2RDF, SHARED, cookbook_queries, item, meta, real_pages, script, warc


def start_up():
    pairs = [
        (
            wall_seconds(*MD2RDF, "convert", EXAMPLES / "product.html"),
            wall_seconds(sys.executable, "-c", "import extruct"),
        )
        for _ in range(9)
    ]
    ours, ratio = statistics.median(pair[0] for pair in pairs), statistics.median(one / other for one, other in pairs)
    print(f"convert on a small page: {ours:.2f} s, {ratio:.2f} of the time to import extruct")


def memory(folder):
    idle, path = peak_megabytes(*MD2RDF, "convert", EXAMPLES / "product.html"), folder / "big.html"
    parse = "import sys, md2rdf.cli.convert, turbohtml; turbohtml.parse(open(sys.argv[1], 'rb').read())"

    def for_each_megabyte(page):
        size = path.write_bytes(page * (10_000_000 // len(page))) / 1e6
        return [
            (peak_megabytes(*command, path) - idle) / size
            for command in ([*MD2RDF, "convert"], [sys.executable, "-c", parse])
        ]

    real = sorted(for_each_megabyte(html) for _, html in real_pages(every=25))
    dense = for_each_megabyte(item("Product", "<b itemprop=name>Kettle</b>" + meta("sku", 1)).encode())
    for name, (ours, bare) in {
        "the median real page": real[len(real) // 2],
        "the worst": real[-1],
        "only items": dense,
    }.items():
        print(f"memory for each MB of {name}: {ours:.1f} MB, where the parse alone takes {bare:.1f}")
    print(f"{sum(ours > 10 for ours, _ in real)} of {len(real)} real pages take over 10")


def growth():
    def events(count):
        return item("Event", "".join(meta("startDate", f"day {n}") + "\n" for n in range(count)))

    def both(count):
        return "".join(
            item("Product", meta("name", n)) + script({"@type": "Product", "name": str(n)}) for n in range(count)
        )

    jobs = {
        "convert": (both, 2000, lambda html: md2rdf.extract(html).serialize()),
        "clean, merge and provenance": (
            both,
            500,
            lambda html: md2rdf.extract(html, mode="clean", merge=True, provenance=True),
        ),
        "validate bad values on one item": (events, 160, lambda html: md2rdf.validate(md2rdf.extract(html))),
        "validate for rich results": (both, 30, lambda html: md2rdf.validate(md2rdf.extract(html), "rich-results")),
    }
    for name, (make, count, job) in jobs.items():
        small, large = (cpu_seconds(job, make(size), turns=2) for size in (count, count * 10))
        print(f"{name}, ten times the size: {large / small:.1f} times as long ({large:.2f} s)")


def cleaning_and_validation():
    modes = {
        mode: lambda html, url, mode=mode: md2rdf.extract(html, url, mode=mode).serialize("nt")
        for mode in ("plain", "clean")
    }
    seconds = race(real_pages(), modes)
    print(f"clean takes {seconds['clean'] / seconds['plain']:.2f} times as long as plain")
    runners = {
        "ours": lambda html, url: md2rdf.validate(md2rdf.extract(html, url)),
        "html5lib": lambda html, url: html5lib.parse(html),
    }
    times = [race([page], runners, turns=1) for page in real_pages(lambda row: row["microdata"] or row["jsonld"], 8)]
    ours, ratio = (
        statistics.median(map(figure, times))
        for figure in (lambda each: each["ours"], lambda each: each["html5lib"] / each["ours"])
    )
    print(f"reading and validating a page: {ours * 1000:.0f} ms, {ratio:.1f} times as fast as html5lib's parse")


def flat_memory(folder):
    pages = list(real_pages(every=5))
    for turns in (1, 10):
        (folder / "pages.warc").write_bytes(
            warc(((f"{url}#{n}", html) for n in range(turns) for url, html in pages), False)
        )
        peak = peak_megabytes(*MD2RDF, "validate", folder / "pages.warc", "-o", folder / "report.html")
        print(f"validating {turns * len(pages)} real pages: {peak:.0f} MB")
    page = response(item("Offer", meta("price", "$1")) + "<p>text</p>" * 20_000, Cache_Control="max-age=3600")
    with Site() as site:
        for count in (50, 500, 500):
            listed = site.add("/sitemap.xml", sitemap(site.add(f"/{count}/{n}", page) for n in range(count)))
            site.visits.clear()
            options = ["--delay", 0, "--cache-dir", folder / "cache", "-o", folder / "report.html"]
            peak = peak_megabytes(*MD2RDF, "validate", "--sitemap", listed, *options)
            print(f"auditing a sitemap of {count} pages: {peak:.0f} MB, {len(site.visits)} requests")


def queries(folder):
    dataset, schema = rdflib.Dataset(default_union=True), rdflib.Namespace(PREFIXES["schema"])
    union, in_memory = rdflib.Graph(), md2rdf.Store()
    with md2rdf.Store(folder / "store") as store:
        for page in md2rdf.read(SHARED / "pages", mode="clean", provenance=True):
            store.add(page)
            in_memory.add(page)
            graph = page.graph()
            union += graph
            named = dataset.graph(rdflib.URIRef(page.url))
            named += graph
    for name, parents in vocabulary().parents.items():
        for parent in parents:
            union.add((schema[name], rdflib.RDFS.subClassOf, schema[parent]))
    seconds = Counter()
    with md2rdf.Store(folder / "store", read_only=True) as store:
        for query in cookbook_queries():
            peer = dataset if "GRAPH" in query else union
            seconds["on disk"] += cpu_seconds(store.query, query)
            seconds["in memory"] += cpu_seconds(in_memory.query, query)
            seconds["rdflib"] += cpu_seconds(lambda text, graph: list(graph.query(text, initNs=PREFIXES)), query, peer)
    for name in ("on disk", "in memory"):
        print(
            f"the cookbook, {name}: {seconds[name]:.2f} s, {seconds['rdflib'] / seconds[name]:.1f} times rdflib's speed"
        )


if __name__ == "__main__":
    logging.disable()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        parts = {
            "start-up": start_up,
            "memory": lambda: memory(folder),
            "growth": growth,
            "cleaning": cleaning_and_validation,
            "flat-memory": lambda: flat_memory(folder),
            "queries": lambda: queries(folder),
        }
        for part in sys.argv[1:] or parts:
            parts[part]()
