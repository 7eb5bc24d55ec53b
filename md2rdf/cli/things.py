from functools import partial

import click

from md2rdf.cli.help import Command
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import check_suffix
from md2rdf.pages.page import thing_lines
from md2rdf.sources.source import Read
from md2rdf.things.paths import checked_type


@click.command(cls=Command)
@click.option("--type", "kind", metavar="TYPE", help="Things of this type or a subtype, at any depth.")
@click.option("--main", is_flag=True, help="Only the thing that each page is about.")
@takes_pages("clean", graph=False)
def things(run: Run, kind: str | None, main: bool) -> None:
    """Write things as JSON Lines, in one shape for every syntax.

    Each line is {"page": URL, "thing": {...}}. Without --type, these are each page's outermost things.
    """
    check_suffix(run.output, (".jsonl", ".ndjson"))
    by_page = run.values(partial(_lines, None if kind is None else checked_type(kind), main), lists_things=True)
    run.write("".join(f"{line}\n" for line in lines) for lines in by_page)
    run.exit()


def _lines(kind: str | None, main: bool, read: Read) -> list[str]:
    return thing_lines(read.record, kind, main=main)
