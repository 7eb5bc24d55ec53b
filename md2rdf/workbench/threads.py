"""Runs blocking work off the event loop until its client hangs up. The amount that runs at once is bounded."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal, TypeAlias

import anyio
import anyio.to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from md2rdf.workbench.isolation import response_from_a_process
from md2rdf.workbench.requests import Posted, posted

WorkKind: TypeAlias = Literal["computing", "waiting"]

# Work on a page is mostly brief, so it is done sooner by waiting for a warm worker than by starting another. Queries
# and fetches can take seconds, so they have a separate, larger limit.
_THREADS: dict[WorkKind, int] = {"computing": 2, "waiting": 8}


def limiters() -> dict[WorkKind, anyio.CapacityLimiter]:
    return {kind: anyio.CapacityLimiter(count) for kind, count in _THREADS.items()}


def in_a_process(route: Callable[[Posted], Response]) -> Callable[[Request], Awaitable[Response]]:
    """The endpoint for a route that computes. The route must be a module's function, since it travels to a worker."""

    async def endpoint(request: Request) -> Response:
        return await computed(request, partial(route, await posted(request)))

    return endpoint


async def computed(request: Request, respond: Callable[[], Response]) -> Response:
    """Calls a picklable function in a worker, which is ended if the client hangs up."""
    return await until_disconnect(request, partial(response_from_a_process, respond), "computing")


async def until_disconnect(
    request: Request, respond: Callable[[threading.Event], Response], kind: WorkKind = "waiting"
) -> Response:
    """Runs work in a thread, and watches for the client to disconnect. The request's body must have been read.

    After a disconnect, work that is still queued never starts, and running work has its event set.
    """
    stop, waiting = threading.Event(), anyio.CancelScope()

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        stop.set()
        waiting.cancel()

    watcher = asyncio.create_task(watch())
    try:
        with waiting:
            return await anyio.to_thread.run_sync(respond, stop, limiter=request.app.state.limiters[kind])
        raise ClientDisconnect
    finally:
        stop.set()  # the server may be shutting down
        watcher.cancel()
