"""A table, on its way to a terminal, a pipe or the file that -o names."""

import io
import shutil
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

import click

from md2rdf.cli.run import Run
from md2rdf.cli.terminal import check_suffix, chosen_format, is_terminal, opened_binary_output, wants_colour
from md2rdf.core.errors import UsageError
from md2rdf.core.wording import counted
from md2rdf.tables.columns import Column, Row
from md2rdf.tables.formats import TABLE_FORMATS
from md2rdf.tables.terminal import write_aligned

table_format_option = click.option(
    "--format",
    type=click.Choice(list(TABLE_FORMATS)),
    help="[default: by -o's suffix, else a table on a terminal, and csv elsewhere]",
)
raw_csv_option = click.option(
    "--raw-csv", is_flag=True, help="Leave CSV and TSV cells as they are, even those that look like formulas."
)


def table_format(named: str | None, output: str | None) -> str:
    """The format to write, once it is known to be writable."""
    format = chosen_format(named, output, TABLE_FORMATS) or usual_table_format(output)
    check_writable(format, output)
    return format


def usual_table_format(output: str | None) -> str:
    return "table" if is_terminal(output) else "csv"


def check_writable(format: str, output: str | None) -> None:
    """Refuses a format that cannot be written. Call it before the work of reading pages."""
    if TABLE_FORMATS[format].is_binary and is_terminal(output):
        raise UsageError(f"{format} is not text; name a file with -o")
    if TABLE_FORMATS[format].is_binary:
        check_suffix(output, TABLE_FORMATS[format].suffixes)
    TABLE_FORMATS[format].check_installed()


def write_table(run: Run, format: str, columns: Sequence[Column], rows: Iterable[Row], *, raw: bool = False) -> None:
    chosen = TABLE_FORMATS[format]
    write = chosen.write_raw if raw and chosen.write_raw else chosen.write
    if format == "table" and is_terminal(run.output):
        write = partial(write_aligned, width=shutil.get_terminal_size().columns, colour=wants_colour(run.output))
    with opened_binary_output(run.output, for_spreadsheet=format == "csv" and not raw) as write_bytes:
        notes = write(_UnseekableStream(write_bytes), columns, rows)  # type: ignore[arg-type]
    for note in notes:
        run.note(note)


def write_rows_of_pages(
    run: Run, format: str, columns: Sequence[Column], rows: Iterable[Row], *, raw: bool, if_empty: str
) -> None:
    """Writes a table whose rows may still be reading the pages. If every input fails, -o's file stays as it was.

    `if_empty` starts the note on a table without rows, and the number of pages follows it.
    """
    rest = iter(rows)
    first = list(islice(rest, 1))
    if run.has_only_failures:
        return
    write_table(run, format, columns, chain(first, rest), raw=raw)
    if not first:
        run.note(f"{if_empty} {counted(run.pages_read, 'page')}; md2rdf summary shows what is there")


class _UnseekableStream(io.RawIOBase):
    """A binary file that passes its writes to a function. Like a pipe, it cannot seek."""

    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write = write

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._write(data)
        return len(data)
