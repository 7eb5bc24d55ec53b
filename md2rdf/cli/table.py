import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import TypeVar

import click

from md2rdf.cli.declaring import Command
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.table_output import check_writable, raw_csv_option, write_table
from md2rdf.cli.terminal import chosen_format, is_terminal
from md2rdf.core.findings import counted
from md2rdf.pages.record import PageRecord
from md2rdf.sources.source import Read
from md2rdf.tables.columns import Column, Row
from md2rdf.tables.discovery import Discovered, filled_by
from md2rdf.tables.formats import TABLE_FORMATS
from md2rdf.tables.selection import Selection
from md2rdf.tables.spool import spooled
from md2rdf.tables.terminal import preview

_Row = TypeVar("_Row")


@click.command(cls=Command)
@click.argument("kind", metavar="TYPE")
@click.option(
    "--columns",
    metavar="A,B.C,D[]",
    help="Paths and shortcuts; D[] holds every value of D.  [default: all that the things have, fullest first]",
)
@click.option("--main", is_flag=True, help="Only the thing that each page is about.")
@click.option(
    "--format",
    type=click.Choice(list(TABLE_FORMATS)),
    help="[default: by -o's suffix, else a table on a terminal, and csv elsewhere]",
)
@raw_csv_option
@takes_pages("clean", graph=False)
def table(run: Run, kind: str, columns: str | None, main: bool, format: str | None, raw_csv: bool) -> None:
    """Write one row for each thing of a type, such as Product.

    The shortcuts price, currency, availability, rating, minutes and steps find their values wherever sites put them.
    md2rdf summary shows which types and properties the pages have.
    """
    selection = Selection.checked(kind, columns, main)
    format = chosen_format(format, run.output, TABLE_FORMATS) or ("table" if is_terminal(run.output) else "csv")
    check_writable(format, run.output)
    if selection.fields is not None:
        _write(run, selection, format, selection.columns, _from_each_page(run, selection.rows), raw_csv)
    else:
        with spooled(_from_each_page(run, partial(filled_by, selection))) as things:
            found = Discovered(things)
            shown: Sequence[Column] = found.columns
            rows = found.rows(things)
            if format == "table" and is_terminal(run.output):
                shown, rows = preview(shown, rows, shutil.get_terminal_size().columns)
            _write(run, selection, format, shown, rows, raw_csv)
        if hidden := len(found.columns) - len(shown):
            run.messages.note(
                f"md2rdf: and {counted(hidden, 'more column')}; choose with --columns, or write all with -o"
            )
        for note in found.notes:
            run.messages.note(f"md2rdf: {note}")
    run.exit()


def _from_each_page(run: Run, rows_of: Callable[[PageRecord], list[_Row]]) -> Iterator[_Row]:
    return chain.from_iterable(run.values(partial(_rows_of_page, rows_of)))


def _rows_of_page(rows_of: Callable[[PageRecord], list[_Row]], read: Read) -> list[_Row]:
    return rows_of(read.record)


def _write(
    run: Run, selection: Selection, format: str, columns: Sequence[Column], rows: Iterator[Row], raw: bool
) -> None:
    """Where every input fails, a file named by -o stays as it was."""
    first = list(islice(rows, 1))
    if run.failures and not run.pages_read:
        return
    write_table(run, format, columns, chain(first, rows), raw=raw)
    if not first:
        wanted = f"main {selection.type}" if selection.main else selection.type
        pages = counted(run.pages_read, "page")
        run.messages.note(f"md2rdf: no {wanted} on {pages}; md2rdf summary shows what is there")
