"""Fits values to typed columns, and columns to their values."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Any

from md2rdf.tables.columns import MOST_DECIMALS, Column, Kind, Row, cell_text

DIGITS = 38
_LARGEST_INTEGER = 2**63 - 1
_LONGEST_DURATION = timedelta(microseconds=_LARGEST_INTEGER)
# In each, a later kind holds the values of the earlier ones.
_WIDENINGS = (
    (Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT),
    (Kind.DATE, Kind.LOCAL_TIME, Kind.INSTANT),
    (Kind.BOOLEAN,),
    (Kind.DURATION,),
)


def kind_of(value: object) -> Kind:
    """The narrowest kind that holds a value unchanged."""
    match value:
        case bool():
            return Kind.BOOLEAN
        case int() if abs(value) <= _LARGEST_INTEGER:
            return Kind.INTEGER
        case int() | Decimal() if abs(value) < 10 ** (DIGITS - MOST_DECIMALS) and _decimals(value) <= MOST_DECIMALS:
            return Kind.DECIMAL
        case float():
            return Kind.FLOAT
        case datetime() if value.tzinfo:
            return Kind.INSTANT if datetime.min.year < value.year < datetime.max.year else Kind.TEXT
        case datetime():
            return Kind.LOCAL_TIME
        case date():
            return Kind.DATE
        case timedelta() if abs(value) <= _LONGEST_DURATION:
            return Kind.DURATION
    return Kind.TEXT


def _decimals(number: int | Decimal) -> int:
    return len(cell_text(number).partition(".")[2])


def _family(kind: Kind) -> tuple[Kind, ...]:
    return next((family for family in _WIDENINGS if kind in family), ())


def fitted(value: Any, kind: Kind) -> Any:
    """The value as a column of this kind holds it, or None if it cannot."""
    if kind is Kind.TEXT:
        return cell_text(value)
    family, own = _family(kind), kind_of(value)
    if own not in family or family.index(own) > family.index(kind):
        return None
    if kind in (Kind.LOCAL_TIME, Kind.INSTANT):
        moment = datetime(value.year, value.month, value.day) if own is Kind.DATE else value
        return moment.replace(tzinfo=moment.tzinfo or UTC) if kind is Kind.INSTANT else moment
    return Decimal(value) if kind is Kind.DECIMAL else float(value) if kind is Kind.FLOAT else value


def values_in(cell: Any) -> list[Any]:
    return cell if isinstance(cell, list) else [] if cell is None else [cell]


class Survey:
    """Watches rows go by, to find the type that suits each column."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self._kinds = [set[Kind]() for _ in columns]
        self._decimals = [0] * len(columns)

    def watch(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            for number, cell in enumerate(row):
                for value in values_in(cell):
                    self._kinds[number].add(kind := kind_of(value))
                    if kind is Kind.DECIMAL:
                        self._decimals[number] = max(self._decimals[number], _decimals(value))
            yield row

    def column(self, number: int) -> Column:
        """A column that should hold numbers stays one though a few pages put words there. Any other mixture is text."""
        column, found = self.columns[number], self._kinds[number]
        if not found:
            return column
        family = _family(column.kind)
        if found.isdisjoint(family):
            family = next((each for each in _WIDENINGS if found.issubset(each)), ())
        widest = next((kind for kind in reversed(family) if kind in found), Kind.TEXT)
        return column._replace(kind=widest, decimals=self._decimals[number])

    def has_misfits(self, number: int) -> bool:
        kind = self.column(number).kind
        return kind is not Kind.TEXT and not self._kinds[number].issubset(_family(kind))
