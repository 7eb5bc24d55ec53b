"""Reading one page: `read_page` parses it, runs the readers and gives a `PageRecord`.

The higher layers work on that record, and `Page` wraps it for users.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from hashlib import sha256

from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding
from md2rdf.core.input_formats import PAGE_FORMATS
from md2rdf.core.limits import WithinRecursionLimit
from md2rdf.core.options import Options
from md2rdf.core.rules.json_text import BROKEN_JSON, REPAIRED_JSON
from md2rdf.core.rules.jsonld import EMPTY_BLOCK
from md2rdf.core.rules.page import NO_DATA, TRUNCATED_PAGE
from md2rdf.html.diagnostics import Diagnostic, findings_of
from md2rdf.html.document import Document
from md2rdf.html.local_files import Address, LocalFile
from md2rdf.html.locations import at_character
from md2rdf.html.tree import Sought
from md2rdf.html.urls import Urls
from md2rdf.pages.source_facts import SourceFacts
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.provenance import provenance
from md2rdf.rdf.skolem import skolem_iri, skolemized, under_base
from md2rdf.rdf.terms import Literal, Statement
from md2rdf.syntaxes.sink import Sink
from md2rdf.syntaxes.table import SYNTAXES, read_syntaxes, sought_by
from md2rdf.vocab.context import unified

_NO_FACTS = SourceFacts()

_SCRIPT_TAG = re.compile("<(?P<end>/)?script", re.IGNORECASE)


class PageRecord:
    """All that reading one page gave: its document, its graph as written and as asked for, and its diagnostics."""

    def __init__(self, document: Document, options: Options, facts: SourceFacts = _NO_FACTS) -> None:
        self.facts = facts
        self.document = document
        self.options = options
        address = document.address
        self.url = document.url or (address.typed_path if isinstance(address, LocalFile) else None)
        """The page's name in tables and reports: its URL, else its file's path.

        To read it again, use `document.address`.
        """
        self.source = document.source
        sink = Sink(document, options)
        with WithinRecursionLimit():
            _read(sink)
        if facts.truncated:
            _report_truncation(document, facts.truncated)
        if not sink.statements and not sink.items:
            document.diagnostics.append(_no_data(document, options))
        document.end_reading()
        self.items = sink.items
        self.clean_reads_otherwise = sink.clean_reads_otherwise or facts.clean_triples is not None
        """Whether `clean` mode must read the page again, because its readers repair something that this mode's left."""
        self.blank_labels = sink.labels_in("file") if facts.shares_blank_nodes else {}
        """For one graph of a file of quads, the label that each blank node has in that file."""
        self._unresolved_ids = sink.labels_in("id")
        self._as_read = Graph(
            document.name or _name_by_content(document.source.html),
            _with_own_ids(sink.statements, document.urls),
            document.urls.own_iri if isinstance(address, LocalFile) else None,
            sink.relative_ids(),
        )
        self._diagnostics_as_read = len(document.diagnostics)
        self.graph = self._graph_for_options(sink)
        """The statements that the options ask for: cleaned, merged, skolemized, with provenance."""
        self.diagnostics = tuple(document.diagnostics)

    @property
    def former_canonical_name(self) -> str | None:
        """The name that release 0.1 gave this file's graph under `--base canonical`. An old store may hold it."""
        is_file = isinstance(self.document.address, LocalFile)
        return self.document.url if is_file and self.options.canonical else None

    @cached_property
    def findings(self) -> Sequence[Finding]:
        return findings_of(self.diagnostics, self.source)

    @property
    def written(self) -> Graph:
        """The statements as the page wrote them, before cleaning, merging and provenance."""
        return self._plain_reading._as_read if self._plain_reading else self._as_read

    @property
    def written_diagnostics(self) -> Sequence[Diagnostic]:
        """The diagnostics that go with `written`."""
        if self._plain_reading:
            return self._plain_reading.diagnostics
        return self.diagnostics[: self._diagnostics_as_read]

    @cached_property
    def cleaned(self) -> Graph:
        """The page's statements in `clean` mode, unmerged, whatever mode it was read in."""
        return self._clean_reading.cleaned if self._clean_reading else self._clean(keep_language=False)

    @cached_property
    def lasting_iris(self) -> Mapping[int, str]:
        """The IRI that `--skolemize` gives each blank node of `graph`, whether or not it is set."""
        from md2rdf.things.lasting_names import lasting_iris, matching_nodes

        graph, base = self._as_read, self.options.skolem_base
        plain = self._read_again("plain") if self.options.mode == "w3c" else self._plain_reading
        if plain is None:
            return lasting_iris(graph, self._unresolved_ids, graph.name, base)
        # Plain mode's reading decides, so that an item has one IRI in all modes. Nodes that it lacks are named apart.
        unmatched = lasting_iris(graph, self._unresolved_ids, f"{graph.name} {self.options.mode}", base)
        return unmatched | {
            node: plain.lasting_iris[match] for node, match in matching_nodes(graph, plain._as_read).items()
        }

    @property
    def written_lasting_iris(self) -> Mapping[int, str]:
        """`lasting_iris` for `written`, whose blank nodes have other numbers if it comes from a second reading."""
        return (self._plain_reading or self).lasting_iris

    @property
    def cleaned_lasting_iris(self) -> Mapping[int, str]:
        """`lasting_iris` for `cleaned`, whose blank nodes have other numbers if it comes from a second reading."""
        return (self._clean_reading or self).lasting_iris

    def _clean(self, *, keep_language: bool) -> Graph:
        from md2rdf.clean.steps import clean

        batch, graph = self.facts.batch, self._as_read
        if batch and batch.is_clean:
            return graph
        if batch and batch.hints:
            self.document.languages.of_page = batch.hints.language
            graph = graph.with_statements(list(batch.hints.restored(graph.statements)))
        # Cleaning turns more text into IRIs, so the page's own ids are looked for again.
        statements = clean(graph, self.document, keep_language=keep_language)
        return self._as_read.with_statements(_with_own_ids(statements, self.document.urls))

    @cached_property
    def _clean_reading(self) -> "PageRecord | None":
        """The page read again in `clean` mode, where this mode's statements cannot simply be cleaned."""
        mode, batch = self.options.mode, self.facts.batch
        must_read = mode == "w3c" or (mode == "plain" and self.clean_reads_otherwise)
        return self._read_again("clean") if must_read and not (batch and batch.is_clean) else None

    @cached_property
    def _plain_reading(self) -> "PageRecord | None":
        """The page read again in `plain` mode, where `clean` mode's readers have repaired something. That is rare."""
        return self._read_again("plain") if self.options.mode == "clean" and self.clean_reads_otherwise else None

    def _read_again(self, mode: str) -> "PageRecord":
        return self.read_with(
            replace(self.options, mode=mode, merge=False, provenance=False, skolemize=False, keep_language=False)
        )

    def read_with(self, options: Options) -> "PageRecord":
        """The same page, read with other options."""
        if options == self.options:
            return self
        record = read_page(self.source.html, self.document.address, options, self.facts)
        record.document.release_tree()
        return record

    def _graph_for_options(self, sink: Sink) -> Graph:
        graph = self._as_read
        if self.options.mode == "clean":
            graph = self._clean(keep_language=True) if self.options.keep_language else self.cleaned
        if self.options.merge:
            from md2rdf.clean.steps import clean
            from md2rdf.things.merging import merge

            # `self.cleaned` may come from a second reading, whose blank nodes have other numbers.
            is_clean = self.options.mode == "clean"
            cleaned = self.cleaned if is_clean else graph.with_statements(clean(graph, self.document))
            graph = merge(graph, cleaned, self.document.limits, self.document.diagnostics)
        if self.options.skolemize:
            graph = skolemized(graph, self.lasting_iris)
        if self.options.skolem_base and self.document.format not in PAGE_FORMATS:  # it may be our own output
            graph = under_base(graph, self.options.skolem_base)
        if self.options.provenance:
            lasting_node = partial(skolem_iri, self.options.skolem_base, graph.name, "provenance")
            new_node = lasting_node if self.options.skolemize else lambda *_: sink.blank()
            described = provenance(graph, new_node, self.document.budget)
            graph = Graph(graph.name, [*graph.statements, *described])
        return graph


def read_page(html: bytes | str, address: Address, options: Options, facts: SourceFacts = _NO_FACTS) -> PageRecord:
    if options.mode == "clean" and facts.batch and facts.clean_triples is not None:
        html, facts = facts.clean_triples, facts._replace(batch=facts.batch._replace(is_clean=True, hints=None))
    # Only plain mode may parse less than the whole page. In w3c mode nearly any element may give a triple, and in clean
    # mode things look at the page's headings too.
    may_stop_early = options.mode == "plain" and not options.canonical
    sought = sought_by(options.syntaxes) if may_stop_early else None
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


def _report_truncation(document: Document, reason: str) -> None:
    """Reports that the page is truncated, and drops the diagnostics of a JSON-LD block that the cut broke."""
    source = document.source
    last = next(reversed(list(_SCRIPT_TAG.finditer(source.text))), None)
    cut_block = source.position(last.start()) if last and not last["end"] else None

    def is_from_cut(diagnostic: Diagnostic) -> bool:
        if not cut_block or diagnostic.rule not in (BROKEN_JSON, EMPTY_BLOCK, REPAIRED_JSON) or not diagnostic.location:
            return False
        return (diagnostic.location.position() or cut_block) >= cut_block

    document.diagnostics[:] = [diagnostic for diagnostic in document.diagnostics if not is_from_cut(diagnostic)]
    end = at_character(source.position(max(len(source.text) - 1, 0)))
    document.diagnostics.report(TRUNCATED_PAGE, end, f"the page is truncated ({reason}); what came before was read")


def _with_own_ids(statements: Sequence[Statement], urls: Urls) -> Sequence[Statement]:
    """Makes one node of a saved page's `#product` and the same id written in full. See html/local_files.py."""
    own_ids = urls.other_spellings()
    return list(_with_ids_replaced(statements, own_ids)) if own_ids else statements


def _with_ids_replaced(statements: Sequence[Statement], own_ids: Mapping[str, str]) -> Iterator[Statement]:
    for statement in statements:
        subject, _, value, _, _, _ = statement
        if isinstance(subject, str) and subject in own_ids:
            statement = statement._replace(subject=own_ids[subject])
        # A link such as href="#brand" is still text where the page states no URL.
        spelling = value.text if isinstance(value, Literal) and value.text[:1] == "#" else value
        if isinstance(spelling, str) and spelling in own_ids and _names_a_thing(statement):
            statement = statement._replace(object=own_ids[spelling])
        yield statement


def _names_a_thing(statement: Statement) -> bool:
    """False for `url` and similar properties, whose value is a web address even where a thing has it as its id."""
    if statement.written is None:
        return True
    from md2rdf.things.names import short_name, takes_things

    return takes_things(short_name(unified(statement.predicate)))


def _no_data(document: Document, options: Options) -> Diagnostic:
    if document.format not in PAGE_FORMATS:
        return Diagnostic(NO_DATA, None, "no structured data: the file has no triples")
    if any(diagnostic.rule.severity != "info" for diagnostic in document.diagnostics):
        reason, hint = "the page has markup that could not be used", "md2rdf validate shows where"
    elif document.stated.refresh_references():
        return Diagnostic(NO_DATA, None, "no structured data; the page only redirects to another")
    else:
        has_read_all = len(options.syntaxes) == len(SYNTAXES)
        others = "" if has_read_all else "be in another syntax, "
        reason = f"it may {others}be added by a script, or this may be a consent or bot-check page"
        hint = "try --render always" if has_read_all else "try convert --syntax all, or --render always"
    message = f"no structured data ({', '.join(options.syntaxes)}); {reason}"
    return Diagnostic(NO_DATA, None, message, hint=hint, hint_is_for_command=True)
