"""Serves each request of a page in Chromium through our fetcher.

Playwright's routes never see the request that follows a redirect, so this uses Chromium's own interception:
https://chromedevtools.github.io/devtools-protocol/tot/Fetch/
The browser then follows redirects, keeps cookies and checks origins itself, as it would on the web.
"""

import asyncio
import threading
from base64 import b64decode, b64encode
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple, Self

from playwright.async_api import CDPSession
from playwright.async_api import Error as PlaywrightError

from md2rdf.core.errors import Error
from md2rdf.core.limits import Limits
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.background import in_background
from md2rdf.sources.fetching.fetcher import Fetcher, redirect_target
from md2rdf.sources.fetching.messages import EVENT_STREAM, Request, Response

FILE_ADDRESS = "http://file.invalid/"
"""A file is shown at this address, so that its scripts cannot read the disk."""

_MOST_AT_ONCE = 64
_QUIET_SECONDS = 0.5
_EVENT_STREAM_SECONDS = 1.0  # Chromium takes only whole responses from us, and such a stream never ends
_ONLY_FOR_PICTURES = ("Image", "Font")
_SPENT_HEADERS = ("content-encoding", "content-length", "transfer-encoding")


class Served(NamedTuple):
    """The response for the page itself, which is fetched before rendering begins."""

    target: Target
    headers: list[tuple[str, str]]
    html: bytes


class Relay:
    """Requests are fetched side by side, each in a thread. Everything else here runs in the browser's event loop."""

    def __init__(
        self, session: CDPSession, served: Served, fetcher: Fetcher, limits: Limits, *, pictures: bool
    ) -> None:
        self._session, self._served, self._fetcher, self._limits = session, served, fetcher, limits
        self._unwanted = ("Media",) if pictures else ("Media", *_ONLY_FOR_PICTURES)
        self._main_frame: str | None = None
        self._redirects: dict[str, Target] = {}
        """Where each redirected request leads, by the request's id."""
        self._event_streams: set[str] = set()
        self._free_threads = asyncio.Semaphore(_MOST_AT_ONCE)
        self._waiting: dict[asyncio.Task[Any], str] = {}
        """The URL of each request that has no response yet."""
        self._cancelled = threading.Event()

    async def __aenter__(self) -> Self:
        self._session.on("Fetch.requestPaused", self._respond)
        await self._session.send("Fetch.enable")
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.stop()

    def unanswered(self) -> list[str]:
        return list(self._waiting.values())

    async def wait_for_event_streams(self) -> None:
        """Waits for event streams and the requests that they cause, which Playwright's idle state leaves out."""
        while self._event_streams:
            if self._waiting:
                await asyncio.wait(self._waiting)
            await asyncio.sleep(_QUIET_SECONDS)
            if not self._waiting:
                return

    def stop(self) -> None:
        """Fails the requests in flight, and any that the page makes from now on."""
        self._fetcher.client.cancel(self._cancelled)
        for task in self._waiting:
            task.cancel()

    async def _respond(self, event: dict[str, Any]) -> None:
        with suppress(PlaywrightError):  # the page has given the request up, or has closed
            if self._main_frame is None:
                self._main_frame = event["frameId"]
                await self._fulfil(event, 200, self._served.headers, self._served.html)
            elif self._cancelled.is_set() or self._is_unwanted(event):
                await self._fail(event, "Aborted")  # which leaves the page as it is
            elif self._is_reconnection(event):
                await self._fulfil(event, 204, [], b"")  # the standard's way to end an event stream
            else:
                try:
                    await self._fetch(event)
                except (Error, PlaywrightError, asyncio.CancelledError):  # Chromium may refuse the headers
                    await self._fail(event, "Failed")

    def _is_unwanted(self, event: dict[str, Any]) -> bool:
        kind, request = event["resourceType"], event["request"]
        leaves_page = kind == "Document" and event["frameId"] == self._main_frame
        is_icon = kind == "Other" and request["headers"].get("Accept", "").startswith("image/")
        return kind in self._unwanted or leaves_page or is_icon or request["url"].startswith(FILE_ADDRESS)

    def _is_reconnection(self, event: dict[str, Any]) -> bool:
        """Whether an EventSource is asking again for a stream that we cut short. It would get its events twice."""
        request = event["request"]
        if request["headers"].get("Accept") != EVENT_STREAM or request["method"] != "GET":
            return False
        is_known = request["url"] in self._event_streams
        self._event_streams.add(request["url"])
        return is_known

    async def _fetch(self, event: dict[str, Any]) -> None:
        fetching = asyncio.create_task(self._response(self._target(event), self._request(event["request"])))
        self._waiting[fetching] = event["request"]["url"]
        try:
            response = await fetching
        finally:
            del self._waiting[fetching]
        if following := redirect_target(response):
            self._redirects[event["requestId"]] = following
        headers = [(name, value) for name, value in response.headers if name not in _SPENT_HEADERS]
        await self._fulfil(event, response.status, headers, response.body(self._limits))

    async def _response(self, target: Target, request: Request) -> Response:
        async with self._free_threads:
            done: Future[Response] = Future()
            done.set_running_or_notify_cancel()  # so that cancelling this task leaves it open for the thread's result
            in_background(lambda: self._fetcher.get(target, request), done)
            return await asyncio.wrap_future(done)

    def _target(self, event: dict[str, Any]) -> Target:
        page, url = self._served.target, addresses.request_url(event["request"]["url"])
        if addresses.origin(url) == addresses.origin(page.url):
            url = addresses.with_credentials_of(page.url, url)
        return self._redirects.pop(event.get("redirectedRequestId", ""), page)._replace(url=url)

    def _request(self, paused: dict[str, Any]) -> Request:
        headers = {name.lower(): value for name, value in paused["headers"].items()}
        cookies = headers.pop("cookie", None)
        content = b"".join(b64decode(part.get("bytes", "")) for part in paused.get("postDataEntries", ()))
        return Request(
            self._limits,
            follows=lambda url: False,
            paced=False,
            method=paused["method"],
            headers=headers,
            cookies=cookies,
            content=content or None,
            event_stream_seconds=_EVENT_STREAM_SECONDS,
            cancelled=self._cancelled,
        )

    async def _fulfil(self, event: dict[str, Any], status: int, headers: list[tuple[str, str]], body: bytes) -> None:
        response = {
            "responseCode": status,
            "responsePhrase": "OK" if status == 200 else str(status),  # Chromium knows only the standard codes' own
            "responseHeaders": [{"name": name, "value": value} for name, value in headers],
            "body": b64encode(body).decode(),
        }
        await self._session.send("Fetch.fulfillRequest", {"requestId": event["requestId"], **response})

    async def _fail(self, event: dict[str, Any], reason: str) -> None:
        await self._session.send("Fetch.failRequest", {"requestId": event["requestId"], "errorReason": reason})
