"""The store, in memory or on disk, and queries from Python."""

import json
import os
import shutil
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, Self, Unpack

import pyoxigraph as ox

from md2rdf.core import folders
from md2rdf.core.atomic import write_whole
from md2rdf.core.errors import SourceError, StoreError, cause
from md2rdf.core.options import StrPath
from md2rdf.pages.options import Keywords
from md2rdf.pages.page import Page, record_of
from md2rdf.sources.files import PAGE_SUFFIXES, File, files_in, has_suffix
from md2rdf.sources.inputs import is_web_page, read
from md2rdf.sources.source import Failure
from md2rdf.sparql import nquads
from md2rdf.sparql.dataset import Dataset
from md2rdf.sparql.results import Result, Rows, python_value

FORMAT_VERSION = 1
_MARK = "md2rdf-store.json"
_DATA = "oxigraph"


class Store:
    """Pages to query, each a named graph. In memory, or in the folder `path`, which is made if need be.

    One process may write a folder, or any number may read it. Close it, or use `with`, to let others in.
    """

    def __init__(self, path: StrPath | None = None, *, read_only: bool = False) -> None:
        self._lock: BinaryIO | None = None
        self._read_only = read_only
        self._open: Dataset | None = None
        try:
            self._open = Dataset(ox.Store() if path is None else self._open_folder(Path(path)))
            if path is None:
                self._open.add_class_tree()
        except BaseException:
            self.close()
            raise

    def _open_folder(self, folder: Path) -> ox.Store:
        mark, data = folder / _MARK, folder / _DATA
        if not folders.read_mark(mark, "store", FORMAT_VERSION) and self._read_only:
            raise StoreError(f"there is no store in {folder}; make one with md2rdf load")
        busy = "is being loaded by another process" if self._read_only else "is in use by another process"
        self._lock = folders.lock(folder, exclusive=not self._read_only, busy=f"{busy}; try again when that ends")
        try:
            if self._read_only:  # a first load may have been killed before it had any data
                return ox.Store.read_only(str(data)) if data.exists() else ox.Store()
            if not mark.exists():
                write_whole(mark, json.dumps({"format_version": FORMAT_VERSION}) + "\n")
            if not data.exists():  # made aside, because a database that is killed while it is being made does not open
                draft = folder / f".{_DATA}.tmp"
                shutil.rmtree(draft, ignore_errors=True)
                ox.Store(draft).flush()
                draft.rename(data)
            store = ox.Store(data)
            Dataset(store).add_class_tree()
            return store
        except (OSError, RuntimeError) as error:
            raise StoreError(f"cannot open the store in {folder}: {cause(error)}") from error

    def add(self, page: Page) -> None:
        """Keep a page as it was read, in place of any earlier one with its URL."""
        self._replace(record_of(page).graph.name, page.serialize("nt"))

    def load(self, *inputs: StrPath, **keywords: Unpack[Keywords]) -> None:
        """Read and keep files, folders, WARC archives, N-Quads files and URLs. The mode is `clean` unless given."""
        keywords.setdefault("mode", "clean")
        pages, quad_files = sort_inputs(os.fspath(each) for each in inputs)
        for page in read(*pages, **keywords):
            self.add(page)
        for path in quad_files:
            try:
                self._load_nquads(path)
            except SourceError as error:
                raise Failure(path, error).as_error() from error

    def pages(self) -> list[str]:
        """The name of each page's graph."""
        return self._dataset.names()

    def query(self, sparql: str) -> Any:
        """`Rows` for SELECT, a bool for ASK, and an rdflib Graph for CONSTRUCT and DESCRIBE."""
        result = self._dataset.answer(sparql)
        for note in result.notes:
            warnings.warn(note, stacklevel=2)
        return _python_result(result)

    def close(self) -> None:
        if self._open and self._lock and not self._read_only:
            self._open.flush()
        self._open = None
        if self._lock:
            self._lock.close()
            self._lock = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def _dataset(self) -> Dataset:
        if self._open is None:
            raise StoreError("the store is closed")
        return self._open

    def _replace(self, name: str, ntriples: str) -> None:
        if self._read_only:
            raise StoreError("the store was opened read-only")
        try:
            self._dataset.replace(name, ntriples)
        except (OSError, RuntimeError) as error:
            raise StoreError(f"cannot write to the store: {cause(error)}") from error

    def _load_nquads(self, path: str) -> int:
        """Returns the number of graphs."""
        count = 0
        for name, ntriples in nquads.graphs_in(path):
            self._replace(name, ntriples)
            count += 1
        return count


def query(sparql: str, *inputs: Page | StrPath, **keywords: Unpack[Keywords]) -> Any:
    """Run one query over pages, or over inputs that `Store.load` takes. It answers as `Store.query` does."""
    with Store() as store:
        for page in inputs:
            if isinstance(page, Page):
                store.add(page)
        store.load(*(each for each in inputs if not isinstance(each, Page)), **keywords)
        return store.query(sparql)


def sort_inputs(inputs: Iterable[str]) -> tuple[list[str], list[str]]:
    """Those to read as pages, and the N-Quads files, also from inside folders."""
    pages, quad_files = [], []
    for name in inputs:
        files = [] if is_web_page(name) else list(_paths_in(name))
        found = [path for path in files if has_suffix(path, nquads.SUFFIXES)]
        quad_files += found
        if not found or len(found) < len(files):
            pages.append(name)
    return pages, quad_files


def _paths_in(name: str) -> Iterator[str]:
    return (file.path for file in files_in(name, None, PAGE_SUFFIXES + nquads.SUFFIXES) if isinstance(file, File))


def _python_result(result: Result) -> Any:
    if result.truth is not None:
        return result.truth
    if result.triples is not None:
        from md2rdf.rdf.rdflib_terms import graph_of

        return graph_of(result.triples)
    columns = result.columns
    return Rows((dict(zip(columns, map(python_value, row), strict=True)) for row in result.rows), columns)
