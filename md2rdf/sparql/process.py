"""Queries in a process of their own. Oxigraph has no timeout, ignores signals, and aborts when memory runs out."""

import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any, Self, TypeVar

from md2rdf.core.errors import QueryError, UsageError, cause
from md2rdf.sparql import worker
from md2rdf.sparql.dataset import Dataset, DatasetChange
from md2rdf.sparql.errors import QueryTimeoutError
from md2rdf.sparql.query import Query, prepare_here
from md2rdf.sparql.results import QueryResult
from md2rdf.sparql.syntax.limits import is_small
from md2rdf.sparql.syntax.tree import parse

_Value = TypeVar("_Value")

PLANNING_SECONDS = 10.0  # of processor time, so that a busy machine does not refuse more queries
_CLOCK_SECONDS_PER_CPU_SECOND = 6  # Windows has no timer for processor time, so there the clock ends the wait
_CHARACTERS_A_SECOND = 100_000  # a long list in VALUES needs more time only to be read
_PLANNING_MEMORY = 2_000_000_000
_LONGEST_SMALL_QUERY = 20_000  # characters; a longer text is not even worth counting here

_POLL = 0.05  # seconds
_BATCHES_AHEAD = 4
_ENDED = object()


class WorkerLostError(QueryError):
    """The worker ended, or had to be killed, without an answer."""


def checked_timeout(seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:
        raise UsageError(f"the timeout must be more than 0 seconds, not {seconds}")
    return seconds


def prepare(text: str, timeout: float | None = None) -> Query:
    """Check a query and make it ready to run. Raises QueryError if it is malformed, refused or past a limit.

    Oxigraph can take hours, or all memory, to parse and plan a query. So any but a small query is tried first in a
    process that can be killed. One that passes there takes no longer to plan where it then runs.
    """
    timeout = checked_timeout(timeout)
    if len(text) <= _LONGEST_SMALL_QUERY and is_small(parse(text.removeprefix("\ufeff"))):
        return prepare_here(text)
    with QueryProcess(_PLANNING_MEMORY) as process:
        process.wait()
        return process.prepare(text, timeout)


class QueryProcess:
    """A worker process. It starts with an empty dataset in memory, and ends when it is closed or its parent ends."""

    def __init__(self, max_memory: int = 0) -> None:
        # Not multiprocessing, which would run the user's script again.
        command = [sys.executable, "-P", "-c", f"from {worker.__name__} import serve; serve({max_memory})"]
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )
        except OSError as error:
            raise QueryError(f"cannot start a process for the query: {cause(error)}") from error
        assert self._process.stdin
        self._requests = self._process.stdin
        self._responses: queue.Queue[Any] = queue.Queue(_BATCHES_AHEAD)
        self._listener = threading.Thread(target=self._listen, args=(self._process.stdout,), daemon=True)
        self._listener.start()

    def open(self, database: Path | None) -> None:
        """Replace the worker's dataset with this database, read-only, or else with an empty one."""
        self._send(worker.Open(database))

    def change(self, change: Callable[[Dataset], object]) -> None:
        """Call a picklable function on the worker's dataset. If it fails, the next query raises its error."""
        self._send(worker.Call(change))

    def apply(self, change: DatasetChange) -> None:
        self.change(partial(Dataset.apply, change=change))

    def link(self) -> None:
        """Replace the worker's dataset with its linked graph."""
        self._send(worker.Link())

    def wait(self) -> None:
        """Wait for the worker to start and make the changes, so that they do not count against a query's timeout."""
        self._send(worker.Confirm())
        self._receiver(None, None)()

    def compute(self, function: Callable[[], _Value], stop: threading.Event, grace: float) -> _Value:
        """The result of a picklable function. `stop` is not heeded during the first `grace` seconds."""
        self._send(worker.Compute(function))
        try:
            value: _Value = self._receiver(grace, None)()
        except QueryTimeoutError:
            value = self._receiver(None, stop)()
        return value

    def prepare(self, text: str, timeout: float | None = None, stop: threading.Event | None = None) -> Query:
        return self._prepare(text, self._receiver(timeout, stop))

    def answer(
        self,
        query: Query | str,
        timeout: float | None = None,
        stop: threading.Event | None = None,
        default_graphs: Sequence[str] = (),
        named_graphs: Sequence[str] = (),
    ) -> QueryResult:
        """The timeout runs until the last row is read. A caller that stops before then can only close the worker."""
        receive = self._receiver(timeout, stop)
        if isinstance(query, str):
            query = self._prepare(query, receive)
        self._send(worker.Ask(query, default_graphs, named_graphs))
        head: QueryResult = receive()
        rows: Iterator[Any] = (row for batch in iter(receive, None) for row in batch)
        if head.truth is not None:
            return head
        return replace(head, rows=rows) if head.triples is None else replace(head, triples=rows)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._requests.close()
        self._process.wait()
        while self._listener.is_alive():
            with suppress(queue.Empty):
                self._responses.get_nowait()
            self._listener.join(_POLL)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _prepare(self, text: str, receive: Callable[..., Any]) -> Query:
        seconds = PLANNING_SECONDS + len(text) // _CHARACTERS_A_SECOND
        self._send(worker.Prepare(text, seconds))
        try:
            query: Query = receive(give_up=time.monotonic() + seconds * _CLOCK_SECONDS_PER_CPU_SECOND)
        except WorkerLostError:
            raise QueryError(
                f"the query takes more than {seconds:g} s, or too much memory, to parse and plan; "
                "join fewer patterns, nest less, and give its parts names with BIND"
            ) from None
        return query

    def _send(self, request: worker.Request) -> None:
        try:
            pickle.dump(request, self._requests)
            self._requests.flush()
        except OSError:
            raise self._lost_worker() from None

    def _listen(self, pipe: IO[bytes]) -> None:
        """Queue the responses. This runs on a thread, because Windows cannot wait for a pipe with a timeout."""
        with pipe, suppress(Exception):  # the pipe has closed, perhaps in the middle of a response
            while True:
                self._responses.put(pickle.load(pipe))
        self._responses.put(_ENDED)

    def _receiver(self, timeout: float | None, stop: threading.Event | None) -> Callable[..., Any]:
        """A function that waits for the next response. All its calls share one timeout, which starts now."""
        deadline = time.monotonic() + (timeout or math.inf)

        def receive(give_up: float = math.inf) -> Any:
            while not (stop and stop.is_set()):
                if time.monotonic() > deadline:
                    raise QueryTimeoutError(f"the query was stopped after {timeout:g} s")
                if time.monotonic() > give_up:
                    raise self._lost_worker()
                with suppress(queue.Empty):
                    response = self._responses.get(timeout=_POLL)
                    if isinstance(response, Exception):
                        raise response
                    if response is _ENDED:
                        raise self._lost_worker()
                    return response
            raise QueryError("the query was cancelled")

        return receive

    def _lost_worker(self) -> QueryError:
        self._process.kill()
        status = self._process.wait()
        return WorkerLostError(f"the query was stopped, most likely because it needs too much memory (status {status})")
