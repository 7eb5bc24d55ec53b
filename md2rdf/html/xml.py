"""XHTML as a tree, and the checks on any XML. It uses expat, since turbohtml's XML mode gives no places."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from html.entities import name2codepoint
from typing import NamedTuple
from xml.parsers import expat

from md2rdf.core.encodings import is_web_label
from md2rdf.core.errors import LimitError
from md2rdf.core.spans import Position
from md2rdf.html.plain_tree import PlainElement, PlainTree

_MOST_OPEN_ELEMENTS = 500
_LONGEST_ENTITY = 10_000
_ENTITY = re.compile("&([^&;#]+);")
_PREDEFINED = ("amp", "apos", "gt", "lt", "quot")


class IllFormed(NamedTuple):
    reason: str
    position: Position


def declared_encoding(data: bytes) -> str | None:
    """The encoding that the XML declaration names. UTF-16 is ignored, since the declaration was read as ASCII."""
    named: list[str | None] = []
    parser = expat.ParserCreate("iso-8859-1")
    parser.XmlDeclHandler = lambda version, encoding, standalone: named.append(encoding)
    with suppress(expat.ExpatError):
        parser.Parse(data[:1024], False)
    label = next(iter(named), None)
    return label if label and is_web_label(label) and not label.lower().startswith("utf-16") else None


def fault_in(
    text: str, on_start: Callable[[str, dict[str, str]], object], on_end: Callable[[str], object]
) -> IllFormed | None:
    """Why the XML is not well formed. The functions are called at the start and the end of each element."""
    parser = _new_parser()
    parser.StartElementHandler, parser.EndElementHandler = on_start, on_end
    return _parse(parser, text)


def xhtml_tree(text: str, encoding: str | None, *, places: bool) -> PlainTree | IllFormed:
    builder = _Builder(places)
    return _parse(builder.parser, text) or PlainTree(builder.elements, encoding)


def _parse(parser: "expat.XMLParserType", text: str) -> IllFormed | None:
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        return IllFormed(expat.ErrorString(error.code), (error.lineno, error.offset))
    except _RefusedError as error:
        return IllFormed(str(error), (parser.CurrentLineNumber, parser.CurrentColumnNumber))
    return None


class _RefusedError(Exception):
    pass


def _new_parser() -> "expat.XMLParserType":
    """A parser that reads no external entity, and refuses one that expands beyond a limit."""
    parser = expat.ParserCreate("utf-8")
    sizes: dict[str, int] = {}

    def declare(name: str, is_parameter: bool, value: str | None, *where: str | None) -> None:
        if value is None:
            raise _RefusedError(f"the entity {name} is in another file, which is not read")
        sizes[name] = len(value) + sum(sizes.get(inner, 0) for inner in _ENTITY.findall(value))
        if sizes[name] > _LONGEST_ENTITY:
            raise _RefusedError(f"the entity {name} is longer than {_LONGEST_ENTITY:,} characters")

    def undefined(name: str, is_parameter: bool) -> None:
        raise _RefusedError("undefined entity")

    def stand_in_for_dtd(context: str | None, *where: str | None) -> int:
        return parser.ExternalEntityParserCreate(context).Parse(_xhtml_entities(), True)

    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.EntityDeclHandler = declare
    parser.SkippedEntityHandler = undefined
    parser.ExternalEntityRefHandler = stand_in_for_dtd
    return parser


@cache
def _xhtml_entities() -> str:
    return "".join(f'<!ENTITY {name} "&#{code};">' for name, code in name2codepoint.items() if name not in _PREDEFINED)


class _Builder:
    def __init__(self, places: bool) -> None:
        self.elements: list[PlainElement] = []
        self._open: list[PlainElement] = []
        self._templates = 0
        self._places = places
        self.parser = _new_parser()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        # Places in JSON-LD count from the start of the script, so spaces stand in for the CDATA markers.
        self.parser.StartCdataSectionHandler = lambda: self._pad_script("<![CDATA[")
        self.parser.EndCdataSectionHandler = lambda: self._pad_script("]]>")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) >= _MOST_OPEN_ELEMENTS:
            raise LimitError(f"elements nest deeper than {_MOST_OPEN_ELEMENTS}, the limit for XHTML")
        if "xml:lang" in attributes:
            attributes["lang"] = attributes["xml:lang"]
        position = (self.parser.CurrentLineNumber, self.parser.CurrentColumnNumber) if self._places else None
        parent = self._open[-1] if self._open else None
        element = PlainElement(name.rpartition(":")[2], attributes, parent, position)
        if not self._templates:
            self.elements.append(element)
            if parent:
                parent.content.append(element)
        self._open.append(element)
        if element.tag == "template":
            self._templates += 1

    def _end(self, name: str) -> None:
        if self._open.pop().tag == "template":
            self._templates -= 1

    def _text(self, text: str) -> None:
        if not self._templates:
            self._open[-1].content.append(text)

    def _pad_script(self, delimiter: str) -> None:
        if self._open[-1].tag == "script":
            self._text(" " * len(delimiter))
