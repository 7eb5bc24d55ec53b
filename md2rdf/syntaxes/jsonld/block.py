"""One `<script>` block: the origin of its statements, and what is reported about its text."""

import json
import re
from collections.abc import Iterator
from typing import Any

from md2rdf.core.errors import MarkupError, markup_error
from md2rdf.core.rules.jsonld import BROKEN_JSON, DUPLICATE_KEY, EMPTY_BLOCK, REMOTE_CONTEXT
from md2rdf.core.spans import Extent, Position
from md2rdf.html.diagnostics import Diagnostic, Markup
from md2rdf.html.document import Document
from md2rdf.html.locations import Location, in_tag
from md2rdf.html.source import SourceText
from md2rdf.html.text import own_text
from md2rdf.html.tree import Match
from md2rdf.syntaxes.jsonld import json_values
from md2rdf.syntaxes.jsonld.problems import Change, Problem, grouped
from md2rdf.syntaxes.jsonld.spots import Path, Spot, Stretch
from md2rdf.syntaxes.jsonld.text import BlockText

MATCHES = (Match("type", "ld+json", "script"),)
_QUOTE_IN_QUOTE = re.compile(r""""(?:\\"|\\u002[27]|'|&quot;|&#34;)""")
_ESCAPED_DAMAGE = re.compile(r"\\u[fF]{3}[dD]")


class Block:
    syntax = "json-ld"
    is_prose = False

    def __init__(self, text: str, script: Position | None, document: Document) -> None:
        self.script = script
        self.lacks_context = False
        """Whether it has no context or a remote one, which a finding has said, and so its terms cannot be judged."""
        self.is_repaired = False
        """Whether its JSON or its context needed repair, so that a reader that repairs nothing gets nothing from it."""
        self.may_be_damaged = "\ufffd" in text or ("\\" in text and _ESCAPED_DAMAGE.search(text) is not None)
        self.problems: list[Problem] = []
        """Gathered while the block is read, so that those of one kind become one finding."""
        self._text = BlockText(text, script, document)
        self._can_be_mended = True

    @property
    def text(self) -> str:
        return self._text.text

    def part(self) -> "Block":
        """An origin for some of the block's statements, so that what is said of their context is not said of all."""
        part = Block.__new__(Block)
        vars(part).update(vars(self))
        return part

    def values(self, document: Document) -> list[Any]:
        """The top-level values: one, unless the block needed repair."""
        if document.strict:
            return [self._standard_value()]
        try:
            values = [json_values.flawless(self.text)]
        except (ValueError, RecursionError):
            values = self._repaired_values(document)
        if self.is_repaired or _QUOTE_IN_QUOTE.search(self.text):
            from md2rdf.syntaxes.jsonld.quoted_twice import unquote_values

            # A data file means every character of its literals.
            self.problems += unquote_values(values, self.spot, keywords_only=document.format == "json-ld")
        return values

    def _standard_value(self) -> Any:
        try:
            return json_values.standard(self.text)
        except json.JSONDecodeError as error:
            raise self.refusal(f"not JSON: {error.msg}", self._text.position(error.pos)) from error
        except ValueError as error:
            raise self.refusal(str(error), self.script) from error

    def _repaired_values(self, document: Document) -> list[Any]:
        if not self.text.strip():
            document.diagnostics.report(EMPTY_BLOCK, self.start_tag, "this JSON-LD block is empty")
            return []
        escaping = self._text.unescape()
        parsed = self._text.parsed
        rules = {problem.rule.code for problem in parsed.problems}
        self.is_repaired = escaping is not None or bool(rules - {DUPLICATE_KEY.code})
        is_broken = BROKEN_JSON.code in rules
        # Where something is lost, no edit makes the block JSON, and the text around it may mean something else.
        self._can_be_mended = bool(parsed.values) and not is_broken
        if escaping:
            document.diagnostics.append(self._diagnostic(escaping))
            self._can_be_mended = False  # until it is unescaped
        self.problems += [
            each for each in parsed.problems if parsed.values or not is_broken or each.rule is BROKEN_JSON
        ]
        self.may_be_damaged = self.may_be_damaged or "\\" in self.text
        return parsed.values

    def report_problems(self, document: Document) -> None:
        if self.problems:
            document.diagnostics.extend(map(self._diagnostic, grouped(self.problems)))
            self.problems.clear()

    def _diagnostic(self, problem: Problem) -> Diagnostic:
        changes = problem.changes if self._can_be_mended else ()
        fix = tuple(Markup(change.text, Location(self, change)) for change in changes)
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
    def refusal(message: str, position: Position | None) -> MarkupError:
        return markup_error(f"JSON-LD: {message}", position)

    @property
    def start_tag(self) -> Location:
        return in_tag(self.script, syntax=self.syntax)

    def spot(self, path: Path, *, of_name: bool = False) -> Spot:
        return self._text.parsed.spot.at(path, of_name=of_name)

    def position(self, address: "Path | Stretch", of_name: bool) -> Position | None:
        return self.script and self._text.position(self._place(address, of_name).start)

    def extent(self, address: "Path | Stretch | Change", of_name: bool, source: SourceText) -> Extent | None:
        if isinstance(address, Change):
            return self._text.extent(Stretch(address.start, address.end)) if self._text.allows(address) else None
        return self.script and self._text.extent(self._place(address, of_name))

    def _place(self, address: "Path | Stretch", of_name: bool) -> Spot | Stretch:
        return address if isinstance(address, Stretch) else self.spot(address, of_name=of_name)


def blocks(document: Document) -> Iterator[Block]:
    for script in document.tree.select(MATCHES):
        if (script.attr("type") or "").partition(";")[0].strip().lower() == "application/ld+json":
            yield Block(own_text(document.tree, script), script.position, document)
