"""Finds the page of each feed item, and on that page the offers that may be the item's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from md2rdf.core.page_urls import page_key
from md2rdf.validation.feed.items import FeedItem, id_key
from md2rdf.validation.feed.offers import OfferPage, PageOffer


class Pair(NamedTuple):
    item: FeedItem
    page: OfferPage
    offers: Sequence[PageOffer]
    """The offers that a variant's URL, an SKU or a GTIN shows to be the item's. Empty if only the link leads here."""
    is_at_link: bool
    """False if the page was read at another address, where it may show another variant or currency."""
    is_by_identifier: bool = False


class PageFinder:
    def __init__(self, pages: Iterable[OfferPage]) -> None:
        self._by_url: dict[str, OfferPage] = {}
        self._by_canonical: dict[str, OfferPage] = {}
        self._by_code: defaultdict[str, dict[str, OfferPage]] = defaultdict(dict)
        """By an own offer's id or GTIN, and then by the page's canonical URL or name."""
        self._offers: dict[str, _OfferIndex] = {}
        for page in pages:
            if page.url:
                self._by_url[page.url] = page
            if page.canonical and page.own_offers:
                self._by_canonical.setdefault(page.canonical, page)
            for code in (code for offer in page.own_offers for code in (*offer.ids, *offer.gtins)):
                self._by_code[code].setdefault(page.canonical or page.url or page.name, page)

    def pair_for(self, item: FeedItem) -> Pair | None:
        link = page_key(item.link) if item.link else ""
        at_link = self._pair_at(link, item, link)
        if at_link and at_link.page.offers:
            return at_link
        # A query may choose a variant, or only track the visit. On a home page it more likely chooses a product.
        path = link.partition("?")[0]
        at_path = self._pair_at(path, item, link) if path != link and "/" in path else None
        if at_path and at_path.offers:
            return at_path
        for code in (id_key(item.id), *sorted(item.gtins())):
            if len(pages := self._by_code.get(code, {})) == 1:  # with several, it is a translation's or a template's
                [page] = pages.values()
                return Pair(item, page, self._identified(page, item, link), False, is_by_identifier=True)
        return at_link or (at_path if at_path and at_path.page.own_offers else None)

    def _pair_at(self, key: str, item: FeedItem, link: str) -> Pair | None:
        page = self._by_url.get(key) or self._by_canonical.get(key)
        if not page:
            return None
        is_at_link = link == (page.url or page.canonical)
        if not page.offers and page.canonical:  # a page that only redirects
            page = self._by_url.get(page.canonical, page)
        return Pair(item, page, self._identified(page, item, link), is_at_link)

    def _identified(self, page: OfferPage, item: FeedItem, link: str) -> list[PageOffer]:
        if page.name not in self._offers:
            self._offers[page.name] = _OfferIndex(page)
        return self._offers[page.name].offers_for(item, link)


class _OfferIndex:
    """A page may have thousands of variants, each with its item."""

    def __init__(self, page: OfferPage) -> None:
        self._offers = page.offers
        self._by_query: defaultdict[frozenset[str], set[int]] = defaultdict(set)
        self._by_code: defaultdict[str, set[int]] = defaultdict(set)
        self._names: set[frozenset[str]] = set()
        """The sets of parameters by which its offers' URLs choose a variant."""
        of_the_page = _parameters(page.canonical or page.url or "")
        for number, offer in enumerate(page.offers):
            if offer.is_own and (query := _parameters(offer.url or "") - of_the_page):
                self._by_query[query].add(number)
                self._names.add(frozenset(each.partition("=")[0] for each in query))
            for code in (*offer.ids, *offer.gtins):
                self._by_code[code].add(number)

    def offers_for(self, item: FeedItem, link: str) -> list[PageOffer]:
        """Each kind of evidence narrows what the one before it left, unless it would leave nothing."""
        parameters = _parameters(link)
        queries = (frozenset(each for each in parameters if each.partition("=")[0] in names) for names in self._names)
        found: set[int] = set()
        for numbers in (
            {number for query in queries for number in self._by_query.get(query, ())},
            self._by_code.get(id_key(item.id), set()),
            {number for gtin in item.gtins() for number in self._by_code.get(gtin, ())},
        ):
            found = found & numbers or found or numbers
        return [self._offers[number] for number in sorted(found)]


def _parameters(key: str) -> frozenset[str]:
    return frozenset(key.partition("?")[2].split("&")) - {""}
