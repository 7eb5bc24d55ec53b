"""Nested, compact JSON-LD with a small inline context."""

import re
from collections import Counter
from typing import Any

from md2rdf.core.jsontext import dumps
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.layout import Layout, split
from md2rdf.rdf.terms import RDF_TYPE, XSD_BOOLEAN, XSD_INTEGER, Literal, Node, Term

_SAFE_INTEGER = re.compile("0|-?[1-9][0-9]{0,14}")


def document(graph: Graph) -> str:
    context, nodes = _JsonLdWriter(graph).write()
    body = nodes[0] if len(nodes) == 1 else {"@graph": nodes}
    return dumps({"@context": context, **body}, indent=2) + "\n"


def array_members(graph: Graph) -> str:
    """The page's top-level nodes, for an array that holds several pages.

    Each has its own context, since inside an array an object with only `@graph` would be a named graph.
    """
    context, nodes = _JsonLdWriter(graph).write()
    return ",\n".join(dumps({"@context": context, **node}, indent=2) for node in nodes)


def expanded_nodes(graph: Graph) -> list[dict[str, Any]]:
    """Expanded JSON-LD: one flat object for each subject."""

    def id(node: Node) -> str:
        return node if isinstance(node, str) else f"_:{graph.label}{node}"

    nodes: dict[Node, dict[str, Any]] = {}
    for subject, predicate, value in graph.triples:
        node = nodes.setdefault(subject, {"@id": id(subject)})
        if isinstance(value, Literal):
            parts = zip(("@value", "@type", "@language"), value, strict=True)
            node.setdefault(predicate, []).append({key: str(part) for key, part in parts if part is not None})
        elif predicate == RDF_TYPE:
            node.setdefault("@type", []).append(id(value))
        else:
            node.setdefault(predicate, []).append({"@id": id(value)})
    return list(nodes.values())


class _JsonLdWriter:
    def __init__(self, graph: Graph) -> None:
        triples = graph.triples
        self._label = graph.label
        self._layout = Layout(graph, nest_named=True)
        use = self._layout.vocabulary_use()
        self._vocabulary = max(use, key=use.__getitem__, default=None)
        literals = [value for _, _, value in triples if isinstance(value, Literal)]
        languages = Counter(literal.language for literal in literals if not literal.datatype)
        self._language = max(languages, key=languages.__getitem__, default=None)
        # A prefix is left out if an IRI has it as its scheme, or the vocabulary has it as a term, since a reader would
        # expand those wrongly.
        iris = {term for triple in triples for term in triple if isinstance(term, str)}
        iris.update(literal.datatype for literal in literals if literal.datatype)
        taken = {iri.partition(":")[0] for iri in iris}
        taken.update(iri.removeprefix(self._vocabulary or "") for iri in iris)
        self._prefixes = {name: prefix for name, prefix in self._layout.prefixes().items() if prefix not in taken}
        self._used: dict[str, str] = {}

    def write(self) -> tuple[dict[str, str], list[dict[str, Any]]]:
        nodes = [self._node(node, 0) for node in self._layout.roots()]
        context = {"@vocab": self._vocabulary, "@language": self._language, **dict(sorted(self._used.items()))}
        return {key: value for key, value in context.items() if value}, nodes

    def _node(self, node: Node, depth: int) -> dict[str, Any]:
        result: dict[str, Any] = {}
        if isinstance(node, str) or (depth == 0 and node in self._layout.references):
            result["@id"] = self._id(node)
        properties = self._layout.properties.get(node, {})
        if types := [self._term(value) for value in properties.get(RDF_TYPE, ()) if isinstance(value, str)]:
            result["@type"] = types[0] if len(types) == 1 else types
        for predicate, values in properties.items():
            written = [self._value(each, depth) for each in values if predicate != RDF_TYPE or type(each) is not str]
            if written:
                result[self._term(predicate)] = written[0] if len(written) == 1 else written
        return result

    def _value(self, value: Term, depth: int) -> Any:
        if isinstance(value, Literal):
            return self._literal(value)
        return self._node(value, depth + 1) if self._layout.nests(value, depth) else {"@id": self._id(value)}

    def _literal(self, literal: Literal) -> Any:
        text, datatype, language = literal
        if datatype == XSD_INTEGER and _SAFE_INTEGER.fullmatch(text):
            return int(text)
        if datatype == XSD_BOOLEAN and text in ("true", "false"):
            return text == "true"
        if datatype:
            return {"@value": text, "@type": self._term(datatype)}
        if language == self._language:
            return text
        return {"@value": text, "@language": language} if language else {"@value": text}

    def _id(self, node: Node) -> str:
        return node if isinstance(node, str) else f"_:{self._label}{node}"

    def _term(self, iri: str) -> str:
        if parts := split(iri):
            namespace, name = parts
            if namespace == self._vocabulary:
                return name
            if prefix := self._prefixes.get(namespace):
                self._used[prefix] = namespace
                return f"{prefix}:{name}"
        return iri
