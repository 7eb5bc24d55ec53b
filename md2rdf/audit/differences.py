"""What a release lost, changed or gained, grouped as causes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from md2rdf.audit.causes import MOST_EXAMPLES
from md2rdf.audit.changes import Change, ChangeKey, Kind, What, changes_between
from md2rdf.audit.paths import pages_like, shared_pattern
from md2rdf.audit.releases import Release, Stored, paired_pages
from md2rdf.audit.snapshots import Snapshot
from md2rdf.core.errors import LimitError
from md2rdf.core.findings import counted
from md2rdf.sources.source import Failure


class ChangeExample(NamedTuple):
    page: str
    old: str | None
    new: str | None


@dataclass
class ChangeCause:
    key: ChangeKey
    pages: int = 0
    changes: int = 0
    pattern: str | None = None
    examples: list[ChangeExample] = field(default_factory=list)

    def message(self) -> str:
        """`Product.offers lost on 812 pages like /products/*`"""
        kind, what, type, property = self.key
        reach = pages_like(self.pages, self.pattern or "")
        if what == "page":
            return f"{reach} {kind}"
        subjects = {"feature": f"Ready feature {type}", "markup": "Readable JSON-LD", "value": f"{type}.{property}"}
        return f"{subjects.get(what, type)} {kind} on {reach}"


class Differences:
    def __init__(self, old: Release, new: Release, *, are_single_pages: bool = False) -> None:
        """Two single pages are a pair, whatever their names."""
        self._causes: dict[ChangeKey, ChangeCause] = {}
        self.pages = 0
        self.changed_pages = 0
        self.unreadable = 0
        self.partly_read = 0
        self.failures: list[Failure] = []
        """Pages that were read, but could not be compared."""
        hosts = old.hosts | new.hosts
        pairs: Iterable[tuple[Stored | None, Stored | None]] = paired_pages(old, new)
        if are_single_pages and len(old.pages) == len(new.pages) == 1:
            pairs = zip(old.pages.values(), new.pages.values(), strict=True)
        for before, after in pairs:
            if any(page and page.offset is None for page in (before, after)):
                self.unreadable += 1
            elif before and after:
                self._compare(after, old.snapshot(before), new.snapshot(after), hosts)
            elif page := before or after:
                self._add(page, [Change(ChangeKey("lost" if before else "gained", "page"))])

    def _compare(self, page: Stored, old: Snapshot, new: Snapshot, hosts: set[str]) -> None:
        if new.skipped:
            self.partly_read += 1
        try:
            self._add(page, list(changes_between(old, new, hosts)))
        except LimitError as error:
            self.unreadable += 1
            self.failures.append(Failure(page.name, error))

    def _add(self, page: Stored, changes: Iterable[Change]) -> None:
        on_page: set[ChangeKey] = set()
        for key, old, new in changes:
            cause = self._causes.setdefault(key, ChangeCause(key))
            cause.changes += 1
            if key not in on_page:
                on_page.add(key)
                cause.pages += 1
                cause.pattern = shared_pattern(cause.pattern, page.path)
                if len(cause.examples) < MOST_EXAMPLES:
                    cause.examples.append(ChangeExample(page.name, old, new))
        self.pages += 1
        if on_page:
            self.changed_pages += 1

    def ranked(self) -> list[ChangeCause]:
        """Losses first, then the widest."""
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
        if self.partly_read:
            sentence += f"; some JSON-LD on {counted(self.partly_read, 'page')} cannot be read, as validate shows"
        return sentence
