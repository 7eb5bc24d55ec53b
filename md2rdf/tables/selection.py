"""What a user asks a table to hold: a type and, perhaps, named columns. It also fills the named columns' cells."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple, Self

from md2rdf.core.errors import UsageError
from md2rdf.core.limits import Budget
from md2rdf.tables.columns import Column, Kind, cell_text
from md2rdf.things import opengraph
from md2rdf.things.as_json import as_dict
from md2rdf.things.description import Description, Value
from md2rdf.things.names import current_name, is_open_graph, with_supertypes
from md2rdf.things.paths import Path, checked_path, checked_type, values_on, values_with_gaps
from md2rdf.things.recipes import INGREDIENTS, ingredient_lines
from md2rdf.values.ranges import range_of
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

PAGE = Column("page")
_COST_OF_A_VALUE = 16
_NAMED_COLUMN = re.compile(r"(?![^=]*://)([^=]*)=(.*)", re.DOTALL)  # an IRI may have = in its query
_ADDED_COLUMN = re.compile(r".* \((?:text|offset)\)")
# `value` is whatever a PropertyValue's name says, often a code.
_KINDS = {
    "fetched": Kind.DATE_TIME,
    "rating": Kind.DECIMAL,
    "minutes": Kind.INTEGER,
    "value": Kind.TEXT,
    "servings": Kind.INTEGER,
    **dict.fromkeys(("calories", "salary_min", "salary_max"), Kind.DECIMAL),
}
_KINDS_BY_RANGE = {
    "Price": Kind.DECIMAL,
    "Number": Kind.DECIMAL,
    "Integer": Kind.INTEGER,
    "Duration": Kind.DURATION,
    "Boolean": Kind.BOOLEAN,
}
# The first value of one of these is only a part of the answer, where a first image or author can stand for the rest.
_LISTS_BY_NATURE = frozenset(
    """recipeIngredient recipeInstructions step supply tool suitableForDiet itemListElement hasPart hasVariant
    additionalProperty amenityFeature review comment suggestedAnswer keywords sameAs actor performer track episode
    openingHours openingHoursSpecification dayOfWeek hasMenuSection hasMenuItem step_sections breadcrumbs""".split()
)


def is_list_by_nature(name: str) -> bool:
    return current_name(name) in _LISTS_BY_NATURE  # the shortcut `steps` is also the old name of `step`


def expected_kind(path: Path) -> Kind:
    """What the vocabulary expects of the values at the end of a path."""
    name = current_name(path[-1])
    if name in _KINDS:
        return _KINDS[name]
    if not {"Date", "DateTime"}.isdisjoint(vocabulary().ranges.get(name, ())):
        return Kind.DATE_TIME
    expected = range_of(SCHEMA + name)
    return next((kind for each, kind in _KINDS_BY_RANGE.items() if expected and each in expected.kinds), Kind.TEXT)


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


@dataclass(frozen=True)
class Selection:
    """It pickles, so that workers can make the rows."""

    type: str
    fields: tuple[Field, ...] | None
    """None asks for the default columns."""
    main: bool = False
    per: str | None = None
    """With "offer", each offer or variant of a thing has a row."""

    @classmethod
    def checked(
        cls, type: str, columns: str | Iterable[str] | None = None, main: bool = False, per: str | None = None
    ) -> Self:
        """`columns` is a list, or one text with commas."""
        kind = checked_type(type)
        if per not in (None, "offer"):
            raise UsageError(f"a table can have a row per 'offer', not per {per!r}")
        if columns is None:
            return cls(kind, None, main, per)
        names = [str(name).strip() for name in (columns.split(",") if isinstance(columns, str) else columns)]
        fields = [_checked_field(name, kind) for name in names if name != PAGE.name]
        check_distinct([PAGE.name, *(field.name for field in fields)])
        return cls(kind, tuple(fields), main, per)

    @property
    def columns(self) -> list[Column]:
        return [PAGE, *(field.column for field in self.fields or ())]

    @property
    def may_come_from_open_graph(self) -> bool:
        """Whether a page that has only Open Graph tags can give a row."""
        return self.type in with_supertypes(opengraph.TYPES)

    @property
    def names_a_tag(self) -> bool:
        """Whether a column asks for an Open Graph tag, such as `og:title`."""
        return any(is_open_graph(step) for field in self.fields or () for path in field.paths for step in path)

    def named_cells(self, thing: Description, budget: Budget) -> list[object]:
        """A cell for each field."""
        cells: list[object] = []
        for field in self.fields or ():
            if field.is_list:
                cells.append(self._list_with_fallbacks(thing, field, budget))
            else:
                cells.append(_first_cell(thing, field, budget))
        return cells

    def _list_with_fallbacks(self, thing: Description, field: Field, budget: Budget) -> list[object]:
        """Paths under one parent fill each other's gaps, so that each offer falls back by itself."""
        lists: dict[str, list[object]] = {}
        for path in field.paths:
            members = _list_cell(thing, path, self._shared_parents.get(path[0]), budget)
            pairs = zip(lists.get(path[0], members), members, strict=True)
            lists[path[0]] = [earlier if _has_value(earlier) else member for earlier, member in pairs]
        return next(filter(_has_value, lists.values()), lists[field.paths[0][0]])

    @cached_property
    def _shared_parents(self) -> dict[str, Path]:
        """For list columns that start with the same step, all the steps that they have in common."""
        groups: dict[str, list[Path]] = {}
        for field in self.fields or ():
            for path in field.paths if field.is_list else ():
                groups.setdefault(path[0], []).append(path)
        return {start: _common_start(paths) for start, paths in groups.items() if len(paths) > 1}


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


def check_distinct(names: Sequence[str]) -> None:
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UsageError(f"the column {twice} is named twice; give one of them another name, as in other=...")


def _paths_text(paths: Iterable[Path]) -> str:
    return "|".join(".".join(path) for path in paths)


def _first_cell(thing: Description, field: Field, budget: Budget) -> object:
    cells = (cells_of([value], budget, path[-1])[0] for path in field.paths for value in values_on(thing, path))
    return next((cell for cell in cells if cell is not None), None)


def _has_value(cell: object) -> bool:
    return any(map(_has_value, cell)) if isinstance(cell, list) else cell is not None


def _common_start(paths: Sequence[Path]) -> Path:
    same_steps = takewhile(lambda steps: len(set(steps)) == 1, zip(*paths, strict=False))
    return tuple(steps[0] for steps in same_steps)


def _list_cell(thing: Description, path: Path, parent: Path | None, budget: Budget) -> list[object]:
    """With a parent that other columns share, the list has exactly one member for each of the parent's values."""
    starts = list(values_on(thing, path[:1]))
    if parent is None:
        return cells_of(values_with_gaps(starts, path[1:]), budget, path[-1])
    parents = values_with_gaps(starts, parent[1:])
    rest = path[len(parent) :]
    return [one_or_list(cells_of(values_with_gaps([each], rest), budget, path[-1])) for each in parents]


def one_or_list(cells: list[object]) -> object:
    return cells[0] if len(cells) == 1 else cells


def cells_of(values: Iterable[Value | None], budget: Budget, name: str = "") -> list[object]:
    """The cells for values of the property `name`. A thing becomes its name or URL, or else its JSON.

    Many rows may repeat one long value, so cells count toward the page's limit on output.
    """
    cells: list[object] = []
    budget.spend(_COST_OF_A_VALUE)
    for value in ingredient_lines(values) if name in INGREDIENTS else values:
        cell = value.label or as_dict(value) if isinstance(value, Description) else value
        budget.spend(_COST_OF_A_VALUE + len(cell_text(cell)))
        cells.append(cell.get("@id") if isinstance(cell, dict) and _says_nothing(cell) else cell)
    return cells


def _says_nothing(thing: dict[str, Any]) -> bool:
    """Whether a thing's JSON holds only types and other such things, as templates write for what they lack."""
    values = (value for name, values in thing.items() if not name.startswith("@") for value in values)
    return all(isinstance(value, dict) and "@id" not in value and _says_nothing(value) for value in values)
