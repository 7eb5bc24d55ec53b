"""Keeps what the site rules collect from each page, and runs them on one site at a time after the last."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from md2rdf.audit.checks import Checks
from md2rdf.audit.entries import Entry
from md2rdf.audit.labels import label_of
from md2rdf.core.findings import in_page_order
from md2rdf.validation.feed.items import Feed
from md2rdf.validation.rules.site import Coverage, PlacedFinding, RecurringEntity, Site, SitePage


class SiteAudit:
    def __init__(self, checks: Checks, coverage: Coverage, feed: Feed | None = None) -> None:
        self._checks = checks
        self._coverage = coverage
        self._feed = feed
        self._pages: dict[str, Entry] = {}
        self.decided = {rule.code for check in checks.site_checks for rule in check.rules}
        """The rules that have found all that there is to find. It is final once `entries` has returned."""
        self.entities: list[RecurringEntity] = []

    def add(self, entry: Entry) -> None:
        """Where an archive holds a page twice, the later counts."""
        if entry.facts:
            self._pages[entry.name] = replace(
                entry, findings=(), features=(), excerpts={}, ignored=frozenset(), is_from_site_rules=True
            )

    def entries(self) -> list[Entry]:
        """One more entry for each page and for the feed, with or without findings."""
        found: dict[str, list[PlacedFinding]] = {name: [] for name in self._pages}
        if self._feed:
            found[self._feed.name] = []
        sites = self._by_site()
        for (key, _), entries in sites.items():
            for each in self._findings_on(key, entries, is_alone=len(sites) == 1):
                found.setdefault(each.input, []).append(each)
        return [self._entry(name, findings) for name, findings in found.items()]

    def _by_site(self) -> dict[tuple[str | None, str], list[Entry]]:
        """By a site's key or, for files whose URLs are unknown, by their folder or their own name.

        Such a file belongs to the site that the others in its folder state. If they state several, the folder is a
        collection of saved pages, and the file stands alone.
        """
        stated: defaultdict[str, set[str]] = defaultdict(set)
        for entry in self._pages.values():
            if entry.facts and entry.facts.site:
                stated[entry.path.site].add(entry.facts.site)
        sites: defaultdict[tuple[str | None, str], list[Entry]] = defaultdict(list)
        for entry in self._pages.values():
            likely = {entry.facts.site} if entry.facts and entry.facts.site else stated[entry.path.site]
            if len(likely) == 1:
                sites[min(likely), ""].append(entry)
            else:
                sites[None, entry.name if likely else entry.path.site].append(entry)
        return sites

    def _findings_on(self, key: str | None, entries: list[Entry], *, is_alone: bool) -> Iterator[PlacedFinding]:
        assert self._checks.site_run
        pages = [SitePage(entry.name, entry.url, entry.path.sibling_key) for entry in entries]
        site = Site(key, pages, self._checks.site_run, self._coverage, self._feed, is_alone)
        for number, check in enumerate(self._checks.site_checks):
            yield from check.run([fact for each in entries if each.facts for fact in each.facts.by_check[number]], site)
        self.decided -= site.undecided
        self.entities += site.entities

    def _entry(self, name: str, found: list[PlacedFinding]) -> Entry:
        entry = self._pages.get(name) or Entry(
            name, self._checks.paths.of(name), has_data=True, is_from_site_rules=True
        )
        if not found:
            return entry
        findings, ignored = self._checks.apply_settings(in_page_order([each.finding for each in found]), entry.path)
        return replace(
            entry,
            findings=findings,
            ignored=frozenset(map(label_of, ignored)),
            excerpts={each.finding.span: each.excerpt for each in found if each.finding.span and each.excerpt},
        )
