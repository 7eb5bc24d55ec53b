"""Which of a product's values also hold for each of its offers or variants.

Sites often let a product describe only the variant that is selected, so whatever may differ between variants is not
passed down to the others.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import TypeAlias

from md2rdf.core.grouping import grouped
from md2rdf.things.description import Description, Value
from md2rdf.things.identifiers import GTIN_PROPERTIES

Properties: TypeAlias = dict[str, list[Value]]

_GLOBAL_CODES = frozenset({*GTIN_PROPERTIES, "mpn", "asin", "nsn"})
CODES = _GLOBAL_CODES | {"sku", "productID", "serialNumber", "vehicleIdentificationNumber"}
PRICES = frozenset({"price", "lowPrice", "highPrice", "priceSpecification", "offerCount"})
TRAITS = frozenset(
    """size color colorSwatch material pattern weight width height depth suggestedAge suggestedGender
    availability inventoryLevel""".split()
)
# Offers that differ in these may be for the very same item, under SKUs and URLs of their own.
_TERMS = ("seller", "offeredBy", "itemCondition", "priceCurrency", "eligibleRegion", "businessFunction")


def are_variants(offers: Sequence[Description]) -> bool:
    """Whether the offers seem to be for different items, such as sizes, rather than for one item on different terms."""

    def differ(among: Sequence[Description], names: Iterable[str], ignored: Collection[None] = ()) -> bool:
        return any(len({_key(each, name) for each in among}.difference(ignored)) > 1 for name in names)

    if len(offers) < 2:
        return False
    by_terms = grouped(offers, lambda offer: tuple(_key(offer, name) for name in _TERMS))
    return differ(offers, (*_GLOBAL_CODES, "size", "color", "itemOffered")) or any(
        differ(alike, ["sku"]) or differ(alike, ("name", "url"), ignored=[None]) for alike in by_terms.values()
    )


def _key(description: Description, name: str) -> Hashable:
    value = description.first(name)
    return value.label or value.id if isinstance(value, Description) else value


def selected_among(parts: Sequence[Description], product: Properties) -> Description | None:
    """The one offer or variant that has the product's own SKU or GTIN, so that all the product's values are its own."""
    for name in (each for each in ("sku", *GTIN_PROPERTIES) if each in product):
        if len(same := [each for each in parts if each.first(name) == product[name][0]]) == 1:
            return same[0]
    return None


def withheld_from(
    parts: Sequence[Description], parent: Description, properties: Properties, *, has_selected: bool
) -> frozenset[str]:
    """What variants do not inherit, because it may be true of only some. `properties` are the parent's."""
    varies_by = {each.rpartition("/")[2].lower() for each in parent.texts("variesBy")}
    stated = {name for part in parts for name in part.properties}
    if not parent.is_a("ProductGroup"):
        stated.add("size")  # what the variants of a plain Product most often differ in
    return (CODES | PRICES).union(
        name
        for name, values in properties.items()
        if name.lower() in varies_by or (name in TRAITS and (has_selected or name in stated or len(values) > 1))
    )
