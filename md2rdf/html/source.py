"""A page's source text, and where its lines, tags and attributes are. It is decoded only when a place is wanted."""

import io
import re
from bisect import bisect_right
from codecs import BOM_UTF8
from functools import cached_property
from typing import NamedTuple

from md2rdf.core.encodings import decoded
from md2rdf.core.errors import SourceError
from md2rdf.core.spans import Extent, Position, Span, Within
from md2rdf.html.tree import parser_named

SCRIPT_END = re.compile("</script", re.IGNORECASE)

_SAMPLE_SIZE = 1024
_LEAST_SEARCHED = 16_384
_LINE_END = re.compile("\n")
_CONTROL = re.compile("[\\0-\\x08\\x0b\\x0e-\\x1a\\x1c-\\x1f]")
_MARKUP_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[A-Za-z!?]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# https://html.spec.whatwg.org/multipage/parsing.html#tag-name-state
_TAG_NAME = re.compile(r"<([A-Za-z][^\t\n\f />]*)")
_ATTRIBUTE = re.compile(
    r"""[\t\n\f /]*+ (?P<name> [^>][^\t\n\f />=]* )
        (?: [\t\n\f ]* = [\t\n\f ]* (?: "(?P<double>[^"]*)" | '(?P<single>[^']*)' | (?P<bare>[^\t\n\f >]*) ) )?""",
    re.VERBOSE,
)
_TAG_END = re.compile(r"[\t\n\f /]*>")
_QUOTES = {"double": '"', "single": "'", "bare": ""}


class Attribute(NamedTuple):
    start: int
    value_start: int
    value_end: int
    quote: str | None
    """Empty for a value without quotes, and None where the name stands alone."""

    @property
    def end(self) -> int:
        return self.value_end + len(self.quote or "")


class StartTag(NamedTuple):
    name: str
    start: int
    end: int
    attributes: dict[str, Attribute]
    """By name in lower case. Where a name is repeated, the first attribute counts."""


class _Lines(NamedTuple):
    """The lines that have been found so far. Most findings are near the top of a long page."""

    starts: list[int]
    searched_to: int

    def extended(self, text: str) -> "_Lines":
        end = self.searched_to + max(_LEAST_SEARCHED, self.searched_to // 4)
        return _Lines([*self.starts, *map(re.Match.end, _LINE_END.finditer(text, self.searched_to, end))], end)


class SourceText:
    def __init__(self, html: bytes | str, encoding: str | None, parser: str, *, is_xml: bool = False) -> None:
        self._parser = parser
        self.is_xml = is_xml
        self.html = html
        self.encoding = encoding
        self._start_tags: dict[Position, StartTag | None] = {}
        self._lines = _Lines([0], 0)

    @cached_property
    def text(self) -> str:
        """The text that the parser's lines and columns count in."""
        text = self.html if isinstance(self.html, str) else decoded(self.html, self.encoding)
        return io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True) if "\r" in text else text

    @cached_property
    def utf8(self) -> bytes:
        """For a quick search. Where these are the page's own bytes, its lines end as they were written."""
        if isinstance(self.html, bytes) and (self.encoding or "").lower() == "utf-8":
            return self.html.removeprefix(BOM_UTF8)
        return self.text.encode()

    def _line_starts(self, *, to_line: int = 0, to_offset: int = 0) -> list[int]:
        lines = self._lines
        while (len(lines.starts) < to_line or lines.searched_to < to_offset) and lines.searched_to < len(self.text):
            lines = self._lines = lines.extended(self.text)
        return lines.starts

    def offset(self, position: Position) -> int:
        starts = self._line_starts(to_line=position[0])
        return starts[min(position[0], len(starts)) - 1] + position[1]

    def position(self, offset: int) -> Position:
        starts = self._line_starts(to_offset=offset)
        line = bisect_right(starts, offset)
        return line, offset - starts[line - 1]

    def line_span(self, line: int) -> tuple[int, int]:
        starts = self._line_starts(to_line=line + 1)
        return self.offset((line, 0)), starts[line] - 1 if line < len(starts) else len(self.text)

    def span(self, extent: Extent) -> Span:
        (line, column), (end_line, end_column) = self.position(extent.start), self.position(extent.end)
        return Span(line, column + 1, end_line, end_column + 1)

    def extent(self, span: Span) -> Extent:
        return Extent(self.offset((span.line, span.column - 1)), self.offset((span.end_line, span.end_column - 1)))

    def start_tag(self, position: Position) -> StartTag | None:
        if position not in self._start_tags:
            self._start_tags[position] = start_tag_at(self.text, self.offset(position))
        return self._start_tags[position]

    def content(self, position: Position) -> Extent | None:
        """What stands between the tags of the element that starts here."""
        if not (tag := self.start_tag(position)):
            return None
        end = self.text.find("<", tag.end)
        if self.text[end : end + len(tag.name) + 3].lower() == f"</{tag.name}>":
            return Extent(tag.end, end, Within.ELEMENT)
        return self._contents.get(position)

    @cached_property
    def _contents(self) -> dict[Position, Extent]:
        """Only the parser can tell where an element with markup inside ends, so this costs a second parse."""
        return parser_named(self._parser).property_contents(self.text)


def start_tag_at(text: str, start: int) -> StartTag | None:
    """The parser can give these places too, but only by parsing the whole page again."""
    if not (name := _TAG_NAME.match(text, start)):
        return None
    attributes: dict[str, Attribute] = {}
    at = name.end()
    while found := _ATTRIBUTE.match(text, at):
        at, form = found.end(), found.lastgroup or ""
        value_start, value_end = found.span(form) if form in _QUOTES else (at, at)
        attribute = Attribute(found.start("name"), value_start, value_end, _QUOTES.get(form))
        attributes.setdefault(found["name"].lower(), attribute)
    end = _TAG_END.match(text, at)
    return StartTag(name[1].lower(), start, end.end(), attributes) if end else None


def first_characters(html: bytes | str) -> str:
    """The ASCII characters at the start of the input, which are enough to tell its format."""
    start = html[:1000]
    return start if isinstance(start, str) else start.replace(b"\0", b"").decode("ascii", "ignore")


def without_surrogates(text: str) -> str:
    """Half of a surrogate pair cannot be written in any encoding."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def refuse_binary(data: bytes, encoding: str | None) -> None:
    """A parser takes any bytes for a page, so a picture or a PDF would pass as a page without data."""
    if _MARKUP_START.match(data, 0, _SAMPLE_SIZE):
        return
    start = decoded(data[:_SAMPLE_SIZE], encoding)
    if start.startswith("%PDF-") or len(_CONTROL.findall(start)) > max(2, len(start) // 50):
        raise SourceError(
            "binary data, not an HTML page; if it is text in UTF-32, or in UTF-16 without a byte-order mark, "
            "save it as UTF-8"
        )
