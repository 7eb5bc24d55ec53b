"""Places as the page's editor counts them: offsets in UTF-16 code units, into the text that it sent."""

import re
from bisect import bisect_left
from typing import TypedDict

from md2rdf.core.spans import Edit, Extent, Span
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

    def of_extent(self, extent: Extent | Edit) -> Place:
        start, end = (offset + bisect_left(self._pairs, offset) for offset in (extent.start, extent.end))
        return Place(start=start, end=end, line=self._source.position(extent.start)[0])

    def of_span(self, span: Span | None) -> Place | None:
        if span is None:
            return None
        start = self._source.offset((span.line, span.column - 1))
        return self.of_extent(Extent(start, self._source.offset((span.end_line, span.end_column - 1))))

    def of_value(self, statement: Statement) -> Place | None:
        extent = statement.location().extent(self._source)
        return extent and self.of_extent(extent)
