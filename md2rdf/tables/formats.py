"""The formats of tables. To add one, write its writer and give it a row in `TABLE_FORMATS`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import BinaryIO, NamedTuple, TypeAlias

from md2rdf.tables import excel, parquet
from md2rdf.tables.columns import Column, Row
from md2rdf.tables.terminal import write_aligned
from md2rdf.tables.text import write_json_lines, write_separated

Writer: TypeAlias = Callable[[BinaryIO, Sequence[Column], Iterable[Row]], list[str]]
"""A writer's memory must not grow with the rows. It returns notes for the user about values that did not fit."""


class TableFormat(NamedTuple):
    media_type: str
    suffixes: tuple[str, ...]
    write: Writer
    write_raw: Writer | None = None
    """The writer for --raw-csv, which does not guard cells against being run as formulas."""
    is_binary: bool = False
    check_installed: Callable[[], None] = lambda: None


def _separated(media_type: str, suffix: str, delimiter: str) -> TableFormat:
    write = partial(write_separated, delimiter=delimiter)
    return TableFormat(media_type, (suffix,), write, partial(write, raw=True))


TABLE_FORMATS = {
    "table": TableFormat("text/plain", (), write_aligned),
    "csv": _separated("text/csv", ".csv", ","),
    "tsv": _separated("text/tab-separated-values", ".tsv", "\t"),
    "jsonl": TableFormat("application/jsonl", (".jsonl", ".ndjson"), write_json_lines),
    "parquet": TableFormat(
        "application/vnd.apache.parquet",
        (".parquet",),
        parquet.write_parquet,
        is_binary=True,
        check_installed=parquet.check_installed,
    ),
    "xlsx": TableFormat(
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        (".xlsx",),
        excel.write_excel,
        is_binary=True,
        check_installed=excel.check_installed,
    ),
}
