import click

from md2rdf.cli.options import output_option
from md2rdf.cli.terminal import check_suffix, opened_output
from md2rdf.core.errors import UsageError
from md2rdf.pages.page import record_of
from md2rdf.running.reading import read
from md2rdf.validation.profiles import DEFAULT_PROFILE, PROFILES


@click.command()
@click.option(
    "--profile", type=click.Choice(list(PROFILES)), default=DEFAULT_PROFILE, show_default=True, help="Which shapes."
)
@click.option("--data-graph", metavar="PAGE", help="Write instead this page's graph, prepared for the shapes.")
@click.option("--base", metavar="URL", help="That page's URL.")
@output_option
def shapes(profile: str, data_graph: str | None, base: str | None, output: str | None) -> None:
    """Write a profile's SHACL shapes as Turtle.

    The Schema.org shapes run on ordinary RDF. The rich-results shapes need the graph that --data-graph writes.
    """
    check_suffix(output, (".ttl", ".turtle"))
    if data_graph:
        from md2rdf.validation.validator import Validator

        pages = read(data_graph, base=base)
        page = next(pages, None)
        if page is None or next(pages, None):
            raise UsageError("--data-graph takes one page")
        text = Validator(profile).data_graph(record_of(page))
    elif profile == DEFAULT_PROFILE:
        from md2rdf.validation.schemaorg.portable import portable_shapes

        text = portable_shapes()
    else:
        from md2rdf.validation.shipped_shapes import shapes_text

        text = shapes_text(profile)
    with opened_output(output) as write:
        write(text)
