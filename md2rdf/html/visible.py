"""What a page shows, read from its source and only where a rule looks.

A page is parsed only as far as its data reaches, and its tree is then released. Parsing it again would cost more than
all the rules together, so this module searches the bytes and follows the tags from there. It only approximates a
parser, which is enough for evidence but not for extracting data. Offsets count UTF-8 bytes.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from html import unescape
from itertools import islice
from typing import NamedTuple

from md2rdf.core.spans import Extent
from md2rdf.html.locations import Location, at_extent, trimmed
from md2rdf.html.scanning import Scan, fold
from md2rdf.html.source import SourceText
from md2rdf.html.text import BLOCKS, NOT_PROSE
from md2rdf.html.tree import VOID_ELEMENTS

_TAG = re.compile(
    rb"""<(?:(/?)([A-Za-z][^\s/>]*+)((?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?+)*+)(?:>|\Z)|!--|[!?][^>]*+>?)"""
)
_ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_ANY_TAG = re.compile(b"<[^<>]*>?")
_HEADING_JUST_BEFORE = re.compile(rb"<([hH][23])\b[^<>]*>\s*(?:<[^/<>]*>\s*)*\Z")
_SKIPPED = NOT_PROSE | {"template", "noscript", "svg", "textarea", "title"}
_INERT = ((b"<!--", b"-->"), (b"<template", b"</template"))
# The open elements that a start tag closes, where their end tags are left out.
_CLOSES = {
    **{name: (name,) for name in ("a", "li", "option", "p")},
    **dict.fromkeys(("dd", "dt"), ("dd", "dt")),
    **dict.fromkeys(("td", "th"), ("td", "th")),
    "tr": ("td", "th", "tr"),
}
_BREAKING = BLOCKS | {"button", "select", "label"}
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_CLASS_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A class such as has-old-price describes what is inside the element, or is not there.
_DESCRIBES_OTHERS = re.compile(r"(?:^|[-_])(?:has|no|not|with|without)[-_]")
_HIDING_CLASSES = frozenset("hidden hide d-none is-hidden invisible sr-only visually-hidden visuallyhidden".split())
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|screen-reader", re.IGNORECASE)
_FOR_WIDE_SCREENS = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid)")
_SHOWN_BY_SCRIPT = frozenset("v-if v-else v-show v-cloak x-show x-cloak ng-if ng-show ng-hide ng-cloak".split())
_NEAR_ANCESTORS = 3
_DEEPEST = 100
_LONGEST_HEADING = 3000
_LONGEST_CACHED_TAG = 300
_AROUND_MENTION = 300
_MOST_MATCHES = 200


class OpenElement:
    """An element whose start tag a walk has passed."""

    __slots__ = ("_hints", "attributes", "depth", "name", "parent")

    def __init__(self, name: str, attributes: bytes, parent: "OpenElement | None") -> None:
        self.name, self.attributes, self.parent = name, attributes, parent
        self.depth: int = parent.depth + 1 if parent else 0
        self._hints: frozenset[str] | None = None if parent else frozenset()

    @property
    def hints(self) -> frozenset[str]:
        """The words in its class and id and those of its ancestors, and their tag names, written as `<del>`.

        `:hidden`, `:struck`, `:disabled` and `:link` (to another page) stand for what other attributes say.
        """
        if self._hints is None:
            assert self.parent
            self._hints = self.parent.hints | _hints_of(self.name, self.attributes)
        return self._hints

    @property
    def near_hints(self) -> frozenset[str]:
        """Those of the element and its nearest ancestors alone. A class far above says little about a text."""
        near = (each for each in islice(self.ancestors(), _NEAR_ANCESTORS + 1) if each.hints)
        return frozenset[str]().union(*(_hints_of(each.name, each.attributes) for each in near))

    def ancestors(self) -> Iterator["OpenElement"]:
        """Itself first, then those whose start tags the walk has passed."""
        element = self
        while element.parent:
            yield element
            element = element.parent

    def forget_hints(self) -> None:
        self._hints = frozenset()

    def closed(self, name: str) -> "OpenElement":
        """The element that is open after this end tag. One without a start tag in the walk closes all that is open."""
        element = self
        while element.parent and element.name != name:
            element = element.parent
        return element.parent or (element if name in BLOCKS and name not in ("p", "br") else self)


class TextRun(NamedTuple):
    """The text between two tags."""

    text: str
    start: int
    end: int
    element: OpenElement


class Line(NamedTuple):
    """The text of one block."""

    text: str
    runs: list[TextRun]
    heading: str | None
    """The name of the heading that it is in."""

    @classmethod
    def of(cls, runs: list[TextRun], heading: str | None) -> "Line":
        return cls(" ".join("".join([run.text for run in runs]).split()), runs, heading)

    @property
    def spaced_text(self) -> str:
        """With a space for each tag, since styles often keep apart what the source does not."""
        return " ".join(" ".join([run.text for run in self.runs]).split())

    @property
    def hints(self) -> frozenset[str]:
        """They cost more than the text, so look at that first."""
        return self.runs[0].element.hints

    @property
    def is_link(self) -> bool:
        links = (each for each in self.runs[0].element.ancestors() if each.name == "a")
        return any(":link" in _hints_of("a", each.attributes) for each in links)

    def without_hidden(self) -> "Line":
        return Line.of([run for run in self.runs if ":hidden" not in run.element.hints], self.heading)


class NumberInSource(NamedTuple):
    """The source on either side of the start of a number. Its text is worked out only when it is asked for."""

    source_before: bytes
    source_after: bytes

    @property
    def before(self) -> str:
        return _flattened(self.source_before) if self.source_before else ""

    @property
    def after(self) -> str:
        return _flattened(self.source_after)


class VisiblePage:
    def __init__(self, source: SourceText) -> None:
        self._source = source
        self._data = source.utf8
        self._scan = Scan(self._data)

    @cached_property
    def body(self) -> int:
        return next(self._starts_of("body"), 0)

    def lines(self, start: int, end: int | None = None) -> Iterator[Line]:
        """The lines from `start`, which is outside any tag. They get no hints from elements that begin before it."""
        data, end = self._data, len(self._data) if end is None else end
        element, heading, at = OpenElement("", b"", None), None, start
        runs: list[TextRun] = []
        while at < end:
            tag = _TAG.search(data, at, end)
            text_end, after = tag.span() if tag else (end, end)
            if text_end > at and (runs or not data[at:text_end].isspace()):
                runs.append(TextRun(unescape(data[at:text_end].decode("utf-8", "replace")), at, text_end, element))
            at = after
            if not tag or not tag[2]:
                at = self._after(b"-->", at - 2) if tag and tag[0] == b"<!--" else at
                continue
            name = tag[2].decode("latin-1").lower()
            if name in _BREAKING:
                if runs:
                    yield Line.of(runs, heading)
                    runs = []
                if name in _HEADINGS:
                    heading = None if tag[1] else name
            if tag[1]:
                element = element.closed(name)
            elif name in _SKIPPED and not tag[3].endswith(b"/"):
                at = self._after(b">", self._after(b"</" + name.encode(), at))
            elif name not in VOID_ELEMENTS and element.depth < _DEEPEST:
                while element.parent and element.name in _CLOSES.get(name, ()):
                    element = element.parent
                element = OpenElement(name, tag[3], element)
        if runs:
            yield Line.of(runs, heading)
        for each in element.ancestors():  # these also hold what follows `end`, so they tell nothing apart from it
            each.forget_hints()

    def texts_of(self, name: str) -> Iterator[tuple[int, str]]:
        """Where each heading or title with this tag name starts, and its text."""
        return ((at, self._text_at(at, name)) for at in self._starts_of(name))

    def tags(self, name: str, containing: str) -> Iterator[tuple[int, int, dict[str, str]]]:
        """The start, end and attributes of each such tag that has this text in its source."""
        for at in self._occurrences(containing, 0):
            tag = _TAG.match(self._data, max(self._data.rfind(b"<", 0, at + 1), 0))
            if tag and tag.end() > at and (tag[2] or b"").lower() == name.encode() and not self._is_inert(at):
                yield tag.start(), tag.end(), {key: unescape(text).strip() for key, text in _attributes(tag[3]).items()}

    def numbers(self, digits: str, rest: re.Pattern[bytes], start: int, end: int) -> Iterator[NumberInSource]:
        """Each number in the text that begins with these digits, and goes on as `rest` says in the source.

        `after` begins with the number. This is much quicker than `lines`, and knows nothing of elements.
        """
        data, wanted = self._data, digits.encode()
        for found in islice(_number_pattern(wanted[:2]).finditer(data, start, end), _MOST_MATCHES):
            at = found.start()
            is_match = data.startswith(wanted, at) and rest.match(data, at + len(wanted))
            if is_match and self._is_outside_tags(at) and not self._is_in_script(at):
                before = data[max(data.rfind(b">", 0, at) + 1, at - _AROUND_MENTION) : at]
                yield NumberInSource(before, data[at : at + _AROUND_MENTION])

    def headings_beginning(self, text: str, start: int) -> Iterator[tuple[int, str]]:
        """Like `texts_of`, for each `<h2>` and `<h3>` whose text begins so."""
        for at in self._occurrences(text, start):
            if heading := _HEADING_JUST_BEFORE.search(self._data, max(at - _AROUND_MENTION, start), at):
                yield heading.start(), self._text_at(heading.start(), heading[1].decode().lower())

    def has_text(self, text: str) -> bool:
        """Whether it stands just so in the page's text, in any ASCII letter case."""
        return any(self._is_outside_tags(at) and not self._is_inert(at) for at in self._occurrences(text, self.body))

    def has_in_script(self, text: str) -> bool:
        """Whether a script other than JSON-LD holds it."""
        starts = (self._scan.last(b"<script", at) for at in self._occurrences(text, 0) if self._is_in_script(at))
        return any(b"ld+json" not in self._data[at : self._after(b">", at)].lower() for at in starts)

    def location(self, start: int, end: int, syntax: str = "html") -> Location:
        first, last = (len(self._data[:at].decode("utf-8", "replace").replace("\r\n", "\n")) for at in (start, end))
        extent = trimmed(Extent(first, last), self._source.text)
        return at_extent(syntax, self._source.position(extent.start), extent)

    def _text_at(self, start: int, name: str) -> str:
        end = self._scan.first(f"</{name}".encode(), start, start + _LONGEST_HEADING)
        return _flattened(self._data[start : end if end >= 0 else start + _LONGEST_HEADING])

    def _starts_of(self, name: str) -> Iterator[int]:
        for at in self._occurrences(f"<{name}", 0):
            if self._data[at + len(name) + 1 : at + len(name) + 2] in b"> \t\r\n" and not self._is_inert(at):
                yield at

    def _occurrences(self, text: str, start: int) -> Iterator[int]:
        folded = fold(text.encode())
        for _ in range(_MOST_MATCHES):
            if not text or (start := self._scan.first(folded, start)) < 0:
                return
            yield start
            start += len(folded)

    def _is_outside_tags(self, at: int) -> bool:
        return self._data.find(b"<", self._data.rfind(b">", 0, at) + 1, at) < 0

    def _is_inert(self, at: int) -> bool:
        """Whether the offset is in a script, a comment or the like."""
        if self._is_in_script(at):
            return True
        for opening, closing in _INERT:
            start = self._scan.last(opening, at)
            if start >= 0 and self._scan.first(closing, start, at) < 0 and not self._is_in_script(start):
                return True
        return False

    def _is_in_script(self, at: int) -> bool:
        start = self._scan.last(b"<script", at)
        return start >= 0 and self._scan.first(b"</script", start, at) < 0

    def _after(self, text: bytes, start: int) -> int:
        at = self._scan.first(text, start) if start < len(self._data) else -1
        return at + len(text) if at >= 0 else len(self._data)


@cache
def _number_pattern(first_digits: bytes) -> re.Pattern[bytes]:
    """A pattern that begins with plain text is searched for many times faster."""
    return re.compile(rb"%s(?<=[>\s(;]%s)" % (first_digits, first_digits))


def _flattened(markup: bytes) -> str:
    return " ".join(unescape(_ANY_TAG.sub(b" ", markup).decode("utf-8", "replace")).split())


def _attributes(source: bytes) -> dict[str, str]:
    given = reversed(_ATTRIBUTE.findall(source.decode("utf-8", "replace")))  # the first of two counts
    return {name.lower(): double or single or bare for name, double, single, bare in given}


def _hints_of(name: str, source: bytes) -> frozenset[str]:
    return (_cached_hints if len(source) <= _LONGEST_CACHED_TAG else _own_hints)(name, source)


def _own_hints(name: str, source: bytes) -> frozenset[str]:
    attributes = _attributes(source) if source else {}
    classes, style = attributes.get("class", ""), attributes.get("style", "")
    names = [each for each in f"{classes} {attributes.get('id', '')}".split() if not _DESCRIBES_OTHERS.search(each)]
    has_hiding_class = not _HIDING_CLASSES.isdisjoint(classes.split()) and not _FOR_WIDE_SCREENS.search(classes)
    states = {
        ":hidden": has_hiding_class
        or "hidden" in attributes
        or _HIDING.search(style + classes)
        or not _SHOWN_BY_SCRIPT.isdisjoint(attributes),
        ":struck": name in ("del", "s", "strike") or "line-through" in style + classes,
        ":disabled": "disabled" in attributes or "disabled" in classes,
        ":link": name == "a" and "#" not in attributes.get("href", "#") and "script:" not in attributes["href"],
    }
    words = map(str.lower, _CLASS_WORD.findall(" ".join(names)))
    return frozenset([f"<{name}>", *words, *(state for state, holds in states.items() if holds)])


_cached_hints = lru_cache(maxsize=2048)(_own_hints)
