"""Compares a run's findings with a baseline: which of them are new, and which of its entries no longer occur."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from md2rdf.audit.baseline_file import BaselineFile, RunOptions
from md2rdf.audit.baseline_lookup import BaselineLookup
from md2rdf.audit.checks import Checks
from md2rdf.audit.entries import Entry
from md2rdf.audit.labels import label_of, parse_label
from md2rdf.audit.paths import PagePath
from md2rdf.core.findings import Finding, Severity
from md2rdf.core.grouping import grouped
from md2rdf.core.siblings import Siblings
from md2rdf.core.version import __version__
from md2rdf.core.wording import counted, printable
from md2rdf.validation.profiles import NO_PROFILE, RICH_RESULTS
from md2rdf.validation.rules.custom import CUSTOM_SHAPE, MISSING_EXPECTED

_FEWEST_SIBLINGS = 3
_MOST_CAUSES_NAMED = 10
# A finding of these rules that has no suggestion is about something that md2rdf cannot read at all.
UNREADABLE_CODES = frozenset(
    """bad-boolean bad-currency bad-date bad-duration bad-enumeration bad-number bad-price bad-url
    broken-json invalid-json-ld""".split()
)
# After a finding of these rules, a part of the page has not been validated.
PARTLY_READ_CODES = frozenset(
    "broken-json invalid-json-ld markup-too-deep missing-context remote-context truncated-page".split()
)


@dataclass(frozen=True)
class RunScope:
    """What a run looks for, so that a finding it did not look for is not taken to be fixed."""

    checks: Checks
    syntaxes: Collection[str]
    options: RunOptions
    failing: Collection[str]
    """The severities that reach `--fail-on`."""

    def differences_from(self, file: BaselineFile) -> list[str]:
        """The options, other than `--shapes`, under which the baseline may have found what this run cannot."""
        names = sorted((file.options.keys() | self.options.keys()) - {"shapes"})
        differences = [f"--{name}" for name in names if file.options.get(name) != self.options.get(name)]
        profile = self.checks.validator.profile
        is_narrower = profile not in (file.profile, RICH_RESULTS) and file.profile != NO_PROFILE
        return ["--profile", *differences] if is_narrower else differences

    def ran_rule(self, label: str, page: PagePath, file: BaselineFile) -> bool:
        cause = parse_label(label)
        if cause.syntax and cause.syntax not in self.syntaxes:
            return False
        if self.checks.ignores_for(page).covers_names(cause.code, cause.names()):
            return False
        if cause.code == MISSING_EXPECTED.code:
            return cause.subject in self.checks.expected_for(page)
        if cause.code == CUSTOM_SHAPE.code:
            shapes = set(self.options.get("shapes", ()))
            return bool(shapes) and shapes.issuperset(file.options.get("shapes", ()))
        return True


class StaleEntry(NamedTuple):
    """Findings that the baseline has for a page, and that the page no longer gives."""

    key: str
    input: str
    label: str
    findings: int
    severity: Severity
    page_has_data: bool
    fails: bool


class _Visit(NamedTuple):
    """What reading a page showed about its entries."""

    input: str
    has_data: bool
    absent: Counter[str]
    """The findings that were looked for, and did not occur."""
    checked_all: bool
    is_partly_read: bool


class Baseline:
    """Give it each page of the run with `new_findings`, then the site rules' entries. Only then ask for `stale`."""

    def __init__(self, file: BaselineFile, scope: RunScope) -> None:
        if file.written_by is None:  # it dates from before baselines recorded their options
            file = replace(file, options=scope.options)
        self.file = file
        self._scope = scope
        self._lookup = BaselineLookup(file.pages, scope.checks.paths)
        self._visits: dict[tuple[str, bool], _Visit] = {}
        """By a page's key, and whether it was the site rules that looked at the page."""
        self.site_rules: Collection[str] = ()
        """The codes of the site rules that have seen enough to say that a finding no longer occurs."""
        self.differences = scope.differences_from(file)
        """The options that differ from the baseline's, so that no entry can be called stale."""
        self.known = 0
        self.new_pages = 0
        self.is_pruned = False

    def new_findings(self, entry: Entry) -> list[Finding]:
        paths = self._lookup.paths_of(entry)
        key = self._lookup.key_of(*paths)
        new = self._on_new_page(entry.findings, paths) if key is None else self._on_known_page(entry, key)
        if key is None and not entry.is_from_site_rules:
            self.new_pages += 1
        self.known += len(entry.findings) - len(new)
        return new

    def was_all_read(self, folders: Iterable[str], feed: PagePath | None = None) -> bool:
        """Whether the run read all the baseline's pages that still exist, given the folders among its inputs."""
        pages = self.file.pages.keys() - {feed and self._lookup.key_of(feed)}
        return all((key, False) in self._visits for key in pages) or any(map(self._lookup.is_root, folders))

    def _counts(self, key: str, from_site_rules: bool) -> Counter[str]:
        counts = self.file.pages[key].items()
        return Counter({label: n for label, n in counts if parse_label(label).is_from_site_rule == from_site_rules})

    def _on_new_page(self, findings: Iterable[Finding], paths: list[PagePath]) -> list[Finding]:
        """Only a mistake of the page's template is known, which shows in its siblings."""
        groups = (self._siblings.group_of(path._replace(site="").sibling_key) for path in paths)
        shared = max(groups, key=lambda group: group.pages).shared_traits(_FEWEST_SIBLINGS)
        return [finding for finding in findings if label_of(finding) not in shared or _is_unreadable(finding)]

    @cached_property
    def _siblings(self) -> Siblings:
        siblings = Siblings()
        for key, counts in self.file.pages.items():
            siblings.add(PagePath.of_key(key)._replace(site="").sibling_key, counts)  # most keys name no site
        return siblings

    def _on_known_page(self, entry: Entry, key: str) -> list[Finding]:
        new, unused = [], self._counts(key, entry.is_from_site_rules)
        for finding in entry.findings:
            label = label_of(finding)
            if unused[label]:
                unused[label] -= 1
            else:
                new.append(finding)
        self._note_visit(entry, key, +unused, new)
        return new

    def _note_visit(self, entry: Entry, key: str, unused: Counter[str], new: list[Finding]) -> None:
        new_labels = {*map(label_of, new), *entry.ignored.difference(self.file.pages[key])}
        is_partly_read = any(parse_label(label).code in PARTLY_READ_CODES for label in new_labels)
        if entry.is_from_site_rules:
            is_partly_read = (key, False) in self._visits and self._visits[key, False].is_partly_read
        absent: Counter[str] = Counter()
        if not is_partly_read and not self.differences:
            for label in unused.keys() - entry.ignored:
                is_decided = not entry.is_from_site_rules or parse_label(label).code in self.site_rules
                if is_decided and self._scope.ran_rule(label, entry.path, self.file):
                    absent[label] = unused[label]
        checked_all = absent == unused
        if earlier := self._visits.get((key, entry.is_from_site_rules)):  # an archive may hold a page twice
            absent &= earlier.absent
        visit = _Visit(entry.name, entry.has_data, absent, checked_all, is_partly_read)
        self._visits[key, entry.is_from_site_rules] = visit

    @cached_property
    def stale(self) -> list[StaleEntry]:
        entries = []
        for (key, _), visit in self._visits.items():
            # Another release's rules may have found what this one's do not, on a page that nobody changed.
            may_fail = not self.file.is_from_another_release(key)
            for label, count in sorted(visit.absent.items()):
                cause = parse_label(label)
                severity = self._scope.checks.severities.of(cause.code, cause.names()) or self.file.severity_of(label)
                fails = may_fail and severity in self._scope.failing
                entries.append(StaleEntry(key, visit.input, label, count, severity, visit.has_data, fails))
        return entries

    @property
    def fixed(self) -> int:
        """The findings that no longer occur, other than by a page's loss of all its markup."""
        return sum(each.findings for each in self.stale if each.page_has_data)

    @property
    def failing(self) -> list[StaleEntry]:
        return [] if self.is_pruned else [each for each in self.stale if each.fails]

    def prune(self) -> None:
        """Writes the baseline without its stale entries."""
        pages = dict(self.file.pages)
        for each in self.stale:
            pages[each.key] = pages[each.key] - Counter({each.label: each.findings})
        unconfirmed = {
            key for key in pages if pages[key] and self.file.is_from_another_release(key) and not self._was_checked(key)
        }
        pruned = replace(self.file, pages=pages, written_by=__version__, unconfirmed=unconfirmed)
        if pruned != self.file:
            pruned.write()
        self.is_pruned = True

    def _was_checked(self, key: str) -> bool:
        """Whether the run looked for each of the page's entries, those of the site rules too."""
        for by_site_rules in (False, True):
            visit = self._visits.get((key, by_site_rules))
            is_checked = visit.checked_all if visit else not self._counts(key, by_site_rules)
            if not is_checked:
                return False
        return True

    def sentence(self) -> str:
        new_pages = f", {counted(self.new_pages, 'new page')}" if self.new_pages else ""
        return f"Baseline: {counted(self.known, 'known finding')} not shown, {self.fixed:,} fixed{new_pages}"

    def stale_remarks(self) -> list[str]:
        """Sentences on the stale entries: each cause that fails the run, and what to do."""
        if not self.stale:
            return []
        findings = counted(sum(each.findings for each in self.stale), "finding")
        if self.is_pruned:
            return [f"Pruned {findings} from {self.file.path}"]
        by_cause = grouped(self.failing, lambda each: (each.label, each.page_has_data))
        causes = sorted(by_cause.values(), key=len, reverse=True)
        remarks = [printable(_stale_cause(entries)) for entries in causes[:_MOST_CAUSES_NAMED]]
        if more := causes[_MOST_CAUSES_NAMED:]:
            remarks.append(f"Stale: {counted(len(more), 'more cause')}, which --format json lists")
        return [
            *remarks,
            f"--prune-baseline removes what no longer occurs ({findings}), so that it cannot return unseen",
        ]


def _is_unreadable(finding: Finding) -> bool:
    return finding.code in UNREADABLE_CODES and finding.suggestion is None


def _stale_cause(entries: list[StaleEntry]) -> str:
    first = entries[0]
    where = first.input if len(entries) == 1 else f"{len(entries):,} pages, such as {first.input}"
    why = "" if first.page_has_data else ", which now has no structured data at all"
    return f"Stale: {first.label} no longer occurs on {where}{why}"
