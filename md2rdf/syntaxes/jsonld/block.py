"""One `<script>` block: the origin of its statements, and what is reported about its text."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from md2rdf.core.errors import MarkupError, markup_error
from md2rdf.core.rules.json_text import BROKEN_JSON, DUPLICATE_KEY
from md2rdf.core.rules.jsonld import EMPTY_BLOCK, REMOTE_CONTEXT
from md2rdf.core.spans import Extent, Position, Within
from md2rdf.html.diagnostics import Diagnostic, Markup
from md2rdf.html.document import Document
from md2rdf.html.locations import Location, in_tag, trimmed
from md2rdf.html.source import SCRIPT_END, SourceText
from md2rdf.html.text import own_text
from md2rdf.html.tree import Match
from md2rdf.jsonrepair.model import JsonEdit, JsonPath, JsonProblem, TextSpan, ValueSpan, repair, without_repeats
from md2rdf.jsonrepair.spans import spans_in_flawless
from md2rdf.jsonrepair.strict import parse_flawless, parse_standard
from md2rdf.jsonrepair.unescaping import Unescaped

if TYPE_CHECKING:
    from md2rdf.jsonrepair.parser import JsonParser

MATCHES = (Match("type", "ld+json", "script"),)
_QUOTE_IN_QUOTE = re.compile(r""""(?:\\"|\\u002[27]|'|&quot;|&#34;)""")
_ESCAPED_DAMAGE = re.compile(r"\\u[fF]{3}[dD]")

_ESCAPED_START = re.compile(r"""[^"]*?\{\s*+&(?:quot|#0*34|#[xX]0*22);""")
# After text that is not JSON, only an object that starts with a context is surely a new top-level value.
_FRESH_START = re.compile(r'(?:\[\s*+)?\{\s*+"@context"')
_SINGLE_VALUED_KEYS = ("@id", "id", "@context", "@value", "@language")
_CDATA_MARKER = re.compile(r"<!\[CDATA\[|\]\]>")


class Block:
    syntax = "json-ld"
    is_prose = False

    def __init__(self, text: str, script: Position | None, document: Document) -> None:
        self.script = script
        self.lacks_context = False
        """Whether the context is missing or remote. That is reported, and undefined terms then are not."""
        self.is_repaired = False
        """Whether the JSON or the context needed repair, so that a strict reader gets nothing from this block."""
        self.may_be_damaged = "\ufffd" in text or ("\\" in text and _ESCAPED_DAMAGE.search(text) is not None)
        self.problems: list[JsonProblem] = []
        """Gathered while the block is read, so that those of one kind become one finding."""
        self._text = _BlockText(text, script, document)
        self._is_fixable = True

    @property
    def text(self) -> str:
        return self._text.text

    def part(self) -> "Block":
        """A copy of the block, as the origin of some of its statements. It can have its own `lacks_context`."""
        part = Block.__new__(Block)
        vars(part).update(vars(self))
        return part

    def values(self, document: Document) -> list[Any]:
        """The top-level values: one, unless the block needed repair."""
        if document.strict:
            return [self._standard_value()]
        try:
            values = [parse_flawless(self.text)]
            self._text.is_flawless = True
        except (ValueError, RecursionError):
            values = self._repaired_values(document)
        if self.is_repaired or _QUOTE_IN_QUOTE.search(self.text):
            from md2rdf.syntaxes.jsonld.quoted_twice import unquote_values

            # A data file means every character of its literals.
            self.problems += unquote_values(values, self.span_of, keywords_only=document.format == "json-ld")
        return values

    def _standard_value(self) -> Any:
        try:
            return parse_standard(self.text)
        except json.JSONDecodeError as error:
            raise self.markup_error(f"not JSON: {error.msg}", self._text.position(error.pos)) from error
        except ValueError as error:
            raise self.markup_error(str(error), self.script) from error

    def _repaired_values(self, document: Document) -> list[Any]:
        if not self.text.strip():
            document.diagnostics.report(EMPTY_BLOCK, self.start_tag, "this JSON-LD block is empty")
            return []
        escaping = self._text.unescape()
        parsed = self._text.parsed
        rules = {problem.rule.code for problem in parsed.problems}
        self.is_repaired = escaping is not None or bool(rules - {DUPLICATE_KEY.code})
        is_broken = BROKEN_JSON.code in rules
        # If a part could not be read, no edit would make the block JSON, and the text around that part may mean
        # something else.
        self._is_fixable = bool(parsed.values) and not is_broken
        if escaping:
            document.diagnostics.append(self._diagnostic(escaping))
            self._is_fixable = False  # the other fixes wait for the next round, when the block is unescaped
        self.problems += [
            each for each in parsed.problems if parsed.values or not is_broken or each.rule is BROKEN_JSON
        ]
        self.may_be_damaged = self.may_be_damaged or "\\" in self.text
        return parsed.values

    def report_problems(self, document: Document) -> None:
        if self.problems:
            document.diagnostics.extend(map(self._diagnostic, without_repeats(self.problems)))
            self.problems.clear()

    def _diagnostic(self, problem: JsonProblem) -> Diagnostic:
        edits = problem.edits if self._is_fixable else ()
        fix = tuple(Markup(edit.text, Location(self, edit)) for edit in edits)
        return Diagnostic(
            problem.rule,
            Location(self, problem.at),
            problem.message,
            problem.suggestion,
            fix=fix or None,
            hint=problem.hint,
            hint_is_for_command=problem.rule is REMOTE_CONTEXT,
        )

    @staticmethod
    def markup_error(message: str, position: Position | None) -> MarkupError:
        return markup_error(f"JSON-LD: {message}", position)

    @property
    def start_tag(self) -> Location:
        return in_tag(self.script, syntax=self.syntax)

    def span_of(self, path: JsonPath, *, of_name: bool = False) -> ValueSpan:
        return self._text.span.at(path, of_name=of_name)

    def position(self, address: "JsonPath | TextSpan", of_name: bool) -> Position | None:
        return self.script and self._text.position(self._place(address, of_name).start)

    def extent(self, address: "JsonPath | TextSpan | JsonEdit", of_name: bool, source: SourceText) -> Extent | None:
        if isinstance(address, JsonEdit):
            return self._text.extent(TextSpan(address.start, address.end)) if self._text.allows(address) else None
        return self.script and self._text.extent(self._place(address, of_name))

    def _place(self, address: "JsonPath | TextSpan", of_name: bool) -> ValueSpan | TextSpan:
        return address if isinstance(address, TextSpan) else self.span_of(address, of_name=of_name)


def blocks(document: Document) -> Iterator[Block]:
    for script in document.tree.select(MATCHES):
        if (script.attr("type") or "").partition(";")[0].strip().lower() == "application/ld+json":
            yield Block(own_text(document.tree, script), script.position, document)


class _ScriptStart(NamedTuple):
    start: int
    decoded: Unescaped | None = None
    """Set where the HTML parser has decoded the script's character references, as it does in XHTML and SVG."""


class _BlockText:
    """A block's text: the JSON values in it, and where each of them is in the page."""

    def __init__(self, written: str, script: Position | None, document: Document) -> None:
        self.text = self._written = written
        self._script = script
        self._source = document.source
        self._limits = document.limits
        self._strict = document.strict
        self._unescaped: Unescaped | None = None
        self.is_flawless = False

    @cached_property
    def span(self) -> ValueSpan:
        return (spans_in_flawless(self.text) if self.is_flawless else None) or self.parsed.span

    @cached_property
    def parsed(self) -> "JsonParser":
        return self._parse(self.text, is_json=self._is_json())

    def _parse(self, text: str, *, is_json: bool = False) -> "JsonParser":
        from md2rdf.jsonrepair.parser import JsonParser

        return JsonParser(
            text,
            self._limits,
            is_json=is_json,
            keeps_repeats=not self._strict,
            single_valued_keys=_SINGLE_VALUED_KEYS,
            restart=_FRESH_START,
        ).parse()

    def _is_json(self) -> bool:
        try:
            parse_standard(self.text)
        except (ValueError, RecursionError):
            return False
        return True

    def unescape(self) -> JsonProblem | None:
        """Undoes HTML escaping of the whole block, if it has any. Call it before `parsed` is used."""
        if not _ESCAPED_START.match(self.text) or self._is_json():
            return None
        self._unescaped = unescaped = Unescaped(self.text)
        self.text = unescaped.text
        problem = repair("the block is HTML-escaped, which a script must not be", *unescaped.edits)
        # The fix writes some characters as JSON escapes, which is right only inside a string. So it is offered only if
        # the fixed text parses to the same values.
        fixed = self._parse(unescaped.fixed)
        is_same = fixed.values == self.parsed.values and len(fixed.problems) <= len(self.parsed.problems)
        return problem if is_same else problem._replace(edits=())

    def allows(self, edit: JsonEdit) -> bool:
        """Whether the edit is safe: the script element must still end where it did, and hold the same JSON."""
        if self._holds_an_end_tag or not (script_start := self._script_start):
            return False
        if not self._source.is_xml and not script_start.decoded:
            return True
        replaced = self._source.text[self._in_page(script_start, edit.start) : self._in_page(script_start, edit.end)]
        return not _CDATA_MARKER.search(replaced) and "&" not in edit.text

    @cached_property
    def _holds_an_end_tag(self) -> bool:
        """Whether the text has `</script`.

        Only a comment around it keeps that from ending the script, so it must stay.
        """
        return "<!--" in self._written and SCRIPT_END.search(self._written) is not None

    def position(self, offset: int) -> Position | None:
        return self._source.position(self._in_page(self._script_start, offset)) if self._script_start else self._script

    def extent(self, place: ValueSpan | TextSpan) -> Extent | None:
        if not (script_start := self._script_start):
            return None
        start, end, within = place.start, min(place.end, len(self.text)), Within.MARKUP
        if isinstance(place, ValueSpan):
            first = self.text[start : min(start + 1, end)]
            if first in ('"', "'", "“", "”"):
                start, end, within = start + 1, end - 1, Within.JSON_STRING
            elif first in ("{", "[") or place.inside:  # an object may be very long, so only its bracket is shown
                end = start + 1
            else:
                end, within = max(start, end), Within.JSON_SCALAR
        extent = Extent(self._in_page(script_start, start), self._in_page(script_start, end), within)
        return trimmed(extent, self._source.text) if within is Within.JSON_STRING else extent

    def _in_page(self, script_start: _ScriptStart, offset: int) -> int:
        for unescaped in filter(None, (self._unescaped, script_start.decoded)):
            offset = unescaped.offset_as_written(offset)
        return script_start.start + offset

    @cached_property
    def _script_start(self) -> _ScriptStart | None:
        """Where the text starts in the page. None if the HTML parser changed it in a way that cannot be followed."""
        if self._script is None:
            return None
        page, tag = self._source.text, self._source.start_tag(self._script)
        start = tag.end if tag else 0
        if page.startswith(self._written, start):
            return _ScriptStart(start)
        end = SCRIPT_END.search(page, start)
        markup = page[start : end.start() if end else len(page)].replace("\0", "\ufffd")
        if self._source.is_xml:
            markup = _CDATA_MARKER.sub(lambda marker: " " * len(marker[0]), markup)
        if markup == self._written:
            return _ScriptStart(start)
        decoded = Unescaped(markup)
        return _ScriptStart(start, decoded) if decoded.text == self._written else None
