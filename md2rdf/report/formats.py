"""The report formats. A new one is a module and a row here."""

from collections.abc import Callable
from typing import NamedTuple

from md2rdf.report.entries import Write, Writer
from md2rdf.report.html import HtmlWriter
from md2rdf.report.json import JsonWriter
from md2rdf.report.sarif import SarifWriter
from md2rdf.report.shacl import ShaclWriter
from md2rdf.report.text import TextWriter


class ReportFormat(NamedTuple):
    media_type: str
    writer: Callable[[Write], Writer]


REPORT_FORMATS = {
    "json": ReportFormat("application/json", JsonWriter),
    "text": ReportFormat("text/plain", TextWriter),
    "sarif": ReportFormat("application/sarif+json", SarifWriter),
    "html": ReportFormat("text/html", HtmlWriter),
    "turtle": ReportFormat("text/turtle", ShaclWriter),
}
