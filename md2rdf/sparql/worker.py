"""The other end of a QueryProcess. Requests come on standard input and responses leave on standard output."""

import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TypeAlias

from md2rdf.core.errors import QueryError
from md2rdf.rdf.terms import Literal, Term
from md2rdf.sparql.dataset import Dataset
from md2rdf.sparql.linked import LinkedGraph
from md2rdf.sparql.query import Query, plan, prepare_here
from md2rdf.sparql.stack import on_a_large_stack

_REQUESTS_AHEAD = 16
_BATCH_SIZE, _SIZE_OF_A_TERM = 200_000, 50


@dataclass(frozen=True)
class Open:
    """Use this database from now on, read-only, or else an empty dataset in memory. There is no response."""

    database: Path | None


@dataclass(frozen=True)
class Call:
    """Call a function on the dataset. There is no response unless it fails."""

    function: Callable[[Dataset], object]


@dataclass(frozen=True)
class Link:
    """Use the dataset's linked graph from now on. There is no response unless it fails."""


@dataclass(frozen=True)
class Confirm:
    """The response, None, says that all earlier requests are done."""


@dataclass(frozen=True)
class Compute:
    """The response is the function's result. The server runs its work on pages this way, so that it can end it."""

    function: Callable[[], object]


@dataclass(frozen=True)
class Prepare:
    """The response is the Query, once Oxigraph has parsed and planned it."""

    text: str
    cpu_seconds: float


@dataclass(frozen=True)
class Ask:
    """The first response is a Result without rows. Unless the query is an ASK, lists of rows follow, and then None."""

    query: Query
    default_graphs: Sequence[str]
    named_graphs: Sequence[str]


Request: TypeAlias = Open | Call | Link | Confirm | Compute | Prepare | Ask


def serve(max_memory: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C also reaches the parent, which ends this process
    _limit_memory(max_memory)
    requests: queue.Queue[Request] = queue.Queue(_REQUESTS_AHEAD)
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    try:
        with os.fdopen(sys.stdout.fileno(), "wb") as pipe:  # sys.stdout may be unbuffered, and then writes only parts
            on_a_large_stack(lambda: _respond(requests, pipe))
    finally:
        os._exit(1)


def _limit_memory(max_memory: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if max_memory and not 0 <= resource.getrlimit(resource.RLIMIT_DATA)[0] < max_memory:
            resource.setrlimit(resource.RLIMIT_DATA, (max_memory, max_memory))


@contextmanager
def _ended_after(cpu_seconds: float) -> Iterator[None]:
    """The system ends this process if the block takes longer, even while Oxigraph holds Python's lock."""
    if sys.platform == "win32":
        yield
        return
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _listen(requests: "queue.Queue[Request]") -> None:
    """Queue the requests. The pipe closes when the parent ends in any way, and this process then ends at once."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _respond(requests: "queue.Queue[Request]", pipe: IO[bytes]) -> None:
    def send(response: object) -> None:
        pipe.write(pickle.dumps(response))
        pipe.flush()

    dataset, failed = Dataset.in_memory(), False
    while True:
        request = requests.get()
        try:
            match request:
                case Open(database):
                    dataset = Dataset.read_only(database) if database else Dataset.in_memory()
                case _ if failed:  # the parent goes on sending until it next reads a response, and sees the error
                    pass
                case Call(function):
                    function(dataset)
                case Link():
                    folder = dataset.database and dataset.database.parent
                    dataset = LinkedGraph(dataset, folder, read_only=True).current()
                case Confirm():
                    send(None)
                case Compute(work):
                    send(work())
                case Prepare(text, cpu_seconds):
                    with _ended_after(cpu_seconds):
                        plan(query := prepare_here(text))
                    send(query)
                case Ask():
                    _answer(dataset, request, send)
        except Exception as error:
            failed = True
            send(QueryError("the query needs too much memory") if isinstance(error, MemoryError) else error)


def _answer(dataset: Dataset, request: Ask, send: Callable[[object], None]) -> None:
    result = dataset.answer(request.query, request.default_graphs, request.named_graphs)
    send(replace(result, rows=(), triples=None if result.triples is None else ()))
    if result.truth is None:
        for batch in _batches(result.rows if result.triples is None else result.triples):
            send(batch)
        send(None)


def _batches(rows: Iterable[Sequence[Term | None]]) -> Iterator[list[Sequence[Term | None]]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += size_of(row)
        if size >= _BATCH_SIZE:
            yield batch
            batch, size = [], 0
    yield batch


def size_of(row: Sequence[Term | None]) -> int:
    """A rough count of the row's bytes in memory."""
    texts = [term.text if isinstance(term, Literal) else term for term in row]
    return _SIZE_OF_A_TERM * (len(row) + 1) + sum(len(text) for text in texts if isinstance(text, str))
