"""The way to a JSON value, and where in a block's text it stands."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

Path: TypeAlias = "tuple[Path, str | int] | None"
"""The way to a value, last step outermost. It costs one tuple a value; places are worked out only on demand."""


class Key(str):
    """A step that can say that it is no property's name, as `@value` and the keys of a language map are not."""

    is_name = False


class Stretch(NamedTuple):
    """Offsets into a block's text, for what is no value: a stray comma, or the place of a missing one."""

    start: int
    end: int


@dataclass(slots=True)
class Spot:
    """Where a value is, where its key is, and the same for what it holds."""

    start: int
    end: int = 0
    key: "Spot | None" = None
    inside: "dict[str | int, Spot]" = field(default_factory=dict)

    def at(self, path: Path, *, of_name: bool = False) -> "Spot":
        """The value that the path leads to, or the name of the property that has it."""
        steps = []
        while path:
            path, step = path
            steps.append(step)
        spot, name = self, None
        for step in reversed(steps):
            # A context that we supplied, or a value past the depth limit, has no place but that of what holds it.
            if step not in spot.inside:
                return spot
            spot = spot.inside[step]
            if not isinstance(step, Key) or step.is_name:
                name = spot.key or name
        return name if of_name and name else spot


def holder_of(path: Path) -> Path:
    """The path of the object whose property has the value at this path."""
    while path and (isinstance(path[1], int) or (isinstance(path[1], Key) and not path[1].is_name)):
        path = path[0]
    return path and path[0]
