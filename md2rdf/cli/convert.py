from typing import Any

import click

from md2rdf.cli.options import Command, input_options, output_option, quiet_option, reading_options
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import format_by_suffix
from md2rdf.rdf.formats import FORMATS

_BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes}


@click.command(cls=Command)
@click.option("--to", type=click.Choice(list(FORMATS)), help="The format.  [default: by -o's suffix, else turtle]")
@output_option
@quiet_option
@reading_options("plain")
@input_options()
def convert(to: str | None, **given: Any) -> None:
    """Write what pages say as RDF.

    In nq and trig, each page is a graph named by its URL.
    """
    format = FORMATS[to or format_by_suffix(given["output"], _BY_SUFFIX) or "turtle"]
    run = Run(given)
    alone = (lambda page: format.write(page._graph)) if format.alone else None
    run.write_parts(lambda page: format.part(page._graph), format.head, format.between, format.tail, alone)
    run.exit()
