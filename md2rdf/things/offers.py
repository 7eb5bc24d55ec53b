"""Chooses the one offer that a thing's price, currency, availability and GTIN come from."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from md2rdf.core.page_urls import UrlMatch
from md2rdf.things.assortment import ListedOffer
from md2rdf.things.description import Description, Offer, Value
from md2rdf.things.identifiers import GTIN_PROPERTIES
from md2rdf.values.members import is_in_stock
from md2rdf.values.prices import in_currency

_CONDITIONS = frozenset(
    {"validForMemberTier", "eligibleCustomerType", "eligibleQuantity", "referenceQuantity", "priceComponentType"}
)
# Alone or in a GS1 Digital Link. Any length from 8 to 14 may do, since a number in JSON loses its leading zeros.
_GTIN = re.compile(r"(?:https?://.+/01/)?(?!0+\b)([0-9]{8,14})(?:[/?].*)?")
_DEEPEST = 4  # a group, its variant, an AggregateOffer and an Offer are three links apart


def offer_of(description: Description) -> Offer:
    """The best offer in the thing's markup, with what it lacks taken from Open Graph."""
    offer = marked_up_offer(description)
    if description.open_graph_offer:
        offer = _with_tags(offer, _as_stated(description.open_graph_offer, "price"))
    return offer._replace(price=in_currency(offer.price, offer.currency)) if offer.price else offer


def _with_tags(offer: Offer, tagged: Offer) -> Offer:
    if tagged.states_price and not offer.states_price:
        return _completed(tagged._replace(availability=offer.availability or tagged.availability), offer)
    # Tags that give another price describe another offer, so their availability may not be this one's.
    return _completed(offer, tagged) if tagged.price in (None, offer.price) else offer


def marked_up_offer(description: Description) -> Offer:
    """The best of the thing's offers, Open Graph's aside. Its `offer_sources` count only if it has no price."""
    offer = _offer_in(description, _DEEPEST)
    return (
        offer if offer.price else _best([offer, *(_linked_offer(each, _DEEPEST) for each in description.offer_sources)])
    )


def stray_offers_of(product: Description) -> list[Description]:
    """The page's one Offer that belongs to nothing, if the product is the main one and may need its price."""
    return [each for each in product.offer_sources if each.is_a("Offer")]


def single_offers_of(product: Description) -> list[ListedOffer[Description]]:
    assortment = product.page.assortment
    return assortment.single_offers(assortment.offers_of(product) + stray_offers_of(product))


def gtins_of(description: Description) -> list[Value]:
    """Its own GTIN, or else that of its only offer or of the offer that gives its price. A variant's is not its own."""
    if own := _gtins_in(description):
        return own
    if description.offered_gtins is None:
        description.offered_gtins = _offered_gtins(description)
    return description.offered_gtins


def _offered_gtins(description: Description) -> list[Value]:
    offers = [offer for offer, _ in single_offers_of(description) if offer is not description.open_graph_offer]
    if len(offers) > 1:
        chosen = marked_up_offer(description).holder
        offers = [offer for offer in offers if offer is chosen]
    if not offers or description.is_a("ProductGroup"):
        return []
    offered = offers[0].things("itemOffered")
    return _gtins_in(offers[0]) or (_gtins_in(offered[0]) if len(offered) == 1 else [])


def _gtins_in(description: Description) -> list[Value]:
    """The digits alone. Templates write zeros, "N/A" or an SKU where they have none."""
    for name in (each for each in GTIN_PROPERTIES if each != "isbn"):
        matches = (_GTIN.fullmatch(text.replace(" ", "").replace("-", "")) for text in description.texts(name))
        if codes := [found[1] for found in matches if found]:
            return list(codes)
    return []


def _best(offers: Iterable[Offer]) -> Offer:
    """Of equally good offers, the first. Where this page has its own, those of other pages do not count."""
    candidates = [offer for offer in offers if offer.says_anything]
    if any(offer.url_match < UrlMatch.UNKNOWN for offer in candidates):
        candidates = [offer for offer in candidates if offer.url_match is not UrlMatch.OTHER_PAGE]
    best = min(candidates, key=_rank, default=Offer())
    if best.price and not best.currency:  # a price is often stated again, with its currency, in a specification
        repeats = (offer.currency for offer in candidates if offer.price == best.price and offer.currency)
        return best._replace(currency=next(repeats, None))
    return best


def _rank(offer: Offer) -> tuple[int, ...]:
    """The lowest is the best."""
    is_sold_out = is_in_stock(offer.availability or "") is False
    return (
        not offer.price,  # templates write 0 for a price that they lack
        offer.price is None,
        not offer.states_price,
        min(offer.url_match, UrlMatch.UNKNOWN),
        is_sold_out,
        offer.url_match,
    )


def _offer_in(description: Description, depth: int) -> Offer:
    """The best offer within `depth` links. It is cached, since many things may lead to one offer."""
    if depth not in description.offers:
        description.offers[depth] = _best(_candidates(description, depth))
    return description.offers[depth]


def _linked_offer(holder: Description, depth: int) -> Offer:
    """The best offer in an Offer or a variant. An offer whose own URL decides nothing takes the holder's."""
    offer = _offer_in(holder, depth)
    if offer.url_match is UrlMatch.UNKNOWN and (url := holder.url):
        return offer._replace(url_match=holder.page.own_urls.match(url))
    return offer


def _candidates(description: Description, depth: int) -> Iterator[Offer]:
    assortment, own = description.page.assortment, _as_stated(description, "price")
    yield own
    for specification in sorted(assortment.specifications_of(description), key=_specification_rank):
        yield _completed(_as_stated(specification, "price", "minPrice", "value"), own)._replace(holder=description)
    offers = [each for each in assortment.offers_of(description) if depth and each is not description.open_graph_offer]
    inner = [_completed(_linked_offer(each, depth - 1), own) for each in offers]
    if (lowest := _as_stated(description, "lowPrice")).states_price:
        yield from [offer for offer in inner if offer.states_price and offer.price == lowest.price] or [lowest]
    yield from inner
    if depth:
        yield from (_linked_offer(variant, depth - 1) for variant in assortment.variants_of(description))


def _as_stated(description: Description, *price_names: str) -> Offer:
    prices = [value for name in price_names for value in description.values(name) if not isinstance(value, Description)]
    price = number_in(prices)
    return Offer(
        price,
        next(iter(description.texts("priceCurrency") or description.texts("currency")), None),
        next(iter(description.texts("availability")), None),
        states_price=bool(prices),
        price_source=None if price is None else description.price_syntax,
        holder=description,
    )


def _completed(offer: Offer, other: Offer) -> Offer:
    """The offer, with the other's currency and availability where it has none."""
    return offer._replace(
        currency=offer.currency or other.currency, availability=offer.availability or other.availability
    )


def _specification_rank(specification: Description) -> tuple[bool, ...]:
    """What anyone pays for one item comes first. Then comes a sale price, and last one of a type such as "RRP"."""
    kinds = specification.texts("priceType")
    is_on_sale = any(kind.endswith("SalePrice") for kind in kinds)
    return not _CONDITIONS.isdisjoint(specification.properties), not is_on_sale, bool(kinds)


def number_in(values: Iterable[Value]) -> Decimal | None:
    return next((Decimal(value) for value in values if type(value) is int or type(value) is Decimal), None)
