"""All that reading one page gave. The layers pass this openly, and `Page` wraps it for users."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import sha256

from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding
from md2rdf.core.input_formats import PAGE_FORMATS
from md2rdf.core.limits import WithinRecursionLimit
from md2rdf.core.options import Options
from md2rdf.core.rules.page import NO_DATA
from md2rdf.html.diagnostics import findings_of
from md2rdf.html.document import Document
from md2rdf.html.local_files import Address, LocalFile
from md2rdf.html.tree import Sought
from md2rdf.pages.own_ids import with_own_ids
from md2rdf.pages.source_facts import SourceFacts
from md2rdf.pages.truncation import report_truncation
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.provenance import provenance
from md2rdf.syntaxes.sink import Sink
from md2rdf.syntaxes.table import SYNTAXES, read_syntaxes, sought_by

_NO_FACTS = SourceFacts()


class PageRecord:
    def __init__(self, document: Document, options: Options, facts: SourceFacts = _NO_FACTS) -> None:
        self.facts = facts
        self.document = document
        self.options = options
        address = document.address
        self.url = document.url or (address.typed_path if isinstance(address, LocalFile) else None)
        """What tables and reports call the page: its URL, else its file's path. To read it again, use its address."""
        self.source = document.source
        sink = Sink(document, options)
        with WithinRecursionLimit():
            _read(sink)
        document.end_reading()
        if facts.truncated:
            report_truncation(document, facts.truncated)
        if not sink.statements and not sink.items:
            document.diagnostics.report(NO_DATA, None, _why_no_data(document, options))
        self.items = sink.items
        self.clean_reads_otherwise = sink.clean_reads_otherwise or facts.clean_triples is not None
        """Whether `clean` mode needs a reading of its own, and cannot start from these statements."""
        self.blank_labels = sink.labels_in("file") if facts.shares_blank_nodes else {}
        """The label that each blank node has in the file that this graph is from."""
        self._as_read = Graph(
            document.name or _name_by_content(document.source.html),
            with_own_ids(sink.statements, document.urls),
            document.urls.own_iri if isinstance(address, LocalFile) else None,
            sink.relative_ids(),
        )
        self._diagnostics_as_read = len(document.diagnostics)
        self.graph = self._refined(sink)
        """The statements that the options ask for: cleaned, merged, with provenance."""
        self.diagnostics = tuple(document.diagnostics)

    @property
    def former_canonical_name(self) -> str | None:
        """What release 0.1 named this file's graph with `--base canonical`. Today that may name a fetched page."""
        is_file = isinstance(self.document.address, LocalFile)
        return self.document.url if is_file and self.options.canonical else None

    @cached_property
    def findings(self) -> Sequence[Finding]:
        return findings_of(self.diagnostics, self.source)

    @property
    def written(self) -> Graph:
        """What the page says, without what cleaning, merging and provenance change."""
        return self._plain._as_read if self._plain else self._as_read

    @property
    def written_findings(self) -> Sequence[Finding]:
        """The findings that go with `written`."""
        if self._plain:
            return self._plain.findings
        if self._diagnostics_as_read == len(self.diagnostics):
            return self.findings
        return findings_of(self.diagnostics[: self._diagnostics_as_read], self.source)

    @cached_property
    def cleaned(self) -> Graph:
        """What the page means: its statements in `clean` mode, unmerged, whatever mode it was read in."""
        from md2rdf.clean.steps import clean

        batch, graph = self.facts.batch, self._as_read
        if batch and batch.is_clean:
            return graph
        if self.options.mode == "w3c" or (self.options.mode == "plain" and self.clean_reads_otherwise):
            return self._read_again("clean").cleaned
        if batch and batch.hints:
            self.document.languages.of_page = batch.hints.language
            graph = graph.with_statements(list(batch.hints.restored(graph.statements)))
        statements = clean(graph, self.document)  # this makes IRIs of more text, so ids are respelled again
        return self._as_read.with_statements(with_own_ids(statements, self.document.urls))

    @cached_property
    def _plain(self) -> "PageRecord | None":
        """Only for the rare page that `clean` mode's readers mend as they go."""
        return self._read_again("plain") if self.options.mode == "clean" and self.clean_reads_otherwise else None

    def _read_again(self, mode: str) -> "PageRecord":
        return self.read_with(replace(self.options, mode=mode, merge=False, provenance=False))

    def read_with(self, options: Options) -> "PageRecord":
        """The same page as these options read it."""
        if options == self.options:
            return self
        record = read_page(self.source.html, self.document.address, options, self.facts)
        record.document.release_tree()
        return record

    def _refined(self, sink: Sink) -> Graph:
        graph = self.cleaned if self.options.mode == "clean" else self._as_read
        if self.options.merge:
            from md2rdf.clean.merging import merge

            graph = merge(graph, self.document.diagnostics)
        if self.options.provenance:
            described = provenance(graph.statements, sink.blank, self.document.budget)
            graph = Graph(graph.name, [*graph.statements, *described])
        return graph


def read_page(html: bytes | str, address: Address, options: Options, facts: SourceFacts = _NO_FACTS) -> PageRecord:
    if options.mode == "clean" and facts.batch and facts.clean_triples is not None:
        html, facts = facts.clean_triples, facts._replace(batch=facts.batch._replace(is_clean=True, hints=None))
    # In w3c mode nearly any element may give a triple, and things in clean mode look at the page's headings too.
    sought = sought_by(options.syntaxes) if options.mode == "plain" and not options.canonical else None
    return PageRecord(parse(html, address, options, sought), options, facts)


def parse(html: bytes | str, address: Address, options: Options, sought: Sought | None = None) -> Document:
    if isinstance(html, bytearray | memoryview):
        html = bytes(html)
    if not isinstance(html, bytes | str):
        raise UsageError(f"expected HTML as bytes or str, not {type(html).__name__}; md2rdf.read takes paths and URLs")
    return Document(html, address, options, sought)


def _read(sink: Sink) -> None:
    if sink.document.format in PAGE_FORMATS:
        read_syntaxes(sink)
    else:
        from md2rdf.syntaxes.data_files import read_data_file

        read_data_file(sink)


def _name_by_content(html: bytes | str) -> str:
    digest = sha256(html if isinstance(html, bytes) else html.encode()).hexdigest()
    return f"urn:md2rdf:page:{digest[:32]}"


def _why_no_data(document: Document, options: Options) -> str:
    if document.format not in PAGE_FORMATS:
        return "no structured data: the file has no triples"
    found = f"no structured data ({', '.join(options.syntaxes)})"
    if any(diagnostic.rule.severity != "info" for diagnostic in document.diagnostics):
        return f"{found}; the page has markup that could not be used, and md2rdf validate shows where"
    others = "" if len(options.syntaxes) == len(SYNTAXES) else "be in another syntax (convert --syntax all), "
    return f"{found}; it may {others}be added by a script (--render always), or this may be a consent or bot-check page"
