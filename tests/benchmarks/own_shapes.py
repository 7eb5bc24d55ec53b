"""How the time for users' own shapes grows with a page of anonymous items, beside plain pyshacl.

python -m tests.benchmarks.own_shapes [ITEMS]
"""

import sys
import time

import pyshacl

import md2rdf
from tests.support import BASE, script
from tests.validation.custom.support import graph

PRODUCT = "[] sh:targetClass s:Product ; "
OFFER = "[] sh:targetClass s:Offer ; "
SHAPES = {
    "nodeKind": OFFER + "sh:nodeKind sh:IRI .",
    "closed": PRODUCT + "sh:closed true .",
    "node": PRODUCT + "sh:path s:offers ; sh:node [ sh:property [ sh:path s:sku ; sh:minCount 1 ] ] .",
    "path": PRODUCT + "sh:path (s:offers s:url) ; sh:maxLength 5 .",
    "SPARQL": OFFER + "sh:sparql [ sh:select 'SELECT $this { $this a ?type FILTER(isBlank($this)) }' ] .",
}


def page_of(items):
    offers = [{"@type": "Offer", "price": n, "url": f"https://example.org/{n}/#offer"} for n in range(items)]
    return md2rdf.extract(script({"@type": "Product", "offers": offers}), BASE)


def seconds(function, *arguments, **keywords):
    start = time.process_time()
    function(*arguments, **keywords)
    return time.process_time() - start


def main(items=300):
    print(f"CPU seconds for {items} and {items * 10} items, each of which breaks the shape")
    for name, turtle in SHAPES.items():
        shapes = graph(turtle)
        md2rdf.validate(page_of(1), "none", shapes)
        small, large = (seconds(md2rdf.validate, page_of(n), "none", shapes) for n in (items, items * 10))
        plain = seconds(pyshacl.validate, page_of(items).graph(), shacl_graph=graph(turtle))
        print(f"{name:10}{small:7.2f}{large:7.2f}  x{large / small:<5.1f} plain pyshacl, on the smaller: {plain:.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
