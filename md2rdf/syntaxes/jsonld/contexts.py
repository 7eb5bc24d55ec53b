"""Which context a block means, and what keys and types mean under Schema.org's. No context is ever fetched."""

import re
from functools import cache
from typing import Any

from md2rdf.core import iris
from md2rdf.core.findings import Rule
from md2rdf.core.rules.jsonld import ARCHIVED_CONTEXT, MISSING_CONTEXT, REMOTE_CONTEXT
from md2rdf.core.rules.page import MISSPELT_NAMESPACE
from md2rdf.core.wording import quote
from md2rdf.jsonrepair.model import JsonEdit, JsonPath, JsonProblem, TextSpan, ValueSpan
from md2rdf.rdf.terms import RDF
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.sink import Sink
from md2rdf.vocab.context import (
    SCHEMA,
    SCHEMA_HTTP,
    context_namespace,
    is_archived,
    official_context,
    term_name,
    unarchived,
)
from md2rdf.vocab.near_misses import misspelt_context, misspelt_term
from md2rdf.vocab.schemaorg import vocabulary

_MOST_REMEMBERED = 5000
_LONGEST_REMEMBERED = 100

_VOCAB_KEY = re.compile("@*vocab", re.IGNORECASE)
_COMMON = {url: namespace for namespace in (SCHEMA, SCHEMA_HTTP) for url in (namespace, namespace[:-1])}
_ADD_CONTEXT = 'begin it with "@context": "https://schema.org"'


class ContextTerms(dict[str, str]):
    """Maps a key or type to its IRI, to a keyword, or to "" where it means nothing."""

    def __init__(self, namespace: str) -> None:
        self.namespace = namespace
        self._prefixes: dict[str, str] = {}
        self._special: dict[str, str] = {}
        self.url_properties: frozenset[str] = frozenset()
        if namespace:
            context = official_context()
            self._prefixes = context.prefixes | {"schema": namespace}
            self._special = self._prefixes | {"id": "@id", "type": "@type", "HTML": RDF + "HTML"}
            self.url_properties = frozenset(namespace + term for term in context.url_terms)

    def __missing__(self, term: str) -> str:
        if term.startswith("@"):
            meaning = term
        elif term in self._special:
            meaning = self._special[term]
        elif unarchived(term) or (":///" in term and misspelt_term(term)):
            meaning = ""  # the caller then looks at it again, and reports it
        elif iris.has_scheme(expanded := self.expand_prefix(term)):
            meaning = iris.absolute(expanded) or ""
        else:
            meaning = self.namespace + iris.escape(term) if self.namespace and not term.startswith("_:") else ""
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(term) <= _LONGEST_REMEMBERED:
            self[term] = meaning
        return meaning

    def expand_prefix(self, text: str) -> str:
        prefix, colon, rest = text.partition(":")
        return self._prefixes[prefix] + rest if colon and prefix in self._prefixes and rest[:2] != "//" else text


@cache
def terms_of(namespace: str) -> ContextTerms:
    """Schema.org's terms in one of its two schemes; for "", only keywords and absolute IRIs."""
    return ContextTerms(namespace)


class NeedsProcessorError(Exception):
    """The block uses more of JSON-LD than the fast path knows."""


def simple_context(
    context: Any, current: ContextTerms, sink: Sink, block: Block, path: JsonPath, *, is_outermost: bool
) -> ContextTerms:
    """The terms under a context that is only URLs. Any other context raises `NeedsProcessorError`."""
    supplied = sink.options.contexts
    if type(context) is str and context in _COMMON and not supplied:
        return terms_of(SCHEMA_HTTP if sink.options.official_context else _COMMON[context])
    for index, url in enumerate(context if isinstance(context, list) else [context]):
        where = (path, index) if isinstance(context, list) else path
        if url is None:
            current = terms_of("")
        elif not isinstance(url, str) or url in supplied or sink.document.urls.resolve(url) in supplied:
            raise NeedsProcessorError
        elif namespace := context_namespace(url) or misspelt_context(url):
            current = terms_of(SCHEMA_HTTP if sink.options.official_context else namespace)
            report_misspelt(url, namespace, block, where)
        elif url.strip():
            if not is_outermost:  # only the processor can tell which nodes are under this context
                raise NeedsProcessorError
            report_remote(url, block, where)
            block.lacks_context = True
    return current


def report_misspelt(url: str, namespace: str, block: Block, path: JsonPath) -> None:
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
    span, meant = block.span_of(path), namespace[:-1]
    edit = JsonEdit(span.start, span.end, f'"{meant}"')
    block.problems.append(JsonProblem(rule, path, message, (edit,), suggestion=meant))
    block.is_repaired = True


def with_vocab_meant(context: dict[str, Any], path: JsonPath, block: Block) -> dict[str, Any]:
    """The context with Schema.org as its `@vocab`, where that key or its value is misspelt."""
    key = "@vocab" if "@vocab" in context else next((key for key in context if _VOCAB_KEY.fullmatch(key)), None)
    if key is None or not isinstance(url := context[key], str):
        return context
    if key == "@vocab":
        namespace = misspelt_context(url) or (context_namespace(url) if "://" not in url else None)
        if not namespace:
            return context
        span = block.span_of((path, key))
        message = f"the vocabulary {quote(url)} misspells Schema.org's address; read as Schema.org"
        edit = JsonEdit(span.start, span.end, f'"{namespace}"')
        block.problems.append(JsonProblem(MISSPELT_NAMESPACE, (path, key), message, (edit,), suggestion=namespace))
        url = namespace
    elif context_namespace(url) and f'"{key}:' not in block.text:  # otherwise the block uses the key as a prefix
        span = block.span_of((path, key), of_name=True)
        name = TextSpan(span.start + 1, span.end - 1)
        message = f"the context has {quote(key)} for @vocab, so other readers skip the short keys; read as @vocab"
        block.problems.append(
            JsonProblem(MISSING_CONTEXT, name, message, (JsonEdit(*name, "@vocab"),), suggestion="@vocab")
        )
    else:
        return context
    block.is_repaired = True
    return {each: value for each, value in context.items() if each != key} | {"@vocab": url}


def report_remote(url: str, block: Block, path: JsonPath) -> None:
    message = f"the context {quote(url)} is not fetched, so its terms are not read"
    block.problems.append(JsonProblem(REMOTE_CONTEXT, path, message, hint="supply it with --context URL=FILE"))


def with_context_meant(node: dict[str, Any], path: JsonPath, block: Block) -> dict[str, Any]:
    """Gives Schema.org's context to a top-level node that has none, if its types show that this was meant."""
    graph = node.get("@graph", [])
    nodes = [node, *(graph if isinstance(graph, list) else [graph])]
    bare = [each for each in nodes if isinstance(each, dict) and not each.get("@context")]
    namespace = next(filter(None, map(_namespace_plainly_meant, bare)), None)
    if not namespace and not any(map(_uses_terms, bare)):
        return node
    span = block.span_of(path)
    at = TextSpan(span.start, span.start + 1)
    if not namespace:
        message = "this block has no @context, so its properties mean nothing and are ignored"
        block.problems.append(JsonProblem(MISSING_CONTEXT, at, message, hint=_ADD_CONTEXT))
        block.lacks_context = True
        return node
    edit = _giving_context(span, namespace[:-1], block.text)
    message = "this block has no @context, so search engines ignore it; read as Schema.org"
    block.problems.append(JsonProblem(MISSING_CONTEXT, at, message, (edit,), hint=_ADD_CONTEXT))
    block.is_repaired = True
    return {**node, "@context": namespace}


def _giving_context(node: ValueSpan, url: str, text: str) -> JsonEdit:
    if empty := node.inside.get("@context"):
        return JsonEdit(empty.start, empty.end, f'"{url}"')
    after = node.start + 1
    first = next((each.key.start for each in node.inside.values() if each.key), after)
    indent = text[after:first] if text[after:first].isspace() else ""
    # On the first key's line, so that the page's lines keep their numbers.
    return JsonEdit(after + len(indent), after + len(indent), f'"@context": "{url}", ')


def _namespace_plainly_meant(node: dict[str, Any]) -> str | None:
    """Schema.org's namespace, if a node without a context has a Schema.org type and needs a context to be read."""
    types = node.get("@type")
    needs_context = _uses_terms(node)
    for written in types if isinstance(types, list) else [types]:
        if isinstance(written, str) and (vocabulary().type_named(written) or (needs_context and term_name(written))):
            return SCHEMA_HTTP if written.startswith("http:") else SCHEMA
    return None


def _uses_terms(node: dict[str, Any]) -> bool:
    return any(key[:1] != "@" and ":" not in key for key in node)
