import pytest
import rdflib

import md2rdf
from md2rdf.core.rules.catalogue import RULES
from tests.support import BASE, codes

WANTS_A_SKU = """@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix s: <https://schema.org/> .
[] a sh:NodeShape ; sh:targetClass s:Product ; sh:property [ sh:path s:sku ; sh:minCount 1 ] ."""


def found(code, html):
    page = md2rdf.extract(html.encode(), BASE, merge=code == "merged")
    if code == "merged":
        return codes(page)
    profile = "rich-results" if code in ("missing-required", "missing-recommended") else "schemaorg"
    shapes = [rdflib.Graph().parse(data=WANTS_A_SKU, format="turtle")] if code == "custom-shape" else []
    return codes(md2rdf.validate(page, profile, shapes))


@pytest.mark.parametrize("code", RULES)
def test_the_wrong_example_gives_its_finding_and_the_right_one_none(code):
    beside = {"no-data", "missing-recommended"} - {code}
    assert set(found(code, RULES[code].wrong)) - beside == {code}
    assert set(found(code, RULES[code].right)) - (beside - {"no-data"}) == set()
