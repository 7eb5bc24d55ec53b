"""The report formats. A new one is a module and a row here; the choices, suffixes and media types follow from it."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from md2rdf.core.errors import UsageError

if TYPE_CHECKING:
    from md2rdf.audit.diff.differences import Differences
    from md2rdf.audit.entries import Entry
    from md2rdf.audit.summary import Summary
    from md2rdf.report.writer import Write, Writer


class ReportFormat(NamedTuple):
    media_type: str
    suffixes: tuple[str, ...]
    writer_name: str
    """`module.Class` in this package. It is imported on first use, to keep start-up fast."""
    has_causes: bool = True
    is_shacl: bool = False
    """Whether its entries must come from `checked_entry(..., for_shacl=True)`, which costs more."""
    has_title: bool = False

    def writer(
        self,
        write: "Write",
        *,
        colour: bool = False,
        only_summary: bool = False,
        notes: bool = False,
        title: str | None = None,
    ) -> "Writer":
        if title and not self.has_title:
            raise UsageError("only the html and markdown reports have a title")
        module, _, name = self.writer_name.partition(".")
        writer: type[Writer] = getattr(import_module(f"md2rdf.report.{module}"), name)
        return writer(write, colour=colour, only_summary=only_summary, notes=notes, title=title)

    def serialize(self, entries: Iterable["Entry"], summary: "Summary", title: str | None) -> str:
        parts: list[str] = []
        writer = self.writer(parts.append, title=title)
        for entry in entries:
            writer.add(entry)
        writer.finish(summary)
        return "".join(parts)


ReportFormatName: TypeAlias = Literal["json", "text", "sarif", "html", "turtle", "csv", "markdown"]
REPORT_FORMATS = {
    "json": ReportFormat("application/json", (".json",), "json.JsonWriter"),
    "text": ReportFormat("text/plain", (), "text.TextWriter"),
    "sarif": ReportFormat("application/sarif+json", (".sarif",), "sarif.SarifWriter", has_causes=False),
    "html": ReportFormat("text/html", (".html", ".htm"), "html.HtmlWriter", has_title=True),
    "turtle": ReportFormat("text/turtle", (".ttl", ".turtle"), "shacl.ShaclWriter", has_causes=False, is_shacl=True),
    "csv": ReportFormat("text/csv", (".csv",), "csv.CsvWriter"),
    "markdown": ReportFormat("text/markdown", (".md", ".markdown"), "markdown.MarkdownWriter", has_title=True),
}


class DiffFormat(NamedTuple):
    suffixes: tuple[str, ...]
    function_name: str
    """The function in `report/changes.py` that writes it."""

    def parts(self, differences: "Differences", *, colour: bool) -> Iterator[str]:
        yield from getattr(import_module("md2rdf.report.changes"), self.function_name)(differences, colour)


DIFF_FORMATS = {
    "text": DiffFormat((), "changes_text"),
    "json": DiffFormat((".json",), "changes_json"),
    "csv": DiffFormat((".csv",), "changes_csv"),
}
