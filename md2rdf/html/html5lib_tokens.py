"""The tokens that html5lib's parser gets from us.

html5lib 1.1 gives no places, and follows an old edition of the standard. We make up for both on the way from its
tokenizer to its parser. It has no public hook there, so its version is pinned.
"""

from collections.abc import Iterator
from io import StringIO
from typing import Any, NamedTuple, TypeAlias

from html5lib._tokenizer import HTMLTokenizer
from html5lib.constants import namespaces, tokenTypes

from md2rdf.core.spans import Position
from md2rdf.html.tree import DEPTH_CAP

Token: TypeAlias = dict[str, Any]

_START, _END = tokenTypes["StartTag"], tokenTypes["EndTag"]
# Tags whose rules have changed, each with a tag that html5lib treats as the standard now treats the first.
_STAND_INS = {
    "select": "applet",
    **dict.fromkeys(("dialog", "figcaption", "hgroup", "main", "search", "summary"), "dir"),
    **{name: f"x-{name}" for name in ("command", "isindex")},
}
RENAMED = frozenset({*_STAND_INS, "template"})
"""The tags that html5lib gets under another name."""
_TEXT_STATES = {
    "script": "scriptDataState",
    "plaintext": "plaintextState",
    **dict.fromkeys(("textarea", "title"), "rcdataState"),
    **dict.fromkeys(("iframe", "noembed", "noframes", "style", "xmp"), "rawtextState"),
}


class WrittenTag(NamedTuple):
    """A start tag as the page has it."""

    name: str
    position: Position
    start: int
    end: int


class Attributes(dict[Any, str]):
    """html5lib hands only the attributes from a start tag to its element, so they carry the rest too."""

    tag: WrittenTag | None = None


class Tokenizer(HTMLTokenizer):  # type: ignore[misc]
    """When a `yield` returns, the parser has dealt with that token."""

    def __init__(self, text: str, stream: Any, parser: Any) -> None:
        super().__init__("", parser=parser)
        self._text, self._tree = text, parser.tree
        self._tag_start = self._counted = self._line_start = 0
        self._line = 1
        self.stream = stream  # it knows the encoding
        stream.dataStream, stream.reportCharacterErrors = StringIO(text), None
        stream.readChunk(len(text))  # in one chunk, so that `chunkOffset` counts from the start of the page

    def tagOpenState(self) -> Any:  # noqa: N802
        self._tag_start = self.stream.chunkOffset - 1
        return super().tagOpenState()

    def __iter__(self) -> Iterator[Token]:
        tokens = super().__iter__()
        for token in tokens:
            if token["type"] == _END:
                yield from self._end_tag(token)
            elif token["type"] != _START:
                yield token
            elif token["name"] == "template" and self._is_in_html():
                yield from self._empty_template(token)
                self._skip_template_content(tokens)
            else:
                yield from self._start_tag(token)

    def _start_tag(self, token: Token) -> Iterator[Token]:
        name: str = token["name"]
        open_elements = self._tree.openElements
        if name in ("option", "optgroup", "hr") and self._is_in_select():
            self._tree.generateImpliedEndTags("optgroup" if name == "option" else None)
        elif name in ("select", "input") and self._is_in_select():
            yield _end_token(_STAND_INS["select"])
            if name == "select":  # a second one only closes the first
                return
        phase, is_root = self.parser.phase, name == "html" and not open_elements
        yield from self._placed(token, _STAND_INS.get(name, name))
        if is_root:  # html5lib makes the root without its tag
            open_elements[0].attributes = token["data"]
        # Like browsers, turbohtml puts nothing inside an element that is this deep.
        if len(open_elements) >= DEPTH_CAP and self.parser.phase is phase and open_elements[-1].name == token["name"]:
            flattened = open_elements.pop()
            if flattened in self._tree.activeFormattingElements:
                self._tree.activeFormattingElements.remove(flattened)

    def _placed(self, token: Token, name: str) -> Iterator[Token]:
        """Gives the parser the start tag under `name`, and gives its element the tag as it was written."""
        tag = WrittenTag(token["name"], self._position(self._tag_start), self._tag_start, self.stream.chunkOffset)
        token["name"], token["data"] = name, Attributes(token["data"])
        yield token
        token["data"].tag = tag  # only now, since in SVG the parser replaces the attributes with a copy

    def _end_tag(self, token: Token) -> Iterator[Token]:
        name, open_elements = token["name"], self._tree.openElements
        while name in ("p", "br") and not self._is_in_html():  # these end an <svg> or a <math>
            open_elements.pop()
        closing = next((node for node in reversed(open_elements) if node.tag and node.tag.name == name), None)
        if name not in _STAND_INS:
            yield token
        elif closing and self._tree.elementInScope(closing):
            inside = open_elements[open_elements.index(closing) :]
            yield from [_end_token(node.name) for node in inside if node.name == closing.name]
        if closing and (name == "body" or closing not in reversed(open_elements)):
            closing.end_tag = self._text.rfind("</", 0, self.stream.chunkOffset)

    def _empty_template(self, token: Token) -> Iterator[Token]:
        """html5lib does not know `<template>`, but a `<script>` may stand in the same places."""
        yield from self._placed(token | {"selfClosing": False}, "script")
        yield _end_token("script")
        self.parser.framesetOK = False
        self.state = self.dataState

    def _skip_template_content(self, tokens: Iterator[Token]) -> None:
        depth = 1
        for token in tokens:
            if token["type"] in (_START, _END) and token["name"] == "template":
                depth += 1 if token["type"] == _START else -1
                if not depth:
                    return
            elif token["type"] == _START and token["name"] in _TEXT_STATES and not token["selfClosing"]:
                self.state = getattr(self, _TEXT_STATES[token["name"]])

    def _is_in_html(self) -> bool:
        """As opposed to SVG or MathML."""
        if not self._tree.openElements:
            return True
        node, parser = self._tree.openElements[-1], self.parser
        return bool(
            node.namespace == namespaces["html"]
            or parser.isHTMLIntegrationPoint(node)
            or parser.isMathMLTextIntegrationPoint(node)
        )

    def _is_in_select(self) -> bool:
        return bool(self._tree.openElements and self._is_in_html() and self._tree.elementInScope(_STAND_INS["select"]))

    def _position(self, offset: int) -> Position:
        """Offsets only grow, so each line is counted once."""
        if breaks := self._text.count("\n", self._counted, offset):
            self._line += breaks
            self._line_start = self._text.rfind("\n", 0, offset) + 1
        self._counted = offset
        return self._line, offset - self._line_start


def _end_token(name: str) -> Token:
    return {"type": _END, "name": name, "data": [], "selfClosing": False}
