"""What a release lost, changed or gained on all its pages: every change, and the changes grouped as causes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from md2rdf.audit.diff.changes import Change, ChangeKey, Kind, What, changes_between
from md2rdf.audit.diff.indexing import indexing_changes
from md2rdf.audit.diff.own_urls import OwnUrls
from md2rdf.audit.diff.releases import Release, ReleasePage, SnapshotFile, paired_pages
from md2rdf.audit.diff.snapshots import Snapshot
from md2rdf.audit.paths import pages_like, shared_pattern
from md2rdf.core.errors import LimitError, SourceError
from md2rdf.core.findings import counted
from md2rdf.sources.source import Failure

_MOST_EXAMPLES = 5


class PageChange(NamedTuple):
    page: ReleasePage
    change: Change


@dataclass
class ChangeCause:
    key: ChangeKey
    pages: int = 0
    changes: int = 0
    pattern: str | None = None
    """A glob for the paths of its pages."""
    examples: list[PageChange] = field(default_factory=list)
    """Its largest changes, the largest first."""

    def add(self, page: ReleasePage, changes: list[Change]) -> None:
        self.pages += 1
        self.changes += len(changes)
        self.pattern = shared_pattern(self.pattern, page.path)
        # Of equally large changes, each page's first is shown before any page's second.
        seen: Counter[ReleasePage] = Counter()
        ranks: list[tuple[float, int, int, PageChange]] = []
        for example in (*self.examples, *(PageChange(page, change) for change in changes)):
            seen[example.page] += 1
            ranks.append((-example.change.size, seen[example.page], len(ranks), example))
        self.examples = [example for *_, example in sorted(ranks)[:_MOST_EXAMPLES]]

    def message(self) -> str:
        """`Product.offers lost on 812 pages like /products/*`"""
        kind, what, type, property = self.key
        reach = pages_like(self.pages, self.pattern or "")
        if what == "page":
            return f"{reach} {kind}"
        subjects = {
            "indexing": "Indexing (noindex)" if property == "noindex" else "Indexing (canonical link)",
            "feature": f"Ready feature {type}",
            "markup": "Readable JSON-LD",
            "value": f"{type}.{property}",
        }
        return f"{subjects.get(what, type)} {kind} on {reach}"


class Differences:
    def __init__(self, old: Release, new: Release, spool: SnapshotFile, *, are_single_pages: bool = False) -> None:
        """Two single pages are a pair, whatever their names."""
        self._spool = spool
        self._causes: dict[ChangeKey, ChangeCause] = {}
        self._changed: list[tuple[ReleasePage, int]] = []
        """Each page that changed, with the offset of its changes in the spool."""
        self._unseen: dict[str, list[str]] = {}
        """The names of the pages that the other release may have too, by the reason why that is not known."""
        self._refused: list[Failure] = []
        self.pages = 0
        self.unreadable = 0
        self.partly_read = 0
        hosts = old.hosts | new.hosts
        pairs: Iterable[tuple[ReleasePage | None, ReleasePage | None]] = paired_pages(old, new)
        if are_single_pages and len(old.pages) == len(new.pages) == 1:
            pairs = zip(old.pages.values(), new.pages.values(), strict=True)
        for before, after in pairs:
            if any(page and page.offset is None for page in (before, after)):
                self.unreadable += 1
            elif before and after:
                self._compare(after, old.snapshot(before), new.snapshot(after), hosts)
            elif before:
                self._add_unpaired(before, "lost", new)
            elif after:
                self._add_unpaired(after, "gained", old)

    def _compare(self, page: ReleasePage, old: Snapshot, new: Snapshot, hosts: set[str]) -> None:
        if new.skipped:
            self.partly_read += 1
        urls = OwnUrls(hosts, old.url, new.url)
        try:
            self._add(page, [*indexing_changes(old, new, urls), *changes_between(old, new, urls)])
        except LimitError as error:
            self.unreadable += 1
            self._refused.append(Failure(page.name, error))

    def _add_unpaired(self, page: ReleasePage, kind: Kind, other: Release) -> None:
        if reason := other.why_unseen(page.path):
            self._unseen.setdefault(reason, []).append(page.name)
        else:
            self._add(page, [Change(ChangeKey(kind, "page"))])

    def _add(self, page: ReleasePage, changes: list[Change]) -> None:
        self.pages += 1
        if changes:
            self._changed.append((page, self._spool.add(changes)))
        by_key: dict[ChangeKey, list[Change]] = {}
        for change in changes:
            by_key.setdefault(change.key, []).append(change)
        for key, alike in by_key.items():
            self._causes.setdefault(key, ChangeCause(key)).add(page, alike)

    @property
    def changed_pages(self) -> int:
        return len(self._changed)

    @property
    def not_reached(self) -> int:
        """The pages of one release that a crawl of the other did not get to, so that they were not compared."""
        return sum(map(len, self._unseen.values()))

    def failures(self) -> Iterator[Failure]:
        """What was not compared, other than the pages that could not be read."""
        yield from self._refused
        for reason, (first, *others) in self._unseen.items():
            name = f"{first} and {counted(len(others), 'other page')}" if others else first
            yield Failure(name, SourceError(f"not compared, because {reason}"))

    def every_change(self) -> Iterator[PageChange]:
        """In the order of the pages' paths."""
        for page, offset in self._changed:
            yield from (PageChange(page, change) for change in self._spool.get(offset))

    def ranked(self) -> list[ChangeCause]:
        """Losses first, then the causes that are on the most pages."""
        kinds, whats = get_args(Kind), get_args(What)
        return sorted(
            self._causes.values(),
            key=lambda cause: (kinds.index(cause.key.kind), -cause.pages, whats.index(cause.key.what), cause.message()),
        )

    def sentence(self) -> str:
        pages = counted(self.pages, "page")
        sentence = f"Changes in {self.changed_pages:,} of {pages}" if self._causes else f"No changes in {pages}"
        if self.unreadable:
            sentence += f"; {counted(self.unreadable, 'input')} could not be compared"
        if self.not_reached:
            sentence += f"; {counted(self.not_reached, 'page')} not reached, and so not compared"
        if self.partly_read:
            sentence += f"; some JSON-LD on {counted(self.partly_read, 'page')} cannot be read, as validate shows"
        return sentence
