"""Places that belong to no one statement."""

from typing import NamedTuple

from md2rdf.core.spans import Extent, Position
from md2rdf.html.locations import Location
from md2rdf.html.source import SourceText


class _Known(NamedTuple):
    syntax: str
    start: Position | None
    text: Extent | None
    is_prose: bool = False

    def position(self, address: None, of_name: bool) -> Position | None:
        return self.start

    def extent(self, address: None, of_name: bool, source: SourceText) -> Extent | None:
        return self.text


def place(syntax: str, position: Position | None, extent: Extent | None) -> Location:
    return Location(_Known(syntax, position, extent), None)
