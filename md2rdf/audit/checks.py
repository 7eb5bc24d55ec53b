"""What to check on each page of a site: the shapes, and what the settings say of its path."""

from dataclasses import dataclass, field
from typing import NamedTuple

from md2rdf.audit.baselines import label_of
from md2rdf.audit.expectations import missing_expected
from md2rdf.audit.ignores import Ignores
from md2rdf.audit.paths import PagePath, PagePaths
from md2rdf.audit.settings import PageSettings
from md2rdf.core.findings import Finding
from md2rdf.core.rules.page import NO_DATA
from md2rdf.core.rules.settings import MISSING_EXPECTED
from md2rdf.sources.source import Read
from md2rdf.validation.validator import Validator
from md2rdf.validation.verdicts import Feature


class Checked(NamedTuple):
    path: PagePath
    findings: list[Finding]
    features: list[Feature]
    ignored: frozenset[str]
    """The labels of the causes that were left out."""


@dataclass(frozen=True)
class Checks:
    """It can travel to a worker."""

    validator: Validator
    paths: PagePaths = field(default_factory=lambda: PagePaths(()))
    ignores: Ignores = field(default_factory=Ignores)
    pages: tuple[PageSettings, ...] = ()

    def check(self, read: Read) -> Checked:
        path = self.paths.of(read.source.name)
        report = self.validator.validate(read.record)
        expected = dict.fromkeys(name for each in self.pages if each.match.match(path) for name in each.expect)
        missing = missing_expected(expected, read.record, self.validator.profile, report.features)
        ignores = self.ignores_for(path)
        findings, ignored = [], set()
        for finding in (*missing, *report.findings):
            if ignores.covers(finding):
                ignored.add(label_of(finding))
            else:
                findings.append(finding)
        if any(finding.code == MISSING_EXPECTED.code for finding in findings):  # it says so already
            findings = [finding for finding in findings if finding.code != NO_DATA.code]
        return Checked(path, findings, list(report.features), frozenset(ignored))

    def ignores_for(self, path: PagePath) -> Ignores:
        ignores = self.ignores
        for each in self.pages:
            if each.match.match(path):
                ignores |= each.ignores
        return ignores
