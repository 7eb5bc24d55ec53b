"""The report as JSON."""

from dataclasses import asdict
from typing import Any

from md2rdf.core.findings import finding_json
from md2rdf.core.jsontext import dumps
from md2rdf.report.entries import Entry, Summary, Write
from md2rdf.validation.features import DISCLAIMER


def entry_json(entry: Entry) -> dict[str, Any]:
    findings = entry.findings
    return {
        "input": entry.name,
        "url": entry.url,
        "conforms": entry.error is None and all(finding.severity != "error" for finding in findings),
        "error": entry.error,
        "rendered": entry.rendered,
        "findings": [finding_json(finding) for finding in findings],
        "features": [{**asdict(feature), "ready": feature.ready} for feature in entry.features],
    }


class JsonWriter:
    def __init__(self, write: Write) -> None:
        self._write = write
        self._separator = ""
        write('{"pages": [\n')

    def add(self, entry: Entry) -> None:
        self._write(self._separator + dumps(entry_json(entry), indent=2))
        self._separator = ",\n"

    def finish(self, summary: Summary) -> None:
        totals = {
            "pages": summary.pages,
            "unreadable": summary.unreadable,
            **{severity: summary.by_severity[severity] for severity in ("error", "warning", "info")},
            "by_code": {code: sum(n for _, same, n in summary.rows() if same == code) for _, code, _ in summary.rows()},
        }
        rest = {"conforms": not (totals["error"] or summary.unreadable), "summary": totals}
        self._write("\n]," + dumps(rest | ({"note": DISCLAIMER} if summary.has_features else {}), indent=2)[1:] + "\n")
