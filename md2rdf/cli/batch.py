import json
import sys
from itertools import islice
from pathlib import Path
from typing import Any

import click

from md2rdf.cli.checking import checking_options
from md2rdf.cli.help import Command
from md2rdf.cli.options import listed_in, quiet_option, reading_from, reading_options
from md2rdf.cli.terminal import FAILED, Messages
from md2rdf.core.wording import counted
from md2rdf.running.runner import Workers

_MOST_FAILURES_SHOWN = 10


@click.command(cls=Command)
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("-o", "--output", metavar="DIR", required=True, help="The folder for the shards.")
@click.option("--paths", metavar="FILE", multiple=True, help="A list of inputs, such as Common Crawl's warc.paths.gz.")
@click.option("--prefix", metavar="URL", default="", help="The address or folder that the listed paths are under.")
@click.option("--jobs", type=int, metavar="N", help="Worker processes.  [default: one for each core]")
@click.option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster.")
@click.option("--validate", is_flag=True, help="Write each page's own findings too, as JSON Lines.")
@checking_options
@click.option("--table", metavar="TYPE", help="Write a row for each thing of this type too, as Parquet.")
@click.option("--columns", metavar="A,B.C,D[]", help="The table's columns.  [default: those that the things fill]")
@click.option("--main", is_flag=True, help="Give the table only the thing that each page is about.")
@click.option("--per", type=click.Choice(["offer"]), help="Give the table a row for each offer or variant.")
@quiet_option
@reading_options("plain")
def batch(
    inputs: tuple[str, ...],
    output: str,
    paths: tuple[str, ...],
    prefix: str,
    jobs: int | None,
    scheduler: str | None,
    validate: bool,
    profile: str,
    shapes: tuple[str, ...],
    ignore: tuple[str, ...],
    declared_profiles: bool,
    max_shape_time: float,
    today: str | None,
    table: str | None,
    columns: str | None,
    main: bool,
    per: str | None,
    quiet: bool,
    **reading: Any,
) -> None:
    """Turn a crawl into gzipped N-Quads shards.

    An INPUT is a WARC or WACZ file, here or remote, a page, a data file, a folder, or a list named *.paths.
    Run the same command again to resume.
    """
    from md2rdf.batches.job import BatchJob, BatchValidation, checked_table
    from md2rdf.batches.run import check_workers, run_batch
    from md2rdf.validation.custom.options import ShapeOptions

    messages = Messages(quiet=quiet)
    names = _with_listed(inputs, paths, prefix, messages)
    if not names:
        raise click.UsageError("name an input, or a list of them with --paths")
    check_workers(jobs, scheduler)
    base, options = reading_from(reading)
    shape_options = ShapeOptions(declared_profiles=declared_profiles, seconds=max_shape_time)
    validation = BatchValidation.checked(validate, profile, shapes, ignore, shape_options, today)
    job = BatchJob(options, validation, checked_table(table, columns, main, per))
    with messages:
        manifest = run_batch(
            names,
            Path(output),
            base,
            job,
            Workers(jobs, scheduler, isolated=True),
            lambda progress: messages.progress(progress.pages, progress.shards_done, progress.shards),
        )
    failed = manifest["totals"]["pages_failed"] + manifest["totals"]["inputs_failed"]
    _print_summary(manifest, failed, output, messages)
    if validate:
        messages.note("Each page was validated alone; md2rdf validate also runs the rules that compare a site's pages")
    sys.exit(FAILED if failed else 0)


def _with_listed(inputs: tuple[str, ...], paths: tuple[str, ...], prefix: str, messages: Messages) -> list[str]:
    lists = [*paths, *(name for name in inputs if name.removesuffix(".gz").endswith(".paths"))]
    under = prefix and prefix.removesuffix("/") + "/"
    listed = [under + line for line in listed_in(lists, messages)]
    return [name for name in inputs if name not in lists] + listed


def _print_summary(manifest: dict[str, Any], failed: int, output: str, messages: Messages) -> None:
    from md2rdf.batches.manifest import FAILURES

    with Path(output, FAILURES).open("rb") as lines:
        for failure in map(json.loads, islice(lines, _MOST_FAILURES_SHOWN)):
            messages.failure(f"md2rdf: {failure['url'] or failure['input']}: {failure['error']}")
    totals = manifest["totals"]
    parts = [
        f"{totals['quads']:,} quads from {totals['pages_with_data']:,} of {totals['pages']:,} pages are in {output}",
        f"{sum(totals['skipped'].values()):,} records skipped",
    ]
    if totals["skipped"]:
        parts[-1] += f" ({', '.join(f'{count:,} {reason}' for reason, count in totals['skipped'].items())})"
    if failed:
        parts.append(f"{failed:,} failed (see {FAILURES})")
    messages.note("; ".join(parts))
    if table := manifest.get("table"):
        for note in table["notes"]:
            messages.note(note)
        messages.note(f"The table has {counted(table['rows'], 'row')} and {counted(len(table['columns']), 'column')}")
