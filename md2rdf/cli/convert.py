from collections.abc import Callable
from functools import partial

import click

from md2rdf.cli.options import Command, takes_pages
from md2rdf.cli.run import Run, peek_for_one_page
from md2rdf.cli.terminal import chosen_format
from md2rdf.pages.formats import FORMATS
from md2rdf.pages.record import PageRecord
from md2rdf.sources.source import Read


@click.command(cls=Command)
@click.option("--to", type=click.Choice(list(FORMATS)), help="The format.  [default: by -o's suffix, else turtle]")
@takes_pages("plain")
def convert(run: Run, to: str | None) -> None:
    """Write what pages say as RDF.

    In nq and trig, each page is a graph named by its URL.
    """
    format = FORMATS[chosen_format(to, run.output, FORMATS) or "turtle"]
    is_one_page, sources = peek_for_one_page(run.sources()) if format.alone else (False, None)
    if is_one_page:
        run.write(run.values(partial(_written, format.write), sources))
    else:
        run.write(run.values(partial(_written, format.page_part), sources), format.head, format.between, format.tail)
    run.exit()


def _written(write: Callable[[PageRecord], str], read: Read) -> str:
    return write(read.record)
