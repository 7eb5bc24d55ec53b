"""The SPARQL view's queries, over the editor's page or the store."""

import json
import threading

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from md2rdf.sparql.writers import typed_table
from md2rdf.tables.columns import Table
from md2rdf.workbench.isolation import Job, answer_in_a_process
from md2rdf.workbench.requests import body_of, settings_of, submitted
from md2rdf.workbench.responses import json_response
from md2rdf.workbench.rows import table_file, table_preview
from md2rdf.workbench.threads import until_disconnect


async def query(request: Request) -> Response:
    job = _job(request, await body_of(request))

    def respond(stop: threading.Event) -> Response:
        result = answer_in_a_process(job, settings_of(request).query_timeout, stop)
        columns, rows = typed_table(result)
        table = Table(columns, list(rows), result.notes)
        if format := request.query_params.get("format"):
            return table_file(format, table)
        return json_response({"truth": result.truth, **table_preview(table)})

    return await until_disconnect(request, respond)


def _job(request: Request, body: bytes) -> Job:
    """The body is JSON, since a query can be too long for a URL. Without a page, it is over the store."""
    try:
        given = json.loads(body)
    except (ValueError, RecursionError):
        given = None
    match given:
        case {"query": str(query), "page": str(page)}:
            return Job(
                query, page=submitted(request, page.encode(errors="replace"), "text/plain; charset=utf-8", "clean")
            )
        case {"query": str(query)}:
            return Job(query, settings_of(request).store)
    raise HTTPException(400, "send a JSON object with a query")
