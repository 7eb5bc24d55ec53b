import os
import re
import signal
from typing import TYPE_CHECKING

import click

from md2rdf.cli.declaring import Command
from md2rdf.cli.load import fill
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import check_suffix, is_terminal, opened_output, wants_colour
from md2rdf.core.errors import UsageError
from md2rdf.core.findings import counted, printable
from md2rdf.sources.files import read_text

if TYPE_CHECKING:
    from md2rdf.sparql.results import Result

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
@click.option(
    "--raw-csv", is_flag=True, help="Leave CSV and TSV cells as they are, even those that look like formulas."
)
@takes_pages("clean", needs_input=False, streams=False)
def query(run: Run, text: str, folder: str | None, format: str | None, raw_csv: bool) -> None:
    """Run SPARQL over pages or a store.

    QUERY is the query or a file that holds it. schema: and other common prefixes are declared already.
    Each page is a named graph, and the default graph is their union.
    """
    from md2rdf.sparql.store import Store
    from md2rdf.sparql.text import Query
    from md2rdf.sparql.writers import written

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
    with opened_output(output) as write:
        write(_table(result, output) if format == "table" else written(result, format, raw=raw_csv))
    for note in result.notes:
        run.messages.note(f"md2rdf: {note}")
    run.exit()


def _table(result: "Result", output: str | None) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from md2rdf.sparql.results import plain_text
    from md2rdf.sparql.writers import as_table

    if result.truth is not None:
        return f"{str(result.truth).lower()}\n"
    result = as_table(result)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in result.columns:
        table.add_column(name, overflow="fold")
    for row in result.rows:
        table.add_row(
            *(Text("\n".join(map(printable, plain_text(term).replace("\xa0", " ").split("\n")))) for term in row)
        )
    colour = "auto" if wants_colour(output) else None
    console = Console(color_system=colour, width=None if is_terminal(output) else 1000)  # type: ignore[arg-type]
    with console.capture() as captured:
        console.print(table)
    return f"{captured.get()}{counted(len(result.rows), 'row')}\n"
