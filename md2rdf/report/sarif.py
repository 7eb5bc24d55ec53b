"""The report as SARIF 2.1.0: https://docs.oasis-open.org/sarif/sarif/v2.1.0/"""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from md2rdf.core import iris
from md2rdf.core.findings import Finding, Rule
from md2rdf.core.jsontext import dumps
from md2rdf.core.rules.catalogue import RULES
from md2rdf.core.version import __version__
from md2rdf.report.entries import RENDERED_NOTE, Entry, Summary, Write

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


class SarifWriter:
    def __init__(self, write: Write) -> None:
        self._write = write
        self._separator = ""
        self._unreadable: list[dict[str, Any]] = []
        write(f'{{"$schema": "{_SCHEMA}",\n"version": "2.1.0",\n"runs": [{{"results": [\n')

    def add(self, entry: Entry) -> None:
        artifact = {"artifactLocation": {"uri": _uri(entry.name)}}
        if entry.error:
            notice = {"level": "error", "message": {"text": _text(entry.error)}}
            self._unreadable.append(notice | {"locations": [{"physicalLocation": artifact}]})
        for finding in entry.findings:
            self._write(self._separator + dumps(_result(finding, artifact, entry.rendered)))
            self._separator = ",\n"

    def finish(self, summary: Summary) -> None:
        rules = [_rule(RULES[code]) for code in sorted(summary.pages_by_code)]
        rest = {
            "tool": {"driver": {"name": "md2rdf", "version": __version__, "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "invocations": [
                {"executionSuccessful": not self._unreadable, "toolExecutionNotifications": self._unreadable}
            ],
        }
        self._write("\n]," + dumps(rest, indent=2)[1:] + "]}\n")


def _result(finding: Finding, artifact: dict[str, Any], rendered: bool) -> dict[str, Any]:
    message = finding.message + (f"; try: {finding.suggestion}" if finding.suggestion else "")
    corners = ("startLine", "startColumn", "endLine", "endColumn")
    region = {"region": dict(zip(corners, finding.span, strict=True))} if finding.span else {}
    return {
        "ruleId": finding.code,
        "level": _LEVELS[finding.severity],
        "message": {"text": _text(message) + (f" ({RENDERED_NOTE})" if rendered else "")},
        "locations": [{"physicalLocation": artifact | region}],
    }


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.code,
        "shortDescription": {"text": rule.reason.partition(". ")[0].rstrip(".") + "."},
        "fullDescription": {"text": rule.reason},
        "help": {"text": _text(rule.explanation())},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _text(text: str) -> str:
    """SARIF reads brackets as a link and braces as a placeholder."""
    return text.replace("[", "\\[").replace("]", "\\]").replace("{", "{{").replace("}", "}}")


def _uri(name: str) -> str:
    """A path relative to the working folder where it lies inside, which is what code hosts expect."""
    if "://" in name and (url := iris.absolute(name)):
        return quote(url, safe=":/?#[]@!$&'()*+,;=%")
    path = Path(name).absolute()
    return (
        quote(os.fsencode(path.relative_to(Path.cwd()).as_posix()))
        if path.is_relative_to(Path.cwd())
        else path.as_uri()
    )
