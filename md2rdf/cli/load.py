from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from md2rdf.cli.options import Command, takes_pages
from md2rdf.cli.run import Run, reading_notes
from md2rdf.core.findings import counted
from md2rdf.sources.inputs import sources_in

if TYPE_CHECKING:
    from md2rdf.sparql.dataset import DatasetChange


@click.command(cls=Command)
@click.option("--store", "folder", metavar="DIR", required=True, help="The store, which is made if need be.")
@takes_pages("clean", writes=False, streams=False)
def load(run: Run, folder: str) -> None:
    """Keep pages in a store on disk.

    A folder also gives its N-Quads files, such as a batch's shards. Loading a page again replaces it, or removes it if
    it is gone or has moved for good.
    """
    from md2rdf.sparql.folder import writing

    with writing(Path(folder)) as dataset:
        load_inputs(dataset.apply, run)
    removed = dataset.pages_removed
    also = f", and removed {counted(removed, 'page')} that had gone, moved or lost all data" if removed else ""
    run.messages.note(f"Loaded {counted(run.pages_read, 'page')} into {folder}{also}")
    run.exit()


def load_inputs(apply: "Callable[[DatasetChange], object]", run: Run) -> None:
    from md2rdf.sparql import loading

    found = sources_in(run.inputs, run.options, for_store=True)
    notes_on = None if run.messages.quiet else reading_notes
    for _ in run.reported(loading.load(apply, found, run.options, run.workers, notes_on)):
        pass
