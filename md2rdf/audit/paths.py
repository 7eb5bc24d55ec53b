"""Where a page stands in its site, whichever folder, archive or host it was read from, and globs for such paths."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from md2rdf.core.findings import counted
from md2rdf.sources.files import is_remote
from md2rdf.sources.source import Failure, Found, Source

_URL = re.compile(r"[^:/]+://(?:[^/?#]*@)?([^/?#]*)/?([^?#]*)(\?[^#]*)?")
_INDEX = re.compile(r"(?<![^/])index\.html$")
_STARS_BEFORE_A_NAME = re.compile(r"(?<![^/])\*\*(?=[^/])")


class PagePath(NamedTuple):
    site: str
    """The host, or the input folder's name."""
    path: str
    """Below that, with no slash in front."""
    query: str = ""

    @property
    def key(self) -> str:
        """The same for a file and for the URL that serves it."""
        return "/" + _INDEX.sub("", self.path) + self.query

    @property
    def key_with_site(self) -> str:
        """For where two sites in one run have the same path."""
        return self.site + self.key


class PagePaths:
    """Gives each page of a run its path. Below `root`, paths count from there, however the page was named."""

    def __init__(self, inputs: Sequence[str], root: Path | None = None, home: Path | None = None) -> None:
        """A file that was named by itself counts from `home`, which is the working folder unless given."""
        local = [_absolute(name) for name in inputs if name != "-" and not is_remote(name)]
        folders = [path for path in local if os.path.isdir(path)]  # noqa: PTH112 (Path.is_dir can raise)
        self._tops = [*([_absolute(root)] if root else []), *folders, _absolute(home or "")]
        elsewhere = [path.parent for path in local if not self._top_of(path)]
        for drive in {path.anchor for path in elsewhere}:
            self._tops.append(Path(os.path.commonpath([path for path in elsewhere if path.anchor == drive])))

    def of(self, name: str) -> PagePath:
        if url := _URL.match(name):
            return PagePath(url[1], normalize("NFC", unquote(url[2])), url[3] or "")
        file = _absolute(name)
        if not (top := self._top_of(file)):
            return PagePath("", _spelt(file.name))
        return PagePath(_spelt(top.name), _spelt(file.relative_to(top).as_posix()).removesuffix(".gz"))

    def _top_of(self, path: Path) -> Path | None:
        return next((top for top in self._tops if path.is_relative_to(top)), None)


def _spelt(name: str) -> str:
    """The same under any locale, and where the file system splits accents from their letters."""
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
    """It follows every way at once, where a regular expression would backtrack without end."""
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


def is_telling(pattern: str) -> bool:
    """Not so for one that is only wildcards."""
    return "*" not in pattern or any(segment and "*" not in segment for segment in pattern.split("/"))


def pages_like(count: int, pattern: str) -> str:
    return counted(count, "page") + (f" like /{pattern}" if count > 1 and is_telling(pattern) else "")


class Selection:
    """Leaves out the pages that the settings exclude."""

    def __init__(self, exclude: Globs, paths: PagePaths, expecting: Iterable[Globs] = ()) -> None:
        self._exclude = exclude
        self.paths = paths
        self.excluded = 0
        self.unmatched = list(expecting)
        """The globs that expect something, and have met no page so far."""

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
