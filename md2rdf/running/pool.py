"""A pool of local worker processes, in which a worker that dies costs only the item that it held.

Each worker has its own pipe and holds one item at a time. The standard library's pools lose all waiting work when a
worker dies. Pebble's workers share a pipe and its lock, so its pool hangs if one is killed while sending a result, and
breaks if one is killed while the pool is idle.
"""

import gc
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import current_thread, main_thread
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# For each worker, how many results may wait behind a slow item. This bounds memory.
_MOST_AHEAD = 32


@dataclass(frozen=True)
class Ready(Generic[_Result]):
    """A result that needs no work. It is passed among the items, so that it comes out in its place in the order."""

    result: _Result


def in_pool(
    work: Callable[[_Item], _Result],
    items: Iterator[_Item | Ready[_Result]],
    count: int,
    on_death: Callable[[_Item], _Result],
) -> Iterator[_Result]:
    pool = _Pool(work, count, on_death)
    try:
        for item in items:
            while not pool.has_room():
                pool.collect()
                yield from pool.results_in_order()
            pool.submit(item)
            pool.collect(timeout=0)
            yield from pool.results_in_order()
        while pool.is_busy():
            pool.collect()
            yield from pool.results_in_order()
    finally:
        pool.stop()


class _Pool(Generic[_Item, _Result]):
    def __init__(self, work: Callable[[_Item], _Result], count: int, on_death: Callable[[_Item], _Result]) -> None:
        self._work, self._count, self._on_death = work, count, on_death
        self._idle = [_Worker(work) for _ in range(count)]
        self._busy: dict[_Worker, tuple[int, _Item]] = {}
        self._finished: dict[int, _Result] = {}
        self._submitted = self._yielded = 0

    def has_room(self) -> bool:
        return len(self._busy) < self._count and self._submitted - self._yielded < self._count * _MOST_AHEAD

    def is_busy(self) -> bool:
        return bool(self._busy)

    def submit(self, item: _Item | Ready[_Result]) -> None:
        if isinstance(item, Ready):
            self._finished[self._submitted] = item.result
        else:
            worker = self._living_worker()
            self._busy[worker] = self._submitted, item
            with suppress(OSError):  # the worker has died, which `collect` will notice
                worker.pipe.send(item)
        self._submitted += 1

    def _living_worker(self) -> "_Worker":
        while self._idle:
            if (worker := self._idle.pop()).process.is_alive():
                return worker
            worker.stop()
        return _Worker(self._work)

    def collect(self, timeout: float | None = None) -> None:
        from multiprocessing.connection import wait

        answering = wait([worker.pipe for worker in self._busy], timeout)
        for worker in [worker for worker in self._busy if worker.pipe in answering]:
            number, item = self._busy[worker]
            try:
                result, error = worker.pipe.recv()
            except (EOFError, OSError):
                worker.stop()
                result, error = self._on_death(item), None
            else:
                self._idle.append(worker)
            del self._busy[worker]
            if error is not None:
                raise error
            self._finished[number] = result

    def results_in_order(self) -> Iterator[_Result]:
        while self._yielded in self._finished:
            self._yielded += 1
            yield self._finished.pop(self._yielded - 1)

    def stop(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop()


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        from multiprocessing import get_context

        # Not fork: the fetcher's threads may hold locks at that moment.
        context = get_context("spawn")
        self.pipe, child_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(child_end, work), daemon=True)
        with _interrupts_ignored():
            self.process.start()
        child_end.close()

    def stop(self) -> None:
        self.pipe.close()
        self.process.kill()
        self.process.join()


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Ignores Ctrl+C while a worker starts. It inherits that, and so prints no traceback during its imports."""
    if current_thread() is not main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _serve(pipe: "Connection[Any, Any]", work: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets Ctrl+C too, and stops its workers
    tune_garbage_collection()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            item = pipe.recv()
            try:
                answer = work(item), None
            except Exception as error:
                answer = None, error  # type: ignore[assignment]
            pipe.send(answer)


def tune_garbage_collection() -> None:
    """Makes the cycle collector run less often, since a page makes thousands of tuples and almost no cycles.

    Call it only in processes that md2rdf owns, never in a program that imports it.
    """
    gc.freeze()
    gc.set_threshold(50_000)
