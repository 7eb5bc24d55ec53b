"""The default parser. No other module knows turbohtml."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import turbohtml

from md2rdf.core.spans import Extent, Position, Within
from md2rdf.html.text import BLOCKS, BREAK, NOT_PROSE, walked_text
from md2rdf.html.tree import Element, Match, Text

_ELEMENT, _TEXT = turbohtml.Element, turbohtml.Text
_AFFECTING_TEXT = BLOCKS | NOT_PROSE | {"template"}


class ParsedTree:
    def __init__(self, html: bytes | str, encoding: str | None, places: bool) -> None:
        document: Any = turbohtml.parse(html, encoding=encoding, positions=places, allow_declarative_shadow_roots=False)
        self._document = document
        self.root: Element = self._document.root
        self.encoding: str | None = self._document.encoding
        self.encoding_guessed: bool = self._document.encoding_confidence == "tentative"
        self._expected: tuple[Match, ...] = ()
        self._candidates: list[Any] = []

    def expect(self, matches: tuple[Match, ...]) -> None:
        self._candidates = list(self.select(matches))
        self._expected = matches

    def select(self, matches: tuple[Match, ...]) -> Sequence[Element]:
        selector = _selector(matches)
        if _includes(self._expected, matches):
            return [element for element in self._candidates if element.matches(selector)]
        elements: list[Element] = self._document.select(selector)
        return elements

    def content(self, element: Any) -> Sequence[Element | str]:
        # A template's only child is a fragment, so its content is left out here.
        return [
            child.data if kind is _TEXT else child
            for child in element.children
            if (kind := type(child)) is _TEXT or kind is _ELEMENT
        ]

    def text(self, element: Any) -> Text:
        """The same as `walked_text`, but faster, since turbohtml walks the descendants."""
        nodes = list(element.descendants)
        if len(nodes) == 1 and type(nodes[0]) is _TEXT:
            return nodes[0].data, None, 1
        pieces = []
        after_block = set()
        for node in nodes:
            if node in after_block:
                pieces.append(BREAK)
            if type(node) is _TEXT:
                pieces.append(node.data)
            elif type(node) is _ELEMENT and (tag := node.tag) in _AFFECTING_TEXT:
                if tag not in BLOCKS:  # a script or the like, whose text only `walked_text` can leave out
                    return walked_text(self, element)
                pieces.append(BREAK)
                after_block.add(node.next_sibling or next(node.following, None))
        return element.text, "".join(pieces).split(BREAK), len(nodes)

    def open_at(self, tag: str) -> list[Element] | None:
        around: list[Any] = []
        last: Any = self.root
        while type(last) is _ELEMENT and last.tag != tag and (children := last.children):
            around.append(last)
            last = children[-1]
        # If the tag is not the very last node, it fell into a comment or was moved in front of an open table.
        if type(last) is not _ELEMENT or last.tag != tag:
            return None
        if len(around) == 2 and last.previous_sibling is None:
            # The tag itself may have closed the head, and a noscript in that.
            before: Any = next(each for each in around[1].preceding if type(each) is _ELEMENT)
            around += [each for each in (before, before.parent, before.parent.parent) if _is_closed_by_any_tag(each)]
        return around

    def attributes(self, element: Any) -> dict[str, str]:
        return {name: element.attr(name) for name in element.attrs}


parse = ParsedTree


def _is_closed_by_any_tag(node: Any) -> bool:
    return type(node) is _ELEMENT and node.tag in ("head", "noscript")


def property_contents(text: str) -> dict[Position, Extent]:
    """For each element with a property, by its position, where its text stands."""
    document: Any = turbohtml.parse(text, source_locations=True, allow_declarative_shadow_roots=False)
    contents = {}
    for element in document.select("[itemprop],[property]"):
        if element.source_location:  # the parser's own copies of a misnested element have none
            holder = _innermost_holder(element)
            start = holder.source_location.start_tag.end_offset
            contents[element.position] = Extent(start, max(start, _end_of(holder, len(text))), Within.ELEMENT)
    return contents


def _innermost_holder(element: Any) -> Any:
    """Tags around the whole of a value, as in `<b>5</b>`, are no part of it."""
    while True:
        filled = [child for child in element.children if type(child) in (_TEXT, _ELEMENT) and child.text.strip()]
        if len(filled) != 1 or type(filled[0]) is _TEXT or not filled[0].source_location:
            return element
        element = filled[0]


def _end_of(element: Any, end_of_page: int) -> int:
    """An element without an end tag stops at the next tag that is not inside it."""
    while type(element) is _ELEMENT:
        if element.source_location and (end_tag := element.source_location.end_tag):
            return int(end_tag.start_offset)
        sibling = element.next_sibling
        while sibling is not None:
            if type(sibling) is _ELEMENT and sibling.source_location:
                return int(sibling.source_location.start_tag.start_offset)
            sibling = sibling.next_sibling
        element = element.parent
    return end_of_page


@lru_cache
def _includes(whole: tuple[Match, ...], part: tuple[Match, ...]) -> bool:
    return set(whole) >= set(part)


@lru_cache
def _selector(matches: tuple[Match, ...]) -> str:
    def css(match: Match) -> str:
        if not match.attribute:
            return match.tag
        test = f'[{match.attribute}*="{match.containing}" i]' if match.containing else f"[{match.attribute}]"
        test += f":is({match.tag})" if match.tag else ""  # testing the tag first makes the parser index all tags
        if starts := ",".join(f'[{match.attribute}^="{start}"]' for start in match.unless_meta):
            test += f':not(:is({starts}):is(meta):not([{match.attribute}*=" "]))'
        return f"[{match.below}] {test}" if match.below else test

    return ",".join(f"{css(match)}:not(template *)" for match in matches)
