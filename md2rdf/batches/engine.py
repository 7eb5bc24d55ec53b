"""Runs a function over units on Dask. No other module knows Dask."""

import gc
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, TypeVar

from md2rdf.core.errors import UsageError, cause, missing_extra

try:
    import dask
    import distributed
except ImportError as error:
    raise missing_extra("crawl", "md2rdf batch") from error

_Unit = TypeVar("_Unit")
_Result = TypeVar("_Result")

_LOOPBACK = "127.0.0.1"
_SETTINGS = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.gil.enabled": False,
    # Dask has glibc hand freed memory back at once, so that every page's tree is paid for again in page faults.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": 256 << 20,
    "distributed.nanny.pre-spawn-environ.MALLOC_MMAP_THRESHOLD_": 32 << 20,
    "logging.distributed": "critical",
}
_dask: Any = distributed


def run_all(
    work: Callable[[_Unit], _Result], units: Sequence[_Unit], *, workers: int, scheduler: str | None
) -> Iterator[tuple[_Unit, _Result | None]]:
    """Each unit with its result, as they finish. None where the unit killed every worker that tried it."""
    with ExitStack() as stack:
        client = stack.enter_context(_remote_client(scheduler) if scheduler else _local_client(workers, stack))
        futures = dict(zip(client.map(work, units, pure=False, key="md2rdf"), units, strict=True))
        for future in _dask.as_completed(futures, loop=client.loop):
            unit = futures.pop(future)
            try:
                yield unit, future.result()
            except _dask.KilledWorker:
                yield unit, None
            except (_dask.CancelledError, OSError) as error:
                raise UsageError(
                    f"lost the scheduler ({cause(error)}); run the same command again to resume"
                ) from error


def _remote_client(address: str) -> Any:
    try:
        return _dask.Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach the scheduler at {address}: {cause(error)}") from error


def _local_client(workers: int, stack: ExitStack) -> Any:
    stack.enter_context(dask.config.set(_SETTINGS))
    # Every address is given, because Dask finds its own by opening a socket towards a public host.
    cluster = _dask.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=_LOOPBACK,
        dashboard_address=f"{_LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )
    client = _dask.Client(stack.enter_context(cluster), set_as_default=False)
    client.run(_collect_less)
    return client


def _collect_less() -> None:
    """In our own workers. A page makes thousands of tuples and next to no circles, so looking for those is waste."""
    gc.freeze()
    gc.set_threshold(50_000)
