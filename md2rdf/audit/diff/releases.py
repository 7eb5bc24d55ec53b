"""One release of a site. Its pages' snapshots wait on disk, so that memory holds only their paths."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

from md2rdf.audit.diff.own_urls import ends_with_path, host_of, served_at
from md2rdf.audit.diff.snapshots import Snapshot
from md2rdf.audit.globs import Globs, PageSelection
from md2rdf.audit.paths import PagePath, PagePaths
from md2rdf.core.page_urls import page_key
from md2rdf.core.spool import Spool
from md2rdf.running.runner import Done
from md2rdf.sources.responses import ResponseRecord
from md2rdf.sources.source import CrawlOutcome, Failure, Found, Note, Skipped, Source

_MOST_REDIRECTS = 20


class ReleasePage(NamedTuple):
    name: str
    path: PagePath
    offset: int | None
    """Where its snapshot is in the spool. A page that could not be read has none."""
    redirects_to: str | None = None
    """Where it leads, if it is only a stub with a refresh tag."""


class Release:
    def __init__(self, inputs: Sequence[str], exclude: Globs, spool: Spool[Snapshot]) -> None:
        """`inputs` is empty for a site that is read by `--crawl`, `--sitemap` or `--urls`."""
        self._is_live_site = not inputs
        home = Path(inputs[0]).parent if inputs else None
        self.selection = PageSelection(exclude, PagePaths(inputs, home=home))
        self._spool = spool
        self.pages: dict[str, ReleasePage] = {}
        self.hosts: set[str] = set()
        self.ready_by_markup: dict[bytes, frozenset[str]] = {}
        self._by_url: dict[str, ReleasePage] = {}
        """By the `page_key` of its URL, and by its path's `same_page_key`."""
        self._redirects: dict[str, str] = {}
        """Where the server sent each URL, by the same two keys."""
        self._missing: set[str] = set()
        """The `same_page_key` of each URL that the server says has no page."""
        self._unseen: dict[str, str] = {}
        """By `same_page_key`, why a URL that may well have a page was not read."""
        self._why_incomplete: str | None = None

    def chosen(self, sources: Iterable[Found], page_url: str | None = None) -> Iterator[Found]:
        """The pages to compare. A file is read as if it were served: at `page_url`, or else at its path."""
        for each in self.selection.among(sources):
            if isinstance(each, Source | Failure | Skipped) and each.response:
                self._note_redirects(each.response)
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
                    self._unseen |= dict.fromkeys(map(self._key, urls), f"the server answered {response.status}")
            yield each

    def _note_redirects(self, response: ResponseRecord) -> None:
        urls = [*(redirect.url for redirect in response.redirects), response.url]
        for url in urls if response.location else urls[:-1]:
            self._redirects[page_key(url)] = self._redirects[self._key(url)] = response.location or response.url

    def _note_outcome(self, crawl: CrawlOutcome) -> None:
        # Our archives list the URLs that gave an error or a temporary redirect as not followed.
        reason = "the server gave an error, a temporary redirect or no answer"
        if crawl.kind == "crawl":
            reason = "the crawl was kept away by robots.txt or nofollow, or met a temporary redirect or an empty cache"
        for urls, why in ((crawl.unreachable, "the crawl could not read the page"), (crawl.not_followed, reason)):
            for url in urls:
                self._unseen.setdefault(self._key(url), why)
        if not crawl.ran_to_end:
            self._why_incomplete = "the crawl stopped at --max-pages"
        elif not crawl.is_complete:
            self._why_incomplete = self._why_incomplete or f"a part of the {crawl.kind} could not be read"

    def _key(self, url: str) -> str:
        return self.selection.paths.of(url).same_page_key

    def keep(self, results: Iterable[Done[Snapshot] | Failure]) -> None:
        """If a page comes twice, the later one is kept."""
        for result in results:
            path = self.selection.paths.of(result.name)
            page, urls = ReleasePage(result.name, path, None), []
            if not isinstance(result, Failure):
                snapshot = result.value
                self.hosts |= snapshot.hosts
                self.ready_by_markup[snapshot.markup_digest] = snapshot.ready
                page = ReleasePage(result.name, path, self._spool.add(snapshot), snapshot.redirects_to)
                urls.append(snapshot.url)
                if snapshot.canonical and ends_with_path(snapshot.canonical, path.same_page_key):
                    urls.append(snapshot.canonical)  # a folder may be served below a prefix
            self.pages[path.key_with_site] = page
            self._by_url |= dict.fromkeys([path.same_page_key, *map(page_key, urls)], page)

    def destination(
        self, path: PagePath, page: ReleasePage | None, hosts: Collection[str]
    ) -> ReleasePage | PagePath | None:
        """Where redirects and refresh stubs lead from `path`, at which this release has `page`, if any.

        That is a page, or else the path at which none was read. None if they lead nowhere, off the site or in a circle.
        """
        url = page.redirects_to if page else self._redirect_from(path)
        for _ in range(_MOST_REDIRECTS):
            if not url or host_of(url) not in hosts:
                return None
            path = self.selection.paths.of(url)
            page = next((self._by_url[key] for key in (page_key(url), *_keys(path)) if key in self._by_url), None)
            url = page.redirects_to if page else self._redirect_from(path)
            if not url:
                return page or path
        return None

    def _redirect_from(self, path: PagePath) -> str | None:
        keys = [page_key(f"//{path.site}") + path.same_page_key, *_keys(path)]
        return next((self._redirects[key] for key in keys if key in self._redirects), None)

    def snapshot(self, page: ReleasePage) -> Snapshot:
        assert page.offset is not None
        return self._spool.get(page.offset)

    def why_unseen(self, path: PagePath) -> str | None:
        """Why the release may have this page although it was not read. None if it does not have it."""
        keys = _keys(path)
        if not self._missing.isdisjoint(keys):
            return None
        return next((self._unseen[key] for key in keys if key in self._unseen), self._why_incomplete)


def _keys(path: PagePath) -> list[str]:
    return [path.same_page_key, PagePath.of_key(path.key_on_a_static_host).same_page_key]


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
