"""The rows of `--per offer`: one made-up thing for each offer, and for each product or variant that has none.

A row has what its offer says, then what its variant says, then what the group above says. Sites often let a product
describe only the variant that is selected, so whatever may differ between variants is not passed down to them.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from md2rdf.things.description import Description, Value
from md2rdf.things.identifiers import GTIN_PROPERTIES
from md2rdf.things.offers import marked_up_offer
from md2rdf.things.variants import VARIANT_LINKS, ListedOffer, group_key, single_offers_of, variants_of

Properties: TypeAlias = dict[str, list[Value]]

_GLOBAL_CODES = frozenset({*GTIN_PROPERTIES, "mpn", "asin", "nsn"})
_CODES = _GLOBAL_CODES | {"sku", "productID", "serialNumber", "vehicleIdentificationNumber"}
_PRICES = frozenset({"price", "lowPrice", "highPrice", "priceSpecification", "offerCount"})
_TRAITS = frozenset(
    """size color colorSwatch material pattern weight width height depth suggestedAge suggestedGender
    availability inventoryLevel""".split()
)
# Offers that differ in these may be for the very same item, under SKUs and URLs of their own.
_TERMS = ("seller", "offeredBy", "itemCondition", "priceCurrency", "eligibleRegion", "businessFunction")


class _Excerpt(Description):
    """It lists only the given properties, as default columns show them. A named column also finds those of `rest`."""

    def __init__(self, like: Description, properties: Properties, rest: Description | None) -> None:
        super().__init__(like.page, like.node, like.types)
        self.properties, self._rest = properties, rest
        self.price_syntax = (rest and rest.price_syntax) or like.price_syntax

    def values(self, name: str) -> Sequence[Value]:
        return super().values(name) or (self._rest.values(name) if self._rest else ())


class _Variant(NamedTuple):
    """A product or variant, with what the groups above it pass down."""

    description: Description
    properties: Properties
    is_wanted: bool
    offers_from_group: Sequence[ListedOffer] = ()


def offer_rows(chosen: Sequence[Description], everything: Sequence[Description]) -> Iterator[Description]:
    """The rows of the chosen things, and of the other variants of their groups that the page does not describe."""
    keys = set(map(group_key, chosen)) - {None}
    wanted = {*chosen, *(each for each in everything if keys and group_key(each) in keys)}
    variants = {each: _variants_for_sale(each) for each in everything}
    below = set(chain.from_iterable(variants.values()))
    aggregated = {inner for each in chosen if each.is_a("Offer") for inner in each.things("offers")}
    visited: set[Description] = set()
    # Variants come last, so that only those in a cycle of groups are still unvisited when their turn comes.
    for top in sorted(everything, key=lambda each: (each in below, each not in wanted)):
        if top in visited or top in aggregated or not (top in wanted or variants[top]):
            continue
        visited.add(top)
        pending = [_Variant(top, top.properties, top in wanted)]
        while pending:
            product = pending.pop()
            members = [each for each in variants.get(product.description, ()) if each not in visited]
            visited.update(members)
            offers, given = _shared_out(product, members, wanted)
            if product.is_wanted and (offers or not members):
                yield from _rows(product, offers, is_group=bool(members))
            for member, properties in reversed(list(zip(members, _inherited(product, members), strict=True))):
                pending.append(_Variant(member, properties, product.is_wanted or member in wanted, given[member]))


def _variants_for_sale(product: Description) -> list[Description]:
    """A `model` without offers only names the product's model. An offer's `itemOffered` may describe a variant."""
    models = {each for each in product.things("model") if not single_offers_of(each)}
    variants = [each for each in variants_of(product) if each not in models]
    if product.is_a("Product"):
        offered = (offer.things("itemOffered") for offer, _ in single_offers_of(product))
        variants += [items[0] for items in offered if len(items) == 1 and items[0] not in product.groups]
    return [each for each in dict.fromkeys(variants) if each is not product]


def _shared_out(
    product: _Variant, members: list[Description], wanted: Collection[Description]
) -> tuple[list[ListedOffer], dict[Description, list[ListedOffer]]]:
    """The offers that get a row under the product itself, and those of its offers that belong to each variant."""
    given: dict[Description, list[ListedOffer]] = {member: [] for member in members}
    owners = {offer: member for member in members for offer, _ in single_offers_of(member)}
    skus = Counter(member.first("sku") for member in members)
    by_sku = {sku: each for each in members if (sku := each.first("sku")) and skus[sku] == 1}
    selling = set(owners.values())
    own = []
    for listed in _offers(product, wanted):
        if owner := owners.get(listed.offer):
            given[owner].append(listed)
        elif (named := by_sku.get(listed.offer.first("sku") or "")) and named not in selling:
            given[named].append(listed)
        else:
            own.append(listed)
    # An AggregateOffer sums up the other offers, and a group's own offer often repeats that of the selected variant.
    single = [offer for offer, _ in own if not offer.is_a("AggregateOffer")]
    of_variants = {marked_up_offer(each).price for each in (*owners, *(o for g in given.values() for o, _ in g))}
    of_all = of_variants | {marked_up_offer(each).price for each in single}

    def is_repeat(offer: Description) -> bool:
        if offer.is_a("AggregateOffer"):
            return bool(of_all) and ((lowest := marked_up_offer(offer).price) is None or lowest in of_all)
        is_another_item = offer.first("sku") not in (None, product.description.first("sku")) and (
            offer.first("sku") not in by_sku
        )
        return not is_another_item and marked_up_offer(offer).price in of_variants

    return [listed for listed in own if not is_repeat(listed.offer)], given


def _offers(product: _Variant, wanted: Collection[Description]) -> list[ListedOffer]:
    """A main product with no price takes the offers of a namesake, unless that has rows of its own."""
    thing = product.description
    offers = single_offers_of(thing)
    if not any(marked_up_offer(offer).states_price for offer, _ in offers):
        namesakes = (each for each in thing.offer_sources if each not in wanted and thing not in each.groups)
        offers = [listed for each in namesakes for listed in single_offers_of(each)] or offers
    if len(offers) == 2:  # Open Graph's offer completes an only offer, and is no second one
        offers = [listed for listed in offers if listed.offer is not thing.open_graph_offer]
    return list({listed.offer: listed for listed in (*offers, *product.offers_from_group)}.values())


def _inherited(group: _Variant, members: list[Description]) -> Iterator[Properties]:
    """Each variant's properties, with those that it takes from its group. `isVariantOf` keeps the group's others."""
    thing = group.description
    shared = _without(group.properties, {"offers", "variesBy", "isVariantOf", *VARIANT_LINKS})
    if isinstance(thing.first("model"), str):
        shared["model"] = list(thing.texts("model"))
    withheld = _varying(group.properties, members) | _CODES | _PRICES
    # Some sites use an only offer's `itemOffered` to describe the product again.
    is_again = len(members) == 1 and not thing.is_a("ProductGroup") and not variants_of(thing)
    selected = members[0] if is_again and len(single_offers_of(thing)) == 1 else _selected(shared, members)
    for member in members:
        is_selected = member is selected and not thing.is_a("ProductGroup")
        own = _over(member.properties, _without(shared, _PRICES if is_selected else withheld))
        others = {name: values for name, values in shared.items() if own.get(name) is not values}
        yield own | {"isVariantOf": [_Excerpt(thing, others, thing)]}


def _rows(product: _Variant, listed: list[ListedOffer], *, is_group: bool) -> Iterator[Description]:
    thing = product.description
    properties = _without(product.properties, {"offers", *(VARIANT_LINKS if is_group else ["hasVariant"])})
    offers = list(_with_aggregates_terms(listed))
    is_only = len(offers) < 2 and not is_group
    withheld = _varying(properties, offers) | _CODES if is_group or _are_variants(offers) else frozenset()
    selected = None if is_group else _selected(properties, offers)
    lifted = (_CODES | _TRAITS | ({"url", "image"} if thing.is_a("Product") else set())) - {"availability"}
    for offer in offers or [None]:
        own = properties
        if offer:
            dropped = offer.properties.keys() & {"priceCurrency", "availability"}
            dropped |= set() if offer is selected else withheld
            dropped |= set() if is_only and not marked_up_offer(offer).states_price else _PRICES
            stated = {name: values for name, values in offer.properties.items() if name in lifted}
            own = _over(stated, _without(properties, dropped)) | {"offers": [offer]}
        row = _Excerpt(thing, own, offer)
        if is_only:
            row.open_graph_offer, row.offer_sources = thing.open_graph_offer, thing.offer_sources
        yield row


def _with_aggregates_terms(listed: list[ListedOffer]) -> Iterator[Description]:
    """The offers, with the currency, seller and so on that their AggregateOffer states for them all."""
    withheld = _varying({}, [offer for offer, _ in listed]) | _CODES | _PRICES | {"offers", "name", "itemOffered"}
    for offer, aggregate in listed:
        shared = _without(aggregate.properties, withheld) if aggregate else {}
        yield _Excerpt(offer, _without(_over(offer.properties, shared), {"itemOffered"}), offer)


def _are_variants(offers: Sequence[Description]) -> bool:
    """Whether the offers seem to be for different items, such as sizes, rather than for one item on different terms."""

    def differ(among: Iterable[Description], names: Iterable[str]) -> bool:
        return any(len({_key(each, name) for each in among}) > 1 for name in names)

    by_terms: dict[Hashable, list[Description]] = {}
    for offer in offers:
        by_terms.setdefault(tuple(_key(offer, name) for name in _TERMS), []).append(offer)
    return differ(offers, (*_GLOBAL_CODES, "size", "color", "itemOffered")) or any(
        differ(alike, ("sku", "name", "url")) for alike in by_terms.values()
    )


def _key(description: Description, name: str) -> Hashable:
    value = description.first(name)
    return value.label or value.id if isinstance(value, Description) else value


def _selected(product: Properties, parts: Sequence[Description]) -> Description | None:
    """The one offer or variant that has the product's own SKU or GTIN, so that all the product's values are its own."""
    for name in ("sku", *GTIN_PROPERTIES):
        if len(same := [each for each in parts if name in product and each.first(name) == product[name][0]]) == 1:
            return same[0]
    return None


def _varying(parent: Properties, parts: Sequence[Description]) -> frozenset[str]:
    """The traits that `variesBy` names, that some part states for itself, or that the parent gives a choice of."""
    named = {each.rpartition("/")[2].lower() for each in parent.get("variesBy", ()) if isinstance(each, str)}
    stated = {name for part in parts for name in part.properties}
    return frozenset(
        name
        for name in {*parent, *stated}
        if name.lower() in named or (name in _TRAITS and (name in stated or len(parent[name]) > 1))
    )


def _over(own: Properties, shared: Properties) -> Properties:
    """Its own values, and the shared ones that it lacks. A GTIN under one name replaces those under the others."""
    replaced = () if own.keys().isdisjoint(GTIN_PROPERTIES) else set(GTIN_PROPERTIES) - {"isbn"}
    return _without(shared, replaced) | own


def _without(properties: Properties, names: Collection[str]) -> Properties:
    return {name: values for name, values in properties.items() if name not in names}
