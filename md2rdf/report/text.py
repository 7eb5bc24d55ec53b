"""The report as a compiler would give it."""

from rich.cells import cell_len

from md2rdf.core.findings import Finding, printable
from md2rdf.report.entries import RENDERED_NOTE, Entry, Summary, Write
from md2rdf.validation.features import DISCLAIMER

_STYLES = {"error": "1;31", "warning": "1;33", "info": "1;36", "good": "32", "bold": "1", "faint": "2"}


class TextWriter:
    def __init__(self, write: Write, *, colour: bool = False) -> None:
        self._write = write
        self._colour = colour

    def add(self, entry: Entry) -> None:
        name = printable(entry.name)
        if entry.rendered and entry.findings:
            self._write(f"{name}: {RENDERED_NOTE}\n\n")
        for finding in entry.findings:
            self._write(self._finding(name, finding, entry))
        if entry.features:
            self._write(self._styled(f"Rich results for {name}\n", "bold"))
            for feature in entry.features:
                verdict = "has what it requires" if feature.ready else "lacks " + "; ".join(feature.missing_required)
                self._write(
                    f"  {feature.name}: {self._styled(printable(verdict), 'good' if feature.ready else 'error')}\n"
                )
            self._write("\n")

    def _finding(self, name: str, finding: Finding, entry: Entry) -> str:
        place = f"{name}:{finding.line}:{finding.column}" if finding.line else name
        label = self._styled(f"{finding.severity}[{finding.code}]", finding.severity)
        lines = [f"{self._styled(place, 'bold')}: {label}: {printable(finding.message)}"]
        gutter = " " * max(4, len(str(finding.line)))
        if excerpt := entry.excerpt(finding):
            carets = self._styled("^" * max(1, cell_len(excerpt.marked)), finding.severity)
            lines.append(f"{self._styled(f'{finding.line:>4} |', 'faint')} {''.join(excerpt)}")
            lines.append(f"{gutter} {self._styled('|', 'faint')} {' ' * cell_len(excerpt.before)}{carets}")
        if finding.suggestion:
            lines.append(
                f"{gutter} {self._styled('=', 'faint')} try: {self._styled(printable(finding.suggestion), 'good')}"
            )
        return "\n".join(lines) + "\n\n"

    def finish(self, summary: Summary) -> None:
        rows = summary.rows()
        self._write(self._styled(summary.sentence(), "bold") + "\n")
        for severity, code, count in rows:
            self._write(f"{count:>7,}  {self._styled(f'{severity:<7}', severity)}  {code}\n")
        if rows:
            self._write(self._styled(f"For the reason and an example: md2rdf explain {rows[0][1]}", "faint") + "\n")
        if summary.has_features:
            self._write(self._styled(DISCLAIMER, "faint") + "\n")

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._colour else text
