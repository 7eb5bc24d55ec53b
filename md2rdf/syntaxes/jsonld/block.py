"""One `<script>` block: its JSON values, and the way from a value back to its place in the page."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from md2rdf.core import iris
from md2rdf.core.errors import MarkupError
from md2rdf.core.rules.jsonld import DUPLICATE_KEY, EMPTY_BLOCK, REPAIRED_JSON
from md2rdf.core.spans import Extent, Position, Within
from md2rdf.html.document import Document
from md2rdf.html.escapes import trimmed
from md2rdf.html.locations import Location, in_tag
from md2rdf.html.source import SourceText
from md2rdf.html.text import own_text
from md2rdf.html.tree import Match
from md2rdf.syntaxes.jsonld import json_values

if TYPE_CHECKING:
    from md2rdf.syntaxes.jsonld.repair import Parser, Spot

Path: TypeAlias = "tuple[Path, str | int] | None"
"""The way to a value, last step outermost. It costs one tuple a value; places are worked out only on demand."""

MATCHES = (Match("type", "ld+json", "script"),)
_ESCAPED_START = re.compile(r"""[^"]*?\{\s*&(?:quot|#0*34|#[xX]0*22);""")
_ESCAPED_DAMAGE = re.compile(r"\\u[fF]{3}[dD]")
_REFERENCE = re.compile(r"&#?\w+;")


class Stretch(NamedTuple):
    """Offsets into a block's text, for what is no value: a stray comma, or the place of a missing one."""

    start: int
    end: int


class Block:
    syntax = "json-ld"
    is_prose = False

    def __init__(self, text: str, script: Position | None, document: Document) -> None:
        self.text = text
        self.script = script
        self.lacks_context = False
        """Whether it has no context or a remote one, which a finding has said, and so its terms cannot be judged."""
        self.is_repaired = False
        """Whether its text is not JSON, so that a reader that repairs nothing gets no statement from it."""
        self.may_be_damaged = "\ufffd" in text or ("\\" in text and _ESCAPED_DAMAGE.search(text) is not None)
        self._source = document.source
        self._limits = document.limits
        # Where unescaping made the text shorter, and by how much up to there.
        self._shortened_at: list[int] = []
        self._shortened_by = [0]

    def values(self, document: Document) -> list[Any]:
        """The top-level values: one, unless the block needed repair."""
        if document.strict:
            return [self._standard_value()]
        try:
            return [json_values.flawless(self.text)]
        except (ValueError, RecursionError):
            return self._repaired_values(document)

    def _standard_value(self) -> Any:
        try:
            return json_values.standard(self.text)
        except json.JSONDecodeError as error:
            raise self.refusal(f"not JSON: {error.msg}", self._position(error.pos)) from error
        except ValueError as error:
            raise self.refusal(str(error), self.script) from error

    def _repaired_values(self, document: Document) -> list[Any]:
        if not self.text.strip():
            document.notices.report(EMPTY_BLOCK, self.start_tag, "this JSON-LD block is empty")
            return []
        if _ESCAPED_START.match(self.text):
            document.notices.report(
                REPAIRED_JSON, self.start_tag, "the block is HTML-escaped, which a script must not be"
            )
            self.text = _REFERENCE.sub(self._unescape, self.text)
            self.is_repaired = True
        self.is_repaired |= any(problem.rule is not DUPLICATE_KEY for problem in self._parsed.problems)
        for rule, offset, message in self._parsed.problems:
            document.notices.report(rule, Location(self, Stretch(offset, min(offset + 1, len(self.text)))), message)
        return self._parsed.values

    def _unescape(self, reference: re.Match[str]) -> str:
        from html import unescape

        text = unescape(reference[0])
        self._shortened_at.append(reference.start() - self._shortened_by[-1])
        self._shortened_by.append(self._shortened_by[-1] + len(reference[0]) - len(text))
        return text

    @staticmethod
    def refusal(message: str, position: Position | None) -> MarkupError:
        return MarkupError(f"line {position[0]}: JSON-LD: {message}" if position else f"JSON-LD: {message}")

    @property
    def start_tag(self) -> Location:
        return in_tag(self.script, syntax=self.syntax)

    def position(self, address: "Path | Stretch", of_name: bool) -> Position | None:
        if self.script is None:
            return None
        return self._position((address if isinstance(address, Stretch) else self._spot(address, of_name)).start)

    def extent(self, address: "Path | Stretch", of_name: bool, source: SourceText) -> Extent | None:
        if self.script is None:
            return None
        if isinstance(address, Stretch):
            return Extent(self._offset(address.start), self._offset(address.end))
        spot = self._spot(address, of_name)
        first = self.text[spot.start : spot.start + 1]
        if first in ('"', "'"):
            return trimmed(
                Extent(self._offset(spot.start + 1), self._offset(spot.end - 1), Within.JSON_STRING), source.text
            )
        if first in ("{", "[") or spot.inside:  # a thing may fill a screen, so its bracket stands for it
            return Extent(self._offset(spot.start), self._offset(spot.start + 1))
        return Extent(self._offset(spot.start), self._offset(max(spot.start, spot.end)), Within.JSON_SCALAR)

    def _spot(self, path: Path, of_name: bool) -> "Spot":
        steps = []
        while path:
            path, step = path
            steps.append(step)
        spot = self._parsed.spot
        key = None
        for step in reversed(steps):
            found = spot.inside.get(step) or _counterpart(spot, step)
            if found is None:
                return spot
            spot = found
            key = spot.key or key
        return key if of_name and key else spot

    @cached_property
    def _parsed(self) -> "Parser":
        from md2rdf.syntaxes.jsonld.repair import Parser

        return Parser(self.text, self._limits).parse()

    @cached_property
    def _start(self) -> int:
        tag = self.script and self._source.start_tag(self.script)
        return tag.end if tag else 0

    def _offset(self, offset: int) -> int:
        """From the block's text to the page's."""
        return self._start + offset + self._shortened_by[bisect_left(self._shortened_at, offset)]

    def _position(self, offset: int) -> Position | None:
        return self.script and self._source.position(self._offset(offset))


def _counterpart(spot: "Spot", step: str | int) -> "Spot | None":
    """Follow a path through expanded JSON-LD, where keys are IRIs and every value is in an array."""
    if isinstance(step, int):
        if (graph := spot.inside.get("@graph")) and set(spot.inside) <= {"@context", "@graph"}:
            return graph.inside.get(step) or graph
        return spot if step == 0 else None
    name = short_name(step)
    return next((each for key, each in spot.inside.items() if isinstance(key, str) and short_name(key) == name), None)


def short_name(key: str) -> str:
    """What a key and its expansion most often have in common."""
    return iris.local_name(key).removeprefix("@")


def blocks(document: Document) -> Iterator[Block]:
    for script in document.tree.select(MATCHES):
        if (script.attr("type") or "").partition(";")[0].strip().lower() == "application/ld+json":
            yield Block(own_text(document.tree, script), script.position, document)
