"""Parquet, in which numbers, dates and lists keep their types."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, BinaryIO, NamedTuple

from md2rdf.core.errors import missing_extra
from md2rdf.core.findings import counted, printable, quote
from md2rdf.tables.columns import Column, Kind, Row, cell_text
from md2rdf.tables.fitting import DIGITS, Survey, fitted, values_in
from md2rdf.tables.spool import spooled

# Rows are gathered as Python's values only up to the first size, and as Arrow's up to the second.
_BATCH_SIZE, _ROW_GROUP_SIZE = 2_000_000, 16_000_000
_SIZE_OF_A_VALUE = 50


class Misfit(NamedTuple):
    """A value that its column's type cannot hold."""

    row: Row
    column: Column
    text: str

    def message(self) -> str:
        return f"{quote(self.text)} is not {self.column.kind.value}, and is left out of the column {self.column.name}"


def check_installed() -> None:
    try:
        import pyarrow.parquet  # noqa: F401
    except ImportError as error:
        raise missing_extra("table", "Parquet") from error


def write_parquet(file: BinaryIO, columns: Sequence[Column], rows: Iterable[Row]) -> list[str]:
    """The values decide the types. Those that do not fit go, as text, in one more column."""
    check_installed()
    survey = Survey(columns)
    with spooled(survey.watch(rows)) as spool:
        return write_surveyed(file, survey, spool)


def write_surveyed(file: BinaryIO, survey: Survey, rows: Iterable[Row]) -> list[str]:
    """For any of the rows that the survey has watched. Files written with one survey have one schema."""
    typed = [survey.column(number) for number in range(len(survey.columns))]
    mixed = [number for number in range(len(survey.columns)) if survey.has_misfits(number)]
    spares = {typed[number].name: f"{typed[number].name} (text)" for number in mixed}
    counts: Counter[Column] = Counter()
    write_with_schema(
        file,
        [*typed, *(Column(spares[typed[number].name], is_list=typed[number].is_list) for number in mixed)],
        ([*row, *(_left_over(row[number], typed[number]) for number in mixed)] for row in rows),
        lambda misfit: counts.update([misfit.column]),
    )
    return [
        f"{printable(column.name)} has {counted(count, 'value')} that cannot be read as {column.kind.value}; "
        f"see the column {quote(spares[column.name])}"
        for column, count in counts.items()
    ]


def _left_over(cell: object, column: Column) -> object:
    misfits = [value for value in values_in(cell) if fitted(value, column.kind) is None]
    return misfits if column.is_list else next(iter(misfits), None)


def write_with_schema(
    file: BinaryIO, columns: Sequence[Column], rows: Iterable[Row], on_misfit: Callable[[Misfit], object]
) -> None:
    """The columns alone decide the types, so that many files can be one table. A misfit becomes null."""
    check_installed()
    import pyarrow
    import pyarrow.parquet

    schema = pyarrow.schema([(column.name, _arrow_type(column)) for column in columns])
    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        group, size = [], 0
        for batch in _batches(rows):
            cells = [[_cell(row, number, each, on_misfit) for row in batch] for number, each in enumerate(columns)]
            group.append(pyarrow.record_batch(cells, schema=schema))
            size += group[-1].nbytes
            if size >= _ROW_GROUP_SIZE:
                writer.write_table(pyarrow.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pyarrow.Table.from_batches(group))


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += _SIZE_OF_A_VALUE * len(row) + sum(len(cell_text(cell)) for cell in row if cell)
        if size >= _BATCH_SIZE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _cell(row: Row, number: int, column: Column, on_misfit: Callable[[Misfit], object]) -> object:
    values = []
    for value in values_in(row[number]):
        values.append(fitted(value, column.kind))
        if values[-1] is None:
            on_misfit(Misfit(row, column, cell_text(value)))
    return values if column.is_list else next(iter(values), None)


def _arrow_type(column: Column) -> Any:
    import pyarrow

    single = {
        Kind.TEXT: pyarrow.string(),
        Kind.BOOLEAN: pyarrow.bool_(),
        Kind.INTEGER: pyarrow.int64(),
        Kind.DECIMAL: pyarrow.decimal128(DIGITS, column.decimals),
        Kind.FLOAT: pyarrow.float64(),
        Kind.DATE: pyarrow.date32(),
        Kind.LOCAL_TIME: pyarrow.timestamp("us"),
        Kind.INSTANT: pyarrow.timestamp("us", "UTC"),
        Kind.DURATION: pyarrow.duration("us"),
    }[column.kind]
    return pyarrow.list_(single) if column.is_list else single
