"""Pages from the web: fetched, rendered where that is wanted, and recorded."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from md2rdf.core import iris
from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import Error, LimitError, MarkupError, SourceError
from md2rdf.core.input_formats import PAGE_FORMATS
from md2rdf.core.options import Options
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.sources.browser import Browser
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.crawl import Crawl
from md2rdf.sources.fetching.downloads import Download, downloads
from md2rdf.sources.fetching.fetcher import Fetcher
from md2rdf.sources.fetching.local_builds import BuildFinder
from md2rdf.sources.fetching.log import FetchLog
from md2rdf.sources.fetching.messages import Response
from md2rdf.sources.fetching.negotiation import Negotiator
from md2rdf.sources.fetching.settings import Fetching, Sites, may_render
from md2rdf.sources.fetching.sitemaps import sitemap_targets
from md2rdf.sources.fetching.warc_writer import opened_warc
from md2rdf.sources.responses import ResponseRecord
from md2rdf.sources.source import CrawlOutcome, Failure, Found, Note, Read, Skipped, Source

_ERRORS_OF_ONE_PAGE = (SourceError, LimitError, MarkupError)


class Web:
    """Holds the client, the browser, the log and the archive for one run; `stack` closes them."""

    def __init__(self, settings: Fetching, options: Options, stack: ExitStack) -> None:
        self._settings, self._options, self._stack = settings, options, stack
        self._render = "always" if settings.screenshot else settings.render
        self._fetcher = Fetcher(settings)
        stack.callback(self._fetcher.client.close)
        self._browser: Browser | None = None
        self._problems_noted: set[str] = set()
        self._not_archived: list[str] = []
        """The URLs that gave an error or redirected for now. The archive has no record of them."""
        self._log = stack.enter_context(closing(FetchLog(Path(settings.log), options.parser))) if settings.log else None
        self._archive = stack.enter_context(opened_warc(Path(settings.keep_html))) if settings.keep_html else None

    def read_urls(self, urls: Iterable[str], base: str | None) -> Iterator[Found]:
        yield from self._read(map(_target_or_failure, urls), base)
        if self._not_archived:
            self._archived(CrawlOutcome("sitemap", ()))

    def read_sites(self, sites: Sites, base: str | None) -> Iterator[Found]:
        """`base` is the live site, where the sitemaps and crawls are of a build of it."""
        builds = BuildFinder(self._fetcher, self._options, base, offline=self._settings.offline)
        for url in sites.sitemaps:
            yield from self._read_sitemap(url, builds)
        if sites.crawl:
            yield from self._crawl(sites, builds)

    def rendered_file(self, source: Source) -> Iterator[Found]:
        try:
            yield self._rendered(source)
        except _ERRORS_OF_ONE_PAGE as error:
            yield Failure(source.name, error)
        yield from self._new_problems()

    def _crawl(self, sites: Sites, builds: BuildFinder) -> Iterator[Found]:
        ignore_robots = self._settings.ignore_robots
        crawl = Crawl(self._fetcher, builds, self._options, self._read_download, ignore_robots=ignore_robots)
        for download, found in crawl.pages(map(_target_or_failure, sites.crawl), sites.max_pages):
            if not isinstance(found, Skipped):
                yield self._logged(download, found)
                continue
            assert download
            self._archive_absence(download, found.response)
            yield found
        yield from builds.notes()
        yield from crawl.notes()
        yield from self._new_problems()
        yield self._archived(crawl.outcome())

    def _read_sitemap(self, url: str, builds: BuildFinder) -> Iterator[Found]:
        unreachable: list[str] = []

        def targets() -> Iterator[Target | Failure]:
            for each in sitemap_targets(url, self._fetcher, builds, routes=may_render(self._settings)):
                if isinstance(each, Failure):
                    unreachable.append(each.name)
                yield each

        yield from self._read(targets(), None)
        yield from builds.notes()
        starts = (without_credentials(url),)
        yield self._archived(CrawlOutcome("sitemap", starts, unreachable=tuple(dict.fromkeys(unreachable))))

    def _archived(self, outcome: CrawlOutcome) -> CrawlOutcome:
        if self._archive:
            unseen = [url for url in self._not_archived if url not in outcome.unreachable]
            self._archive.keep_outcome(replace(outcome, not_followed=(*outcome.not_followed, *unseen)))
        self._not_archived.clear()
        return outcome

    def _read(self, targets: Iterable[Target | Failure], base: str | None) -> Iterator[Found]:
        negotiator = Negotiator(self._options.limits, self._options.format)
        for each in downloads(targets, self._fetcher, negotiator, self._settings.concurrency):
            if isinstance(each, Failure):
                yield self._logged(None, each)
            else:
                yield self._logged(each, self._read_download(each, negotiator, base))
        yield from self._new_problems()

    def _read_download(self, download: Download, negotiator: Negotiator, base: str | None = None) -> Source | Failure:
        response = download.outcome
        record = response.record() if isinstance(response, Response) else None
        self._archive_absence(download, record)
        try:
            source = negotiator.source(response, base)
            assert isinstance(response, Response)
            source = self._rendered(source, response)
        except _ERRORS_OF_ONE_PAGE as error:
            if self._archive and record and record.status == 200:  # such as a page that is too large
                self._not_archived.append(record.url)
            return Failure(download.target.url + download.target.route, error, response=record)
        if self._archive:
            self._archive.keep(response, source, source.effective_options(self._options).format or "html")
        return source

    def _archive_absence(self, download: Download, record: ResponseRecord | None) -> None:
        if self._archive and record:
            self._archive.keep_absences(record)
        if self._archive and (not record or record.undecided_urls):
            self._not_archived.append(download.target.page_url)

    def _rendered(self, source: Source, response: Response | None = None) -> Source:
        """The page's rendered HTML where the settings ask for that, else the page as it is."""
        if (
            source.rendered
            or self._render == "never"
            or source.effective_options(self._options).format not in PAGE_FORMATS
        ):
            return source
        record = source.record(self._options)
        if self._render == "auto" and _has_data(record):
            return replace(source, parsed=(self._options, record))
        self._browser = self._browser or Browser(self._settings, self._fetcher, self._options.limits, self._stack)
        rendered = self._browser.render(source, record.source.encoding, response)
        if response and response.target.route and source.url and "#" not in source.url:
            route = response.target.route  # each of an app's routes is a page of its own
            return replace(rendered, name=source.name + route, url=iris.absolute(source.url + route))
        return rendered

    def _logged(self, download: Download | None, found: Source | Failure) -> Source | Failure:
        """Writes the log's line. The page is read for its counts, and the source keeps that record for later."""
        if not self._log:
            return found
        if isinstance(found, Failure):
            self._log.write(download, found)
            return found
        try:
            record = found.record(self._options)
        except _ERRORS_OF_ONE_PAGE as error:
            self._log.write(download, Failure(found.name, error))
            return found
        self._log.write(download, Read(found, record))
        is_page = record.options.format in PAGE_FORMATS  # a file of quads is yet to be split into its graphs
        return replace(found, parsed=(self._options, record)) if is_page else found

    def _new_problems(self) -> Iterator[Note]:
        for problem in (*self._fetcher.client.problems(), *(self._browser.take_problems() if self._browser else ())):
            if problem not in self._problems_noted:
                self._problems_noted.add(problem)
                yield Note(problem)


def _has_data(record: PageRecord) -> bool:
    """Whether it has an item, JSON-LD or a typed thing. An app's empty shell may have a `<meta property>` alone."""
    return bool(record.items) or any(
        each.origin.syntax == "json-ld" or each.predicate == RDF_TYPE for each in record.graph.statements
    )


def _target_or_failure(url: str) -> Target | Failure:
    try:
        return addresses.typed_by_user(url)
    except Error as error:
        return Failure(url, error)
