"""The other side of the comparison: the offers and prices that each syntax gives a page's subject."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple, Self

from md2rdf.core.grouping import grouped
from md2rdf.html.locations import Location
from md2rdf.things.opengraph import OFFER_TAGS
from md2rdf.validation.rules.context import StatementContext
from md2rdf.validation.schemaorg.items import DataItem
from md2rdf.validation.shown.prices import CENT, Amount, readings_of
from md2rdf.validation.shown.subject import Subject
from md2rdf.values import currencies, prices
from md2rdf.values.written import Written


class Marked(NamedTuple):
    """A value in the markup."""

    syntax: str
    text: str
    location: Location
    context: StatementContext | None = None
    """Open Graph has none, since validation does not read its tags into statements."""

    @classmethod
    def of(cls, value: StatementContext) -> Self:
        return cls(value.statement.origin.syntax, value.text, value.statement.location(), value)


class MarkedPrices(NamedTuple):
    """All the prices that one syntax gives, or one script."""

    first: Marked
    amounts: frozenset[Decimal]
    currencies: frozenset[str]
    is_range: bool = False

    def include(self, amount: Amount) -> bool:
        return any(map(self._spans, amount.readings)) or any(map(amount.is_shown_for, self.amounts))

    def contradict(self, other: "MarkedPrices") -> bool:
        if self.currencies and other.currencies and self.currencies.isdisjoint(other.currencies):
            return False
        if any(map(self._spans, other.amounts)) or any(map(other._spans, self.amounts)):
            return False
        return {round(each / CENT) for each in self.amounts}.isdisjoint(round(each / CENT) for each in other.amounts)

    def _spans(self, price: Decimal) -> bool:
        return self.is_range and min(self.amounts) <= price <= max(self.amounts)


def offers_of(subject: Subject) -> list[DataItem]:
    """The offers of the thing and its variants, with those inside an AggregateOffer and their price specifications."""
    assortment = subject.page.assortment
    offers = [offer for each in assortment.with_variants(subject.items) for offer in assortment.offers_of(each)]
    offers = list(dict.fromkeys(offers + subject.page.parts(offers, "offers")))
    return offers + [each for offer in offers for each in assortment.specifications_of(offer)]


def by_syntax(values: Iterable[StatementContext]) -> list[list[StatementContext]]:
    return list(grouped(values, lambda each: each.statement.origin.syntax).values())


def _by_source(subject: Subject, values: list[StatementContext]) -> list[list[StatementContext]]:
    """By syntax, but two scripts with one id or SKU are a theme's and a plugin's. More may be one for each variant."""
    skus = {frozenset(item.texts("sku")) for item in subject.items}
    is_one_product = len(subject.items) == 1 or (len(skus) == 1 and all(skus))
    groups = []
    for group in by_syntax(values):
        scripts = grouped(group, lambda each: id(each.statement.origin))
        is_pair = is_one_product and len(scripts) == 2 and group[0].statement.origin.syntax == "json-ld"
        groups += list(scripts.values()) if is_pair else [group]
    return groups


def marked_prices(subject: Subject, offers: list[DataItem]) -> list[MarkedPrices]:
    """Empty if a price cannot be read. That has its own finding, and may be the one that is shown."""
    values = subject.page.values(offers, "price", "lowPrice", "highPrice", "minPrice", "maxPrice")
    marked = []
    for group in _by_source(subject, [each for each in values if each.text]):
        numbers = [prices.read(subject.written(each)) for each in group]
        if not all(numbers):
            return []
        amounts = frozenset(Decimal(each.text) for each in numbers if each)
        signs = (sign for each in group for sign in subject.page.data.currencies.of(each.statement))
        is_range = any(each.name != "price" for each in group)
        marked.append(MarkedPrices(Marked.of(group[0]), amounts, _codes(signs), is_range))
    return marked


def open_graph_conflict(subject: Subject, marked: list[MarkedPrices]) -> MarkedPrices | None:
    """Open Graph's prices, if they contradict those of another syntax."""
    tags, signs = [], []
    amounts: set[Decimal] = set()
    for start, end, attributes in subject.visible.tags("meta", "price:"):
        name, text = attributes.get("property") or attributes.get("name"), attributes.get("content", "")
        if name in OFFER_TAGS["priceCurrency"]:
            signs.append(text)
        elif name in OFFER_TAGS["price"] and any(readings := _readings(text)):
            amounts |= readings
            tags.append((text, start, end))
    if not tags:
        return None
    text, start, end = tags[0]
    tagged = MarkedPrices(marked[0].first, frozenset(amounts), _codes(signs))
    if not any(map(tagged.contradict, marked)):
        return None
    # Shops put their cheapest variant in the tags, and the chosen one in the markup. Their scripts list them all.
    in_cents = f'"price":{round(max(amounts) / CENT)},'
    if max(amounts) < min(marked[0].amounts) and subject.visible.has_in_script(in_cents):
        return None
    return tagged._replace(first=Marked("opengraph", text, subject.visible.location(start, end, "opengraph")))


def _readings(text: str) -> frozenset[Decimal]:
    number = prices.read(Written(text))
    return readings_of(text) or frozenset([Decimal(number.text)] if number else [])


def _codes(signs: Iterable[str]) -> frozenset[str]:
    return frozenset(code for sign in signs for code in currencies.possible_codes(sign) or ())
