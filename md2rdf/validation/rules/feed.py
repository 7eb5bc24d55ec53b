"""Where a Merchant Center feed and the pages disagree."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from md2rdf.core.findings import Rule
from md2rdf.core.page_urls import page_key, site_key
from md2rdf.core.rules.examples import json_ld, site
from md2rdf.core.wording import counted, quote
from md2rdf.validation.feed.differences import comparable_pairs, differences_on_page
from md2rdf.validation.feed.items import Feed, FeedItem, id_key, stock_of
from md2rdf.validation.feed.offers import OfferPage, offer_page
from md2rdf.validation.feed.pairing import PageFinder, Pair
from md2rdf.validation.rules.checks import site_check
from md2rdf.validation.rules.site import Place, PlacedFinding, Presence, Site
from md2rdf.validation.rules.targets import shown_path


def _example(price: str) -> str:
    offer = f'"offers": {{"@type": "Offer", "price": "{price}", "priceCurrency": "EUR"}}'
    feed = "id,link,price,availability\nK1,https://shop.example/kettle.html,24.90 EUR,in_stock"
    return site({"kettle.html": json_ld(f'"@type": "Product", "name": "Kettle", {offer}'), "feed.csv": feed})


DIFFERS_FROM_FEED = Rule(
    "differs-from-feed",
    "warning",
    "A product feed and the pages disagree on a price, a currency, an availability or a GTIN, or one of them lacks a "
    "product that the other has. Merchant Center stops showing an item that its page contradicts.",
    wrong=_example("29.90"),
    right=_example("24.90"),
    options="It needs --feed FILE.",
)

_FORMS = {
    "link": "write the whole URL, with https://",
    "price": "write it as 24.90 EUR",
    "sale_price": "write it as 24.90 EUR",
    "sale_price_effective_date": "write it as 2026-11-27T00:00+0100/2026-11-30T23:59+0100",
    "availability": "write in_stock, out_of_stock, preorder or backorder",
    "gtin": "write all its digits; a spreadsheet keeps them only in a column of text",
}


@site_check(DIFFERS_FROM_FEED, collect=offer_page, when=lambda run: run.has_feed)
def differs_from_feed(pages: Sequence[OfferPage], site: Site) -> Iterator[PlacedFinding]:
    feed = site.feed
    assert feed
    # A site that is read alone may be a copy, such as staging, of the one that the feed links to.
    items = feed.items if site.is_alone else sorted({*feed.by_site[site.key], *feed.by_site[None]})
    finder = PageFinder(pages)
    folders = {page.url.rpartition("/")[0] for page in pages if page.product and page.url and "?" not in page.url}
    by_page: defaultdict[str, list[Pair]] = defaultdict(list)
    for item in items:
        pair = finder.pair_for(item)
        if (not pair or pair.is_by_identifier) and site.key and site_key(item.link) == site.key:
            presence = _presence_of(item.link, site, folders)
            # A link that a folder lacks may well redirect to the page that has the item's SKU.
            if presence.exists is False and (not pair or presence.is_from_server):
                feed.checked.add(item)
                yield _no_page(item, presence, feed)
            elif presence.exists and not site.coverage.has_read_all_at(item.link):
                pair = None  # its own page was excluded, or could not be read
            if presence.exists is not False and not pair:
                site.undecided.add(DIFFERS_FROM_FEED.code)
        if pair:
            by_page[pair.page.name].append(pair)
    for pairs in by_page.values():
        yield from _on_page(pairs, feed)
    yield from _unreadable([pair.item for pairs in by_page.values() for pair in pairs], feed)
    yield from _without_items(pages, [pairs[0].page for pairs in by_page.values()], items, feed)


def _presence_of(link: str, site: Site, product_folders: set[str]) -> Presence:
    """A query hides whether a page exists, unless the pages beside it show that a path alone names a product."""
    presence = site.coverage.presence_of(link)
    path = page_key(link).partition("?")[0]
    if presence.exists is None and path.count("/") > 1 and path.rpartition("/")[0] in product_folders:
        return site.coverage.presence_of(link.partition("?")[0])
    return presence


def _no_page(item: FeedItem, presence: Presence, feed: Feed) -> PlacedFinding:
    return Place.in_file(feed.name, item.span, "link", item.link).finding(
        DIFFERS_FROM_FEED,
        f"{item.label} links to {shown_path(item.link)}, which {presence.why_missing}",
        hint=presence.hint("correct the link, or take the item out of the feed"),
    )


def _on_page(pairs: list[Pair], feed: Feed) -> Iterator[PlacedFinding]:
    page, first = pairs[0].page, pairs[0].item
    if not page.offers:
        feed.checked.update(pair.item for pair in pairs)
        yield Place.at(page.name, property="offers").finding(
            DIFFERS_FROM_FEED,
            "the feed links to this page, but its markup has no product",
            hint="add a Product with its offer, or correct the feed's link",
            related=[feed.related(first, f"{first.label} links here")],
        )
        return
    pairs = comparable_pairs(pairs)
    feed.checked.update(pair.item for pair in pairs if any(offer.prices for offer in pair.offers or page.own_offers))
    for item, difference in differences_on_page(pairs):
        yield difference.on_page.place.finding(
            DIFFERS_FROM_FEED,
            f"{difference.on_page.property}: {quote(difference.page_text)} here, "
            f"but the feed has {quote(difference.feed_text)} for {item.label}{difference.remark}",
            hint="correct whichever is out of date; Merchant Center compares the two",
            related=[feed.related(item, f"{item.label} has {difference.in_feed}")],
        )


def _unreadable(items: Iterable[FeedItem], feed: Feed) -> Iterator[PlacedFinding]:
    """Once for each attribute, since one export setting spoils a whole column."""
    by_attribute: defaultdict[str, list[FeedItem]] = defaultdict(list)
    for item in items:
        for name in item.unreadable():
            by_attribute[name].append(item)
    for name, unreadable in by_attribute.items():
        first = min(unreadable)
        text = getattr(first, name)
        others = f"; the same goes for {counted(len(unreadable) - 1, 'more item')}" if len(unreadable) > 1 else ""
        yield Place.in_file(feed.name, first.span, name, text).finding(
            DIFFERS_FROM_FEED,
            f"{name}: {quote(text)} of {first.label} cannot be read, so it was not compared{others}",
            hint=_FORMS[name],
        )


def _without_items(
    pages: Sequence[OfferPage], paired: list[OfferPage], items: Sequence[FeedItem], feed: Feed
) -> Iterator[PlacedFinding]:
    """Products that can be bought, in a language and a currency that the feed is for."""
    markets = {market for page in paired for market in _markets(page)}
    if not markets:
        return
    listed = {key for page in paired for key in (page.name, page.url, page.canonical) if key}
    names = {page.product.text for page in paired if page.product} - {""}
    product_pages = {page.url for page in pages if page.product and page.url}
    for item in items:
        listed.update((id_key(item.id), page_key(item.link), *item.gtins()))
    for page in pages:
        own = page.own_offers
        keys = {page.name, page.url, page.canonical}
        keys.update(key for offer in own for key in (offer.url, *offer.ids, *offer.gtins))
        stocks = {stock_of(each.text) for offer in own for each in offer.availability}
        is_for_sale = page.is_indexable and stocks != {"out_of_stock"} and not markets.isdisjoint(_markets(page))
        is_a_listing = any(offer.url in product_pages and offer.url not in (page.url, page.canonical) for offer in own)
        is_in_feed = not keys.isdisjoint(listed) or (page.product and page.product.text in names)
        if page.product and is_for_sale and not is_in_feed and not is_a_listing:
            listed.update(filter(None, (page.canonical, page.url)))  # its copies need no finding of their own
            yield page.product.place.finding(
                DIFFERS_FROM_FEED,
                f"{quote(page.product.text) if page.product.text else 'this product'} is for sale here, "
                "but the feed has no item with its link, SKU or GTIN",
                hint="add it to the feed; if it is left out on purpose, ignore differs-from-feed for this page",
                related=[feed.related(None, f"none of its {counted(len(feed.items), 'item')} is this product")],
            )


def _markets(page: OfferPage) -> set[tuple[str | None, str | None]]:
    prices = (price for offer in page.own_offers for price in offer.prices if price.low)
    return {(page.language, price.currency.text if price.currency else None) for price in prices}
