"""The rows of `--per offer`: one made-up thing for each offer, and for each product or variant that has none.

A row has what its offer says, then what its variant says, then what the group above says, as far as `variants.py`
lets that be passed down.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import chain
from typing import NamedTuple, TypeAlias

from md2rdf.things.assortment import VARIANT_LINKS, ListedOffer
from md2rdf.things.description import Description, Value
from md2rdf.things.identifiers import GTIN_PROPERTIES
from md2rdf.things.offers import marked_up_offer, single_offers_of, stray_offers_of
from md2rdf.things.variants import CODES, PRICES, TRAITS, Properties, are_variants, selected_among, withheld_from

_Offers: TypeAlias = list[ListedOffer[Description]]

# A group lists the variants that have pages of their own with no more than these.
_POINTERS = frozenset({"url", "sameAs", "mainEntityOfPage", "isVariantOf", "inProductGroupWithID"})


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
    offers_from_group: Sequence[ListedOffer[Description]] = ()


def offer_rows(chosen: Sequence[Description], everything: Sequence[Description]) -> Iterator[Description]:
    """The rows of the chosen things, and of the variants that share a group ID with them. Each has them once."""
    if not chosen:
        return
    wanted = chosen[0].page.assortment.with_siblings(chosen)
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
            offers, given = _shared_out(_offers(product, wanted), members)
            if product.is_wanted and (offers or not (members or _only_points(product.description))):
                yield from _rows(product, offers, is_group=bool(members))
            for member, properties in reversed(list(zip(members, _inherited(product, members), strict=True))):
                pending.append(_Variant(member, properties, product.is_wanted or member in wanted, given[member]))


def _variants_for_sale(product: Description) -> list[Description]:
    """An offer's `itemOffered` may describe a variant too."""
    assortment = product.page.assortment
    variants = assortment.variants_of(product)
    if product.is_a("Product"):
        offered = (offer.things("itemOffered") for offer, _ in single_offers_of(product))
        same = {product, *assortment.groups_named_by(product)}
        variants += [items[0] for items in offered if len(items) == 1 and items[0] not in same]
    return [each for each in dict.fromkeys(variants) if not _only_points(each)]


def _only_points(product: Description) -> bool:
    return _POINTERS.issuperset(product.properties) and not product.page.assortment.offers_of(product)


def _offers(product: _Variant, wanted: Collection[Description]) -> _Offers:
    """A main product with no price takes the page's stray offer, or the offers of a namesake that has no rows."""
    thing, assortment = product.description, product.description.page.assortment
    offers = assortment.single_offers(assortment.offers_of(thing))
    namesakes = (each for each in thing.offer_sources if each not in wanted)
    borrowed = assortment.single_offers(chain(*map(assortment.offers_of, namesakes), stray_offers_of(thing)))
    if not offers or (_has_price(borrowed) and not _has_price(offers)):
        offers = borrowed
    if len(offers) == 2:  # Open Graph's offer completes an only offer, and is no second one
        offers = [listed for listed in offers if listed.offer is not thing.open_graph_offer]
    return list({listed.offer: listed for listed in (*offers, *product.offers_from_group)}.values())


def _has_price(offers: _Offers) -> bool:
    return any(_price(offer) for offer, _ in offers)


def _price(offer: Description) -> Decimal | None:
    return marked_up_offer(offer).price


def _shared_out(offers: _Offers, members: list[Description]) -> tuple[_Offers, dict[Description, _Offers]]:
    """The offers that get a row under the product itself, and those that belong to each of its variants."""
    owners = {offer: member for member in members for offer, _ in single_offers_of(member)}
    selling, skus = set(owners.values()), Counter(member.first("sku") for member in members)
    by_sku = {sku: each for each in members if (sku := each.first("sku")) and skus[sku] == 1 and each not in selling}
    own: _Offers = []
    given: dict[Description, _Offers] = {member: [] for member in members}
    for listed in offers:
        owner = owners.get(listed.offer) or by_sku.get(listed.offer.first("sku") or "")
        (given[owner] if owner else own).append(listed)
    # A group's own offer often repeats that of the selected variant.
    prices = {*map(_price, owners), *(_price(offer) for each in given.values() for offer, _ in each)}
    known_skus = {None, *skus}
    own = [each for each in own if _price(each.offer) not in prices or each.offer.first("sku") not in known_skus]
    return _without_repeats(own, prices), given


def _without_repeats(offers: _Offers, variants_prices: set[Decimal | None]) -> _Offers:
    """Leaves out an AggregateOffer that sums up the other offers, and an offer that only says less than another."""
    single = sorted(
        (each for each, _ in offers if not each.is_a("AggregateOffer")), key=lambda each: len(each.properties)
    )
    fullest = {_price(each): each for each in single}

    def is_repeat(offer: Description) -> bool:
        price = _price(offer)
        if offer.is_a("AggregateOffer"):
            return price in fullest or price in variants_prices or (not price and bool(fullest or variants_prices))
        return offer.properties != fullest[price].properties and all(
            fullest[price].properties.get(name) == values for name, values in offer.properties.items()
        )

    return [listed for listed in offers if not is_repeat(listed.offer)]


def _inherited(group: _Variant, members: list[Description]) -> Iterator[Properties]:
    """Each variant's properties, with those that it takes from its group. `isVariantOf` keeps the group's others."""
    thing = group.description
    shared = _without(group.properties, {"offers", "variesBy", "isVariantOf", *VARIANT_LINKS})
    if models := thing.texts("model"):
        shared["model"] = list(models)
    # Some sites use an only offer's `itemOffered` to describe the product again.
    is_again = len(members) == 1 and not thing.page.assortment.variants_of(thing) and len(single_offers_of(thing)) == 1
    selected = None if thing.is_a("ProductGroup") else members[0] if is_again else selected_among(members, shared)
    withheld = withheld_from(members, thing, group.properties, has_selected=bool(selected))
    for member in members:
        own = _over(member.properties, _without(shared, PRICES if member is selected else withheld))
        others = {name: values for name, values in shared.items() if own.get(name) is not values}
        yield own | {"isVariantOf": [_Excerpt(thing, others, thing)]}


def _rows(product: _Variant, listed: _Offers, *, is_group: bool) -> Iterator[Description]:
    thing = product.description
    shared = _without(product.properties, {"offers", *(VARIANT_LINKS if is_group else ["hasVariant"])})
    offers = list(_with_aggregates_terms(listed))
    if len(offers) < 2 and not is_group:
        has_price = any(marked_up_offer(offer).states_price for offer in offers)
        row = _row(thing, _without(shared, PRICES if has_price else ()), next(iter(offers), None))
        row.open_graph_offer, row.offer_sources = thing.open_graph_offer, thing.offer_sources
        yield row
        return
    selected = None if is_group else selected_among(offers, shared)
    withheld = PRICES.union(name for name in CODES | TRAITS if len(set(shared.get(name, ()))) > 1)
    if is_group or are_variants(offers):
        withheld = withheld_from(offers, thing, product.properties, has_selected=bool(selected))
    for offer in offers:
        yield _row(thing, _without(shared, PRICES if offer is selected else withheld), offer)


def _row(thing: Description, inherited: Properties, offer: Description | None) -> Description:
    """An offer's name stays under `offers`, and so does a ticket's URL, since they do not replace the thing's."""
    if not offer:
        return _Excerpt(thing, inherited, None)
    names = CODES | TRAITS | ({"url", "image"} if thing.is_a("Product") else set())
    own = {name: values for name, values in offer.properties.items() if name in names}
    inherited = _without(inherited, offer.properties.keys() & {"priceCurrency"})
    return _Excerpt(thing, _over(own, inherited) | {"offers": [offer]}, offer)


def _with_aggregates_terms(listed: _Offers) -> Iterator[Description]:
    """The offers, with the currency, seller and so on that their AggregateOffer states for them all."""
    stated = {name for offer, _ in listed for name in offer.properties}
    withheld = (TRAITS & stated) | CODES | PRICES | {"offers", "name", "itemOffered"}
    for offer, aggregate in listed:
        shared = _without(aggregate.properties, withheld) if aggregate else {}
        yield _Excerpt(offer, _without(_over(offer.properties, shared), {"itemOffered"}), offer)


def _over(own: Properties, shared: Properties) -> Properties:
    """Its own values, and the shared ones that it lacks. A GTIN under one name replaces those under the others."""
    replaced = () if own.keys().isdisjoint(GTIN_PROPERTIES) else set(GTIN_PROPERTIES) - {"isbn"}
    return _without(shared, replaced) | own


def _without(properties: Properties, names: Collection[str]) -> Properties:
    return {name: values for name, values in properties.items() if name not in names}
