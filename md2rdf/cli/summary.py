import shutil
from functools import partial

import click

from md2rdf.cli.help import Command
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import check_suffix, is_terminal, opened_output, wants_colour
from md2rdf.core.jsontext import dumps
from md2rdf.core.wording import counted
from md2rdf.sources.source import Failure, Read
from md2rdf.tables.summary import PagesSummary
from md2rdf.things.paths import checked_type


@click.command(cls=Command)
@click.option("--type", "kind", metavar="TYPE", help="Only this type with its subtypes, and all its properties.")
@click.option("--format", type=click.Choice(["text", "json"]), help="[default: by -o's suffix, else text]")
@takes_pages("clean", graph=False, streams=False)
def summary(run: Run, kind: str | None, format: str | None) -> None:
    """Show which types pages have, and how full they are.

    On a terminal it keeps to the commonest. A file or a pipe gets them all.
    """
    from md2rdf.tables.summary_text import SummaryText

    suffix = check_suffix(run.output, () if format == "text" else (".json",))
    total = PagesSummary()
    for result in run.results(partial(_of_page, None if kind is None else checked_type(kind))):
        if not isinstance(result, Failure):
            total.add(result.value)
    if total.flawed_pages:
        pages = counted(total.flawed_pages, "page")
        run.note(f"markup was dropped or repaired on {pages}; md2rdf validate shows where")
    if not run.has_only_failures:
        with opened_output(run.output) as write:
            if format == "json" or suffix == ".json":
                write(dumps(total.as_json(), indent=2) + "\n")
            else:
                width = shutil.get_terminal_size().columns if is_terminal(run.output) else None
                text = SummaryText(total, width=width, colour=wants_colour(run.output), brief=bool(width and not kind))
                write(str(text))
    run.exit()


def _of_page(kind: str | None, read: Read) -> PagesSummary:
    return PagesSummary.of_page(kind, read.record)
