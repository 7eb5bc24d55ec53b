from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from md2rdf.cli.declaring import Command
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.core.errors import SourceError
from md2rdf.core.findings import counted
from md2rdf.sources.source import Read


@click.command(cls=Command)
@click.option("--store", "folder", metavar="DIR", required=True, help="The store, which is made if need be.")
@takes_pages("clean", writes=False, streams=False)
def load(run: Run, folder: str) -> None:
    """Keep pages in a store on disk.

    N-Quads files, also those in folders, are loaded as they are. Loading a page again replaces it.
    """
    from md2rdf.sparql.folder import writing

    with writing(Path(folder)) as dataset:
        fill(dataset.replace, run)
    run.messages.note(f"Loaded {counted(run.pages_read, 'page')} into {folder}")
    run.exit()


def fill(keep: Callable[[str, str], None], run: Run) -> None:
    """`keep` is given each page's name and N-Triples."""
    from md2rdf.sparql.nquads import graphs_in, sort_inputs

    pages, quad_files = sort_inputs(run.inputs.names, run.options.format)
    run.inputs = replace(run.inputs, names=pages)
    for name, ntriples in run.values(_named_graph):
        keep(name, ntriples)
    with run.messages:
        for path in quad_files:
            try:
                for name, ntriples in graphs_in(path):
                    keep(name, ntriples)
                    run.pages_read += 1
                    run.messages.progress(run.pages_read)
            except SourceError as error:
                run.fail(path, error)


def _named_graph(read: Read) -> tuple[str, str]:
    return read.record.graph.name, read.record.graph.ntriples()
