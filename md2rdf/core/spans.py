"""Places in a page's text, and changes to it."""

from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

Position: TypeAlias = tuple[int, int]
"""A line counted from 1 and a column counted in code points from 0, as the parser gives them."""


class Span(NamedTuple):
    """A range of a page's text. Lines and columns count from 1, columns in code points. The end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


class Within(StrEnum):
    """What a range of text is part of, which decides how its characters are escaped."""

    MARKUP = auto()
    """A whole tag, or JSON's own punctuation: nothing is escaped."""
    ATTRIBUTE = auto()
    ELEMENT = auto()
    JSON_STRING = auto()
    """Between the quotes."""
    JSON_SCALAR = auto()
    """A number, true, false or null."""


class Extent(NamedTuple):
    """A span as offsets into `SourceText.text`, where every line end is one character."""

    start: int
    end: int
    within: Within = Within.MARKUP


class Edit(NamedTuple):
    """New text, already escaped, for the offsets from `start` to `end` of `SourceText.text`."""

    start: int
    end: int
    text: str
