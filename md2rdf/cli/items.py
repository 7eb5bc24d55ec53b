from typing import Any

import click

from md2rdf.cli.options import Command, input_options, output_option, quiet_option, reading_options
from md2rdf.cli.run import Run
from md2rdf.core.jsontext import dumps
from md2rdf.core.limits import WithinRecursionLimit
from md2rdf.microdata.items import as_json, check_tree_size
from md2rdf.pages.page import Page


@click.command(cls=Command)
@click.option("--jsonl", is_flag=True, help='One line of {"url", "items"} for each page.')
@output_option
@quiet_option
@reading_options("plain", graph=False, syntaxes=False)
@input_options()
def items(jsonl: bool, **given: Any) -> None:
    """Write Microdata items as one JSON array."""
    run = Run(given)

    def part(page: Page) -> str:
        with WithinRecursionLimit():
            check_tree_size(page.items, run.options.limits)
            trees = [as_json(item) for item in page.items]
            return dumps({"url": page.url, "items": trees}) + "\n" if jsonl else dumps(trees, indent=2)[1:-2]

    run.write_parts(part, *(("", "", "") if jsonl else ("[", ",", "\n]\n")))
    run.exit()
