"""The read-only SPARQL 1.1 Protocol endpoint (https://www.w3.org/TR/sparql11-protocol/)."""

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from md2rdf.sources.bodies import media_type
from md2rdf.sparql.writers import GRAPH_TYPES, TABLE_TYPES, as_table, written
from md2rdf.workbench.isolation import Job, answer_in_a_process
from md2rdf.workbench.requests import body_of, negotiated, settings_of
from md2rdf.workbench.threads import in_thread

_READ_ONLY = "updates are refused: this endpoint is read-only"


async def endpoint(request: Request) -> Response:
    given = request.query_params.multi_items()
    if request.method == "POST":
        kind = media_type(request.headers.get("content-type"))
        if kind == "application/sparql-update":
            raise HTTPException(400, _READ_ONLY)
        if kind not in ("application/sparql-query", "application/x-www-form-urlencoded"):
            raise HTTPException(415, "send application/sparql-query or application/x-www-form-urlencoded")
        body = (await body_of(request)).decode("utf-8", "replace")
        given += [("query", body)] if kind == "application/sparql-query" else QueryParams(body).multi_items()
    parameters = QueryParams(given)
    if "update" in parameters:
        raise HTTPException(400, _READ_ONLY)
    graphs = [tuple(parameters.getlist(name)) for name in ("default-graph-uri", "named-graph-uri")]
    return await _answer(request, Job(_the_query(parameters), settings_of(request).store, None, *graphs))


def _the_query(parameters: QueryParams) -> str:
    if len(parameters.getlist("query")) != 1:
        raise HTTPException(400, "give exactly one query parameter")
    return parameters["query"]


async def _answer(request: Request, job: Job) -> Response:
    def respond() -> Response:
        result = answer_in_a_process(job, settings_of(request).query_timeout)
        accept = request.headers.get("accept")
        offers = GRAPH_TYPES if result.triples is not None and negotiated(accept, GRAPH_TYPES) else TABLE_TYPES
        if not (format := negotiated(accept, offers)):
            raise HTTPException(406, f"Accept allows none of {', '.join(offers.values())}")
        text = written(as_table(result) if offers is TABLE_TYPES else result, format)
        notes = {"MD2RDF-Note": "; ".join(result.notes)} if result.notes else {}
        return Response(text, media_type=offers[format], headers={"Vary": "Accept", **notes})

    return await in_thread(request, "waiting", respond)
