"""The routes, and errors as JSON."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from md2rdf.core.errors import Error, LimitError, QueryError, StoreError, UsageError
from md2rdf.sparql.errors import QuerySyntaxError, QueryTimeoutError
from md2rdf.workbench import api, files, query_view, sparql, table_view, views
from md2rdf.workbench.guard import Guard
from md2rdf.workbench.requests import ServerSettings
from md2rdf.workbench.threads import in_a_process, limiters

_STATIC = Path(__file__).with_name("static")
# Not left to the system: Windows's registry can call a script text/plain, and browsers then refuse it.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
_STATUSES = {QueryTimeoutError: 503, StoreError: 503, QueryError: 400, UsageError: 400, LimitError: 413, Error: 422}
_POST_ROUTES = {
    "/api/convert": in_a_process(api.convert),
    "/api/validate": in_a_process(api.validate),
    "/api/fix": in_a_process(api.fix),
    "/api/things": in_a_process(api.things),
    "/api/table": in_a_process(api.table),
    # The routes under /ui and /static serve only the workbench's own page, and may change in any release.
    "/ui/decode": in_a_process(files.decode),
    "/ui/encode": in_a_process(files.encode),
    "/ui/fixes": in_a_process(files.fixes),
    "/ui/fetch": files.fetch,
    "/ui/inspect": in_a_process(views.inspect),
    "/ui/things": in_a_process(views.things),
    "/ui/table": in_a_process(table_view.table),
    "/ui/explain": in_a_process(views.explain),
    "/ui/graph": in_a_process(views.graph),
    "/ui/query": query_view.query,
    "/ui/query/download": query_view.download,
}


def create_app(settings: ServerSettings) -> ASGIApp:
    routes = [
        _file_route("/", _STATIC / "index.html"),
        Route("/sparql", sparql.endpoint, methods=["GET", "POST"]),
        Route("/ui/capabilities", views.capabilities),
        *(Route(path, endpoint, methods=["POST"]) for path, endpoint in _POST_ROUTES.items()),
        *(
            _file_route(f"/static/{file.relative_to(_STATIC).as_posix()}", file)
            for file in _STATIC.rglob("*")
            if file.suffix in _MEDIA_TYPES
        ),
    ]
    app = Starlette(
        routes=routes, exception_handlers=dict.fromkeys((HTTPException, Error, ClientDisconnect, Exception), _error)
    )
    app.state.settings, app.state.limiters, app.state.results = settings, limiters(), query_view.RecentResults()
    return Guard(app, settings)


def _file_route(path: str, file: Path) -> Route:
    return Route(path, lambda request: FileResponse(file, media_type=_MEDIA_TYPES[file.suffix]))


def _error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if not isinstance(error, Error):
        return JSONResponse({"error": "md2rdf failed on this request; the server's log has the details"}, 500)
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    if request.url.path.startswith("/ui/"):
        return JSONResponse(_with_position(error), status)
    return JSONResponse({"error": error.message}, status)


def _with_position(error: Error) -> dict[str, str | int]:
    """For the page, which moves its cursor to the place."""
    message = error.problem if isinstance(error, QuerySyntaxError) else error.message
    return {"error": message, "line": error.line, "column": error.column or 1} if error.line else {"error": message}
