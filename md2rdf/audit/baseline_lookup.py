"""Finds a page in a baseline, although the run that wrote the baseline may have named the page in another way.

A baseline's keys count from the site's root, which a run over one file or one subfolder is not told. The root is then
the folder above the page in which the baseline's pages are found as files.
"""

import os
from bisect import bisect_left
from collections.abc import Collection, Iterator
from pathlib import Path
from unicodedata import normalize

from md2rdf.audit.entries import Entry
from md2rdf.audit.paths import PagePath, PagePaths, path_below, path_of_url

_SAMPLE_SIZE = 100
# A build that lost a few pages is still the root, even if the folder of its sources holds them all.
_NEARLY_AS_MANY = 2 / 3


class BaselineLookup:
    def __init__(self, keys: Collection[str], paths: PagePaths) -> None:
        self._keys = keys
        self._sorted_keys = sorted(keys)
        self._paths = paths
        pages = {key: PagePath.of_key(key) for key in self._sorted_keys}
        self._by_same_page = {(page.site, page.same_page_key): key for key, page in pages.items()}
        self._sample = list(pages.values())[:: len(pages) // _SAMPLE_SIZE + 1]
        self._roots: dict[Path, Path] = {}
        self._found_in: dict[Path, int] = {}

    def paths_of(self, entry: Entry) -> list[PagePath]:
        """The paths that the baseline may have for the page: below the site's root, then that of its `--base` URL."""
        path = entry.path
        if not self._paths.is_below_stated_root(entry.name) and (local := self._paths.input_of(entry.name)):
            if local not in self._roots:
                self._roots[local] = self._root_of(local)
            path = path_below(self._roots[local], entry.name)
        url_path = path_of_url(entry.source_url or "")
        return [path, url_path] if url_path else [path]

    def is_root(self, folder: str) -> bool:
        """Whether one of the run's folders holds all of the baseline's site, and not only a section."""
        local = self._paths.input_of(folder)
        if local and self._paths.is_below_stated_root(folder):
            return self._paths.root_of(local) == local
        return local is not None and self._roots.get(local) == local

    def key_of(self, *paths: PagePath) -> str | None:
        return next((key for path in paths for key in self._spellings(path) if key in self._keys), None)

    def _spellings(self, path: PagePath) -> Iterator[str | None]:
        """The exact keys come first, because a folder may hold both `index.html` and `index.htm`."""
        yield from (path.key_with_site, path.key)
        yield from (self._by_same_page.get((site, path.same_page_key)) for site in (path.site, ""))
        yield path.key_on_a_static_host

    def _root_of(self, local: Path) -> Path:
        """`local` is a file or a folder that the run was given."""
        usual = self._paths.root_of(local)
        folders = [usual, *reversed(local.parents)]  # of equally good ones, the first is taken
        most = max(map(self._pages_found_in, folders))
        likely = [folder for folder in folders if self._pages_found_in(folder) >= _NEARLY_AS_MANY * most]
        return max(likely, key=lambda folder: (self._is_listed(local, folder), self._pages_found_in(folder)))

    def _is_listed(self, local: Path, root: Path) -> bool:
        """Whether the baseline has this file, or any page in this folder, if its keys count from `root`."""
        if local == root:
            return True
        path = path_below(root, local)
        prefix = f"/{path.path}/"
        following = bisect_left(self._sorted_keys, prefix)
        has_pages_below = any(key.startswith(prefix) for key in self._sorted_keys[following : following + 1])
        return has_pages_below or self.key_of(path) is not None

    def _pages_found_in(self, folder: Path) -> int:
        if folder not in self._found_in:
            # One listing rules out most pages, which matters where a shell has named thousands of files.
            stems = _stems_in(folder)
            pages = (page for page in self._sample if _first_stem(page.path or "index") in stems)
            self._found_in[folder] = sum(1 for page in pages if _is_in(folder, page))
        return self._found_in[folder]


def _stems_in(folder: Path) -> set[str]:
    try:
        return {_first_stem(normalize("NFC", each.name)) for each in folder.iterdir()}
    except OSError:
        return set()


def _first_stem(path: str) -> str:
    """`a` for `a.html` and for `a/b.html`."""
    return path.partition("/")[0].partition(".")[0]


def _is_in(folder: Path, page: PagePath) -> bool:
    name = os.path.join(folder, page.path)  # noqa: PTH118 (keeps a final slash)
    files = (name, f"{name}.html", f"{name}/index.html")
    return any(os.path.isfile(file) or os.path.isfile(f"{file}.gz") for file in files)  # noqa: PTH113 (never raises)
