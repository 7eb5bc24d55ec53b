"""What the rules on entities keep of each page: the linker's mentions, each with its places and a few values."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from html import unescape
from typing import NamedTuple

from md2rdf.core.page_urls import page_key, path_key, site_key
from md2rdf.html.locations import Location, in_tag
from md2rdf.jsonrepair.model import holder_of
from md2rdf.linking.likeness import KNOWN_BY_NAME, name_key, names_agree, telephone_key
from md2rdf.linking.mention_reader import mentions_of
from md2rdf.linking.mentions import Mention, PageMentions, Pairs, Text
from md2rdf.rdf.terms import RDF_TYPE, Statement
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.things.identifiers import GTIN_PROPERTIES, padded_gtin
from md2rdf.things.names import with_supertypes
from md2rdf.things.view import is_empty
from md2rdf.validation.rules.context import PageContext, value_text
from md2rdf.validation.rules.site import Place
from md2rdf.validation.schemaorg.items import DataItem
from md2rdf.values import dates, members, numbers
from md2rdf.vocab.context import SCHEMA, term_name

_LOCALE_IN_URL = re.compile(r"\A/([a-z]{2}(?:[-_][a-z]{2,4})?)(?=[/?]|\Z)|[?&](?:lang|locale|hl)=([\w-]+)", re.I)
_PAGE_NUMBER = re.compile(r"(?:p|page|paged|pg|start|offset)=\d+")
# One picture in several sizes and formats: logo-300x60.png, logo_200x.png, logo@2x.webp.
_PICTURE_SIZE = re.compile(r"(?:[-_]\d+x\d*|@\dx|-scaled)*(?:\.\w{3,4})+\Z")
_LONGEST_TEXT = 500  # a logo may be a whole picture in a data: URL
_NAMES = (SCHEMA + "name", SCHEMA + "headline")
_TERMS = ("seller", "itemCondition", "eligibleRegion", "areaServed", "availableAtOrFrom", "priceCurrency")
_ORGANIZATION = frozenset({"Organization"})


class Value(NamedTuple):
    property: str
    scope: str
    """Only values with equal scopes are compared, such as prices in one currency."""
    key: str
    """Equal for the spellings of one value."""
    text: str
    place: Place
    part: int = 0
    """For a name, which JSON object gives it. One object may list several names, but two objects should agree."""


class EntityFacts(NamedTuple):
    """What one page says of one entity."""

    mention: Mention
    locale: str
    """The page's language and region. Pages of two locales may translate each other, so they are never compared."""
    type: str
    id_place: Place | None
    values: tuple[Value, ...]
    """Those that should be the same on every page."""
    codes: tuple[Value, ...]
    """A product's GTINs and SKUs."""
    is_variant: bool
    terms: Pairs
    """For a product with one offer: who sells it, in what condition, where and in which currency."""
    emblem: str
    """For what may be the site's own organization or web site: its logo, or else the home page as its `url`."""

    def places(self) -> list[Place]:
        return [*filter(None, [self.id_place]), *(value.place for value in (*self.values, *self.codes))]


class PageEntities(NamedTuple):
    mentions: PageMentions
    descriptions: tuple[EntityFacts, ...]


def entities_on(page: PageContext) -> Iterator[PageEntities]:
    if not page.record:
        return
    url = page.record.url or ""
    site = site_key(url) or ""  # the rules see one site at a time, even where its files have no URLs
    in_url = _LOCALE_IN_URL.search(path_key(url)) if site else None
    locale = f"{page.record.document.languages.of_page} {in_url[0] if in_url else ''}".lower()
    nodes = [node for node, item in page.data.items.items() if _may_recur(item, url)]
    descriptions = tuple(
        _Describer(page, page.data.items[each.node], each).description(url, locale)
        for each in mentions_of(nodes, page.view, url, site)
        if not isinstance(each.node, Text) and not each.is_label
        if each.id or each.identifiers or each.addresses or each.is_known_by_name
    )
    if descriptions:
        mentions = tuple(each.mention for each in descriptions)
        yield PageEntities(PageMentions(page.name, url, site, mentions, ()), descriptions)


def _may_recur(item: DataItem, url: str) -> bool:
    """False for what a difference would prove little about: a thing without a name, a picture, or the page itself."""
    kinds = with_supertypes(item.types)
    if not kinds.isdisjoint(KNOWN_BY_NAME):
        return True
    if not kinds.isdisjoint(("ImageObject", "ListItem")) or item.properties.keys().isdisjoint(_NAMES):
        return False
    if "WebPage" in kinds:  # its id matters only if a template gives it to other pages too
        return isinstance(item.node, str) and not _is_of_this_page(item.node, url)
    return True


def _is_of_this_page(id: str, url: str) -> bool:
    """Whether the id is made from the page's own URL. One made from the home page's may well be a template's."""
    return page_key(id) == page_key(url) and "/" in page_key(url)


def values_agree(one: Value, other: Value) -> bool:
    if one.key == other.key:
        return True
    if one.property in ("name", "legalName"):
        return names_fit(one.key, other.key)
    if one.property in ("startDate", "datePublished"):
        first, second = (dates.period(each.key, dates.FURTHEST_ZONE) for each in (one, other))
        return not (first and second) or (first[0] <= second[1] and second[0] <= first[1])
    return False


def names_fit(key: str, other: str) -> bool:
    """True also where one name is a shorter form of the other, as a listing's title or "Kettles" for "Kettles Ltd"."""
    if names_agree([frozenset([key]), frozenset([other])], _ORGANIZATION):
        return True
    shorter, longer = sorted((key.removesuffix("…"), other.removesuffix("…")), key=len)
    return set(shorter.split()) <= set(longer.split()) or longer.replace(" ", "").startswith(shorter.replace(" ", ""))


class _Describer:
    def __init__(self, page: PageContext, item: DataItem, mention: Mention) -> None:
        self._page, self._item, self._mention = page, item, mention
        self._type = next(iter(item.types), mention.assumed_type or "Thing")
        self._kinds = with_supertypes(mention.types)
        self._parts: dict[object, int] = {None: 0}

    def description(self, url: str, locale: str) -> EntityFacts:
        id, item = self._mention.id, self._item
        may_be_wrong = id and not (self._kinds.isdisjoint(KNOWN_BY_NAME) and _is_of_this_page(id, url))
        id_place = self._page.place(self._id_location(), self._type, "@id", id) if may_be_wrong else None
        is_variant = "Product" in self._kinds and self._page.assortment.has_family(item)
        codes = tuple(self._codes()) if "Product" in self._kinds else ()
        logos = tuple(self._logos()) if "Organization" in self._kinds else ()
        emblem = logos[0].text if logos else self._home_page(url)
        offer = self._only_offer()
        values = (*self._values(has_emblem=bool(emblem)), *(self._offer(*offer) if offer else ()), *logos)
        terms = tuple(sorted(self._terms(offer[0]))) if offer else ()
        return EntityFacts(self._mention, locale, self._type, id_place, values, codes, is_variant, terms, emblem)

    def _home_page(self, url: str) -> str:
        """Templates also give the home page to authors and brands, for want of a better link."""
        is_owner = "Organization" in self._kinds and self._item.leading_properties <= {"publisher"}
        home = site_key(url) or ""
        return home if ("WebSite" in self._kinds or is_owner) and ("url", home) in self._mention.addresses else ""

    def _id_location(self) -> Location | None:
        """An id is no statement, so it is looked for beside one."""
        statements = self._item.properties.get(RDF_TYPE) or next(iter(self._item.properties.values()), None)
        if not statements:
            return None
        first = statements[0]
        if isinstance(first.origin, Block):
            holder = holder_of(first.address)
            key = next((each for each in ("@id", "id") if each in first.origin.span_of(holder).inside), None)
            return Location(first.origin, (holder, key)) if key else first.location()
        is_microdata = first.origin.syntax == "microdata" and first.predicate == RDF_TYPE
        return in_tag(first.position(), "itemid", syntax="microdata") if is_microdata else first.location()

    def _values(self, *, has_emblem: bool) -> Iterator[Value]:
        item, id = self._item, self._mention.id
        is_known_without_name = id or self._mention.identifiers or has_emblem
        # A listing's name changes with the number of its page.
        if is_known_without_name and self._kinds.isdisjoint(("WebPage", "ItemList", "MediaObject")):
            yield from self._read(item, "name", _name_key)
        if "Organization" in self._kinds:
            yield from self._read(item, "legalName", _name_key)
        if id and not self._kinds.isdisjoint(("Organization", "Place")):  # namesakes may be departments or branches
            yield from self._read(item, "telephone", telephone_key, id)
            for address in self._page.parts([item], "address"):
                yield from self._read(address, "postalCode", lambda text: re.sub(r"\W", "", text).upper(), id)
        if id and not self._kinds.isdisjoint(("Event", "Article")):
            yield from self._read(item, "startDate" if "Event" in self._kinds else "datePublished", str, id)

    def _only_offer(self) -> tuple[DataItem, DataItem | None] | None:
        """Where offers point to a product, each page may well have another one for it, such as a plan or a seller's."""
        if "Product" not in self._kinds or SCHEMA + "offers" not in self._item.properties:
            return None
        assortment = self._page.assortment
        offers = assortment.single_offers(assortment.offers_of(self._item))
        return offers[0] if len(offers) == 1 else None

    def _terms(self, offer: DataItem) -> Iterator[tuple[str, str]]:
        for name in _TERMS:
            for statement in self._statements(offer, name):
                if thing := self._page.data.item(statement.object):
                    yield from ((name, _name_key(each)) for each in thing.texts("name")[:1])
                elif not site_key(text := value_text(statement)) or term_name(text):  # an id is no name
                    yield name, _name_key(term_name(text) or text)

    def _logos(self) -> Iterator[Value]:
        """An article's publisher often has a logo of its own shape, which Google once required."""
        scope = "publisher" if not self._mention.id and "publisher" in self._item.leading_properties else ""
        for statement in self._statements(self._item, "logo"):
            if picture := self._page.data.item(statement.object):
                urls = self._statements(picture, "url") or self._statements(picture, "contentUrl")
            else:
                urls = [] if statement.written is None else [statement]
            for each in urls:
                url = self._page.resolve(value_text(each)) or value_text(each)
                file = _PICTURE_SIZE.sub("", page_key(url).partition("?")[0].rpartition("/")[2][-_LONGEST_TEXT:])
                yield self._value(self._item, "logo", each, file, scope)

    def _offer(self, offer: DataItem, aggregate: DataItem | None) -> Iterator[Value]:
        """A query in the page's URL or the offer's may choose a variant."""
        urls = [self._page.record.url or "" if self._page.record else ""]
        urls += map(value_text, self._statements(offer, "url"))
        queries = {query for url in urls if not _PAGE_NUMBER.fullmatch(query := path_key(url).partition("?")[2])}
        variant = " ".join(sorted(queries - {""}))
        currencies = offer.texts("priceCurrency") or (aggregate.texts("priceCurrency") if aggregate else [])
        yield from self._read(offer, "price", _amount, f"{' '.join(currencies)} {variant}")
        yield from self._read(offer, "availability", _stock, variant)

    def _codes(self) -> Iterator[Value]:
        yield from self._read(self._item, "sku", str)
        gtins = {code for scheme, code in self._mention.identifiers if scheme == "gtin"}
        for item in (self._item, *self._page.assortment.offers_of(self._item)) if gtins else ():
            for name in GTIN_PROPERTIES:
                for statement in self._statements(item, name):
                    if (code := padded_gtin(name, value_text(statement))) and code in gtins:
                        gtins.remove(code)
                        yield self._value(item, name, statement, code)

    def _read(self, item: DataItem, name: str, key_of: Callable[[str], str], scope: str = "") -> Iterator[Value]:
        """`key_of` gives an empty key for a text that cannot be compared."""
        keys = {""}
        for statement in self._statements(item, name):
            if (key := key_of(value_text(statement))) not in keys:
                keys.add(key)
                yield self._value(item, name, statement, key, scope)

    def _value(self, item: DataItem, name: str, statement: Statement, key: str, scope: str = "") -> Value:
        kind, text = next(iter(item.types), self._type), value_text(statement)[:_LONGEST_TEXT]
        # A breadcrumb's label, such as "Home", is an object of its own that need not agree with the thing's name.
        is_json_name = name == "name" and isinstance(statement.origin, Block) and "item" not in item.leading_properties
        holder = (statement.origin, holder_of(statement.address)) if is_json_name else None
        part = self._parts.setdefault(holder, len(self._parts))
        return Value(name, scope, key, text, self._page.place(statement.location(), kind, name, text), part)

    def _statements(self, item: DataItem, name: str) -> list[Statement]:
        return [each for each in item.properties.get(SCHEMA + name, ()) if not is_empty(each)]


def _name_key(text: str) -> str:
    return name_key(unescape(text))


def _amount(text: str) -> str:
    number = numbers.strict_decimal(text)
    return str(Decimal(number.text).normalize()) if number else ""


def _stock(availability: str) -> str:
    is_available = members.is_in_stock(availability)
    return "" if is_available is None else str(is_available)
