"""Maps a picklable function over items, in this process, in a local pool or on Dask. Results keep the items' order."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

from md2rdf.core.errors import UsageError
from md2rdf.running.pool import Ready, in_pool

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# A worker takes about this long to start, so less work than this is done sooner without one.
_SECONDS_WORTH_A_POOL = 0.5


@dataclass(frozen=True)
class Workers:
    """Where work is done."""

    count: int | None = 1
    """None starts here, and moves to one process for each core once the work proves long."""
    scheduler: str | None = None
    """The address of a Dask cluster."""
    apart: bool = False
    """Whether even a single worker is another process, so that its death cannot end the run."""

    def __post_init__(self) -> None:
        if self.count is not None and self.count < 1:
            raise UsageError("the number of workers must be at least 1")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def mapped(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item | Ready[_Result]],
    workers: Workers,
    lost: Callable[[_Item], _Result],
) -> Iterator[_Result]:
    """`lost` gives the result for an item that a worker died of."""
    items, count = iter(items), workers.count or cores()
    if workers.scheduler:
        from md2rdf.running.cluster import on_cluster

        yield from on_cluster(work, items, workers.scheduler, lost)
        return
    if not workers.apart and (count == 1 or workers.count is None):
        yield from _here(work, items, _SECONDS_WORTH_A_POOL if count > 1 else float("inf"))
    if first := list(islice(items, 1)):
        yield from in_pool(work, chain(first, items), count, lost)


def _here(
    work: Callable[[_Item], _Result], items: Iterator[_Item | Ready[_Result]], seconds: float
) -> Iterator[_Result]:
    """Stops once the work has taken `seconds`. The first item pays for imports, and is not counted."""
    is_first = True
    for item in items:
        if isinstance(item, Ready):
            yield item.result
            continue
        started = time.perf_counter()
        result = work(item)
        if not is_first:
            seconds -= time.perf_counter() - started
        is_first = False
        yield result
        if seconds <= 0:
            return
