"""How the reports that people read shorten `missing-recommended`, which most pages have many times over."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol

from md2rdf.audit.causes import Cause
from md2rdf.audit.labels import CauseKey
from md2rdf.core.findings import Finding, Severity, details_of
from md2rdf.core.grouping import grouped
from md2rdf.core.wording import counted
from md2rdf.validation.rules.rich_results import MISSING_RECOMMENDED, recommendation


class FindingOrCause(Protocol):
    @property
    def code(self) -> str: ...

    @property
    def severity(self) -> Severity: ...


def is_minor_recommendation(finding: FindingOrCause) -> bool:
    """A report counts these in one line, unless it is asked for the notes."""
    return finding.severity == "info" and finding.code == MISSING_RECOMMENDED.code


def folded_notes(causes: Iterable[Cause]) -> str:
    """The one line that stands for the minor recommendations among the causes, or nothing."""
    minor = list(filter(is_minor_recommendation, causes))
    if not minor:
        return ""
    names = list(dict.fromkeys(cause.property for cause in minor if cause.property))
    notes = counted(sum(cause.findings for cause in minor), "note")
    return f"Not shown: {notes} on optional properties, such as {', '.join(names[:3])}"


def with_recommendations_joined(findings: Iterable[Finding]) -> list[Finding]:
    """All that one thing could also give becomes one finding."""
    joined: dict[object, Finding] = {}
    for number, finding in enumerate(findings):
        details = details_of(finding)
        is_recommendation = finding.code == MISSING_RECOMMENDED.code and details.need
        key = (finding.severity, details.node) if is_recommendation else number
        if first := joined.get(key):
            finding = replace(first, message=f"{first.message}; {details.need}", property=None)
        joined[key] = finding
    return list(joined.values())


def joined_key(key: CauseKey) -> CauseKey:
    """Equal for the recommendations of one type."""
    return key._replace(property=None) if key.code == MISSING_RECOMMENDED.code else key


def with_recommended_causes_joined(causes: Sequence[Cause]) -> list[Cause]:
    """The recommended properties that one type lacks on the same pages are one cause."""
    groups = grouped(causes, lambda cause: (joined_key(cause.key), *cause.inputs))
    return [_as_one(group) if len(group) > 1 else group[0] for group in groups.values()]


def _as_one(recommended: list[Cause]) -> Cause:
    first = recommended[0]
    needs = [details_of(first.examples[0].finding).need, *(cause.key.property for cause in recommended[1:])]
    return replace(
        first,
        key=joined_key(first.key),
        joined_message=recommendation(first.key.type or "It", filter(None, needs)),
        findings=sum(cause.findings for cause in recommended),
    )
