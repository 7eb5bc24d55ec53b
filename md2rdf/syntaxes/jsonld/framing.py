"""JSON-LD framing by PyLD: https://www.w3.org/TR/json-ld11-framing/. No context is ever fetched."""

import json
import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from pyld import ContextResolver, jsonld

from md2rdf.core.errors import Error, OutputError, UsageError, cause
from md2rdf.core.jsontext import dumps
from md2rdf.core.wording import quote
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.jsonld import expanded_nodes
from md2rdf.rdf.terms import Literal
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP, context_namespace, official_context

_TERM_OR_PREFIX = re.compile(r'"([\w-]+)[":]')


class Frame:
    def __init__(self, frame: dict[str, Any], contexts: Mapping[str, Any], namespaces: Mapping[str, str]) -> None:
        """`contexts` has copies of remote contexts by URL. The frame's own terms outrank `namespaces`."""
        if namespaces:
            own = frame.get("@context", [])
            frame = frame | {"@context": [dict(namespaces), *(own if isinstance(own, list) else [own])]}
        self._frame = frame
        self._contexts = contexts
        self._schema_namespace: str | None = None
        """That of Schema.org's context, if the frame names it."""
        self._framed([], UsageError, "the frame is not valid")  # before any page is read

    def document(self, graphs: Sequence[tuple[Graph, bool]]) -> tuple[str, bool]:
        """The framed text of these graphs, each with whether it is named, and whether the frame matched anything."""
        nodes: list[dict[str, Any]] = []
        for graph, is_named in graphs:
            described = expanded_nodes(self._in_frames_namespace(graph))
            nodes += [{"@id": graph.name, "@graph": described}] if is_named else described
        framed = self._framed(nodes, OutputError, "cannot frame the data")
        return dumps(framed, indent=2) + "\n", any(value for key, value in framed.items() if key != "@context")

    def _framed(self, nodes: list[dict[str, Any]], failure: type[Error], problem: str) -> dict[str, Any]:
        options = {"base": None, "documentLoader": self._load, "contextResolver": ContextResolver({}, self._load)}
        try:
            framed: dict[str, Any] = jsonld.frame(nodes, deepcopy(self._frame), options)
        except Exception as error:  # on odd input PyLD also fails in ways of its own
            first: BaseException = error
            while first.__cause__:
                first = first.__cause__
            if isinstance(first, Error):
                raise first from None
            reason = first.args[0] if isinstance(first, jsonld.JsonLdError) else cause(first)
            if isinstance(first, RecursionError):
                reason = 'it nests too deeply; a frame with "@embed": "@never" or "@explicit": true nests less'
            raise failure(f"{problem}: {reason}") from error
        return framed

    def _load(self, url: str, options: object = None) -> dict[str, Any]:
        if url in self._contexts:
            given = deepcopy(self._contexts[url])
            document = given if "@context" in given else {"@context": given}
        elif namespace := context_namespace(url):
            self._schema_namespace = namespace
            document = {"@context": self._schemaorg_context(namespace)}
        else:
            raise UsageError(f"the frame's context {quote(url)} is not fetched; supply it with --context URL=FILE")
        return {"contentType": "application/ld+json", "contextUrl": None, "documentUrl": url, "document": document}

    def _schemaorg_context(self, namespace: str) -> dict[str, str]:
        """It has only those aliases and prefixes that the frame uses, so that `@type` does not become `type`."""
        defined = official_context().prefixes | {"schema": namespace, "id": "@id", "type": "@type"}
        used = set(_TERM_OR_PREFIX.findall(json.dumps(self._frame)))
        return {"@vocab": namespace} | {name: meaning for name, meaning in defined.items() if name in used}

    def _in_frames_namespace(self, graph: Graph) -> Graph:
        """A frame that names Schema.org's context is meant for pages that write `http` and for those with `https`."""
        if not (wanted := self._schema_namespace):
            return graph
        other = SCHEMA_HTTP if wanted == SCHEMA else SCHEMA

        def respelled(term: Any) -> Any:
            if isinstance(term, Literal):
                return term._replace(datatype=respelled(term.datatype))
            return wanted + term.removeprefix(other) if isinstance(term, str) and term.startswith(other) else term

        return Graph.of_triples([tuple(map(respelled, triple)) for triple in graph.triples], graph.name)
