"""Where in a page a name or a value stands.

A reader stores only a cheap address with each statement. The exact text is worked out when a finding needs it.
"""

import json
import re
from html import unescape
from typing import Any, NamedTuple, Protocol

from md2rdf.core.spans import Extent, Position, Within
from md2rdf.html.source import SourceText

_REFERENCE = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[A-Za-z][A-Za-z0-9]{0,31};)")
_JSON_ESCAPE = re.compile(r"""\\u[dD][89abAB][0-9a-fA-F]{2}\\u[0-9a-fA-F]{4}|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt]""")
_TOKEN = re.compile("[^ \t\n\r\f]+")


class Origin(Protocol):
    """The markup that statements came from. Each kind has addresses of its own: a position, or a path through JSON."""

    @property
    def syntax(self) -> str: ...

    @property
    def is_prose(self) -> bool:
        """Whether values are text that people read in the page, and so follow its language's habits."""

    def position(self, address: Any, of_name: bool) -> Position | None:
        """What a finding gives as its line and column: the start of a tag, or of a JSON key or value."""

    def extent(self, address: Any, of_name: bool, source: SourceText) -> Extent | None:
        """The exact text of the name or the value."""


class Location(NamedTuple):
    origin: Origin
    address: Any
    of_name: bool = False
    word: str | None = None
    """Narrows the text to this word, such as the term at the end of a URL."""

    def position(self) -> Position | None:
        return self.origin.position(self.address, self.of_name)

    def extent(self, source: SourceText) -> Extent | None:
        whole = self.origin.extent(self.address, self.of_name, source)
        if whole is None or not self.word or whole.within is Within.MARKUP:
            return whole
        # If the word is not found, the whole text counts as markup, which no fix may replace.
        return _word_in(whole, source.text, self.word) or whole._replace(within=Within.MARKUP)


class Part(NamedTuple):
    """An attribute's value. With no attribute, the element's text."""

    attribute: str = ""
    token: str | None = None
    """One of the names in the attribute; empty for the first."""
    element: Position | None = None
    """Set where the part belongs to another element, as when a descendant completes an RDFa `rel`."""

    def extent(self, position: Position, source: SourceText) -> Extent | None:
        position = self.element or position
        if not self.attribute:
            content = source.content(position)
            return content and trimmed(content, source.text)
        tag = source.start_tag(position)
        # The attribute may be missing from the source: a second <body> or <html> tag adds its own to the first.
        if not tag or not (attribute := tag.attributes.get(self.attribute)):
            return None
        if attribute.quote is None:
            return Extent(attribute.start, attribute.end)
        whole = Extent(attribute.value_start, attribute.value_end, Within.ATTRIBUTE)
        return trimmed(whole, source.text) if self.token is None else _token_in(whole, source.text, self.token)


class ElementOrigin(NamedTuple):
    """The origin for Microdata, RDFa and Open Graph, whose addresses are the positions of start tags.

    Where `name` and `value` are None, the whole start tag stands for them.
    """

    syntax: str
    name: Part | None = None
    value: Part | None = None
    is_prose: bool = False

    def position(self, address: Position | None, of_name: bool) -> Position | None:
        return address

    def extent(self, address: Position | None, of_name: bool, source: SourceText) -> Extent | None:
        if address is None:
            return None
        part = self.name or self.value if of_name else self.value
        if part and (extent := part.extent(address, source)):
            return extent
        tag = source.start_tag(address)
        return tag and Extent(tag.start, tag.end)


def in_tag(position: Position | None, attribute: str = "", token: str | None = None, syntax: str = "html") -> Location:
    """A start tag, one of its attributes, or one name in that."""
    return Location(ElementOrigin(syntax, value=Part(attribute, token) if attribute else None), position)


class _CharacterOrigin(NamedTuple):
    syntax: str = "html"
    is_prose: bool = False

    def position(self, address: Position, of_name: bool) -> Position:
        return address

    def extent(self, address: Position, of_name: bool, source: SourceText) -> Extent:
        start = min(source.offset(address), len(source.text))
        return Extent(start, min(start + 1, len(source.text)))


def at_character(position: Position) -> Location:
    return Location(_CharacterOrigin(), position)


class _KnownOrigin(NamedTuple):
    syntax: str
    start: Position | None
    text: Extent | None
    is_prose: bool = False

    def position(self, address: None, of_name: bool) -> Position | None:
        return self.start

    def extent(self, address: None, of_name: bool, source: SourceText) -> Extent | None:
        return self.text


def at_extent(syntax: str, position: Position | None, extent: Extent | None) -> Location:
    """For text that belongs to no one statement, such as the declaration of a vocabulary."""
    return Location(_KnownOrigin(syntax, position, extent), None)


def trimmed(extent: Extent, text: str) -> Extent:
    """Without the white space at its ends, unless it has nothing else."""
    written = text[extent.start : extent.end]
    if not (core := written.strip(" \t\n\f")):
        return extent
    start = extent.start + written.index(core[0])
    return Extent(start, start + len(core), extent.within)


def _token_in(extent: Extent, text: str, wanted: str) -> Extent | None:
    """One of the names in an attribute; the first, where `wanted` is empty."""
    meant, offsets = _unescaped(extent, text)
    token = next((each for each in _TOKEN.finditer(meant) if not wanted or each[0] == wanted), None)
    return token and Extent(offsets[token.start()], offsets[token.end()], extent.within)


def _word_in(extent: Extent, text: str, word: str) -> Extent | None:
    """The last occurrence of `word`, since a term comes after its namespace."""
    meant, offsets = _unescaped(extent, text)
    start = meant.rfind(word)
    return Extent(offsets[start], offsets[start + len(word)], extent.within) if start >= 0 else None


def _unescaped(extent: Extent, text: str) -> tuple[str, list[int]]:
    """The text with its escapes decoded, and the source offset of each character and of the end."""
    is_json = extent.within is Within.JSON_STRING
    pieces: list[str] = []
    offsets: list[int] = []
    at = extent.start
    for escape in (_JSON_ESCAPE if is_json else _REFERENCE).finditer(text, extent.start, extent.end):
        meant = json.loads(f'"{escape[0]}"') if is_json else unescape(escape[0])
        if meant != escape[0]:
            pieces += [text[at : escape.start()], meant]
            offsets += [*range(at, escape.start()), *[escape.start()] * len(meant)]
            at = escape.end()
    return "".join(pieces) + text[at : extent.end], [*offsets, *range(at, extent.end + 1)]
