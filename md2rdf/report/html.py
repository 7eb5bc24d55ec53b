"""The report as one HTML file that needs no script and loads nothing."""

import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import jinja2

from md2rdf.core.findings import counted, printable
from md2rdf.core.rules.catalogue import RULES
from md2rdf.core.version import __version__
from md2rdf.report.entries import RENDERED_NOTE, Entry, Summary, Write
from md2rdf.validation.features import DISCLAIMER

_GROUPS = {
    "unreadable": "Could not be read",
    "error": "Pages with errors",
    "warning": "Pages with warnings",
    "fine": "Pages with no error or warning",
}
_MOST_OPEN = 10
_MOST_LINKS = 50


class HtmlWriter:
    """The summary comes first but is known last, so the pages wait in temporary files, one for each group."""

    def __init__(self, write: Write) -> None:
        self._write = write
        environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
        )
        environment.filters["printable"] = printable
        environment.globals |= {"counted": counted, "rules": RULES, "rendered_note": RENDERED_NOTE}
        self._parts: Any = environment.get_template("report.html").module
        self._spools = {group: tempfile.TemporaryFile("w+", encoding="utf-8") for group in _GROUPS}  # noqa: SIM115
        self._counts = dict.fromkeys(_GROUPS, 0)
        self._links: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)

    def add(self, entry: Entry) -> None:
        findings = entry.findings
        severities = [finding.severity for finding in findings]
        group = "unreadable" if entry.error else next((each for each in _GROUPS if each in severities), "fine")
        self._counts[group] += 1
        number = sum(self._counts.values())
        for code in {finding.code for finding in findings}:
            if len(self._links[code]) < _MOST_LINKS:
                self._links[code].append((number, entry.name))
        is_open = number == 1 or (group != "fine" and self._counts[group] <= _MOST_OPEN)
        self._spools[group].write(self._parts.page(entry, findings, severities, number, is_open))

    def finish(self, summary: Summary) -> None:
        self._write(self._parts.head(summary, self._links))
        for group, title in _GROUPS.items():
            with self._spools[group] as spool:
                if self._counts[group] and sum(self._counts.values()) > 1:
                    self._write(self._parts.group(title, self._counts[group]))
                spool.seek(0)
                while chunk := spool.read(1 << 16):
                    self._write(chunk)
        self._write(self._parts.foot(__version__, DISCLAIMER if summary.has_features else ""))
