"""In a file of quads, each graph is a page."""

from collections.abc import Iterator
from dataclasses import replace

from md2rdf.core.errors import Error
from md2rdf.core.options import Options
from md2rdf.pages.record import parse
from md2rdf.sources.source import Failure, Source


def pages_in(source: Source, options: Options) -> Iterator[Source | Failure]:
    """Any other source is one page as it is."""
    options = source.reading(options)
    if options.format not in ("nq", "trig"):
        yield source
        return
    try:
        graphs = _graphs(source, options)
    except Error as error:
        yield Failure(source.name, error)
        return
    if len(graphs) < 2:
        yield replace(source, url=next(iter(graphs), None) or source.url)
        return
    for name, lines in graphs.items():
        yield Source(name or source.name, "".join(lines).encode(), name or source.url, is_graph=True)


def _graphs(source: Source, options: Options) -> dict[str | None, list[str]]:
    """Each graph's N-Triples by its name. What is in no graph, or in one without an IRI, goes with the file."""
    import pyoxigraph as ox

    from md2rdf.rdf.parsing import quads_in

    document = parse(source.html, source.url, options)
    graphs: dict[str | None, list[str]] = {}
    for quad, _, language in quads_in(document.source.text, document.format, source.url):
        name = quad.graph_name.value if isinstance(quad.graph_name, ox.NamedNode) else None
        triple = str(quad.triple)
        graphs.setdefault(name, []).append(f"{triple[: -len(language)]}{language} .\n" if language else f"{triple} .\n")
    return graphs
