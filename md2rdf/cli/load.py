from typing import TYPE_CHECKING, Any

import click

from md2rdf.cli.options import Command, input_options, quiet_option, reading_options
from md2rdf.cli.run import Run
from md2rdf.core.errors import SourceError
from md2rdf.core.findings import counted

if TYPE_CHECKING:
    from md2rdf.sparql.store import Store


@click.command(cls=Command)
@click.option("--store", "folder", metavar="DIR", required=True, help="The store, which is made if need be.")
@quiet_option
@reading_options("clean")
@input_options()
def load(folder: str, **given: Any) -> None:
    """Keep pages in a store on disk.

    An INPUT may also be an N-Quads file, or a folder of them. Loading a page again replaces it.
    """
    from md2rdf.sparql.store import Store

    run = Run(given, streams=False)
    with Store(folder) as store:
        fill(store, run)
    run.messages.note(f"Loaded {counted(run.pages_read, 'page')} into {folder}")
    run.exit()


def fill(store: "Store", run: Run) -> None:
    from md2rdf.sparql.store import sort_inputs

    run.inputs, quad_files = sort_inputs(run.inputs)
    for _, page in run.pages():
        store.add(page)
    with run.messages:
        for path in quad_files:
            try:
                run.pages_read += store._load_nquads(path)
            except SourceError as error:
                run.fail(path, error)
            run.messages.progress(run.pages_read)
