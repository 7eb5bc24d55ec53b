"""RDF/XML. It is the one format that cannot express every graph."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from html import escape

from md2rdf.core.errors import OutputError, UsageError
from md2rdf.core.wording import quote
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.layout import Layout, PagePart, Style
from md2rdf.rdf.terms import RDF, Literal, Node, Term

TAIL = "</rdf:RDF>\n"

_SYNTAX_NAMES = "RDF ID about parseType resource nodeID datatype li Description aboutEach aboutEachPrefix bagID"
_RESERVED = {RDF + name for name in _SYNTAX_NAMES.split()}
_RESERVED_NAMESPACES = ("http://www.w3.org/2000/xmlns/", "http://www.w3.org/XML/1998/namespace")
_RESERVED_PREFIX = re.compile("(?i:xml).*|x[0-9]+")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NEEDS_REFERENCE = re.compile("[\r\x7f-\x9f\u2028]")


def document(graph: Graph, style: Style) -> str:
    layout = Layout(graph, nest_named=True)
    writer = _RdfXmlWriter(layout, graph.label, layout.prefixes(style), style.namespaces)
    return _head(style.namespaces) + writer.descriptions() + TAIL


def head(style: Style) -> str:
    """The start of a document of several pages."""
    return _head(style.common_namespaces())


def part(graph: Graph, style: Style) -> PagePart:
    writer = _RdfXmlWriter(Layout(graph, nest_named=True), graph.label, style.prefixes(), style.common_namespaces())
    return PagePart(writer.descriptions())


def _head(namespaces: Mapping[str, str]) -> str:
    if namespaces.get("rdf", RDF) != RDF or any(map(_RESERVED_PREFIX.fullmatch, namespaces)):
        raise UsageError("in RDF/XML the prefixes rdf, x1, x2 and so on, and any that start with xml, are reserved")
    return f'<?xml version="1.0" encoding="utf-8"?>\n<rdf:RDF{_declarations({"rdf": RDF, **namespaces})}>\n'


def _declarations(namespaces: Mapping[str, str]) -> str:
    return "".join(f' xmlns:{prefix}="{escape(namespace)}"' for prefix, namespace in namespaces.items())


class _RdfXmlWriter:
    def __init__(self, layout: Layout, label: str, prefixes: dict[str, str], declared: Iterable[str]) -> None:
        """`declared` has the prefixes that the root element declares."""
        self._layout = layout
        self._label = label
        self._prefixes = prefixes
        self._declared = {"rdf", *declared}
        self._used: dict[str, str] = {}

    def descriptions(self) -> str:
        return "".join(map(self._root, self._layout.roots()))

    def _root(self, node: Node) -> str:
        self._used = {}
        properties = self._properties(node, 2)
        namespaces = _declarations({name: iri for name, iri in self._used.items() if name not in self._declared})
        return f"  <rdf:Description{self._name(node, 'about')}{namespaces}>\n{properties}  </rdf:Description>\n"

    def _properties(self, node: Node, depth: int) -> str:
        lines = []
        for predicate, values in self._layout.properties.get(node, {}).items():
            tag = self._tag(predicate)
            lines += [f"{'  ' * depth}<{tag}{self._after_tag_name(tag, value, depth)}\n" for value in values]
        return "".join(lines)

    def _after_tag_name(self, tag: str, value: Term, depth: int) -> str:
        """The rest of a property element, after its opening `<name`."""
        if isinstance(value, Literal):
            attribute = f' xml:lang="{value.language}"' if value.language else ""
            attribute += f' rdf:datatype="{escape(value.datatype)}"' if value.datatype else ""
            return f"{attribute}>{xml_text(value.text)}</{tag}>"
        if not self._layout.nests(value, depth):
            return f"{self._name(value, 'resource')}/>"
        margin = "  " * depth
        about = self._name(value, "about") if isinstance(value, str) else ""
        inside = self._properties(value, depth + 2)
        return f">\n{margin}  <rdf:Description{about}>\n{inside}{margin}  </rdf:Description>\n{margin}</{tag}>"

    def _name(self, node: Node, attribute: str) -> str:
        return f' rdf:{attribute}="{escape(node)}"' if isinstance(node, str) else f' rdf:nodeID="{self._label}{node}"'

    def _tag(self, predicate: str) -> str:
        name = _final_name(predicate)
        namespace = predicate.removesuffix(name)
        if not name or predicate in _RESERVED or namespace in _RESERVED_NAMESPACES:
            raise OutputError(f"RDF/XML cannot express the property {quote(predicate)}; choose another format")
        prefix = self._prefixes.setdefault(namespace, f"x{len(self._prefixes)}")
        self._used[prefix] = namespace
        return f"{prefix}:{name}"


def _final_name(iri: str) -> str:
    """The longest XML name that ends the IRI without splitting a percent-escape."""
    backwards, start = _name_patterns()
    found = backwards.match(iri[::-1])
    cut = len(iri) - (found.end() if found else 0)
    first = start.search(iri, cut + 2 if iri[cut - 1] == "%" else cut)
    return iri[first.start() :] if first else ""


@cache
def _name_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    # Only letters that the fourth edition of XML 1.0 allows as well as the fifth, because expat still follows the
    # fourth.
    letters = "A-Za-z_\xc0-\xd6\xd8-\xf6\xf8-\u0131\u0410-\u044f\u3041-\u3094\u30a1-\u30fa\u4e00-\u9fa5\uac00-\ud7a3"
    return re.compile(f"[{letters}0-9.-]+"), re.compile(f"[{letters}]")


def xml_text(text: str) -> str:
    if found := _NOT_XML.search(text):
        raise OutputError(f"XML cannot express U+{ord(found[0]):04X} in {quote(text)}; choose another format")
    return _NEEDS_REFERENCE.sub(lambda found: f"&#{ord(found[0])};", escape(text, quote=False))
