from pathlib import Path

import click

from md2rdf.cli.help import Command
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.core.wording import counted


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
        run.report_all(loading.outcomes(run.workers, run.page_notes))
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
