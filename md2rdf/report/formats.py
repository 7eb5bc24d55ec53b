"""The report formats. A new one is a module and a row here; the choices, suffixes and media types follow from it."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from md2rdf.report.entries import Write, Writer


class ReportFormat(NamedTuple):
    media_type: str
    suffixes: tuple[str, ...]
    writer_name: str
    """A module of this package and its class, which loads only when it is wanted."""

    def writer(self, write: "Write") -> "Writer":
        module, _, name = self.writer_name.partition(".")
        writer: Writer = getattr(import_module(f"md2rdf.report.{module}"), name)(write)
        return writer


REPORT_FORMATS = {
    "json": ReportFormat("application/json", (".json",), "json.JsonWriter"),
    "text": ReportFormat("text/plain", (), "text.TextWriter"),
    "sarif": ReportFormat("application/sarif+json", (".sarif",), "sarif.SarifWriter"),
    "html": ReportFormat("text/html", (".html", ".htm"), "html.HtmlWriter"),
    "turtle": ReportFormat("text/turtle", (".ttl", ".turtle"), "shacl.ShaclWriter"),
}
