"""Which context a block means. None is ever fetched."""

import re
from typing import Any

from md2rdf.core.findings import Rule, quote
from md2rdf.core.rules.jsonld import ARCHIVED_CONTEXT, MISSING_CONTEXT, REMOTE_CONTEXT
from md2rdf.core.rules.page import MISSPELT_NAMESPACE
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.problems import Change, Problem
from md2rdf.syntaxes.jsonld.spots import Path, Spot, Stretch
from md2rdf.syntaxes.jsonld.terms import Terms, terms_of
from md2rdf.syntaxes.sink import Sink
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP, context_namespace, is_archived, term_name
from md2rdf.vocab.near_misses import misspelt_context
from md2rdf.vocab.schemaorg import vocabulary

_VOCAB_KEY = re.compile("@*vocab", re.IGNORECASE)
_COMMON = {url: namespace for namespace in (SCHEMA, SCHEMA_HTTP) for url in (namespace, namespace[:-1])}


class NeedsProcessorError(Exception):
    """The block uses more of JSON-LD than the fast path knows."""


def simple_context(context: Any, current: Terms, sink: Sink, block: Block, path: Path, *, is_outermost: bool) -> Terms:
    """The terms in force under a context that is only URLs."""
    supplied = sink.options.contexts
    if type(context) is str and context in _COMMON and not supplied:
        return terms_of(_COMMON[context])
    for index, url in enumerate(context if isinstance(context, list) else [context]):
        where = (path, index) if isinstance(context, list) else path
        if url is None:
            current = terms_of("")
        elif not isinstance(url, str) or url in supplied or sink.document.urls.resolve(url) in supplied:
            raise NeedsProcessorError
        elif namespace := context_namespace(url) or misspelt_context(url):
            current = terms_of(namespace)
            report_misspelt(url, namespace, block, where)
        elif url.strip():
            if not is_outermost:  # the processor tells what lies under this context from what lies beside it
                raise NeedsProcessorError
            report_remote(url, block, where)
            block.lacks_context = True
    return current


def report_misspelt(url: str, namespace: str, block: Block, path: Path) -> None:
    """Report an address of Schema.org's context that other readers would not know."""
    rule: Rule
    if is_archived(url):
        rule, message = ARCHIVED_CONTEXT, "a web archive has put its address before the context; read as Schema.org"
    elif not context_namespace(url):
        rule, message = MISSPELT_NAMESPACE, f"the context {quote(url)} misspells Schema.org's; read as Schema.org"
    elif "://" not in url:
        rule, message = MISSING_CONTEXT, f"the context {quote(url)} has no scheme; read as Schema.org"
    else:
        return
    spot, meant = block.spot(path), namespace[:-1]
    change = Change(spot.start, spot.end, f'"{meant}"')
    block.problems.append(Problem(rule, path, message, (change,), suggestion=meant))
    block.is_repaired = True


def with_vocab_meant(context: dict[str, Any], path: Path, block: Block) -> dict[str, Any]:
    """The context with Schema.org as its `@vocab`, where a slip in that key or in its value hides it."""
    key = "@vocab" if "@vocab" in context else next((key for key in context if _VOCAB_KEY.fullmatch(key)), None)
    if key is None or not isinstance(url := context[key], str):
        return context
    if key == "@vocab":
        namespace = misspelt_context(url) or (context_namespace(url) if "://" not in url else None)
        if not namespace:
            return context
        spot = block.spot((path, key))
        message = f"the vocabulary {quote(url)} misspells Schema.org's address; read as Schema.org"
        change = Change(spot.start, spot.end, f'"{namespace}"')
        block.problems.append(Problem(MISSPELT_NAMESPACE, (path, key), message, (change,), suggestion=namespace))
        url = namespace
    elif context_namespace(url) and f'"{key}:' not in block.text:  # or it is a prefix, and meant as one
        spot = block.spot((path, key), of_name=True)
        name = Stretch(spot.start + 1, spot.end - 1)
        message = f"the context has {quote(key)} for @vocab, so other readers skip the short keys; read as @vocab"
        block.problems.append(Problem(MISSING_CONTEXT, name, message, (Change(*name, "@vocab"),), suggestion="@vocab"))
    else:
        return context
    block.is_repaired = True
    return {each: value for each, value in context.items() if each != key} | {"@vocab": url}


def report_remote(url: str, block: Block, path: Path) -> None:
    message = f"the context {quote(url)} is not fetched, so its terms are not read"
    block.problems.append(Problem(REMOTE_CONTEXT, path, message, hint="supply it with --context URL=FILE"))


def with_context_meant(node: dict[str, Any], path: Path, block: Block) -> dict[str, Any]:
    """A top-level node that has no context, with Schema.org's where that is plainly meant."""
    graph = node.get("@graph", [])
    nodes = [node, *(graph if isinstance(graph, list) else [graph])]
    bare = [each for each in nodes if isinstance(each, dict) and not each.get("@context")]
    namespace = next(filter(None, map(_namespace_plainly_meant, bare)), None)
    if not namespace and not any(map(_uses_terms, bare)):
        return node
    spot = block.spot(path)
    at = Stretch(spot.start, spot.start + 1)
    if not namespace:
        block.problems.append(Problem(MISSING_CONTEXT, at, "no @context, so the short keys are skipped"))
        block.lacks_context = True
        return node
    change = _giving_context(spot, namespace[:-1], block.text)
    block.problems.append(Problem(MISSING_CONTEXT, at, "no @context; read as Schema.org", (change,)))
    block.is_repaired = True
    return {**node, "@context": namespace}


def _giving_context(node: Spot, url: str, text: str) -> Change:
    if empty := node.inside.get("@context"):
        return Change(empty.start, empty.end, f'"{url}"')
    after = node.start + 1
    first = next((each.key.start for each in node.inside.values() if each.key), after)
    indent = text[after:first] if text[after:first].isspace() else ""
    # On the first key's line, so that the page's lines keep their numbers.
    return Change(after + len(indent), after + len(indent), f'"@context": "{url}", ')


def _namespace_plainly_meant(node: dict[str, Any]) -> str | None:
    """Schema.org's namespace, where a node without a context has its types and uses names that need one."""
    types = node.get("@type")
    needs_context = _uses_terms(node)
    for written in types if isinstance(types, list) else [types]:
        if isinstance(written, str) and (vocabulary().type_named(written) or (needs_context and term_name(written))):
            return SCHEMA_HTTP if written.startswith("http:") else SCHEMA
    return None


def _uses_terms(node: dict[str, Any]) -> bool:
    return any(key[:1] != "@" and ":" not in key for key in node)
