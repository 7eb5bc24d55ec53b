"""What a run has seen of its sites: which URLs exist, which do not, and where it cannot tell."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from md2rdf.core.page_urls import page_key, path_key, site_key
from md2rdf.sources.inputs import Inputs
from md2rdf.sources.responses import ResponseRecord
from md2rdf.sources.signatures import is_archive, is_remote
from md2rdf.sources.source import CrawlOutcome, Failure, Found, Note, Source
from md2rdf.validation.rules.site import Presence, SiteRun

_EXISTS, _UNKNOWN = Presence(True), Presence(None)
# A query on anything but a static file, and the paths that hosts keep for their own services.
_MADE_BY_THE_SERVER = re.compile(r"(?:/[^/.]*|\.(?:php|aspx?|jsp|cgi)|\A)\?|/(?:cdn-cgi|\.netlify|_vercel|_ipx)/")
_FILE_SUFFIX = re.compile(r"\.(?!html?\Z|php\Z|aspx?\Z|jsp\Z)[a-z][a-z0-9]{1,4}\Z", re.IGNORECASE)


class RunCoverage:
    """Pass the run's sources through `watching`. Its answers hold once the last of them has been read."""

    def __init__(self, inputs: Inputs, ask: Callable[[str], ResponseRecord | None] | None = None) -> None:
        """`ask` requests a URL from the site's server, where it may."""
        names, self._ask = inputs.names, ask
        self.folders = [name for name in names if not is_remote(name) and os.path.isdir(name)]  # noqa: PTH112
        self._folder = _Folder(Path(names[0]), inputs.base) if inputs.base and self.folders else None
        has_archive = any(map(is_archive, names))
        self.run = SiteRun(
            has_several_pages=bool(len(names) > 1 or self.folders or inputs.sites or has_archive),
            may_see_all=bool(self._folder or inputs.sites.crawl or inputs.sites.sitemaps or has_archive),
        )
        self.crawls: list[CrawlOutcome] = []
        self._statuses: dict[str, int] = {}
        """By `page_key`, as are the next two."""
        self._unread: set[str] = set()
        self._asked: dict[str, Presence] = {}
        self._keys_by_name: dict[str, str] = {}

    def watching(self, sources: Iterable[Found]) -> Iterator[Found]:
        for each in sources:
            if isinstance(each, CrawlOutcome):
                self.crawls.append(each)
            elif not isinstance(each, Note) and self.run.may_see_all:
                if each.response:
                    self._note_response(each.response)
                if isinstance(each, Source) and each.url:
                    key = self._keys_by_name[each.name] = page_key(each.url)
                    self._statuses[key] = 200
                    self._unread.add(key)
                elif isinstance(each, Failure) and not (each.response and each.response.is_missing):
                    self._unread.add(page_key(self._folder.url_of(each.name) if self._folder else each.name))
            yield each

    def note_read(self, name: str) -> None:
        self._unread.discard(self._keys_by_name.pop(name, ""))

    def _note_response(self, response: ResponseRecord) -> None:
        for url in (response.url, *(redirect.url for redirect in response.redirects)):
            if self._statuses.get(key := page_key(url)) != 200:  # /a may be missing where /a/ is not
                self._statuses[key] = response.status

    def presence_of(self, url: str, *, is_file: bool = False) -> Presence:
        key = page_key(url)
        if self._folder:
            return self._folder.presence_of(key)
        if key in self._statuses:
            return _presence_by_status(self._statuses[key])
        if self._ask:
            if key not in self._asked:
                response = self._ask(url)
                self._asked[key] = _presence_by_status(response.status) if response else _UNKNOWN
            return self._asked[key]
        is_a_plain_page = not (is_file or "?" in key or _FILE_SUFFIX.search(path_key(url)))
        if is_a_plain_page and self.has_read_all_at(url):
            is_crawl = self._whole_sites[site_key(url)] == "crawl"
            return Presence(False, "no page of the crawl links to it" if is_crawl else "no sitemap lists it", False)
        return _UNKNOWN

    def has_read_all_at(self, url: str) -> bool:
        key = page_key(url)
        if key in self._unread or key in self._not_followed:
            return False
        return self._folder.is_above(key) if self._folder else site_key(url) in self._whole_sites

    @cached_property
    def _whole_sites(self) -> dict[str | None, str]:
        """The sites that were seen whole, and by which means. A sitemap without the home page lists only a section."""
        cut_short = {site_key(start) for crawl in self.crawls if not crawl.is_complete for start in crawl.starts}
        return {
            site: crawl.kind
            for crawl in sorted(self.crawls, key=lambda crawl: crawl.kind == "crawl")
            for site in map(site_key, crawl.starts)
            if site and site not in cut_short and (crawl.kind == "crawl" or site in self._statuses)
        }

    @cached_property
    def _not_followed(self) -> set[str]:
        return {page_key(url) for crawl in self.crawls for url in crawl.not_followed}


def _presence_by_status(status: int) -> Presence:
    if status in (404, 410):
        return Presence(False, f"the server answers HTTP {status}", is_from_server=True)
    return _EXISTS if status < 400 else _UNKNOWN


class _Folder:
    """A folder that is published at `base`. It is listed once, so that no page chooses which paths are opened."""

    def __init__(self, path: Path, base: str) -> None:
        self._path = path
        self._base = base.rstrip("/")
        self._base_key = page_key(base)

    def url_of(self, file: str) -> str:
        return f"{self._base}/{quote(os.fsencode(Path(os.path.relpath(file, self._path)).as_posix()))}"

    def is_above(self, key: str) -> bool:
        return f"{key.partition('?')[0]}/".startswith(f"{self._base_key}/")

    def presence_of(self, key: str) -> Presence:
        files, unlisted = self._listing
        path = key.partition("?")[0]
        if key in files or path in files:
            return _EXISTS
        is_unlisted = f"{path}/".startswith(unlisted)
        if is_unlisted or not self.is_above(key) or _MADE_BY_THE_SERVER.search(key.removeprefix(self._base_key)):
            return _UNKNOWN
        return Presence(False, "the folder has no such file")

    @cached_property
    def _listing(self) -> tuple[set[str], tuple[str, ...]]:
        """The keys of the URLs that its files answer, and of the folders that are links or cannot be listed."""
        files: set[str] = set()
        unlisted: list[str] = []
        for folder, subfolders, names in os.walk(self._path, onerror=lambda error: unlisted.append(error.filename)):
            unlisted.extend(filter(os.path.islink, (str(Path(folder, name)) for name in subfolders)))
            start = self.url_of(folder).removesuffix("/.")
            for name in names:
                unzipped = name.removesuffix(".gz")
                # Static hosts serve a.html at /a too, and wget keeps a URL's query in the file's name.
                for each in {name, unzipped, unzipped.removesuffix(".html")}:
                    files.add(page_key(f"{start}/{quote(os.fsencode(each), safe='?=&')}"))
        return files, tuple(f"{page_key(self.url_of(folder))}/" for folder in unlisted)
