"""Spaces out the requests that reach each host. Responses from the cache do not wait."""

import threading
import time

import httpx2


class Pacing(httpx2.BaseTransport):
    def __init__(self, inner: httpx2.BaseTransport, stopping: threading.Event) -> None:
        self._inner = inner
        self._stopping = stopping
        self._lock = threading.Lock()
        self._last_start: dict[str, float] = {}
        self._paused_until: dict[str, float] = {}

    def pause(self, host: str, seconds: float) -> None:
        with self._lock:
            self._paused_until[host] = time.monotonic() + seconds

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        host = request.url.raw_host.decode()
        with self._lock:
            now = time.monotonic()
            spaced = self._last_start[host] + request.extensions["delay"] if host in self._last_start else now
            start = self._last_start[host] = max(now, spaced, self._paused_until.pop(host, now))
        if self._stopping.wait(start - now):
            raise httpx2.ConnectError("the run was stopped")
        return self._inner.handle_request(request)

    def close(self) -> None:
        self._inner.close()
