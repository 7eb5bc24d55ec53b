"""What a user asks a table to hold: a type and, perhaps, named columns. It also fills the named columns' cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple, Self

from md2rdf.core.errors import UsageError
from md2rdf.core.limits import Budget
from md2rdf.tables.columns import Column, Kind, cell_text
from md2rdf.things import opengraph
from md2rdf.things.as_json import as_dict
from md2rdf.things.description import Description, Value
from md2rdf.things.names import current_name, with_supertypes
from md2rdf.things.paths import Path, checked_path, checked_type, values_on, values_with_gaps
from md2rdf.values.ranges import range_of
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

PAGE = Column("page")
_COST_OF_A_VALUE = 16
# `value` is whatever a PropertyValue's name says, often a code.
_KINDS = {"rating": Kind.DECIMAL, "minutes": Kind.INTEGER, "value": Kind.TEXT}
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
    openingHours openingHoursSpecification dayOfWeek hasMenuSection hasMenuItem""".split()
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
    """A column that the user named."""

    path: Path
    has_brackets: bool = False

    @property
    def is_list(self) -> bool:
        return self.has_brackets or any(map(is_list_by_nature, self.path))

    def __str__(self) -> str:
        return ".".join(self.path) + ("[]" if self.has_brackets else "")


@dataclass(frozen=True)
class Selection:
    """It pickles, so that workers can make the rows."""

    type: str
    fields: tuple[Field, ...] | None
    """None asks for the default columns."""
    main: bool = False

    @classmethod
    def checked(cls, type: str, columns: str | Iterable[str] | None = None, main: bool = False) -> Self:
        """`columns` is a list, or one text with commas."""
        kind = checked_type(type)
        if columns is None:
            return cls(kind, None, main)
        names = [str(name).strip() for name in (columns.split(",") if isinstance(columns, str) else columns)]
        fields = [_checked_field(name, kind) for name in names if name != PAGE.name]
        paths = [field.path for field in fields]
        if twice := next((path for path in paths if paths.count(path) > 1), None):
            raise UsageError(f"the column {'.'.join(twice)} is named twice")
        return cls(kind, tuple(fields), main)

    @property
    def columns(self) -> list[Column]:
        named = (Column(".".join(each.path), expected_kind(each.path), each.is_list) for each in self.fields or ())
        return [PAGE, *named]

    @property
    def may_come_from_open_graph(self) -> bool:
        """Whether a page that has only Open Graph tags can give a row."""
        return self.type in with_supertypes(opengraph.TYPES)

    def named_cells(self, thing: Description, budget: Budget) -> list[object]:
        """A cell for each field."""
        cells: list[object] = []
        for field in self.fields or ():
            if field.is_list:
                cells.append(_list_cell(thing, field.path, self._shared_parents.get(field.path[0]), budget))
            else:
                cells.append(next(iter(cells_of(islice(values_on(thing, field.path), 1), budget)), None))
        return cells

    @cached_property
    def _shared_parents(self) -> dict[str, Path]:
        """For list columns that start with the same step, all the steps that they have in common."""
        groups: dict[str, list[Path]] = {}
        for field in self.fields or ():
            if field.is_list:
                groups.setdefault(field.path[0], []).append(field.path)
        return {start: _common_start(paths) for start, paths in groups.items() if len(paths) > 1}


def _checked_field(name: str, kind: str) -> Field:
    if not name:
        raise UsageError("a column has no name; write them as in name,brand.name,image[]")
    return Field(checked_path(name.removesuffix("[]"), (kind,)), name.endswith("[]"))


def _common_start(paths: Sequence[Path]) -> Path:
    same_steps = takewhile(lambda steps: len(set(steps)) == 1, zip(*paths, strict=False))
    return tuple(steps[0] for steps in same_steps)


def _list_cell(thing: Description, path: Path, parent: Path | None, budget: Budget) -> list[object]:
    """With a parent that other columns share, the list has exactly one member for each of the parent's values."""
    starts = list(values_on(thing, path[:1]))
    if parent is None:
        return cells_of(values_with_gaps(starts, path[1:]), budget)
    parents = values_with_gaps(starts, parent[1:])
    return [one_or_list(cells_of(values_with_gaps([each], path[len(parent) :]), budget)) for each in parents]


def one_or_list(cells: list[object]) -> object:
    return cells[0] if len(cells) == 1 else cells


def cells_of(values: Iterable[Value | None], budget: Budget) -> list[object]:
    """A thing becomes its name or URL, or else its JSON.

    Many rows may repeat one long value, so cells count toward the page's limit on output.
    """
    cells: list[object] = []
    budget.spend(_COST_OF_A_VALUE)
    for value in values:
        cells.append(value.label or as_dict(value) if isinstance(value, Description) else value)
        budget.spend(_COST_OF_A_VALUE + len(cell_text(cells[-1])))
    return cells
