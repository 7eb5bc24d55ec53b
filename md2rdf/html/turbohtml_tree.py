"""The default parser. No other module knows turbohtml."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import turbohtml

from md2rdf.html.text import BLOCKS, BREAK, NOT_PROSE, walked_text
from md2rdf.html.tree import Element, Match, Text

_ELEMENT, _TEXT = turbohtml.Element, turbohtml.Text
_NOTABLE = BLOCKS | NOT_PROSE | {"template"}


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
        self._expected, self._candidates = matches, self._document.select(_selector(matches))

    def select(self, matches: tuple[Match, ...]) -> Sequence[Element]:
        selector, was_expected = _plan(matches, self._expected)
        if was_expected:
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
        """What `walked_text` gives, by leaving the walk to the parser."""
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
            elif type(node) is _ELEMENT and (tag := node.tag) in _NOTABLE:
                if tag not in BLOCKS:  # its text is left out, which needs the real walk
                    return walked_text(self, element)
                pieces.append(BREAK)
                after_block.add(node.next_sibling or next(node.following, None))
        return element.text, "".join(pieces).split(BREAK), len(nodes)

    def attributes(self, element: Any) -> dict[str, str]:
        return {name: element.attr(name) for name in element.attrs}


@cache
def _plan(matches: tuple[Match, ...], expected: tuple[Match, ...]) -> tuple[str, bool]:
    return _selector(matches), set(matches) <= set(expected)


@cache
def _selector(matches: tuple[Match, ...]) -> str:
    def css(match: Match) -> str:
        if not match.attribute:
            return match.tag
        test = f'[{match.attribute}*="{match.containing}" i]' if match.containing else f"[{match.attribute}]"
        test += f":is({match.tag})" if match.tag else ""  # testing the tag first is twice as slow
        if starts := ",".join(f'[{match.attribute}^="{start}"]' for start in match.unless_meta):
            test += f':not(:is({starts}):is(meta):not([{match.attribute}*=" "]))'
        return f"[{match.below}] {test}" if match.below else test

    return ",".join(f"{css(match)}:not(template *)" for match in matches)
