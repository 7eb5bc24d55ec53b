"""Where a page stands in its site, whichever folder, archive or host it was read from."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self
from unicodedata import normalize
from urllib.parse import quote, unquote

from md2rdf.core.page_urls import path_key
from md2rdf.core.siblings import SiblingKey, sibling_key
from md2rdf.sources.signatures import is_remote

_URL = re.compile(r"[^:/]+://(?:[^/?#]*@)?([^/?#]*)/?([^?#]*)(\?[^#]*)?")
_INDEX = re.compile(r"(?<![^/])index\.html$")


class PagePath(NamedTuple):
    site: str
    """The host, or the input folder's name."""
    path: str
    """Below the site, with no slash in front and no percent-encoding."""
    query: str = ""

    @classmethod
    def of_key(cls, key: str) -> Self:
        """Reverses `key` or `key_with_site`."""
        site, _, rest = key.partition("/")
        path, mark, query = rest.partition("?")
        return cls(site, path, mark + query)

    @property
    def without_index(self) -> str:
        """`a/` for `a/index.html`."""
        return _INDEX.sub("", self.path)

    @property
    def key(self) -> str:
        """The same for a file and for the URL that serves it. Baselines and SARIF store it, so it must not change."""
        return "/" + self.without_index + self.query

    @property
    def key_with_site(self) -> str:
        """The key to use where two sites in one run have the same path."""
        return self.site + self.key

    @property
    def same_page_key(self) -> str:
        """Equal for paths that `core/page_urls.py` takes for one page, such as `a` and `a/`."""
        return path_key(f"//site/{quote(self.path, errors='backslashreplace')}{self.query}")

    @property
    def sibling_key(self) -> SiblingKey:
        return sibling_key(self.site, self.same_page_key)

    @property
    def key_on_a_static_host(self) -> str:
        """Many static hosts serve the file `a.html` at `/a`. This gives either key for the other."""
        key = self.key
        return key.removesuffix(".html") if key.endswith(".html") else key + ".html"


class PagePaths:
    """Gives each page of a run its path: that of its URL, or else the file's below the root of its site."""

    def __init__(self, inputs: Sequence[str], root: Path | None = None, home: Path | None = None) -> None:
        """A file's root is `root` if it lies there, else its input folder, else `home` or the working folder."""
        self._stated_root = _absolute(root) if root else None
        local = [_absolute(name) for name in inputs if name != "-" and not is_remote(name)]
        self._local = set(local)
        folders = [path for path in local if os.path.isdir(path)]  # noqa: PTH112 (Path.is_dir can raise)
        self._roots = [*filter(None, [self._stated_root]), *folders, _absolute(home or "")]
        elsewhere = [path.parent for path in local if not any(map(path.is_relative_to, self._roots))]
        for drive in {path.anchor for path in elsewhere}:
            self._roots.append(Path(os.path.commonpath([path for path in elsewhere if path.anchor == drive])))

    def of(self, name: str) -> PagePath:
        return path_of_url(name) or path_below(self.root_of(_absolute(name)), name)

    def root_of(self, path: Path) -> Path:
        return next((root for root in self._roots if path.is_relative_to(root)), path.parent)

    def is_below_stated_root(self, name: str) -> bool:
        return self._stated_root is not None and _absolute(name).is_relative_to(self._stated_root)

    def input_of(self, name: str) -> Path | None:
        """The outermost of the run's local files and folders that holds this page."""
        if _URL.match(name):
            return None
        file = _absolute(name)
        return next((path for path in (*reversed(file.parents), file) if path in self._local), None)


def path_of_url(url: str) -> PagePath | None:
    parts = _URL.match(url)
    return PagePath(parts[1], normalize("NFC", unquote(parts[2])), parts[3] or "") if parts else None


def path_below(root: Path, file: str | Path) -> PagePath:
    relative = _absolute(file).relative_to(root).as_posix()
    return PagePath(_normalized(root.name), _normalized(relative).removesuffix(".gz"))


def _normalized(name: str) -> str:
    """A file's name, written alike under any locale and on file systems that split accents from their letters."""
    return normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def _absolute(name: str | Path) -> Path:
    return Path(os.path.abspath(name))  # noqa: PTH100 (keeps links)
