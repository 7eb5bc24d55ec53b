"""Expansion by PyLD, for every block that the fast path does not know. No other module knows PyLD."""

import json
import re
import warnings
from typing import Any

from pyld import ContextResolver, jsonld

from md2rdf.core.errors import cause
from md2rdf.syntaxes.jsonld.block import Block, Path, short_name
from md2rdf.syntaxes.jsonld.contexts import report_remote
from md2rdf.syntaxes.jsonld.terms import terms_of
from md2rdf.syntaxes.sink import Sink
from md2rdf.vocab.context import SCHEMA_HTTP, context_namespace, official_context
from md2rdf.vocab.schemaorg import vocabulary

_WORD = re.compile(r"[\w-]+")
# Stands in for a missing base, which PyLD would replace with an address of its own.
_NO_BASE = "https://base.invalid/"


class InvalidError(Exception):
    """The processor rejects the block."""


def _longest_in_contexts(value: Any, inside: bool = False) -> int:
    if isinstance(value, dict):
        return max((_longest_in_contexts(each, inside or key == "@context") for key, each in value.items()), default=0)
    if isinstance(value, list):
        return max((_longest_in_contexts(each, inside) for each in value), default=0)
    return len(value) if inside and isinstance(value, str) else 0


class Expansion:
    def __init__(self, value: Any, sink: Sink, block: Block, path: Path) -> None:
        self._sink = sink
        self._block = block
        self._path = path
        text = json.dumps([value, sink.options.contexts])
        self._words = {word: rank for rank, word in enumerate(dict.fromkeys(_WORD.findall(text)))}
        # Every key and string may grow by the longest name that a context gives.
        sink.document.budget.spend(text.count('"') // 2 * _longest_in_contexts(value))
        self.url_properties: frozenset[str] = frozenset()
        self.dropped_keys: list[str] = []
        self.nodes = self._in_page_order(self._expand(value))

    def _expand(self, value: Any) -> Any:
        options = {
            "base": self._sink.document.urls.base or _NO_BASE,
            "documentLoader": self._load,
            # A cache of its own, because the built-in context is cut down to this block's words.
            "contextResolver": ContextResolver({}, self._load),
        }
        try:
            with warnings.catch_warnings(action="ignore"):
                # In a list, because PyLD takes a bare string for an address to load.
                nodes = jsonld.expand(value if isinstance(value, dict) else [value], options, self._dropped)
        except jsonld.JsonLdError as error:
            raise InvalidError(error.args[0].removeprefix("Invalid JSON-LD syntax; ").rstrip(".")) from error
        except Exception as error:  # on odd input PyLD also fails in ways of its own
            raise InvalidError(f"the JSON-LD processor fails on it ({cause(error)})") from error
        return nodes

    def _dropped(self, key: str | None) -> None:
        if key is not None:  # None: the context maps it to null on purpose
            self.dropped_keys.append(key)

    def _load(self, url: str, options: object = None) -> dict[str, Any]:
        supplied = self._sink.options.contexts
        if url in supplied:
            document = supplied[url] if "@context" in supplied[url] else {"@context": supplied[url]}
        elif namespace := context_namespace(url):
            document = {"@context": self._schemaorg(namespace)}
        else:
            report_remote(url, self._sink, self._block, self._path)
            document = {"@context": {}}
        copy = json.loads(json.dumps(document))  # PyLD edits what it is given
        return {"contentType": "application/ld+json", "contextUrl": None, "documentUrl": url, "document": copy}

    def _schemaorg(self, namespace: str) -> dict[str, Any]:
        """The official context, less the terms that this block cannot use: all 3,000 would take PyLD a long time."""
        official, known, strict = official_context(), vocabulary(), self._sink.document.strict
        if strict:
            namespace = SCHEMA_HTTP
        else:
            self.url_properties |= terms_of(namespace).url_properties
        context: dict[str, Any] = {"@vocab": namespace, "id": "@id", "type": "@type"}
        for word in self._words:
            if word in official.prefixes:
                context[word] = namespace if word == "schema" else official.prefixes[word]
            elif word in known.parents or word in known.domains or word in known.members or word == "HTML":
                context[word] = {"@id": terms_of(namespace)[word]}
                if strict and (word in official.url_terms or word in official.date_terms):
                    context[word]["@type"] = "@id" if word in official.url_terms else namespace + "Date"
        return context

    def _in_page_order(self, value: Any) -> Any:
        """Expansion sorts keys; put them back in the order in which the block first uses them."""
        if isinstance(value, list):
            return [self._in_page_order(each) for each in value]
        if isinstance(value, str) and not self._sink.document.urls.base:
            return value.removeprefix(_NO_BASE)
        if not isinstance(value, dict) or "@value" in value:
            return value
        keys = sorted(value, key=lambda key: self._words.get(short_name(key), len(self._words)))
        return {key: self._in_page_order(value[key]) for key in keys}
