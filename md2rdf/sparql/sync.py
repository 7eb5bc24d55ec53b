"""A load into a store that is kept. It records what each input gave and, to sync, removes what the input has lost."""

import os
import posixpath
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from md2rdf.core.options import Options
from md2rdf.core.page_urls import is_same_page, path_key, site_key
from md2rdf.core.wording import counted
from md2rdf.html.local_files import LocalFile, name_of
from md2rdf.running.runner import Done, Outcome, Workers
from md2rdf.sources.inputs import Inputs, sources_in
from md2rdf.sources.listings import Listing, Listings
from md2rdf.sources.shards import MANIFEST, batch_has_gaps, is_batch
from md2rdf.sources.source import Failure, Note, Skipped
from md2rdf.sparql import loading
from md2rdf.sparql.catalog import Owner, StoredPage
from md2rdf.sparql.dataset import Dataset, DatasetChange, as_write_errors


class LoadReport(NamedTuple):
    """How many of a store's pages one load added, changed, left as they were, and removed."""

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {what}" for what, count in self._asdict().items())


class StoreLoad:
    def __init__(self, dataset: Dataset, inputs: Inputs, options: Options, *, sync: bool) -> None:
        self._dataset, self._inputs, self._options, self._sync = dataset, inputs, options, sync
        self._listings = Listings(inputs, options)
        self._ended: list[Listing] = []
        self._first_seen: set[Owner] = set()
        self._met: set[str] = set()
        self._requests: list[tuple[str, str]] = []
        self._counts: Counter[str] = Counter()

    @property
    def report(self) -> LoadReport:
        return LoadReport(**self._counts)

    def outcomes(
        self, workers: Workers, notes_on: loading.NotesOn | None = None
    ) -> Generator[Outcome[None], None, None]:
        """Pages that have left are removed last, once every input has had its chance to give them."""
        with closing(sources_in(self._inputs, self._options, for_store=True)) as found:
            for outcome in loading.load(self._apply, found, self._options, workers, notes_on):
                if not isinstance(outcome, Done | Note):
                    self._record(self._listings.ended_by(outcome))
                yield self._after_removing_if_missing(outcome) if isinstance(outcome, Failure | Skipped) else outcome
        if self._sync:
            for listing in self._ended:
                yield from self._remove_lost_pages(listing)

    def _apply(self, change: DatasetChange) -> None:
        self._counts += self._dataset.apply(change)
        if page := change.page:
            self._met.add(page.name)
            self._listings.add_page(page.name, is_fetched=bool(page.fetched_from))
            if page.ntriples:
                keys = set(map(_request_key, change.requested_urls)) - {_request_key(page.name)}
                self._requests += [(key, page.name) for key in keys]
            self._listings.unread.update(change.undecided_urls)

    def _record(self, listings: list[Listing]) -> None:
        for listing in listings:
            with self._dataset.lock, as_write_errors():
                if not self._dataset.catalog.pages_of(owner := _owner_of(listing)):
                    self._first_seen.add(owner)
                self._dataset.catalog.record_owner(owner, listing.pages, _site_filter(listing))
                self._dataset.catalog.record_requests(self._requests)
            self._requests.clear()
            if self._sync:
                self._ended.append(listing)

    def _after_removing_if_missing(self, outcome: Failure | Skipped) -> Outcome[None]:
        """In a sync, a 404 removes its page and is only a note. It stays a failure where a crawl was to start."""
        response = outcome.response
        if not (self._sync and response and response.is_missing):
            return outcome
        self._apply(DatasetChange(gone_urls=[*response.moved_urls, response.url]))
        if isinstance(outcome, Skipped) or any(is_same_page(outcome.name, url) for url in self._inputs.sites.crawl):
            return outcome
        return Note(f"{outcome.name}: {outcome.error}")

    def _remove_lost_pages(self, listing: Listing) -> Iterator[Note]:
        owner, is_on_its_sites = _owner_of(listing), _site_filter(listing)
        unread = set(map(_request_key, self._listings.unread))
        with self._dataset.lock, as_write_errors():
            spared = self._met.union(*map(self._dataset.catalog.pages_requested_as, unread))
            unmet = [name for name in self._dataset.names() if name not in self._met and is_on_its_sites(name)]
            own = self._dataset.catalog.pages_of(owner)
            own |= _owned_by_name(listing, [name for name in unmet if not self._dataset.catalog.has_entry(name)])
        if listing.kind == "folder" and not listing.base:
            own |= _deleted_files(listing.name, unmet)
        lost = [name for name in unmet if name in own and name not in spared and _request_key(name) not in unread]
        if lost and (gap := self._gap_in(listing, own)):
            yield Note(f"{listing.name}: kept {counted(len(lost), 'page')} that this load did not meet, since {gap}")
        elif lost:
            for name in lost:
                self._counts += self._dataset.apply(DatasetChange(StoredPage(name, "")))
        if owner in self._first_seen and (others := [name for name in unmet if name not in own and site_key(name)]):
            yield Note(f"{listing.name}: kept {counted(len(others), 'page')} of its site that came from other inputs")

    def _gap_in(self, listing: Listing, own: set[str]) -> str | None:
        """Why a page that the input did not give may still be in it."""
        if gap := next((each.gap for each in self._ended if each.place == listing.place and each.gap), None):
            return gap
        for url in listing.not_followed:
            if listing.kind == "crawl" and url in own and url not in self._met:
                return f"the crawl could not follow the link to {url}"
            if listing.kind == "sitemap" and url not in own:
                return f"the archive does not say which page {url} stands for"
        if listing.kind in ("folder", "batch"):
            for manifest in Path(listing.name).rglob(MANIFEST):
                if is_batch(manifest.parent) and batch_has_gaps(manifest.parent):
                    return f"the batch in {manifest.parent} could not read all its pages"
        return None


def _owner_of(listing: Listing) -> Owner:
    """Only an input that is usually made afresh under a new name, such as a week's archive, has editions."""
    if listing.kind == "sitemap":  # a local build's port may change
        return Owner(f"sitemap {path_key(listing.name)}", listing.place)
    has_editions = listing.kind in ("archive", "batch") or listing.base
    return Owner(f"{listing.kind} {listing.base if has_editions else listing.place}", listing.place)


def _site_filter(listing: Listing) -> Callable[[str], bool]:
    """Whether a page is on a site of which the input gave any page. Local files count as one site."""
    sites = set(map(site_key, listing.pages))
    return lambda name: site_key(name) in sites


def _request_key(url_or_name: str) -> str:
    """Without the host, since a page of a local build is requested from one host and named by another."""
    return path_key(url_or_name) if site_key(url_or_name) else url_or_name


def _owned_by_name(listing: Listing, pages: list[str]) -> set[str]:
    """The pages that belong to this input by their names. A store of format 1 did not record their inputs."""
    if listing.kind == "crawl":
        return set(pages)
    if listing.kind == "folder":
        start = (listing.base or LocalFile.at(listing.name).url).rstrip("/") + "/"
        return {name for name in pages if name.startswith(start) and (listing.base or not _is_file(name))}
    # A sitemap or an archive may hold only a part of a site. It must give more of that part than it would remove.
    found = set()
    for site in set(filter(None, map(site_key, pages))):
        given = [path_key(name).partition("?")[0] for name in listing.pages if site_key(name) == site]
        section = posixpath.commonpath([posixpath.dirname(path) or "/" for path in given]).rstrip("/") + "/"
        in_section = {name for name in pages if site_key(name) == site and f"{path_key(name)}/".startswith(section)}
        found |= in_section if len(in_section) <= len(given) else set()
    return found


def _is_file(file_url: str) -> bool:
    from urllib.request import url2pathname

    return os.path.lexists(url2pathname(file_url.removeprefix("file://")))


def _deleted_files(folder: str, pages: list[str]) -> set[str]:
    """The pages whose files were in this folder or a subfolder, whichever input gave them, and are there no more."""
    folders = (
        {name_of(LocalFile.at(path).url.rstrip("/") + "/"): path for path, _, _ in os.walk(folder)} if pages else {}
    )
    deleted = set()
    for name in pages:
        start, _, file = name.partition("#")[0].partition("/")
        if (path := folders.get(start + "/")) and not os.path.lexists(Path(path, os.fsdecode(unquote_to_bytes(file)))):
            deleted.add(name)
    return deleted
