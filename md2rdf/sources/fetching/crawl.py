"""Follows links, breadth first, on the origin of each start page."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import Error
from md2rdf.core.options import Options
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.background import interruptibly
from md2rdf.sources.fetching.cache import NotCachedError
from md2rdf.sources.fetching.downloads import Download, timed_download
from md2rdf.sources.fetching.fetcher import DisallowedError, Fetcher
from md2rdf.sources.fetching.links import links_in
from md2rdf.sources.fetching.messages import Response, page_url
from md2rdf.sources.fetching.negotiation import Wanted
from md2rdf.sources.source import CrawlOutcome, Failure, Note, Skipped, Source

_DISALLOWED = "disallowed by robots.txt"
_NO_PAGE = "not to a page"
_LEAVES = "redirected to another site"
_NOT_CACHED = "not in the cache"


class _Waiting(NamedTuple):
    target: Target
    holder: str | None
    """The first page that links to it; None for a start page."""

    @property
    def url(self) -> str:
        return without_credentials(self.target.url)


class Crawl:
    def __init__(
        self, fetcher: Fetcher, options: Options, read: Callable[[Download, Wanted], Source | Failure]
    ) -> None:
        """`read` makes a page of a download. Where it renders, the links that scripts add are followed too."""
        self._fetcher, self._options, self._read = fetcher, options, read
        self._wanted = Wanted(options.limits, only_pages=True)
        self._queue: deque[_Waiting] = deque()
        self._seen: set[str] = set()
        self._visited: set[str] = set()
        """Where requests ended, after redirects."""
        self._not_followed: Counter[str] = Counter()
        self._ruled_out: list[str] = []
        self._starts: list[str] = []
        self._unreachable: list[str] = []

    def pages(
        self, starts: Iterable[Target | Failure], max_pages: int
    ) -> Iterator[tuple[Download | None, Source | Failure | Skipped]]:
        """Stops after `max_pages` pages, or as many failures, so that a site that has gone down ends it too."""
        for start in starts:
            if isinstance(start, Failure):
                self._unreachable.append(start.name)
                yield None, start
            elif (waiting := _Waiting(start, None)).url not in self._seen:
                self._seen.add(waiting.url)
                self._queue.append(waiting)
        pages = failures = 0
        while self._queue and max(pages, failures) < max_pages:
            waiting = self._queue.popleft()
            download = self._download(waiting)
            if isinstance(download, Skipped):
                yield None, download
            elif download:
                found = self._read(download, self._wanted)
                if isinstance(found, Source):
                    pages += 1
                    if waiting.holder is None:
                        self._starts.append(page_url(found.name))
                    self._follow_links(found, download)
                else:
                    failures += 1
                    if waiting.holder is None or not (found.response and found.response.is_missing):
                        self._unreachable.append(page_url(waiting.url))
                    found = _naming_holder(found, waiting.holder)
                yield download, found

    def outcome(self) -> CrawlOutcome:
        left = tuple(page_url(each.url) for each in self._queue if each.url not in self._visited)
        ruled_out = tuple(map(page_url, self._ruled_out))
        return CrawlOutcome("crawl", tuple(self._starts), left, tuple(self._unreachable), ruled_out)

    def notes(self) -> Iterator[Note]:
        if self._not_followed:
            counts = ", ".join(f"{count:,} {reason}" for reason, count in self._not_followed.items())
            yield Note(f"links not followed: {counts}")
        if left := self.outcome().left:
            which = (
                f"1 link left: {left[0]}" if len(left) == 1 else f"{len(left):,} links left, starting with {left[0]}"
            )
            yield Note(f"the crawl stopped at its limit (--max-pages) with {which}")

    def _download(self, waiting: _Waiting) -> Download | Skipped | None:
        """None where there is nothing to read and nothing wrong."""
        if waiting.url in self._visited:
            return None
        declined: list[str] = []

        def follows(url: str) -> bool:
            # A start page may move, as to https or www, and the crawl is then of that origin.
            leaves = waiting.holder is not None and addresses.origin(url) != addresses.origin(waiting.url)
            if leaves:
                self._not_followed[_LEAVES] += 1
            if leaves or without_credentials(url) in self._visited:
                declined.append(url)
            return not declined

        request = replace(self._wanted.request(waiting.url), follows=follows)
        download = interruptibly(lambda: timed_download(waiting.target, self._fetcher, request))
        if declined and isinstance(download.outcome, Response):
            return Skipped(None, download.outcome.record())
        if isinstance(download.outcome, Response):
            self._visited.add(without_credentials(download.outcome.url))
        if waiting.holder and (reason := _why_skipped(download.outcome, self._wanted)):
            self._not_followed[reason] += 1
            if reason != _NO_PAGE:
                self._ruled_out.append(waiting.url)
            return None
        return download

    def _follow_links(self, page: Source, download: Download) -> None:
        response = download.outcome
        assert isinstance(response, Response)
        origin = addresses.origin(response.url) + "/"
        self._seen.add(without_credentials(response.url))
        for link in links_in(page, self._options):
            if link.url in self._seen or not link.url.startswith(origin):
                continue
            self._seen.add(link.url)
            if link.is_file:
                self._not_followed[_NO_PAGE] += 1
            elif self._fetcher.is_known_disallowed(link.url):
                self._not_followed[_DISALLOWED] += 1
                self._ruled_out.append(link.url)
            else:
                url = addresses.with_credentials_of(response.url, link.url)
                target = Target(url, response.from_public, response.target.trusted_origin)
                self._queue.append(_Waiting(target, page.name))


def _why_skipped(outcome: Response | Error, wanted: Wanted) -> str | None:
    if isinstance(outcome, DisallowedError):
        return _DISALLOWED
    if isinstance(outcome, NotCachedError):  # what the crawl that filled the cache skipped is not there either
        return _NOT_CACHED
    if isinstance(outcome, Response) and outcome.is_success:
        return None if wanted.may_be_read([outcome.url], outcome.header("content-type")) else _NO_PAGE
    return None


def _naming_holder(failure: Failure, holder: str | None) -> Failure:
    if holder is None:
        return failure
    return replace(failure, error=type(failure.error)(f"{failure.error} (linked from {holder})"))
