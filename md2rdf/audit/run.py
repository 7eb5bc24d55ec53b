"""One run of `validate` under its settings: from the workers' results to a report's entries and its verdict."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from md2rdf.audit.baseline_file import BaselineDraft, BaselineFile, RunOptions
from md2rdf.audit.baselines import Baseline, RunScope
from md2rdf.audit.checks import Checks
from md2rdf.audit.coverage import RunCoverage
from md2rdf.audit.entries import Entry
from md2rdf.audit.feed_file import read_feed
from md2rdf.audit.globs import PageSelection
from md2rdf.audit.origins import Templates
from md2rdf.audit.paths import PagePaths
from md2rdf.audit.settings import Settings
from md2rdf.audit.sites import SiteAudit
from md2rdf.audit.summary import Summary
from md2rdf.core.errors import SourceError, UsageError
from md2rdf.core.findings import FAILING
from md2rdf.core.options import Options
from md2rdf.core.wording import counted
from md2rdf.running.runner import Done
from md2rdf.sources.inputs import Inputs
from md2rdf.sources.source import Failure, Found
from md2rdf.validation.custom.options import ShapeOptions
from md2rdf.validation.profiles import DEFAULT_PROFILE
from md2rdf.validation.rules.feed import DIFFERS_FROM_FEED
from md2rdf.validation.validator import Validator


class Audit:
    def __init__(
        self,
        settings: Settings,
        inputs: Inputs,
        options: Options,
        *,
        check_urls: bool = False,
        new_baseline: Path | None = None,
        prune: bool = False,
    ) -> None:
        if check_urls and not (inputs.sites.crawl or inputs.sites.sitemaps):
            raise UsageError("--check-urls asks the server of a --crawl or a --sitemap; a folder needs only --base")
        if prune and not settings.baseline:
            raise UsageError("--prune-baseline needs a baseline: name one with --baseline, or in the settings")
        self._prune = prune
        self._profile = settings.profile or DEFAULT_PROFILE
        self._failing = FAILING[settings.fail_on or "error"]
        paths = PagePaths(inputs.names, settings.root, settings.file and settings.file.parent)
        self.selection = PageSelection(settings.exclude, paths, [each.match for each in settings.pages if each.expect])
        shape_options = ShapeOptions(settings.ignores.shape_terms, settings.declared_profiles, settings.max_shape_time)
        validator = Validator(
            self._profile, settings.shapes, settings.vocabularies, shape_options, today=settings.today
        )
        self._templates = Templates(settings.templates, inputs.names) if settings.templates else None
        self._url_checker = None
        if check_urls:
            from md2rdf.sources.fetching.url_checks import UrlChecker

            self._url_checker = UrlChecker(inputs, options)
        self._coverage = RunCoverage(inputs, self._url_checker.response_to if self._url_checker else None)
        wants_feed = DIFFERS_FROM_FEED.code not in settings.ignores.entries
        self._feed = read_feed(settings.feed) if settings.feed and wants_feed else None
        site_run = self._coverage.run._replace(has_feed=self._feed is not None)
        self.checks = Checks(
            validator, paths, settings.ignores, settings.pages, site_run=site_run, severities=settings.severities
        )
        self.checks.require_something_to_check()
        run_options = _run_options(settings, options, inputs.fetching.render)
        self._draft = BaselineDraft(new_baseline, self._profile, run_options) if new_baseline else None
        self._baseline = None
        if settings.baseline and not new_baseline:
            scope = RunScope(self.checks, options.syntaxes, run_options, self._failing)
            self._baseline = Baseline(BaselineFile.load(settings.baseline), scope)
        self.summary = Summary(self._baseline, settings.today)

    def sources(self, found: Iterable[Found]) -> Iterator[Found]:
        """The pages to validate, which are those that the settings do not exclude."""
        return self.selection.among(self._coverage.watching(found))

    def entries(self, results: Iterable[Done[Entry] | Failure]) -> Iterator[Entry]:
        """After the last entry, the summary is complete, and the baseline is pruned if that was asked for."""
        sites = SiteAudit(self.checks, self._coverage, self._feed)
        for result in results:
            if isinstance(result, Failure):
                entry = Entry(result.name, self.selection.paths.of(result.name), error=str(result.error))
            else:
                self._coverage.note_read(result.name)
                sites.add(result.value)
                entry = self._traced(self._against_the_baseline(result.value))
            self.summary.add(entry)
            yield entry
        for entry in self._site_entries(sites):
            self.summary.add(entry)
            yield entry
        if self._baseline and self._prune:
            self._baseline.prune()

    def _site_entries(self, sites: SiteAudit) -> Iterator[Entry]:
        try:
            entries = sites.entries()
            self.summary.entities = sites.entities
        finally:
            if self._url_checker:
                self._url_checker.close()
        if self._baseline and not self.summary.unreadable:
            # A page's site findings depend on the other pages, so a part of the site cannot show that they are fixed.
            crawls = self._coverage.crawls
            is_crawled_whole = bool(crawls) and all(crawl.kind == "crawl" and crawl.is_complete for crawl in crawls)
            feed = self.checks.paths.of(self._feed.name) if self._feed else None
            if is_crawled_whole or self._baseline.was_all_read(self._coverage.folders, feed):
                self._baseline.site_rules = sites.decided
        return (self._traced(entry) for entry in map(self._against_the_baseline, entries) if entry.findings)

    def _traced(self, entry: Entry) -> Entry:
        return self._templates.traced(entry) if self._templates else entry

    def _against_the_baseline(self, entry: Entry) -> Entry:
        if self._draft and (entry.findings or not entry.is_from_site_rules):
            self._draft.add(entry.path, entry.findings)
        if self._baseline:
            return replace(entry, findings=self._baseline.new_findings(entry), is_baselined=True)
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
        if self._url_checker and (unanswered := self._url_checker.unanswered):
            yield f"--check-urls could not tell whether {counted(unanswered, 'URL')} of the site can be found"
        if self._feed:
            yield from self._feed.notes()
        if baseline := self._baseline:
            if baseline.file.profile != self._profile:
                yield f"The baseline was written under the profile {baseline.file.profile}, not {self._profile}"
            if baseline.differences:
                yield f"No entry can be called stale: the baseline had another {' and '.join(baseline.differences)}"
        if self._draft:
            if summary.unreadable:
                raise SourceError("no baseline is written, as it would lack what failed; fix that, or exclude it")
            self._draft.write()
            yield self._draft.sentence()

    @property
    def fails(self) -> bool:
        """True if a finding or a stale baseline entry reaches `--fail-on`. Writing a baseline accepts all findings."""
        if self._draft:
            return False
        has_stale_entries = bool(self._baseline and self._baseline.failing)
        return has_stale_entries or any(self.summary.by_severity[severity] for severity in self._failing)


def _run_options(settings: Settings, options: Options, render: str) -> RunOptions:
    """Files are recorded by name alone, so that another checkout folder makes no difference."""
    given = {
        "mode": [options.mode] if options.mode != "plain" else [],
        "render": [render] if render != "never" else [],
        "declared-profiles": ["true"] if settings.declared_profiles else [],
        "shapes": sorted({file.name for file in settings.shapes}),
        "vocabulary": sorted({file.name for file in settings.vocabularies}),
    }
    return {name: values for name, values in given.items() if values}
