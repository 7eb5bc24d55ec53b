"""Reads every JSON-LD block of a page. Outside `w3c` mode, a bad block does not affect the others."""

from collections.abc import Iterator
from typing import Any

from md2rdf.core.errors import LimitError
from md2rdf.core.rules.json_text import BROKEN_JSON
from md2rdf.jsonrepair.model import JsonPath
from md2rdf.syntaxes.jsonld import numbered
from md2rdf.syntaxes.jsonld.block import Block, blocks
from md2rdf.syntaxes.jsonld.contexts import NeedsProcessorError, with_context_meant
from md2rdf.syntaxes.jsonld.conversion import TooDeepError
from md2rdf.syntaxes.jsonld.fast_walker import FastWalker
from md2rdf.syntaxes.sink import Sink


def read(sink: Sink) -> None:
    for block in blocks(sink.document):
        read_block(block, sink)


def read_block(block: Block, sink: Sink) -> None:
    document = sink.document
    document.budget.spend(len(block.text))
    parts = list(_parts(block.values(document), block, strict=document.strict))
    for value, path in parts:
        start = len(sink.statements)
        try:
            _read_part(value, path, block.part() if len(parts) > 1 else block, sink)
        except (TooDeepError, RecursionError) as error:
            reason = str(error) if isinstance(error, TooDeepError) else "nested too deeply"
            if document.strict:
                raise LimitError(f"JSON-LD: {reason}") from error
            del sink.statements[start:]
            document.diagnostics.report(BROKEN_JSON, block.start_tag, f"{reason}; the block is skipped")
    block.report_problems(document)


def _parts(values: list[Any], block: Block, *, strict: bool) -> Iterator[tuple[Any, JsonPath]]:
    """The parts to read, with their paths. The members of a top-level array share no context, so each is a part."""
    for number, value in enumerate(values):
        if isinstance(value, list):
            yield from ((each, ((None, number), index)) for index, each in enumerate(value) if each is not None)
        elif isinstance(value, dict) and "@context" not in value and not strict and numbered.is_numbered(value):
            yield from numbered.members(value, (None, number), block)
        else:
            yield value, (None, number)


def _read_part(value: Any, path: JsonPath, block: Block, sink: Sink) -> None:
    document = sink.document
    if not document.strict:
        if isinstance(value, dict) and not value.get("@context"):
            value = with_context_meant(value, path, block)
        statements, diagnostics, problems = len(sink.statements), len(document.diagnostics), len(block.problems)
        try:
            FastWalker(sink, block, path).read(value)
            return
        except NeedsProcessorError:
            del sink.statements[statements:], document.diagnostics[diagnostics:], block.problems[problems:]
    from md2rdf.syntaxes.jsonld.expanded_walker import ExpandedWalker

    ExpandedWalker(sink, block, path).read(value)
