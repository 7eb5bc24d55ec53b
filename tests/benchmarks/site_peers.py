"""A site's audit and its linked graph, beside the peers, on the real sites: python -m tests.benchmarks.site_peers

Needs the bench dependency group, and npm for Adobe's validator. Start-up is left out on both sides.
"""

import json
import logging
import tempfile
import time
import warnings
from collections import Counter
from contextlib import suppress
from pathlib import Path

import extruct
import rdflib

import md2rdf
from md2rdf.validation.rules.catalogue import catalogue
from tests.benchmarks.validators import by_adobe, prepare
from tests.support import EXAMPLE_SITE, real_sites

ORGANIZATIONS = """PREFIX schema: <https://schema.org/>
SELECT (COUNT(DISTINCT ?node) AS ?nodes) (COUNT(DISTINCT STR(?name)) AS ?names)
WHERE { ?node a schema:Organization ; schema:name ?name FILTER(STR(?name) != "") }"""


def pages_in(folder, base):
    return [(base + file.relative_to(folder).as_posix(), file.read_bytes()) for file in sorted(folder.rglob("*.html"))]


def timed(function, *arguments, **keywords):
    start = time.process_time()
    result = function(*arguments, **keywords)
    return time.process_time() - start, result


def audits(folder, base, adobe):
    ours, report = timed(md2rdf.validate_site, folder, base=base, profile="rich-results")
    theirs, issues = by_adobe(pages_in(folder, base), adobe)
    site_codes = {rule.code for check in catalogue().site_checks for rule in check.rules}
    return {
        "audit, md2rdf s": ours,
        "audit, Adobe s": theirs,
        "md2rdf's findings from site rules": sum(finding.code in site_codes for finding in report.findings),
        "Adobe's crashes": sum(severity == "CRASH" for page in issues for severity, _ in page),
    }


def with_one_context(value):
    """Without the contexts that rdflib would fetch."""
    if isinstance(value, dict):
        return {key: with_one_context(each) for key, each in value.items() if key != "@context"}
    return [with_one_context(each) for each in value] if isinstance(value, list) else value


def organizations_by_rdflib(folder, base):
    graph = rdflib.Graph()
    for url, html in pages_in(folder, base):
        found = extruct.extract(html, url, syntaxes=["microdata", "json-ld"], uniform=True, errors="ignore")
        nodes = with_one_context([item for items in found.values() for item in items])
        with suppress(Exception):
            text = json.dumps({"@context": {"@vocab": "https://schema.org/"}, "@graph": nodes})
            graph.parse(data=text, format="json-ld", base=url)
    (row,) = graph.query(ORGANIZATIONS)
    return {"nodes": int(row.nodes), "names": int(row.names)}


def graphs(folder, base):
    ours, (linked,) = timed(md2rdf.query, ORGANIZATIONS, folder, base=base, link=True)
    theirs, merged = timed(organizations_by_rdflib, folder, base)
    return {
        "graph, md2rdf s": ours,
        "graph, extruct and rdflib s": theirs,
        "organizations' nodes, md2rdf": linked["nodes"],
        "their names, md2rdf": linked["names"],
        "organizations' nodes, rdflib": merged["nodes"],
        "their names, rdflib": merged["names"],
    }


if __name__ == "__main__":
    logging.disable(logging.CRITICAL)
    warnings.simplefilter("ignore")
    totals = Counter()
    with tempfile.TemporaryDirectory() as adobe:
        prepare(Path(adobe))
        audits(EXAMPLE_SITE, "https://shop.example/", Path(adobe))  # the first turn pays for imports
        graphs(EXAMPLE_SITE, "https://shop.example/")
        for site, folder in real_sites():
            figures = audits(folder, site["base"], Path(adobe)) | graphs(folder, site["base"])
            print(site["name"], {name: round(figure, 2) for name, figure in figures.items()}, flush=True)
            totals.update(figures)
    for name, figure in totals.items():
        print(f"{name}: {figure:.5g}")
