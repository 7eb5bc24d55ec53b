"""Blocking work, kept off the event loop, bounded so that memory is too, and dropped when its client goes away."""

import asyncio
import threading
from collections.abc import Callable
from typing import Literal, TypeAlias

import anyio
import anyio.to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

Kind: TypeAlias = Literal["computing", "waiting"]

# More threads that compute would only share one interpreter. Queries and fetches wait, so they have their own.
_THREADS: dict[Kind, int] = {"computing": 2, "waiting": 8}


def limiters() -> dict[Kind, anyio.CapacityLimiter]:
    return {kind: anyio.CapacityLimiter(count) for kind, count in _THREADS.items()}


async def in_thread(request: Request, kind: Kind, respond: Callable[[], Response]) -> Response:
    """For work that cannot be stopped once it has started."""
    return await until_disconnect(request, lambda stop: respond(), kind)


async def until_disconnect(
    request: Request, respond: Callable[[threading.Event], Response], kind: Kind = "waiting"
) -> Response:
    """Read the body first. If the client goes away, waiting work never starts, and running work has its event set."""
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
