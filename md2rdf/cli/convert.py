import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from md2rdf.cli.help import Command, section
from md2rdf.cli.options import is_given, require_clean_mode, split_pair, takes_pages
from md2rdf.cli.run import Run, peek_for_one_page
from md2rdf.cli.terminal import chosen_format
from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import UsageError
from md2rdf.html.local_files import LocalFile
from md2rdf.pages.formats import FORMATS
from md2rdf.pages.options import json_object
from md2rdf.pages.publication import PageToWrite, Publication, WrittenPage
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.skolem import skolem_iri
from md2rdf.rdf.void import PageOrigin
from md2rdf.sources.source import Read

if TYPE_CHECKING:
    from md2rdf.linking.graph import LinkablePage

_publishing = section("Publishing")
# How a page is read is settled when it is loaded.
_NOT_FOR_A_STORE = ("base", "syntax", "registry", "provenance", "merge", "keep_language", "encoding")


@click.command(cls=Command)
@click.option("--to", type=click.Choice(list(FORMATS)), help="The format.  [default: by -o's suffix, else turtle]")
@click.option("--store", "folder", metavar="DIR", help="Write this store's pages, not inputs.")
@click.option("--link", is_flag=True, help="Write the linked graph: one node for each entity, with its supertypes.")
@_publishing("--namespace", "namespaces", metavar="NAME=IRI", multiple=True, help="Declare and use this prefix.")
@_publishing("--frame", metavar="FILE", help="Write JSON-LD in the shape of this frame.")
@_publishing("--named-graphs", is_flag=True, help="In JSON-LD, make each page a named graph.")
@_publishing("--describe", is_flag=True, help="Add each page's source and time, and the dataset's tool and counts.")
@takes_pages("plain", needs_input=False)
def convert(
    run: Run,
    to: str | None,
    folder: str | None,
    link: bool,
    namespaces: tuple[str, ...],
    frame: str | None,
    named_graphs: bool,
    describe: bool,
) -> None:
    """Write what pages say as RDF.

    In nq and trig, each page is a graph named by its URL.
    """
    if not folder:
        run.require_inputs()
    run.require_inputs_or_store(folder)
    publication = Publication.checked(
        chosen_format(to, run.output, FORMATS) or ("json-ld" if frame or named_graphs else "turtle"),
        [split_pair(each, "=", "--namespace NAME=IRI", last=False) for each in namespaces],
        named_graphs=named_graphs,
        frame=json_object(frame, "frame") if frame else None,
        contexts=run.options.contexts,
        dataset=_dataset_iri(run, folder) if describe else None,
    )
    if link:
        require_clean_mode(run)
    if folder:
        _write_store(run, publication, Path(folder), link)
    elif link:
        _write_linked_inputs(run, publication)
    else:
        _write_inputs(run, publication)
    run.exit()


def _dataset_iri(run: Run, folder: str | None) -> str:
    """The IRI comes from the inputs' names, so it stays the same while pages come and go."""
    inputs, sites = run.inputs, run.inputs.sites
    names = [*filter(None, [folder]), *inputs.names, *sites.urls, *sites.sitemaps, *sites.crawl]
    addresses = sorted({without_credentials(name) if "://" in name else LocalFile.at(name).name for name in names})
    return skolem_iri(run.options.skolem_base, "dataset", *([inputs.base] if inputs.base else addresses))


def _write_inputs(run: Run, publication: Publication) -> None:
    # A later run recognizes JSON-LD in its input folder as our own output only by the form for several pages.
    is_among_pages = publication.format is FORMATS["json-ld"] and _writes_into_an_input_folder(run)
    may_write_alone = publication.has_form_for_one_page and not is_among_pages
    is_one_page, sources = peek_for_one_page(run.sources()) if may_write_alone else (False, None)
    if is_one_page:
        run.write(run.values(partial(_alone, publication), sources))
    else:
        parts = run.values(partial(_part, publication), sources)
        run.write_document(parts, partial(publication.document, note=run.note))


def _writes_into_an_input_folder(run: Run) -> bool:
    folders = Path(os.path.realpath(run.output)).parents if run.output else ()
    return any(Path(os.path.realpath(name)) in folders for name in run.inputs.names)


def _alone(publication: Publication, read: Read) -> str:
    return publication.alone(_page(publication, read))


def _part(publication: Publication, read: Read) -> WrittenPage:
    return publication.part(_page(publication, read))


def _page(publication: Publication, read: Read) -> PageToWrite:
    response = read.source.response
    return publication.page_of(read.record, read.source.is_named_graph, response.captured if response else None)


def _write_linked_inputs(run: Run, publication: Publication) -> None:
    """Takes the same inputs as `load`, so a folder may hold a batch's shards."""
    from md2rdf.linking.graph import linked_graphs

    origins: dict[str, PageOrigin] = {}

    def pages() -> Iterator["LinkablePage"]:
        sources = run.sources(for_store=True)
        for page, origin in run.values(partial(_linkable, publication), sources):
            origins[page.mentions.name] = origin
            yield page

    _write_graphs(run, publication, linked_graphs(pages(), run.note), origins.__getitem__)


def _linkable(publication: Publication, read: Read) -> tuple["LinkablePage", PageOrigin]:
    from md2rdf.linking.graph import linkable

    record, batch = read.record, read.record.facts.batch
    return linkable(record.graph, batch.url if batch else record.document.url), _page(publication, read).origin


def _write_store(run: Run, publication: Publication, folder: Path, link: bool) -> None:
    from md2rdf.sparql.dataset import Dataset
    from md2rdf.sparql.folder import reading
    from md2rdf.sparql.linked import linked_pages

    for name in filter(is_given, _NOT_FOR_A_STORE):
        raise UsageError(f"--{name.replace('_', '-')} is for reading pages; give it to md2rdf load")
    if is_given("mode") and run.options.mode != "clean":
        raise UsageError("a store keeps the mode that its pages were loaded in; only --mode clean can change them")
    if run.output and folder.resolve() in Path(run.output).resolve().parents:
        raise UsageError(f"the output must not be inside the store {folder}")
    with reading(folder) as database, closing(Dataset.read_only(database)) as dataset:
        is_clean = run.options.mode == "clean" or publication.format is FORMATS["script"]
        graphs = linked_pages(dataset, run.note) if link else dataset.graphs(clean=is_clean)
        _write_graphs(run, publication, graphs, partial(dataset.catalog.origin_of, is_cleaned=is_clean))


def _write_graphs(
    run: Run, publication: Publication, graphs: Iterable[Graph], origin_of: Callable[[str], PageOrigin]
) -> None:
    from md2rdf.sparql.export import pages_to_write
    from md2rdf.things.merging import merged_view

    if publication.format is FORMATS["script"]:
        graphs = (merged_view(graph, run.options.limits).graph for graph in graphs)
    pages = pages_to_write(graphs, origin_of, run.options, run.note)
    run.write_document(pages, partial(publication.whole, note=run.note, on_error=run.fail))
