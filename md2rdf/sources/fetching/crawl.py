"""Follows links, breadth first, on the origin of each start page."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urljoin

from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import Error
from md2rdf.core.options import Options
from md2rdf.core.page_urls import page_key
from md2rdf.html.document import Document
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import OutsideBuildError, Target
from md2rdf.sources.fetching.background import interruptibly
from md2rdf.sources.fetching.cache import NotCachedError
from md2rdf.sources.fetching.downloads import Download, timed_download
from md2rdf.sources.fetching.fetcher import DisallowedError, Fetcher
from md2rdf.sources.fetching.links import Link, document_of, links_in
from md2rdf.sources.fetching.local_builds import BuildFinder
from md2rdf.sources.fetching.messages import Response
from md2rdf.sources.fetching.negotiation import Negotiator
from md2rdf.sources.source import CrawlOutcome, Failure, Note, Skipped, Source

# Why a link is not followed, as the note at the end of a crawl words it.
_DISALLOWED = "disallowed by robots.txt"
_NOFOLLOW = "marked nofollow"
_NOT_CACHED = "not in the cache"
_NO_PAGE = "not to a page"
_LEAVES = "redirected to another site"
_OUTSIDE_BUILD = "outside the local build"
_MAY_BE_PAGES = (_DISALLOWED, _NOFOLLOW, _NOT_CACHED)


class _QueuedLink(NamedTuple):
    target: Target
    linked_from: str | None
    """The first page that links to it; None for a start page."""

    @property
    def url(self) -> str:
        return without_credentials(self.target.url)


class Crawl:
    def __init__(
        self,
        fetcher: Fetcher,
        builds: BuildFinder,
        options: Options,
        read: Callable[[Download, Negotiator], Source | Failure],
        *,
        ignore_robots: bool,
    ) -> None:
        """`read` makes a page of a download. Where it renders, the links that scripts add are followed too."""
        self._fetcher, self._builds, self._options, self._read = fetcher, builds, options, read
        self._obeys_nofollow = not ignore_robots
        self._negotiator = Negotiator(options.limits, only_pages=True)
        self._queue: deque[_QueuedLink] = deque()
        self._seen: set[str] = set()
        """Every URL that was ever queued or visited."""
        self._visited: set[str] = set()
        """Where requests ended, after redirects."""
        self._first_urls: dict[tuple[str, bytes], str] = {}
        """The URL under which each page was read, by its `page_key` and the digest of its body."""
        self._not_followed: dict[str, str] = {}
        """The reason for each link, by the URL that its page would have."""
        self._other_origins: Counter[str] = Counter()
        """Where the links of a local server's start pages lead, if no build was found there."""
        self._starts: list[str] = []
        self._unreachable: list[str] = []
        self._pages = self._failures = 0

    def pages(
        self, starts: Iterable[Target | Failure], max_pages: int
    ) -> Iterator[tuple[Download | None, Source | Failure | Skipped]]:
        """Stops after `max_pages` pages, or as many failures, so that a site that has gone down ends it too."""
        for start in starts:
            if isinstance(start, Failure):
                self._unreachable.append(start.name)
                yield None, start
            else:
                self._enqueue(_QueuedLink(self._builds.with_base(start), None))
        while self._queue and max(self._pages, self._failures) < max_pages:
            queued = self._queue.popleft()
            if queued.url not in self._visited:
                yield from self._visit(queued)

    def outcome(self) -> CrawlOutcome:
        left = tuple(each.target.page_url for each in self._queue if each.url not in self._visited)
        not_followed = tuple(url for url, reason in self._not_followed.items() if reason in _MAY_BE_PAGES)
        return CrawlOutcome("crawl", tuple(self._starts), left, tuple(self._unreachable), not_followed)

    def notes(self) -> Iterator[Note]:
        if reasons := Counter(self._not_followed.values()):
            yield Note("links not followed: " + ", ".join(f"{count:,} {reason}" for reason, count in reasons.items()))
        if left := self.outcome().left:
            which = (
                f"1 link left: {left[0]}" if len(left) == 1 else f"{len(left):,} links left, starting with {left[0]}"
            )
            yield Note(f"the crawl stopped at its limit (--max-pages) with {which}")
        elif self._other_origins and self._pages == len(self._starts):
            [(origin, _)] = self._other_origins.most_common(1)
            yield Note(
                f"the crawl ended at its start page, which links to {origin}; "
                f"if this is a build of that site, add --base {origin}/"
            )

    def _enqueue(self, queued: _QueuedLink) -> None:
        if queued.url not in self._seen:
            self._seen.add(queued.url)
            self._queue.append(queued)

    def _visit(self, queued: _QueuedLink) -> Iterator[tuple[Download, Source | Failure | Skipped]]:
        """Gives one result, or none where there is nothing to read and nothing wrong."""
        download, is_declined = self._download(queued)
        if isinstance(response := download.outcome, Response):
            if is_declined:
                yield download, Skipped(None, response.record())
                return
            self._visited.add(without_credentials(response.url))
            self._seen.add(without_credentials(response.url))
            self._not_followed.pop(response.target.page_url, None)  # a redirect may lead to a nofollow link's page
            if queued.linked_from is None:  # before rendering, which may load the live site
                download = download._replace(outcome=replace(response, target=self._builds.with_build(response)))
        if queued.linked_from and (reason := _why_skipped(download.outcome, self._negotiator)):
            self._not_followed[queued.target.page_url] = reason
        elif isinstance(download.outcome, Error) or not self._is_repeat(download.outcome):
            yield download, self._page(download, queued)

    def _download(self, queued: _QueuedLink) -> tuple[Download, bool]:
        """The download, and whether it ended at a redirect that the crawl declined to follow."""
        is_declined = False

        def follows(url: str) -> bool:
            nonlocal is_declined
            # A start page may move, as to https or www, and the crawl is then of that origin.
            leaves = queued.linked_from is not None and addresses.origin(url) != addresses.origin(queued.url)
            if leaves:
                self._not_followed[queued.target.page_url] = _LEAVES
            is_declined = leaves or without_credentials(url) in self._visited
            return not is_declined

        request = replace(self._negotiator.request(queued.url), follows=follows)
        download = interruptibly(lambda: timed_download(queued.target, self._fetcher, request))
        return download, is_declined

    def _is_repeat(self, response: Response) -> bool:
        """Whether this body was read already under another spelling of its URL, such as /a/ for /a/index.html."""
        try:
            page = self._negotiator.source(response)
        except Error:  # reading the page reports it
            return False
        first = self._first_urls.setdefault((page_key(page.name), sha256(page.html).digest()), page.name)
        if first == page.name:
            return False
        if urljoin(page.name, ".") == first + "/":  # relative links lead to other pages from /a/ than from /a
            self._follow_links(page, response)
        return True

    def _page(self, download: Download, queued: _QueuedLink) -> Source | Failure:
        found, is_start = self._read(download, self._negotiator), queued.linked_from is None
        if isinstance(found, Source):
            assert isinstance(download.outcome, Response)
            self._pages += 1
            if is_start:
                self._starts.append(download.outcome.target.page_url)
            document = self._follow_links(found, download.outcome, is_start=is_start)
            return replace(found, parsed=(self._options, document)) if document and not found.parsed else found
        self._failures += 1
        if is_start or not (found.response and found.response.is_missing):
            self._unreachable.append(queued.target.page_url)
        if is_start:
            return found
        return replace(found, error=type(found.error)(f"{found.error} (linked from {queued.linked_from})"))

    def _follow_links(self, page: Source, response: Response, *, is_start: bool = False) -> Document | None:
        """Returns the page's document, so that reading its data needs no second parse."""
        if not (document := document_of(page, self._options)):
            return None
        build = response.target.build
        if is_start and not build and page.rendered:  # a script may have written the canonical link
            build = self._builds.stated_by(response, document)
        may_be_a_build = is_start and not build and self._builds.is_local(response)
        origin = addresses.origin(response.url)
        for link in links_in(document):
            try:
                url = without_credentials(build.local_url(link.url)) if build else link.url
            except OutsideBuildError:
                self._not_followed[link.url] = _OUTSIDE_BUILD
                continue
            if not url.startswith(origin + "/"):
                if may_be_a_build:
                    self._other_origins[addresses.origin(url)] += 1
            elif url not in self._seen:
                url = addresses.with_credentials_of(response.url, url)
                target = Target(url, response.from_public, response.target.trusted_origin, build=build)
                self._consider(link, _QueuedLink(target, page.name))
        return document

    def _consider(self, link: Link, queued: _QueuedLink) -> None:
        url = queued.target.page_url
        if link.is_file:
            self._not_followed[url] = _NO_PAGE
        elif self._fetcher.is_known_disallowed(queued.url):
            self._not_followed[url] = _DISALLOWED
        elif link.is_nofollow and self._obeys_nofollow:
            self._not_followed[url] = _NOFOLLOW
        else:
            self._not_followed.pop(url, None)  # another link to the same page may have been marked nofollow
            self._enqueue(queued)


def _why_skipped(outcome: Response | Error, negotiator: Negotiator) -> str | None:
    if isinstance(outcome, DisallowedError):
        return _DISALLOWED
    if isinstance(outcome, OutsideBuildError):
        return _OUTSIDE_BUILD
    if isinstance(outcome, NotCachedError):  # the crawl that filled the cache may have left this link alone too
        return _NOT_CACHED
    if isinstance(outcome, Response) and outcome.is_success:
        return None if negotiator.may_be_read([outcome.url], outcome.header("content-type")) else _NO_PAGE
    return None
