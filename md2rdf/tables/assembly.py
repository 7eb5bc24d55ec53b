"""From pages to a table. The command, `batch`, the server and `md2rdf.table` all go this way.

1. `entries_in` gives an entry for each wanted thing of one page. It may run in a worker.
2. `layout_of` decides the columns, for which it may have to see every entry.
3. The layout turns entries into rows.

`assembled` does the last two steps for one whole table. `batch` calls them itself, to write a file for each shard.
"""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import chain
from typing import Any, Literal, TypeAlias, Unpack

from md2rdf.core.errors import UsageError
from md2rdf.core.jsontext import dumps
from md2rdf.core.limits import Budget
from md2rdf.core.options import StrPath
from md2rdf.core.spool import spooled
from md2rdf.html.document import Document
from md2rdf.pages.options import Keywords
from md2rdf.pages.page import things_in
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.running.reading import OnError, checked_inputs, task_values
from md2rdf.sources.fetching.settings import MAX_PAGES, Fetching
from md2rdf.sources.source import Read
from md2rdf.tables.columns import Table, map_values
from md2rdf.tables.default_columns import DefaultColumns, Filled, filled_cells
from md2rdf.tables.named_columns import NamedColumns
from md2rdf.tables.rows import Rows
from md2rdf.tables.selection import Selection
from md2rdf.things.names import short_name, with_supertypes
from md2rdf.things.offer_rows import offer_rows
from md2rdf.things.opengraph import may_give_an_offer

Entry: TypeAlias = Any
"""What one thing gives: a finished `Row` where the columns were named, and a `Filled` where they were not."""


Layout: TypeAlias = NamedColumns | DefaultColumns


def entries_in(selection: Selection, read: Read) -> list[Entry]:
    record, budget = read.record, Budget(read.record.options.limits)
    types = _types_in(record.cleaned)
    if selection.type not in types and not selection.may_come_from_open_graph:
        return []  # making the things costs about half as much as reading the page
    page = things_in(record, with_open_graph=_needs_open_graph(selection, types, record.document))
    chosen = page.chosen(selection.type, main=selection.main)
    things = offer_rows(chosen, page.all) if selection.per else chosen
    if selection.fields is None:
        return [Filled(record.url, filled_cells(thing, budget)) for thing in things]
    named = NamedColumns(selection.fields)
    return [[record.url, *named.cells(thing, budget)] for thing in things]


def _types_in(graph: Graph) -> set[str]:
    """With their supertypes."""
    iris = {each.object for each in graph.statements if each.predicate == RDF_TYPE}
    return {kind for iri in iris if isinstance(iri, str) for kind in with_supertypes([short_name(iri)])}


def _needs_open_graph(selection: Selection, types: set[str], document: Document) -> bool:
    """Reading the tags costs a tenth as much as reading the page, so it is skipped where they add nothing."""
    if selection.may_come_from_open_graph or selection.names_a_tag:
        return True
    return ("Article" in types and "Recipe" not in types) or may_give_an_offer(document)


def layout_of(selection: Selection, entries: Iterable[Entry]) -> Layout:
    """Default columns read the entries more than once. Named columns do not read them."""
    return DefaultColumns(entries) if selection.fields is None else NamedColumns(selection.fields)


@contextmanager
def assembled(selection: Selection, entries: Iterable[Entry]) -> Iterator[Table]:
    """Rows with named columns stream. For default columns, entries that can be read only once wait on disk."""
    must_wait = selection.fields is None and isinstance(entries, Iterator)
    with spooled(entries) if must_wait else nullcontext(entries) as kept:
        layout = layout_of(selection, kept)
        yield Table(layout.columns, layout.rows(kept), layout.notes)


def table(
    type: str,
    *inputs: StrPath,
    columns: str | Iterable[str] | None = None,
    main: bool = False,
    per: Literal["offer"] | None = None,
    base: str | None = None,
    sitemaps: Iterable[str] = (),
    crawl: Iterable[str] = (),
    max_pages: int = MAX_PAGES,
    fetching: Fetching | None = None,
    on_error: OnError | None = None,
    **keywords: Unpack[Keywords],
) -> Rows:
    """One row for each thing of a type, or with `main` for each page's main one. It takes the keywords of `read`.

    A column `a.b` holds the first value on that path, and `d[]` holds them all. A thing in a cell is its name or URL.
    `ean=gtin13|gtin12` is a column named `ean`, which the first of those paths that has a value fills.
    Without `columns`, the table has the shortcuts and the properties that the things have, fullest first.
    With `per="offer"`, each offer or variant has a row, with what it inherits from its product.
    """
    selection = Selection.checked(type, columns, main, per)
    keywords.setdefault("mode", "clean")
    wanted, options = checked_inputs(inputs, base, sitemaps, crawl, max_pages, fetching, **keywords)
    if wanted.is_empty:
        raise UsageError("name an input after the type: a file, a folder or a URL")
    entries = list(chain.from_iterable(task_values(partial(entries_in, selection), wanted, options, on_error)))
    with assembled(selection, entries) as found:
        return python_rows(found)


def python_rows(found: Table) -> Rows:
    """For a public function to return. The table's notes become warnings at the line that called that function."""
    for note in found.notes:
        warnings.warn(note, stacklevel=3)
    names = [column.name for column in found.columns]
    return Rows((dict(zip(names, map(_python_cell, row), strict=True)) for row in found.rows), names, found.columns)


def _python_cell(cell: object) -> object:
    """A thing that has no name is JSON text, so that it sorts and saves beside the names in its column."""
    return map_values(lambda value: dumps(value) if isinstance(value, dict) else value, cell)
