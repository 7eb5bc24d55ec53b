"""The SPARQL view: a query's first rows, and a download of that same result."""

import json
import pickle
import secrets
import threading
from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from md2rdf.sparql.results import QueryResult
from md2rdf.sparql.writers import typed_table
from md2rdf.tables.columns import Table
from md2rdf.workbench.isolation import QueryJob, answer_in_a_process
from md2rdf.workbench.requests import Posted, is_set, page_of, posted, settings_of
from md2rdf.workbench.responses import json_response, table_file, table_preview
from md2rdf.workbench.threads import computed, until_disconnect

_MOST_KEPT, _MOST_BYTES_KEPT = 50, 100_000_000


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


async def query(request: Request) -> Response:
    """Answers with the first rows, and the key for a download of them all."""
    job = _job_of(await posted(request))

    def respond(stop: threading.Event) -> Response:
        result = answer_in_a_process(job, settings_of(request).query_timeout, stop)
        key = request.app.state.results.keep(result)
        return json_response({"truth": result.truth, "key": key, **table_preview(_table_of(result))})

    return await until_disconnect(request, respond)


async def download(request: Request) -> Response:
    given = (await posted(request)).query_params
    respond = partial(_file_of, request.app.state.results.pickled(given.get("key", "")), given.get("format", ""))
    return await computed(request, respond)


def _file_of(pickled_result: bytes, format: str) -> Response:
    return table_file(format, _table_of(pickle.loads(pickled_result)))


def _table_of(result: QueryResult) -> Table:
    columns, rows = typed_table(result)
    return Table(columns, list(rows), result.notes)


def _job_of(request: Posted) -> QueryJob:
    """The query that the SPARQL view sent. Its body is JSON, since a query can be too long for a URL.

    It runs over the page in that body or, without one, over the store.
    """
    try:
        given = json.loads(request.body)
    except (ValueError, RecursionError):
        given = None
    link = is_set(request, "link")
    match given:
        case {"query": str(text), "page": str(page)}:
            of_page = request._replace(body=page.encode(errors="replace"))
            return QueryJob(text, page=page_of(of_page, "clean"), link=link)
        case {"query": str(text)}:
            return QueryJob(text, request.settings.store, link=link)
    raise HTTPException(400, "send a JSON object with a query")
