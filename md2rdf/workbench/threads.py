"""Runs blocking work in threads, off the event loop. Their number is bounded, and so is the memory that they use."""

import asyncio
import threading
from collections.abc import Callable
from typing import Literal, TypeAlias

import anyio
import anyio.to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

WorkKind: TypeAlias = Literal["computing", "waiting"]

# More computing threads would only compete for the interpreter. Queries and fetches mostly wait, so they have a
# separate, larger limit.
_THREADS: dict[WorkKind, int] = {"computing": 2, "waiting": 8}


def limiters() -> dict[WorkKind, anyio.CapacityLimiter]:
    return {kind: anyio.CapacityLimiter(count) for kind, count in _THREADS.items()}


async def in_thread(request: Request, respond: Callable[[], Response]) -> Response:
    """Runs computing work, which cannot be stopped once it has started."""
    return await until_disconnect(request, lambda stop: respond(), "computing")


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
