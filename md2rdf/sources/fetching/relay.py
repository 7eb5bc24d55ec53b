"""Serves each request of a page in Chromium through our fetcher.

Playwright's routes never see the request that follows a redirect, so this uses Chromium's own interception:
https://chromedevtools.github.io/devtools-protocol/tot/Fetch/
The browser then follows redirects, keeps cookies and checks origins itself, as it would on the web.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import Page

from md2rdf.core.errors import Error
from md2rdf.core.limits import Limits
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.fetcher import REDIRECTS, Fetcher, redirected
from md2rdf.sources.fetching.messages import Request

FILE_ADDRESS = "http://file.invalid/"
"""A file is shown at this address, so that its scripts cannot read the disk."""

_ONLY_FOR_PICTURES = ("Image", "Font")
_SPENT_HEADERS = ("content-encoding", "content-length", "transfer-encoding")


class Served(NamedTuple):
    """The page itself, which we have already."""

    target: Target
    headers: list[tuple[str, str]]
    html: bytes


class Relay:
    def __init__(self, page: Page, served: Served, fetcher: Fetcher, limits: Limits, *, pictures: bool) -> None:
        self._served, self._fetcher, self._limits = served, fetcher, limits
        self._unwanted = ("Media",) if pictures else ("Media", *_ONLY_FOR_PICTURES)
        self._main_frame: str | None = None
        self._redirects: dict[str, Target] = {}
        """By the id of a request that was redirected, where to."""
        self._session = page.context.new_cdp_session(page)
        self._session.on("Fetch.requestPaused", self._respond)
        self._session.send("Fetch.enable")

    def _respond(self, event: dict[str, Any]) -> None:
        with suppress(PlaywrightError):  # the page has given the request up, or has closed
            if self._main_frame is None:
                self._main_frame = event["frameId"]
                self._fulfil(event, 200, self._served.headers, self._served.html)
            elif self._is_unwanted(event):
                self._fail(event, "Aborted")  # which leaves the page as it is
            else:
                try:
                    self._fetch(event)
                except (Error, PlaywrightError):  # the latter for headers that Chromium will not take
                    self._fail(event, "Failed")

    def _is_unwanted(self, event: dict[str, Any]) -> bool:
        kind, request = event["resourceType"], event["request"]
        leaves_page = kind == "Document" and event["frameId"] == self._main_frame
        is_icon = kind == "Other" and request["headers"].get("Accept", "").startswith("image/")
        return kind in self._unwanted or leaves_page or is_icon or request["url"].startswith(FILE_ADDRESS)

    def _fetch(self, event: dict[str, Any]) -> None:
        response = self._fetcher.get(self._target(event), self._request(event["request"]))
        if response.status in REDIRECTS and (location := response.header("location")):
            self._redirects[event["requestId"]] = redirected(response, location)
        headers = [(name, value) for name, value in response.headers if name not in _SPENT_HEADERS]
        self._fulfil(event, response.status, headers, response.body(self._limits))

    def _target(self, event: dict[str, Any]) -> Target:
        page, url = self._served.target, addresses.canonical(event["request"]["url"])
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
        )

    def _fulfil(self, event: dict[str, Any], status: int, headers: Iterable[tuple[str, str]], body: bytes) -> None:
        response = {
            "responseCode": status,
            "responsePhrase": "OK" if status == 200 else str(status),  # Chromium knows only the standard codes' own
            "responseHeaders": [{"name": name, "value": value} for name, value in headers],
            "body": b64encode(body).decode(),
        }
        self._session.send("Fetch.fulfillRequest", {"requestId": event["requestId"], **response})

    def _fail(self, event: dict[str, Any], reason: str) -> None:
        self._session.send("Fetch.failRequest", {"requestId": event["requestId"], "errorReason": reason})
