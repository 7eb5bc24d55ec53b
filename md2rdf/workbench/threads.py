"""Blocking work, kept off the event loop and bounded so that memory is too."""

from collections.abc import Callable
from typing import Literal

import anyio
import anyio.to_thread
from starlette.requests import Request
from starlette.responses import Response

# More threads that compute would only share one interpreter. Queries and fetches wait, so they have their own.
_THREADS = {"computing": 2, "waiting": 8}


def limiters() -> dict[str, anyio.CapacityLimiter]:
    return {kind: anyio.CapacityLimiter(count) for kind, count in _THREADS.items()}


async def in_thread(
    request: Request, kind: Literal["computing", "waiting"], respond: Callable[[], Response]
) -> Response:
    return await anyio.to_thread.run_sync(respond, limiter=request.app.state.limiters[kind])
