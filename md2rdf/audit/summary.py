"""What a report says about all its inputs."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date

from md2rdf.audit.baselines import Baseline
from md2rdf.audit.causes import Causes
from md2rdf.audit.entries import Entry
from md2rdf.core.wording import counted
from md2rdf.validation.rules.site import RecurringEntity

NOUNS = {"error": "error", "warning": "warning", "info": "note"}


@dataclass
class FeatureTally:
    """How many pages are ready for one feature, and why the others are not."""

    ready: int = 0
    not_ready: int = 0
    reasons: Counter[str] = field(default_factory=Counter)

    def commonest_reason(self) -> tuple[str, int] | None:
        return min(self.reasons.items(), key=lambda pair: (-pair[1], pair[0]), default=None)


class Summary:
    def __init__(self, baseline: Baseline | None = None, today: date | None = None) -> None:
        self.baseline = baseline
        self.today = today
        """The day by which prices expire, where the user named one."""
        self.pages = 0
        self.unreadable = 0
        self.without_data = 0
        self.fixable = 0
        self.are_plain_files = True
        self.by_severity: Counter[str] = Counter()
        self.features: defaultdict[str, FeatureTally] = defaultdict(FeatureTally)
        self.causes = Causes()
        self.entities: list[RecurringEntity] = []

    def add(self, entry: Entry) -> None:
        if entry.error is not None:
            self.unreadable += 1
            return
        if not entry.is_from_site_rules:
            self.pages += 1
            if not entry.has_data:
                self.without_data += 1
            self.are_plain_files = self.are_plain_files and entry.is_plain_file
        self.fixable += sum(1 for finding in entry.findings if finding.fixable)
        self.by_severity.update(finding.severity for finding in entry.findings)
        self.causes.add(entry)
        for feature in entry.features:
            tally = self.features[feature.name]
            if feature.ready:
                tally.ready += 1
            else:
                tally.not_ready += 1
                tally.reasons.update(feature.missing_required)

    @property
    def conforms(self) -> bool:
        return not (self.by_severity["error"] or self.unreadable)

    def ranked_features(self) -> list[tuple[str, FeatureTally]]:
        return sorted(self.features.items(), key=lambda pair: (-pair[1].not_ready, -pair[1].ready, pair[0]))

    def sentence(self) -> str:
        new = "new " if self.baseline else ""
        counts = [counted(self.by_severity[each], new + NOUNS[each]) for each in NOUNS if self.by_severity[each]]
        unreadable = f"; {counted(self.unreadable, 'input')} could not be read" if self.unreadable else ""
        stale = "; the baseline is out of date" if self.baseline and self.baseline.failing else ""
        return f"{', '.join(counts) or f'No {new}findings'} in {counted(self.pages, 'page')}{unreadable}{stale}"

    def remarks(self) -> list[str]:
        """What follows the sentence: the baseline's tally, its stale entries, and how much `--fix` can fix."""
        remarks = [self.baseline.sentence(), *self.baseline.stale_remarks()] if self.baseline else []
        if self.fixable:
            how = "with --fix" if self.are_plain_files else "with --fix, which takes only files of your own"
            remarks.append(f"{counted(self.fixable, 'finding')} {'is' if self.fixable == 1 else 'are'} fixable {how}")
        return remarks
