"""Compares items with the offers that may be theirs. A value differs only if none of those offers agrees."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from md2rdf.core.wording import quote
from md2rdf.validation.feed.items import FeedItem, FeedPrice, stock_of
from md2rdf.validation.feed.offers import MarkedValue, PageOffer, PagePrice
from md2rdf.validation.feed.pairing import Pair
from md2rdf.values import currencies

_HALF_A_CENT = Decimal("0.005")  # templates print prices such as 19.899999
_CHOOSES_A_MARKET = re.compile(r"[?&][\w-]*(?:curr|country|market|store)\w*=", re.IGNORECASE)


class Difference(NamedTuple):
    attribute: str
    """`price` for a sale price and a currency too."""
    on_page: MarkedValue
    page_text: str
    feed_text: str
    in_feed: str
    """What the item says, in the feed's own words."""
    remark: str = ""


def comparable_pairs(pairs: list[Pair]) -> list[Pair]:
    """Of the pairs for one page, those whose variant the page's markup may describe."""
    if identified := [pair for pair in pairs if pair.offers]:
        return identified  # a variant that the markup does not name beside these is simply not marked up
    only = pairs[0]
    may_show_another = len(pairs) == 1 and only.item.item_group_id and not only.is_at_link
    return [] if may_show_another and len(only.page.own_offers) < 2 else pairs


def differences_on_page(pairs: list[Pair]) -> Iterator[tuple[FeedItem, Difference]]:
    """`pairs` are as `comparable_pairs` gives them."""
    own = pairs[0].page.own_offers if pairs else []
    found = [(pair.item, each) for pair in pairs for each in _differences(pair, pair.offers or own)]
    if not found or pairs[0].offers or sum(bool(offer.prices) for offer in own) >= len(pairs):
        yield from found
        return
    # The page describes only some of these variants. It is wrong, once, if it fits none of them.
    has_range = any(price.high > price.low for offer in own for price in offer.prices)
    differing = Counter(difference.attribute for _, difference in found)
    for item, difference in found:
        if (has_range and difference.attribute == "price") or differing.pop(difference.attribute, 0) == len(pairs):
            yield item, difference


def _differences(pair: Pair, offers: Sequence[PageOffer]) -> Iterator[Difference]:
    item = pair.item
    if price := _price_difference(pair, [price for offer in offers for price in offer.prices]):
        yield price
    stated = [each for offer in offers for each in offer.availability]
    stocks = {stock_of(each.text) for each in stated}
    if stated and (stock := stock_of(item.availability)) and stocks.isdisjoint((stock, None)):
        shown = stated[0].text.rpartition("/")[2]
        yield Difference("availability", stated[0], shown, item.availability, f"availability {item.availability}")
    gtins = {code: each for offer in offers for code, each in offer.gtins.items()}
    may_be_one_without = not pair.offers and not all(offer.gtins for offer in offers)
    if gtins and not may_be_one_without and (own := item.gtins()) and own.isdisjoint(gtins):
        first = next(iter(gtins.values()))
        yield Difference("gtin", first, first.text, item.gtin, f"gtin {item.gtin}")


def _price_difference(pair: Pair, on_page: list[PagePrice]) -> Difference | None:
    item, today = pair.item, pair.page.today
    in_feed = item.prices_on(today)
    if not on_page or not in_feed or not all(price.amounts for price in in_feed):
        return None
    expected = in_feed[0]
    said = ", ".join(f"{name} {text}" for name in ("price", "sale_price") if (text := getattr(item, name)))
    in_currency = [price for price in on_page if _may_have_currency(price, expected)]
    if not in_currency:
        currency = on_page[0].currency
        may_be_another_market = item.link and (pair.is_by_identifier or _CHOOSES_A_MARKET.search(item.link))
        if not currency or (may_be_another_market and not pair.is_at_link):
            return None
        return Difference("price", currency, currency.text, expected.text, said)
    if any(_admits(price, each) for price in in_currency for each in in_feed):
        return None
    nearest = min(in_currency, key=lambda price: abs(price.low - min(expected.amounts)))
    return Difference("price", nearest.stated, _shown(nearest), expected.text, said, _about_the_sale(item, today))


def _may_have_currency(price: PagePrice, expected: FeedPrice) -> bool:
    own = currencies.possible_codes(price.currency.text) if price.currency else None
    return not own or not expected.currencies or not own.isdisjoint(expected.currencies)


def _admits(price: PagePrice, expected: FeedPrice) -> bool:
    return any(price.low - _HALF_A_CENT <= amount <= price.high + _HALF_A_CENT for amount in expected.amounts)


def _shown(price: PagePrice) -> str:
    return f"{price.stated.text} {price.currency.text}" if price.currency else price.stated.text


def _about_the_sale(item: FeedItem, today: date) -> str:
    if not (sale := item.sale()):
        return ""
    if not (days := item.sale_days()):
        return ", as its sale price"
    if today < days[0]:
        return f", whose sale at {quote(sale.text)} starts on {days[0]}"
    return f", whose sale at {quote(sale.text)} ended on {days[1]}" if today > days[1] else f", on sale until {days[1]}"
