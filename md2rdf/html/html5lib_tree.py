"""The second parser: pure Python, slower, and without places."""

from typing import Any

import html5lib

from md2rdf.core.errors import LimitError, SourceError
from md2rdf.html.plain_tree import PlainElement, PlainTree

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


def _element(node: Any, parent: PlainElement | None) -> PlainElement:
    attributes = {_attribute_name(name): value for name, value in node.items()}
    return PlainElement(node.tag.rpartition("}")[2], attributes, parent)


def _attribute_name(name: str) -> str:
    if name.startswith("{"):
        for namespace, prefix in _NAMESPACE_PREFIXES.items():
            name = name.replace(namespace, prefix)
    return name


def parse(html: bytes | str, encoding: str | None, places: bool) -> PlainTree:
    parser = html5lib.HTMLParser(_Builder, namespaceHTMLElements=False)
    for_bytes = {"transport_encoding": encoding, "default_encoding": "utf-8", "useChardet": False}
    try:
        root = parser.parse(html, **(for_bytes if isinstance(html, bytes) else {}))
    except (AssertionError, AttributeError, IndexError, KeyError) as error:
        raise SourceError("html5lib fails on this page's markup; the turbohtml parser reads it") from error
    if isinstance(html, str):
        return PlainTree(_in_tree_order(root), None)
    is_guess = parser.tokenizer.stream.charEncoding[1] == "tentative"
    return PlainTree(_in_tree_order(root), parser.documentEncoding, is_guess=is_guess)


def _in_tree_order(root: Any) -> list[PlainElement]:
    elements = []
    pending = [(root, _element(root, None))]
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
                children.append((child, _element(child, element)))
                element.content.append(children[-1][1])
            if child.tail:
                element.content.append(child.tail)
        pending.extend(reversed(children))
    return elements
