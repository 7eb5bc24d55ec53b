"""The report as SARIF 2.1.0, within what GitHub's code scanning takes.

https://docs.oasis-open.org/sarif/sarif/v2.1.0/
https://docs.github.com/en/code-security/reference/code-scanning/sarif-files/sarif-support
"""

import os
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import quote

from md2rdf.audit.entries import RENDERED_NOTE, Entry
from md2rdf.audit.labels import label_of
from md2rdf.audit.paths import PagePaths
from md2rdf.audit.summary import Summary
from md2rdf.core.findings import SEVERITIES, Finding, Rule, TemplateLine, details_of, with_hint
from md2rdf.core.jsontext import dumps
from md2rdf.core.spans import Span
from md2rdf.core.version import __version__
from md2rdf.core.wording import counted
from md2rdf.report.json import further_members
from md2rdf.report.recommendations import with_recommendations_joined
from md2rdf.report.writer import Writer
from md2rdf.sources.signatures import is_remote
from md2rdf.validation.rules.catalogue import RULES

MOST_RESULTS = 5_000  # GitHub keeps no more, and rejects a file with over 25,000
_LONGEST_DESCRIPTION = 1_000
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_PROBLEM_SEVERITIES = {"error": "error", "warning": "warning", "info": "recommendation"}
_WHOLE_PAGE = Span(1, 1, 1, 1)

_Json: TypeAlias = dict[str, Any]


class SarifWriter(Writer):
    """Holds the results back until the end, because only then is it known which are the most severe."""

    def _start(self) -> None:
        self._results: dict[str, list[str]] = {severity: [] for severity in SEVERITIES}
        self._in_templates: dict[tuple[TemplateLine, str], tuple[Finding, dict[str, None]]] = {}
        self._count = 0
        self._notifications: list[_Json] = []

    def add(self, entry: Entry) -> None:
        uri = _uri(entry.name)
        if entry.error and len(self._notifications) < MOST_RESULTS:
            self._notifications.append(_notification("error", entry.error) | {"locations": [_location(uri, None)]})
        occurrences: Counter[str] = Counter()
        for finding in with_recommendations_joined(entry.findings):
            label = label_of(finding)
            if origin := details_of(finding).origin:
                self._in_templates.setdefault((origin, label), (finding, {}))[1][entry.name] = None
                continue
            self._count += 1
            occurrences[label] += 1
            if len(results := self._results[finding.severity]) < MOST_RESULTS:
                results.append(
                    dumps(_result(finding, entry, uri, _fingerprint(entry.path.key, label, occurrences[label])))
                )

    def _add_template_results(self) -> None:
        """One result stands for all the pages, and comes before those of single pages."""
        occurrences: Counter[tuple[str, str]] = Counter()
        for (origin, label), (finding, pages) in sorted(self._in_templates.items(), key=lambda pair: pair[0]):
            self._count += 1
            uri = _uri(origin.input)
            occurrences[uri, label] += 1
            fingerprint = _fingerprint(uri, label, occurrences[uri, label])
            result = _template_result(finding, list(pages), uri, origin.line, fingerprint)
            self._results[finding.severity].insert(0, dumps(result))

    def finish(self, summary: Summary) -> None:
        self._add_template_results()
        results = [result for severity in SEVERITIES for result in self._results[severity]][:MOST_RESULTS]
        if self._count > len(results):
            self.left_out = (
                f"SARIF holds the {len(results):,} most severe results, which is all that GitHub keeps; "
                f"{counted(self._count - len(results), 'result')} left out"
            )
            self._notifications.append(_notification("warning", self.left_out))
        rules = [_rule(RULES[code]) for code in sorted({cause.code for cause in summary.causes.ranked()})]
        invocation = {"executionSuccessful": not summary.unreadable, "toolExecutionNotifications": self._notifications}
        rest = {
            "tool": {"driver": {"name": "md2rdf", "version": __version__, "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "invocations": [invocation],
        }
        self._write(f'{{"$schema": "{_SCHEMA}",\n"version": "2.1.0",\n"runs": [{{"results": [\n')
        self._write(",\n".join(results) + "\n]" + further_members(rest) + "]}\n")


def _bare_result(finding: Finding, remark: str, location: _Json, fingerprint: str) -> _Json:
    message = with_hint(finding.message, finding.hint) + (f"; try: {finding.suggestion}" if finding.suggestion else "")
    return {
        "ruleId": finding.code,
        "level": _LEVELS[finding.severity],
        "message": _message(message + remark),
        "locations": [location],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def _template_result(finding: Finding, pages: list[str], uri: str, line: int, fingerprint: str) -> _Json:
    """`finding` is the one on the first page. Its fix is left out, since that would edit the built page."""
    location = {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}}
    remark = f" (on {counted(len(pages), 'page')}, such as {pages[0]}; probably from this line)"
    page = {"id": 1, "message": _message("the built page")} | _location(_uri(pages[0]), finding.span or _WHOLE_PAGE)
    return _bare_result(finding, remark, location, fingerprint) | {"relatedLocations": [page]}


def _result(finding: Finding, entry: Entry, uri: str, fingerprint: str) -> _Json:
    remark = f" (on {entry.name})" if is_remote(entry.name) else ""  # GitHub has no file to show for a URL
    if entry.rendered:
        remark += f" ({RENDERED_NOTE})"
    result = _bare_result(finding, remark, _location(uri, finding.span or _WHOLE_PAGE), fingerprint)
    if finding.related:
        result["relatedLocations"] = [
            {"id": number, "message": _message(each.message)}
            | _location(_uri(each.input) if each.input else uri, each.span or _WHOLE_PAGE)
            for number, each in enumerate(finding.related, 1)
        ]
    if finding.edits and entry.is_plain_file:
        replacements = [
            {"deletedRegion": _region(span), "insertedContent": {"text": text}} for span, text in finding.edits
        ]
        change = {"artifactLocation": {"uri": uri}, "replacements": replacements}
        result["fixes"] = [{"description": _message("What md2rdf validate --fix does"), "artifactChanges": [change]}]
    return result


def _fingerprint(path: str, label: str, occurrence: int) -> str:
    """How GitHub knows an alert again. It depends on no line and no value, so that an edit keeps the alert."""
    digest = sha256(f"{path}\n{label}".encode(errors="backslashreplace")).hexdigest()
    return f"{digest[:16]}:{occurrence}"


def _location(uri: str, span: Span | None) -> _Json:
    return {"physicalLocation": {"artifactLocation": {"uri": uri}} | ({"region": _region(span)} if span else {})}


def _region(span: Span) -> _Json:
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), span, strict=True))


def _rule(rule: Rule) -> _Json:
    examples = f"Wrong:\n\n```html\n{rule.shown_wrong()}\n```\n\nRight:\n\n```html\n{rule.right}\n```\n"
    return {
        "id": rule.code,
        "shortDescription": {"text": rule.reason.partition(". ")[0].rstrip(".") + "."},
        "fullDescription": {"text": rule.description()[:_LONGEST_DESCRIPTION]},
        "help": {"text": rule.explanation(), "markdown": f"{rule.description().replace('<', '&lt;')}\n\n{examples}"},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": {"problem.severity": _PROBLEM_SEVERITIES[rule.severity]},
    }


def _notification(level: str, text: str) -> _Json:
    return {"level": level, "message": _message(text)}


def _message(text: str) -> _Json:
    """SARIF reads brackets as a link and braces as a placeholder."""
    for special, escaped in (("\\", "\\\\"), ("[", "\\["), ("]", "\\]"), ("{", "{{"), ("}", "}}")):
        text = text.replace(special, escaped)
    return {"text": text}


def _uri(name: str) -> str:
    """Relative to the working folder. GitHub rejects a whole file for one http URI, so a URL becomes host/path."""
    if is_remote(name):
        return quote(PagePaths(()).of(name).key_with_site.lstrip("/"), errors="backslashreplace")
    path = Path(os.path.abspath(name))  # noqa: PTH100 (keeps links)
    if path.is_relative_to(Path.cwd()):
        return quote(os.fsencode(path.relative_to(Path.cwd()).as_posix()))
    typed = Path(os.path.normpath(name))
    return typed.as_uri() if typed.is_absolute() else quote(os.fsencode(typed.as_posix()))
