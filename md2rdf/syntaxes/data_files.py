"""Inputs that are data and nothing else: JSON-LD, and RDF's other formats."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from md2rdf.core import iris
from md2rdf.core.encodings import decoded
from md2rdf.core.errors import SourceError
from md2rdf.core.findings import details_of, with_hint
from md2rdf.core.rules.page import GRAPHS_JOINED
from md2rdf.core.spans import Extent, Position
from md2rdf.html.document import Document
from md2rdf.html.source import SourceText
from md2rdf.rdf.terms import RDF_TYPE, Literal, Term, typed
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.reader import read_block
from md2rdf.syntaxes.sink import Sink

if TYPE_CHECKING:
    from md2rdf.rdf.parsing import QuadAt

# A longer line is not searched, or a file of one line would be read again for each finding.
_LONGEST_SEARCHED_LINE = 5000


def read_data_file(sink: Sink) -> None:
    document = sink.document
    if document.format == "json-ld":
        read_block(Block(document.source.text, (1, 0), document), sink)
        if not sink.statements and _is_only_a_context(document.source.text):
            return
    else:
        _read_quads(sink)
    problem = next((diagnostic.finding() for diagnostic in document.diagnostics if diagnostic.location), None)
    if problem and not sink.statements:  # a page would go on without one bad block, but this file has nothing else
        place = f"line {problem.line}, column {problem.column}: " if problem.line else ""
        message = f"cannot be read as JSON-LD: {place}{problem.message}"
        if details_of(problem).hint_is_for_command:
            raise SourceError(message, command_hint=problem.hint, line=problem.line, column=problem.column)
        raise SourceError(with_hint(message, problem.hint), line=problem.line, column=problem.column)


def _is_only_a_context(text: str) -> bool:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return False
    return isinstance(value, dict) and value.keys() == {"@context"}


class _LineAddress(NamedTuple):
    line: int
    name: str
    value: str
    """`name` and `value` are the words to look for on that line."""


class _LineOrigin(NamedTuple):
    syntax: str
    source: SourceText
    is_prose: bool = False

    def position(self, address: _LineAddress | None, of_name: bool) -> Position | None:
        extent = self.extent(address, of_name, self.source)
        return extent and self.source.position(extent.start)

    def extent(self, address: _LineAddress | None, of_name: bool, source: SourceText) -> Extent | None:
        """Where the name or value is, if its line has it exactly once. Otherwise the whole line."""
        if address is None:
            return None
        start, end = source.line_span(address.line)
        if end - start > _LONGEST_SEARCHED_LINE:
            return None
        line, word = source.text[start:end], address.name if of_name else address.value
        found = list(re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", line)) if word and word in line else []
        if len(found) == 1:
            return Extent(start + found[0].start(), start + found[0].end())
        return Extent(end - len(line.lstrip()), end)


def quads_of(document: Document) -> "Iterator[QuadAt]":
    """The quads of a data file. Each of their IRIs must go through `document.urls.restore`."""
    from md2rdf.rdf.parsing import quads_in

    source = document.source
    if document.format == "xml":
        text = source.text
    else:  # unlike XML and HTML, Turtle keeps a carriage return inside a literal
        text = source.html if isinstance(source.html, str) else decoded(source.html, source.encoding)
    return quads_in(text, document.format, document.urls.parser_base, document.limits)


def _read_quads(sink: Sink) -> None:
    import pyoxigraph as ox

    def term(given: Any, language: str | None = None) -> Any:
        if isinstance(given, ox.Literal):
            return Literal(given.value, None, language) if language else typed(given.value, term(given.datatype))
        return sink.labelled("file", given.value) if isinstance(given, ox.BlankNode) else restore(given.value)

    document = sink.document
    restore = document.urls.restore
    origin = _LineOrigin(document.format, document.source)
    graphs = set()
    for quad, line, language in quads_of(document):
        graphs.add(quad.graph_name)
        predicate, value = restore(quad.predicate.value), term(quad.object, language)
        address = (
            _LineAddress(line, iris.local_name(predicate), _word_for(predicate, value)) if sink.options.places else None
        )
        sink.add(term(quad.subject), predicate, value, origin, address, value.text if type(value) is Literal else None)
    if len(graphs) > 1:
        message = f"{len(graphs):,} graphs are read as one page, without their names; as a file, each is a page"
        document.diagnostics.report(GRAPHS_JOINED, None, message)


def _word_for(predicate: str, value: Term) -> str:
    if isinstance(value, str):
        return iris.local_name(value) if predicate == RDF_TYPE else value
    return value.text if isinstance(value, Literal) else ""
