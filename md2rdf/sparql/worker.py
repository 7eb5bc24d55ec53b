"""The other end of a QueryProcess. Requests come on standard input and responses leave on standard output."""

import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TypeAlias

from md2rdf.core.errors import QueryError
from md2rdf.rdf.terms import Literal, Term
from md2rdf.sparql.dataset import Dataset
from md2rdf.sparql.query import Query, plan, prepared
from md2rdf.sparql.stack import on_a_large_stack

_REQUESTS_AHEAD = 16
_BATCH_SIZE, _SIZE_OF_A_TERM = 200_000, 50


@dataclass(frozen=True)
class Open:
    database: Path | None


@dataclass(frozen=True)
class Change:
    make: Callable[[Dataset], object]


@dataclass(frozen=True)
class Confirm:
    """The response is None."""


@dataclass(frozen=True)
class Prepare:
    """The response is the Query, once Oxigraph has parsed and planned it."""

    text: str


@dataclass(frozen=True)
class Ask:
    """The responses are a Result without rows and then, but for ASK, lists of rows and None."""

    query: Query | str
    default_graphs: Sequence[str]
    named_graphs: Sequence[str]


Request: TypeAlias = Open | Change | Confirm | Prepare | Ask


def serve(most_memory: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it too, and ends this process
    _limit(most_memory)
    requests: queue.Queue[Request] = queue.Queue(_REQUESTS_AHEAD)
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    try:
        with os.fdopen(sys.stdout.fileno(), "wb") as pipe:  # sys.stdout may be unbuffered, and then writes only parts
            on_a_large_stack(lambda: _respond(requests, pipe))
    finally:
        os._exit(1)


def _limit(most_memory: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if most_memory and not 0 <= resource.getrlimit(resource.RLIMIT_DATA)[0] < most_memory:
            resource.setrlimit(resource.RLIMIT_DATA, (most_memory, most_memory))


def _listen(requests: "queue.Queue[Request]") -> None:
    """The pipe closes when the parent ends, however it does, and even a running query must then end too."""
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
                case _ if failed:  # the parent learns of it when it next listens, and may be sending until then
                    pass
                case Change(make):
                    make(dataset)
                case Confirm():
                    send(None)
                case Prepare(text):
                    plan(query := prepared(text))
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
    """Roughly, in bytes."""
    texts = [term.text if isinstance(term, Literal) else term for term in row]
    return _SIZE_OF_A_TERM * (len(row) + 1) + sum(len(text) for text in texts if isinstance(text, str))
