"""Loads contexts for PyLD without fetching any, and tracks which parts of a value lack their context."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from md2rdf.core.iris import relative_to_stand_in
from md2rdf.jsonrepair.model import JsonPath
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.contexts import report_misspelt, report_remote, terms_of
from md2rdf.syntaxes.jsonld.traced import path_of
from md2rdf.syntaxes.sink import Sink
from md2rdf.vocab.context import SCHEMA_HTTP, context_namespace, is_archived, official_context
from md2rdf.vocab.near_misses import misspelt_context
from md2rdf.vocab.schemaorg import vocabulary

_WORD = re.compile(r"[\w-]+")


class ContextLoader:
    def __init__(self, value: Any, sink: Sink, block: Block) -> None:
        self._value = value
        self._supplied = sink.options.contexts
        self._strict = sink.document.strict
        self._is_official = self._strict or sink.options.official_context
        self._budget = sink.document.budget
        self._urls = sink.document.urls
        self._block = block
        self._lacking: set[JsonPath] = set()
        self._remote: dict[str, None] = {}
        self._reported: set[str] = set()
        self.url_properties: frozenset[str] = frozenset()
        """The properties whose strings the fast path reads as URLs, but which expansion leaves as text."""

    def load(self, url: str, options: object = None) -> dict[str, Any]:
        """A document loader for PyLD."""
        if url in self._supplied:
            given = self._supplied[url]
            document = given if "@context" in given else {"@context": given}
        elif namespace := self._namespace(url):
            document = {"@context": self._schemaorg(namespace)}
        else:
            self._remote[url] = None
            document = {"@context": {}}
        copy = json.loads(json.dumps(document))  # PyLD edits what it is given
        return {"contentType": "application/ld+json", "contextUrl": None, "documentUrl": url, "document": copy}

    def address(self, written: str, resolved: str, node: JsonPath) -> str:
        """The address to load for a context that the node at this path names. A misspelt or remote one is reported."""
        where = path_of(written, node)
        for url in (resolved, written, self._urls.resolve(written)):
            if url and url in self._supplied:
                self._supplied = {**self._supplied, resolved: self._supplied[url]}
                return resolved
        if not self._strict and (namespace := self._namespace(written)):
            report_misspelt(written, namespace, self._block, where)
            return namespace
        if not self._namespace(resolved):
            report_remote(written, self._block, where)
            self._reported.add(resolved)
            self._lacking.add(node)
        return resolved

    def report_indirect(self, root: JsonPath) -> None:
        """Report the remote contexts that only other contexts name. Any part of the value may lie under them."""
        for url in self._remote:
            if url not in self._reported:
                report_remote(relative_to_stand_in(url) or url, self._block, (root, "@context"))
                self._lacking.add(root)

    def origin(self, path: JsonPath) -> Block:
        """The origin of a statement at this path: the block, or its copy for the parts that lack a context."""
        while self._lacking and path:
            if path in self._lacking:
                return self._without_context
            path = path[0]
        return self._block

    @cached_property
    def _without_context(self) -> Block:
        part = self._block.part()
        part.lacks_context = True
        return part

    def _namespace(self, url: str) -> str | None:
        if self._strict:
            return None if is_archived(url) else context_namespace(url)
        return context_namespace(url) or misspelt_context(url)

    @cached_property
    def _words(self) -> list[str]:
        return list(dict.fromkeys(_WORD.findall(json.dumps([self._value, self._supplied]))))

    def _schemaorg(self, namespace: str) -> dict[str, Any]:
        """The official context, less the terms that this block cannot use: all 3,000 would take PyLD a long time."""
        if self._is_official:
            namespace = SCHEMA_HTTP
        if not self._strict:
            self.url_properties |= terms_of(namespace).url_properties
        self._budget.spend(len(self._words))
        return {"@vocab": namespace, "id": "@id", "type": "@type", **dict(self._definitions(namespace))}

    def _definitions(self, namespace: str) -> Iterator[tuple[str, Any]]:
        official, known = official_context(), vocabulary()
        for word in self._words:
            if word in official.prefixes:
                yield word, namespace if word == "schema" else official.prefixes[word]
            elif word in known.parents or word in known.domains or word in known.members or word == "HTML":
                definition = {"@id": terms_of(namespace)[word]}
                if self._strict and (word in official.url_terms or word in official.date_terms):
                    definition["@type"] = "@id" if word in official.url_terms else namespace + "Date"
                yield word, definition
