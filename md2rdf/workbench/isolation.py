"""The server's queries, and its work on pages, run in other processes, which are killed when nobody waits for them."""

import queue
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.responses import Response

from md2rdf.core.errors import Error, LimitError, QueryError
from md2rdf.core.options import Options
from md2rdf.rdf.terms import Term
from md2rdf.running.runner import Workers
from md2rdf.sources.graphs import pages_in
from md2rdf.sources.source import Failure, Source
from md2rdf.sparql import folder
from md2rdf.sparql.dataset import Dataset
from md2rdf.sparql.loading import load, options_for
from md2rdf.sparql.process import QueryProcess, WorkerLostError
from md2rdf.sparql.query import Query
from md2rdf.sparql.results import QueryResult
from md2rdf.sparql.worker import size_of

_Row = TypeVar("_Row", bound=Sequence[Term | None])

_MOST_MEMORY = 4_000_000_000
_MOST_IDLE = 3  # the two that work on pages at once, and the spare
_MOST_ROWS, _MOST_BYTES = 200_000, 500_000_000
_OUT_OF_MEMORY = "the work was stopped, most likely because it needs too much memory"

# Each key press abandons a check. One that ends this soon costs less to finish than a new worker costs to start.
_GRACE_SECONDS = 1


class _Workers:
    """Processes to borrow. One that finishes its work is used again, and any other is killed."""

    def __init__(self, warm_up: Callable[[Dataset], None] | None = None) -> None:
        """With `warm_up`, there is always a spare process, so that a request finds one ready even after a kill."""
        self._warm_up = warm_up
        self._idle: queue.LifoQueue[QueryProcess] = queue.LifoQueue(_MOST_IDLE)

    @contextmanager
    def borrowed(self) -> Iterator[QueryProcess]:
        process = self._idle_process() or self._started()
        try:
            if self._warm_up and self._idle.empty():
                self.add()
            yield process
            process.open(None)
        except BaseException:
            process.close()
            raise
        self._keep(process)

    def add(self) -> None:
        self._keep(self._started())

    def _started(self) -> QueryProcess:
        process = QueryProcess(_MOST_MEMORY)
        if self._warm_up:
            process.change(self._warm_up)
        return process

    def _keep(self, process: QueryProcess) -> None:
        try:
            self._idle.put_nowait(process)
        except queue.Full:
            process.close()

    def _idle_process(self) -> QueryProcess | None:
        try:
            while not (process := self._idle.get_nowait()).is_alive():
                process.close()
        except queue.Empty:
            return None
        return process


def _load_validator(dataset: Dataset) -> None:
    from md2rdf import extract, validate

    validate(extract('<p itemscope itemtype="https://schema.org/Product">'), profile="rich-results")


_query_workers, page_workers = _Workers(), _Workers(_load_validator)


def response_from_a_process(respond: Callable[[], Response], stop: threading.Event) -> Response:
    """Calls a picklable function in a worker, and raises what it raises. Setting `stop` ends the worker."""
    try:
        with page_workers.borrowed() as process:
            process.wait()
            response, refusal = process.compute(partial(_response_or_refusal, respond), stop, _GRACE_SECONDS)
    except WorkerLostError as error:
        raise LimitError(_OUT_OF_MEMORY) from error
    if refusal:
        raise refusal
    return response


def _response_or_refusal(respond: Callable[[], Response]) -> tuple[Response, Exception | None]:
    """An error is returned and not raised, so that an unreadable page does not cost a worker."""
    try:
        return respond(), None
    except (Error, HTTPException) as error:
        return Response(), error
    except MemoryError:
        return Response(), LimitError(_OUT_OF_MEMORY)
    except Exception:
        return Response(), RuntimeError(traceback.format_exc())  # a pickled error loses its traceback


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
        process = stack.enter_context(_query_workers.borrowed())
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
