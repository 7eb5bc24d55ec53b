"""What the SPARQL endpoint says of itself: https://www.w3.org/TR/sparql11-service-description/"""

from starlette.requests import Request
from starlette.responses import Response

from md2rdf.core import iris
from md2rdf.pages.formats import FORMATS
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Triple
from md2rdf.sparql.writers import GRAPH_TYPES, TABLE_TYPES
from md2rdf.workbench.requests import negotiated
from md2rdf.workbench.responses import negotiated_response

_SD = "http://www.w3.org/ns/sparql-service-description#"
_W3C_FORMATS = "http://www.w3.org/ns/formats/"
_GRAPH_FORMATS = ("Turtle", "N-Triples", "RDF_XML", "JSON-LD")


def service_description(request: Request) -> Response:
    """In Turtle, unless Accept prefers another RDF format."""
    result_formats = [*(f"SPARQL_Results_{name.upper()}" for name in TABLE_TYPES), *_GRAPH_FORMATS]
    triples: list[Triple] = [
        (0, RDF_TYPE, _SD + "Service"),
        (0, _SD + "endpoint", iris.escape_reference(str(request.url))),
        (0, _SD + "supportedLanguage", _SD + "SPARQL11Query"),
        (0, _SD + "feature", _SD + "UnionDefaultGraph"),
        *((0, _SD + "resultFormat", _W3C_FORMATS + name) for name in result_formats),
    ]
    format = FORMATS[negotiated(request.headers.get("accept"), GRAPH_TYPES) or "turtle"]
    return negotiated_response(format.write_graph(Graph.of_triples(triples)), format.media_type)
