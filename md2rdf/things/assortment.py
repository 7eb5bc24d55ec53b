"""How a page's products, variants and offers belong together, whichever way its markup links them.

Tables and the feed read clean things, while the rules read the page as it was written, since cleaning would cost them
more than their own work. So `Assortment` is written for either, and all agree on what a product's offers are.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from md2rdf.core.reachable import reachable

T = TypeVar("T")

VARIANT_LINKS = ("hasVariant", "model")
"""The properties that lead from a product to its variants."""
LINKS = frozenset({*VARIANT_LINKS, "isVariantOf", "inProductGroupWithID", "productGroupID", "itemOffered"})

# What a price specification may give that is not what the buyer pays for the thing.
_OTHER_PRICES = frozenset({"ListPrice", "StrikethroughPrice", "MSRP", "SRP", "InvoicePrice", "MinimumAdvertisedPrice"})
_OTHER_CHARGES = frozenset({"DeliveryChargeSpecification", "PaymentChargeSpecification"})


class ListedOffer(NamedTuple, Generic[T]):
    offer: T
    aggregate: T | None = None
    """The AggregateOffer that it is inside."""


class Assortment(ABC, Generic[T]):
    def __init__(self, things: Iterable[T]) -> None:
        """`things` are those of one page that have any of the `LINKS`. Most pages have none."""
        self._things = list(things)
        self._named_groups: dict[T, list[T]] = {}
        self._pointing_variants: dict[T, list[T]] = {}
        self._pointing_offers: dict[T, list[T]] = {}
        by_id = {code: each for each in reversed(self._things) for code in self.texts(each, "productGroupID")}
        for each in self._things:
            codes = self.texts(each, "inProductGroupWithID") if by_id else []
            groups = self.parts(each, "isVariantOf") or [by_id[code] for code in codes if code in by_id]
            for group in (group for group in groups if group is not each):
                self._named_groups.setdefault(each, []).append(group)
                self._pointing_variants.setdefault(group, []).append(each)
            for product in self.parts(each, "itemOffered"):
                self._pointing_offers.setdefault(product, []).append(each)

    @abstractmethod
    def parts(self, thing: T, name: str) -> list[T]:
        """The values of a property that are things."""

    @abstractmethod
    def texts(self, thing: T, name: str) -> list[str]:
        """Its other values."""

    @abstractmethod
    def types(self, thing: T) -> Collection[str]: ...

    def offers_of(self, product: T) -> list[T]:
        """Those that it lists, then those that point to it. One may be an AggregateOffer."""
        return list(dict.fromkeys([*self.parts(product, "offers"), *self._pointing_offers.get(product, ())]))

    def single_offers(self, offers: Iterable[T]) -> list[ListedOffer[T]]:
        """The offers, with those inside an AggregateOffer in that one's place."""
        found: dict[T, ListedOffer[T]] = {}
        for offer in offers:
            if inner := self.parts(offer, "offers"):
                found |= {each: ListedOffer(each, offer) for each in inner}
            else:
                found.setdefault(offer, ListedOffer(offer))
        return list(found.values())

    def specifications_of(self, offer: T) -> Iterator[T]:
        """Its price specifications, without list prices and delivery charges."""
        for each in self.parts(offer, "priceSpecification") + self.parts(offer, "price"):
            kinds = (text.rpartition("/")[2] for text in self.texts(each, "priceType"))
            if _OTHER_PRICES.isdisjoint(kinds) and _OTHER_CHARGES.isdisjoint(self.types(each)):
                yield each

    def variants_of(self, product: T) -> list[T]:
        """Those that it lists, then those that point back at it. A `model` that is not for sale only names a model."""
        models = (each for each in self.parts(product, "model") if self.offers_of(each) or self.texts(each, "price"))
        found = [*self.parts(product, "hasVariant"), *models, *self._pointing_variants.get(product, ())]
        return [each for each in dict.fromkeys(found) if each is not product]

    def groups_named_by(self, variant: T) -> Sequence[T]:
        """Those that it points back at, by `isVariantOf` or by a group ID."""
        return self._named_groups.get(variant, ())

    def group_key(self, variant: T) -> str | None:
        """Equal for the variants of one group, even if the page leaves the group out or repeats it in each variant."""
        codes = self.texts(variant, "inProductGroupWithID") + self.texts(variant, "isVariantOf")
        codes += [code for group in self.groups_named_by(variant) for code in self.texts(group, "productGroupID")]
        return next(iter(codes), None)

    def with_siblings(self, products: Collection[T]) -> set[T]:
        """The products, and the variants that share a group ID with one of them."""
        keys = set(map(self.group_key, products)) - {None}
        return {*products, *(each for each in self._things if keys and self.group_key(each) in keys)}

    def with_variants(self, products: Iterable[T]) -> list[T]:
        """The products, then their variants at any depth."""
        return reachable(products, self.variants_of)

    def family_of(self, products: Collection[T]) -> set[T]:
        """The products, their groups, and the variants of either."""
        groups = (group for each in products for group in self._groups.get(each, ()))
        return set(self.with_variants([*self.with_siblings(products), *groups]))

    def has_family(self, product: T) -> bool:
        """Whether it is a variant or has variants, even if the page does not describe the others."""
        return product in self._groups or bool(self.group_key(product) or self.variants_of(product))

    @cached_property
    def _groups(self) -> dict[T, list[T]]:
        groups: dict[T, list[T]] = {}
        for group in dict.fromkeys([*self._things, *self._pointing_variants]):
            for variant in self.variants_of(group):
                groups.setdefault(variant, []).append(group)
        return groups
