from dataclasses import replace
from typing import TYPE_CHECKING

import click

from md2rdf.cli.declaring import Command
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.core.errors import SourceError
from md2rdf.core.findings import counted
from md2rdf.sources.source import Read

if TYPE_CHECKING:
    from md2rdf.sparql.store import Store


@click.command(cls=Command)
@click.option("--store", "folder", metavar="DIR", required=True, help="The store, which is made if need be.")
@takes_pages("clean", writes=False, streams=False)
def load(run: Run, folder: str) -> None:
    """Keep pages in a store on disk.

    An INPUT may also be an N-Quads file, or a folder of them. Loading a page again replaces it.
    """
    from md2rdf.sparql.store import Store

    with Store(folder) as store:
        fill(store, run)
    run.messages.note(f"Loaded {counted(run.pages_read, 'page')} into {folder}")
    run.exit()


def fill(store: "Store", run: Run) -> None:
    from md2rdf.sparql.store import sort_inputs

    pages, quad_files = sort_inputs(run.inputs.names)
    run.inputs = replace(run.inputs, names=pages)
    for name, ntriples in run.values(_named_graph):
        store._replace(name, ntriples)
    with run.messages:
        for path in quad_files:
            try:
                run.pages_read += store._load_nquads(path)
            except SourceError as error:
                run.fail(path, error)
            run.messages.progress(run.pages_read)


def _named_graph(read: Read) -> tuple[str, str]:
    return read.record.graph.name, read.record.graph.ntriples()
