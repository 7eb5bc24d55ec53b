"""HTML and options in, a `Page` out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from md2rdf.core import iris
from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding, findings_of, quote
from md2rdf.core.limits import Limits, WithinRecursionLimit
from md2rdf.core.options import DEFAULT_PARSER, DEFAULT_SYNTAXES, SYNTAXES, Options, StrPath, checked_options
from md2rdf.core.rules.page import NO_DATA
from md2rdf.html.document import Document
from md2rdf.html.source import SourceText
from md2rdf.microdata.items import Item
from md2rdf.rdf.formats import format_named
from md2rdf.rdf.ntriples import PageGraph
from md2rdf.rdf.provenance import provenance
from md2rdf.rdf.terms import Statement
from md2rdf.syntaxes.sink import Sink
from md2rdf.syntaxes.table import read_syntaxes

if TYPE_CHECKING:
    import rdflib


class Page:
    """What one page says. `extract` and `read` make these."""

    url: str | None
    """The page's address, where it is known."""
    items: Sequence[Item]
    """The top-level Microdata items."""

    def __init__(self, sink: Sink, statements: list[Statement]) -> None:
        self.url = sink.document.url
        self.items = sink.items
        self._notices = sink.document.notices
        self._statements = statements
        self._source: SourceText = sink.document.source
        self._options = sink.options

    @cached_property
    def findings(self) -> Sequence[Finding]:
        """What reading dropped, repaired or noticed, in page order."""
        return findings_of(self._notices)

    def graph(self) -> "rdflib.Graph":
        """The page's triples, with every lexical form as it is."""
        import rdflib

        from md2rdf.rdf.rdflib_terms import add_to

        return add_to(rdflib.Graph(bind_namespaces="core"), self._graph)

    def serialize(self, format: str = "turtle") -> str:
        """The page's triples as `turtle`, `json-ld`, `nt`, `nq`, `trig` or `xml`."""
        return format_named(format).write(self._graph)

    def __repr__(self) -> str:
        return f"<Page {self.url or 'without a URL'}: {len(self._statements)} statements>"

    @cached_property
    def _graph(self) -> PageGraph:
        if self.url:
            return PageGraph(self.url, self._statements)
        html = self._source.html
        digest = sha256(html if isinstance(html, bytes) else html.encode()).hexdigest()
        return PageGraph(f"urn:md2rdf:page:{digest[:32]}", self._statements)

    def _as_written(self) -> "Page":
        """This page without what cleaning, merging and provenance change."""
        options = self._options
        if options.mode != "clean" and not options.merge and not options.provenance:
            return self
        mode = "w3c" if options.mode == "w3c" else "plain"
        return read_page(self._source.html, self.url, replace(options, mode=mode, merge=False, provenance=False))


def extract(
    html: bytes | str,
    base: str | None = None,
    *,
    mode: str = "plain",
    syntaxes: Iterable[str] = DEFAULT_SYNTAXES,
    parser: str = DEFAULT_PARSER,
    encoding: str | None = None,
    registry: StrPath | None = None,
    contexts: Mapping[str, StrPath | Mapping[str, Any]] | None = None,
    limits: Limits | None = None,
    provenance: bool = False,
    merge: bool = False,
) -> Page:
    """Read the structured data in `html`, which is the page itself and never a path or a URL.

    `base` is the page's URL. Give bytes where you have them, so that the parser finds the encoding.
    docs/python.md describes each keyword.
    """
    options = checked_options(
        mode=mode,
        syntaxes=syntaxes,
        parser=parser,
        encoding=encoding,
        registry=registry,
        contexts=contexts,
        limits=limits,
        provenance=provenance,
        merge=merge,
    )
    return read_page(html, checked_base(base), options)


def checked_base(base: str | None) -> str | None:
    if not base:
        return None
    if url := iris.resolve(str(base), None):
        return url
    raise UsageError(f"the base {quote(str(base))} is not an absolute URL, such as https://example.org/page")


def read_page(html: bytes | str, url: str | None, options: Options) -> Page:
    return page_of(parse(html, url, options), options)


def parse(html: bytes | str, url: str | None, options: Options) -> Document:
    if isinstance(html, bytearray | memoryview):
        html = bytes(html)
    if not isinstance(html, bytes | str):
        raise UsageError(f"expected HTML as bytes or str, not {type(html).__name__}; md2rdf.read takes paths and URLs")
    return Document(html, url, options)


def page_of(document: Document, options: Options) -> Page:
    sink = Sink(document, options)
    with WithinRecursionLimit():
        read_syntaxes(sink)
    if not sink.statements and not sink.items:
        document.report(NO_DATA, None, _why_no_data(document, options))
    return Page(sink, _refined(sink))


def _refined(sink: Sink) -> list[Statement]:
    options, statements = sink.options, sink.statements
    if options.mode == "clean":
        from md2rdf.clean.steps import clean

        statements = clean(statements, sink.document)
    if options.merge:
        from md2rdf.clean.merging import merge

        statements = merge(statements, sink.document)
    if options.provenance:
        statements = statements + provenance(statements, sink.blank, sink.document.budget)
    return statements


def _why_no_data(document: Document, options: Options) -> str:
    found = f"no structured data ({', '.join(options.syntaxes)})"
    if any(rule.severity != "info" for rule, *_ in document.notices):
        return f"{found}; the page has markup that could not be used, and md2rdf validate shows where"
    others = "" if options.syntaxes == SYNTAXES else "be in another syntax (convert --syntax all), "
    return f"{found}; it may {others}be added by a script (--render always), or this may be a consent or bot-check page"
