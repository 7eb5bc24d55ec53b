"""All that a page says of one thing, in Python's values. `Thing` wraps a `Description` for users."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from operator import getitem
from typing import Any, NamedTuple, TypeAlias

from md2rdf.core.page_urls import PageUrls, UrlMatch
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement
from md2rdf.things.assortment import LINKS, Assortment
from md2rdf.things.names import is_open_graph, short_name, synonyms, takes_things, with_supertypes
from md2rdf.things.source_groups import SourceGroups, without_duplicates
from md2rdf.things.view import PageView, is_empty
from md2rdf.values.python import Value as Plain
from md2rdf.values.python import python_value, text_of
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_PRICES = ("price", "lowPrice", "minPrice", "value")


class Offer(NamedTuple):
    price: Decimal | None = None
    currency: str | None = None
    availability: str | None = None
    states_price: bool = False
    """True also where the price is text that cannot be read as a number."""
    url_match: UrlMatch = UrlMatch.UNKNOWN
    """Whether the offer's URL is the page's."""
    price_source: str | None = None
    """The syntax that gave the price."""
    holder: "Description | None" = None
    """The Offer that it was read from, or the thing that has a price without one."""

    @property
    def says_anything(self) -> bool:
        return bool(self.states_price or self.currency or self.availability)


class Description:
    def __init__(self, page: "PageDescriptions", node: Node, types: tuple[str, ...]) -> None:
        self.node = node
        """The subject in the page's clean graph. Of several that were merged, it is the one that was kept."""
        self.id = node if isinstance(node, str) else None
        self.types = types
        self.all_types = with_supertypes(types)
        self.properties: dict[str, list[Value]] = {}
        """No list is empty."""
        self.statements: dict[str, list[Statement]] = {}
        """The statement behind each value, and under `@type` those behind the types. A pickle leaves them out."""
        self.offer_sources: list[Description] = []
        """Where the main product looks if it has no price: products of the same name, and a stray offer."""
        self.open_graph_offer: Description | None = None
        """The offer that the page's Open Graph tags make, if this is the thing that they describe."""
        self.offers: dict[int, Offer] = {}
        """A cache for `offers.py`: the best offer within each number of links."""
        self.offered_gtins: list[Value] | None = None
        """Another, since each of thousands of offers may ask for its product's GTIN."""
        self.wrapper: Any = None
        """The `Thing` that wraps it, once a user has asked for one."""
        self.page = page
        self.number = len(page)
        """Its index in `page`."""
        page.append(self)

    @property
    def url(self) -> str | None:
        return next(iter(self.texts("url")), None)

    @property
    def label(self) -> str | None:
        """The text that stands for the thing where there is room for only one value."""
        is_media = self.is_a("MediaObject")
        for name in ("contentUrl", "url", "name") if is_media else ("name", "headline", "text", "url"):
            if texts := self.texts(name):
                return texts[0]
        return None

    @cached_property
    def price_syntax(self) -> str | None:
        """The syntax in which its own price is written."""
        pairs = (pair for name in _PRICES for pair in self._stated(name))
        return next((each.origin.syntax for value, each in pairs if isinstance(value, int | Decimal)), None)

    def is_a(self, kind: str) -> bool:
        return kind in self.all_types or kind == "Thing"

    def values(self, name: str) -> Sequence["Value"]:
        """The values of this property, or else those of its superseded or current name."""
        if found := self.properties.get(name):
            return found
        return next((self.properties[other] for other in synonyms(name) if other in self.properties), ())

    def first(self, name: str) -> "Value | None":
        return next(iter(self.values(name)), None)

    def texts(self, name: str) -> list[str]:
        return [value for value in self.values(name) if isinstance(value, str)]

    def things(self, name: str) -> list["Description"]:
        return [value for value in self.values(name) if isinstance(value, Description)]

    def _stated(self, name: str) -> Iterator[tuple["Value", Statement]]:
        return zip(self.properties.get(name, ()), self.statements.get(name, ()), strict=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return getitem, (self.page, self.number)


Value: TypeAlias = Plain | Description


def first_text(holders: Sequence[Description], *names: str) -> str:
    """The first plain value under one of the names, as text, or else "". A 0 is a template's way to say none."""
    values = (value for holder in holders for name in names for value in holder.values(name))
    return next((text_of(value) for value in values if value and not isinstance(value, Description)), "")


class _ThingAssortment(Assortment[Description]):
    def parts(self, thing: Description, name: str) -> list[Description]:
        return thing.things(name) if name in thing.properties else []

    def texts(self, thing: Description, name: str) -> list[str]:
        return [str(value) for value in thing.properties.get(name, ()) if not isinstance(value, Description)]

    def types(self, thing: Description) -> Collection[str]:
        return thing.all_types


class _Link(NamedTuple):
    number: int


class _Pickled(NamedTuple):
    node: Node
    types: tuple[str, ...]
    properties: dict[str, list[Plain | _Link]]
    offer_sources: list[int]
    open_graph_offer: int | None
    price_syntax: str | None


class PageDescriptions(list[Description]):
    """The descriptions of one page. They pickle as a flat table, since a chain of ids can be longer than the stack."""

    tags: Description | None = None
    """The description that holds the page's Open Graph tags."""
    own_urls = PageUrls()
    fetched: datetime | None = None
    """When the server gave the page."""
    breadcrumbs: list[str] | None = None
    """A cache for `breadcrumbs.py`."""

    @cached_property
    def assortment(self) -> Assortment[Description]:
        return _ThingAssortment(each for each in self if not LINKS.isdisjoint(each.properties))

    def add_all(self, view: PageView) -> None:
        """Adds a description of each node in the view of a clean graph."""
        added = {
            node: Description(self, node, tuple(map(short_name, view.graph.types(node)))) for node in view.properties
        }
        # Open Graph tags alone do not make the page's URL a thing that other values lead to.
        linkable = {
            node: description
            for node, description in added.items()
            if not all(is_open_graph(short_name(predicate)) for predicate in view.properties[node])
        }
        for description in added.values():
            _add_values(description, view, linkable)

    def __reduce__(self) -> tuple[Any, ...]:
        table = [_pickled(description) for description in self]
        return _restored, (table, _number_of(self.tags), self.own_urls, self.fetched)


def _add_values(description: Description, view: PageView, linkable: dict[Node, Description]) -> None:
    properties = view.properties[description.node]
    sources = SourceGroups(properties.get(RDF_TYPE, ()))
    for predicate, statements in properties.items():
        if predicate == RDF_TYPE:
            description.statements["@type"] = statements
            continue
        name = short_name(predicate)
        if len(statements) > 1 or statements[0].object in view.roles:  # most properties have one plain value
            groups = sources.grouped(statements)
            values = [[each for given in group for each in view.through_roles(given)] for group in groups]
            statements = without_duplicates(name, values)
        for statement in statements:
            if not is_empty(statement) and (value := _value(name, statement, linkable)) is not None:
                description.properties.setdefault(name, []).append(value)
                description.statements.setdefault(name, []).append(statement)


def _value(name: str, statement: Statement, linkable: dict[Node, Description]) -> Value | None:
    term = statement.object
    if isinstance(term, Literal):
        return python_value(term)
    if isinstance(term, str) and term.removeprefix(SCHEMA) in vocabulary().members:
        return term.removeprefix(SCHEMA)
    is_url = isinstance(term, str) or statement.written is not None
    if term in linkable and (takes_things(name) or not is_url):
        return linkable[term]
    # A blank node with text is a relative URL on a page whose own URL is unknown.
    return term if isinstance(term, str) else statement.written


def _number_of(description: Description | None) -> int | None:
    return description.number if description else None


def _pickled(description: Description) -> _Pickled:
    properties = {
        name: [_Link(value.number) if isinstance(value, Description) else value for value in values]
        for name, values in description.properties.items()
    }
    offer_sources = [each.number for each in description.offer_sources]
    tagged = _number_of(description.open_graph_offer)
    return _Pickled(description.node, description.types, properties, offer_sources, tagged, description.price_syntax)


def _restored(
    table: list[_Pickled], tags: int | None, own_urls: PageUrls, fetched: datetime | None
) -> PageDescriptions:
    page = PageDescriptions()
    for description, pickled in [(Description(page, pickled.node, pickled.types), pickled) for pickled in table]:
        description.offer_sources = [page[number] for number in pickled.offer_sources]
        description.open_graph_offer = None if pickled.open_graph_offer is None else page[pickled.open_graph_offer]
        description.price_syntax = pickled.price_syntax
        for name, values in pickled.properties.items():
            description.properties[name] = [page[each.number] if isinstance(each, _Link) else each for each in values]
    page.tags = None if tags is None else page[tags]
    page.own_urls, page.fetched = own_urls, fetched
    return page
