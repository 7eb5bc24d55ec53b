"""Where in a page a name or a value stands. Reading notes only a cheap address; the rest is worked out on demand."""

from typing import Any, NamedTuple, Protocol

from md2rdf.core.spans import Extent, Position, Within
from md2rdf.html.escapes import token_in, trimmed, word_in
from md2rdf.html.source import SourceText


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
        # Without the word there is no telling what a replacement would replace, so the text counts as markup.
        return word_in(whole, source.text, self.word) or whole._replace(within=Within.MARKUP)


class Part(NamedTuple):
    """An attribute's value. With no attribute, the element's text."""

    attribute: str = ""
    token: str | None = None
    """One of the names in the attribute; empty for the first."""
    element: Position | None = None
    """Where it is another element's, as when a descendant completes an RDFa `rel`."""

    def extent(self, position: Position, source: SourceText) -> Extent | None:
        position = self.element or position
        if not self.attribute:
            content = source.content(position)
            return content and trimmed(content, source.text)
        tag = source.start_tag(position)
        # A second <body> or <html> tag adds its attributes to the first, where they are not to be found.
        if not tag or not (attribute := tag.attributes.get(self.attribute)):
            return None
        if attribute.quote is None:
            return Extent(attribute.start, attribute.end)
        whole = Extent(attribute.value_start, attribute.value_end, Within.ATTRIBUTE)
        return trimmed(whole, source.text) if self.token is None else token_in(whole, source.text, self.token)


class ElementOrigin(NamedTuple):
    """For the syntaxes that live in attributes. An address is a start tag's position, and no part means that tag."""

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
