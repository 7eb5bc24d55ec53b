import re
from pathlib import Path

import pytest
import rdflib

import md2rdf
from md2rdf.pages.options import checked_options, with_base
from md2rdf.pages.record import read_page
from md2rdf.pages.source_facts import SourceFacts
from md2rdf.validation.rules.catalogue import RULES
from tests.support import BASE, codes

WANTS_A_SKU = """@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix s: <https://schema.org/> .
[] a sh:NodeShape ; sh:targetClass s:Product ; sh:property [ sh:path s:sku ; sh:minCount 1 ] ."""


KEYWORDS = {
    "merged": {"merge": True},
    "ill-formed-xhtml": {"format": "xhtml"},
    "graphs-joined": {"format": "nq"},
}


def found_in_site(example):
    """The example has a comment with each page's path, or with a range such as `p/1.html to p/9.html`."""
    _, *parts = re.split(r"<!-- (.*?) -->", example)
    for paths, html in zip(parts[::2], parts[1::2], strict=True):
        last = re.fullmatch(r".* to (\D*)(\d+)\.html", paths)
        for path in [f"{last[1]}{n + 1}.html" for n in range(int(last[2]))] if last else [paths]:
            Path(path).parent.mkdir(exist_ok=True)
            Path(path).write_text(html)
    feed = "feed.csv" if "feed.csv" in parts else None
    return codes(md2rdf.validate_site(".", base="https://shop.example/", feed=feed))


def found(code, html):
    if re.match(r"<!-- .*\.html -->", html):
        return found_in_site(html)
    base, options = with_base(
        "canonical" if code == "no-canonical-url" else BASE, checked_options(**KEYWORDS.get(code, {}))
    )
    is_cut = code == "truncated-page" and html == RULES[code].wrong
    page = md2rdf.Page(read_page(html.encode(), base, options, SourceFacts("length" if is_cut else None)))
    if code == "missing-expected":
        return codes(md2rdf.validate(page, expect="Product"))
    if code == "merged":
        return codes(page)
    profile = "rich-results" if "--profile rich-results" in RULES[code].options else "schemaorg"
    shapes = [rdflib.Graph().parse(data=WANTS_A_SKU, format="turtle")] if code == "custom-shape" else []
    return codes(md2rdf.validate(page, profile, shapes))


@pytest.mark.parametrize("code", RULES)
def test_the_wrong_example_gives_its_finding_and_the_right_one_none(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    beside = {"no-data", "missing-recommended"} - {code}
    assert set(found(code, RULES[code].wrong)) - beside == {code}
    assert set(found(code, RULES[code].right)) - (beside - {"no-data"}) == set()
