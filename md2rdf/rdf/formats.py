"""The output formats. A new one is a module and a row here."""

from collections.abc import Callable
from typing import NamedTuple

from md2rdf.core.errors import UsageError
from md2rdf.rdf import jsonld, rdfxml, turtle
from md2rdf.rdf.ntriples import PageGraph


class Format(NamedTuple):
    """Several pages are written as `head`, each page's `part` with `between` them, and `tail`."""

    media_type: str
    suffixes: tuple[str, ...]
    part: Callable[[PageGraph], str]
    head: str = ""
    between: str = ""
    tail: str = ""
    alone: Callable[[PageGraph], str] | None = None

    def write(self, graph: PageGraph) -> str:
        """One page as a whole document."""
        return self.alone(graph) if self.alone else self.head + self.part(graph) + self.tail


FORMATS = {
    "turtle": Format("text/turtle", (".ttl", ".turtle"), turtle.turtle, between="\n"),
    "json-ld": Format(
        "application/ld+json", (".jsonld", ".json"), jsonld.array_members, "[\n", ",\n", "\n]\n", jsonld.document
    ),
    "nt": Format("application/n-triples", (".nt",), PageGraph.ntriples),
    "nq": Format("application/n-quads", (".nq",), PageGraph.nquads),
    "trig": Format("application/trig", (".trig",), turtle.trig, between="\n"),
    "xml": Format("application/rdf+xml", (".rdf", ".xml"), rdfxml.descriptions, rdfxml.HEAD, tail=rdfxml.TAIL),
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise UsageError(f"unknown format {name!r}; choose from {', '.join(FORMATS)}")
    return FORMATS[name]
