"""A store on disk: a mark with its version, a lock, an Oxigraph database, and perhaps its linked graph."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from md2rdf.core import folders
from md2rdf.core.atomic import write_whole
from md2rdf.core.errors import OutputError, StoreError, cause
from md2rdf.sparql.dataset import Dataset, as_write_errors
from md2rdf.sparql.linked import LinkedGraph

# Format 2 adds the catalog. A store of format 1 needs no change but its mark: its pages have no entries.
FORMAT_VERSION = 2
_MARK = "md2rdf-store.json"
_MARKED = {"format_version": FORMAT_VERSION}
_DATABASE = "oxigraph"
_SCRATCH = f".{_DATABASE}.tmp"


def _mark_in(folder: Path) -> dict[str, Any] | None:
    return folders.read_mark(folder / _MARK, "store", FORMAT_VERSION)


def check_exists(folder: Path) -> None:
    if not _mark_in(folder):
        raise StoreError(f"there is no store in {folder}", command_hint="make one with md2rdf load")


@contextmanager
def reading(folder: Path) -> Iterator[Path]:
    """The database, which nobody can write meanwhile."""
    check_exists(folder)
    with folders.lock(folder, exclusive=False, busy="is being loaded by another process; try again when that ends"):
        yield folder.absolute() / _DATABASE


@contextmanager
def writing(folder: Path) -> Iterator[Dataset]:
    """The store is made if need be. If it keeps its linked graph, that is brought up to date at the end."""
    _mark_in(folder)  # refuses an unrelated folder before the lock leaves its file there
    with folders.lock(folder, exclusive=True, busy="is in use by another process; try again when that ends"):
        dataset = _opened(folder)
        try:
            yield dataset
            LinkedGraph(dataset, folder).refresh()
            dataset.flush()
        finally:
            dataset.close()


def _opened(folder: Path) -> Dataset:
    mark, database, draft = folder / _MARK, folder / _DATABASE, folder / _SCRATCH
    try:
        for left_by_a_kill in folder.glob(f"{_SCRATCH}*"):
            shutil.rmtree(left_by_a_kill)
        if _mark_in(folder) != _MARKED:
            write_whole(mark, json.dumps(_MARKED) + "\n")
        if not database.exists():  # made aside, because a database that is killed while it is being made does not open
            ox.Store(draft).flush()  # and closed at once: Windows cannot rename a folder with open files
            draft.rename(database)
        dataset = Dataset(ox.Store(database))
        dataset.add_class_tree()
    except (OSError, RuntimeError, OutputError) as error:
        raise StoreError(f"cannot open the store in {folder}: {cause(error)}") from error
    return dataset


@contextmanager
def snapshot(folder: Path, dataset: Dataset) -> Iterator[Path]:
    """A database that another process can read while this one holds the store. It is made of hard links."""
    with as_write_errors():
        scratch = tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=folder)
    with scratch as path:
        dataset.back_up(Path(path, _DATABASE))
        yield Path(path, _DATABASE)
