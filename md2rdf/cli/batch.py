import sys
from itertools import islice
from pathlib import Path
from typing import Any

import click

from md2rdf.cli.declaring import Command
from md2rdf.cli.options import quiet_option, reading_from, reading_options
from md2rdf.cli.terminal import FAILED, Messages
from md2rdf.sources.files import read_lines

_MOST_FAILURES_SHOWN = 10


@click.command(cls=Command)
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("-o", "--output", metavar="DIR", required=True, help="The folder for the shards.")
@click.option("--paths", metavar="FILE", multiple=True, help="A list of inputs, such as Common Crawl's warc.paths.gz.")
@click.option("--prefix", metavar="URL", default="", help="The address or folder that the listed paths are under.")
@click.option("--workers", type=int, metavar="N", help="Local worker processes.  [default: one for each core]")
@click.option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster.")
@click.option("--validate", is_flag=True, help="Write findings too, as JSON Lines.")
@quiet_option
@reading_options("plain")
def batch(inputs: tuple[str, ...], output: str, paths: tuple[str, ...], prefix: str, **given: Any) -> None:
    """Turn a crawl into gzipped N-Quads shards.

    An INPUT is a WARC file, here or at any address that fsspec opens, a page, a folder, or a list named *.paths.
    Run the same command again to resume. Needs the crawl extra.
    """
    import json

    from md2rdf.batches.driver import FAILURES, run_batch

    lists = [*paths, *(name for name in inputs if name.removesuffix(".gz").endswith(".paths"))]
    under = prefix and prefix.removesuffix("/") + "/"
    names = [name for name in inputs if name not in lists] + [
        under + line for path in lists for line in read_lines(path)
    ]
    if not names:
        raise click.UsageError("name an input, or a list of them with --paths")
    with Messages(quiet=given["quiet"]) as messages:
        manifest = run_batch(
            names,
            Path(output),
            given["base"],
            reading_from(given),
            given["workers"],
            given["scheduler"],
            given["validate"],
            lambda progress: messages.progress(progress.pages, progress.units_done, progress.units),
        )
    totals = manifest["totals"]
    failed = totals["pages_failed"] + totals["inputs_failed"]
    with Path(output, FAILURES).open("rb") as lines:
        for failure in map(json.loads, islice(lines, _MOST_FAILURES_SHOWN)):
            messages.failure(f"md2rdf: {failure['url'] or failure['input']}: {failure['error']}")
    messages.note(
        f"{totals['quads']:,} quads from {totals['pages_with_data']:,} of {totals['pages']:,} pages are in {output}; "
        f"{sum(totals['skipped'].values()):,} records skipped" + f"; {failed:,} failed (see {FAILURES})" * bool(failed)
    )
    sys.exit(FAILED if failed else 0)
