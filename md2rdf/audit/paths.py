"""Where a page stands in its site, whichever folder, archive or host it was read from, and globs for such paths."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple, Self
from unicodedata import normalize
from urllib.parse import quote, unquote

from md2rdf.core.findings import counted
from md2rdf.core.page_urls import path_key
from md2rdf.core.siblings import SiblingKey, sibling_key
from md2rdf.sources.files import is_remote
from md2rdf.sources.source import Failure, Found, Source

_URL = re.compile(r"[^:/]+://(?:[^/?#]*@)?([^/?#]*)/?([^?#]*)(\?[^#]*)?")
_INDEX = re.compile(r"(?<![^/])index\.html$")
_STARS_BEFORE_A_NAME = re.compile(r"(?<![^/])\*\*(?=[^/])")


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
    def key(self) -> str:
        """The same for a file and for the URL that serves it. Baselines and SARIF store it, so it must not change."""
        return "/" + _INDEX.sub("", self.path) + self.query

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


class Globs:
    """`*` and `?` stay within a folder, `**` crosses folders, and a folder's name stands for all that is in it."""

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self.patterns = tuple(patterns)
        self._segments = [_segments(normalize("NFC", pattern)) for pattern in self.patterns]

    def match(self, page: PagePath) -> bool:
        folder = _INDEX.sub("", page.path)
        spellings = {page.path, page.path + page.query}
        if not folder or folder.endswith("/"):
            spellings |= {folder, folder + "index.html"}
        return any(_matches(segments, path.split("/")) for segments in self._segments for path in spellings)


def _segments(pattern: str) -> list[str]:
    pattern = pattern.replace("\\", "/").removeprefix("./").removeprefix("/").replace("[", "[[]")
    segments = _STARS_BEFORE_A_NAME.sub("**/*", pattern).split("/")
    last = pattern.rstrip("/").rpartition("/")[2]
    if last and "*" not in last and "?" not in last:
        return [*filter(None, segments), "**"]
    return [*segments, "*"] if segments[-1] == "**" else segments


def _matches(segments: Sequence[str], names: Sequence[str]) -> bool:
    """Tracks all the positions that the glob can reach at once, as a regular expression could backtrack for hours."""
    reached = {0}
    for segment in segments:
        if segment == "**" and reached:
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], segment)}
    return len(names) in reached


def shared_pattern(pattern: str | None, page: PagePath) -> str:
    """The narrowest glob for the pages that gave `pattern`, and this one."""
    path = _INDEX.sub("", page.path)
    if pattern is None or pattern == path:
        return path
    ours, theirs = pattern.split("/"), path.split("/")
    if len(ours) == len(theirs) and ours[-1] != "**":
        return "/".join(map(_shared_segment, ours, theirs))
    folders = []
    for one, other in zip(ours[:-1], theirs[:-1], strict=False):
        if one != other:
            break
        folders.append(one)
    return "/".join([*folders, "**"])


def _shared_segment(one: str, other: str) -> str:
    if one == other:
        return one
    _, dot, suffix = one.rpartition(".")
    return f"*.{suffix}" if dot and other.endswith(dot + suffix) else "*"


def is_specific(pattern: str) -> bool:
    """Whether the glob names any folder or file, and so is worth showing."""
    return "*" not in pattern or any(segment and "*" not in segment for segment in pattern.split("/"))


def pages_like(count: int, pattern: str) -> str:
    return counted(count, "page") + (f" like /{pattern}" if count > 1 and is_specific(pattern) else "")


class PageSelection:
    """Leaves out the pages that the settings exclude."""

    def __init__(self, exclude: Globs, paths: PagePaths, expecting: Iterable[Globs] = ()) -> None:
        self._exclude = exclude
        self.paths = paths
        self.excluded = 0
        self.unmatched = list(expecting)
        """The globs of `[[pages]]` with an `expect` that have matched no page so far."""

    def among(self, sources: Iterable[Found]) -> Iterator[Found]:
        """An excluded page is not read, so it cannot fail either."""
        for each in sources:
            if not isinstance(each, Source | Failure):
                yield each
                continue
            path = self.paths.of(each.name)
            if not self._exclude.match(path):
                self.unmatched = [globs for globs in self.unmatched if not globs.match(path)]
                yield each
            elif isinstance(each, Source):
                self.excluded += 1
