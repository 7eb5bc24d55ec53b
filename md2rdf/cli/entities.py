import os
import re
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import click

from md2rdf.cli.options import Command, takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.table_output import check_writable, raw_csv_option, write_table
from md2rdf.cli.terminal import chosen_format, is_terminal
from md2rdf.core.findings import counted
from md2rdf.tables.columns import Row, Table
from md2rdf.tables.formats import TABLE_FORMATS
from md2rdf.vocab.schemaorg import vocabulary

_LIKE_A_TYPE = re.compile(r"(?:schema:|https?://schema\.org/)?(\w+)")
_MOST_LINES_IN_A_CELL = 3


@click.command(cls=Command)
@click.argument("arguments", metavar="[TYPE] [INPUT]...", nargs=-1)
@click.option("--store", "folder", metavar="DIR", help="Link this store's pages, not inputs.")
@click.option(
    "--columns", metavar="A,B.C,D[]", help="More columns, as for md2rdf table; D[] holds every page's values."
)
@click.option("--merge", is_flag=True, help="First join one thing that a page describes in two syntaxes.")
@click.option(
    "--format",
    type=click.Choice(list(TABLE_FORMATS)),
    help="[default: by -o's suffix, else a table on a terminal, and csv elsewhere]",
)
@raw_csv_option
@takes_pages("clean", graph=False, streams=False, needs_input=False, input_argument=False)
def entities(
    run: Run, arguments: tuple[str, ...], folder: str | None, columns: str | None, format: str | None, raw_csv: bool
) -> None:
    """Write one row for each entity, joined across pages.

    An entity is a thing that is the same on many pages. A row has its id, types, name and pages, and the evidence
    that its mentions are one. Without a TYPE, such as Person, it lists the entities on more than one page.
    """
    from md2rdf.tables.entities import EntitySelection, entity_entry, entity_table

    has_other_input = len(arguments) > 1 or bool(folder) or not run.inputs.is_empty
    kind = arguments[0] if arguments and _is_a_type(arguments[0], has_other_input) else None
    run.inputs = replace(run.inputs, names=arguments[1:] if kind else arguments)
    selection = EntitySelection.checked(kind, columns)
    run.require_inputs_or_store(folder)
    run.refuse_to_replace_an_input(run.output)
    format = chosen_format(format, run.output, TABLE_FORMATS) or ("table" if is_terminal(run.output) else "csv")
    check_writable(format, run.output)
    if folder:
        from md2rdf.sparql.store import Store, entity_table_of

        with Store(folder, read_only=True) as store:
            table, run.pages_read = entity_table_of(store, selection), len(store.pages())
    else:
        sources = run.sources(for_store=True)  # so that a folder gives a batch's shards
        table = entity_table(selection, run.values(partial(entity_entry, selection), sources))
    if not run.has_only_failures:
        _write(run, table, format, raw_csv, selection.type)
    run.exit()


def _is_a_type(word: str, has_other_input: bool) -> bool:
    """A misspelt type counts too, so that it gets a suggestion."""
    if not (found := _LIKE_A_TYPE.fullmatch(word)):
        return False
    is_known, exists = found[1] in vocabulary().parents, os.path.lexists(word)
    return (is_known or not exists) if has_other_input else (is_known and not exists)


def _write(run: Run, table: Table, format: str, raw: bool, kind: str | None) -> None:
    rows = iter(table.rows)
    first = list(islice(rows, 1))
    rows = chain(first, rows)
    write_table(run, format, table.columns, map(_with_short_lists, rows) if format == "table" else rows, raw=raw)
    if not first:
        lack = f"no {kind} on" if kind else "no entity is on more than one of"
        run.note(f"{lack} {counted(run.pages_read, 'page')}; md2rdf summary shows what is there")
    for note in table.notes:
        run.note(note)


def _with_short_lists(row: Row) -> Row:
    """For people to read. The last two cells are the pages and the evidence, and a publisher is on every page."""
    most = _MOST_LINES_IN_A_CELL
    lists = (
        [*cell[: most - 1], f"and {len(cell) - most + 1:,} more"] if len(cell) > most else cell for cell in row[-2:]
    )
    return [*row[:-2], *lists]
