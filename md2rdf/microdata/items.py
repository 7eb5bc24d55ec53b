"""Items and their properties."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from md2rdf.core.limits import Limits, too_much_output
from md2rdf.core.spans import Position
from md2rdf.html.locations import Location, in_tag

# About how many characters the keys and brackets around one value take when items are written out.
_TREE_OVERHEAD = 40
_LEVELS_COPIED_AT_ONCE = 16


class Kind(Enum):
    """Which of the standard's value rules gave a value."""

    ITEM = auto()
    PROSE = auto()
    TEXT = auto()
    URL = auto()
    UNRESOLVED_URL = auto()
    TIME = auto()
    NUMBER = auto()


class Property(NamedTuple):
    """One element's value, under each name that the element gives it."""

    names: Sequence[str]
    reverse_names: Sequence[str]
    value: "str | Item"
    kind: Kind
    written: str | None
    language: str | None
    position: Position | None
    attribute: str
    """The attribute that holds the value. It is empty where the value is the element's text."""


def in_microdata(position: Position | None, attribute: str = "", token: str | None = None) -> Location:
    return in_tag(position, attribute, token, "microdata")


class Item:
    """A Microdata item: `types`, `id`, and `properties`, which maps each name to its values in page order."""

    __slots__ = ("_members", "_position", "_properties", "id", "types")

    def __init__(self, types: Sequence[str], id: str | None, position: Position | None) -> None:
        self.types = tuple(types)
        self.id = id
        self._position = position
        self._members: list[Property] = []
        self._properties: dict[str, list[str | Item]] | None = None

    @property
    def properties(self) -> Mapping[str, Sequence["str | Item"]]:
        if self._properties is None:
            self._properties = {}
            for member in self._members:
                for name in member.names:
                    self._properties.setdefault(name, []).append(member.value)
        return self._properties

    def __repr__(self) -> str:
        return f"<Item {' '.join(self.types) or 'untyped'}: {', '.join(self.properties)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # pickle and deepcopy recurse into nested items, but not into one that they have copied already. Listing the
        # items far below this one first therefore keeps the stack shallow.
        far_below = {self}
        for _ in range(_LEVELS_COPIED_AT_ONCE):
            far_below = {nested for item in far_below for nested in nested_items(item)}
        return _restored, (list(far_below), self.types, self.id, self._position, self._members)


def _restored(
    far_below: list[Item], types: Sequence[str], id: str | None, position: Position | None, members: list[Property]
) -> Item:
    item = Item(types, id, position)
    item._members = members
    return item


def nested_items(item: Item) -> list[Item]:
    return [member.value for member in item._members if isinstance(member.value, Item)]


def check_tree_size(items: Sequence[Item], limits: Limits) -> None:
    """Refuse items that are too large as a tree, where a shared item is repeated under each owner."""
    sizes: dict[Item, int] = {}

    def size(value: str | Item) -> int:
        if isinstance(value, str):
            return len(value)
        if value not in sizes:
            total = _TREE_OVERHEAD + sum(map(len, value.types)) + len(value.id or "")
            for member in value._members:
                for name in member.names:
                    total += _TREE_OVERHEAD + len(name) + size(member.value)
            sizes[value] = total
        return sizes[value]

    if sum(map(size, items)) > limits.output_size:
        raise too_much_output(limits)


def as_json(item: Item) -> dict[str, Any]:
    properties: dict[str, list[Any]] = {}
    for name, values in item.properties.items():
        properties[name] = [value if isinstance(value, str) else as_json(value) for value in values]
    return {"type": list(item.types) or None, "id": item.id, "properties": properties}
