"""What the readers need of a parser. Each parser's module provides it."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol, TypeAlias

from md2rdf.core.errors import UsageError
from md2rdf.core.spans import Extent, Position

DEPTH_CAP = 512
"""Both parsers, like browsers, put elements side by side once they are this deep. The root is at depth 1."""
VOID_ELEMENTS = frozenset("area base br col embed hr img input link meta source track wbr".split())


class Element(Protocol):
    """The part of turbohtml's element that we use, so its elements need no wrapper."""

    @property
    def tag(self) -> str: ...

    @property
    def parent(self) -> "Element":
        """The root's parent is not a real element, and may only be hashed and compared."""

    @property
    def position(self) -> Position | None: ...

    def attr(self, name: str, /) -> str | None: ...


Text: TypeAlias = tuple[str, list[str] | None, int]
"""An element's text content, its visible text split at block elements (None if it is the same), and its node count."""


class Match(NamedTuple):
    """Elements that have `attribute`, with `containing` in its value (in any letter case) and the given `tag`."""

    attribute: str = ""
    containing: str = ""
    tag: str = ""
    unless_meta: tuple[str, ...] = ()
    """A hint for speed: a `<meta>` may be left out if its value is one word with one of these prefixes."""
    below: str = ""
    """An attribute that some ancestor must have."""
    needs_value: bool = True
    """A hint for speed: the reader ignores the attribute without a value, or the tag with only styling attributes."""


BASE = (Match("href", tag="base"),)


class Sought(NamedTuple):
    """What the readers want of a page."""

    matches: tuple[Match, ...]
    reads_inside: Callable[[Element], bool]
    """Whether a reader takes text, or elements that it does not select, from inside this element."""


class Tree(Protocol):
    """A WHATWG tree, without the content of its `<template>` elements."""

    root: Element
    encoding: str | None
    encoding_guessed: bool

    def select(self, matches: tuple[Match, ...]) -> Sequence[Element]:
        """The elements that fit any of `matches`, in tree order."""

    def expect(self, matches: tuple[Match, ...]) -> None:
        """A hint that these will be selected, so that one pass over the tree can serve several readers."""

    def content(self, element: Element) -> Sequence[Element | str]:
        """Child elements and text."""

    def text(self, element: Element) -> Text: ...

    def open_at(self, tag: str) -> list[Element] | None:
        """The elements that were open at the page's last tag, which is named `tag`. None if that cannot be told."""

    def attributes(self, element: Element) -> dict[str, str]: ...


class _Parser(Protocol):
    """A parser's module."""

    def parse(self, html: bytes | str, encoding: str | None, places: bool) -> Tree: ...

    def property_contents(self, text: str) -> dict[Position, Extent]:
        """For each element with a property, by its position, where its text stands."""


@cache
def parser_named(name: str) -> _Parser:
    try:
        parser: _Parser = import_module(f"md2rdf.html.{name}_tree")
    except ImportError as error:
        raise UsageError(f"the {name} parser is not installed here; leave the choice of parser to md2rdf") from error
    return parser
