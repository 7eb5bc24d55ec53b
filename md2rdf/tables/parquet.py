"""Parquet, in which numbers, dates and lists keep their types."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from md2rdf.core.errors import missing_extra
from md2rdf.core.findings import counted, printable, quote
from md2rdf.tables.columns import Column, Kind, Row, cell_text
from md2rdf.tables.fitting import DIGITS, Survey, fitted, values_in
from md2rdf.tables.spool import spooled

# Rows are gathered as Python's values only up to the first size, and as Arrow's up to the second.
_BATCH_SIZE, _ROW_GROUP_SIZE = 2_000_000, 16_000_000
_SIZE_OF_A_VALUE = 50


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
    spares = {
        number: Column(f"{column.name} (text)", is_list=column.is_list)
        for number, column in enumerate(typed)
        if survey.has_misfits(number)
    }
    counts: Counter[int] = Counter()

    def with_misfits(row: Row) -> Row:
        cells = list(row)
        for number in spares:
            cells.append([value for value in values_in(row[number]) if fitted(value, typed[number].kind) is None])
            counts[number] += len(cells[-1])
        return cells

    _write(file, [*typed, *spares.values()], map(with_misfits, rows))
    return [
        f"{printable(typed[number].name)} has {counted(count, 'value')} that Parquet cannot hold as "
        f"{typed[number].kind.value}; see the column {quote(spares[number].name)}"
        for number, count in counts.items()
        if count
    ]


def _write(file: BinaryIO, columns: Sequence[Column], rows: Iterable[Row]) -> None:
    import pyarrow
    import pyarrow.parquet

    schema = pyarrow.schema([(column.name, _arrow_type(column)) for column in columns])
    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        group, size = [], 0
        for batch in _batches(rows):
            cells = [[_cell(row[number], each) for row in batch] for number, each in enumerate(columns)]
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


def _cell(cell: object, column: Column) -> object:
    values = [fitted(value, column.kind) for value in values_in(cell)]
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
