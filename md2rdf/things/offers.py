"""Finds the one offer that a thing's price, currency and availability come from."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from md2rdf.things.description import Description, Offer, Value

# What a price specification may give that is not what the buyer pays for the thing.
_OTHER_PRICES = frozenset({"ListPrice", "StrikethroughPrice", "MSRP", "SRP", "InvoicePrice", "MinimumAdvertisedPrice"})
_OTHER_CHARGES = frozenset({"DeliveryChargeSpecification", "PaymentChargeSpecification"})
_CONDITIONS = ("validForMemberTier", "referenceQuantity", "priceComponentType")
_DEEPEST = 4  # a group, its variant, an AggregateOffer and an Offer are three links apart


def offer_of(description: Description) -> Offer:
    return _best(_offer_in(account, _DEEPEST) for account in (description, *description.stand_ins))


def _best(offers: Iterable[Offer]) -> Offer:
    """The first with a price. Templates write 0 for a price that they lack, so any other comes before it."""
    free = unpriced = None
    for offer in offers:
        if offer.price:
            return offer
        if offer.price is not None:
            free = free or offer
        elif offer != Offer():
            unpriced = unpriced or offer
    return free or unpriced or Offer()


def _offer_in(description: Description, depth: int) -> Offer:
    """Remembered, since many things may lead to one."""
    if depth not in description.offers:
        description.offers[depth] = _best(_offers(description, depth))
    return description.offers[depth]


def _offers(description: Description, depth: int) -> Iterator[Offer]:
    own = _as_stated(description, "price")
    yield own
    specifications = filter(_is_what_buyers_pay, description.things("priceSpecification") + description.things("price"))
    for specification in sorted(specifications, key=_is_conditional):
        yield _inside(own, _as_stated(specification, "price", "minPrice", "value"))
    inner = [_inside(own, _offer_in(each, depth - 1)) for each in description.things("offers") if depth]
    if (lowest := number_in(description.values("lowPrice"))) is not None:
        yield next((offer for offer in inner if offer.price == lowest), own._replace(price=lowest))
    yield from inner
    for variant in description.things("hasVariant") + description.things("model") if depth else ():
        yield _offer_in(variant, depth - 1)


def _as_stated(description: Description, *price_names: str) -> Offer:
    return Offer(
        number_in(value for name in price_names for value in description.values(name)),
        next(iter(description.texts("priceCurrency") or description.texts("currency")), None),
        next(iter(description.texts("availability")), None),
    )


def _inside(outer: Offer, inner: Offer) -> Offer:
    """An offer inside another, or a price specification, takes from it what it does not say itself."""
    return Offer(inner.price, inner.currency or outer.currency, inner.availability or outer.availability)


def _is_what_buyers_pay(specification: Description) -> bool:
    kinds = {text.rpartition("/")[2] for text in specification.texts("priceType")}
    return kinds.isdisjoint(_OTHER_PRICES) and specification.all_types.isdisjoint(_OTHER_CHARGES)


def _is_conditional(specification: Description) -> bool:
    return any(name in specification.properties for name in _CONDITIONS)


def number_in(values: Iterable[Value]) -> Decimal | None:
    return next((Decimal(value) for value in values if type(value) is int or type(value) is Decimal), None)
