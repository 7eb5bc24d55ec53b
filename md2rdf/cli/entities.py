import os
import re
from dataclasses import replace
from functools import partial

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
from md2rdf.tables.columns import Row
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
@table_format_option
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
    run.refuse_to_replace_any_of(run.inputs.names)
    format = table_format(format, run.output)
    if folder:
        from md2rdf.sparql.store import Store, entity_table_of

        with Store(folder, read_only=True) as store:
            table, run.pages_read = entity_table_of(store, selection), len(store.pages())
    else:
        sources = run.sources(for_store=True)  # so that a folder gives a batch's shards
        table = entity_table(selection, run.values(partial(entity_entry, selection), sources))
    rows = map(_with_short_lists, table.rows) if format == "table" else table.rows
    if_empty = f"no {selection.type} on" if selection.type else "no entity is on more than one of"
    write_rows_of_pages(run, format, table.columns, rows, raw=raw_csv, if_empty=if_empty)
    for note in table.notes:
        run.note(note)
    run.exit()


def _is_a_type(word: str, has_other_input: bool) -> bool:
    """Whether the first argument is a type and not an input. A misspelt type counts, so that it gets a suggestion."""
    if not (found := _LIKE_A_TYPE.fullmatch(word)):
        return False
    is_known, exists = found[1] in vocabulary().parents, os.path.lexists(word)
    return (is_known or not exists) if has_other_input else (is_known and not exists)


def _with_short_lists(row: Row) -> Row:
    """Shortens the last two cells, the pages and the evidence, for a terminal. A publisher is on every page."""
    most = _MOST_LINES_IN_A_CELL
    lists = (
        [*cell[: most - 1], f"and {len(cell) - most + 1:,} more"] if len(cell) > most else cell for cell in row[-2:]
    )
    return [*row[:-2], *lists]
