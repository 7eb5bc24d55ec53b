"""The read-only endpoint of the SPARQL 1.1 Protocol.

See https://www.w3.org/TR/sparql11-protocol/.
"""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from md2rdf.core.errors import cause
from md2rdf.core.options import check_choice
from md2rdf.sources.bodies import media_type
from md2rdf.sparql.writers import GRAPH_TYPES, TABLE_TYPES, as_table, parts
from md2rdf.workbench.isolation import QueryJob, streamed_answer
from md2rdf.workbench.requests import body_of, negotiated, settings_of
from md2rdf.workbench.responses import negotiated_response
from md2rdf.workbench.service_description import service_description
from md2rdf.workbench.threads import until_disconnect

_READ_ONLY = "updates are refused: this endpoint is read-only"
_CHUNK = 1_000_000
# rdflib's Dataset sends its own name for the default graph with every query.
_RDFLIBS_DEFAULT_GRAPH = "urn:x-rdflib:default"


async def endpoint(request: Request) -> Response:
    given = request.query_params.multi_items()
    if request.method != "POST" and not given:
        return service_description(request)
    if request.method == "POST":
        kind = media_type(request.headers.get("content-type"))
        if kind == "application/sparql-update":
            raise HTTPException(400, _READ_ONLY)
        if kind not in ("application/sparql-query", "application/x-www-form-urlencoded"):
            raise HTTPException(415, "send application/sparql-query or application/x-www-form-urlencoded")
        body = (await body_of(request)).decode("utf-8", "replace")
        given += [("query", body)] if kind == "application/sparql-query" else QueryParams(body).multi_items()
    parameters = QueryParams([pair for pair in given if pair != ("default-graph-uri", _RDFLIBS_DEFAULT_GRAPH)])
    if "update" in parameters:
        raise HTTPException(400, _READ_ONLY)
    link = parameters.get("link", "false")
    check_choice("value of link", link, ("true", "false"))
    job = QueryJob(
        _the_query(parameters),
        settings_of(request).store,
        default_graphs=tuple(parameters.getlist("default-graph-uri")),
        named_graphs=tuple(parameters.getlist("named-graph-uri")),
        link=link == "true",
    )
    return await _answer(request, job)


def _the_query(parameters: QueryParams) -> str:
    if len(parameters.getlist("query")) != 1:
        raise HTTPException(400, "give exactly one query parameter")
    return parameters["query"]


async def _answer(request: Request, job: QueryJob) -> Response:
    """The answer is gathered on disk before it is sent, so that a late failure still gets its status."""

    def respond(stop: threading.Event) -> Response:
        with ExitStack() as on_failure, streamed_answer(job, settings_of(request).query_timeout, stop) as result:
            accept = request.headers.get("accept")
            offers = GRAPH_TYPES if result.triples is not None and negotiated(accept, GRAPH_TYPES) else TABLE_TYPES
            if not (format := negotiated(accept, offers)):
                raise HTTPException(406, f"Accept allows none of {', '.join(offers.values())}")
            file = on_failure.enter_context(tempfile.SpooledTemporaryFile(_CHUNK))
            try:
                for part in parts(as_table(result) if offers is TABLE_TYPES else result, format, raw=True):
                    file.write(part.encode())
            except OSError as error:
                raise HTTPException(503, f"cannot keep the result on disk: {cause(error)}") from error
            headers = negotiated_response("", offers[format], result.notes).headers
            headers["Content-Length"] = str(file.tell())
            on_failure.pop_all()
        return StreamingResponse(_chunks(file), headers=headers)

    return await until_disconnect(request, respond)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK):
            yield chunk
