"""Work on a Dask cluster. No other module knows Dask."""

from asyncio import AbstractEventLoop
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from md2rdf.core.errors import UsageError, cause, missing_extra
from md2rdf.running.pool import Ready

try:
    import distributed
except ImportError as error:
    raise missing_extra("crawl", "a Dask scheduler") from error

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# How many items may be submitted ahead: enough to keep a large cluster busy behind a slow one, without overloading its
# scheduler.
_MOST_AHEAD = 20_000
_dask: Any = distributed


def on_cluster(
    work: Callable[[_Item], _Result],
    items: Iterator[_Item | Ready[_Result]],
    scheduler: str,
    on_death: Callable[[_Item], _Result],
) -> Iterator[_Result]:
    def result(item: _Item | Ready[_Result], future: Any) -> _Result:
        if isinstance(item, Ready):
            return item.result
        try:
            answer: _Result = future.result()
        except _dask.KilledWorker:
            return on_death(item)
        except (_dask.CancelledError, OSError) as error:
            raise UsageError(f"lost the scheduler ({cause(error)}); run the same command again to resume") from error
        return answer

    with _client(scheduler) as client:
        waiting: deque[tuple[_Item | Ready[_Result], Any]] = deque()
        for item in items:
            waiting.append((item, None if isinstance(item, Ready) else client.submit(work, item, pure=False)))
            if len(waiting) > _MOST_AHEAD:
                yield result(*waiting.popleft())
        while waiting:
            yield result(*waiting.popleft())


def _client(address: str) -> Any:
    try:
        client = _dask.Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach the scheduler at {address}: {cause(error)}") from error
    client.loop.asyncio_loop.set_exception_handler(_log_unless_cancelled)
    return client


def _log_unless_cancelled(loop: AbstractEventLoop, context: dict[str, Any]) -> None:
    """Closing the client while it waits for a dead worker's result leaves Dask's own signal to stop in a task."""
    if not isinstance(context.get("exception"), _dask.client.AllExit):
        loop.default_exception_handler(context)
