"""Sends one request: it checks the address, waits its turn, uses the cache and retries. It follows no redirect."""

import base64
import threading
from collections.abc import Generator, Iterator
from datetime import UTC, datetime

import httpx2

from md2rdf.core.errors import SourceError, cause
from md2rdf.core.input_formats import DATA_FORMATS, INPUT_FORMATS
from md2rdf.core.limits import check_input
from md2rdf.sources.bodies import media_type
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Resolver, Target
from md2rdf.sources.fetching.cache import Cache, cache_keys
from md2rdf.sources.fetching.cookies import with_cookies
from md2rdf.sources.fetching.messages import EVENT_STREAM, Request, Response
from md2rdf.sources.fetching.network import Deadline, Network, proxy_for
from md2rdf.sources.fetching.pacing import LONGEST_WAIT, Pacing, backoff, http_date, retry_after
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.responses import is_server_busy

_PUBLIC_DELAY, _PRIVATE_DELAY = 1.0, 0.05
_DROPPED = (httpx2.ReadError, httpx2.WriteError, httpx2.RemoteProtocolError)
_DATA_TYPES = ",".join(f"{INPUT_FORMATS[name].media_types[0]};q=0.8" for name in DATA_FORMATS)
_USUAL_HEADERS = {
    "accept": f"text/html,application/xhtml+xml,{_DATA_TYPES},*/*;q=0.5",
    "accept-encoding": "gzip, deflate, br",
}


class ConnectError(SourceError):
    """The server could not be reached."""


class TransferError(SourceError):
    """The connection was dropped or fell silent, so another try may succeed."""


class Client:
    def __init__(
        self, settings: Fetching, transport: httpx2.BaseTransport | None = None, resolver: Resolver | None = None
    ) -> None:
        self._settings = settings
        self._resolver = resolver or addresses.system_resolver
        self._stopped = threading.Event()
        self._in_flight: dict[Deadline, Request] = {}
        self._pacing = Pacing(transport or Network(), self._stopped)
        self._cache = Cache(self._pacing, settings) if settings.cache else None
        self._transport = self._cache or self._pacing

    def abort(self) -> None:
        """From any thread: cuts the connections in flight, and lets no other be made."""
        self._stopped.set()
        for deadline in list(self._in_flight):
            deadline.end_now()

    def cancel(self, cancelled: threading.Event) -> None:
        """Like `abort`, for only the requests that carry this event."""
        cancelled.set()
        for deadline, request in self._in_flight.copy().items():
            if request.cancelled is cancelled:
                deadline.end_now()

    def close(self) -> None:
        self.abort()
        self._transport.close()

    def problems(self) -> Iterator[str]:
        """What went wrong with the cache, which fails no request."""
        if self._cache:
            yield from self._cache.problems()

    def check(self, target: Target) -> list[str]:
        """The addresses to connect to, if the target may be requested at all."""
        host = addresses.host(target.url)
        found = addresses.literal_address(host)
        if not found and not self._settings.offline:
            try:
                found = self._resolver(host)
            except (OSError, UnicodeError) as error:
                if not proxy_for(httpx2.URL(target.url)):
                    raise SourceError(f"cannot find the host {host}: {cause(error)}") from error
        if target.from_public and not all(map(addresses.is_public, found)):
            raise SourceError(f"refused: a public site leads to {host}, which is a private address")
        return found

    def send(self, target: Target, request: Request, crawl_delay: float = 0) -> Response:
        found, host = self.check(target), addresses.host(target.url)
        attempt = 0
        while True:
            is_last = attempt >= self._settings.retries or request.method != "GET"
            try:
                response = self._exchange(target, request, found, crawl_delay)
            except _DROPPED as error:
                if is_last:
                    raise self._failure(error) from error
            else:
                if response.from_cache or not is_server_busy(response.status):
                    return response
                wait = retry_after(response.header("retry-after"))
                self._pacing.pause(host, wait)  # it holds for the host's other pages too
                if is_last or wait > LONGEST_WAIT:
                    return response
            self._pacing.pause(host, backoff(attempt))
            attempt += 1

    def stream(self, target: Target, request: Request) -> Response:
        """One try at a large file, with no cache, deadline or size limit. Its reader closes `Response.chunks`."""
        found = self.check(target)
        try:
            outgoing = self._outgoing(target, request)
            outgoing.extensions |= {"addresses": found, "delay": 0}
            incoming = self._pacing.handle_request(outgoing)
        except (httpx2.TransportError, httpx2.InvalidURL) as error:
            raise self._failure(error) from error
        if not incoming.is_success:
            incoming.close()
        headers, from_public = incoming.headers.multi_items(), target.from_public or self._is_public(found)
        chunks = self._chunks(incoming) if incoming.is_success else None
        return Response(target, incoming.status_code, headers, b"", False, from_public, datetime.now(UTC), (), chunks)

    def _chunks(self, incoming: httpx2.Response) -> Generator[bytes, None, None]:
        try:
            yield from incoming.iter_raw()
        except httpx2.TransportError as error:
            raise self._failure(error) from error
        finally:
            incoming.close()

    def _is_public(self, found: list[str]) -> bool:
        # Behind a proxy a name may not resolve here, and then counts as public. Offline, nothing can be reached.
        return any(map(addresses.is_public, found)) if found else not self._settings.offline

    def _exchange(self, target: Target, request: Request, found: list[str], crawl_delay: float) -> Response:
        settings, is_public = self._settings, self._is_public(found)
        delay = _usual_delay(found, is_public) if settings.delay is None else settings.delay
        with Deadline(settings.deadline) as deadline:
            self._in_flight[deadline] = request
            try:
                if request.cancelled and request.cancelled.is_set():
                    raise SourceError("stopped")
                outgoing = self._outgoing(target, request)
                outgoing.extensions |= {"addresses": found, "deadline": deadline}
                outgoing.extensions["delay"] = max(delay, crawl_delay) if request.paced else 0
                incoming = self._transport.handle_request(outgoing)
                raw = _raw_body(target.url, incoming, request, deadline)
            except (httpx2.TransportError, httpx2.InvalidURL, httpx2.StreamError) as error:
                if isinstance(error, _DROPPED) and not deadline.passed:
                    raise
                raise self._failure(error, deadline) from error
            finally:
                del self._in_flight[deadline]
        caching = incoming.extensions.get("caching", {})
        from_cache = caching.get("from_cache", False)
        is_current = not from_cache or caching.get("revalidated", False)
        captured = datetime.now(UTC) if is_current else http_date(incoming.headers.get("date"))
        headers, from_public = incoming.headers.multi_items(), target.from_public or is_public
        return Response(target, incoming.status_code, headers, raw, from_cache, from_public, captured)

    def _outgoing(self, target: Target, request: Request) -> httpx2.Request:
        settings, url = self._settings, httpx2.URL(target.url)
        headers = {**request.headers, "user-agent": settings.user_agent}
        if addresses.origin(target.url) == target.trusted_origin:
            headers |= {name.lower(): value for name, value in settings.headers.items()}
        if url.userinfo:
            headers["authorization"] = "Basic " + base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
        timeout = httpx2.Timeout(settings.read_timeout, connect=settings.connect_timeout)
        extensions = {"timeout": timeout.as_dict(), "cache_keys": cache_keys(target.url, headers, request.cookies)}
        sent = {**_USUAL_HEADERS, **with_cookies(headers, request.cookies)}
        encoded = {name.encode(): value.encode() for name, value in sent.items()}
        return httpx2.Request(request.method, url, headers=encoded, content=request.content, extensions=extensions)

    def _failure(self, error: Exception, deadline: Deadline | None = None) -> SourceError:
        settings = self._settings
        if self._stopped.is_set():
            return SourceError("stopped")
        if deadline and deadline.passed:
            return SourceError(
                f"the response took longer than the deadline of {settings.deadline:g} s", command_hint="--deadline"
            )
        if isinstance(error, httpx2.ConnectTimeout):
            return TransferError(
                f"no connection within {settings.connect_timeout:g} s", command_hint="--connect-timeout"
            )
        if isinstance(error, httpx2.TimeoutException):
            return TransferError(
                f"the server was silent for {settings.read_timeout:g} s", command_hint="--read-timeout"
            )
        if isinstance(error, _DROPPED):
            return TransferError(f"the connection was dropped: {cause(error)}")
        return ConnectError(f"cannot connect: {cause(error)}")


def _usual_delay(found: list[str], is_public: bool) -> float:
    if is_public:
        return _PUBLIC_DELAY
    return 0 if all(map(addresses.is_loopback, found)) else _PRIVATE_DELAY


def _raw_body(url: str, response: httpx2.Response, request: Request, deadline: Deadline) -> bytes:
    raw = bytearray()
    is_event_stream = False
    try:
        if response.is_success and not request.wants(url, response.headers.get("content-type")):
            return b""
        if (stated := response.headers.get("content-length", "")).isdecimal():
            check_input(int(stated[:20]), request.limits)
        if request.event_stream_seconds and media_type(response.headers.get("content-type")) == EVENT_STREAM:
            is_event_stream = True
            deadline.end_in(request.event_stream_seconds)
        assert isinstance(response.stream, httpx2.SyncByteStream)
        for chunk in response.stream:
            raw += chunk
            check_input(len(raw), request.limits)
    except httpx2.TransportError:
        if not is_event_stream:
            raise
    finally:
        response.close()
    return bytes(raw)
