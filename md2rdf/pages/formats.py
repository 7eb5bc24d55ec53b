"""The formats that `convert` writes. To add one, write its function and add a row to `FORMATS`."""

from collections.abc import Callable
from operator import attrgetter
from typing import Literal, NamedTuple, TypeAlias

from md2rdf.core.options import check_choice
from md2rdf.pages.record import PageRecord
from md2rdf.rdf import jsonld, rdfxml, turtle
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.layout import PagePart, Style


class RdfFormat(NamedTuple):
    """A document of several pages is `head`, each page's `part` with `between` them, and `tail`.

    `alone` writes a document of one page, in a format where that is more than its part.
    """

    media_type: str
    suffixes: tuple[str, ...]
    part: Callable[[Graph, Style], PagePart]
    head: Callable[[Style], str] | None = None
    between: str = ""
    tail: str = ""
    alone: Callable[[Graph, Style], str] | None = None
    has_prefixes: bool = True
    names_graphs: Literal["never", "on request", "always"] = "never"
    graph_of: Callable[[PageRecord], Graph] = attrgetter("graph")

    def write(self, record: PageRecord) -> str:
        """One page as a whole document."""
        return self.write_graph(self.graph_of(record))

    def write_graph(self, graph: Graph, style: Style | None = None) -> str:
        style = style or Style(is_named=self.names_graphs == "always")
        return self.alone(graph, style) if self.alone else self.part(graph, style).text


def _lines(graph: Graph, style: Style) -> PagePart:
    return PagePart(graph.nquads() if style.is_named else graph.ntriples())


def _graph_for_script(record: PageRecord) -> Graph:
    from md2rdf.pages.script import graph_for_script

    return graph_for_script(record)


def _script(graph: Graph, style: Style) -> str:
    from md2rdf.pages.script import script

    return script(graph)


def _named_script(graph: Graph, style: Style) -> PagePart:
    """The script after a comment that names its page. An IRI has no ">", so it cannot end the comment."""
    text = _script(graph, style)
    return PagePart(text and f"<!-- {graph.name} -->\n{text}")


RdfFormatName: TypeAlias = Literal["turtle", "json-ld", "nt", "nq", "trig", "xml", "script"]
_TURTLE = RdfFormat("text/turtle", (".ttl", ".turtle"), turtle.part, between="\n", alone=turtle.document)
FORMATS = {
    "turtle": _TURTLE,
    "json-ld": RdfFormat(
        "application/ld+json",
        (".jsonld", ".json"),
        jsonld.part,
        jsonld.head,
        between=",\n",
        tail=jsonld.TAIL,
        alone=jsonld.document,
        names_graphs="on request",
    ),
    "nt": RdfFormat("application/n-triples", (".nt",), _lines, has_prefixes=False),
    "nq": RdfFormat("application/n-quads", (".nq",), _lines, has_prefixes=False, names_graphs="always"),
    "trig": _TURTLE._replace(media_type="application/trig", suffixes=(".trig",), names_graphs="always"),
    "xml": RdfFormat(
        "application/rdf+xml", (".rdf", ".xml"), rdfxml.part, rdfxml.head, tail=rdfxml.TAIL, alone=rdfxml.document
    ),
    # This is text to paste. If it were served as text/html, every browser's Accept header would choose it.
    "script": RdfFormat(
        "text/plain", (), _named_script, between="\n", alone=_script, has_prefixes=False, graph_of=_graph_for_script
    ),
}


def format_named(name: str) -> RdfFormat:
    check_choice("format", name, FORMATS)
    return FORMATS[name]
