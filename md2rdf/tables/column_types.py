"""Chooses a type for each column from its values, for a format such as Parquet that has one type for a column."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from md2rdf.core.wording import counted, printable, quote
from md2rdf.tables.columns import Column, Kind, Row, as_list, cell_text, offset_of

DIGITS, _MOST_DECIMALS = 38, 18
_LARGEST_INTEGER = 2**63 - 1
_LONGEST_DURATION = timedelta(microseconds=_LARGEST_INTEGER)
# In each family, a later kind can hold the values of the earlier ones.
_FAMILIES = (
    (Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT),
    (Kind.DATE, Kind.DATE_TIME),
    (Kind.BOOLEAN,),
    (Kind.DURATION,),
)


def _kind_of(value: object) -> Kind:
    """The narrowest kind that holds a value unchanged."""
    match value:
        case bool():
            return Kind.BOOLEAN
        case int() if abs(value) <= _LARGEST_INTEGER:
            return Kind.INTEGER
        case int() | Decimal() if abs(value) < 10 ** (DIGITS - _MOST_DECIMALS) and _decimals(value) <= _MOST_DECIMALS:
            return Kind.DECIMAL
        case float():
            return Kind.FLOAT
        case datetime():
            return Kind.DATE_TIME
        case date():
            return Kind.DATE
        case timedelta() if abs(value) <= _LONGEST_DURATION:
            return Kind.DURATION
    return Kind.TEXT


def _decimals(number: int | Decimal) -> int:
    return len(cell_text(number).partition(".")[2])


def _family_of(kind: Kind) -> tuple[Kind, ...]:
    return next((family for family in _FAMILIES if kind in family), ())


def _converted(value: Any, kind: Kind) -> Any:
    """The value as a column of this kind holds it, or None if the column cannot hold it."""
    if kind is Kind.TEXT:
        return cell_text(value)
    own = _kind_of(value)
    if own not in _family_of(kind):
        return None
    if kind is Kind.DATE_TIME:  # the clock time as it was written; the offset has a column of its own
        return datetime(value.year, value.month, value.day) if own is Kind.DATE else value.replace(tzinfo=None)
    return Decimal(value) if kind is Kind.DECIMAL else float(value) if kind is Kind.FLOAT else value


class TypedColumn(NamedTuple):
    """One column of the file. A column of the table gives up to three: its values, their offsets and its misfits."""

    name: str
    source: int
    """The number of the table's column that fills it."""
    source_kind: Kind
    holds: Literal["values", "offsets", "misfits"]
    """Misfits are the values that are not of the source's kind, as text."""
    depth: int
    """0 for one value, 1 for a list, and 2 for a list of lists."""
    decimals: int = _MOST_DECIMALS
    has_split_seconds: bool = False
    """Whether it holds durations, of which some are not whole seconds."""

    @property
    def kind(self) -> Kind:
        return self.source_kind if self.holds == "values" else Kind.TEXT

    def cell(self, row: Row) -> object:
        return self._nested(row[self.source], self.depth)

    def _nested(self, cell: object, depth: int) -> object:
        if depth:
            return [None if member is None else self._nested(member, depth - 1) for member in as_list(cell)]
        if cell is None:
            return None
        if self.holds == "offsets":
            return offset_of(cell)
        value = _converted(cell, self.source_kind)
        if self.holds == "misfits":
            return cell_text(cell) if value is None else None
        return value


@dataclass
class _Seen:
    """What one column's values were like."""

    kinds: dict[Kind, int] = field(default_factory=dict)
    decimals: int = 0
    has_offsets: bool = False
    has_split_seconds: bool = False
    has_inner_lists: bool = False

    def add(self, cell: object) -> None:
        for value in as_list(cell):
            if isinstance(value, list):
                self.has_inner_lists = True
                self.add(value)
            elif value is not None:
                kind = _kind_of(value)
                self.kinds[kind] = self.kinds.get(kind, 0) + 1
                if isinstance(value, Decimal) and kind is Kind.DECIMAL:
                    self.decimals = max(self.decimals, _decimals(value))
                if isinstance(value, timedelta) and value.microseconds:
                    self.has_split_seconds = True
                self.has_offsets = self.has_offsets or offset_of(value) is not None

    def best_kind(self, expected: Kind) -> Kind:
        """A column that should hold numbers stays one though a few pages put words there. Any other mixture is text."""
        if not self.kinds:
            return expected
        family = _family_of(expected)
        if self.kinds.keys().isdisjoint(family):
            family = next((each for each in _FAMILIES if self.kinds.keys() <= set(each)), ())
        return next((kind for kind in reversed(family) if kind in self.kinds), Kind.TEXT)

    def misfits(self, kind: Kind) -> int:
        if kind is Kind.TEXT:
            return 0
        return sum(count for own, count in self.kinds.items() if own not in _family_of(kind))


class Survey:
    """Watches rows go by, to find the type that suits each column."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self._columns = columns
        self._seen = [_Seen() for _ in columns]

    def watch(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            for seen, cell in zip(self._seen, row, strict=True):
                if cell is not None:
                    seen.add(cell)
            yield row

    def typed_columns(self) -> list[TypedColumn]:
        """Offsets stand beside their times, and the columns of misfits come last."""
        columns, misfits = [], []
        for number, (column, seen) in enumerate(zip(self._columns, self._seen, strict=True)):
            kind = seen.best_kind(column.kind)
            depth = 2 if seen.has_inner_lists else int(column.is_list)
            decimals = seen.decimals if seen.kinds else _MOST_DECIMALS
            has_split_seconds = kind is Kind.DURATION and seen.has_split_seconds
            columns.append(TypedColumn(column.name, number, kind, "values", depth, decimals, has_split_seconds))
            if kind is Kind.DATE_TIME and seen.has_offsets:
                columns.append(TypedColumn(f"{column.name} (offset)", number, kind, "offsets", depth))
            if seen.misfits(kind):
                misfits.append(TypedColumn(f"{column.name} (text)", number, kind, "misfits", depth))
        return columns + misfits

    def notes(self) -> list[str]:
        return [
            f"{printable(self._columns[each.source].name)} has "
            f"{counted(self._seen[each.source].misfits(each.source_kind), 'value')} that cannot be read as "
            f"{each.source_kind.value}; see the column {quote(each.name)}"
            for each in self.typed_columns()
            if each.holds == "misfits"
        ]
