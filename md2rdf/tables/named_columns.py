"""The columns that a user names, such as `brand.name,image[],ean=gtin13|gtin12`: reading them, and filling them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from md2rdf.core.errors import UsageError
from md2rdf.core.grouping import grouped
from md2rdf.core.limits import Budget
from md2rdf.tables.cells import cells_of, expected_kind, is_list_by_nature, one_or_list
from md2rdf.tables.columns import PAGE, Column, Kind, Row
from md2rdf.things.description import Description
from md2rdf.things.paths import Path, checked_path, values_on, values_with_gaps

_NAMED_COLUMN = re.compile(r"(?![^=]*://)([^=]*)=(.*)", re.DOTALL)  # an IRI may have = in its query
_ADDED_COLUMN = re.compile(r".* \((?:text|offset)\)")


class Field(NamedTuple):
    """A column that the user named, such as `image[]` or `ean=gtin13|gtin12`."""

    name: str
    paths: tuple[Path, ...]
    """The first that has a value fills the cell."""
    has_brackets: bool = False

    @property
    def is_list(self) -> bool:
        return self.has_brackets or any(is_list_by_nature(step) for path in self.paths for step in path)

    @property
    def column(self) -> Column:
        kinds = set(map(expected_kind, self.paths))
        return Column(self.name, kinds.pop() if len(kinds) == 1 else Kind.TEXT, self.is_list)

    def __str__(self) -> str:
        source = _paths_text(self.paths)
        return ("" if self.name == source else f"{self.name}=") + source + ("[]" if self.has_brackets else "")


def checked_fields(columns: str | Iterable[str], kind: str, present: Sequence[str]) -> tuple[Field, ...]:
    """`columns` is a list, or one text with commas. The table has the `present` ones whether or not they are named."""
    written = [str(each).strip() for each in (columns.split(",") if isinstance(columns, str) else columns)]
    fields = tuple(_checked_field(each, kind) for each in written if each not in present)
    names = [*present, *(field.name for field in fields)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UsageError(f"the column {twice} is named twice; give one of them another name, as in other=...")
    return fields


def _checked_field(written: str, kind: str) -> Field:
    if not written:
        raise UsageError("a column has no name; write them as in name,brand.name,image[]")
    named = _NAMED_COLUMN.fullmatch(written)
    name, source = (named[1].strip(), named[2]) if named else (None, written)
    choices = [choice.strip() for choice in source.split("|")]
    if name == "" or not all(choices) or _NAMED_COLUMN.fullmatch(source):
        raise UsageError(
            f"cannot read the column {written!r}; write one with a name and fallbacks as in ean=gtin13|gtin12"
        )
    if name and name.endswith("[]"):
        raise UsageError(f"in the column {written!r}, [] goes after the path, as in photos=image[]")
    if name and _ADDED_COLUMN.fullmatch(name):
        raise UsageError(f"names such as {name!r} are kept for the columns that Parquet and Excel add; choose another")
    paths = tuple(checked_path(choice.removesuffix("[]"), (kind,)) for choice in choices)
    return Field(name or _paths_text(paths), paths, any(choice.endswith("[]") for choice in choices))


def _paths_text(paths: Iterable[Path]) -> str:
    return "|".join(".".join(path) for path in paths)


class NamedColumns:
    """Unlike default columns, these are known before any thing is seen, so a worker can make whole rows."""

    notes: Sequence[str] = ()

    def __init__(self, fields: Sequence[Field]) -> None:
        self._fields = fields
        self._shared_parents = _shared_parents(fields)

    @property
    def columns(self) -> list[Column]:
        return [PAGE, *(field.column for field in self._fields)]

    def rows(self, entries: Iterable[Row]) -> Iterator[Row]:
        return iter(entries)

    def cells(self, thing: Description, budget: Budget) -> list[object]:
        """A cell for each field."""
        return [
            self._list_with_fallbacks(thing, field, budget) if field.is_list else _first_cell(thing, field, budget)
            for field in self._fields
        ]

    def _list_with_fallbacks(self, thing: Description, field: Field, budget: Budget) -> list[object]:
        """Paths under one parent fill each other's gaps, so that each offer falls back by itself."""
        lists: dict[str, list[object]] = {}
        for path in field.paths:
            members = _list_cell(thing, path, self._shared_parents.get(path[0]), budget)
            pairs = zip(lists.get(path[0], members), members, strict=True)
            lists[path[0]] = [earlier if _has_value(earlier) else member for earlier, member in pairs]
        return next(filter(_has_value, lists.values()), lists[field.paths[0][0]])


def _shared_parents(fields: Sequence[Field]) -> dict[str, Path]:
    """For list columns that start with the same step, all the steps that they have in common."""
    groups = grouped((path for field in fields if field.is_list for path in field.paths), lambda path: path[0])
    return {start: _common_start(paths) for start, paths in groups.items() if len(paths) > 1}


def _common_start(paths: Sequence[Path]) -> Path:
    same_steps = takewhile(lambda steps: len(set(steps)) == 1, zip(*paths, strict=False))
    return tuple(steps[0] for steps in same_steps)


def _first_cell(thing: Description, field: Field, budget: Budget) -> object:
    cells = (cells_of([value], budget, path[-1])[0] for path in field.paths for value in values_on(thing, path))
    return next((cell for cell in cells if cell is not None), None)


def _has_value(cell: object) -> bool:
    return any(map(_has_value, cell)) if isinstance(cell, list) else cell is not None


def _list_cell(thing: Description, path: Path, parent: Path | None, budget: Budget) -> list[object]:
    """With a parent that other columns share, the list has exactly one member for each of the parent's values."""
    starts = list(values_on(thing, path[:1]))
    if parent is None:
        return cells_of(values_with_gaps(starts, path[1:]), budget, path[-1])
    parents = values_with_gaps(starts, parent[1:])
    rest = path[len(parent) :]
    return [one_or_list(cells_of(values_with_gaps([each], rest), budget, path[-1])) for each in parents]
