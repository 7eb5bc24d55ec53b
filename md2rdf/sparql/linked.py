"""A dataset's linked graph. It is a second dataset, so what the pages said stays apart from what was inferred.

It is never updated, only built again. On disk each build is a database of its own in the store's folder `linked`. The
catalog names the build once that is complete, and loses the name before any page changes. So whenever a process is
killed, a build that has a name is whole and current.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from uuid import uuid4
from weakref import WeakSet

from md2rdf.core.errors import StoreError
from md2rdf.core.version import __version__
from md2rdf.rdf.graph import Graph
from md2rdf.sparql.dataset import Dataset, as_write_errors

_BUILDS = "linked"
# Another release may link differently, so only this one's builds count as current.
_BUILD_PREFIX = f"{__version__}-"


def linked_pages(pages: Dataset, note: Callable[[str], object]) -> Iterator[Graph]:
    from md2rdf.linking.graph import linkable, linked_graphs

    return linked_graphs((linkable(page, pages.catalog.url_of(page.name)) for page in pages.graphs(clean=True)), note)


def is_kept(folder: Path) -> bool:
    """Whether the store in this folder keeps its linked graph."""
    return (folder / _BUILDS).is_dir()


def is_ready(database: Path) -> bool:
    """Whether a reader of a store's database finds a current build."""
    with closing(Dataset.read_only(database)) as pages:
        return _current_build(pages, database.parent / _BUILDS) is not None


def _current_build(pages: Dataset, builds: Path) -> Path | None:
    name = pages.catalog.linked_build() or ""
    database = builds / Path(name).name
    return database if name.startswith(_BUILD_PREFIX) and database.is_dir() else None


class LinkedGraph:
    """The linked graph of `pages`, which are in memory or in the store `folder`. Any number of threads may use it."""

    def __init__(self, pages: Dataset, folder: Path | None = None, *, read_only: bool = False) -> None:
        self._pages = pages
        self._builds = folder and folder.absolute() / _BUILDS
        self._read_only = read_only
        self._latest: Dataset | None = None
        self._latest_revision = 0
        self._in_use: WeakSet[Dataset] = WeakSet()

    def current(self) -> Dataset:
        """Built now if need be: on disk if the store keeps its linked graph and may be written, and else in memory."""
        with self._pages.lock:
            if not self._latest or self._latest_revision != self._pages.revision:
                self._latest = None
                self._latest, self._latest_revision = self._named_build() or self._new_build(), self._pages.revision
                self._in_use.add(self._latest)
            return self._latest

    def keep(self) -> Dataset:
        """Build it now. A store on disk keeps it from now on."""
        if self._builds and not self._is_kept():
            with as_write_errors():
                self._builds.mkdir()
            with self._pages.lock:
                self._latest = None
        return self.current()

    def refresh(self) -> None:
        """Bring the linked graph up to date, if the store keeps one."""
        if self._is_kept():
            self.current()
            self._delete_old_builds()

    def close(self) -> None:
        self._latest = None

    def _is_kept(self) -> bool:
        return bool(self._builds and is_kept(self._builds.parent))

    def _named_build(self) -> Dataset | None:
        if self._builds and (database := _current_build(self._pages, self._builds)):
            with suppress(StoreError):  # it holds nothing but what the pages give, so a damaged one is built again
                return Dataset.read_only(database)
        return None

    def _new_build(self) -> Dataset:
        notes: list[str] = []
        graphs = linked_pages(self._pages, notes.append)
        is_on_disk = self._is_kept() and not self._read_only
        build = self._written(graphs) if is_on_disk else self._pages.derived(graphs)
        build.notes = notes
        return build

    def _written(self, graphs: Iterator[Graph]) -> Dataset:
        assert self._builds
        self._pages.name_linked_build(None)
        self._delete_old_builds()
        database = self._builds / f"{_BUILD_PREFIX}{uuid4().hex}"
        self._pages.derived(graphs, database).close()
        self._pages.name_linked_build(database.name)
        return Dataset.read_only(database)

    def _delete_old_builds(self) -> None:
        """Another thread may still be reading one. That stays until the next time."""
        assert self._builds
        wanted = {self._pages.catalog.linked_build(), *(each.database.name for each in self._in_use if each.database)}
        for database in self._builds.iterdir():
            if database.name not in wanted:
                shutil.rmtree(database, ignore_errors=True)
