"""A tree of plain Python objects, for the parsers that have no tree that suits the readers."""

from collections.abc import Sequence
from typing import Any

from md2rdf.core.spans import Position
from md2rdf.html.text import walked_text
from md2rdf.html.tree import Element, Match, Text


class PlainElement:
    __slots__ = ("attributes", "content", "parent", "position", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], parent: Any, position: Position | None = None) -> None:
        self.tag = tag
        self.attributes = attributes
        self.parent: PlainElement = parent
        self.position = position
        self.content: list[PlainElement | str] = []

    def attr(self, name: str, /) -> str | None:
        return self.attributes.get(name)


class PlainTree:
    def __init__(self, elements: Sequence[PlainElement], encoding: str | None, *, is_guess: bool = False) -> None:
        """`elements` are in tree order."""
        self._elements = elements
        self.root: Element = elements[0]
        self.encoding = encoding
        self.encoding_guessed = is_guess

    def select(self, matches: tuple[Match, ...]) -> Sequence[Element]:
        return [element for element in self._elements if any(_fits(element, match) for match in matches)]

    def expect(self, matches: tuple[Match, ...]) -> None:
        """Ignores the hint, since a pass over this tree costs little beside building it."""

    def content(self, element: Any) -> Sequence[Element | str]:
        content: list[PlainElement | str] = element.content
        return content

    def text(self, element: Element) -> Text:
        return walked_text(self, element)

    def open_at(self, tag: str) -> None:
        """This tree cannot tell, so its page is never parsed partly."""

    def attributes(self, element: Any) -> dict[str, str]:
        return dict(element.attributes)


def _fits(element: PlainElement, match: Match) -> bool:
    if match.tag and element.tag != match.tag:
        return False
    value = element.attr(match.attribute) if match.attribute else ""
    if value is None or match.containing not in value.lower():
        return False
    ancestor: PlainElement | None = element.parent
    while match.below and ancestor and match.below not in ancestor.attributes:
        ancestor = ancestor.parent
    return not match.below or ancestor is not None
