"""One release of a site, with its pages' snapshots on disk, so that memory holds only their paths."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, NamedTuple

from md2rdf.audit.paths import Globs, PagePath, PagePaths, Selection
from md2rdf.audit.snapshots import Snapshot
from md2rdf.audit.urls import served_at
from md2rdf.core.errors import OutputError, cause
from md2rdf.running.work import Done
from md2rdf.sources.source import Failure, Found, Source


class Stored(NamedTuple):
    name: str
    path: PagePath
    offset: int | None
    """Where its snapshot is in the spool. A page that could not be read has none."""


class Release:
    def __init__(self, inputs: Sequence[str], exclude: Globs, spool: IO[bytes]) -> None:
        home = Path(inputs[0]).parent if inputs else None
        self.selection = Selection(exclude, PagePaths(inputs, home=home))
        self._spool = spool
        self.pages: dict[str, Stored] = {}
        self.hosts: set[str] = set()

    def chosen(self, sources: Iterable[Found], page_url: str | None = None) -> Iterator[Found]:
        """A file is read as if it were served: at `page_url`, or else at its path."""
        for each in self.selection.among(sources):
            if isinstance(each, Source) and each.url is None:
                each = replace(each, url=page_url or served_at(self.selection.paths.of(each.name)))
            yield each

    def keep(self, results: Iterable[Done[Snapshot] | Failure]) -> None:
        """Of a page that is there twice, the last counts."""
        for result in results:
            path = self.selection.paths.of(result.name)
            offset = None if isinstance(result, Failure) else self._spooled(result.value)
            self.pages[path.key_with_site] = Stored(result.name, path, offset)

    def _spooled(self, snapshot: Snapshot) -> int:
        self.hosts |= snapshot.hosts
        try:
            offset = self._spool.tell()
            pickle.dump(snapshot, self._spool)
            self._spool.flush()
        except OSError as error:
            raise OutputError(f"cannot write a temporary file: {cause(error)}") from error
        return offset

    def snapshot(self, page: Stored) -> Snapshot:
        assert page.offset is not None
        self._spool.seek(page.offset)
        snapshot: Snapshot = pickle.load(self._spool)
        return snapshot


def paired_pages(old: Release, new: Release) -> Iterator[tuple[Stored | None, Stored | None]]:
    """By path. Where one release has a path on several hosts, by host too."""
    counts = Counter(page.path.key for page in old.pages.values())
    counts |= Counter(page.path.key for page in new.pages.values())
    olds, news = (
        {page.path.key if counts[page.path.key] == 1 else key: page for key, page in release.pages.items()}
        for release in (old, new)
    )
    for key in sorted(olds.keys() | news.keys()):
        yield olds.get(key), news.get(key)
