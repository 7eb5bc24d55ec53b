"""A pool of local worker processes, in which a worker that dies costs only the item that it held.

Each worker has its own pipe and holds one item at a time. The standard library's pools lose all waiting work when a
worker dies. Pebble's workers share a pipe and its lock, so its pool hangs if one is killed while sending a result, and
breaks if one is killed while the pool is idle.

A forked worker starts at once, with all that this process has imported and cached. A spawned one loads it all again.
"""

import atexit
import gc
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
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
    *,
    may_fork: bool,
) -> Iterator[_Result]:
    pool = _Pool(work, count, on_death, may_fork)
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


def is_safe_to_fork() -> bool:
    """True on Linux while this process has one thread. Another thread's locks would stay locked in the copy.

    The kernel's list of threads has those of native libraries too, such as the store's.
    """
    try:
        return len(list(Path("/proc/self/task").iterdir())) == 1
    except OSError:
        return False


class _Pool(Generic[_Item, _Result]):
    def __init__(
        self, work: Callable[[_Item], _Result], count: int, on_death: Callable[[_Item], _Result], may_fork: bool
    ) -> None:
        import pickle

        # A fork needs no pickle, but gets one so that work which would fail on other systems fails on Linux too.
        self._work = pickle.dumps(work)
        self._count, self._on_death, self._may_fork = count, on_death, may_fork
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, tuple[int, _Item]] = {}
        self._finished: dict[int, _Result] = {}
        self._submitted = self._yielded = 0
        for _ in range(count):
            self._idle.append(self._new_worker())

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
        return self._new_worker()

    def _new_worker(self) -> "_Worker":
        other_pipes = [worker.pipe for worker in (*self._idle, *self._busy)]
        return _Worker(self._work, self._may_fork and is_safe_to_fork(), other_pipes)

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
    def __init__(self, pickled_work: bytes, forks: bool, other_pipes: Sequence["Connection[Any, Any]"]) -> None:
        from multiprocessing import get_context

        context = get_context("fork") if forks else get_context("spawn")
        self.pipe, child_end = context.Pipe()
        inherited = [self.pipe, *other_pipes] if forks else []
        self.process = context.Process(target=_serve, args=(child_end, pickled_work, inherited), daemon=True)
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


def _serve(pipe: "Connection[Any, Any]", pickled_work: bytes, inherited: Sequence["Connection[Any, Any]"]) -> None:
    import pickle

    for parents_end in inherited:  # while a copy of it is open, a worker would not notice that the parent was killed
        parents_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets Ctrl+C too, and stops its workers
    tune_garbage_collection()
    work = pickle.loads(pickled_work)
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
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # Python's exit would otherwise search all the libraries for cycles, several times
