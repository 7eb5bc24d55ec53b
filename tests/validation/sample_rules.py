"""A page rule and a site rule that exist only for the tests of those scopes."""

from collections import defaultdict

from md2rdf.core.findings import Rule, quote
from md2rdf.validation.rules.checks import page_check, site_check

NAME_NOT_SHOWN = Rule("name-not-shown", "warning", "Visitors do not see this name.", wrong="", right="")
SHARED_SKU = Rule("shared-sku", "warning", "Another page has this SKU.", wrong="", right="")


@page_check(reads_visible_text=True)
def name_not_shown(page):
    for name in page.statements("name"):
        if name.text not in page.visible_text:
            yield name.about_value(NAME_NOT_SHOWN, "is not in the page's text")


def skus(page):
    return [(sku.text, sku.place()) for sku in page.statements("sku")]


@site_check(collect=skus)
def shared_sku(facts):
    places = defaultdict(list)
    for sku, place in facts:
        places[sku].append(place)
    for sku, (first, *others) in places.items():
        for place in others:
            message = f"another page has the SKU {quote(sku)}"
            yield place.finding(SHARED_SKU, message, hint="give each its own", related=[(first, "it is here too")])
