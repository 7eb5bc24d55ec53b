"""`md2rdf.table`."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar, Unpack

from md2rdf.core.errors import Error, LimitError, UsageError
from md2rdf.core.options import StrPath
from md2rdf.pages.options import Keywords
from md2rdf.pages.page import record_of
from md2rdf.pages.record import PageRecord
from md2rdf.sources.fetching.settings import MAX_PAGES, Fetching
from md2rdf.sources.inputs import read
from md2rdf.sources.source import Failure
from md2rdf.tables.columns import Column, Row, Rows
from md2rdf.tables.discovery import Discovered, filled_by
from md2rdf.tables.selection import Selection

_Row = TypeVar("_Row")


def table(
    type: str,
    *inputs: StrPath,
    columns: str | Iterable[str] | None = None,
    main: bool = False,
    base: str | None = None,
    sitemaps: Iterable[str] = (),
    crawl: Iterable[str] = (),
    max_pages: int = MAX_PAGES,
    fetching: Fetching | None = None,
    on_error: Callable[[str, Error], object] | None = None,
    **keywords: Unpack[Keywords],
) -> Rows:
    """One row for each thing of a type, or with `main` for each page's main one. It takes the keywords of `read`.

    A column `a.b` holds `thing.get("a.b")`, and `d[]` holds `thing.all("d")`.
    Without `columns`, it has the shortcuts and the properties that the things have, fullest first.
    """
    selection = Selection.checked(type, columns, main)
    if not inputs and not sitemaps and not crawl:
        raise UsageError("name an input after the type: a file, a folder or a URL")
    keywords.setdefault("mode", "clean")
    pages = read(
        *inputs,
        base=base,
        sitemaps=sitemaps,
        crawl=crawl,
        max_pages=max_pages,
        fetching=fetching,
        on_error=on_error,
        **keywords,
    )

    def from_each_page(rows_of: Callable[[PageRecord], list[_Row]]) -> Iterator[_Row]:
        for record in map(record_of, pages):
            try:
                yield from rows_of(record)
            except LimitError as error:
                if on_error is None:
                    raise Failure(record.graph.name, error).as_error() from error
                on_error(record.graph.name, error)

    if selection.fields is not None:
        return _as_rows(selection.columns, from_each_page(partial(selection.rows, keep_things=True)))
    things = list(from_each_page(partial(filled_by, selection)))
    discovered = Discovered(things)
    for note in discovered.notes:
        warnings.warn(note, stacklevel=2)
    return _as_rows(discovered.columns, discovered.rows(things))


def _as_rows(columns: list[Column], rows: Iterable[Row]) -> Rows:
    names = [column.name for column in columns]
    return Rows((dict(zip(names, row, strict=True)) for row in rows), names)
