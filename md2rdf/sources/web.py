"""Pages from the web: fetched, rendered where that is wanted, and recorded."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from md2rdf.core import iris
from md2rdf.core.atomic import replacing
from md2rdf.core.errors import Error, LimitError, MarkupError, OutputError, SourceError, cause
from md2rdf.core.limits import Limits
from md2rdf.core.options import Options
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.sources import bodies
from md2rdf.sources.browser import Browser
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.client import Response
from md2rdf.sources.fetching.crawl import Crawl
from md2rdf.sources.fetching.downloads import Download, downloads
from md2rdf.sources.fetching.fetcher import Fetcher, check_status
from md2rdf.sources.fetching.records import Archive, log_line
from md2rdf.sources.fetching.settings import Fetching, Sites
from md2rdf.sources.fetching.sitemaps import sitemap_targets
from md2rdf.sources.source import Failure, Found, Read, Source


def html_source(response: Response | Error, limits: Limits, base: str | None = None) -> Source:
    if isinstance(response, Error):
        raise response
    check_status(response)
    content_type, html = response.header("content-type"), response.body(limits)
    if not bodies.is_html(content_type, html):
        raise SourceError(f"not HTML but {bodies.media_type(content_type) or 'something with no content type'}")
    url = addresses.without_credentials(response.url)
    return Source(url, html, base or iris.absolute(url), bodies.charset(content_type))


class Web:
    """Holds the client, the browser, the log and the archive for one run; `stack` closes them."""

    def __init__(self, settings: Fetching, options: Options, stack: ExitStack) -> None:
        self._settings, self._options, self._stack = settings, options, stack
        self._fetcher = Fetcher(settings)
        stack.callback(self._fetcher.client.close)
        self._browser: Browser | None = None
        self._archive = None
        self._log = stack.enter_context(_opened_log(Path(settings.log))) if settings.log else None
        if settings.keep_html:
            path = Path(settings.keep_html)
            self._archive = Archive(stack.enter_context(replacing(path)), gzipped=path.suffix == ".gz")

    def read_urls(self, urls: Iterable[str], base: str | None) -> Iterator[Found]:
        return self._read(map(_typed, urls), base)

    def read_sites(self, sites: Sites) -> Iterator[Found]:
        if sites.urls:
            yield from self.read_urls(sites.urls, None)
        for url in sites.sitemaps:
            yield from self._read(sitemap_targets(url, self._fetcher), None)
        if sites.crawl:
            crawl = Crawl(self._fetcher, self._options, self._read_download)
            for download, found in crawl.pages(map(_typed, sites.crawl), sites.max_pages):
                yield self._logged(download, found)
            yield from crawl.notes()

    def rendered_file(self, source: Source) -> Source | Failure:
        try:
            return self._rendered(source)
        except (SourceError, LimitError, MarkupError) as error:
            return Failure(source.name, error)

    def _rendered(self, source: Source, target: Target | None = None) -> Source:
        """The page's rendered HTML where the settings ask for that, else the page as it is."""
        wanted = "always" if self._settings.screenshot else self._settings.render
        if source.rendered or wanted == "never":
            return source
        record = source.record(self._options)
        if wanted == "auto" and _has_data(record):
            return source
        self._browser = self._browser or Browser(self._settings, self._fetcher, self._options.limits, self._stack)
        return self._browser.render(source, record.source.encoding, target)

    def _read(self, targets: Iterable[Target | Failure], base: str | None) -> Iterator[Found]:
        for each in downloads(targets, self._fetcher, self._options.limits, self._settings.concurrency):
            if isinstance(each, Failure):
                yield self._logged(None, each)
            else:
                yield self._logged(each, self._read_download(each, base))

    def _logged(self, download: Download | None, found: Source | Failure) -> Source | Failure:
        if self._log:
            self._log.write(log_line(download, self._for_the_log(found), self._options.parser))
        return found

    def _for_the_log(self, found: Source | Failure) -> Read | Failure:
        try:
            return found if isinstance(found, Failure) else Read(found, found.record(self._options))
        except (SourceError, LimitError, MarkupError) as error:
            return Failure(found.name, error)

    def _read_download(self, download: Download, base: str | None = None) -> Source | Failure:
        target, response, started, _ = download
        try:
            source = html_source(response, self._options.limits, base)
            assert isinstance(response, Response)
            source = self._rendered(source, target._replace(from_public=response.from_public))
        except (SourceError, LimitError, MarkupError) as error:
            return Failure(addresses.without_credentials(target.url), error)
        if self._archive:
            self._archive.keep(response, source, started)
        return source


def _opened_log(path: Path) -> BinaryIO:
    """Unbuffered, so that it shows how far a run has come, or came."""
    try:
        return path.open("wb", buffering=0)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {cause(error)}") from error


def _has_data(record: PageRecord) -> bool:
    """Items or typed things. A stray `<meta property>` in an empty shell is not what the user came for."""
    return bool(record.items) or any(
        each.origin.syntax == "json-ld" or each.predicate == RDF_TYPE for each in record.graph.statements
    )


def _typed(url: str) -> Target | Failure:
    try:
        return addresses.typed_by_user(url)
    except Error as error:
        return Failure(url, error)
