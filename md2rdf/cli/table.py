import shutil
from functools import partial
from itertools import chain, islice

import click

from md2rdf.cli.options import Command, takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.table_output import check_writable, raw_csv_option, write_table
from md2rdf.cli.terminal import chosen_format, is_terminal
from md2rdf.core.findings import counted
from md2rdf.tables.assembly import assembled, entries_in
from md2rdf.tables.columns import Table
from md2rdf.tables.formats import TABLE_FORMATS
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
@click.option(
    "--format",
    type=click.Choice(list(TABLE_FORMATS)),
    help="[default: by -o's suffix, else a table on a terminal, and csv elsewhere]",
)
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
    format = chosen_format(format, run.output, TABLE_FORMATS) or ("table" if is_terminal(run.output) else "csv")
    check_writable(format, run.output)
    entries = chain.from_iterable(run.values(partial(entries_in, selection), lists_things=True))
    with assembled(selection, entries) as whole:
        is_preview = format == "table" and is_terminal(run.output) and selection.fields is None
        shown = preview(whole, shutil.get_terminal_size().columns) if is_preview else whole
        _write(run, selection, format, shown, raw_csv)
    if hidden := len(whole.columns) - len(shown.columns):
        run.messages.note(f"md2rdf: and {counted(hidden, 'more column')}; choose with --columns, or write all with -o")
    for note in whole.notes:
        run.messages.note(f"md2rdf: {note}")
    run.exit()


def _write(run: Run, selection: Selection, format: str, table: Table, raw: bool) -> None:
    """Writes the table. Where every input fails, a file named by -o stays as it was."""
    rows = iter(table.rows)
    first = list(islice(rows, 1))
    if run.failures and not run.pages_read:
        return
    write_table(run, format, table.columns, chain(first, rows), raw=raw)
    if not first:
        wanted = f"main {selection.type}" if selection.main else selection.type
        pages = counted(run.pages_read, "page")
        run.messages.note(f"md2rdf: no {wanted} on {pages}; md2rdf summary shows what is there")
