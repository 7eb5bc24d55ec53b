"""The routes, and errors as JSON."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from md2rdf.core.errors import Error, LimitError, QueryError, StoreError, UsageError
from md2rdf.workbench import api, sparql
from md2rdf.workbench.guard import Guard
from md2rdf.workbench.isolation import QueryTimeoutError
from md2rdf.workbench.settings import Settings
from md2rdf.workbench.threads import limiters

_STATIC = Path(__file__).with_name("static")
_STATUSES = {QueryTimeoutError: 503, StoreError: 503, QueryError: 400, UsageError: 400, LimitError: 413, Error: 422}


def create_app(settings: Settings) -> ASGIApp:
    routes = [
        Route("/", lambda request: FileResponse(_STATIC / "index.html")),
        Route("/api/convert", api.convert, methods=["POST"]),
        Route("/api/validate", api.validate, methods=["POST"]),
        Route("/sparql", sparql.endpoint, methods=["GET", "POST"]),
        # What is under /ui and /static serves the page alone, and may change in any release.
        Route("/ui/capabilities", api.capabilities),
        Route("/ui/decode", api.decode, methods=["POST"]),
        Route("/ui/fetch", api.fetch, methods=["POST"]),
        Route("/ui/inspect", api.inspect, methods=["POST"]),
        Route("/ui/query", sparql.query_page, methods=["POST"]),
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    app = Starlette(
        routes=routes, exception_handlers=dict.fromkeys((HTTPException, Error, ClientDisconnect, Exception), _error)
    )
    app.state.settings, app.state.limiters = settings, limiters()
    return Guard(app, settings)


def _error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, Error):
        return JSONResponse(
            {"error": str(error)}, next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
        )
    return JSONResponse({"error": "md2rdf failed on this request; the server's log has the details"}, 500)
