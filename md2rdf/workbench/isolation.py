"""Each query runs in a process of its own, because Oxigraph has no timeout and only a process can be killed."""

import multiprocessing
import signal
import sys
import threading
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from md2rdf.core.errors import Error, QueryError
from md2rdf.core.options import Options
from md2rdf.pages.page import Page
from md2rdf.sources.source import Source
from md2rdf.sparql.errors import QueryTimeoutError as QueryTimeoutError
from md2rdf.sparql.results import Result
from md2rdf.sparql.store import Store

_MOST_MEMORY = 4_000_000_000
_MOST_ROWS = 200_000


@dataclass(frozen=True)
class Job:
    query: str
    store: str | None = None
    page: tuple[Source, Options] | None = None
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()


def answer_in_a_process(job: Job, timeout: float, stop: threading.Event | None = None) -> Result:
    # A fork server has the imports done and, unlike this process, no threads.
    context: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    if sys.platform != "win32":
        context.set_forkserver_preload([__name__, "md2rdf.cli.main", "md2rdf.clean.steps"])
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(job, timeout, sender), daemon=True)
    with receiver:
        with sender:
            process.start()
        try:
            deadline = time.monotonic() + timeout
            while not receiver.poll(0.05):
                if stop and stop.is_set():
                    raise QueryError("the query was cancelled")
                if time.monotonic() > deadline:
                    raise QueryTimeoutError(f"the query was stopped after {timeout:g} s (--query-timeout)")
            outcome: Result | Error = receiver.recv()
        except EOFError as error:
            raise QueryError("the query was stopped: it needs too much memory") from error
        finally:
            process.kill()
            process.join()
    if isinstance(outcome, Error):
        raise outcome
    return outcome


def _work(job: Job, timeout: float, sender: Connection) -> None:
    if sys.platform == "linux":
        import resource

        allowed = resource.getrlimit(resource.RLIMIT_DATA)[0]
        if not 0 <= allowed < _MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    if sys.platform != "win32":
        signal.alarm(int(timeout) + 5)  # in case the server is killed first
    try:
        with Store(job.store, read_only=bool(job.store)) as store:
            if job.page:
                store.add(Page(job.page[0].record(job.page[1])))
            sender.send(store._dataset.answer(job.query, job.default_graphs, job.named_graphs, _MOST_ROWS))
    except Error as error:
        sender.send(error)
    except MemoryError:
        pass  # the closed pipe says so
