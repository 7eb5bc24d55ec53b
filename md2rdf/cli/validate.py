from typing import Any

import click

from md2rdf.cli.options import Command, input_options, output_option, quiet_option, reading_options
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import format_by_suffix, opened_output, wants_colour
from md2rdf.core.errors import UsageError
from md2rdf.core.rules.catalogue import RULES
from md2rdf.sources.source import Failure

_BY_SUFFIX = {".json": "json", ".sarif": "sarif", ".html": "html", ".htm": "html", ".ttl": "turtle"}
_FAILING = {"error": ("error",), "warning": ("error", "warning"), "never": ()}

profile_option = click.option(
    "--profile",
    type=click.Choice(["schemaorg", "rich-results"]),
    default="schemaorg",
    show_default=True,
    help="The shapes.",
)


@click.command(cls=Command)
@profile_option
@click.option("--shapes", metavar="FILE", multiple=True, help="SHACL shapes of your own, to add to the profile's.")
@click.option(
    "--format",
    type=click.Choice(["text", "json", "sarif", "html", "turtle"]),
    help="The report's format.  [default: by -o's suffix, else text]",
)
@click.option(
    "--fail-on", type=click.Choice(list(_FAILING)), default="error", show_default=True, help="When to exit with 1."
)
@click.option("--ignore", metavar="CODE", multiple=True, help="Leave out findings with this code.")
@output_option
@quiet_option
@reading_options("plain", graph=False)
@input_options()
def validate(
    profile: str, shapes: tuple[str, ...], format: str | None, fail_on: str, ignore: tuple[str, ...], **given: Any
) -> None:
    """Report mistakes, and the line to mend."""
    import logging

    from md2rdf.report.entries import Entry, Summary
    from md2rdf.report.formats import REPORT_FORMATS
    from md2rdf.report.text import TextWriter
    from md2rdf.validation.validator import Validator

    logging.getLogger("rdflib").setLevel(logging.ERROR)  # it logs a traceback for each odd literal in a page
    ignored = frozenset(code.strip() for codes in ignore for code in codes.split(","))
    if unknown := sorted(ignored - RULES.keys()):
        raise UsageError(f"no finding has the code {unknown[0]!r}; md2rdf explain lists them")
    output = given["output"]
    format = format or format_by_suffix(output, _BY_SUFFIX) or "text"
    run, validator, summary = Run(given), Validator(profile, shapes), Summary()
    with opened_output(output) as write:
        writer = (
            TextWriter(write, colour=wants_colour(output)) if format == "text" else REPORT_FORMATS[format].writer(write)
        )
        for result in run.results():
            if isinstance(result, Failure):
                entry = Entry(result.name, error=str(result.error))
            else:
                source, page = result
                entry = Entry(source.name, page.url, validator.validate(page), page._source, source.rendered, ignored)
            writer.add(entry)
            summary.add(entry)
        writer.finish(summary)
    if output:
        run.messages.note(summary.sentence())
    run.exit(int(any(summary.by_severity[severity] for severity in _FAILING[fail_on])))
