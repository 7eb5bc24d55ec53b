"""One release of a site. Its pages' snapshots wait on disk, so that memory holds only their paths."""

import os
import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from md2rdf.audit.diff.own_urls import served_at
from md2rdf.audit.diff.snapshots import Snapshot
from md2rdf.audit.paths import Globs, PagePath, PagePaths, PageSelection
from md2rdf.core.errors import OutputError, cause
from md2rdf.running.runner import Done
from md2rdf.sources.source import CrawlOutcome, Failure, Found, Note, Skipped, Source


class SnapshotFile:
    """Keeps values in a temporary file."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def add(self, value: object) -> int:
        """Returns the offset at which `get` finds the value."""
        try:
            offset = self._file.seek(0, os.SEEK_END)
            pickle.dump(value, self._file)
            self._file.flush()
        except OSError as error:
            raise OutputError(f"cannot write a temporary file: {cause(error)}") from error
        return offset

    def get(self, offset: int) -> Any:
        self._file.seek(offset)
        return pickle.load(self._file)


class ReleasePage(NamedTuple):
    name: str
    path: PagePath
    offset: int | None
    """Where its snapshot is in the spool. A page that could not be read has none."""


class Release:
    def __init__(self, inputs: Sequence[str], exclude: Globs, spool: SnapshotFile) -> None:
        """`inputs` is empty for a site that is read by `--crawl`, `--sitemap` or `--urls`."""
        self._is_live_site = not inputs
        home = Path(inputs[0]).parent if inputs else None
        self.selection = PageSelection(exclude, PagePaths(inputs, home=home))
        self._spool = spool
        self.pages: dict[str, ReleasePage] = {}
        self.hosts: set[str] = set()
        self._missing: set[str] = set()
        """The `same_page_key` of each URL that the server says has no page."""
        self._unseen: dict[str, str] = {}
        """By `same_page_key`, why a URL that may well have a page was not read."""
        self._why_incomplete: str | None = None

    def chosen(self, sources: Iterable[Found], page_url: str | None = None) -> Iterator[Found]:
        """The pages to compare. A file is read as if it were served: at `page_url`, or else at its path."""
        for each in self.selection.among(sources):
            if isinstance(each, Source) and each.url is None:
                each = replace(each, url=page_url or served_at(self.selection.paths.of(each.name)))
            elif isinstance(each, CrawlOutcome):
                self._note_outcome(each)
            elif isinstance(each, Failure | Skipped) and (response := each.response):
                urls = [response.url, *(redirect.url for redirect in response.redirects)]
                if isinstance(each, Failure):  # a page of a local build is named by its local URL
                    urls.append(each.name)
                if response.is_missing:
                    self._missing.update(map(self._key, urls))
                    if isinstance(each, Failure) and self._is_live_site:  # a loss, if the other release has the page
                        each = Note(f"{each.name}: {each.error}")
                elif response.status >= 400:
                    self._unseen |= dict.fromkeys(map(self._key, urls), "the server answered with an error")
            yield each

    def _note_outcome(self, crawl: CrawlOutcome) -> None:
        self._unseen |= dict.fromkeys(map(self._key, crawl.not_followed), "the crawl could not follow the links")
        if not crawl.ran_to_end:
            self._why_incomplete = "the crawl stopped at --max-pages"
        elif not crawl.is_complete:
            self._why_incomplete = self._why_incomplete or f"a part of the {crawl.kind} could not be read"

    def _key(self, url: str) -> str:
        return self.selection.paths.of(url).same_page_key

    def keep(self, results: Iterable[Done[Snapshot] | Failure]) -> None:
        """If a page comes twice, the later one is kept."""
        for result in results:
            path, offset = self.selection.paths.of(result.name), None
            if not isinstance(result, Failure):
                self.hosts |= result.value.hosts
                offset = self._spool.add(result.value)
            self.pages[path.key_with_site] = ReleasePage(result.name, path, offset)

    def snapshot(self, page: ReleasePage) -> Snapshot:
        assert page.offset is not None
        snapshot: Snapshot = self._spool.get(page.offset)
        return snapshot

    def why_unseen(self, path: PagePath) -> str | None:
        """Why the release may have this page although it was not read. None if it does not have it."""
        keys = [path.same_page_key, PagePath.of_key(path.key_on_a_static_host).same_page_key]
        if not self._missing.isdisjoint(keys):
            return None
        return next((self._unseen[key] for key in keys if key in self._unseen), self._why_incomplete)


_Pages: TypeAlias = dict[tuple[str, str], ReleasePage]


def paired_pages(old: Release, new: Release) -> Iterator[tuple[ReleasePage | None, ReleasePage | None]]:
    """Pages pair by path, in its order. Where a release has one path on several hosts, the host must agree too."""
    counts = Counter(page.path.key for page in old.pages.values())
    counts |= Counter(page.path.key for page in new.pages.values())
    olds, news = (
        {(page.path.key, page.path.site if counts[page.path.key] > 1 else ""): page for page in release.pages.values()}
        for release in (old, new)
    )
    find_old, find_new = _OtherSpellings(olds), _OtherSpellings(news)
    pairs: dict[tuple[ReleasePage | None, ReleasePage | None], None] = {}
    for key in sorted(olds.keys() | news.keys()):
        pairs[olds.get(key) or find_old.of(*key), news.get(key) or find_new.of(*key)] = None
    yield from pairs


class _OtherSpellings:
    """Finds a page that a release has under another spelling of its path, such as `/a/` or `/a.html` for `/a`."""

    def __init__(self, pages: _Pages) -> None:
        self._pages = pages
        self._by_same_page = {(page.path.same_page_key, site): page for (_, site), page in pages.items()}

    def of(self, key: str, site: str) -> ReleasePage | None:
        path = PagePath.of_key(key)
        return self._by_same_page.get((path.same_page_key, site)) or self._pages.get((path.key_on_a_static_host, site))
