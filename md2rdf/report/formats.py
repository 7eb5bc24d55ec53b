"""The report formats. A new one is a module and a row here; the choices, suffixes and media types follow from it."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from md2rdf.audit.diff.differences import Differences
    from md2rdf.report.writer import Write, Writer


class ReportFormat(NamedTuple):
    media_type: str
    suffixes: tuple[str, ...]
    writer_name: str
    """`module.Class` in this package. It is imported on first use, to keep start-up fast."""
    has_causes: bool = True
    is_shacl: bool = False
    """Whether its entries must come from `checked_entry(..., for_shacl=True)`, which costs more."""

    def writer(self, write: "Write", *, colour: bool = False, only_summary: bool = False) -> "Writer":
        module, _, name = self.writer_name.partition(".")
        writer: type[Writer] = getattr(import_module(f"md2rdf.report.{module}"), name)
        return writer(write, colour=colour, only_summary=only_summary)


ReportFormatName: TypeAlias = Literal["json", "text", "sarif", "html", "turtle", "csv"]
REPORT_FORMATS = {
    "json": ReportFormat("application/json", (".json",), "json.JsonWriter"),
    "text": ReportFormat("text/plain", (), "text.TextWriter"),
    "sarif": ReportFormat("application/sarif+json", (".sarif",), "sarif.SarifWriter", has_causes=False),
    "html": ReportFormat("text/html", (".html", ".htm"), "html.HtmlWriter"),
    "turtle": ReportFormat("text/turtle", (".ttl", ".turtle"), "shacl.ShaclWriter", has_causes=False, is_shacl=True),
    "csv": ReportFormat("text/csv", (".csv",), "csv.CsvWriter"),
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
