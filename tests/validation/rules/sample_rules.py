"""A page rule and a site rule that exist only for the tests of those scopes."""

from collections import defaultdict

from md2rdf.core.findings import Rule
from md2rdf.core.wording import quote
from md2rdf.validation.rules.checks import page_check, site_check

SHOUTED_NAME = Rule("shouted-name", "warning", "This name is in capitals.", wrong="", right="")
SHARED_SKU = Rule("shared-sku", "warning", "Another page has this SKU.", wrong="", right="")


@page_check()
def shouted_name(page):
    for name in page.statements("name"):
        if name.text.isupper():
            yield name.about_value(SHOUTED_NAME, "is in capitals")


def skus(page):
    return [(sku.text, sku.place()) for sku in page.statements("sku")]


@site_check(SHARED_SKU, collect=skus)
def shared_sku(facts, site):
    places = defaultdict(list)
    for sku, place in facts:
        places[sku].append(place)
    for sku, (first, *others) in places.items():
        for place in others:
            message = f"another page has the SKU {quote(sku)}"
            yield place.finding(
                SHARED_SKU, message, hint="give each its own", related=[first.related("it is here too")]
            )
