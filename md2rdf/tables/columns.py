"""What every table writer takes: columns, and rows of Python values."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from md2rdf.core.jsontext import dumps
from md2rdf.things.plain import text_of

Row: TypeAlias = Sequence[Any]
"""A cell is None, text, a number, a boolean, a date, a time, a duration, a JSON object, or a list of those."""

MOST_DECIMALS = 18


class Kind(Enum):
    TEXT = "text"
    BOOLEAN = "true or false"
    INTEGER = "a whole number"
    DECIMAL = "a number"
    FLOAT = "a floating-point number"
    DATE = "a date"
    LOCAL_TIME = "a date and time without a zone"
    INSTANT = "a date or a time"
    DURATION = "a duration"


class Column(NamedTuple):
    name: str
    kind: Kind = Kind.TEXT
    """What its values should be. Only Parquet, whose columns have types, asks."""
    is_list: bool = False
    decimals: int = MOST_DECIMALS


class Rows(list[dict[str, Any]]):
    """A table as a list of dictionaries, ready for `pandas.DataFrame`."""

    columns: list[str]

    def __init__(self, rows: Iterable[dict[str, Any]] = (), columns: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self.columns = list(columns)


def cell_text(cell: object) -> str:
    """A list has a value on each line."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list):
        return "\n".join(map(cell_text, cell))
    if isinstance(cell, dict):
        return dumps(cell)
    return "" if cell is None else text_of(cell)
