"""One row for each thing of a type, with the columns that a user names."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self

from md2rdf.core.errors import UsageError
from md2rdf.core.limits import Budget
from md2rdf.pages.page import things_in
from md2rdf.pages.record import PageRecord
from md2rdf.tables.columns import Column, Kind, Row, cell_text
from md2rdf.things.description import Description, Value
from md2rdf.things.names import current_name
from md2rdf.things.paths import Path, checked_path, checked_type, values_on
from md2rdf.things.plain import as_dict, label_of
from md2rdf.things.thing import thing_of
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


class Field(NamedTuple):
    path: Path
    is_list: bool = False

    @property
    def column(self) -> Column:
        """Its kind is what the vocabulary expects."""
        return Column(".".join(self.path), _kind(current_name(self.path[-1])), self.is_list)


@dataclass(frozen=True)
class Selection:
    """It pickles, so that workers can make the rows."""

    type: str
    fields: tuple[Field, ...] | None
    """None leaves the choice to `discovery`."""
    main: bool = False

    @classmethod
    def checked(cls, type: str, columns: str | Iterable[str] | None = None, main: bool = False) -> Self:
        """`columns` is a list, or one text with commas."""
        kind = checked_type(type)
        if columns is None:
            return cls(kind, None, main)
        names = [str(name).strip() for name in (columns.split(",") if isinstance(columns, str) else columns)]
        fields = [_field(name, kind) for name in names if name != PAGE.name]
        paths = [field.path for field in fields]
        if twice := next((path for path in paths if paths.count(path) > 1), None):
            raise UsageError(f"the column {'.'.join(twice)} is named twice")
        return cls(kind, tuple(fields), main)

    @property
    def columns(self) -> list[Column]:
        return [PAGE, *(field.column for field in self.fields or ())]

    def things(self, record: PageRecord) -> list[Description]:
        return things_in(record).chosen(self.type, main=self.main)

    def rows(self, record: PageRecord, *, keep_things: bool = False) -> list[Row]:
        """In a file, a thing's name or address stands for it."""
        budget = Budget(record.options.limits)
        rows: list[Row] = []
        for thing in self.things(record):
            row: list[object] = [record.url]
            for path, is_list in self.fields or ():
                values = values_on(thing, path)
                cells = cells_of(values if is_list else islice(values, 1), budget, keep_things=keep_things)
                row.append(cells if is_list else next(iter(cells), None))
            rows.append(row)
        return rows


def cells_of(values: Iterable[Value], budget: Budget, *, keep_things: bool = False) -> list[object]:
    """Many rows may repeat one long value, so they count toward the page's output limit."""
    cells: list[object] = []
    budget.spend(_COST_OF_A_VALUE)
    for value in values:
        if not isinstance(value, Description):
            cells.append(value)
        else:
            cells.append(thing_of(value) if keep_things else label_of(value) or as_dict(value))
        budget.spend(_COST_OF_A_VALUE + len(cell_text(cells[-1])))
    return cells


def _field(name: str, kind: str) -> Field:
    if not name:
        raise UsageError("a column has no name; write them as in name,brand.name,image[]")
    return Field(checked_path(name.removesuffix("[]"), (kind,)), name.endswith("[]"))


def _kind(name: str) -> Kind:
    if name in _KINDS:
        return _KINDS[name]
    if not {"Date", "DateTime"}.isdisjoint(vocabulary().ranges.get(name, ())):
        return Kind.INSTANT
    expected = range_of(SCHEMA + name)
    return next((kind for each, kind in _KINDS_BY_RANGE.items() if expected and each in expected.kinds), Kind.TEXT)
