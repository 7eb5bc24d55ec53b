"""md2rdf beside its peers on the real pages: python -m tests.benchmarks.peers [CHART.svg]

Needs the bench dependency group, and npm for the JavaScript peer, which it installs in a temporary folder.
"""

import json
import logging
import os
import subprocess
import sys
import tempfile
import warnings
from contextlib import suppress
from html import escape
from pathlib import Path

import extruct
import microdata
import rdflib
import turbohtml

import md2rdf
from tests.benchmarks.measuring import npm_install, race
from tests.support import real_pages

BARE = "turbohtml's parse alone (a tree)"
OURS = "md2rdf (N-Triples)"


def through_rdflib(html, url):
    """The usual recipe, with a context that needs no network."""
    graph = rdflib.Graph()
    for items in extruct.extract(html, url, syntaxes=["microdata"], uniform=True, errors="ignore").values():
        with suppress(Exception):
            nodes = [{key: value for key, value in item.items() if key != "@context"} for item in items]
            text = json.dumps({"@context": {"@vocab": "https://schema.org/"}, "@graph": nodes})
            graph.parse(data=text.replace('"@context": "', '"context": "'), format="json-ld", base=url)
    with suppress(Exception):
        graph.serialize(format="nt")


def microdata_package(html, url):
    with suppress(Exception):
        microdata.get_items(html)


def node_seconds(pages):
    with tempfile.TemporaryDirectory() as folder:
        npm_install(folder, "microdata-rdf-streaming-parser@3")
        data = Path(folder, "pages.jsonl")
        data.write_text("".join(json.dumps([url, html.decode("utf-8", "replace")]) + "\n" for url, html in pages))
        environment = os.environ | {"NODE_PATH": f"{folder}/node_modules"}
        return float(subprocess.check_output(["node", Path(__file__).with_name("node_peer.js"), data], env=environment))


def table(title, pages, seconds):
    size = sum(len(html) for _, html in pages) / 1e6
    rates = dict(sorted(((name, size / took) for name, took in seconds.items()), key=lambda row: -row[1]))
    print(f"\n| {title}: {len(pages)} pages, {size:.0f} MB | MB/s | md2rdf's speed as a multiple |\n|---|--:|--:|")
    for name, rate in rates.items():
        print(f"| {name} | {rate:.0f} | {rates[OURS] / rate:.2f} |")
    return rates


def chart(rates):
    rows = []
    for number, (name, rate) in enumerate(rates.items()):
        y, width = 40 + number * 28, 330 * rate / max(rates.values())
        rows.append(
            f'<text x="330" y="{y + 14}" text-anchor="end">{escape(name)}</text>'
            f'<rect x="340" y="{y}" width="{width:.0f}" height="20" fill="{"#175cd3" if name == OURS else "#aab2c0"}"/>'
            f'<text x="{346 + width:.0f}" y="{y + 14}">{rate:.0f}</text>\n'
        )
    size = f'width="720" height="{50 + len(rates) * 28}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12" fill="#1c2026">\n'
        f'<rect {size} fill="white"/><text x="340" y="24" font-weight="bold">Microdata: MB of HTML a second</text>\n'
        f"{''.join(rows)}</svg>\n"
    )


def ours(*syntaxes):
    return lambda html, url: md2rdf.extract(html, url, syntaxes=syntaxes).serialize("nt")


def extructs(*syntaxes):
    return lambda html, url: extruct.extract(html, url, syntaxes=list(syntaxes), errors="ignore")


if __name__ == "__main__":
    logging.disable()
    warnings.simplefilter("ignore")
    bare = {BARE: lambda html, url: turbohtml.parse(html)}
    pages = list(real_pages(lambda row: row["microdata"]))
    peers = {
        OURS: ours("microdata"),
        "turbohtml's extractor (items)": lambda html, url: turbohtml.parse(html).microdata(url),
        "extruct (dictionaries)": extructs("microdata"),
        "extruct and rdflib (N-Triples)": through_rdflib,
    }
    seconds = race(pages, bare | peers) | race(pages, {"microdata (items)": microdata_package}, turns=1)
    rates = table("Microdata", pages, seconds | {"microdata-rdf-streaming-parser (quads)": node_seconds(pages)})
    if sys.argv[1:]:
        Path(sys.argv[1]).write_text(chart(rates))
    pages = list(real_pages())
    peers = {
        OURS: ours("microdata", "json-ld", "rdfa"),
        "extruct, without RDFa (dictionaries)": extructs("microdata", "json-ld"),
    }
    table("Default syntaxes", pages, race(pages, bare | peers))
