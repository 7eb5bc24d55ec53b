import shutil
from functools import partial
from itertools import chain

import click

from md2rdf.cli.help import Command
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.table_output import (
    raw_csv_option,
    table_format,
    table_format_option,
    write_rows_of_pages,
)
from md2rdf.cli.terminal import is_terminal
from md2rdf.core.wording import counted
from md2rdf.tables.assembly import assembled, entries_in
from md2rdf.tables.selection import Selection
from md2rdf.tables.terminal import preview


@click.command(cls=Command)
@click.argument("kind", metavar="TYPE")
@click.option(
    "--columns",
    metavar="A,B.C,D[]",
    help="Paths and shortcuts. D[] holds every value of D, and 'NAME=A|B' holds A, or else B.  "
    "[default: all that the things have, fullest first]",
)
@click.option("--main", is_flag=True, help="Only the thing that each page is about.")
@click.option("--per", type=click.Choice(["offer"]), help="A row for each offer or variant.")
@table_format_option
@raw_csv_option
@takes_pages("clean", graph=False)
def table(
    run: Run, kind: str, columns: str | None, main: bool, per: str | None, format: str | None, raw_csv: bool
) -> None:
    """Write one row for each thing of a type, such as Product.

    Shortcuts such as price, gtin, rating, steps, servings, salary_min and city find their values wherever sites put
    them. md2rdf summary shows which types, properties and shortcuts the pages have.
    """
    selection = Selection.checked(kind, columns, main, per)
    format = table_format(format, run.output)
    entries = chain.from_iterable(run.values(partial(entries_in, selection), lists_things=True))
    with assembled(selection, entries) as whole:
        is_preview = format == "table" and is_terminal(run.output) and selection.fields is None
        shown = preview(whole, shutil.get_terminal_size().columns) if is_preview else whole
        wanted = f"main {selection.type}" if selection.main else selection.type
        write_rows_of_pages(run, format, shown.columns, shown.rows, raw=raw_csv, if_empty=f"no {wanted} on")
    if hidden := len(whole.columns) - len(shown.columns):
        run.note(f"and {counted(hidden, 'more column')}; choose with --columns, or write all with -o")
    for note in whole.notes:
        run.note(note)
    run.exit()
