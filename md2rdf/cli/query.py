import re
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from md2rdf.cli.help import Command
from md2rdf.cli.options import require_clean_mode, takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.table_output import check_writable, raw_csv_option, usual_table_format, write_table
from md2rdf.cli.terminal import HasSuffixes, chosen_format, opened_output
from md2rdf.core.errors import UsageError
from md2rdf.pages.formats import FORMATS
from md2rdf.sources.files import read_text
from md2rdf.sources.signatures import is_local_file
from md2rdf.tables.formats import TABLE_FORMATS

if TYPE_CHECKING:
    from md2rdf.sparql.results import QueryResult


class _Suffixes(NamedTuple):
    suffixes: tuple[str, ...]


_FOR_ROWS: dict[str, HasSuffixes] = {
    **TABLE_FORMATS,
    "json": _Suffixes((".json", ".srj")),
    "xml": _Suffixes((".xml", ".srx")),
}
_FOR_GRAPHS: dict[str, HasSuffixes] = {
    **TABLE_FORMATS,
    "json": FORMATS["json-ld"],
    **{name: FORMATS[name] for name in ("xml", "turtle", "nt")},
}
_TYPED_FORMATS = ("jsonl", "parquet", "xlsx")
_LINES_AT_ONCE = 100


@click.command(cls=Command)
@click.argument("text", metavar="QUERY")
@click.option("--store", "folder", metavar="DIR", help="Query this store, not inputs.")
@click.option(
    "--format",
    type=click.Choice(list(_FOR_GRAPHS)),
    help="[default: by -o's suffix, else turtle for a graph, a table on a terminal, and csv elsewhere]",
)
@click.option("--link", is_flag=True, help="Ask the linked graph: one node for each entity, with its supertypes.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Stop the query after this long. Reading is not timed.")
@raw_csv_option
@takes_pages("clean", needs_input=False, streams=False)
def query(
    run: Run, text: str, folder: str | None, format: str | None, link: bool, timeout: float | None, raw_csv: bool
) -> None:
    """Run SPARQL over pages or a store.

    QUERY is the query or a file that holds it. schema: and other common prefixes are declared already.
    Each page is a named graph, and the default graph is their union.
    """
    from md2rdf.sparql.folder import reading
    from md2rdf.sparql.linked import is_ready
    from md2rdf.sparql.loading import load, options_for
    from md2rdf.sparql.process import QueryProcess, prepare

    run.require_inputs_or_store(folder)
    if link:
        require_clean_mode(run)
    if is_local_file(text) or re.fullmatch(r"[^\s{<]+", text):  # one word is no query, so it names a file
        text = read_text(text)
    checked = prepare(text, timeout)  # before the work of reading pages
    format = _format(format, run.output, checked.gives_a_graph)
    with ExitStack() as stack:
        database = stack.enter_context(reading(Path(folder))) if folder else None
        process = stack.enter_context(QueryProcess())
        if database:
            process.open(database)
        else:
            run.options = options_for(checked, run.options)
            run.report_all(load(process.apply, run.sources(for_store=True), run.options, run.workers, run.page_notes))
        if link:
            if database and not is_ready(database):
                run.note(f"linking for this query only; md2rdf load --link --store {folder} keeps it")
            process.link()
        process.wait()
        result = process.answer(checked, timeout)
        if not run.has_only_failures or run.output in (None, "-"):
            _write(run, result, format, raw_csv)
    for note in result.notes:
        run.note(note)
    run.exit()


def _format(named: str | None, output: str | None, is_graph: bool) -> str:
    formats = _FOR_GRAPHS if is_graph else _FOR_ROWS
    if named and named not in formats:
        raise UsageError(f"{named} is for CONSTRUCT and DESCRIBE; for SELECT and ASK choose {', '.join(formats)}")
    usual = "turtle" if is_graph else usual_table_format(output)
    format = chosen_format(named, output, formats) or usual
    if format in TABLE_FORMATS:
        check_writable(format, output)
    return format


def _write(run: Run, result: "QueryResult", format: str, raw: bool) -> None:
    from md2rdf.sparql.results import plain_text
    from md2rdf.sparql.writers import as_table, parts, typed_table
    from md2rdf.tables.columns import Column

    if format in _TYPED_FORMATS:
        write_table(run, format, *typed_table(result))
    elif format == "table" and result.truth is None:
        table = as_table(result)
        rows = ([plain_text(term) for term in row] for row in table.rows)
        write_table(run, format, [Column(name) for name in table.columns], rows)
    else:
        with opened_output(run.output, for_spreadsheet=format == "csv" and not raw) as write:
            lines = parts(result, "csv" if format == "table" else format, raw=raw)
            while text := "".join(islice(lines, _LINES_AT_ONCE)):
                write(text)
