"""The formats that `convert` writes. To add one, write its function and add a row to `FORMATS`."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Literal, NamedTuple, TypeAlias

from md2rdf.core.errors import UsageError
from md2rdf.pages.record import PageRecord
from md2rdf.rdf import jsonld, rdfxml, turtle
from md2rdf.rdf.graph import Graph


class RdfFormat(NamedTuple):
    """A document of several pages is `head`, each page's `part` with `between` them, and `tail`.

    `alone` writes a document of one page, in a format where that has another shape.
    """

    media_type: str
    suffixes: tuple[str, ...]
    part: Callable[[Graph], str]
    head: str = ""
    between: str = ""
    tail: str = ""
    alone: Callable[[Graph], str] | None = None
    graph_of: Callable[[PageRecord], Graph] = attrgetter("graph")

    def page_part(self, record: PageRecord) -> str:
        return self.part(self.graph_of(record))

    def write(self, record: PageRecord) -> str:
        """One page as a whole document."""
        return self.write_graph(self.graph_of(record))

    def write_graph(self, graph: Graph) -> str:
        return self.alone(graph) if self.alone else self.head + self.part(graph) + self.tail


def _meaning(record: PageRecord) -> Graph:
    from md2rdf.pages.script import meaning_of

    return meaning_of(record)


def _script(graph: Graph) -> str:
    from md2rdf.pages.script import script

    return script(graph)


def _named_script(graph: Graph) -> str:
    """The script after a comment that names its page. An IRI has no ">", so it cannot end the comment."""
    text = _script(graph)
    return text and f"<!-- {graph.name} -->\n{text}"


RdfFormatName: TypeAlias = Literal["turtle", "json-ld", "nt", "nq", "trig", "xml", "script"]
FORMATS = {
    "turtle": RdfFormat("text/turtle", (".ttl", ".turtle"), turtle.turtle, between="\n"),
    "json-ld": RdfFormat(
        "application/ld+json", (".jsonld", ".json"), jsonld.array_members, "[\n", ",\n", "\n]\n", jsonld.document
    ),
    "nt": RdfFormat("application/n-triples", (".nt",), Graph.ntriples),
    "nq": RdfFormat("application/n-quads", (".nq",), Graph.nquads),
    "trig": RdfFormat("application/trig", (".trig",), turtle.trig, between="\n"),
    "xml": RdfFormat("application/rdf+xml", (".rdf", ".xml"), rdfxml.descriptions, rdfxml.HEAD, tail=rdfxml.TAIL),
    # This is text to paste. If it were served as text/html, every browser's Accept header would choose it.
    "script": RdfFormat("text/plain", (), _named_script, between="\n", alone=_script, graph_of=_meaning),
}


def format_named(name: str) -> RdfFormat:
    if name not in FORMATS:
        raise UsageError(f"unknown format {name!r}; choose from {', '.join(FORMATS)}")
    return FORMATS[name]


def joined_parts(parts: Iterable[str], head: str = "", between: str = "", tail: str = "") -> Iterator[str]:
    """One document, piece by piece, from a part for each page. A page with an empty part gets no separator."""
    yield head
    for number, part in enumerate(filter(None, parts)):
        yield between + part if number else part
    yield tail
