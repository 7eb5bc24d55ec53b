"""Which context a block means. None is ever fetched."""

from typing import Any

from md2rdf.core.findings import quote
from md2rdf.core.rules.jsonld import MISSING_CONTEXT, REMOTE_CONTEXT
from md2rdf.html.locations import Location
from md2rdf.syntaxes.jsonld.block import Block, Path
from md2rdf.syntaxes.jsonld.terms import Terms, terms_of
from md2rdf.syntaxes.sink import Sink
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP, context_namespace, term_name
from md2rdf.vocab.schemaorg import vocabulary

_COMMON = {url: namespace for namespace in (SCHEMA, SCHEMA_HTTP) for url in (namespace, namespace[:-1])}


class NeedsProcessorError(Exception):
    """The block uses more of JSON-LD than the fast path knows."""


def simple_context(context: Any, current: Terms, sink: Sink, block: Block, path: Path) -> Terms:
    """The terms in force under a context that is only URLs."""
    supplied = sink.options.contexts
    if type(context) is str and context in _COMMON and not supplied:
        return terms_of(_COMMON[context])
    for url in context if isinstance(context, list) else [context]:
        if url is None:
            current = terms_of("")
        elif not isinstance(url, str) or url in supplied or sink.document.urls.resolve(url) in supplied:
            raise NeedsProcessorError
        elif namespace := context_namespace(url):
            current = terms_of(namespace)
            if "://" not in url:
                message = f"the context {quote(url)} has no scheme; read as Schema.org"
                sink.document.notices.report(MISSING_CONTEXT, Location(block, path), message, SCHEMA[:-1])
        elif url.strip():
            report_remote(url, sink, block, path)
    return current


def report_remote(url: str, sink: Sink, block: Block, path: Path) -> None:
    block.lacks_context = True
    message = f"the context {quote(url)} is not fetched; supply it with --context URL=FILE"
    sink.document.notices.report(REMOTE_CONTEXT, Location(block, path), message)


def namespace_plainly_meant(node: dict[str, Any]) -> str | None:
    """Schema.org's namespace, where a node without a context has its types and uses names that need one."""
    types = node.get("@type")
    for written in types if isinstance(types, list) else [types]:
        if isinstance(written, str) and (vocabulary().type_named(written) or (term_name(written) and uses_terms(node))):
            return SCHEMA_HTTP if written.startswith("http:") else SCHEMA
    return None


def uses_terms(node: dict[str, Any]) -> bool:
    return any(key[:1] != "@" and ":" not in key for key in node)
