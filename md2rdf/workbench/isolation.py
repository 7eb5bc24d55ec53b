"""The server's queries run in other processes, within limits. A process that finishes its query is used again."""

import queue
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from md2rdf.core.errors import QueryError
from md2rdf.core.options import Options
from md2rdf.rdf.terms import Term
from md2rdf.running.runner import Workers
from md2rdf.sources.graphs import pages_in
from md2rdf.sources.source import Failure, Source
from md2rdf.sparql import folder
from md2rdf.sparql.dataset import Dataset
from md2rdf.sparql.loading import load, options_for
from md2rdf.sparql.process import QueryProcess
from md2rdf.sparql.query import Query
from md2rdf.sparql.results import QueryResult
from md2rdf.sparql.worker import size_of

_Row = TypeVar("_Row", bound=Sequence[Term | None])

_MOST_MEMORY = 4_000_000_000
_MOST_ROWS, _MOST_BYTES = 200_000, 500_000_000

_idle: queue.Queue[QueryProcess] = queue.Queue(2)


@dataclass(frozen=True)
class QueryJob:
    query: str
    store: str | None = None
    page: tuple[Source, Options] | None = None
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()
    link: bool = False


def answer_in_a_process(job: QueryJob, timeout: float, stop: threading.Event | None = None) -> QueryResult:
    """The whole result. Setting `stop` ends the process at once."""
    with streamed_answer(job, timeout, stop) as result:
        return result.collected()


@contextmanager
def streamed_answer(job: QueryJob, timeout: float, stop: threading.Event | None = None) -> Iterator[QueryResult]:
    """The result, whose rows stream from the worker. The caller must read them all, or raise."""
    with ExitStack() as stack:
        database = stack.enter_context(folder.reading(Path(job.store))) if job.store else None
        process = stack.enter_context(_borrowed())
        if database:
            process.open(database)
        query: Query | str = job.query
        if job.page:
            source, options = job.page
            query = process.prepare(job.query, timeout, stop)
            process.change(partial(_load_page, source, options_for(query, options)))
        if job.link:
            process.link()
        result = process.answer(query, timeout, stop, job.default_graphs, job.named_graphs)
        yield replace(result, rows=_limited(result.rows), triples=result.triples and _limited(result.triples))


@contextmanager
def _borrowed() -> Iterator[QueryProcess]:
    with ExitStack() as unless_kept:
        process = unless_kept.enter_context(_idle_process() or QueryProcess(_MOST_MEMORY))
        yield process
        process.open(None)
        try:
            _idle.put_nowait(process)
        except queue.Full:
            return
        unless_kept.pop_all()


def _idle_process() -> QueryProcess | None:
    try:
        while not (process := _idle.get_nowait()).is_alive():
            process.close()
    except queue.Empty:
        return None
    return process


def _load_page(source: Source, options: Options, dataset: Dataset) -> None:
    for result in load(dataset.apply, pages_in(source, options), options, Workers()):
        if isinstance(result, Failure):
            raise result.error


def _limited(rows: Iterable[_Row]) -> Iterator[_Row]:
    size = 0
    for number, row in enumerate(rows):
        size += size_of(row)
        if number == _MOST_ROWS or size > _MOST_BYTES:
            most = f"{_MOST_ROWS:,} rows" if number == _MOST_ROWS else f"{_MOST_BYTES // 10**6} MB"
            raise QueryError(f"the result has more than {most}, so it needs a LIMIT")
        yield row
