"""The second parser, for where turbohtml has no wheel. It is pure Python and far slower, and gives the same tree."""

from itertools import groupby
from typing import Any

import html5lib
from html5lib.treebuilders import base

from md2rdf.core.encodings import decoded
from md2rdf.core.errors import LimitError, SourceError
from md2rdf.core.spans import Extent, Position, Within
from md2rdf.html.html5lib_tokens import RENAMED, Token, Tokenizer, WrittenTag
from md2rdf.html.plain_tree import PlainElement, PlainTree
from md2rdf.html.tree import DEPTH_CAP

_MOST_FLATTENED = 10_000  # html5lib searches all the open elements for each new one


def parse(html: bytes | str, encoding: str | None, places: bool) -> PlainTree:
    parser = _Parser(html)
    if isinstance(html, str):
        return PlainTree(_in_tree_order(parser.root(), places), None)
    root = parser.root(transport_encoding=encoding, default_encoding=_likely_encoding(html), useChardet=False)
    elements = _in_tree_order(root, places)
    is_guess = parser.tokenizer.stream.charEncoding[1] == "tentative"
    return PlainTree(elements, parser.documentEncoding.replace("utf", "UTF"), is_guess=is_guess)


def property_contents(text: str) -> dict[Position, Extent]:
    """For each element with a property, by its position, where its text stands."""
    root = _Parser(text).root()
    ends: dict[_Node, int] = {}
    with_text: set[_Node] = set()
    pending = [(root, len(text))]
    while pending:
        node, end = pending.pop()
        ends[node] = end = end if node.end_tag is None else node.end_tag
        for child in reversed(node.childNodes):  # an element without an end tag stops at the next one's start
            if isinstance(child, _Node):
                pending.append((child, end))
                end = child.tag.start if child.tag else end
    for node in reversed(ends):
        if any(child.strip() if isinstance(child, str) else child in with_text for child in node.childNodes):
            with_text.add(node)
    contents: dict[Position, Extent] = {}
    for node in ends:
        if node.tag and ("itemprop" in node.attributes or "property" in node.attributes):
            holder, tag = _innermost_holder(node, node.tag, with_text)
            # The parser's copies of a misnested element come later, and have the same position.
            contents.setdefault(node.tag.position, Extent(tag.end, max(tag.end, ends[holder]), Within.ELEMENT))
    return contents


def _innermost_holder(node: "_Node", tag: WrittenTag, with_text: set["_Node"]) -> tuple["_Node", WrittenTag]:
    """Tags around the whole of a value, as in `<b>5</b>`, are no part of it."""
    while True:
        filled = [
            child for child in node.childNodes if (child.strip() if isinstance(child, str) else child in with_text)
        ]
        if len(filled) != 1 or isinstance(filled[0], str) or not filled[0].tag or filled[0].tag.start < tag.end:
            return node, tag
        node, tag = filled[0], filled[0].tag


def _likely_encoding(html: bytes) -> str:
    """For a page that declares none, by turbohtml's rule."""
    try:
        html.decode()
    except UnicodeDecodeError:
        return "windows-1252"
    return "utf-8"


class _Parser(html5lib.HTMLParser):  # type: ignore[misc]
    tokenizer: Any

    def __init__(self, html: bytes | str) -> None:
        super().__init__(_Builder)
        self._html = html

    def root(self, **decoding: object) -> "_Node":
        try:
            root: _Node = self.parse(self._html, **decoding).childNodes[0]
        except (AssertionError, AttributeError, IndexError, KeyError, StopIteration, ValueError) as error:
            raise SourceError("html5lib fails on this page's markup; the turbohtml parser reads it") from error
        return root

    def mainLoop(self) -> None:  # noqa: N802
        """html5lib calls this again if a late `<meta>` names another encoding."""
        stream = self.tokenizer.stream
        text = self._html if isinstance(self._html, str) else decoded(self._html, stream.charEncoding[0].name)
        self.tokenizer = Tokenizer(text.replace("\r\n", "\n").replace("\r", "\n"), stream, self)
        super().mainLoop()

    def parseError(self, *details: object) -> None:  # noqa: N802
        """Nothing reads these, and each would count the lines before it."""


class _Node(base.Node):  # type: ignore[misc]
    """html5lib's own nodes lose children when misnested markup moves them, and have no room for places."""

    def __init__(self, name: str = "#document", namespace: str | None = None) -> None:
        super().__init__(name)
        self.namespace, self.nameTuple = namespace, (namespace, name)
        self.childNodes: list[_Node | str] = []
        self.end_tag: int | None = None
        """Where it starts, if the page has one."""

    @property
    def tag(self) -> WrittenTag | None:
        """None for an element that the parser added, such as a `<tbody>`."""
        return getattr(self.attributes, "tag", None)

    def appendChild(self, node: "_Node") -> None:  # noqa: N802
        self.childNodes.append(node)
        node.parent = self

    def insertBefore(self, node: "_Node", following: "_Node") -> None:  # noqa: N802
        self.childNodes.insert(self._index(following), node)
        node.parent = self

    def insertText(self, text: str, following: "_Node | None" = None) -> None:  # noqa: N802
        self.childNodes.insert(self._index(following) if following else len(self.childNodes), text)

    def removeChild(self, node: "_Node") -> None:  # noqa: N802
        del self.childNodes[self._index(node)]
        node.parent = None

    def reparentChildren(self, parent: "_Node") -> None:  # noqa: N802
        for child in self.childNodes:
            if isinstance(child, str):
                parent.insertText(child)
            else:
                parent.appendChild(child)
        self.childNodes = []

    def cloneNode(self) -> "_Node":  # noqa: N802
        clone = _Node(self.name, self.namespace)
        clone.attributes = self.attributes
        return clone

    def hasContent(self) -> bool:  # noqa: N802
        return bool(self.childNodes)

    def _index(self, child: "_Node") -> int:
        """From the end, where the open elements are."""
        return next(at for at in reversed(range(len(self.childNodes))) if self.childNodes[at] is child)


class _Builder(base.TreeBuilder):  # type: ignore[misc]
    documentClass = elementClass = _Node  # noqa: N815
    _flattened = 0

    def insertElementNormal(self, token: Token) -> Any:  # noqa: N802
        self._flattened += len(self.openElements) + 1 >= DEPTH_CAP
        if self._flattened > _MOST_FLATTENED:
            raise LimitError(
                f"over {_MOST_FLATTENED:,} elements are {DEPTH_CAP} deep, the limit of the html5lib parser"
            )
        return super().insertElementNormal(token)

    def insertComment(self, token: Token, parent: _Node | None = None) -> None:  # noqa: N802
        """No reader wants comments."""

    def insertDoctype(self, token: Token) -> None:  # noqa: N802
        """Nor the doctype."""


def _in_tree_order(root: _Node, places: bool) -> list[PlainElement]:
    elements = []
    pending = [(root, _element(root, None, places))]
    while pending:
        node, element = pending.pop()
        elements.append(element)
        if element.tag == "template":  # in SVG
            continue
        children: list[tuple[Any, PlainElement]] = []
        for is_text, run in groupby(node.childNodes, lambda child: isinstance(child, str)):
            if is_text:
                element.content.append("".join(map(str, run)))
                continue
            for child in run:
                children.append((child, _element(child, element, places)))
                element.content.append(children[-1][1])
        pending.extend(reversed(children))
    return elements


def _element(node: Any, parent: PlainElement | None, places: bool) -> PlainElement:
    # In SVG and MathML, html5lib makes a name such as xlink:href a (prefix, name, namespace) tuple.
    attributes = {
        name if isinstance(name, str) else ":".join(filter(None, name[:2])): value
        for name, value in node.attributes.items()
    }
    tag = node.tag
    name = tag.name if tag and tag.name in RENAMED else node.name
    return PlainElement(name, attributes, parent, tag.position if tag and places else None)
