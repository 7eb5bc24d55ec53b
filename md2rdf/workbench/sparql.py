"""The routes that answer queries: the read-only SPARQL 1.1 Protocol endpoint, and the workbench's SPARQL view.

See https://www.w3.org/TR/sparql11-protocol/.
"""

import json
import pickle
import secrets
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import IO

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from md2rdf.core.errors import cause
from md2rdf.core.options import check_choice
from md2rdf.sources.bodies import media_type
from md2rdf.sparql.results import QueryResult
from md2rdf.sparql.writers import GRAPH_TYPES, TABLE_TYPES, as_table, parts, typed_table
from md2rdf.tables.columns import Table
from md2rdf.workbench.isolation import QueryJob, answer_in_a_process, response_from_a_process, streamed_answer
from md2rdf.workbench.requests import Posted, body_of, is_set, negotiated, page_of, posted, settings_of
from md2rdf.workbench.responses import json_response, negotiated_response, table_file, table_preview
from md2rdf.workbench.service_description import service_description
from md2rdf.workbench.threads import until_disconnect

_READ_ONLY = "updates are refused: this endpoint is read-only"
_CHUNK = 1_000_000
_MOST_KEPT, _MOST_BYTES_KEPT = 50, 100_000_000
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


class RecentResults:
    """The SPARQL view's last results, pickled. A download cannot run the query again, which may give other rows."""

    def __init__(self) -> None:
        self._pickled: dict[str, bytes] = {}
        self._lock = threading.Lock()

    def keep(self, result: QueryResult) -> str:
        """Gives the result's key, which cannot be guessed."""
        key, pickled = secrets.token_urlsafe(), pickle.dumps(result)
        with self._lock:
            while self._pickled and (
                len(self._pickled) >= _MOST_KEPT or sum(map(len, self._pickled.values())) > _MOST_BYTES_KEPT
            ):
                del self._pickled[next(iter(self._pickled))]
            self._pickled[key] = pickled
        return key

    def pickled(self, key: str) -> bytes:
        if found := self._pickled.get(key):
            return found
        raise HTTPException(410, "the server no longer has these rows; run the query again")


async def view_query(request: Request) -> Response:
    """Answers the SPARQL view with the first rows, and the key for a download of them all."""
    job = _view_job(await posted(request))

    def respond(stop: threading.Event) -> Response:
        result = answer_in_a_process(job, settings_of(request).query_timeout, stop)
        key = request.app.state.results.keep(result)
        return json_response({"truth": result.truth, "key": key, **table_preview(_table_of(result))})

    return await until_disconnect(request, respond)


async def download(request: Request) -> Response:
    given = (await posted(request)).query_params
    respond = partial(_file_of, request.app.state.results.pickled(given.get("key", "")), given.get("format", ""))
    return await until_disconnect(request, partial(response_from_a_process, respond), "computing")


def _file_of(pickled_result: bytes, format: str) -> Response:
    return table_file(format, _table_of(pickle.loads(pickled_result)))


def _table_of(result: QueryResult) -> Table:
    columns, rows = typed_table(result)
    return Table(columns, list(rows), result.notes)


def _view_job(request: Posted) -> QueryJob:
    """The query that the SPARQL view sent. Its body is JSON, since a query can be too long for a URL.

    It runs over the page in that body or, without one, over the store.
    """
    try:
        given = json.loads(request.body)
    except (ValueError, RecursionError):
        given = None
    link = is_set(request, "link")
    match given:
        case {"query": str(query), "page": str(page)}:
            of_page = request._replace(body=page.encode(errors="replace"))
            return QueryJob(query, page=page_of(of_page, "clean"), link=link)
        case {"query": str(query)}:
            return QueryJob(query, request.settings.store, link=link)
    raise HTTPException(400, "send a JSON object with a query")
