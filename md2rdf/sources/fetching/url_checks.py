"""`--check-urls`: asks the server of a crawl or a sitemap whether it has the URLs that its pages name."""

from contextlib import suppress
from functools import cached_property
from urllib.parse import urljoin

from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import Error
from md2rdf.core.options import Options
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.fetcher import Fetcher
from md2rdf.sources.fetching.local_builds import BuildFinder
from md2rdf.sources.fetching.messages import Request
from md2rdf.sources.fetching.negotiation import Negotiator
from md2rdf.sources.inputs import Inputs
from md2rdf.sources.responses import ResponseRecord


class UrlChecker:
    """It asks no other origin, whatever a page or a redirect names. It obeys robots.txt and downloads no file."""

    def __init__(self, inputs: Inputs, options: Options) -> None:
        self._inputs, self._options = inputs, options
        self._fetcher = Fetcher(inputs.fetching)
        self.unanswered = 0
        """How many URLs of the site got neither a success, a redirect nor "not found"."""

    def close(self) -> None:
        self._fetcher.client.close()

    def response_to(self, url: str) -> ResponseRecord | None:
        """None for a URL that is on another origin, or that could not be requested."""
        if not (target := next(filter(None, (_on_server(url, server) for server in self._servers)), None)):
            return None
        origin = addresses.origin(target.url)
        request = Request(
            self._options.limits,
            wants=lambda url, content_type: False,
            follows=lambda url: addresses.origin(url) == origin,
        )
        try:
            record = self._fetcher.get_interruptibly(target, request).record()
        except Error:
            record = None
        if not record or (record.status >= 400 and not record.is_missing):
            self.unanswered += 1
        return record

    @cached_property
    def _servers(self) -> list[Target]:
        """Where each crawl's start page, and each sitemap's home page, is served, and as a build of which site."""
        sites, negotiator = self._inputs.sites, Negotiator(self._options.limits, only_pages=True)
        builds = BuildFinder(self._fetcher, self._options, self._inputs.base, offline=self._inputs.fetching.offline)
        servers = []
        for start in (*sites.crawl, *sites.sitemaps):
            with suppress(Error):  # reading the input has reported it
                target = builds.with_base(addresses.typed_by_user(start))
                if start not in sites.crawl:
                    target = target._replace(url=urljoin(target.url, "/"))
                response = self._fetcher.get_interruptibly(target, negotiator.request(target.url))
                servers.append(builds.with_build(response)._replace(from_public=response.from_public))
        return servers


def _on_server(url: str, server: Target) -> Target | None:
    try:
        target = server._replace(url=without_credentials(addresses.request_url(url))).on_local_build()
    except Error:
        return None
    if addresses.origin(target.url) != addresses.origin(server.url):
        return None
    return target._replace(url=addresses.with_credentials_of(server.url, target.url))
