"""A block's text: the JSON values in it, and where each stands in the page."""

import re
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from md2rdf.core.spans import Extent, Position, Within
from md2rdf.html.document import Document
from md2rdf.html.locations import trimmed
from md2rdf.syntaxes.jsonld import json_values
from md2rdf.syntaxes.jsonld.problems import Change, Problem, repair
from md2rdf.syntaxes.jsonld.spots import Spot, Stretch
from md2rdf.syntaxes.jsonld.unescaping import Unescaped

if TYPE_CHECKING:
    from md2rdf.syntaxes.jsonld.parser import Parser

_ESCAPED_START = re.compile(r"""[^"]*?\{\s*+&(?:quot|#0*34|#[xX]0*22);""")
_SCRIPT_END = re.compile("</script", re.IGNORECASE)
_CDATA_MARKER = re.compile(r"<!\[CDATA\[|\]\]>")


class _Placed(NamedTuple):
    start: int
    decoded: Unescaped | None = None
    """In XHTML and in SVG, the parser decodes a script's character references."""


class BlockText:
    def __init__(self, written: str, script: Position | None, document: Document) -> None:
        self.text = self._written = written
        self._script = script
        self._source = document.source
        self._limits = document.limits
        self._strict = document.strict
        self._unescaped: Unescaped | None = None

    @cached_property
    def parsed(self) -> "Parser":
        from md2rdf.syntaxes.jsonld.parser import Parser

        return Parser(self.text, self._limits, is_json=self._is_json(), keeps_repeats=not self._strict).parse()

    def _is_json(self) -> bool:
        try:
            json_values.standard(self.text)
        except (ValueError, RecursionError):
            return False
        return True

    def unescape(self) -> Problem | None:
        """Undo HTML escaping of the whole block, if it has any. This comes before `parsed`."""
        if not _ESCAPED_START.match(self.text) or self._is_json():
            return None
        from md2rdf.syntaxes.jsonld.parser import Parser

        self._unescaped = unescaped = Unescaped(self.text)
        self.text = unescaped.text
        problem = repair("the block is HTML-escaped, which a script must not be", *unescaped.changes)
        # The mend writes some characters as JSON escapes, which mean them only inside a string.
        mended = Parser(unescaped.mended, self._limits).parse()
        is_same = mended.values == self.parsed.values and len(mended.problems) <= len(self.parsed.problems)
        return problem if is_same else problem._replace(changes=())

    def allows(self, change: Change) -> bool:
        """Whether the script would still hold just its JSON after it."""
        if self._holds_an_end_tag or not (placed := self._placed):
            return False
        if not self._source.is_xml and not placed.decoded:
            return True
        replaced = self._source.text[self._in_page(placed, change.start) : self._in_page(placed, change.end)]
        return not _CDATA_MARKER.search(replaced) and "&" not in change.text

    @cached_property
    def _holds_an_end_tag(self) -> bool:
        """Only a comment around it keeps such a tag from ending the script, so that comment has to stay."""
        return "<!--" in self._written and _SCRIPT_END.search(self._written) is not None

    def position(self, offset: int) -> Position | None:
        return self._source.position(self._in_page(self._placed, offset)) if self._placed else self._script

    def extent(self, place: Spot | Stretch) -> Extent | None:
        if not (placed := self._placed):
            return None
        start, end, within = place.start, min(place.end, len(self.text)), Within.MARKUP
        if isinstance(place, Spot):
            first = self.text[start : min(start + 1, end)]
            if first in ('"', "'", "“", "”"):
                start, end, within = start + 1, end - 1, Within.JSON_STRING
            elif first in ("{", "[") or place.inside:  # a thing may fill a screen, so its bracket stands for it
                end = start + 1
            else:
                end, within = max(start, end), Within.JSON_SCALAR
        extent = Extent(self._in_page(placed, start), self._in_page(placed, end), within)
        return trimmed(extent, self._source.text) if within is Within.JSON_STRING else extent

    def _in_page(self, placed: _Placed, offset: int) -> int:
        for unescaped in filter(None, (self._unescaped, placed.decoded)):
            offset = unescaped.offset_as_written(offset)
        return placed.start + offset

    @cached_property
    def _placed(self) -> _Placed | None:
        """None where the parser has changed the text in a way that cannot be followed."""
        if self._script is None:
            return None
        page, tag = self._source.text, self._source.start_tag(self._script)
        start = tag.end if tag else 0
        if page.startswith(self._written, start):
            return _Placed(start)
        end = _SCRIPT_END.search(page, start)
        markup = page[start : end.start() if end else len(page)].replace("\0", "\ufffd")
        if self._source.is_xml:
            markup = _CDATA_MARKER.sub(lambda marker: " " * len(marker[0]), markup)
        if markup == self._written:
            return _Placed(start)
        decoded = Unescaped(markup)
        return _Placed(start, decoded) if decoded.text == self._written else None
