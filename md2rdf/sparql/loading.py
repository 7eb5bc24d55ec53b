"""From inputs to changes of a dataset. The commands, Python and the server all load through `load`."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from hashlib import sha256

from md2rdf.core.errors import SourceError
from md2rdf.core.input_formats import PAGE_FORMATS
from md2rdf.core.options import Options
from md2rdf.pages.options import with_open_graph
from md2rdf.pages.record import PageRecord
from md2rdf.running.runner import Done, Outcome, Work, Workers
from md2rdf.sources.source import Failure, Found, Note, Read, Skipped, Source
from md2rdf.sparql.catalog import HIDDEN_GRAPHS, StoredPage
from md2rdf.sparql.dataset import DatasetChange
from md2rdf.sparql.query import Query

NotesOn = Callable[[Read], list[str]]

_OLD_SHARDS = (
    "shards that an earlier md2rdf made, or that were changed since, keep the language tags that their values only "
    "inherited; match those with STR(), or make the batch again in a new folder"
)


def load(
    apply: Callable[[DatasetChange], object],
    found: Iterable[Found],
    options: Options,
    workers: Workers,
    notes_on: NotesOn | None = None,
) -> Iterator[Outcome[None]]:
    """Applies each input's change in order, and then passes on what became of that input, for the caller to report.

    `notes_on` says what to tell the user about a page. It runs where the page is read, so it must pickle.
    """
    if options.mode == "clean":
        found = _with_a_note_on_old_shards(found)
    for result in Work(options, partial(_change_and_notes, notes_on)).over(found, workers):
        if isinstance(result, Done):
            change, notes = result.value
            apply(change)
            yield from map(Note, notes)
            yield Done(result.name, None)
            continue
        if isinstance(result, Failure | Skipped) and (removal := _removal(result)):
            apply(removal)
        yield result


def options_for(query: Query | None, options: Options) -> Options:
    """How to read pages that are loaded for this query alone. A store that is kept has no such query."""
    return with_open_graph(options) if query and query.open_graph_terms else options


def change_for(record: PageRecord) -> DatasetChange:
    """Keeps the page in place of its earlier versions, whatever they were called."""
    if record.graph.name in HIDDEN_GRAPHS:
        raise SourceError("a store keeps this name for a graph of its own; rename the graph")
    facts = record.facts
    page = StoredPage(
        record.graph.name,
        _ntriples_with_shared_labels(record) if facts.shares_blank_nodes else record.graph.ntriples(),
        "clean" if facts.batch and facts.batch.is_clean else record.options.mode,
        _read_open_graph(record),
        facts.fetched_from,
        facts.shares_blank_nodes,
        facts.batch.url if facts.batch else record.document.url,
    )
    return DatasetChange(page, facts.moved_urls, record.former_canonical_name)


def _change_and_notes(notes_on: NotesOn | None, read: Read) -> tuple[DatasetChange, list[str]]:
    change = change_for(read.record)
    if response := read.source.response:
        requested = [read.source.name, *(first.url for first in response.redirects[:1])]
        change = change._replace(requested_urls=requested, undecided_urls=response.undecided_urls)
    return change, notes_on(read) if notes_on else []


def _with_a_note_on_old_shards(found: Iterable[Found]) -> Iterator[Found]:
    is_noted = False
    for each in found:
        batch = each.batch if isinstance(each, Source) else None
        if batch and not (is_noted or batch.is_clean or batch.hints):
            is_noted = True
            yield Note(_OLD_SHARDS)
        yield each


def _removal(result: Failure | Skipped) -> DatasetChange | None:
    """A page that could only not be reached stays."""
    if isinstance(result, Skipped) and result.absent_page:
        return DatasetChange(StoredPage(result.absent_page, ""))
    gone_urls = result.response.gone_urls if result.response else []
    return DatasetChange(gone_urls=gone_urls) if gone_urls else None


def _read_open_graph(record: PageRecord) -> bool | None:
    options = record.options
    if record.facts.batch:
        return record.facts.batch.read_open_graph
    if record.document.format not in PAGE_FORMATS:
        return None
    return "opengraph" in options.syntaxes or (options.mode == "w3c" and "rdfa" in options.syntaxes)


def _ntriples_with_shared_labels(record: PageRecord) -> str:
    """One graph of a file of quads. Its blank nodes keep one label across that file, since they may join its graphs."""
    labels = {
        # Oxigraph stores a label of up to 32 hexadecimal digits without a look-up table.
        str(node): "_:b" + sha256(label.encode()).hexdigest()[:31]
        for node, label in record.blank_labels.items()
    }
    own_label = re.compile(rf"_:{record.graph.label}(\d+)")
    return own_label.sub(lambda found: labels.get(found[1], found[0]), record.graph.ntriples())
