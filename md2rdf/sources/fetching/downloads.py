"""Many pages at once: hosts side by side, one request at a time on each, and results in the order asked for."""

import pickle
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from md2rdf.core.errors import Error
from md2rdf.core.limits import Limits
from md2rdf.sources import bodies
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.client import Request, Response
from md2rdf.sources.fetching.fetcher import Fetcher
from md2rdf.sources.source import Failure

# How far to look ahead for other hosts. What is fetched early waits on disk, so memory stays flat.
_LOOK_AHEAD = 1000


class Download(NamedTuple):
    target: Target
    outcome: Response | Error
    started: datetime
    seconds: float


def may_be_page(content_type: str | None) -> bool:
    return not content_type or bodies.media_type(content_type) in bodies.HTML_TYPES


def download(target: Target, fetcher: Fetcher, limits: Limits) -> Download:
    return timed_download(target, fetcher, Request(limits, may_be_page))


def timed_download(target: Target, fetcher: Fetcher, request: Request) -> Download:
    started, clock = datetime.now(UTC), time.monotonic()
    outcome: Response | Error
    try:
        outcome = fetcher.get(target, request)
    except Error as error:
        outcome = error
    return Download(target, outcome, started, time.monotonic() - clock)


def downloads(
    targets: Iterable[Target | Failure], fetcher: Fetcher, limits: Limits, concurrency: int
) -> Iterator[Download | Failure]:
    queues: dict[str, deque[tuple[Target, Path, Future[Path]]]] = {}
    lock = threading.Lock()

    def drain(host: str) -> None:
        while True:
            with lock:
                if not queues[host] or fetcher.client.stopping.is_set():
                    del queues[host]
                    return
                target, path, done = queues[host].popleft()
            try:
                path.write_bytes(pickle.dumps(download(target, fetcher, limits)))
                done.set_result(path)
            except BaseException as error:  # for the reader to raise; lost here, it would wait for ever
                done.set_exception(error)

    def collect(waiting: Future[Path] | Failure) -> Download | Failure:
        if isinstance(waiting, Failure):
            return waiting
        result: Download = pickle.loads(waiting.result().read_bytes())
        waiting.result().unlink()
        return result

    with tempfile.TemporaryDirectory(prefix="md2rdf-") as spool, ThreadPoolExecutor(concurrency) as pool:
        pending: deque[Future[Path] | Failure] = deque()
        try:
            for number, target in enumerate(targets):
                if isinstance(target, Failure):
                    pending.append(target)
                else:
                    host, done = addresses.host(target.url), Future[Path]()
                    pending.append(done)
                    with lock:
                        if host not in queues:
                            queues[host] = deque()
                            pool.submit(drain, host)
                        queues[host].append((target, Path(spool, str(number)), done))
                if len(pending) > _LOOK_AHEAD:
                    yield collect(pending.popleft())
            while pending:
                yield collect(pending.popleft())
        finally:
            if pending:
                fetcher.client.stopping.set()
