"""A large file over HTTP, as one stream that outlasts a busy server and dropped connections."""

import base64
import io
from collections.abc import Generator, Iterator
from dataclasses import replace
from time import sleep

import httpx2

from md2rdf.core.errors import SourceError, cause
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.client import Client
from md2rdf.sources.fetching.network import Deadline, Network
from md2rdf.sources.fetching.pacing import LONGEST_WAIT, retry_after
from md2rdf.sources.fetching.settings import Fetching

_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.5, 30
_MOST_REDIRECTS = 10
_SECONDS_PER_CONNECTION = 24 * 3600  # after which another takes over
_PATIENCE = 2  # times the retries of a page, since far more is lost with an archive


class _TryAgainError(Exception):
    def __init__(self, reason: str, seconds: float = 0) -> None:
        super().__init__(reason)
        self.seconds = seconds


class RemoteFile(io.RawIOBase):
    """It has no deadline, only the timeouts for silence, and it goes round the cache."""

    def __init__(self, url: str, settings: Fetching) -> None:
        self._url, self._settings = url, settings
        self._position = 0
        self._version: tuple[str | None, ...] | None = None
        self._chunks = self._whole_body()
        self._unread = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        unread = self._unread or memoryview(next(self._chunks, b""))
        count = min(len(buffer), len(unread))
        buffer[:count], self._unread = unread[:count], unread[count:]
        return count

    def close(self) -> None:
        self._chunks.close()
        super().close()

    def _whole_body(self) -> Generator[bytes, None, None]:
        if self._settings.offline:
            raise SourceError("remote files are not cached, and --offline is set")
        failures = 0
        with Network() as network, Deadline(_SECONDS_PER_CONNECTION) as deadline:
            while True:
                try:
                    for chunk in self._rest_of_body(network, deadline):
                        failures = 0
                        self._position += len(chunk)
                        yield chunk
                    return
                except (httpx2.TransportError, _TryAgainError) as error:
                    if isinstance(error, httpx2.ConnectError) and not self._position:
                        raise SourceError(f"cannot connect: {cause(error)}") from error
                    asked = error.seconds if isinstance(error, _TryAgainError) else 0
                    if failures >= self._settings.retries * _PATIENCE or asked > LONGEST_WAIT:
                        raise SourceError(f"gave up at byte {self._position:,}: {cause(error)}") from error
                    sleep(max(asked, min(_FIRST_BACKOFF * 2 ** min(failures, 10), _LONGEST_BACKOFF)))
                    failures += 1
                except httpx2.InvalidURL as error:
                    raise SourceError(cause(error)) from error

    def _rest_of_body(self, network: Network, deadline: Deadline) -> Iterator[bytes]:
        response = self._after_redirects(network, deadline)
        try:
            to_skip = self._position - self._start_of(response)
            for chunk in response.iter_raw():
                if len(chunk) > to_skip:
                    yield chunk[to_skip:]
                to_skip = max(to_skip - len(chunk), 0)
            length = response.headers.get("content-range", "").rpartition("/")[2]
            if to_skip or (length.isdecimal() and self._position < int(length)):
                raise _TryAgainError("the server sent only a part of the file")
        finally:
            response.close()

    def _start_of(self, response: httpx2.Response) -> int:
        """Where in the file the response begins. A server may ignore the range."""
        status, headers = response.status_code, response.headers
        if status == 429 or status >= 500:
            raise _TryAgainError(f"HTTP {status}", retry_after(headers.get("retry-after")))
        if status not in (200, 206):
            raise SourceError("not found (HTTP 404)" if status == 404 else f"HTTP {status}")
        content_range = headers.get("content-range", "") if status == 206 else f"0-/{headers.get('content-length')}"
        start = content_range.removeprefix("bytes ").partition("-")[0]
        if not start.isdecimal() or int(start) > self._position:
            raise SourceError("the server sent another part of the file than was asked for")
        version = headers.get("etag"), headers.get("last-modified")
        if self._position and version != self._version:
            raise SourceError("the file changed on the server while it was being read")
        self._version = version
        return int(start)

    def _after_redirects(self, network: Network, deadline: Deadline) -> httpx2.Response:
        target = addresses.typed_by_user(self._url)
        guard = Client(replace(self._settings, cache=False), network)
        for _ in range(_MOST_REDIRECTS + 1):
            found = guard.check(target)
            request = self._request(target)
            request.extensions |= {"addresses": found, "deadline": deadline}
            response = network.handle_request(request)
            if not response.has_redirect_location:
                return response
            response.close()
            is_public = not found or any(map(addresses.is_public, found))
            url = addresses.canonical(response.headers["location"], target.url)
            target = Target(url, target.from_public or is_public, target.trusted_origin)
        raise SourceError(f"more than {_MOST_REDIRECTS} redirects")

    def _request(self, target: Target) -> httpx2.Request:
        settings, url = self._settings, httpx2.URL(target.url)
        headers = {"user-agent": settings.user_agent, "accept-encoding": "identity"}
        if addresses.origin(target.url) == target.trusted_origin:
            headers |= {name.lower(): value for name, value in settings.headers.items()}
        if url.userinfo:
            headers["authorization"] = "Basic " + base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
        if self._position:
            headers["range"] = f"bytes={self._position}-"
        timeout = httpx2.Timeout(settings.read_timeout, connect=settings.connect_timeout)
        return httpx2.Request("GET", url, headers=headers, extensions={"timeout": timeout.as_dict()})
