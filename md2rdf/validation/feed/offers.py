"""What a page keeps for the comparison with a feed: each offer of each product and variant, with its places."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.core.page_urls import page_key, site_key
from md2rdf.pages.page import things_in
from md2rdf.things.description import Description
from md2rdf.things.identifiers import GTIN_PROPERTIES, identifiers_in
from md2rdf.things.offers import is_what_buyers_pay, number_in
from md2rdf.things.page import PageThings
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
    return thing.is_a("Product") or bool(thing.things("offers") and not thing.is_a("Offer"))


def _main_product(things: PageThings) -> Description | None:
    """A shop may call its product a Book or the like."""
    main = things.main("Product") or things.main()
    return main if main and _is_for_sale(main) else None


def _family_of(main: Description, things: PageThings) -> set[Description]:
    """The product, its group and variants, and what describes it again under the same name."""
    family = {main, *main.things("isVariantOf")}
    for each in things.of_type("Product"):
        if main in each.things("hasVariant") or (main.label and each.label == main.label):
            family.add(each)
    variants = (variant for each in family for variant in each.things("hasVariant") + each.things("model"))
    return family.union(variants, (source for each in family for source in each.offer_sources if _is_for_sale(source)))


class _OfferReader:
    def __init__(self, page: PageContext, base: str | None) -> None:
        self._page, self._base = page, base

    def name_of(self, product: Description) -> MarkedValue:
        statement = (product.statements.get("name") or product.statements["@type"])[0]
        return MarkedValue("name", product.label or "", self._page.place(statement.location(), "Product"))

    def offers_of(self, product: Description) -> Iterator[PageOffer]:
        outer = product.things("offers") + [each for each in product.offer_sources if each.is_a("Offer")]
        chains = [(inner, offer) for offer in outer for inner in offer.things("offers")]
        # Where offers are variants, the product's identifiers are those of only one of them.
        innermost = [inner for inner, _ in chains] or outer
        has_variants = any(len({each.first(name) for each in innermost} - {None}) > 1 for name in ("sku", "url"))
        if not outer and not product.things("hasVariant"):
            outer = [product]  # it still has identifiers, and perhaps a misplaced price
        for offer, *holders in [*chains, *((each,) for each in outer)]:
            named = [offer, *offer.things("itemOffered"), *([] if has_variants else [product])]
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
        specifications = filter(is_what_buyers_pay, offer.things("priceSpecification") + offer.things("price"))
        for holder in (offer, *specifications):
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
        return {
            code.zfill(14): stated
            for name in GTIN_PROPERTIES
            for stated in self._stated(thing, name)
            for codes in identifiers_in({name: [stated.text]}).values()
            for code in codes
            if code.isdecimal() and code.strip("0")
        }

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
