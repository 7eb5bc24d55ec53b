"""Many pages at once: hosts side by side, one request at a time on each, and results in the order of the targets."""

import heapq
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from md2rdf.core.errors import Error
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.background import awaited, in_background
from md2rdf.sources.fetching.fetcher import Fetcher
from md2rdf.sources.fetching.messages import Request, Response
from md2rdf.sources.fetching.negotiation import Negotiator
from md2rdf.sources.source import Failure

_LOOK_AHEAD = 1000  # how many targets are queued, so that other hosts can be fetched while one is slow
_MOST_BYTES_AHEAD = 32_000_000  # so that memory stays flat behind a slow host or a slow reader


class Download(NamedTuple):
    target: Target
    outcome: Response | Error
    started: datetime
    seconds: float

    @property
    def size(self) -> int:
        return len(self.outcome.raw) if isinstance(self.outcome, Response) else 0


def timed_download(target: Target, fetcher: Fetcher, request: Request) -> Download:
    started, clock = datetime.now(UTC), time.monotonic()
    outcome: Response | Error
    try:
        outcome = fetcher.get(target, request)
    except Error as error:
        outcome = error
    return Download(target, outcome, started, time.monotonic() - clock)


def downloads(
    targets: Iterable[Target | Failure], fetcher: Fetcher, negotiator: Negotiator, concurrency: int
) -> Iterator[Download | Failure]:
    schedule = _Schedule(fetcher, negotiator, concurrency)
    pending: deque[_Job | Failure] = deque()

    def collect() -> Download | Failure:
        first = pending.popleft()
        return first if isinstance(first, Failure) else schedule.collect(first)

    try:
        for number, target in enumerate(targets):
            pending.append(target if isinstance(target, Failure) else schedule.add(_Job(number, target)))
            if len(pending) > _LOOK_AHEAD:
                yield collect()
        while pending:
            yield collect()
    finally:
        schedule.stop()


@dataclass(order=True)
class _Job:
    number: int
    target: Target = field(compare=False)
    done: Future[Download] = field(default_factory=Future, compare=False)


class _Schedule:
    """Starts the earliest job whose host is free, whenever there is a free thread and room for the result."""

    def __init__(self, fetcher: Fetcher, negotiator: Negotiator, concurrency: int) -> None:
        self._fetcher, self._negotiator, self._free_threads = fetcher, negotiator, concurrency
        self._lock = threading.Lock()
        self._ready: list[_Job] = []
        """A heap, with the next job of each free host."""
        self._behind: dict[str, deque[_Job]] = {}
        """For each host with a job that is ready or running, the jobs that wait behind it."""
        self._bytes_ahead = 0
        """The size of the responses that are finished and not yet collected."""
        self._needed: _Job | None = None
        """The job that the reader is waiting for. It may start however many bytes are ahead."""
        self._stopped = False

    def add(self, job: _Job) -> _Job:
        host = addresses.host(job.target.url)
        with self._lock:
            if host in self._behind:
                self._behind[host].append(job)
            else:
                self._behind[host] = deque()
                heapq.heappush(self._ready, job)
            self._start_jobs()
        return job

    def collect(self, job: _Job) -> Download:
        with self._lock:
            self._needed = job
            self._start_jobs()
        result = awaited(job.done)
        with self._lock:
            self._bytes_ahead -= result.size
            self._start_jobs()
        return result

    def stop(self) -> None:
        self._stopped = True

    def _start_jobs(self) -> None:
        while self._ready and self._free_threads and not self._stopped:
            if self._bytes_ahead > _MOST_BYTES_AHEAD and self._ready[0] is not self._needed:
                return
            self._free_threads -= 1
            job = heapq.heappop(self._ready)
            in_background(partial(self._run, job), job.done)

    def _run(self, job: _Job) -> Download:
        result = timed_download(job.target, self._fetcher, self._negotiator.request(job.target.url))
        host = addresses.host(job.target.url)
        with self._lock:
            self._free_threads += 1
            self._bytes_ahead += result.size
            if self._behind[host]:
                heapq.heappush(self._ready, self._behind[host].popleft())
            else:
                del self._behind[host]
            self._start_jobs()
        return result
