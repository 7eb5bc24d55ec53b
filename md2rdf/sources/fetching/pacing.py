"""Spaces out the requests that reach each host. Responses from the cache do not wait."""

import threading
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx2

from md2rdf.core.errors import SourceError

LONGEST_WAIT = 300  # seconds
_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.5, 30


class Pacing(httpx2.BaseTransport):
    def __init__(self, inner: httpx2.BaseTransport, stopped: threading.Event) -> None:
        self._inner = inner
        self._stopped = stopped
        self._lock = threading.Lock()
        self._last_start: dict[str, float] = {}
        self._paused_until: dict[str, float] = {}
        self._refused_until: dict[str, float] = {}

    def pause(self, host: str, seconds: float) -> None:
        """Requests wait out a short pause, and fail during a long one."""
        until = self._refused_until if seconds > LONGEST_WAIT else self._paused_until
        with self._lock:
            until[host] = max(until.get(host, 0), time.monotonic() + seconds)

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        host = request.url.raw_host.decode()
        with self._lock:
            now = time.monotonic()
            if (rest := self._refused_until.get(host, now) - now) > 0:
                raise SourceError(f"not requested: {host} wants to be left alone for {rest:,.0f} s more (Retry-After)")
            spaced = self._last_start[host] + request.extensions["delay"] if host in self._last_start else now
            start = self._last_start[host] = max(now, spaced, self._paused_until.pop(host, now))
        if self._stopped.wait(start - now):
            raise SourceError("stopped")
        return self._inner.handle_request(request)

    def close(self) -> None:
        self._inner.close()


def backoff(failures: int) -> float:
    """The seconds to wait before another try, after this many earlier failures."""
    return min(_FIRST_BACKOFF * (1 << min(failures, 10)), _LONGEST_BACKOFF)


def retry_after(header: str | None) -> float:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    text = (header or "").strip()
    if text.isdecimal():
        return float(text[:12])
    date = http_date(text)
    return date.timestamp() - time.time() if date else 0


def http_date(header: str | None) -> datetime | None:
    try:
        date = parsedate_to_datetime(header or "")
    except (ValueError, OverflowError):
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)
