"""In a file of quads, each graph is a page."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from md2rdf.core import iris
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
        graphs, has_relative_iris = _graphs(source, options)
    except Error as error:
        yield Failure(source.name, error)
        return
    # A single graph keeps the file's lines, unless its name would then become the base of the file's relative IRIs.
    if len(graphs) < 2 and not (has_relative_iris and None not in graphs):
        yield replace(source, url=next(iter(graphs), None) or source.url)
        return
    for name, lines in graphs.items():
        yield Source(name or source.name, "".join(lines).encode(), name or source.url, is_graph=True, file=source.file)


def _graphs(source: Source, options: Options) -> tuple[dict[str | None, list[str]], bool]:
    """Each graph's N-Triples by its name, and whether they had IRIs relative to a local file.

    What is in no graph, or in one without an IRI, goes with the file.
    """
    import pyoxigraph as ox

    from md2rdf.syntaxes.data_files import quads_of

    document = parse(source.html, source.address, options)
    restore = document.urls.restore

    def restored(term: Any) -> Any:
        if isinstance(term, ox.Literal) and not term.language:
            return ox.Literal(term.value, datatype=restored(term.datatype))
        return ox.NamedNode(restore(term.value)) if isinstance(term, ox.NamedNode) else term

    graphs: dict[str | None, list[str]] = {}
    has_relative_iris = False
    for quad, _, language in quads_of(document):
        name = restore(quad.graph_name.value) if isinstance(quad.graph_name, ox.NamedNode) else None
        triple = str(quad.triple)
        if iris.STAND_IN_HOST in triple:
            has_relative_iris = True
            triple = str(ox.Triple(*map(restored, quad.triple)))
        graphs.setdefault(name, []).append(f"{triple[: -len(language)]}{language} .\n" if language else f"{triple} .\n")
    return graphs, has_relative_iris
