"""The report as JSON."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from md2rdf.audit.baselines import StaleEntry
from md2rdf.audit.causes import Cause
from md2rdf.audit.entries import Entry
from md2rdf.audit.summary import Summary
from md2rdf.core.findings import SEVERITIES, finding_json
from md2rdf.core.jsontext import dumps
from md2rdf.report.writer import Writer
from md2rdf.validation.verdicts import DISCLAIMER, Feature, Verdict


def entry_json(entry: Entry) -> dict[str, Any]:
    findings = entry.findings
    return {
        "input": entry.name,
        "url": entry.url,
        "conforms": entry.error is None and all(finding.severity != "error" for finding in findings),
        "error": entry.error,
        "rendered": entry.rendered,
        "findings": [finding_json(finding, entry.name) for finding in findings],
        "features": [_feature_json(feature) for feature in entry.features],
    }


def _feature_json(feature: Feature) -> dict[str, Any]:
    return {
        "name": feature.name,
        "missing_required": feature.missing_required,
        "missing_recommended": feature.missing_recommended,
        "ready": feature.ready,
        "verdicts": [_verdict_json(verdict) for verdict in feature.verdicts],
    }


def _verdict_json(verdict: Verdict) -> dict[str, Any]:
    return asdict(verdict) | {"span": verdict.span and verdict.span._asdict(), "ready": verdict.ready}


def _cause_json(cause: Cause) -> dict[str, Any]:
    return {
        "code": cause.key.code,
        "severity": cause.key.severity,
        "type": cause.key.type,
        "property": cause.key.property,
        "syntax": cause.key.syntax,
        "message": cause.message,
        "hint": cause.hint,
        "suggestion": cause.examples[0].finding.suggestion,
        "pages": cause.pages,
        "inputs": cause.inputs,
        "blocks": cause.blocks,
        "blocked_pages": {name: cause.blocked_pages[name] for name in cause.blocks},
        "findings": cause.findings,
        "fixable": cause.fixable,
        "origin": cause.origin and cause.origin._asdict(),
        "pattern": cause.shown_pattern(),
        "examples": [
            {"input": example.page} | finding_json(example.finding, example.page) for example in cause.examples
        ],
    }


def _stale_json(entry: StaleEntry) -> dict[str, Any]:
    return {
        "input": entry.input,
        "page": entry.key,
        "cause": entry.label,
        "severity": entry.severity,
        "count": entry.findings,
    }


def _totals_json(summary: Summary, causes: list[Cause]) -> dict[str, Any]:
    by_code: Counter[str] = Counter()
    for cause in causes:
        by_code[cause.key.code] += cause.findings
    totals: dict[str, Any] = {
        "pages": summary.pages,
        "unreadable": summary.unreadable,
        "without_data": summary.without_data,
        **{severity: summary.by_severity[severity] for severity in SEVERITIES},
        "fixable": summary.fixable,
        "by_code": by_code,
        "features": [{"name": name} | vars(tally) for name, tally in summary.ranked_features()],
    }
    if baseline := summary.baseline:
        totals["baseline"] = {"known": baseline.known, "mended": baseline.fixed, "new_pages": baseline.new_pages}
    return totals


class JsonWriter(Writer):
    def _start(self) -> None:
        self._separator = ""
        self._site: list[dict[str, Any]] = []
        self._write('{"pages": [\n')

    def add(self, entry: Entry) -> None:
        if entry.is_from_site_rules:
            if not self._only_summary:
                self._site += [{"input": entry.name} | finding_json(each, entry.name) for each in entry.findings]
        elif entry.error is not None or not self._only_summary:
            self._write(self._separator + dumps(entry_json(entry), indent=2))
            self._separator = ",\n"

    def finish(self, summary: Summary) -> None:
        causes = summary.causes.ranked()
        rest = {
            "site": self._site,
            "conforms": summary.conforms,
            "summary": _totals_json(summary, causes),
            "causes": [_cause_json(cause) for cause in causes],
        }
        if summary.baseline:
            rest["stale"] = [_stale_json(each) for each in summary.baseline.stale]
        if summary.features:
            rest["note"] = DISCLAIMER
        self._write(f"\n]{further_members(rest)}\n")


def further_members(members: dict[str, Any]) -> str:
    """The end of a JSON object whose start, with at least one member, has been written already."""
    return "," + dumps(members, indent=2).removeprefix("{")
