"""Globs for the paths of pages: matching those of the settings, and finding the one that some pages share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from unicodedata import normalize

from md2rdf.audit.paths import PagePath, PagePaths
from md2rdf.core.wording import counted
from md2rdf.sources.source import Failure, Found, Source

_STARS_BEFORE_A_NAME = re.compile(r"(?<![^/])\*\*(?=[^/])")


class Globs:
    """`*` and `?` stay within a folder, `**` crosses folders, and a folder's name stands for all that is in it."""

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self.patterns = tuple(patterns)
        self._segments = [_segments(normalize("NFC", pattern)) for pattern in self.patterns]

    def match(self, page: PagePath) -> bool:
        folder = page.without_index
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


def shared_pattern(pattern: str | None, page: PagePath) -> str:
    """The narrowest glob for the pages that gave `pattern`, and this one."""
    path = page.without_index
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
