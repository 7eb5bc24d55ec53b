from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from md2rdf.cli.options import Command, is_given, takes_pages
from md2rdf.cli.run import Run, reading_notes
from md2rdf.core.errors import UsageError
from md2rdf.core.findings import counted

if TYPE_CHECKING:
    from md2rdf.sparql.dataset import DatasetChange


@click.command(cls=Command)
@click.option("--store", "folder", metavar="DIR", required=True, help="The store, which is made if need be.")
@click.option("--sync", is_flag=True, help="Also remove the pages that have left the site or folder, or give 404.")
@click.option("--link", is_flag=True, help="Also keep the linked graph, from now on. It needs no inputs.")
@takes_pages("clean", writes=False, streams=False, needs_input=False)
def load(run: Run, folder: str, sync: bool, link: bool) -> None:
    """Keep pages in a store on disk.

    A folder also gives its N-Quads files, such as a batch's shards. Loading a page again replaces it, or removes it if
    it is gone or has moved for good.
    """
    from md2rdf.sparql.folder import check_exists, writing
    from md2rdf.sparql.linked import LinkedGraph, is_kept
    from md2rdf.sparql.sync import StoreLoad

    if sync or not link:
        run.require_inputs()
    if run.inputs.is_empty:
        check_exists(Path(folder))
    with writing(Path(folder)) as dataset:
        loading = StoreLoad(dataset, run.inputs, run.options, sync=sync)
        for _ in run.reported(loading.outcomes(run.workers, None if run.messages.quiet else reading_notes)):
            pass
        if link:
            for note in LinkedGraph(dataset, Path(folder)).keep().notes:
                run.note(note)
        linked_pages = len(dataset.names()) if is_kept(Path(folder)) else None
    removed = loading.report.removed
    also = f", and removed {counted(removed, 'page')} that had gone, moved or lost all data" if removed else ""
    if sync:
        also = f": {loading.report}"
    if not run.inputs.is_empty:
        run.messages.note(f"Loaded {counted(run.pages_read, 'page')} into {folder}{also}")
    if linked_pages is not None:
        run.messages.note(f"Linked {counted(linked_pages, 'page')} in {folder}")
    run.exit()


def read_for_linking(run: Run) -> None:
    """Makes `clean` the mode, whatever the command's default is."""
    if is_given("mode") and run.options.mode != "clean":
        raise UsageError("the linked graph is made from clean data, so --link takes no other --mode")
    run.options = replace(run.options, mode="clean")


def load_inputs(apply: "Callable[[DatasetChange], object]", run: Run) -> None:
    from md2rdf.sparql import loading

    found = run.sources(for_store=True)
    notes_on = None if run.messages.quiet else reading_notes
    for _ in run.reported(loading.load(apply, found, run.options, run.workers, notes_on)):
        pass
