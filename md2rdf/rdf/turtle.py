"""Turtle and TriG for people to read: prefixes, nested blank nodes, page order."""

import re
from collections.abc import Iterable, Mapping

from md2rdf.rdf.graph import Graph
from md2rdf.rdf.layout import Layout, PagePart, Style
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


def document(graph: Graph, style: Style) -> str:
    text, prefixes = _TurtleWriter(graph, graph.label, style, is_alone=True).write()
    return declarations(prefixes) + text


def turtle_of(triples: Iterable[Triple], label: str) -> str:
    text, prefixes = _TurtleWriter(Graph.of_triples(triples), label, Style(), is_alone=True).write()
    return declarations(prefixes) + text


def part(graph: Graph, style: Style) -> PagePart:
    return _TurtleWriter(graph, graph.label, style, is_alone=False).write()


def declarations(prefixes: Mapping[str, str]) -> str:
    lines = [f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in sorted(prefixes.items())]
    return "".join(lines) + "\n" if lines else ""


class _TurtleWriter:
    def __init__(self, graph: Graph, label: str, style: Style, *, is_alone: bool) -> None:
        self._layout = Layout(graph, nest_named=False)
        self._name = graph.name
        self._label = label
        self._style = style
        self._prefixes = self._layout.prefixes(style) if is_alone else style.prefixes()
        self._used = dict(style.namespaces)
        self._serialized_iris: dict[str, str] = {}

    def write(self) -> PagePart:
        depth = 1 if self._style.is_named else 0
        paragraphs = []
        for node in self._layout.roots():
            anonymous = type(node) is int and node not in self._layout.references
            subject = "[]" if anonymous else self._node(node)
            paragraphs.append(f"{_INDENT * depth}{subject} {self._properties(node, depth + 1)} .\n")
        text = "\n".join(paragraphs)
        return PagePart(f"<{self._name}> {{\n{text}}}\n" if text and self._style.is_named else text, self._used)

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
            parts = self._style.split(node)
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
