"""The runner: applies a task to each page, in this process, in a local pool or on Dask, and keeps the inputs' order.

`Work.over` is the one route from sources to results for the commands, `batch`, the server and Python. `mapped` does the
same for any picklable function, such as the one that writes a batch's shard.
"""

import gc
import os
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from md2rdf.core.errors import Error, UsageError, cause
from md2rdf.core.options import Options
from md2rdf.running.pool import Ready, in_pool, is_safe_to_fork
from md2rdf.sources.source import CrawlOutcome, Failure, Found, Note, Read, Skipped, Source

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Value = TypeVar("_Value")

# Work that has not yet taken this long will probably end sooner without a pool. Spawned workers are slow to start.
_SECONDS_WORTH_FORKING = 0.2
_SECONDS_WORTH_SPAWNING = 1.5


@dataclass(frozen=True)
class Workers:
    """Where work is done."""

    count: int | None = 1
    """None starts in this process, and moves to one worker for each core if the work takes long."""
    scheduler: str | None = None
    """The address of a Dask cluster."""
    isolated: bool = False
    """Whether even a single worker is another process, so that its death cannot end the run.

    It is never a fork, which would share this process's file locks, and might copy a program that imports md2rdf.
    """

    def __post_init__(self) -> None:
        if self.count is not None and self.count < 1:
            raise UsageError("the number of workers must be at least 1")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def mapped(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item | Ready[_Result]],
    workers: Workers,
    on_death: Callable[[_Item], _Result],
) -> Iterator[_Result]:
    """The result of `work` for each item, in order. `on_death` gives the result for an item whose worker died."""
    items, count = iter(items), workers.count or cores()
    if workers.scheduler:
        from md2rdf.running.cluster import on_cluster

        yield from on_cluster(work, items, workers.scheduler, on_death)
        return
    if not workers.isolated and (count == 1 or workers.count is None):
        yield from _in_this_process(work, items, until_worth_a_pool=count > 1)
    if first := list(islice(items, 1)):
        yield from in_pool(work, chain(first, items), count, on_death, may_fork=not workers.isolated)


def _in_this_process(
    work: Callable[[_Item], _Result], items: Iterator[_Item | Ready[_Result]], *, until_worth_a_pool: bool
) -> Iterator[_Result]:
    """Works on the items, or on only the first few. The very first pays for imports, so it is not timed."""
    seconds, is_first = 0.0, True
    for item in items:
        if isinstance(item, Ready):
            yield item.result
            continue
        started = time.perf_counter()
        result = work(item)
        if not is_first:
            seconds += time.perf_counter() - started
        is_first = False
        yield result
        if until_worth_a_pool and _is_worth_a_pool(seconds):
            return


def _is_worth_a_pool(seconds: float) -> bool:
    return seconds >= _SECONDS_WORTH_SPAWNING or (seconds >= _SECONDS_WORTH_FORKING and is_safe_to_fork())


class Done(NamedTuple, Generic[_Value]):
    name: str
    value: _Value


Outcome: TypeAlias = Done[_Value] | Failure | Skipped | Note | CrawlOutcome
"""What the runner gives for each thing that the inputs held. All but a page pass through it unchanged."""


@dataclass(frozen=True)
class Work(Generic[_Value]):
    """A task, and the options with which to read pages for it.

    The task and its result must pickle, so the task is a module's function or a `functools.partial` of one.
    """

    options: Options
    task: Callable[[Read], _Value]

    def value(self, source: Source) -> _Value:
        return self.task(Read(source, source.record(self.options)))

    def __call__(self, source: Source) -> Done[_Value] | Failure:
        """Reads a page and runs the task. An error becomes a `Failure`, so that the other pages go on."""
        gc.collect(0)  # the last page's things form reference cycles, which would keep its text in memory for long
        try:
            return Done(source.name, self.value(source))
        except UsageError:  # the options are at fault, and would fail every page
            raise
        except Error as error:
            return Failure(source.name, error)
        except Exception as error:
            unexpected = Error(f"md2rdf failed on this page ({type(error).__name__}: {cause(error)})")
            unexpected.__cause__ = error  # a Python caller still sees the traceback
            return Failure(source.name, unexpected)

    def over(self, found: Iterable[Found], workers: Workers) -> Iterator[Outcome[_Value]]:
        items = (each if isinstance(each, Source) else Ready(each) for each in found)
        return mapped(self, items, workers, _worker_died)  # type: ignore[arg-type]


def _worker_died(source: Source) -> Failure:
    return Failure(source.name, Error("the worker that was reading it died, perhaps for want of memory"))
