"""The second parser: pure Python, slower, and without places."""

from collections.abc import Sequence
from typing import Any

import html5lib

from md2rdf.core.errors import LimitError
from md2rdf.html.text import walked_text
from md2rdf.html.tree import Element, Match, Text

# html5lib's time grows with the square of the number of open elements.
_MOST_OPEN_ELEMENTS = 2000
_NAMESPACE_PREFIXES = {
    "{http://www.w3.org/XML/1998/namespace}": "xml:",
    "{http://www.w3.org/1999/xlink}": "xlink:",
    "{http://www.w3.org/2000/xmlns/}xmlns": "xmlns",
    "{http://www.w3.org/2000/xmlns/}": "xmlns:",
}


class _Builder(html5lib.getTreeBuilder("etree")):  # type: ignore[misc]
    def insertElementNormal(self, token: Any) -> Any:  # noqa: N802
        if len(self.openElements) > _MOST_OPEN_ELEMENTS:
            raise LimitError(f"elements nest deeper than {_MOST_OPEN_ELEMENTS}, the limit of the html5lib parser")
        return super().insertElementNormal(token)


class _Element:
    __slots__ = ("attributes", "content", "parent", "tag")
    position = None

    def __init__(self, node: Any, parent: Any) -> None:
        self.tag: str = node.tag.rpartition("}")[2]
        self.parent: _Element = parent
        self.attributes: dict[str, str] = {_attribute_name(name): value for name, value in node.items()}
        self.content: list[_Element | str] = []

    def attr(self, name: str, /) -> str | None:
        return self.attributes.get(name)


def _attribute_name(name: str) -> str:
    if name.startswith("{"):
        for namespace, prefix in _NAMESPACE_PREFIXES.items():
            name = name.replace(namespace, prefix)
    return name


class ParsedTree:
    def __init__(self, html: bytes | str, encoding: str | None, places: bool) -> None:
        parser = html5lib.HTMLParser(_Builder, namespaceHTMLElements=False)
        self.encoding: str | None = None
        self.encoding_guessed = False
        if isinstance(html, str):
            root = parser.parse(html)
        else:
            root = parser.parse(html, transport_encoding=encoding, default_encoding="utf-8", useChardet=False)
            self.encoding = parser.documentEncoding
            self.encoding_guessed = parser.tokenizer.stream.charEncoding[1] == "tentative"
        self._elements = _in_tree_order(root)
        self.root: Element = self._elements[0]

    def select(self, matches: tuple[Match, ...]) -> Sequence[Element]:
        return [element for element in self._elements if any(_fits(element, match) for match in matches)]

    def expect(self, matches: tuple[Match, ...]) -> None:
        """Beside html5lib's parse, a pass costs nothing."""

    def content(self, element: Any) -> Sequence[Element | str]:
        content: list[_Element | str] = element.content
        return content

    def text(self, element: Element) -> Text:
        return walked_text(self, element)

    def attributes(self, element: Any) -> dict[str, str]:
        return dict(element.attributes)


def _in_tree_order(root: Any) -> list[_Element]:
    elements = []
    pending = [(root, _Element(root, None))]
    while pending:
        node, element = pending.pop()
        elements.append(element)
        if element.tag == "template":
            continue
        children = []
        if node.text:
            element.content.append(node.text)
        for child in node:
            if isinstance(child.tag, str):  # a comment's tag is a function
                children.append((child, _Element(child, element)))
                element.content.append(children[-1][1])
            if child.tail:
                element.content.append(child.tail)
        pending.extend(reversed(children))
    return elements


def _fits(element: _Element, match: Match) -> bool:
    if match.tag and element.tag != match.tag:
        return False
    value = element.attr(match.attribute) if match.attribute else ""
    if value is None or match.containing not in value.lower():
        return False
    ancestor: _Element | None = element.parent
    while match.below and ancestor and match.below not in ancestor.attributes:
        ancestor = ancestor.parent
    return not match.below or ancestor is not None
