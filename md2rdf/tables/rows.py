"""The rows that `table`, `entities` and `query` give to Python, and their way into pandas."""

import warnings
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from md2rdf.core.errors import UsageError
from md2rdf.core.wording import counted
from md2rdf.tables.column_types import Survey, TypedColumn
from md2rdf.tables.columns import Column, Kind, cell_text, map_values
from md2rdf.tables.notebook import html_table

_DTYPES = {
    Kind.TEXT: "string",
    Kind.BOOLEAN: "boolean",
    Kind.INTEGER: "Int64",
    Kind.DECIMAL: "float64",
    Kind.FLOAT: "float64",
    Kind.DATE: "datetime64[us]",
    Kind.DATE_TIME: "datetime64[us]",
    Kind.DURATION: "timedelta64[s]",
}


class Rows(list[dict[str, Any]]):
    """A table as a list of dictionaries."""

    columns: list[str]

    def __init__(
        self, rows: Iterable[dict[str, Any]] = (), columns: Iterable[str] = (), expected: Iterable[Column] = ()
    ) -> None:
        """`expected` says what the columns should hold, which gives even an empty column its dtype."""
        super().__init__(rows)
        self.columns = list(columns)
        self._expected = {column.name: column for column in expected}

    def to_pandas(self) -> Any:
        """A DataFrame with numeric, date and duration dtypes. It has the columns that a Parquet file would have.

        A value that does not fit its column, such as "Call us" among prices, goes to `NAME (text)`, with a warning.
        """
        try:
            import pandas
        except ImportError as error:
            raise UsageError("to_pandas needs pandas: run pip install pandas") from error
        names = list(dict.fromkeys([*self.columns, *(name for row in self for name in row)]))
        survey = Survey([self._column(name) for name in names])
        rows = list(survey.watch([row.get(name) for name in names] for row in self))
        for note in survey.notes():
            warnings.warn(note, stacklevel=2)
        series = {
            column.name: pandas.Series([_with_floats(column.cell(row)) for row in rows], dtype=_dtype(column))
            for column in survey.typed_columns()
        }
        return pandas.DataFrame(series, index=pandas.RangeIndex(len(rows)))

    def _column(self, name: str) -> Column:
        return self._expected.get(name) or Column(name, is_list=any(isinstance(row.get(name), list) for row in self))

    def _repr_html_(self) -> str:
        cells = ((cell_text(row.get(column)) for column in self.columns) for row in self)
        return html_table(counted(len(self), "row"), self.columns, cells, len(self))


def _dtype(column: TypedColumn) -> str:
    if column.depth:
        return "object"
    return "timedelta64[us]" if column.has_split_seconds else _DTYPES[column.kind]


def _with_floats(cell: object) -> object:
    """pandas has no dtype for decimals."""
    return map_values(lambda value: float(value) if isinstance(value, Decimal) else value, cell)
