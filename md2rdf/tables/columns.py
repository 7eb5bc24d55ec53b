"""What every table writer takes: columns, and rows of Python values."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from md2rdf.core.jsontext import dumps
from md2rdf.values.python import text_of

Row: TypeAlias = Sequence[Any]
"""A cell is None, text, a number, a boolean, a date, a time, a duration, a JSON object, or a list.

A list under a parent, such as `offers.price`, has one member for each parent: a value, None, or a list of values.
"""


class Kind(Enum):
    TEXT = "text"
    BOOLEAN = "true or false"
    INTEGER = "a whole number"
    DECIMAL = "a number"
    FLOAT = "a floating-point number"
    DATE = "a date"
    DATE_TIME = "a date or a time"
    DURATION = "a duration"


class Column(NamedTuple):
    name: str
    kind: Kind = Kind.TEXT
    """What its values should be. Only Parquet and pandas use this, since their columns have types."""
    is_list: bool = False


PAGE = Column("page")
"""The first column of a table of things."""


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Iterable[Row]
    notes: Sequence[str] = ()
    """What to tell the user, such as that columns were left out."""


def as_list(cell: Any) -> list[Any]:
    return cell if isinstance(cell, list) else [] if cell is None else [cell]


def map_values(convert: Callable[[Any], object], cell: object) -> object:
    """The cell with each value converted, and its lists and gaps as they were."""
    if isinstance(cell, list):
        return [map_values(convert, member) for member in cell]
    return None if cell is None else convert(cell)


def cell_text(cell: object) -> str:
    """A list has exactly one line for each member, so that the lines of neighbouring cells belong together."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list):
        if cell.count(None) == len(cell):  # a quick way out, since a wide table has many lists of gaps
            return ""
        members = [" | ".join(map(cell_text, each)) if isinstance(each, list) else cell_text(each) for each in cell]
        if len(members) == 1 or not any(members):
            return "".join(members)
        return "\n".join([" ".join(member.splitlines()) for member in members])
    if isinstance(cell, dict):
        return dumps(cell)
    return "" if cell is None else text_of(cell)


def offset_of(value: object) -> str | None:
    """A time's offset from UTC, such as `-07:00`, for the formats whose times cannot hold one."""
    if isinstance(value, datetime) and value.tzinfo:
        return value.isoformat(timespec="seconds")[len("YYYY-MM-DDTHH:MM:SS") :]
    return None
