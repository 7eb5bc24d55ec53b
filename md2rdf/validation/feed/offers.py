"""What a page keeps for the comparison with a feed: each offer of each product and variant, with its places."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.core.page_urls import page_key, site_key
from md2rdf.pages.page import things_in
from md2rdf.things.assortment import ListedOffer
from md2rdf.things.description import Description
from md2rdf.things.identifiers import GTIN_PROPERTIES, padded_gtin
from md2rdf.things.offers import number_in, single_offers_of
from md2rdf.things.page import PageThings
from md2rdf.things.variants import are_variants, selected_among
from md2rdf.validation.feed.items import id_key
from md2rdf.validation.rules.context import PageContext
from md2rdf.validation.rules.site import Place


class MarkedValue(NamedTuple):
    """One value in the markup."""

    property: str
    text: str
    place: Place


class PagePrice(NamedTuple):
    low: Decimal
    high: Decimal
    """Above `low` for an AggregateOffer's range."""
    stated: MarkedValue
    currency: MarkedValue | None


class PageOffer(NamedTuple):
    """A product without offers has one too, for its identifiers."""

    is_own: bool
    """Whether it is for the page's main product or a variant of it, rather than for a related or listed one."""
    url: str | None
    """Its own or its product's, as a `page_key`."""
    ids: frozenset[str]
    gtins: dict[str, MarkedValue]
    prices: tuple[PagePrice, ...]
    availability: tuple[MarkedValue, ...]


class OfferPage(NamedTuple):
    name: str
    url: str | None
    canonical: str | None
    """Both are `page_key`s."""
    today: date
    language: str | None
    is_indexable: bool
    product: MarkedValue | None
    """The main product's name."""
    offers: tuple[PageOffer, ...]

    @property
    def own_offers(self) -> list[PageOffer]:
        return [offer for offer in self.offers if offer.is_own]


def offer_page(page: PageContext) -> Iterator[OfferPage]:
    if not (record := page.record):
        return
    document = record.document
    url, canonical = (page_key(each) if each and site_key(each) else None for each in (record.url, document.stated.url))
    things = things_in(record)
    reader = _OfferReader(page, document.urls.base or document.stated.url)
    main = _main_product(things)
    family = _family_of(main, things) if main else set()
    offers = [
        offer._replace(is_own=product in family or _is_sold_at(offer.url, canonical or url))
        for product in things.all
        if product in family or _is_for_sale(product)
        for offer in reader.offers_of(product)
    ]
    name = reader.name_of(main) if main else None
    is_indexable = "noindex" not in document.stated.robots
    things.close()
    yield OfferPage(page.name, url, canonical, page.today, document.languages.of_page, is_indexable, name, (*offers,))


def _is_sold_at(offer_url: str | None, page_url: str | None) -> bool:
    """An offer's URL may add a query to the page's, to choose a variant."""
    return offer_url is not None and page_url in (offer_url, offer_url.partition("?")[0])


def _is_for_sale(thing: Description) -> bool:
    return thing.is_a("Product") or bool(thing.page.assortment.offers_of(thing) and not thing.is_a("Offer"))


def _main_product(things: PageThings) -> Description | None:
    """A shop may call its product a Book or the like."""
    main = things.main("Product") or things.main()
    return main if main and _is_for_sale(main) else None


def _family_of(main: Description, things: PageThings) -> set[Description]:
    """The product, its group and variants, and what describes it again under the same name."""
    namesakes = [each for each in things.of_type("Product") if main.label and each.label == main.label]
    return main.page.assortment.family_of([main, *namesakes, *filter(_is_for_sale, main.offer_sources)])


class _OfferReader:
    def __init__(self, page: PageContext, base: str | None) -> None:
        self._page, self._base = page, base

    def name_of(self, product: Description) -> MarkedValue:
        statement = (product.statements.get("name") or product.statements["@type"])[0]
        return MarkedValue("name", product.label or "", self._page.place(statement.location(), "Product"))

    def offers_of(self, product: Description) -> Iterator[PageOffer]:
        listed = single_offers_of(product)
        offers = [offer for offer, _ in listed]
        aggregates = dict.fromkeys(aggregate for _, aggregate in listed if aggregate)
        if not offers and not product.page.assortment.variants_of(product):
            listed = [ListedOffer(product)]  # it still has identifiers, and perhaps a misplaced price
        has_variants, selected = are_variants(offers), selected_among(offers, product.properties)
        for offer, aggregate in [*listed, *map(ListedOffer, aggregates)]:
            holders = [aggregate] if aggregate else []
            named = [offer, *offer.things("itemOffered"), *([product] if offer is selected or not has_variants else [])]
            url = next(filter(None, (each.url for each in (*named, product))), None)
            url = url and iris.resolve(url, self._base)
            yield PageOffer(
                False,
                page_key(url) if url else None,
                next(filter(None, map(_ids_of, named)), frozenset()),
                next(filter(None, map(self._gtins_of, named)), {}),
                tuple(self._prices_of(offer, holders)),
                tuple(next(filter(None, (self._stated(each, "availability") for each in (offer, *holders))), ())),
            )

    def _prices_of(self, offer: Description, holders: list[Description]) -> Iterator[PagePrice]:
        for holder in (offer, *offer.page.assortment.specifications_of(offer)):
            currencies = (value for each in (holder, offer, *holders) for value in self._stated(each, "priceCurrency"))
            currency = next(currencies, None)
            for value, stated in zip(holder.properties.get("price", ()), self._stated(holder, "price"), strict=True):
                if (amount := number_in([value])) is not None:
                    yield PagePrice(amount, amount, stated, currency)
            for lowest, highest in (("lowPrice", "highPrice"), ("minPrice", "maxPrice")):
                if (low := number_in(holder.properties.get(lowest, ()))) is not None:
                    high = number_in(holder.values(highest))
                    text = f"from {low}" if high is None else f"{low} to {high}" if high > low else str(low)
                    stated = self._stated(holder, lowest)[0]._replace(text=text)
                    yield PagePrice(low, Decimal("Infinity") if high is None else max(low, high), stated, currency)

    def _gtins_of(self, thing: Description) -> dict[str, MarkedValue]:
        stated = (each for name in GTIN_PROPERTIES for each in self._stated(thing, name))
        return {code: each for each in stated if (code := padded_gtin(each.property, each.text))}

    def _stated(self, thing: Description, name: str) -> list[MarkedValue]:
        kind = next(iter(thing.types), None)
        values = thing.properties.get(name, ())
        texts = (str(value.id or value.label if isinstance(value, Description) else value) for value in values)
        return [
            MarkedValue(name, text, self._page.place(statement.location(), kind, name, text))
            for text, statement in zip(texts, thing.statements.get(name, ()), strict=True)
        ]


def _ids_of(thing: Description) -> frozenset[str]:
    values = (value for name in ("sku", "productID") for value in thing.values(name))
    return frozenset(id_key(str(value)) for value in values if not isinstance(value, Description)) - {""}
