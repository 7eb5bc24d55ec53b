"""This checkout beside an earlier commit, on the real pages: python -m tests.benchmarks.against_commit COMMIT [WORK...]

Each version runs in a process of its own. They take turns on each page, so a drift in speed hits both alike.
"""

import multiprocessing
import subprocess
import sys
import tempfile
from collections import deque
from pathlib import Path

from tests.benchmarks.measuring import cpu_seconds

CHECKOUT = Path(__file__).parents[2]
WARM_UP = (
    b'<script type="application/ld+json">{"@context": "https://schema.org", "@type": "Product", "nmae": 1}</script>'
)
WORK = ("microdata", "default-syntaxes", "schemaorg", "rich-results")


def serve(code, work, connection):
    """Answers each page with the CPU seconds of the work, and of the bare parse."""
    sys.path.insert(0, code)
    import turbohtml

    import md2rdf

    assert Path(md2rdf.__file__).is_relative_to(code), "another version was imported first"
    syntaxes = ["microdata"] if work == "microdata" else ["microdata", "json-ld", "rdfa"]

    def convert(html, url):
        md2rdf.extract(html, base=url, syntaxes=syntaxes).serialize("nt")

    def validate(html, url):
        md2rdf.validate(md2rdf.extract(html, base=url), work)

    # Validation gets one turn, because a second sight of a page is answered from its cache.
    run, turns = (validate, 1) if work in ("schemaorg", "rich-results") else (convert, 3)
    run(WARM_UP, "https://example.com/")
    while page := connection.recv():
        url, html = page
        connection.send((cpu_seconds(run, html, url, turns=turns), cpu_seconds(turbohtml.parse, html)))


def bare_parses(pages, work, versions):
    """For each version, its CPU time as a multiple of the bare parse's."""
    spawn = multiprocessing.get_context("spawn")
    connections = []
    for code in versions:
        ours, theirs = spawn.Pipe()
        spawn.Process(target=serve, args=(str(code), work, theirs), daemon=True).start()
        connections.append(ours)
    totals, parsing = [0.0] * len(versions), 0.0
    order = deque(enumerate(connections))
    for page in pages:
        order.rotate()  # whichever goes second finds the processor's caches warm
        for number, connection in order:
            connection.send(page)
            seconds, parse_seconds = connection.recv()
            totals[number] += seconds
            parsing += parse_seconds / len(versions)
    for connection in connections:
        connection.send(None)
    return [total / parsing for total in totals]


if __name__ == "__main__":
    from tests.support import real_pages  # here, because it imports this checkout's md2rdf

    commit, *chosen = sys.argv[1:]
    with tempfile.TemporaryDirectory() as earlier:
        archive = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", earlier], input=archive, check=True)
        for work in chosen or WORK:
            pages = real_pages(lambda row: row["microdata"]) if work == "microdata" else real_pages()
            then, now = bare_parses(pages, work, [earlier, CHECKOUT])
            print(f"{work}: {now:.2f} bare parses, and {then:.2f} at {commit}: {then / now:.2f} times as fast")
