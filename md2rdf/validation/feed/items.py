"""The items of a Merchant Center feed, and what their values mean.

The specification is at https://support.google.com/merchants/answer/7052112
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from md2rdf.core.findings import RelatedPlace
from md2rdf.core.page_urls import site_key
from md2rdf.core.spans import Span
from md2rdf.core.wording import counted, printable, quote
from md2rdf.things.identifiers import identifiers_in
from md2rdf.values import currencies, dates, members, prices
from md2rdf.values.spelling import squashed
from md2rdf.values.written import Written

_AMOUNT = re.compile(r"\d(?:[\d\W]*\d)?")
_GTIN = re.compile(r"([0-9]{7,14})(?:\.0+)?")  # a spreadsheet drops zeros in front, and may add decimals
_NOT_IN_A_GTIN = re.compile(r"""[\s'"=-]""")  # '0123 and ="0123" keep a number as text in a spreadsheet
_AWAITED = {"preorder": "preorder", "presale": "preorder", "backorder": "backorder"}


class FeedPrice(NamedTuple):
    text: str
    amounts: frozenset[Decimal]
    """Empty if the text cannot be read. There are two for 1,299, whose comma may be a decimal mark."""
    currencies: frozenset[str] | None
    """The currencies that its code or sign may stand for."""


@lru_cache(maxsize=1024)
def _price(text: str) -> FeedPrice:
    readings = (prices.read(Written(text, language)) for language in ("en", "de"))
    amounts = frozenset(Decimal(each.text) for each in readings if each)
    return FeedPrice(text, amounts, currencies.possible_codes(_AMOUNT.sub("", text)))


class FeedItem(NamedTuple):
    """An item's place, and the attributes that are compared, as the feed wrote them. A missing one is empty."""

    line: int
    column: int
    id: str = ""
    link: str = ""
    item_group_id: str = ""
    price: str = ""
    sale_price: str = ""
    sale_price_effective_date: str = ""
    availability: str = ""
    gtin: str = ""
    """Commas separate several."""

    @property
    def label(self) -> str:
        return f"item {quote(self.id)}" if self.id else "an item"

    @property
    def span(self) -> Span:
        return Span(self.line, self.column, self.line, self.column)

    def gtins(self) -> frozenset[str]:
        found = (_GTIN.fullmatch(each) for each in _NOT_IN_A_GTIN.sub("", self.gtin).split(","))
        return identifiers_in({"gtin": [each[1] for each in found if each]}).get("gtin", frozenset())

    def sale(self) -> FeedPrice | None:
        """Shops write a sale price of zero where there is no sale."""
        price = _price(self.sale_price) if self.sale_price else None
        return None if price and price.amounts == {0} else price

    def sale_days(self) -> tuple[date, date] | None:
        """The first and last day of the sale, in the feed's own time zone. None if they are absent or unreadable."""
        texts = [each.strip() for each in self.sale_price_effective_date.split("/")]
        are_days = all(dates.starts_with_day(each) and dates.period(each, timedelta()) for each in texts)
        if len(texts) != 2 or not are_days:
            return None
        first, last = (date.fromisoformat(each[: len("2000-01-01")]) for each in texts)
        return first, last

    def prices_on(self, day: date) -> list[FeedPrice]:
        """What a buyer may pay. A sale starts and ends at some hour, so on those two days either price is right."""
        regular = [_price(self.price)] if self.price else []
        if not (sale := self.sale()):
            return regular
        if not self.sale_price_effective_date:
            return [sale]
        if not (days := self.sale_days()) or day in days:
            return [sale, *regular]
        return [sale] if days[0] < day < days[1] else regular

    def unreadable(self) -> list[str]:
        """The attributes that it gives in a form that cannot be compared."""
        sale = self.sale()
        is_read = {
            "link": site_key(self.link),
            "price": _price(self.price).amounts,
            "sale_price": not sale or sale.amounts,
            "sale_price_effective_date": not sale or self.sale_days(),
            "availability": stock_of(self.availability),
            "gtin": self.gtins(),
        }
        return [name for name, reading in is_read.items() if getattr(self, name) and not reading]


ATTRIBUTES = FeedItem._fields[2:]


class Feed:
    def __init__(self, name: str, items: Iterable[FeedItem]) -> None:
        self.name = name
        self.items = list(items)
        self.by_site: defaultdict[str | None, list[FeedItem]] = defaultdict(list)
        """By the `site_key` of their links."""
        for item in self.items:
            self.by_site[site_key(item.link)].append(item)
        self.checked: set[FeedItem] = set()
        """The rule adds each item that it has paired with a price, or has reported."""

    def related(self, item: FeedItem | None, message: str) -> RelatedPlace:
        return RelatedPlace(self.name, item.span if item else None, printable(message))

    def notes(self) -> Iterator[str]:
        """What was not compared, so that a report without findings is not taken for more than it is."""
        if unchecked := [item for item in self.items if item not in self.checked]:
            yield (
                f"{len(unchecked):,} of the feed's {counted(len(self.items), 'item')} could not be paired with "
                f"a price on the pages that were read; the first is on line {unchecked[0].line}"
            )
        for name in ("price", "availability"):
            if not any(getattr(item, name) for item in self.items):
                yield f"No item of the feed has the attribute {name}, so it was not compared"


def stock_of(availability: str) -> str | None:
    """The feed's word for a feed's or a page's availability. None for one such as MadeToOrder, which has none."""
    if (is_in_stock := members.is_in_stock(availability)) is not None:
        return "in_stock" if is_in_stock else "out_of_stock"
    return _AWAITED.get(squashed(availability.rpartition("/")[2]))


def id_key(text: str) -> str:
    """Equal for an item's id and the SKU that it stands for. A spreadsheet drops the zeros in front of a number."""
    return text.lstrip("0") if text.isdecimal() else text.casefold()
