"""Finds out whether a server holds a build of a site that is published elsewhere, and at which URL.

A static site generator writes the live host into links, redirects and sitemaps. Whoever checks such a build before it
is published wants the build's pages, and not the ones that are online.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urljoin, urlsplit

from md2rdf.core import iris
from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import Error
from md2rdf.core.options import Options
from md2rdf.core.page_urls import path_key, site_key
from md2rdf.html.document import Document
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import LocalBuild, Target
from md2rdf.sources.fetching.fetcher import Fetcher
from md2rdf.sources.fetching.links import document_of
from md2rdf.sources.fetching.messages import Response
from md2rdf.sources.fetching.negotiation import Negotiator
from md2rdf.sources.source import Note

_DEEPEST_ROOT = 3  # folders, as in https://example.org/docs/en/latest/


class BuildFinder:
    def __init__(self, fetcher: Fetcher, options: Options, base: str | None, *, offline: bool) -> None:
        self._fetcher, self._options, self._offline = fetcher, options, offline
        self._base = base and addresses.request_url(base)
        self._negotiator = Negotiator(options.limits, only_pages=True)
        self._inferred: dict[LocalBuild, None] = {}

    def with_base(self, target: Target) -> Target:
        """The target, as a page of the build that --base names. Without a base it stays as it is."""
        if not self._base or addresses.origin(self._base) == addresses.origin(target.url):
            return target
        base, served = _segments(self._base), _segments(target.url)
        is_served_below_its_path = served[: len(base)] == base
        depth = 0 if is_served_below_its_path else _depth_of_root(base, served) or len(base)
        return target._replace(build=_build(target, self._base, depth, names_pages=True))

    def with_build(self, response: Response) -> Target:
        """The response's target, with the build that --base names or else that its page states."""
        target = self.with_base(response.target)
        return target if target.build else target._replace(build=self._stated_by_page(response))

    def stated_by(self, response: Response, document: Document) -> LocalBuild | None:
        """The build, where a local server's page states another origin as its own."""
        own_urls = filter(iris.is_web_url, (document.stated.url, document.urls.base))
        stated = next((url for url in own_urls if url and _is_elsewhere(url, response)), None)
        if not stated or not self.is_local(response):
            return None
        build = _build(response.target, stated, 0)
        # A home page that states /docs/ is either the root of a site below that path, or points at one of its pages.
        depth = _depth_of_root(_segments(stated), _segments(response.url))
        if depth and not self._has_page(response.target, build, stated):
            build = _build(response.target, stated, depth)
        self._inferred[build] = None
        return build

    def listed_by(self, sitemap: Response, entries: Sequence[str]) -> LocalBuild | None:
        """The build, where a local server's sitemap lists the site that this server holds."""
        elsewhere = [url for url in entries if _is_elsewhere(url, sitemap)]
        if not elsewhere or not self.is_local(sitemap):
            return None
        with suppress(Error):
            if build := self._stated_by_page(self._get(sitemap.target._replace(url=urljoin(sitemap.url, "/")))):
                return build
        if len(elsewhere) < len(entries) or len(set(map(site_key, elsewhere))) > 1:
            return None
        sample = next(filter(path_key, elsewhere), elsewhere[0])
        for depth in range(min(len(_segments(sample)), _DEEPEST_ROOT + 1) or 1):
            build = _build(sitemap.target, sample, depth)
            if self._has_page(sitemap.target, build, sample):
                self._inferred[build] = None
                return build
        return None

    def is_local(self, response: Response) -> bool:
        host = addresses.host(response.url)
        # Offline, no name is looked up, so only an address or localhost shows where a response came from.
        is_known = not self._offline or host == "localhost" or bool(addresses.literal_address(host))
        return is_known and not response.from_public

    def notes(self) -> Iterator[Note]:
        """A line for each build that was found since the last call, unless the user named it."""
        inferred, self._inferred = self._inferred, {}
        for build in inferred:
            server = without_credentials(build.server)
            yield Note(f"{build.live} is read from {server}, which serves a build of that site")

    def _stated_by_page(self, response: Response) -> LocalBuild | None:
        with suppress(Error):
            if document := document_of(self._negotiator.source(response), self._options):
                return self.stated_by(response, document)
        return None

    def _has_page(self, on_server: Target, build: LocalBuild, live_url: str) -> bool:
        try:
            return self._get(on_server._replace(url=live_url, build=build)).is_success
        except Error:
            return False

    def _get(self, target: Target) -> Response:
        """Follows no redirect off the server, since that might lead to the live site."""
        server = addresses.origin(target.build.server if target.build else target.url)
        request = replace(self._negotiator.request(target.url), follows=lambda url: addresses.origin(url) == server)
        return self._fetcher.get_interruptibly(target, request)


def _is_elsewhere(url: str, response: Response) -> bool:
    try:
        return addresses.origin(addresses.request_url(url, response.url)) != addresses.origin(response.url)
    except Error:
        return False


def _segments(url: str) -> list[str]:
    return path_key(url).partition("?")[0].split("/")[1:]


def _depth_of_root(live: list[str], served: list[str]) -> int:
    """How many folders a page's live path has in front of its path on the server: 1 for /docs/a and /a."""
    depth = len(live) - len(served)
    return depth if depth > 0 and live[depth:] == served else 0


def _build(on_server: Target, live_url: str, depth: int, *, names_pages: bool = False) -> LocalBuild:
    """The server's root is published at the first `depth` folders of `live_url`."""
    live_url = addresses.request_url(live_url, on_server.url)
    folders = urlsplit(live_url).path.split("/")[: depth + 1]
    live = addresses.origin(live_url) + "/".join(folders) + "/"
    return LocalBuild(urljoin(on_server.url, "/"), live, names_pages)
