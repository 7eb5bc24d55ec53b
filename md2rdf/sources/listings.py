"""The pages that each input gave, and whether they are all that it has."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from md2rdf.core.input_formats import QUAD_FORMATS, format_of_path
from md2rdf.core.options import Options
from md2rdf.core.page_urls import page_key, path_key, site_key
from md2rdf.html.local_files import LocalFile, page_name
from md2rdf.pages.options import checked_base
from md2rdf.sources.files import File, files_in
from md2rdf.sources.inputs import InputEnd, Inputs, is_web_page, store_suffixes
from md2rdf.sources.responses import is_server_busy
from md2rdf.sources.shards import is_batch
from md2rdf.sources.signatures import is_archive, is_local_folder, is_remote
from md2rdf.sources.source import CrawlOutcome, Failure, Skipped


@dataclass(frozen=True)
class Listing:
    kind: str
    """`crawl`, `sitemap`, `folder`, `batch`, `archive` or `file`."""
    name: str
    """For messages."""
    place: str
    """The same for every spelling of its path or URL."""
    pages: set[str]
    """The names of the pages that it gave, with data or without."""
    gap: str | None = None
    """Why it may have more pages than these."""
    base: str | None = None
    not_followed: tuple[str, ...] = ()
    """The links that a crawl left alone and, in an archive, the URLs that gave an error or redirected for now."""


@dataclass
class _Pending:
    """The pages and failures since the last input ended."""

    pages: set[str] = field(default_factory=set)
    fetched_pages: set[str] = field(default_factory=set)
    failed_names: list[str] = field(default_factory=list)
    has_server_errors: bool = False


class Listings:
    """Builds each input's `Listing` from the results of a load, which must be added in the order of `sources_in`."""

    def __init__(self, inputs: Inputs, options: Options) -> None:
        self._base, self._options = checked_base(inputs.base), options
        self._pending = _Pending()
        self.unread: set[str] = set()
        """The URLs and pages' names that could not be read. Their pages may well exist."""

    def add_page(self, name: str, *, is_fetched: bool) -> None:
        (self._pending.fetched_pages if is_fetched else self._pending.pages).add(name)

    def ended_by(self, outcome: Failure | Skipped | CrawlOutcome) -> list[Listing]:
        """Records a result that is not a page. If it is the end of an input, returns that input's listings."""
        if isinstance(outcome, CrawlOutcome):
            self.unread.update(outcome.not_followed)
            pages, self._pending.fetched_pages = self._pending.fetched_pages, set()
            return list(_site_listings(outcome, pages, self._pending.failed_names))
        if isinstance(outcome, InputEnd):
            pending, self._pending = self._pending, _Pending()
            listing = self._path_listing(outcome.path, pending) if outcome.path else None
            return [listing] if listing else []
        response = outcome.response
        if response:
            self.unread.update(response.undecided_urls, [response.url] if response.status == 200 else [])
            self._pending.has_server_errors |= is_server_busy(response.status)
        if isinstance(outcome, Failure) and not (response and response.is_missing):
            if is_web_page(outcome.name):
                self.unread.add(outcome.name)
            else:
                self._pending.failed_names.append(outcome.name)
        return []

    def _path_listing(self, path: str, pending: _Pending) -> Listing | None:
        """None for a single page, which has nothing to lose."""
        name, pages = File(path).name, pending.pages | pending.fetched_pages
        place = name if is_remote(path) else LocalFile.at(path).url
        if is_local_folder(path):
            kind = "batch" if is_batch(Path(path)) else "folder"
            unread = self._failures_that_hide_pages(path, pending.failed_names)
        elif path != "-" and (pending.fetched_pages or is_archive(path) or self._holds_graphs(path)):
            kind, unread = "file" if self._holds_graphs(path) else "archive", pending.failed_names
        else:
            return None
        # A folder gives other files with --from, and names them otherwise with --base.
        listing = Listing(kind, name, f"{place} {self._options.format} {self._base}", pages, base=self._base)
        if unread:
            return replace(listing, gap=f"{unread[0]} could not be read")
        if pending.has_server_errors and pending.fetched_pages:
            return replace(listing, gap="the server answered the crawler with errors")
        return listing

    def _holds_graphs(self, path: str) -> bool:
        return (self._options.format or format_of_path(path)) in QUAD_FORMATS and not is_archive(path)

    def _failures_that_hide_pages(self, folder: str, failed_names: list[str]) -> list[str]:
        """The failed subfolders, archives and files of quads. A failed file that is one page goes into `unread`."""
        files = files_in(folder, self._base, store_suffixes(self._options)) if failed_names else ()
        single = {
            file.name: page_name(file.address)
            for file in files
            if isinstance(file, File) and not (is_archive(file.path) or self._holds_graphs(file.path))
        }
        self.unread.update(filter(None, map(single.get, failed_names)))
        return [name for name in failed_names if name not in single]


def _site_listings(outcome: CrawlOutcome, pages: set[str], failed_names: list[str]) -> Iterator[Listing]:
    """One of the `failed_names` may be the archive that holds the crawl, which then lacks some of its records."""
    gap = None
    if outcome.left:
        gap = "the crawl stopped at --max-pages"
    elif unread := [*outcome.unreachable, *failed_names]:
        gap = f"{unread[0]} could not be read"
    if outcome.kind == "sitemap":
        yield from (
            Listing("sitemap", url, page_key(url), pages, gap, None, outcome.not_followed) for url in outcome.starts
        )
        return
    for site in dict.fromkeys(map(site_key, outcome.starts)):
        starts = [url for url in outcome.starts if site_key(url) == site]
        place = " ".join(sorted({f"{site}/{path_key(url)}" for url in starts}))
        # With --base canonical, a page's name may be on another site than the one that gave it.
        own = pages if len(starts) == len(outcome.starts) else {page for page in pages if site_key(page) == site}
        yield Listing("crawl", starts[0], place, own, gap, not_followed=outcome.not_followed)
