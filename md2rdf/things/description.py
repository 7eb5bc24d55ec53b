"""All that a page says of one thing. The layers pass this openly, and `Thing` wraps it for users."""

from collections.abc import Sequence
from decimal import Decimal
from operator import getitem
from typing import Any, NamedTuple, TypeAlias

from md2rdf.rdf.terms import Node, Statement
from md2rdf.things.names import synonyms, with_supertypes
from md2rdf.values.python import Value as Plain


class Offer(NamedTuple):
    price: Decimal | None = None
    currency: str | None = None
    availability: str | None = None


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
        self.offers: dict[int, Offer] = {}
        """What `offers.py` has found, by how deep it could look."""
        self.wrapper: Any = None
        """Its one `Thing`, once a user has met it."""
        self.family = family
        self.number = len(family)
        family.append(self)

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


class Family(list[Description]):
    """The descriptions of one page. They pickle as a flat table, since a chain of ids can be longer than the stack."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, ([_flat(description) for description in self],)


def _flat(description: Description) -> _Flat:
    properties = {
        name: [_Link(value.number) if isinstance(value, Description) else value for value in values]
        for name, values in description.properties.items()
    }
    return _Flat(description.node, description.types, properties, [each.number for each in description.stand_ins])


def _restored(table: list[_Flat]) -> Family:
    family = Family()
    for description, flat in [(Description(family, flat.node, flat.types), flat) for flat in table]:
        description.stand_ins = [family[number] for number in flat.stand_ins]
        for name, values in flat.properties.items():
            description.properties[name] = [family[each.number] if isinstance(each, _Link) else each for each in values]
    return family
