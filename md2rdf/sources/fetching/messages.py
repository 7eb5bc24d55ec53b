"""A request and its response, as the rest of md2rdf sees them."""

import threading
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from md2rdf.core.limits import Limits
from md2rdf.sources import bodies
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.responses import Redirect, ResponseRecord, header_values, public_headers

EVENT_STREAM = "text/event-stream"


@dataclass(frozen=True)
class Request:
    """What differs between the requests for pages, robots.txt, sitemaps and a browser's resources."""

    limits: Limits
    wants: Callable[[str, str | None], bool] = lambda url, content_type: True
    """Whether a successful response is worth downloading."""
    follows: Callable[[str], bool] = lambda url: True
    """Whether to go where a redirect leads. If not, the redirect is the response."""
    paced: bool = True
    """Whether it waits for the delay between requests to a host."""
    method: str = "GET"
    headers: Mapping[str, str] = field(default_factory=dict)
    """With names in lower case."""
    cookies: str | None = None
    """The cookies that the site has set, as a Cookie header's value."""
    content: bytes | None = None
    event_stream_seconds: float | None = None
    """How long to listen to a stream of server-sent events. What has arrived by then is the response."""
    cancelled: threading.Event | None = None
    """Shared by the requests that `Client.cancel` ends together."""


@dataclass(frozen=True)
class Response:
    target: Target
    status: int
    headers: list[tuple[str, str]]
    raw: bytes
    """The body as it was sent, still compressed."""
    from_cache: bool
    from_public: bool
    """Whether it, or anything on the way to it, came from a public address."""
    captured: datetime | None
    """When the server gave it or last confirmed it. None for a cached response that has no date."""
    redirects: tuple["Response", ...] = ()
    """The redirects that led to it, in order."""
    chunks: Generator[bytes, None, None] | None = None
    """In place of `raw`, the body of a successful response from `Client.stream`, as it arrives."""

    @property
    def url(self) -> str:
        return self.target.url

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    def header(self, name: str) -> str | None:
        return next(reversed(header_values(self.headers, name)), None)

    def body(self, limits: Limits) -> bytes:
        return bodies.decoded(self.raw, self.header("content-encoding") or "", limits)

    def record(self) -> ResponseRecord:
        redirects = tuple(Redirect(each.target.page_url, each.status) for each in self.redirects)
        return ResponseRecord(self.target.page_url, self.status, public_headers(self.headers), self.captured, redirects)
