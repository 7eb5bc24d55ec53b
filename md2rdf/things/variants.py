"""How a page's products, variants and offers belong together, whichever way its markup links them."""

from collections.abc import Sequence
from typing import NamedTuple

from md2rdf.things.description import Description

VARIANT_LINKS = ("hasVariant", "model")
"""The properties that lead from a product to its variants."""


class ListedOffer(NamedTuple):
    offer: Description
    aggregate: Description | None = None
    """The AggregateOffer that it is inside."""


def follow_links_back(descriptions: Sequence[Description]) -> None:
    """Gives each variant the groups that it names, and each product the offers and variants that point to it."""
    by_id = {code: each for each in reversed(descriptions) for code in _codes(each, "productGroupID")}
    for each in descriptions:
        each.groups = each.things("isVariantOf") or [
            by_id[code] for code in _codes(each, "inProductGroupWithID") if by_id.get(code, each) is not each
        ]
        for target in each.things("itemOffered") + each.groups:
            target.offer_sources.append(each)


def variants_of(product: Description) -> list[Description]:
    """Those that it lists, then those that point back at it."""
    listed = [variant for name in VARIANT_LINKS for variant in product.things(name)]
    return list(dict.fromkeys(listed + [each for each in product.offer_sources if product in each.groups]))


def group_key(variant: Description) -> str | None:
    """Equal for the variants of one group, even if the page leaves the group out or repeats it in each variant."""
    codes = _codes(variant, "inProductGroupWithID") + _codes(variant, "isVariantOf")
    codes += [code for group in variant.groups for code in _codes(group, "productGroupID")]
    return next(iter(codes), None)


def offers_of(product: Description) -> list[Description]:
    """Those that it lists, then those that point to it. One may be an AggregateOffer."""
    pointing = [each for each in product.offer_sources if each.is_a("Offer")]
    return list(dict.fromkeys(product.things("offers") + pointing))


def single_offers_of(product: Description) -> list[ListedOffer]:
    """Its offers, with those inside an AggregateOffer in that one's place."""
    found: dict[Description, ListedOffer] = {}
    for offer in offers_of(product):
        if inner := offer.things("offers"):
            found |= {each: ListedOffer(each, offer) for each in inner}
        else:
            found.setdefault(offer, ListedOffer(offer))
    return list(found.values())


def _codes(description: Description, name: str) -> list[str]:
    return [str(value) for value in description.properties.get(name, ()) if not isinstance(value, Description)]
