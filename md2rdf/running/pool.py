"""Local worker processes.

The standard library's pools lose all waiting work when one worker dies, and cannot say what it died of.
Here each worker has its own pipe and holds one item at a time.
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

# Results that wait behind a slow item, for each worker. It bounds memory.
_MOST_AHEAD = 32


@dataclass(frozen=True)
class Ready(Generic[_Result]):
    """Stands among the items for a result that needs no work, so that it keeps its turn."""

    result: _Result


def in_pool(
    work: Callable[[_Item], _Result],
    items: Iterator[_Item | Ready[_Result]],
    count: int,
    lost: Callable[[_Item], _Result],
) -> Iterator[_Result]:
    pool = _Pool(work, count, lost)
    try:
        for item in items:
            while not pool.has_room():
                pool.collect()
                yield from pool.in_turn()
            pool.take(item)
            pool.collect(timeout=0)
            yield from pool.in_turn()
        while pool.is_busy():
            pool.collect()
            yield from pool.in_turn()
    finally:
        pool.stop()


class _Pool(Generic[_Item, _Result]):
    def __init__(self, work: Callable[[_Item], _Result], count: int, lost: Callable[[_Item], _Result]) -> None:
        self._work, self._count, self._lost = work, count, lost
        self._idle = [_Worker(work) for _ in range(count)]
        self._busy: dict[_Worker, tuple[int, _Item]] = {}
        self._finished: dict[int, _Result] = {}
        self._taken = self._given = 0

    def has_room(self) -> bool:
        return len(self._busy) < self._count and self._taken - self._given < self._count * _MOST_AHEAD

    def is_busy(self) -> bool:
        return bool(self._busy)

    def take(self, item: _Item | Ready[_Result]) -> None:
        if isinstance(item, Ready):
            self._finished[self._taken] = item.result
        else:
            worker = self._living_worker()
            self._busy[worker] = self._taken, item
            with suppress(OSError):  # it has died, which `collect` will find
                worker.pipe.send(item)
        self._taken += 1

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
                result, error = self._lost(item), None
            else:
                self._idle.append(worker)
            del self._busy[worker]
            if error is not None:
                raise error
            self._finished[number] = result

    def in_turn(self) -> Iterator[_Result]:
        while self._given in self._finished:
            self._given += 1
            yield self._finished.pop(self._given - 1)

    def stop(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop()


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        from multiprocessing import get_context

        # Not fork: the fetcher's threads may hold locks at that moment.
        context = get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, work), daemon=True)
        with _interrupts_ignored():
            self.process.start()
        theirs.close()

    def stop(self) -> None:
        self.pipe.close()
        self.process.kill()
        self.process.join()


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """A child inherits this, or Ctrl+C during its imports would print a traceback."""
    if current_thread() is not main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _serve(pipe: "Connection[Any, Any]", work: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it too, and stops its workers
    collect_less()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            item = pipe.recv()
            try:
                answer = work(item), None
            except Exception as error:
                answer = None, error  # type: ignore[assignment]
            pipe.send(answer)


def collect_less() -> None:
    """For our own processes. A page makes thousands of tuples and next to no circles, so looking for those is waste."""
    gc.freeze()
    gc.set_threshold(50_000)
