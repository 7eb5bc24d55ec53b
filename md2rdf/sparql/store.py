"""The store, in memory or on disk, and queries from Python."""

import os
import threading
import warnings
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import chain, takewhile
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from md2rdf.core import iris
from md2rdf.core.errors import StoreError, UsageError
from md2rdf.core.options import MODES, Mode, Options, StrPath, check_choice
from md2rdf.html.local_files import LocalFile
from md2rdf.pages.options import Keywords
from md2rdf.pages.page import Page, record_of
from md2rdf.rdf.terms import Term
from md2rdf.running.reading import OnError, checked_inputs, values_of
from md2rdf.running.runner import Workers
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.graphs import rdflib_pages
from md2rdf.sources.inputs import Inputs, sources_in
from md2rdf.sparql import folder, loading
from md2rdf.sparql.catalog import StoredPage
from md2rdf.sparql.dataset import Dataset, DatasetChange
from md2rdf.sparql.linked import LinkedGraph
from md2rdf.sparql.process import QueryProcess, prepare
from md2rdf.sparql.query import Query
from md2rdf.sparql.results import QueryResult, python_value
from md2rdf.sparql.stack import on_a_large_stack
from md2rdf.sparql.sync import LoadReport, StoreLoad
from md2rdf.tables.columns import Table
from md2rdf.tables.rows import Rows

if TYPE_CHECKING:
    import rdflib

    from md2rdf.tables.entities import EntitySelection


class ReadKeywords(Keywords, total=False):
    """What `read` takes."""

    base: str | None
    sitemaps: Iterable[str]
    crawl: Iterable[str]
    max_pages: int
    fetching: Fetching | None
    on_error: OnError | None


class Store:
    """Pages to query, each a named graph. In memory, or in the folder `path`, which is made if need be.

    One process may write a folder, or any number may read it. Close it, or use `with`, to let others in.
    Threads may share a store.
    """

    def __init__(self, path: StrPath | None = None, *, read_only: bool = False) -> None:
        self._read_only = read_only
        self._folder = None if path is None else Path(path).absolute()
        self._open: Dataset | None = None
        with ExitStack() as held:
            if path is None:
                self._open = Dataset.in_memory()
            elif read_only:
                database = held.enter_context(folder.reading(Path(path)))
                self._open = held.enter_context(closing(Dataset.read_only(database)))
            else:
                self._open = held.enter_context(folder.writing(Path(path)))
            self._linked = LinkedGraph(self._open, self._folder, read_only=read_only)
            held.callback(self._linked.close)
            self._held = held.pop_all()

    def add(self, page: "Page | rdflib.Graph", *, mode: Mode = "clean") -> None:
        """Keep a page in place of any earlier one with its URL. It is kept in `mode`, whichever it was read in.

        An rdflib Graph is one page, and so is each graph of a Dataset.
        """
        if isinstance(page, Page):
            self._add(page, mode, None)
        else:
            self._load([], {"mode": mode}, None, graphs=[page])

    def load(
        self, *inputs: StrPath, sync: bool = False, link: bool = False, **keywords: Unpack[ReadKeywords]
    ) -> LoadReport:
        """Read and keep all that `read` takes, and the N-Quads files in folders. The mode is `clean` unless given.

        With `sync`, the pages that have left these sites, folders or archives, or that give 404, are removed.
        With `link`, which needs no inputs, the store keeps its linked graph from now on.
        """
        wanted, options, on_error = _checked(inputs, keywords)
        load = StoreLoad(self._writable_dataset(), wanted, options, sync=sync)
        with closing(load.outcomes(Workers())) as outcomes:
            for _ in values_of(outcomes, on_error):
                pass
        if link:
            self._linked.keep()
        return load.report

    def remove(self, url: StrPath) -> bool:
        """Remove the page with this URL, this name in `pages()`, or this file's path. Returns whether there was one."""
        given = os.fspath(url)
        names = filter(None, [given, iris.absolute(given), LocalFile.at(given).name])
        dataset = self._writable_dataset()
        return any(dataset.apply(DatasetChange(StoredPage(name, ""), [name])) for name in names)

    def pages(self) -> list[str]:
        """The name of each page's graph."""
        return self._dataset.names()

    def query(self, sparql: str, *, link: bool = False, timeout: float | None = None, terms: bool = False) -> Any:
        """`Rows` for SELECT, a bool for ASK, and an rdflib Graph for CONSTRUCT and DESCRIBE.

        With `link` it asks the linked graph, not the pages as they were read.
        With a `timeout` in seconds it runs in a process of its own, which is stopped if time or memory runs out.
        Without one it runs in this process, for as long as it takes, so give one for a query that you did not write.
        With `terms`, the cells of rows are rdflib terms in place of Python's values.
        """
        return self._answer(prepare(sparql, timeout), link, timeout, terms)

    def entities(self, type: str | None = None, *, columns: str | Iterable[str] | None = None) -> Rows:
        """What `md2rdf.entities` gives, for the store's pages."""
        from md2rdf.tables.assembly import python_rows
        from md2rdf.tables.entities import EntitySelection

        return python_rows(entity_table_of(self, EntitySelection.checked(type, columns)))

    def close(self) -> None:
        self._open = None
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: Any) -> None:
        self._open = None
        self._held.__exit__(*exception)

    @property
    def _dataset(self) -> Dataset:
        if self._open is None:
            raise StoreError("the store is closed")
        return self._open

    def _writable_dataset(self) -> Dataset:
        if self._read_only:
            raise StoreError("the store was opened read-only")
        return self._dataset

    def _add(self, page: Page, mode: str, only_for: Query | None) -> None:
        check_choice("mode", mode, MODES)
        record = record_of(page)
        options = loading.options_for(only_for, replace(record.options, mode=mode))
        self._writable_dataset().apply(loading.change_for(record.read_with(options)))

    def _load(
        self, names: Iterable[StrPath], keywords: ReadKeywords, only_for: Query | None, graphs: Iterable[object] = ()
    ) -> None:
        inputs, options, on_error = _checked(names, keywords)
        options = loading.options_for(only_for, options)
        apply = self._writable_dataset().apply
        given = chain.from_iterable(map(rdflib_pages, graphs))
        with closing(sources_in(inputs, options, for_store=True)) as found:
            for _ in values_of(loading.load(apply, chain(given, found), options, Workers()), on_error):
                pass

    def _answer(self, query: Query, link: bool, timeout: float | None, terms: bool) -> Any:
        dataset = self._dataset
        if link:
            dataset = self._linked.current()
        result = (
            _answer_in_process(dataset, query) if timeout is None else self._answer_in_worker(dataset, query, timeout)
        )
        for note in result.notes:
            warnings.warn(note, stacklevel=3)
        return _python_result(result, terms)

    def _answer_in_worker(self, dataset: Dataset, query: Query, timeout: float) -> QueryResult:
        with ExitStack() as stack:  # the process ends first, since Windows cannot delete open files
            database = dataset.database
            if self._folder and not self._read_only and dataset is self._dataset:
                database = stack.enter_context(folder.snapshot(self._folder, dataset))
            parts = () if database else dataset.dump()
            process = stack.enter_context(QueryProcess())
            process.open(database)
            for part in parts:
                process.change(partial(Dataset.restore, part=part))
            process.wait()
            return process.answer(query, timeout).collected()


def query(
    sparql: str,
    *inputs: "Page | rdflib.Graph | StrPath",
    link: bool = False,
    timeout: float | None = None,
    terms: bool = False,
    **keywords: Unpack[ReadKeywords],
) -> Any:
    """Run one query over what `Store.add` and `Store.load` take. It answers as `Store.query` does."""
    if link and keywords.get("mode", "clean") != "clean":
        raise UsageError("the linked graph is made from clean data, so link=True takes no other mode")
    checked = prepare(sparql, timeout)  # before the work of reading pages
    with Store() as store:
        for page in inputs:
            if isinstance(page, Page):
                store._add(page, keywords.get("mode", "clean"), checked)
        names = [each for each in inputs if isinstance(each, str | PathLike)]
        store._load(names, keywords, checked, [each for each in inputs if not isinstance(each, Page | str | PathLike)])
        return store._answer(checked, link, timeout, terms)


def entity_table_of(store: Store, selection: "EntitySelection") -> Table:
    from md2rdf.tables.entities import entity_table, stored_entry

    dataset, url_of = store._dataset, store._dataset.catalog.url_of
    with dataset.lock:
        entries = (stored_entry(selection, graph, url_of(graph.name)) for graph in dataset.graphs(clean=True))
        return entity_table(selection, entries)


def _checked(names: Iterable[StrPath], keywords: ReadKeywords) -> tuple[Inputs, Options, OnError | None]:
    reading: dict[str, Any] = {"mode": "clean", **keywords}
    on_error = reading.pop("on_error", None)
    return *checked_inputs(names, **reading), on_error


def _answer_in_process(dataset: Dataset, query: Query) -> QueryResult:
    """After Ctrl+C, Oxigraph goes on in the background, but only as far as its next row."""
    abandoned = threading.Event()

    def is_wanted(row: object) -> bool:
        return not abandoned.is_set()

    def collect() -> QueryResult:
        result = dataset.answer(query)
        triples = result.triples and takewhile(is_wanted, result.triples)
        return replace(result, rows=takewhile(is_wanted, result.rows), triples=triples).collected()

    try:
        return on_a_large_stack(collect)
    finally:
        abandoned.set()


def _python_result(result: QueryResult, terms: bool) -> Any:
    if result.truth is not None:
        return result.truth
    if result.triples is not None:
        from md2rdf.rdf.rdflib_terms import graph_of

        return graph_of(result.triples)
    columns, cell = result.columns, _rdflib_cells() if terms else python_value
    return Rows((dict(zip(columns, map(cell, row), strict=True)) for row in result.rows), columns)


def _rdflib_cells() -> Callable[[Term | None], Any]:
    from md2rdf.rdf.rdflib_terms import converter

    convert = converter()
    return lambda term: None if term is None else convert(term)
