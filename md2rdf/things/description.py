"""All that a page says of one thing. The layers pass this openly, and `Thing` wraps it for users."""

from collections.abc import Sequence
from decimal import Decimal
from operator import getitem
from typing import Any, NamedTuple, TypeAlias

from md2rdf.rdf.terms import Node, Statement
from md2rdf.things.names import synonyms, with_supertypes
from md2rdf.things.own_urls import OwnUrls, UrlMatch
from md2rdf.values.python import Value as Plain


class Offer(NamedTuple):
    price: Decimal | None = None
    currency: str | None = None
    availability: str | None = None
    states_price: bool = False
    """True also where the price is text that cannot be read as a number."""
    url_match: UrlMatch = UrlMatch.UNKNOWN
    """Whether the offer's URL is the page's."""

    @property
    def says_anything(self) -> bool:
        return bool(self.states_price or self.currency or self.availability)


class Description:
    def __init__(self, family: "Family", node: Node, types: tuple[str, ...]) -> None:
        self.node = node
        """The subject in the page's clean graph. Of several that were joined, it is the one that was kept."""
        self.id = node if isinstance(node, str) else None
        self.types = types
        self.all_types = with_supertypes(types)
        self.properties: dict[str, list[Value]] = {}
        """No list is empty."""
        self.statements: dict[str, list[Statement]] = {}
        """The statement behind each value, and under `@type` those behind the types. A pickle leaves them out."""
        self.stand_ins: list[Description] = []
        """Asked for its offer if it has none: offers and variants that point to it, and other accounts of it."""
        self.open_graph_offer: Description | None = None
        """The offer that the page's Open Graph tags make, if this is the thing that they describe."""
        self.offers: dict[int, Offer] = {}
        """What `offers.py` has found, by how deep it could look."""
        self.wrapper: Any = None
        """Its one `Thing`, once a user has met it."""
        self.family = family
        self.number = len(family)
        family.append(self)

    @property
    def url(self) -> str | None:
        return next(iter(self.texts("url")), None)

    def is_a(self, kind: str) -> bool:
        return kind in self.all_types or kind == "Thing"

    def values(self, name: str) -> Sequence["Value"]:
        """Under this name, or else under one that it superseded or that superseded it."""
        if found := self.properties.get(name):
            return found
        return next((self.properties[other] for other in synonyms(name) if other in self.properties), ())

    def first(self, name: str) -> "Value | None":
        return next(iter(self.values(name)), None)

    def texts(self, name: str) -> list[str]:
        return [value for value in self.values(name) if isinstance(value, str)]

    def things(self, name: str) -> list["Description"]:
        return [value for value in self.values(name) if isinstance(value, Description)]

    def __reduce__(self) -> tuple[Any, ...]:
        return getitem, (self.family, self.number)


Value: TypeAlias = Plain | Description


class _Link(NamedTuple):
    number: int


class _Flat(NamedTuple):
    node: Node
    types: tuple[str, ...]
    properties: dict[str, list[Plain | _Link]]
    stand_ins: list[int]
    open_graph_offer: int | None


class Family(list[Description]):
    """The descriptions of one page. They pickle as a flat table, since a chain of ids can be longer than the stack."""

    tags: Description | None = None
    """The description that holds the page's Open Graph tags."""
    own_urls = OwnUrls()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, ([_flat(description) for description in self], _number_of(self.tags), self.own_urls)


def _number_of(description: Description | None) -> int | None:
    return description.number if description else None


def _flat(description: Description) -> _Flat:
    properties = {
        name: [_Link(value.number) if isinstance(value, Description) else value for value in values]
        for name, values in description.properties.items()
    }
    stand_ins = [each.number for each in description.stand_ins]
    return _Flat(description.node, description.types, properties, stand_ins, _number_of(description.open_graph_offer))


def _restored(table: list[_Flat], tags: int | None, own_urls: OwnUrls) -> Family:
    family = Family()
    for description, flat in [(Description(family, flat.node, flat.types), flat) for flat in table]:
        description.stand_ins = [family[number] for number in flat.stand_ins]
        description.open_graph_offer = None if flat.open_graph_offer is None else family[flat.open_graph_offer]
        for name, values in flat.properties.items():
            description.properties[name] = [family[each.number] if isinstance(each, _Link) else each for each in values]
    family.tags = None if tags is None else family[tags]
    family.own_urls = own_urls
    return family
