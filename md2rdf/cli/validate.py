from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial

import click

from md2rdf.cli.checking import checking_options, ignored_codes
from md2rdf.cli.declaring import Command
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import check_suffix, format_by_suffix, opened_output, wants_colour
from md2rdf.core.findings import Finding
from md2rdf.report.formats import REPORT_FORMATS
from md2rdf.running.work import Done
from md2rdf.sources.source import Failure, Read

_FAILING = {"error": ("error",), "warning": ("error", "warning"), "never": ()}


@click.command(cls=Command)
@checking_options
@click.option(
    "--format",
    type=click.Choice(list(REPORT_FORMATS)),
    help="The report's format.  [default: by -o's suffix, else text]",
)
@click.option(
    "--fail-on", type=click.Choice(list(_FAILING)), default="error", show_default=True, help="When to exit with 1."
)
@click.option("--fix", is_flag=True, help="Mend in place what needs no guess, then report what is left.")
@click.option("--diff", is_flag=True, help="Print what --fix would change, and write nothing.")
@takes_pages("plain", graph=False)
def validate(
    run: Run,
    profile: str,
    shapes: tuple[str, ...],
    ignore: tuple[str, ...],
    format: str | None,
    fail_on: str,
    fix: bool,
    diff: bool,
) -> None:
    """Report mistakes, and the line to mend."""
    from md2rdf.cli.fixing import results_after_fixing, results_with_patch
    from md2rdf.report.entries import Entry, Summary, entry_of
    from md2rdf.report.text import TextWriter
    from md2rdf.validation.validator import Validator

    validator, ignored = Validator(profile, shapes), ignored_codes(ignore)
    task = partial(entry_of, validator=validator, ignored=ignored)
    is_wanted = partial(_is_wanted, ignored)
    summary = Summary()

    def entries(results: Iterable[Done[Entry] | Failure]) -> Iterator[Entry]:
        for result in results:
            entry = Entry(result.name, error=str(result.error)) if isinstance(result, Failure) else result.value
            summary.add(entry)
            yield entry

    if diff:
        check_suffix(run.output, ())
        deque(entries(results_with_patch(run, task, validator, is_wanted)), maxlen=0)
    else:
        format = format or format_by_suffix(run.output, REPORT_FORMATS) or "text"
        with opened_output(run.output) as write:
            is_text = format == "text"
            writer = (
                TextWriter(write, colour=wants_colour(run.output)) if is_text else REPORT_FORMATS[format].writer(write)
            )
            for entry in entries(results_after_fixing(run, task, validator, is_wanted) if fix else run.results(task)):
                writer.add(entry)
            writer.finish(summary)
    if run.output or diff:
        run.messages.note(summary.sentence())
    run.exit(int(any(summary.by_severity[severity] for severity in _FAILING[fail_on])))


def _is_wanted(ignored: frozenset[str], read: Read, finding: Finding) -> bool:
    return finding.code not in ignored
