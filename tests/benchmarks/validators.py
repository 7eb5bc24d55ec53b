"""Validation beside Adobe's validator, for time and for the mistakes found: python -m tests.benchmarks.validators

Needs npm, and installs the peer in a temporary folder.
"""

import json
import re
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import rdflib

import md2rdf
from tests.benchmarks.measuring import npm_install
from tests.support import BASE, SHARED, item, real_pages

PACKAGES = ("@adobe/structured-data-validator@1", "@marbec/web-auto-extractor@2")
# What either tool says of a sound page, since a page can always give more.
RECOMMENDATION = re.compile(r"Missing field .* \(optional\)|recommended", re.IGNORECASE)


def prepare(folder):
    npm_install(folder, *PACKAGES)
    shutil.copy(Path(__file__).with_name("adobe_peer.mjs"), folder)
    vocabulary = rdflib.Graph().parse(SHARED / "schemaorg-30.0/schemaorg-current-https.ttl")
    context = {"schema": "https://schema.org/", "rdf": str(rdflib.RDF), "rdfs": str(rdflib.RDFS)}
    vocabulary.serialize(folder / "vocabulary.json", format="json-ld", context=context)


def by_adobe(pages, folder):
    """The CPU seconds, and for each page what it finds wrong."""
    (folder / "pages.jsonl").write_text("".join(json.dumps(html.decode(errors="replace")) + "\n" for _, html in pages))
    output = json.loads(
        subprocess.check_output(["node", "adobe_peer.mjs", "pages.jsonl", "vocabulary.json"], cwd=folder)
    )
    found = [[each for each in issues if not RECOMMENDATION.search(each[1])] for issues in output["issues"]]
    return output["seconds"], found


def by_md2rdf(pages, profiles):
    md2rdf.validate(md2rdf.extract(item("Product")), "rich-results")
    start = time.process_time()
    reports = [
        md2rdf.validate(md2rdf.extract(html, url), each) for (url, html), each in zip(pages, profiles, strict=True)
    ]
    seconds = time.process_time() - start
    return seconds, [
        [
            (each.severity, each.code)
            for each in report.findings
            if each.severity != "info" and each.code != "missing-recommended"
        ]
        for report in reports
    ]


def on_real_pages(folder):
    pages = list(real_pages())
    (ours, our_faults), (theirs, their_faults) = (
        by_md2rdf(pages, ["rich-results"] * len(pages)),
        by_adobe(pages, folder),
    )
    print(f"{len(pages)} real pages: md2rdf {ours:.1f} s, Adobe {theirs:.1f} s, a ratio of {theirs / ours:.2f}")
    errors = Counter()
    only_theirs = Counter()
    for mine, other in zip(our_faults, their_faults, strict=True):
        errors[any(each[0] == "error" for each in mine), any(each[0] == "ERROR" for each in other)] += 1
        only_theirs.update({message for severity, message in other if severity == "ERROR"} if not mine else ())
    both, only_ours, only_adobes = errors[True, True], errors[True, False], errors[False, True]
    print(f"pages with an error: by both {both}, only by md2rdf {only_ours}, only by Adobe {only_adobes}")
    print("Adobe's errors on pages where md2rdf finds nothing:", only_theirs.most_common())


def on_labelled_pages(folder):
    """Only whether a page is faulted counts, as the tools place their findings differently."""
    pages, profiles, is_flawed = [], [], []
    for path in sorted((SHARED / "mistakes").rglob("*.html")):
        stated = dict(
            part.split(": ", 1) for part in re.search("<!-- (.*?) -->", path.read_text("utf-8"))[1].split("; ")
        )
        if (lines := stated["errors or warnings on lines"]) != "any":
            pages.append((BASE, path.read_bytes()))
            profiles.append(stated.get("profile", "schemaorg"))
            is_flawed.append(any(map(str.isdigit, lines)))
    print(f"{sum(is_flawed)} small pages with a mistake (model-labelled)")
    for name, (_, faults) in {"md2rdf": by_md2rdf(pages, profiles), "Adobe": by_adobe(pages, folder)}.items():
        print(
            f"{name} faults {sum(bool(each) for each, flawed in zip(faults, is_flawed, strict=True) if flawed)} of them"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        prepare(Path(name))
        on_real_pages(Path(name))
        on_labelled_pages(Path(name))
