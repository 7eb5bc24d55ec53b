"""The source line around a finding."""

from typing import NamedTuple

from md2rdf.core.spans import Span
from md2rdf.core.wording import printable
from md2rdf.html.source import SourceText

_BEFORE, _WIDTH = 40, 100


class Excerpt(NamedTuple):
    """A finding's text and some of its line on either side. It is safe to print to a terminal."""

    before: str
    marked: str
    after: str


def excerpt_at(span: Span, source: SourceText) -> Excerpt:
    text = source.text
    line_start, line_end = source.line_span(span.line)
    at = min(line_start + span.column - 1, line_end)
    start = line_start if at - line_start <= _BEFORE + 10 else at - _BEFORE
    end = min(line_end, start + _WIDTH)
    marked_end = min(end, source.offset((span.end_line, span.end_column - 1)))
    before = text[start:at].lstrip() if start == line_start else "…" + text[start:at]
    after = text[marked_end:end] + ("…" if end < line_end else "")
    return Excerpt(
        *(printable(part.replace("\t", " ").replace("\xa0", " ")) for part in (before, text[at:marked_end], after))
    )
