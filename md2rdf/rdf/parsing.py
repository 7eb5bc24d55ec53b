"""Turtle, TriG, N-Triples, N-Quads and RDF/XML, read by Oxigraph. It fetches nothing and keeps lexical forms."""

import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyoxigraph as ox

from md2rdf.core.errors import SourceError, cause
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
# Triple terms are refused in any case, but thousands inside one another would first overflow Oxigraph's stack.
_MOST_TRIPLE_TERMS = 500
_NO_TRIPLE_TERMS = "it has RDF 1.2's triple terms or text directions, which md2rdf does not read"


class QuadAt(NamedTuple):
    quad: ox.Quad
    line: int
    """Where its object ends."""
    language: str | None
    """Its object's, as the file spells it. Oxigraph puts it in lower case."""


def quads_in(text: str, format: str, base: str | None) -> Iterator[QuadAt]:
    syntax = _FORMATS[format]
    try:
        if format == "xml":
            text = _checked_xml(text)
        if text.count("<<(") > _MOST_TRIPLE_TERMS:
            raise SyntaxError(_NO_TRIPLE_TERMS)
        spellings = {tag.lower(): tag for tag in _LANGUAGE.findall(text)}
        lines: Any = _LineByLine(text.encode())
        for quad in ox.parse(lines, syntax, base_iri=base):
            value = quad.object
            if isinstance(value, ox.Triple) or (isinstance(value, ox.Literal) and value.direction):
                raise SyntaxError(_NO_TRIPLE_TERMS)
            language = value.language if isinstance(value, ox.Literal) else None
            yield QuadAt(quad, lines.number, language and spellings.get(language, language))
    except (SyntaxError, ValueError, OSError) as error:
        reason = error.msg if isinstance(error, SyntaxError) else cause(error)
        raise SourceError(f"cannot be read as {syntax.name}: {reason[:300]}") from error


def _checked_xml(text: str) -> str:
    """Oxigraph takes a file that ends too soon, and refuses a declaration of any encoding but UTF-8."""
    if fault := fault_in(text):
        raise SyntaxError(f"line {fault.position[0]}: {fault.reason}")
    if RDF not in text:
        raise SyntaxError("this is some other XML")
    return _XML_DECLARATION.sub("", text)


class _LineByLine(io.BytesIO):
    """The parser gives no places, but it asks for more only when it has used all that it has."""

    number = 0
    _at_line_start = True

    def read(self, size: int | None = -1) -> bytes:
        piece = self.readline(size)
        if piece and self._at_line_start:
            self.number += 1
        self._at_line_start = piece.endswith(b"\n")
        return piece
