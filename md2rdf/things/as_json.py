"""Things and their values as JSON."""

from collections import deque
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, NamedTuple

from md2rdf.core.jsontext import dumps
from md2rdf.core.limits import Budget, Limits
from md2rdf.things.description import Description
from md2rdf.values.python import text_of

# Things that all link to each other have more paths than can be written, so repeating stops at this many characters.
_MOST_REPEATED = 100_000
_COST_OF_A_VALUE = 20
_DEEPEST = Limits().depth


def json_value(value: object) -> Any:
    """A decimal that a float would change stays text."""
    if isinstance(value, Decimal):
        return float(value) if Decimal(repr(float(value))) == value else text_of(value)
    return value if value is None or isinstance(value, str | int | float) else text_of(value)


class _Place(NamedTuple):
    description: Description
    written: dict[str, Any]
    outer: "_Place | None"
    depth: int

    def lies_in(self, description: Description) -> bool:
        place: _Place | None = self
        while place and place.description is not description:
            place = place.outer
        return place is not None


def as_dict(description: Description) -> dict[str, Any]:
    """Breadth first, so that a thing that can be written only once is written where it is nearest the top."""
    top = _reference(description)
    pending, sizes, room = deque([_Place(description, top, None, 1)]), {description: 0}, _MOST_REPEATED
    while pending:
        place = pending.popleft()
        for name, values in place.description.properties.items():
            members = place.written[name] = []
            for value in values:
                if not isinstance(value, Description):
                    members.append(json_value(value))
                    continue
                members.append(_reference(value))
                if place.depth >= _DEEPEST:
                    continue
                if value not in sizes:
                    sizes[value] = _size(value)
                elif sizes[value] <= room and not place.lies_in(value):
                    room -= sizes[value]
                else:
                    continue
                pending.append(_Place(value, members[-1], place, place.depth + 1))
    return top


def json_lines(things: Iterable[Description], page: str | None, limits: Limits) -> list[str]:
    """What `md2rdf things` writes for one page's things, without the line ends."""
    lines, budget = [], Budget(limits)
    for thing in things:
        lines.append(dumps({"page": page, "thing": as_dict(thing)}))
        budget.spend(len(lines[-1]))
    return lines


def _reference(description: Description) -> dict[str, Any]:
    types = list(description.types)
    return {"@type": types, "@id": description.id} if description.id else {"@type": types}


def _size(description: Description) -> int:
    values = (value for values in description.properties.values() for value in values)
    return sum(_COST_OF_A_VALUE + (len(value) if isinstance(value, str) else 0) for value in values)
