"""The findings that a site is known to have, as counts by page and cause, with no lines and no values."""

import json
import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self, TypeAlias

from md2rdf.audit.causes import CauseKey
from md2rdf.audit.paths import PagePath
from md2rdf.core.atomic import write_whole
from md2rdf.core.errors import SourceError, UsageError
from md2rdf.core.findings import Finding, counted
from md2rdf.core.jsontext import dumps
from md2rdf.sources.files import read_text

_FORMAT, _VERSION = "md2rdf-baseline", 1

Counts: TypeAlias = Mapping[str, int]
"""One page's findings, by the label of their cause."""


def label_of(finding: Finding) -> str:
    return CauseKey.of(finding).label()


class Baseline:
    """Tells new findings from known ones, and keeps the tally of a run."""

    def __init__(self, pages: Mapping[str, Counts], profile: str) -> None:
        self._pages = pages
        self._causes = {label for counts in pages.values() for label in counts}
        self.profile = profile
        self.known = 0
        self.mended = 0
        self.new_pages = 0

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            stored = json.loads(read_text(str(path)))
        except SourceError as error:
            raise UsageError(f"{error}; --write-baseline makes a baseline") from error
        except (ValueError, RecursionError) as error:
            raise UsageError(f"{path} is not a baseline, or is damaged: {error}") from error
        if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
            raise UsageError(f"{path} is not a baseline; --write-baseline makes one")
        if stored.get("version") != _VERSION:
            raise UsageError(f"{path} is a baseline of version {stored.get('version')!r}; this md2rdf reads {_VERSION}")
        pages = stored.get("pages")
        if not isinstance(pages, dict) or not all(map(_are_counts, pages.values())):
            raise UsageError(f"{path} is damaged: expected a count for each cause on each page")
        return cls(pages, str(stored.get("profile")))

    def new_among(
        self, page: PagePath, findings: Sequence[Finding], ignored: Collection[str] = (), *, has_data: bool = True
    ) -> list[Finding]:
        """The causes with `ignored` labels are not mended, and nor are those of a page that lost all its markup."""
        counts = self._pages.get(page.key_with_site, self._pages.get(page.key))
        if counts is None:
            self.new_pages += 1
            new = [finding for finding in findings if label_of(finding) not in self._causes]
        else:
            new, left = [], Counter(counts)
            for finding in findings:
                label = label_of(finding)
                if left[label]:
                    left[label] -= 1
                else:
                    new.append(finding)
            if has_data:
                self.mended += sum(count for label, count in left.items() if label not in ignored)
        self.known += len(findings) - len(new)
        return new

    def sentence(self) -> str:
        new_pages = f", {counted(self.new_pages, 'new page')}" if self.new_pages else ""
        return f"Baseline: {counted(self.known, 'known finding')} not shown, {self.mended:,} mended{new_pages}"


def _are_counts(counts: object) -> bool:
    return isinstance(counts, dict) and all(type(count) is int and count >= 0 for count in counts.values())


class BaselineDraft:
    """Pages without findings are recorded too: that is how a new page is told from one that was free of a cause."""

    def __init__(self, path: Path, profile: str) -> None:
        if not _may_be_replaced(path):
            raise UsageError(f"will not write {path}: it is not a baseline; choose another name, or remove it first")
        self._path = path
        self._profile = profile
        self._pages: dict[str, tuple[str, Counter[str]]] = {}

    def add(self, page: PagePath, findings: Iterable[Finding]) -> None:
        counts = Counter(map(label_of, findings))
        if earlier := self._pages.get(page.key_with_site):  # an archive may hold a page twice
            counts |= earlier[1]
        self._pages[page.key_with_site] = (page.key, counts)

    def write(self) -> None:
        sites = Counter(key for key, _ in self._pages.values())
        pages = {
            key if sites[key] == 1 else key_with_site: dict(sorted(counts.items()))
            for key_with_site, (key, counts) in self._pages.items()
        }
        head = {"format": _FORMAT, "version": _VERSION, "profile": self._profile}
        write_whole(self._path, dumps(head | {"pages": dict(sorted(pages.items()))}, indent=2) + "\n")

    def sentence(self) -> str:
        findings = sum(counts.total() for _, counts in self._pages.values())
        return f"Recorded {counted(findings, 'finding')} on {counted(len(self._pages), 'page')} in {self._path}"


def _may_be_replaced(path: Path) -> bool:
    """A baseline may, even one with a merge's conflict in it. No page, shapes or settings may."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return True
    text = read_text(str(path))
    return not text.strip() or re.search(rf'"format":\s*"{_FORMAT}"', text) is not None
