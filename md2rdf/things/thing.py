"""The public face of one thing."""

from collections.abc import Iterable
from typing import Any

from md2rdf.core.wording import quote
from md2rdf.things.as_json import as_dict
from md2rdf.things.description import Description, Value
from md2rdf.things.paths import checked_path, values_on
from md2rdf.things.shortcuts import SHORTCUTS


class Thing:
    """A product, a recipe, a person: all that a page says of it, in any syntax. `Page.things` and `main` give these.

    Two things are equal if they have the same types, id and values.
    """

    __slots__ = ("_description",)

    def __init__(self, description: Description) -> None:
        self._description = description

    @property
    def types(self) -> tuple[str, ...]:
        """Short names for Schema.org, and whole IRIs otherwise."""
        return self._description.types

    @property
    def id(self) -> str | None:
        return self._description.id

    def get(self, path: str) -> Any:
        """The first value on a path such as `offers.price`, or None."""
        return next(map(_public, self._values(path)), None)

    def all(self, path: str) -> list[Any]:
        """Every value on a path, in page order and with repeats."""
        return [_public(value) for value in self._values(path)]

    def to_dict(self) -> dict[str, Any]:
        """Ready for `json.dumps`: `@type`, `@id` where there is one, and a list for each property."""
        return as_dict(self._description)

    def _values(self, path: str) -> Iterable[Value]:
        if isinstance(path, str) and path in self._description.properties and path not in SHORTCUTS:
            return self._description.properties[path]
        return values_on(self._description, checked_path(path, self.types))

    def __eq__(self, other: object) -> bool:
        return _same(self._description, other._description) if isinstance(other, Thing) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.id, frozenset(self.types), self._description.label))

    def __repr__(self) -> str:
        label = self._description.label or self.id
        return f"<Thing {' '.join(self.types) or 'without a type'}" + (f" {quote(label)}>" if label else ">")

    def __reduce__(self) -> tuple[Any, ...]:
        return thing_of, (self._description,)


def thing_of(description: Description) -> Thing:
    thing: Thing = description.wrapper or Thing(description)
    description.wrapper = thing
    return thing


def _public(value: Value) -> Any:
    return thing_of(value) if isinstance(value, Description) else value


def _same(one: Description, other: Description) -> bool:
    pending, compared = [(one, other)], set()
    while pending:
        left, right = pair = pending.pop()
        if left is right or pair in compared:
            continue
        compared.add(pair)
        if (left.id, set(left.types), left.properties.keys()) != (right.id, set(right.types), right.properties.keys()):
            return False
        for name, values in left.properties.items():
            if len(values) != len(right.properties[name]):
                return False
            for mine, theirs in zip(values, right.properties[name], strict=True):
                if isinstance(mine, Description) and isinstance(theirs, Description):
                    pending.append((mine, theirs))
                elif mine != theirs:
                    return False
    return True
