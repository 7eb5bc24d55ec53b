"""Turtle and TriG for people to read: prefixes, nested blank nodes, page order."""

import re
from collections.abc import Iterable

from md2rdf.rdf.graph import Graph
from md2rdf.rdf.layout import Layout, split
from md2rdf.rdf.ntriples import escape
from md2rdf.rdf.terms import RDF_TYPE, XSD_BOOLEAN, XSD_DECIMAL, XSD_INTEGER, Literal, Node, Term, Triple

# Only these forms are written without quotes, because some parsers rewrite others, such as `01` or `1e3`.
_BARE = {
    XSD_INTEGER: re.compile("0|-?[1-9][0-9]{0,17}"),
    XSD_DECIMAL: re.compile(r"-?[1-9][0-9]{0,17}\.[0-9]{1,9}"),
    XSD_BOOLEAN: re.compile("true|false"),
}
_INDENT = "    "
_LINE_LENGTH = 80


def is_bare(literal: Literal) -> bool:
    return literal.datatype in _BARE and _BARE[literal.datatype].fullmatch(literal.text) is not None


def turtle(graph: Graph) -> str:
    return _turtle(graph, graph.label)


def turtle_of(triples: Iterable[Triple], label: str) -> str:
    return _turtle(Graph.of_triples(triples), label)


def _turtle(graph: Graph, label: str) -> str:
    writer = _TurtleWriter(graph, label)
    body = writer.body(0)
    return writer.header() + body


def trig(graph: Graph) -> str:
    writer = _TurtleWriter(graph, graph.label)
    body = writer.body(1)
    return f"{writer.header()}<{graph.name}> {{\n{body}}}\n" if body else ""


class _TurtleWriter:
    def __init__(self, graph: Graph, label: str) -> None:
        self._layout = Layout(graph, nest_named=False)
        self._label = label
        self._prefixes = self._layout.prefixes()
        self._used: dict[str, str] = {}
        self._serialized_iris: dict[str, str] = {}

    def header(self) -> str:
        """The prefixes that the body turned out to use."""
        lines = [f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in sorted(self._used.items())]
        return "".join(lines) + "\n" if lines else ""

    def body(self, depth: int) -> str:
        paragraphs = []
        for node in self._layout.roots():
            anonymous = type(node) is int and node not in self._layout.references
            subject = "[]" if anonymous else self._node(node)
            paragraphs.append(f"{_INDENT * depth}{subject} {self._properties(node, depth + 1)} .\n")
        return "\n".join(paragraphs)

    def _properties(self, node: Node, depth: int) -> str:
        margin = "\n" + _INDENT * depth
        properties = self._layout.properties[node]
        lines = []
        for predicate in sorted(properties, key=lambda predicate: predicate != RDF_TYPE):
            values = [self._value(value, depth) for value in properties[predicate]]
            on_one_line = sum(map(len, values)) < _LINE_LENGTH or all(value[0] == "[" for value in values)
            separator = ", " if on_one_line else f",{margin}{_INDENT}"
            lines.append(f"{'a' if predicate == RDF_TYPE else self._node(predicate)} {separator.join(values)}")
        return f" ;{margin}".join(lines)

    def _value(self, value: Term, depth: int) -> str:
        if isinstance(value, Literal):
            return self._literal(value)
        if not self._layout.nests(value, depth):
            return self._node(value)
        if value not in self._layout.properties:
            return "[]"
        margin = "\n" + _INDENT * depth
        return f"[{margin}{_INDENT}{self._properties(value, depth + 1)}{margin}]"

    def _node(self, node: Node) -> str:
        if isinstance(node, int):
            return f"_:{self._label}{node}"
        if node not in self._serialized_iris:
            parts = split(node)
            if parts and (prefix := self._prefixes.get(parts[0])):
                self._used[prefix] = parts[0]
                self._serialized_iris[node] = f"{prefix}:{parts[1]}"
            else:
                self._serialized_iris[node] = f"<{node}>"
        return self._serialized_iris[node]

    def _literal(self, literal: Literal) -> str:
        text, datatype, language = literal
        if is_bare(literal):
            return text
        suffix = f"@{language}" if language else f"^^{self._node(datatype)}" if datatype else ""
        return f'"{escape(text)}"{suffix}'
