from dataclasses import replace
from functools import partial
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any

import click

from md2rdf.cli.checking import failing_if_cut_short, flag_or_setting, settings_from, settings_options
from md2rdf.cli.help import Command
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import chosen_format, opened_output, wants_colour
from md2rdf.core.errors import SourceError
from md2rdf.report.formats import DIFF_FORMATS
from md2rdf.sources.fetching.settings import Sites
from md2rdf.sources.inputs import Inputs, is_web_page, sources_in
from md2rdf.sources.signatures import is_archive, is_local_folder
from md2rdf.validation.profiles import PROFILES, RICH_RESULTS

if TYPE_CHECKING:
    from md2rdf.audit.diff.releases import Release
    from md2rdf.audit.settings import Settings
    from md2rdf.core.spool import Spool

_FAILING_KINDS = {"change": ("lost", "changed", "moved", "gained"), "lost": ("lost",), "never": ()}


@click.command(cls=Command)
@click.argument("old")
@click.argument("new", required=False)
@click.option(
    "--fail-on",
    type=click.Choice(list(_FAILING_KINDS)),
    default="change",
    show_default=True,
    help="When to exit with 1.",
)
@click.option(
    "--profile",
    type=click.Choice(list(PROFILES)),
    default=RICH_RESULTS,
    show_default=True,
    help="Only rich-results tells which rich results were lost. The others are faster.",
)
@click.option(
    "--ignore",
    multiple=True,
    metavar="NAME",
    help="Accept the changes to a property, type, Type.property or feature, or that a /path came or went. Repeatable.",
)
@click.option("--format", type=click.Choice(list(DIFF_FORMATS)), help="[default: by -o's suffix, else text]")
@settings_options
@takes_pages("plain", graph=False, streams=False, needs_input=False, input_argument=False)
def diff(
    run: Run,
    old: str,
    new: str | None,
    fail_on: str,
    profile: str,
    ignore: tuple[str, ...],
    format: str | None,
    config: str | None,
    no_config: bool,
) -> None:
    """Tell what a release of a site lost, changed or gained.

    OLD and NEW are folders, archives or single pages. --crawl, --sitemap or --urls may stand for NEW.
    """
    from md2rdf.audit.diff.differences import Differences, IgnoredChanges
    from md2rdf.audit.diff.own_urls import SINGLE_PAGE_URL
    from md2rdf.core.spool import Spool

    if bool(new) == bool(run.inputs.sites) or old == new == "-":
        raise click.UsageError("name two releases: OLD, and either NEW or a site with --crawl, --sitemap or --urls")
    settings = settings_from(config, no_config)
    settings = replace(settings, profile=flag_or_setting("profile", profile, settings.profile))
    names = [old, new] if new else [old]
    run.refuse_to_replace_any_of([*names, *settings.files()])
    writer = DIFF_FORMATS[chosen_format(format, run.output, DIFF_FORMATS) or "text"]
    are_single_pages = new is not None and not any(is_archive(name) or is_local_folder(name) for name in names)
    page_url = next(filter(is_web_page, names), SINGLE_PAGE_URL) if are_single_pages else None

    with TemporaryFile() as file, failing_if_cut_short():
        spool: Spool[Any] = Spool(file)  # for the pages' snapshots, and then for their changes
        before = _release(run, _inputs(run, old), settings, spool, page_url)
        after = _release(run, _inputs(run, new), settings, spool, page_url, before)
        differences = Differences(before, after, spool, IgnoredChanges(ignore), are_single_pages=are_single_pages)
        for name in differences.ignored.unused:
            run.messages.note(f"--ignore {name} matches no change")
        for failure in differences.failures():
            run.fail(failure.name, failure.error)
        with opened_output(run.output, for_spreadsheet=writer is DIFF_FORMATS["csv"]) as write:
            for part in writer.parts(differences, colour=wants_colour(run.output)):
                write(part)
        if run.output:
            run.messages.note(differences.sentence())
    run.exit(1 if any(cause.key.kind in _FAILING_KINDS[fail_on] for cause in differences.ranked()) else 0)


def _inputs(run: Run, name: str | None) -> Inputs:
    if name is None:
        return replace(run.inputs, base=None) if run.inputs.sites.urls else run.inputs
    has_urls = is_archive(name) or is_web_page(name)
    return Inputs([name], Sites(), None if has_urls else run.inputs.base, run.inputs.fetching)


def _release(
    run: Run,
    inputs: Inputs,
    settings: "Settings",
    spool: "Spool[Any]",
    page_url: str | None,
    earlier: "Release | None" = None,
) -> "Release":
    from md2rdf.audit.diff.releases import Release
    from md2rdf.audit.diff.snapshots import snapshot_of
    from md2rdf.validation.validator import Validator

    release = Release(inputs.names, settings.exclude, spool)
    known = earlier.ready_by_markup if earlier else {}
    task = partial(snapshot_of, Validator(settings.profile or RICH_RESULTS), release.selection.paths, known)
    release.keep(run.results(task, release.chosen(sources_in(inputs, run.options), page_url)))
    if all(page.offset is None for page in release.pages.values()):
        raise SourceError("one of the releases has no page that can be read, so nothing is compared")
    return release
