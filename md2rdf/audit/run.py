"""One run of `validate` under its settings: from the workers' results to a report's entries and its verdict."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from md2rdf.audit.baselines import Baseline, BaselineDraft
from md2rdf.audit.checks import Checks
from md2rdf.audit.entries import Entry
from md2rdf.audit.paths import PagePaths, Selection
from md2rdf.audit.settings import Settings
from md2rdf.audit.summary import Summary
from md2rdf.core.errors import SourceError
from md2rdf.core.findings import FAILING, counted
from md2rdf.running.work import Done
from md2rdf.sources.source import Failure
from md2rdf.validation.profiles import DEFAULT_PROFILE
from md2rdf.validation.validator import Validator


class Audit:
    def __init__(self, settings: Settings, inputs: Sequence[str], new_baseline: Path | None = None) -> None:
        self._settings = settings
        self._profile = settings.profile or DEFAULT_PROFILE
        self._draft = BaselineDraft(new_baseline, self._profile) if new_baseline else None
        paths = PagePaths(inputs, settings.root, settings.file and settings.file.parent)
        self.selection = Selection(settings.exclude, paths, [each.match for each in settings.pages if each.expect])
        validator = Validator(self._profile, settings.shapes, settings.vocabularies)
        self.checks = Checks(validator, paths, settings.ignores, settings.pages)
        self.checks.require_something_to_check()
        self.summary = Summary(Baseline.load(settings.baseline) if settings.baseline and not new_baseline else None)

    def entries(self, results: Iterable[Done[Entry] | Failure]) -> Iterator[Entry]:
        for result in results:
            if isinstance(result, Failure):
                entry = Entry(result.name, self.selection.paths.of(result.name), error=str(result.error))
            else:
                entry = self._against_the_baseline(result.value)
            self.summary.add(entry)
            yield entry

    def _against_the_baseline(self, entry: Entry) -> Entry:
        if self._draft:
            self._draft.add(entry.path, entry.findings)
        if baseline := self.summary.baseline:
            new = baseline.new_among(entry.path, entry.findings, entry.ignored, has_data=entry.has_data)
            return replace(entry, findings=new, is_baselined=True)
        return entry

    def finish(self) -> Iterator[str]:
        """Writes the new baseline, and gives what the user should know besides the report."""
        summary = self.summary
        if not (summary.pages or summary.unreadable or self.selection.excluded):
            raise SourceError("the input holds no page, so nothing was validated")
        if self.selection.excluded:
            yield f"The settings exclude {counted(self.selection.excluded, 'page')}"
        if summary.pages > 1:
            for globs in self.selection.unmatched:
                yield f"No page matches {', '.join(globs.patterns)}, so its expect was not checked"
        if summary.baseline and summary.baseline.profile != self._profile:
            yield f"The baseline was written under the profile {summary.baseline.profile}, not {self._profile}"
        if self._draft:
            if summary.unreadable:
                raise SourceError("no baseline is written, as it would lack what failed; mend that, or exclude it")
            self._draft.write()
            yield self._draft.sentence()

    @property
    def fails(self) -> bool:
        """What has just been recorded is known, and does not."""
        failing = FAILING[self._settings.fail_on or "error"]
        return not self._draft and any(self.summary.by_severity[severity] for severity in failing)
