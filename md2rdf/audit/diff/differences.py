"""What a release lost, changed or gained on all its pages: every change, and the changes grouped as causes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from md2rdf.audit.diff.changes import Change, ChangedPart, ChangedValue, ChangeKey, ChangeKind, changes_between
from md2rdf.audit.diff.indexing import indexing_changes
from md2rdf.audit.diff.own_urls import OwnUrls
from md2rdf.audit.diff.releases import Release, ReleasePage, paired_pages
from md2rdf.audit.globs import Globs, pages_like, shared_pattern
from md2rdf.audit.paths import PagePath
from md2rdf.core.errors import LimitError, SourceError
from md2rdf.core.grouping import grouped
from md2rdf.core.spool import Spool
from md2rdf.core.wording import counted
from md2rdf.sources.source import Failure
from md2rdf.things.names import current_name

_MOST_EXAMPLES = 5


class IgnoredChanges:
    """The changes that `diff --ignore` accepts as intended."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        """Each text is one name, or several with commas between them."""
        names = [name.strip() for text in texts for name in text.split(",") if name.strip()]
        self._paths = {name: Globs([name]) for name in names if name.startswith("/")}
        self._names = {name: ".".join(map(current_name, name.split("."))) for name in names}
        self.unused = dict.fromkeys(names)
        self.count = 0

    def covers(self, key: ChangeKey, path: PagePath) -> bool:
        """Also counts the change, if it is covered."""
        names = {key.type, key.property, f"{key.type}.{key.property}", "moved" if key.kind == "moved" else None}
        used = [given for given, name in self._names.items() if name in names]
        if key.what == "page" and key.kind != "moved":
            used += [given for given, globs in self._paths.items() if globs.match(path)]
        for given in used:
            self.unused.pop(given, None)
        self.count += bool(used)
        return bool(used)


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


def _is_changed_value(key: ChangeKey) -> bool:
    return key.kind == "changed" and key.what == "value"


class Differences:
    def __init__(
        self, old: Release, new: Release, spool: Spool[list[Change]], ignored: IgnoredChanges, *, are_single_pages: bool
    ) -> None:
        """Two single pages are a pair, whatever their names."""
        self._old, self._new, self._spool = old, new, spool
        self._hosts = old.hosts | new.hosts
        self.ignored = ignored
        self._causes: dict[ChangeKey, ChangeCause] = {}
        self._changed: list[tuple[ReleasePage, int]] = []
        """Each page that changed, with the offset of its changes in the spool."""
        self._unseen: dict[str, list[str]] = {}
        """The names of the pages that the other release may have too, by the reason why that is not known."""
        self._refused: list[Failure] = []
        self.pages = 0
        self.unreadable = 0
        self.partly_read = 0
        if are_single_pages and len(old.pages) == len(new.pages) == 1:
            [before], [after] = old.pages.values(), new.pages.values()
            self._compare(before, after)
        else:
            self._compare_sites(list(paired_pages(old, new)))

    def _compare_sites(self, pairs: list[tuple[ReleasePage | None, ReleasePage | None]]) -> None:
        ends = [before and self._new.destination(before.path, after, self._hosts) for before, after in pairs]
        # How many of the old release's real pages lead to each new one.
        arrivals = Counter(
            end or after for (before, after), end in zip(pairs, ends, strict=True) if before and not before.redirects_to
        )
        for (before, after), end in zip(pairs, ends, strict=True):
            if before and isinstance(end, ReleasePage):
                if before.redirects_to:  # it had moved already
                    self._add(before, [])
                else:
                    self._compare(before, end, has_moved=True, is_same_page=arrivals[end] == 1)
            elif before and isinstance(end, PagePath) and (not after or self._new.why_unseen(end)):
                self._add_unpaired(before, "lost", self._new.why_unseen(end))
            elif before and after:
                self._compare(before, after)
            elif before:
                self._add_unpaired(before, "lost", self._new.why_unseen(before.path))
            elif after and after not in arrivals:
                self._add_unpaired(after, "gained", self._old.why_unseen(after.path))

    def _compare(
        self, before: ReleasePage, after: ReleasePage, *, has_moved: bool = False, is_same_page: bool = True
    ) -> None:
        """`is_same_page` is False for a page that now leads to one that stands for other pages too."""
        if before.offset is None or after.offset is None:
            self.unreadable += 1
            return
        old, new = self._old.snapshot(before), self._new.snapshot(after)
        if new.skipped:
            self.partly_read += 1
        urls = OwnUrls(self._hosts, old.url, new.url if is_same_page else old.url)
        try:
            changes = [*indexing_changes(old, new, urls), *changes_between(old, new, urls, is_same_page=is_same_page)]
        except LimitError as error:
            self.unreadable += 1
            self._refused.append(Failure(after.name, error))
            return
        if not is_same_page:  # what else the other page has is no news
            changes = [change for change in changes if change.key.kind == "lost" or _is_changed_value(change.key)]
        if has_moved:
            changes.insert(
                0, Change(ChangeKey("moved", "page"), ChangedValue(before.path.key), ChangedValue(after.path.key))
            )
        self._add(after if is_same_page else before, changes)

    def _add_unpaired(self, page: ReleasePage, kind: ChangeKind, why_unseen: str | None) -> None:
        if page.offset is None:
            self.unreadable += 1
        elif why_unseen:
            self._unseen.setdefault(why_unseen, []).append(page.name)
        else:
            self._add(page, [Change(ChangeKey(kind, "page"))])

    def _add(self, page: ReleasePage, changes: list[Change]) -> None:
        changes = [change for change in changes if not self.ignored.covers(change.key, page.path)]
        self.pages += 1
        if changes:
            self._changed.append((page, self._spool.add(changes)))
        for key, alike in grouped(changes, lambda change: change.key).items():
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
        kinds, whats = get_args(ChangeKind), get_args(ChangedPart)
        return sorted(
            self._causes.values(),
            key=lambda cause: (kinds.index(cause.key.kind), -cause.pages, whats.index(cause.key.what), cause.message()),
        )

    def sentence(self) -> str:
        pages = counted(self.pages, "page")
        sentence = f"Changes in {self.changed_pages:,} of {pages}" if self._causes else f"No changes in {pages}"
        if self.ignored.count:
            sentence += f"; {counted(self.ignored.count, 'change')} ignored"
        if self.unreadable:
            sentence += f"; {counted(self.unreadable, 'input')} could not be compared"
        if self.not_reached:
            sentence += f"; {counted(self.not_reached, 'page')} not reached, and so not compared"
        if self.partly_read:
            sentence += f"; some JSON-LD on {counted(self.partly_read, 'page')} cannot be read, as validate shows"
        return sentence
