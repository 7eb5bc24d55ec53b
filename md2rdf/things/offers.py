"""Finds the one offer that a thing's price, currency and availability come from."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from md2rdf.things.description import Description, Value

# What a price specification may give that is not what the buyer pays for the thing.
_OTHER_PRICES = frozenset({"ListPrice", "StrikethroughPrice", "MSRP", "SRP", "InvoicePrice", "MinimumAdvertisedPrice"})
_OTHER_CHARGES = frozenset({"DeliveryChargeSpecification", "PaymentChargeSpecification"})
_CONDITIONS = ("validForMemberTier", "referenceQuantity", "priceComponentType")


class Offer(NamedTuple):
    price: Decimal | None = None
    currency: str | None = None
    availability: str | None = None


def offer_of(description: Description) -> Offer:
    """The first offer with a price. Templates write 0 for a price that they lack, so any other comes before it."""
    free = unpriced = None
    for account in (description, *description.stand_ins):
        for offer in _offers(account):
            if offer.price:
                return offer
            if offer.price is not None:
                free = free or offer
            elif offer != Offer():
                unpriced = unpriced or offer
    return free or unpriced or Offer()


def _offers(description: Description) -> Iterator[Offer]:
    """Depth first. An offer inside another, or a price specification, takes from it what it does not say itself."""
    pending, seen = [(description, Offer())], set()
    while pending:
        each, outer = pending.pop()
        if each in seen:
            continue
        seen.add(each)
        offer = _as_stated(each, outer, "price")
        yield offer
        specifications = filter(_is_what_buyers_pay, each.things("priceSpecification") + each.things("price"))
        for specification in sorted(specifications, key=_is_conditional):
            yield _as_stated(specification, offer, "price", "minPrice", "value")
        inner_offers = each.things("offers")
        if (lowest := number_in(each.values("lowPrice"))) is not None:
            stated = (_as_stated(inner, offer, "price") for inner in inner_offers)
            yield next((inner for inner in stated if inner.price == lowest), offer._replace(price=lowest))
        pending += [(variant, Offer()) for variant in reversed(each.things("hasVariant") + each.things("model"))]
        pending += [(inner, offer) for inner in reversed(inner_offers)]


def _as_stated(description: Description, outer: Offer, *price_names: str) -> Offer:
    return Offer(
        number_in(value for name in price_names for value in description.values(name)),
        next(iter(description.texts("priceCurrency") or description.texts("currency")), outer.currency),
        next(iter(description.texts("availability")), outer.availability),
    )


def _is_what_buyers_pay(specification: Description) -> bool:
    kinds = {text.rpartition("/")[2] for text in specification.texts("priceType")}
    return kinds.isdisjoint(_OTHER_PRICES) and specification.all_types.isdisjoint(_OTHER_CHARGES)


def _is_conditional(specification: Description) -> bool:
    return any(name in specification.properties for name in _CONDITIONS)


def number_in(values: Iterable[Value]) -> Decimal | None:
    return next((Decimal(value) for value in values if type(value) is int or type(value) is Decimal), None)
