from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from md2rdf.cli.checking import (
    check_option,
    checking_options,
    failing_if_cut_short,
    flag_or_setting,
    refuse_together,
    settings_from,
    settings_options,
)
from md2rdf.cli.help import Command, section
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import check_suffix, chosen_format, opened_output, wants_colour
from md2rdf.core.errors import UsageError
from md2rdf.core.findings import FAILING
from md2rdf.report.formats import REPORT_FORMATS
from md2rdf.sources.inputs import folder_suffixes
from md2rdf.sources.overwriting import refuse_to_replace

if TYPE_CHECKING:
    from md2rdf.audit.entries import Entry
    from md2rdf.audit.settings import Settings
    from md2rdf.audit.summary import Summary


_report, _baseline = section("The report"), section("Known findings")


@click.command(cls=Command)
@click.option(
    "--fail-on", type=click.Choice(list(FAILING)), default="error", show_default=True, help="When to exit with 1."
)
@click.option("--fix", is_flag=True, help="Fix in place what needs no guess, then report what is left.")
@click.option("--diff", is_flag=True, help="Print what --fix would change, and write nothing.")
@settings_options
@checking_options
@check_option("--vocabulary", metavar="FILE", multiple=True, help="RDFS or OWL terms of your own.")
@check_option("--feed", type=Path, metavar="FILE", help="Compare the pages with this Merchant Center feed.")
@check_option("--check-urls", is_flag=True, help="Ask a crawled site for the pictures and pages that its data names.")
@_report("--format", type=click.Choice(list(REPORT_FORMATS)), help="[default: by -o's suffix, else text]")
@_report("--summary", is_flag=True, help="Report only the causes, not each finding.")
@_report("--notes", is_flag=True, help="List the optional properties that are missing, not only their number.")
@_report(
    "--templates", metavar="DIR", multiple=True, help="Find the template line that each cause probably comes from."
)
@_report("--title", metavar="TEXT", help="The heading of an HTML or Markdown report.")
@_report("--skolem-base", metavar="URL", help="In a SHACL report, name blank nodes as convert --skolem-base does.")
@_baseline("--baseline", type=Path, metavar="FILE", help="Show and fail on only the findings that this file lacks.")
@_baseline("--write-baseline", type=Path, metavar="FILE", help="Record today's findings as known.")
@_baseline("--prune-baseline", is_flag=True, help="Remove from the baseline what no longer occurs. Adds nothing.")
@_baseline("--no-baseline", is_flag=True, help="Ignore the baseline that the settings name.")
@takes_pages("plain", graph=False)
def validate(
    run: Run,
    profile: str,
    shapes: tuple[str, ...],
    ignore: tuple[str, ...],
    declared_profiles: bool,
    max_shape_time: float,
    vocabulary: tuple[str, ...],
    format: str | None,
    notes: bool,
    title: str | None,
    summary: bool,
    fail_on: str,
    today: str | None,
    templates: tuple[str, ...],
    feed: Path | None,
    check_urls: bool,
    fix: bool,
    diff: bool,
    baseline: Path | None,
    no_baseline: bool,
    write_baseline: Path | None,
    prune_baseline: bool,
    config: str | None,
    no_config: bool,
) -> None:
    """Report the mistakes in pages' data, and the line to fix.

    An INPUT is a page, a data file, a folder, a web archive, a URL, or - for standard input.
    """
    from md2rdf.audit.entries import checked_entry
    from md2rdf.audit.ignores import Ignores
    from md2rdf.audit.run import Audit
    from md2rdf.audit.settings import checked_today
    from md2rdf.cli.fixing import check_fixable, results_after_fixing, results_with_patch

    refuse_together("diff", "fix", "format", "summary", "write_baseline")
    refuse_together("baseline", "no_baseline")
    refuse_together("prune_baseline", "write_baseline", "no_baseline", "diff")
    if fix or diff:
        check_fixable(run, in_place=fix)
    saved = settings_from(config, no_config)
    settings = replace(
        saved,
        profile=flag_or_setting("profile", profile, saved.profile),
        fail_on=flag_or_setting("fail_on", fail_on, saved.fail_on),
        ignores=saved.ignores | Ignores.parse(ignore),
        shapes=(*saved.shapes, *map(Path, shapes)),
        vocabularies=(*saved.vocabularies, *map(Path, vocabulary)),
        declared_profiles=declared_profiles or saved.declared_profiles,
        max_shape_time=flag_or_setting("max_shape_time", max_shape_time, saved.max_shape_time),
        today=checked_today(today) or saved.today,
        templates=(*map(Path, templates), *saved.templates),
        feed=feed or saved.feed,
        baseline=None if no_baseline else baseline or saved.baseline,
    )
    _check_outputs(run, settings, write_baseline)
    audit = Audit(
        settings, run.inputs, run.options, check_urls=check_urls, new_baseline=write_baseline, prune=prune_baseline
    )
    report_format = "text" if diff else chosen_format(format, run.output, REPORT_FORMATS) or "text"
    for_shacl = REPORT_FORMATS[report_format].is_shacl
    if title and not REPORT_FORMATS[report_format].has_title:
        raise UsageError("--title heads an HTML or Markdown report; add --format html, or -o report.html")
    if run.options.skolem_base and not for_shacl:
        raise UsageError("--skolem-base names the nodes of the SHACL report; add --format turtle")
    task, sources = partial(checked_entry, audit.checks, for_shacl=for_shacl), audit.sources(run.sources())

    with failing_if_cut_short():
        if diff:
            check_suffix(run.output, ())
            deque(audit.entries(results_with_patch(run, task, audit.checks, sources)), maxlen=0)
        else:
            results = results_after_fixing(run, task, audit.checks, sources) if fix else run.results(task, sources)
            _write_report(run, report_format, summary, audit.entries(results), audit.summary, notes=notes, title=title)
        if run.output or diff or format not in (None, "text"):
            _print_summary(run, audit.summary, always=bool(run.output or diff))
        for note in audit.finish():
            run.messages.note(note)
    run.exit(1 if audit.fails else 0)


def _print_summary(run: Run, summary: "Summary", *, always: bool) -> None:
    """Prints the report's closing sentence.

    A run that fails on stale baseline entries says so even under --quiet, since most formats have no place for them.
    """
    if summary.baseline and summary.baseline.failing:
        for line in (summary.sentence(), *summary.remarks()):
            run.messages.failure(line)
    elif always:
        run.messages.note(". ".join([summary.sentence(), *summary.remarks()]))


def _check_outputs(run: Run, settings: "Settings", new_baseline: Path | None) -> None:
    run.refuse_to_replace_any_of(settings.files())
    if new_baseline:
        refuse_to_replace(new_baseline, run.inputs.names, folder_suffixes(run.options))
        if run.output and new_baseline.resolve() == Path(run.output).resolve():
            raise UsageError(f"the report and the baseline cannot both be {new_baseline}")


def _write_report(
    run: Run,
    name: str,
    only_summary: bool,
    entries: Iterable["Entry"],
    summary: "Summary",
    *,
    notes: bool,
    title: str | None,
) -> None:
    if only_summary and not REPORT_FORMATS[name].has_causes:
        raise UsageError(f"--summary lists causes, which the {name} format cannot hold")
    with opened_output(run.output, for_spreadsheet=name == "csv") as write:
        writer = REPORT_FORMATS[name].writer(
            write, colour=wants_colour(run.output), only_summary=only_summary, notes=notes, title=title
        )
        for entry in entries:
            writer.add(entry)
        writer.finish(summary)
    if writer.left_out:
        run.messages.note(writer.left_out)
