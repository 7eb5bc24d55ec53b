"""Findings in a template, or near code for a server or a script. No fix may change what such code could touch."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from md2rdf.core import templates
from md2rdf.core.findings import Finding, details_of, with_hint, without_fix
from md2rdf.core.spans import Extent, Span, Within
from md2rdf.html.source import SCRIPT_END, SourceText, StartTag, start_tag_at
from md2rdf.validation.rules.placeholders import VALIDATE_THE_BUILD

_SCRIPT_START = re.compile(r"<script[\s/>]", re.IGNORECASE)
_TAG_START = re.compile("<[A-Za-z]")

_Span = tuple[int, int]


def blame_templates(findings: Sequence[Finding], source: SourceText | None) -> list[Finding]:
    """A finding on a template's tag says so and has no suggestion. One that code could affect has no fix."""
    if source is None:
        return list(findings)
    code = _Code(source)
    return [_checked(finding, code) for finding in findings]


def _checked(finding: Finding, code: "_Code") -> Finding:
    details = details_of(finding)
    if not (extent := details.extent):
        return finding
    # A finding that points at a whole start tag is not about whatever its other attributes hold.
    is_about_text = extent.within is not Within.MARKUP or details.syntax == "json-ld"
    if is_about_text and code.overlaps(extent.start, extent.end):
        hint = finding.hint
        if hint != VALIDATE_THE_BUILD:
            hint = with_hint(f"template syntax causes this; {VALIDATE_THE_BUILD}", hint)
        return replace(without_fix(finding), suggestion=None, hint=hint)
    return without_fix(finding) if finding.edits and code.could_touch(finding, extent) else finding


class _Code:
    """Where a page has code. The whole page is searched only once a finding has a fix."""

    def __init__(self, source: SourceText) -> None:
        self._source = source
        self._overlapping: dict[_Span, bool] = {}
        self._scripts: list[_Span] = []
        self._further_scripts = _scripts_in(source)
        self._scripts_with_code: dict[_Span, bool] = {}

    def overlaps(self, start: int, end: int) -> bool:
        if (start, end) not in self._overlapping:  # all that a thing lacks is reported at one place
            reach = templates.LONGEST_TAG
            nearby = templates.tags_in(self._source.text, max(start - reach, 0), end + reach)
            self._overlapping[start, end] = any(tag.end() >= start and tag.start() <= end for tag in nearby)
        return self._overlapping[start, end]

    def could_touch(self, finding: Finding, extent: Extent) -> bool:
        if self._is_anywhere or any(self._is_in_server_block(span) for span, _ in finding.edits):
            return True
        if details_of(finding).syntax == "json-ld":
            return self._script_has_code(extent.start)
        tag = self._source.start_tag((finding.line, finding.column - 1)) if finding.line and finding.column else None
        start, end = (min(tag.start, extent.start), max(tag.end, extent.end)) if tag else extent[:2]
        if self.overlaps(start + 1, end - 1):
            return True
        text = self._source.text
        return any(_has_binding(start_tag_at(text, each.start())) for each in _TAG_START.finditer(text, start, end))

    def _is_in_server_block(self, span: Span) -> bool:
        start = self._source.extent(span).start
        return any(_span_around(start, spans) for spans in self._server_blocks)

    def _script_has_code(self, offset: int) -> bool:
        """Code anywhere in a JSON block may print a key, a comma or a quote, so the whole block is left alone."""
        text = self._source.text
        script = self._script_around(offset) or (0, len(text))  # a JSON-LD file is one block
        if script not in self._scripts_with_code:
            start, end = script
            self._scripts_with_code[script] = self.overlaps(start + 1, end) or _has_binding(start_tag_at(text, start))
        return self._scripts_with_code[script]

    @cached_property
    def _is_anywhere(self) -> bool:
        return templates.may_have_code_anywhere(self._source.text, self._source.utf8)

    @cached_property
    def _server_blocks(self) -> list[list[_Span]]:
        return templates.server_blocks(self._source.text, self._source.utf8)

    def _script_around(self, offset: int) -> _Span | None:
        """The page is searched only as far as the offset."""
        spans = self._scripts
        while (not spans or spans[-1][1] <= offset) and (span := next(self._further_scripts, None)):
            spans.append(span)
        return _span_around(offset, spans)


def _scripts_in(source: SourceText) -> Iterator[_Span]:
    text, at = source.text, 0
    while start := _SCRIPT_START.search(text, at):
        end = SCRIPT_END.search(text, start.end())
        at = end.end() if end else len(text) + 1
        yield start.start(), at


def _span_around(offset: int, spans: list[_Span]) -> _Span | None:
    """`spans` are in order, and none overlaps another."""
    index = bisect_right(spans, offset, key=lambda span: span[0])
    return spans[index - 1] if index and offset < spans[index - 1][1] else None


def _has_binding(tag: StartTag | None) -> bool:
    return tag is not None and any(map(templates.is_binding, tag.attributes))
