"""Reads every JSON-LD block. Outside `w3c` mode a bad one costs only itself."""

from collections.abc import Iterator
from typing import Any

from md2rdf.core.errors import LimitError
from md2rdf.core.findings import quote
from md2rdf.core.rules.jsonld import BROKEN_JSON, INVALID_JSON_LD, MISSING_CONTEXT, UNDEFINED_TERM
from md2rdf.html.document import Document
from md2rdf.html.locations import Location
from md2rdf.syntaxes.jsonld.block import Block, Path, blocks
from md2rdf.syntaxes.jsonld.contexts import NeedsProcessorError, namespace_plainly_meant, uses_terms
from md2rdf.syntaxes.jsonld.terms import terms_of
from md2rdf.syntaxes.jsonld.walker import TooDeepError, Walker
from md2rdf.syntaxes.sink import Sink


def read(sink: Sink) -> None:
    for block in blocks(sink.document):
        read_block(block, sink)


def read_block(block: Block, sink: Sink) -> None:
    document = sink.document
    document.budget.spend(len(block.text))
    for value, path in _parts(block.values(document)):
        start = len(sink.statements)
        try:
            _read_part(value, path, block, sink)
        except (TooDeepError, RecursionError) as error:
            reason = str(error) if isinstance(error, TooDeepError) else "nested too deeply"
            if document.strict:
                raise LimitError(f"JSON-LD: {reason}") from error
            del sink.statements[start:]
            document.notices.report(BROKEN_JSON, block.start_tag, f"{reason}; the block is skipped")


def _parts(values: list[Any]) -> Iterator[tuple[Any, Path]]:
    """The members of a top-level array share no context, so each is read alone."""
    for number, value in enumerate(values):
        if isinstance(value, list):
            yield from ((each, ((None, number), index)) for index, each in enumerate(value) if each is not None)
        else:
            yield value, (None, number)


def _read_part(value: Any, path: Path, block: Block, sink: Sink) -> None:
    document = sink.document
    if document.strict:
        _read_expanded(value, path, block, sink)
        return
    if isinstance(value, dict) and not value.get("@context"):
        value = _with_context_meant(value, path, block, document)
    statements, notices = len(sink.statements), len(document.notices)
    walker = Walker(sink, block, expanded=False)
    try:
        walker.top_level(value, terms_of(""), path, 1)
    except NeedsProcessorError:
        del sink.statements[statements:], document.notices[notices:]
        _read_expanded(value, path, block, sink)


def _with_context_meant(node: dict[str, Any], path: Path, block: Block, document: Document) -> dict[str, Any]:
    graph = node.get("@graph", [])
    nodes = [node, *(graph if isinstance(graph, list) else [graph])]
    bare = [each for each in nodes if isinstance(each, dict) and not each.get("@context")]
    if namespace := next(filter(None, map(namespace_plainly_meant, bare)), None):
        document.notices.report(MISSING_CONTEXT, Location(block, path), "no @context; read as Schema.org")
        return {**node, "@context": namespace}
    if any(map(uses_terms, bare)):
        document.notices.report(MISSING_CONTEXT, Location(block, path), "no @context, so the short keys are skipped")
        block.lacks_context = True
    return node


def _read_expanded(value: Any, path: Path, block: Block, sink: Sink) -> None:
    from md2rdf.syntaxes.jsonld.processor import Expansion, InvalidError

    document = sink.document
    try:
        expansion = Expansion(value, sink, block, path)
    except InvalidError as error:
        if document.strict:
            raise block.refusal(str(error), block.position(path, False)) from error
        document.notices.report(INVALID_JSON_LD, Location(block, path), f"{error}; the block is skipped")
        return
    for key in () if block.lacks_context else dict.fromkeys(expansion.dropped_keys):
        message = f"the key {quote(key)} means nothing here, and its value is skipped"
        document.notices.report(UNDEFINED_TERM, Location(block, (path, key), of_name=True), message)
    walker = Walker(sink, block, expanded=True)
    walker.url_properties = expansion.url_properties
    walker.default_languages = set(_default_languages(value))
    walker.top_level(expansion.nodes, terms_of(""), path, -1)


def _default_languages(node: Any) -> Iterator[str]:
    context = node.get("@context") if isinstance(node, dict) else None
    for each in context if isinstance(context, list) else [context]:
        if isinstance(each, dict) and isinstance(tag := each.get("@language"), str):
            yield tag.lower()
