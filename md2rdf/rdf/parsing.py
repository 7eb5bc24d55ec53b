"""Turtle, TriG, N-Triples, N-Quads and RDF/XML, read by Oxigraph. It fetches nothing and keeps lexical forms."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import pyoxigraph as ox

from md2rdf.core.errors import SourceError, cause
from md2rdf.core.limits import Limits, too_deep
from md2rdf.html.xml import fault_in
from md2rdf.rdf.terms import RDF

_FORMATS = {
    "turtle": ox.RdfFormat.TURTLE,
    "trig": ox.RdfFormat.TRIG,
    "nt": ox.RdfFormat.N_TRIPLES,
    "nq": ox.RdfFormat.N_QUADS,
    "xml": ox.RdfFormat.RDF_XML,
}
_XML_DECLARATION = re.compile(r"\A<\?xml[^>\n]*>")
_LANGUAGE = re.compile(r"""(?:["']@|xml:lang=["'])([A-Za-z0-9-]+)""")
# It passes over strings, IRIs, comments and escapes. A string need not end, so that no text is searched twice.
_NEXT_BRACKET = re.compile(
    r"""(?: [^][()"'<\#\\]++ | \\.? | \#[^\r\n]*+ | <[^<>\ ]*+
          | "{3}(?:[^"\\]++|\\.|"(?!""))*+"{0,3} | "(?:[^"\\]++|\\.)*+"?
          | '{3}(?:[^'\\]++|\\.|'(?!''))*+'{0,3} | '(?:[^'\\]++|\\.)*+'? )*+
        ([][()]?)""",
    re.VERBOSE | re.DOTALL,
)
# Triple terms are refused in any case, but thousands inside one another would first overflow Oxigraph's stack.
_MOST_TRIPLE_TERMS = 500
_NO_TRIPLE_TERMS = "it has RDF 1.2's triple terms or text directions, which md2rdf does not read"


class QuadAt(NamedTuple):
    quad: ox.Quad
    line: int
    """The line on which the quad's object ends."""
    language: str | None
    """The object's language tag as the file wrote it. Oxigraph puts tags in lower case."""


def quads_in(text: str, format: str, base: str | None, limits: Limits) -> Iterator[QuadAt]:
    if format == "xml":
        with _as_source_errors(format):
            text = _checked_xml(text, limits)
    elif format in ("turtle", "trig"):
        _check_turtle_depth(text, limits)
    yield from streamed_quads(io.StringIO(text, newline=""), format, base)


def streamed_quads(pieces: Iterable[str], format: str, base: str | None) -> Iterator[QuadAt]:
    """Parses text that comes in pieces, each of which ends at the end of a line. `QuadAt.line` then counts pieces."""
    stream: Any = _PieceByPieceStream(pieces)
    with _as_source_errors(format):
        for quad in ox.parse(stream, _FORMATS[format], base_iri=base):
            value = quad.object
            if isinstance(value, ox.Triple) or (isinstance(value, ox.Literal) and value.direction):
                raise SyntaxError(_NO_TRIPLE_TERMS)
            stream.start_next_statement()
            language = value.language if isinstance(value, ox.Literal) else None
            yield QuadAt(quad, stream.pieces_read, language and stream.spellings.get(language, language))


@contextmanager
def _as_source_errors(format: str) -> Iterator[None]:
    try:
        yield
    except (SyntaxError, ValueError, OSError) as error:
        reason = error.msg if isinstance(error, SyntaxError) else cause(error)
        line, column = (error.lineno, error.offset) if isinstance(error, SyntaxError) else (None, None)
        message = f"cannot be read as {_FORMATS[format].name}: {reason[:300]}"
        raise SourceError(message, line=line, column=column) from error


def _check_turtle_depth(text: str, limits: Limits) -> None:
    """Oxigraph gives flat triples, so the nesting of `[ ]` and `( )` is counted in the text."""
    depth = 0
    for found in _NEXT_BRACKET.finditer(text):
        depth += 1 if found[1] in ("[", "(") else -1
        if depth > limits.depth:
            raise too_deep(limits)


class _XmlDepth:
    """Counts the RDF/XML nodes that are open. Elements for nodes and for properties alternate."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._open = [(0, True)]
        """For each open element, the depth in nodes, and whether its children are nodes."""

    def start(self, name: str, attributes: dict[str, str]) -> None:
        depth, is_node = self._open[-1]
        if len(self._open) == 1 and name.rpartition(":")[2] == "RDF":
            is_node = False
        elif any(key.endswith("parseType") and value == "Resource" for key, value in attributes.items()):
            is_node = True  # a property that stands for its value's node too
        if depth + is_node > self._limits.depth:
            raise too_deep(self._limits)
        self._open.append((depth + is_node, not is_node))

    def end(self, name: str) -> None:
        self._open.pop()


def _checked_xml(text: str, limits: Limits) -> str:
    """Checks that the XML is well formed, since Oxigraph accepts a truncated file.

    The XML declaration is removed, since the text is decoded already and Oxigraph refuses any encoding but UTF-8.
    """
    depth = _XmlDepth(limits)
    if fault := fault_in(text, depth.start, depth.end):
        line = fault.position[0]
        raise SyntaxError(f"line {line}: {fault.reason}", (None, line, None, None))
    if RDF not in text:
        raise SyntaxError("this is some other XML")
    return _XML_DECLARATION.sub("", text)


class _PieceByPieceStream:
    """A binary stream that hands the parser one piece at a time, and counts the pieces.

    The parser reports no positions. But it asks for more only when it has used all that it has, so the count says where
    it is.
    """

    def __init__(self, pieces: Iterable[str]) -> None:
        self.pieces_read = 0
        self.spellings: dict[str, str] = {}
        """The language tags seen so far, by their lower-case form."""
        self._pieces = iter(pieces)
        self._unread = io.BytesIO()
        self._triple_terms_in_piece = self._triple_terms_in_statement = 0

    def start_next_statement(self) -> None:
        self._triple_terms_in_statement = self._triple_terms_in_piece

    def read(self, size: int = -1) -> bytes:
        if data := self._unread.read(size):
            return data
        piece = next(self._pieces, "")
        self.pieces_read += bool(piece)
        self._triple_terms_in_piece = piece.count("<<(")
        self._triple_terms_in_statement += self._triple_terms_in_piece
        if self._triple_terms_in_statement > _MOST_TRIPLE_TERMS:
            raise SyntaxError(_NO_TRIPLE_TERMS)
        if "@" in piece or "xml:lang" in piece:
            self.spellings |= {tag.lower(): tag for tag in _LANGUAGE.findall(piece)}
        self._unread = io.BytesIO(piece.encode())
        return self._unread.read(size)
