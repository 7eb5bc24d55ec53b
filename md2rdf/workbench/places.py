"""Places as the page's editor counts them: offsets in UTF-16 code units, into the text that it sent."""

import re
from bisect import bisect_left
from typing import TypedDict

from md2rdf.core.spans import Extent, Span
from md2rdf.html.source import SourceText
from md2rdf.rdf.terms import Statement

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Place(TypedDict):
    start: int
    end: int
    line: int


class Places:
    def __init__(self, source: SourceText) -> None:
        self._source = source
        self._pairs = [found.start() for found in _TWO_UNITS.finditer(source.text)]

    def of_extent(self, extent: Extent) -> Place:
        start, end = (offset + bisect_left(self._pairs, offset) for offset in (extent.start, extent.end))
        return Place(start=start, end=end, line=self._source.position(extent.start)[0])

    def of_span(self, span: Span) -> Place:
        return self.of_extent(self._source.extent(span))

    def of_value(self, statement: Statement) -> Place | None:
        extent = statement.location().extent(self._source)
        return extent and self.of_extent(extent)
