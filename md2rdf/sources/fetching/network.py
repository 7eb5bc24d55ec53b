"""The transport that opens sockets: to the addresses that were checked, and for no longer than the deadline."""

import socket
import threading
import urllib.request
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

import httpx2

from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import SourceError


class Deadline:
    """Cuts the connection when time is up. A read timeout cannot stop a server that drips bytes."""

    def __init__(self, seconds: float) -> None:
        self.passed = False
        self._seconds = seconds
        self._timer: threading.Timer | None = None
        self._socket: socket.socket | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._timer:
            self._timer.cancel()
        if self._socket:
            self._socket.close()

    def trace(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.complete"):
            self.__exit__()
            self._socket = details["return_value"].get_extra_info("socket").dup()  # TLS detaches the original
            self.end_in(0 if self.passed else self._seconds)

    def end_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, self.end_now)
        self._timer.daemon = True
        self._timer.start()

    def end_now(self) -> None:
        self.passed = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)


class _WithinDeadline(httpx2.SyncByteStream):
    """A body that runs until the connection closes would otherwise seem whole once cut, and be cached."""

    def __init__(self, stream: httpx2.SyncByteStream, deadline: Deadline) -> None:
        self._stream, self._deadline = stream, deadline

    def __iter__(self) -> Iterator[bytes]:
        yield from self._stream
        if self._deadline.passed:
            raise httpx2.ReadTimeout("the deadline passed")

    def close(self) -> None:
        self._stream.close()


def proxy_for(url: httpx2.URL) -> str | None:
    proxy = urllib.request.getproxies().get(url.scheme, "").strip()
    if not proxy or urllib.request.proxy_bypass(url.host) or urllib.request.proxy_bypass(url.netloc.decode()):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"  # as curl reads it


class Network(httpx2.BaseTransport):
    def __init__(self) -> None:
        self._transports: dict[str | None, httpx2.HTTPTransport] = {}
        self._proxies: dict[tuple[str, bytes], str | None] = {}

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        deadline: Deadline | None = request.extensions.get("deadline")
        if deadline is None:
            return self._send(request)
        request.extensions["trace"] = deadline.trace
        response = self._send(request)
        assert isinstance(response.stream, httpx2.SyncByteStream)
        response.stream = _WithinDeadline(response.stream, deadline)
        return response

    def _send(self, request: httpx2.Request) -> httpx2.Response:
        site = request.url.scheme, request.url.netloc
        if site not in self._proxies:  # reading the system's settings costs a sixth of a local request
            self._proxies[site] = proxy_for(request.url)
        if proxy := self._proxies[site]:
            return self._through(proxy).handle_request(request)
        # Connecting by address means that a second DNS answer cannot differ from the one that was checked.
        *others, last = request.extensions["addresses"][:4]
        for address in others:
            with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                return self._through(None).handle_request(_pinned(request, address))
        return self._through(None).handle_request(_pinned(request, last))

    def _through(self, proxy: str | None) -> httpx2.HTTPTransport:
        if proxy not in self._transports:
            # No connection is reused: each belongs to one host name and one deadline.
            limits = httpx2.Limits(max_keepalive_connections=0)
            try:
                self._transports[proxy] = httpx2.HTTPTransport(proxy=proxy, limits=limits)
            except (ValueError, ImportError, httpx2.InvalidURL):  # their messages may quote part of the password
                shown = without_credentials(proxy or "")
                raise SourceError(f"cannot use the proxy {shown}: expected http://HOST:PORT") from None
        return self._transports[proxy]

    def close(self) -> None:
        for transport in list(self._transports.values()):
            transport.close()


def _pinned(request: httpx2.Request, address: str) -> httpx2.Request:
    extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode()}
    url = request.url.copy_with(host=address)
    return httpx2.Request(request.method, url, headers=request.headers, stream=request.stream, extensions=extensions)
