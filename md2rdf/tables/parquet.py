"""Parquet, in which numbers, dates and lists keep their types."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any, BinaryIO

from md2rdf.core.errors import missing_extra
from md2rdf.core.spool import spooled
from md2rdf.tables.column_types import DIGITS, Survey, TypedColumn
from md2rdf.tables.columns import Column, Kind, Row, cell_text, map_values

# In bytes: rows are held as Python objects up to the first size, and in Arrow's compact form up to the second.
_BATCH_SIZE, _ROW_GROUP_SIZE = 2_000_000, 16_000_000
_SIZE_OF_A_VALUE = 50


def check_installed() -> None:
    try:
        import pyarrow.parquet  # noqa: F401
    except ImportError as error:
        raise missing_extra("table", "Parquet") from error


def write_parquet(file: BinaryIO, columns: Sequence[Column], rows: Iterable[Row]) -> list[str]:
    """The values decide the types, so the rows wait on disk until all have been seen."""
    check_installed()
    survey = Survey(columns)
    with spooled(survey.watch(rows)) as spool:
        write_typed(file, survey.typed_columns(), spool)
    return survey.notes()


def write_typed(file: BinaryIO, columns: Sequence[TypedColumn], rows: Iterable[Row]) -> None:
    """`rows` may be any of those that the columns' survey watched. Files written with equal columns have one schema."""
    import pyarrow
    import pyarrow.parquet

    schema = pyarrow.schema([(column.name, _arrow_type(column)) for column in columns])
    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        group, size = [], 0
        for batch in _batches(rows):
            cells = [_cells(column, batch) for column in columns]
            group.append(pyarrow.record_batch(cells, schema=schema))
            size += group[-1].nbytes
            if size >= _ROW_GROUP_SIZE:
                writer.write_table(pyarrow.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pyarrow.Table.from_batches(group))


def _cells(column: TypedColumn, rows: list[Row]) -> object:
    cells = [column.cell(row) for row in rows]
    return map_values(timedelta.total_seconds, cells) if column.has_split_seconds else cells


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


def _arrow_type(column: TypedColumn) -> Any:
    import pyarrow

    arrow_type = {
        Kind.TEXT: pyarrow.string(),
        Kind.BOOLEAN: pyarrow.bool_(),
        Kind.INTEGER: pyarrow.int64(),
        Kind.DECIMAL: pyarrow.decimal128(DIGITS, column.decimals),
        Kind.FLOAT: pyarrow.float64(),
        Kind.DATE: pyarrow.date32(),
        Kind.DATE_TIME: pyarrow.timestamp("us"),
        # Parquet has no durations. DuckDB shows Arrow's as a bare count of their unit, so the unit is seconds.
        Kind.DURATION: pyarrow.float64() if column.has_split_seconds else pyarrow.duration("s"),
    }[column.kind]
    for _ in range(column.depth):
        arrow_type = pyarrow.list_(arrow_type)
    return arrow_type
