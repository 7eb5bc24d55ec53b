"""The report for a spreadsheet: one finding a row, or with --summary one cause a row."""

import csv
import io
from collections.abc import Iterable

from md2rdf.audit.entries import Entry
from md2rdf.audit.summary import Summary
from md2rdf.core.wording import printable
from md2rdf.report.writer import Writer, web_url
from md2rdf.tables.text import inert

_LONGEST_CELL = 2_000  # a value may be a whole article
_FINDING = "line column severity code type property value message suggestion fixable hint".split()
_CAUSE = "pattern pages findings severity code type property message suggestion example hint".split()


class CsvWriter(Writer):
    """An input that could not be read has a row too, as an error with no code."""

    def _start(self) -> None:
        self._columns = (*_CAUSE, "url") if self._only_summary else ("page", *_FINDING, "url")
        self._urls: dict[str, str | None] = {}
        self._write_row({name: name for name in self._columns})

    def add(self, entry: Entry) -> None:
        page = {"page": entry.name, "url": web_url(entry)}
        if entry.error is not None:
            message = f"could not be read: {entry.error}"
            self._write_row(page | {"example": entry.name, "severity": "error", "message": message})
        if self._only_summary:
            self._urls[entry.name] = page["url"]
        else:
            for finding in entry.findings:
                self._write_row(page | {name: getattr(finding, name) for name in _FINDING})

    def finish(self, summary: Summary) -> None:
        if not self._only_summary:
            return
        for cause in summary.causes.ranked():
            page, finding, _ = cause.examples[0]
            counts = {"pattern": cause.shown_pattern(), "pages": cause.pages, "findings": cause.findings}
            wording = {"message": cause.message, "hint": cause.hint, "suggestion": finding.suggestion}
            self._write_row(cause.key._asdict() | counts | wording | {"example": page, "url": self._urls[page]})

    def _write_row(self, row: dict[str, object]) -> None:
        self._write(csv_line(row.get(name) for name in self._columns))


def csv_line(values: Iterable[object], longest_cell: int = _LONGEST_CELL) -> str:
    """One row, with no cell that a spreadsheet would run as a formula."""
    line = io.StringIO()
    csv.writer(line).writerow(_cell(value, longest_cell) for value in values)
    return line.getvalue()


def _cell(value: object, longest: int) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    return inert(printable(value[:longest])) if isinstance(value, str) else value
