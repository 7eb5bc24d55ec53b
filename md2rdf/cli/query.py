import os
import re
import signal

import click

from md2rdf.cli.declaring import Command
from md2rdf.cli.load import fill
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.table_output import raw_csv_option, write_table
from md2rdf.cli.terminal import check_suffix, is_terminal, opened_output
from md2rdf.core.errors import UsageError
from md2rdf.sources.files import read_text
from md2rdf.tables.columns import Column

_FORMATS = ("table", "csv", "tsv", "json", "xml", "turtle", "nt")
_BY_SUFFIX = {f".{name}": name for name in _FORMATS} | {".ttl": "turtle", ".rdf": "xml", ".jsonld": "json"}


@click.command(cls=Command)
@click.argument("text", metavar="QUERY")
@click.option("--store", "folder", metavar="DIR", help="Query this store, not inputs.")
@click.option(
    "--format",
    type=click.Choice(_FORMATS),
    help="[default: by -o's suffix, else turtle for a graph, a table on a terminal, and csv elsewhere]",
)
@raw_csv_option
@takes_pages("clean", needs_input=False, streams=False)
def query(run: Run, text: str, folder: str | None, format: str | None, raw_csv: bool) -> None:
    """Run SPARQL over pages or a store.

    QUERY is the query or a file that holds it. schema: and other common prefixes are declared already.
    Each page is a named graph, and the default graph is their union.
    """
    from md2rdf.sparql.results import plain_text
    from md2rdf.sparql.store import Store
    from md2rdf.sparql.text import Query
    from md2rdf.sparql.writers import as_table, written

    output = run.output
    format = format or _BY_SUFFIX.get(check_suffix(output, _BY_SUFFIX))
    if bool(folder) != run.inputs.is_empty:
        raise UsageError("name either inputs or a --store; md2rdf load adds pages to a store")
    if os.path.isfile(text) or re.fullmatch(r"[^\s{<]+", text):  # noqa: PTH113 (Path.is_file raises for a long query)
        text = read_text(text)
    Query(text)  # checks it, before the work of reading pages
    with Store(folder, read_only=bool(folder)) as store:
        if not folder:
            fill(store, run)
        interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python cannot interrupt Oxigraph
        result = store._dataset.answer(text)
        signal.signal(signal.SIGINT, interrupt)
    usual = "turtle" if result.triples is not None else "table" if is_terminal(output) else "csv"
    format = format or usual
    if format == "table" and result.truth is None:
        table = as_table(result)
        rows = ([plain_text(term) for term in row] for row in table.rows)
        write_table(run, format, [Column(name) for name in table.columns], rows)
    else:
        with opened_output(output) as write:
            write(written(result, "csv" if format == "table" else format, raw=raw_csv))
    for note in result.notes:
        run.messages.note(f"md2rdf: {note}")
    run.exit()
