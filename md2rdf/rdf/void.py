"""`--describe`: where each page came from and how the dataset was made, in PROV and VoID."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.core.version import __version__
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.layout import PREFIXES
from md2rdf.rdf.terms import MD2RDF, RDF_TYPE, RDFS, XSD, XSD_INTEGER, Literal, Triple

_PROV = "http://www.w3.org/ns/prov#"
_VOID = "http://rdfs.org/ns/void#"
NAMESPACES = {"prov": _PROV, "void": _VOID} | {name: PREFIXES[name] for name in ("dcterms", "md2rdf", "owl", "rdfs")}


class PageOrigin(NamedTuple):
    mode: str | None
    """The mode that it was read in. A store of format 1 does not say."""
    source: str | None = None
    """Its URL, or else its file's path as the user typed it."""
    captured: datetime | None = None


def page_description(dataset: str, page: str, origin: PageOrigin) -> Graph:
    """`page` is the name of the page's graph."""
    triples: list[Triple] = [(page, RDF_TYPE, _PROV + "Entity")]
    if source := origin.source:
        is_url = iris.is_web_url(source) and iris.absolute(source) == source
        triples.append((page, PREFIXES["dcterms"] + "source", source if is_url else Literal(source)))
    if origin.captured:
        time = origin.captured.astimezone(UTC).isoformat().replace("+00:00", "Z")
        triples.append((page, _PROV + "generatedAtTime", Literal(time, XSD + "dateTime")))
    return Graph.of_triples([*triples, (dataset, _PROV + "wasDerivedFrom", page)])


def dataset_description(dataset: str, modes: Iterable[str], pages: int, triples: int) -> Graph:
    tool = f"{MD2RDF}release:{iris.escape(__version__)}"
    return Graph.of_triples(
        [
            (dataset, RDF_TYPE, _VOID + "Dataset"),
            (dataset, RDF_TYPE, _PROV + "Entity"),
            (dataset, _VOID + "documents", Literal(str(pages), XSD_INTEGER)),
            (dataset, _VOID + "triples", Literal(str(triples), XSD_INTEGER)),
            *((dataset, MD2RDF + "mode", Literal(mode)) for mode in sorted(modes)),
            (dataset, _PROV + "wasAttributedTo", tool),
            (tool, RDF_TYPE, _PROV + "SoftwareAgent"),
            (tool, RDFS + "label", Literal("md2rdf")),
            (tool, PREFIXES["owl"] + "versionInfo", Literal(__version__)),
        ]
    )
