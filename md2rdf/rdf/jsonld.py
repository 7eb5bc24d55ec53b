"""Nested, compact JSON-LD with a small inline context."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from md2rdf.core.jsontext import dumps
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.layout import PREFIXES, Layout, PagePart, Style, split
from md2rdf.rdf.terms import RDF_TYPE, XSD, XSD_BOOLEAN, XSD_INTEGER, Literal, Node, Term

_SAFE_INTEGER = re.compile("0|-?[1-9][0-9]{0,14}")
_MARGIN = "    "
TAIL = "\n  ]\n}\n"


class _Context(NamedTuple):
    vocabulary: str | None
    language: str | None
    prefixes: dict[str, str]
    """By their namespaces."""


def document(graph: Graph, style: Style) -> str:
    """One page, with a context that is made for it."""
    if style.is_named:
        return head(style) + part(graph, style).text + TAIL
    layout = Layout(graph, nest_named=True)
    use = layout.vocabulary_use()
    literals = (value for _, _, value in graph.triples if isinstance(value, Literal))
    languages = Counter(literal.language for literal in literals if not literal.datatype)
    vocabulary = max(use, key=use.__getitem__, default=None)
    language = max(languages, key=languages.__getitem__, default=None)
    # A prefix is left out if an IRI has it as its scheme, or the vocabulary has it as a term, since a reader would
    # expand those wrongly.
    iris = _iris_in(graph)
    taken = _schemes_of(iris) | {iri.removeprefix(vocabulary or "") for iri in iris}
    prefixes = {namespace: prefix for namespace, prefix in layout.prefixes(style).items() if prefix not in taken}
    writer = _JsonLdWriter(layout, graph.label, style, _Context(vocabulary, language, prefixes))
    nodes = writer.nodes()
    given = {prefix: namespace for prefix, namespace in style.namespaces.items() if prefix not in taken}
    context = {"@vocab": vocabulary, "@language": language, **dict(sorted((given | writer.used).items()))}
    body = nodes[0] if len(nodes) == 1 else {"@graph": nodes}
    return dumps({"@context": {key: value for key, value in context.items() if value}, **body}, indent=2) + "\n"


def head(style: Style) -> str:
    """The start of a document of several pages. Its context cannot depend on them, as they are not read yet."""
    vocabulary, _, prefixes = _shared_context(style)
    context = {"@vocab": vocabulary, **dict(sorted((prefix, namespace) for namespace, prefix in prefixes.items()))}
    return dumps({"@context": context}, indent=2).removesuffix("\n}") + ',\n  "@graph": [\n'


def part(graph: Graph, style: Style) -> PagePart:
    """The page's members of the `@graph` that `head` opens."""
    shared = _shared_context(style)
    # An IRI such as <xsd:x> would be read as a prefixed name, so a page that has one switches that prefix off.
    switched_off = sorted(_schemes_of(_iris_in(graph)).intersection(shared.prefixes.values()))
    prefixes = {namespace: prefix for namespace, prefix in shared.prefixes.items() if prefix not in switched_off}
    context = shared._replace(prefixes=prefixes)
    layout = Layout(graph, nest_named=True)
    nodes = _JsonLdWriter(layout, graph.label, style, context, frozenset(shared.prefixes.values())).nodes()
    if nodes and style.is_named:
        nodes = [{"@id": graph.name, "@graph": nodes}]
    if switched_off:
        nodes = [{"@context": dict.fromkeys(switched_off), **node} for node in nodes]
    return PagePart(",\n".join(_MARGIN + dumps(node, indent=2).replace("\n", "\n" + _MARGIN) for node in nodes))


def _shared_context(style: Style) -> _Context:
    namespaces = {"xsd": XSD, **style.common_namespaces()}
    vocabulary = namespaces.pop("schema", PREFIXES["schema"])
    return _Context(vocabulary, None, {namespace: prefix for prefix, namespace in namespaces.items()})


def _iris_in(graph: Graph) -> set[str]:
    terms = {term for statement in graph.statements for term in statement[:3]}
    iris = (term.datatype if isinstance(term, Literal) else term for term in terms)
    return {graph.name, *(iri for iri in iris if isinstance(iri, str))}


def _schemes_of(iris: Iterable[str]) -> set[str]:
    return {iri.partition(":")[0] for iri in iris}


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
    def __init__(
        self, layout: Layout, label: str, style: Style, context: _Context, reserved: frozenset[str] = frozenset()
    ) -> None:
        """`reserved` has the names that the context defines, so that they do not stand for the vocabulary's terms."""
        self._layout = layout
        self._label = label
        self._style = style
        self._vocabulary, self._language, self._prefixes = context
        self._reserved = reserved
        self.used: dict[str, str] = {}

    def nodes(self) -> list[dict[str, Any]]:
        return [self._node(node, 0) for node in self._layout.roots()]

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
        """Only a prefix that the user gave shortens an id."""
        if isinstance(node, int):
            return f"_:{self._label}{node}"
        if self._style.namespaces and (parts := self._style.split(node)):
            prefix = self._prefixes.get(parts[0])
            if prefix in self._style.namespaces:
                return f"{prefix}:{parts[1]}"
        return node

    def _term(self, iri: str) -> str:
        if parts := split(iri):
            namespace, name = parts
            if namespace == self._vocabulary and name not in self._reserved:
                return name
            if prefix := self._prefixes.get(namespace):
                self.used[prefix] = namespace
                return f"{prefix}:{name}"
        return iri
