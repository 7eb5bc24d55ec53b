"""Follows redirects, and obeys robots.txt (RFC 9309) before each hop."""

import re
import threading
from collections.abc import Callable
from dataclasses import replace
from http.client import responses

import httpx2
from protego import Protego

from md2rdf.core.errors import Error, SourceError
from md2rdf.core.limits import Limits
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import OutsideBuildError, Resolver, Target
from md2rdf.sources.fetching.background import interruptibly
from md2rdf.sources.fetching.client import Client
from md2rdf.sources.fetching.cookies import cookies_for
from md2rdf.sources.fetching.messages import Request, Response
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.responses import REDIRECTS, is_server_busy

_MOST_REDIRECTS = 10
_LONGEST_CRAWL_DELAY = 300
_ROBOTS = Request(Limits(input_size=5_000_000))
_ROBOTS_PARSED = 500 * 1024  # bytes; RFC 9309 asks parsers to read at least this much


class DisallowedError(SourceError):
    """robots.txt disallows the URL."""


class _RedirectsError(SourceError):
    """A redirect loop, or too long a chain."""


class Fetcher:
    def __init__(
        self, settings: Fetching, transport: httpx2.BaseTransport | None = None, resolver: Resolver | None = None
    ) -> None:
        self.client = Client(settings, transport, resolver)
        self._obeys_robots = not (settings.ignore_robots or settings.offline)
        self._product = re.split("[/ ]", settings.user_agent.strip())[0]
        self._robots: dict[str, Protego | str] = {}
        """For each origin, its rules, or why nothing on it may be fetched."""
        self._robots_locks: dict[str, threading.Lock] = {}

    def get(self, target: Target, request: Request) -> Response:
        """The response at the end of any redirects, whatever its status."""
        return _follow(target, request, self._send_if_allowed if self._obeys_robots else self.client.send)

    def get_interruptibly(self, target: Target, request: Request) -> Response:
        """`get` for the main thread, where Ctrl+C must end the wait at once."""
        return interruptibly(lambda: self.get(target, request))

    def stream(self, target: Target, request: Request) -> Response:
        """`get` for a large file that the user named, so robots.txt does not apply. See `Client.stream`."""
        return _follow(target, request, self.client.stream)

    def is_known_disallowed(self, url: str) -> bool:
        """Whether a robots.txt that was read already disallows the URL. It makes no request."""
        robots = self._robots.get(addresses.origin(url))
        return isinstance(robots, Protego) and not robots.can_fetch(url, self._product)

    def _send_if_allowed(self, target: Target, request: Request) -> Response:
        self.client.check(target)
        origin = addresses.origin(target.url)
        with self._robots_locks.setdefault(origin, threading.Lock()):
            if origin not in self._robots:
                self._robots[origin] = self._read_robots(target._replace(url=origin + "/robots.txt"))
        robots = self._robots[origin]
        if isinstance(robots, str):
            raise SourceError(robots)
        if not robots.can_fetch(target.url, self._product):
            raise DisallowedError("robots.txt disallows it (for a site of your own, use --ignore-robots)")
        delay = robots.crawl_delay(self._product) or 0
        if delay > _LONGEST_CRAWL_DELAY:
            raise SourceError(f"robots.txt asks for {delay:g} s between requests, which is too long to wait")
        return self.client.send(target, request, delay)

    def _read_robots(self, target: Target) -> Protego | str:
        """The rules, or why nothing on this site may be fetched."""
        try:
            response = _follow(target, _ROBOTS, self.client.send)
            text = response.body(_ROBOTS.limits)[:_ROBOTS_PARSED] if response.status < 300 else b""
        except (_RedirectsError, OutsideBuildError):
            return Protego.parse("")
        except Error as error:
            return f"{error} (while requesting robots.txt)"
        if is_server_busy(response.status):
            return f"robots.txt gives {status_text(response.status)}, which disallows the whole site for now"
        return Protego.parse(text.decode("utf-8-sig", "replace"))


def _follow(target: Target, request: Request, send: Callable[[Target, Request], Response]) -> Response:
    target = target.on_local_build()
    redirects: list[Response] = []
    sent: set[tuple[str, str | None]] = set()
    while len(redirects) <= _MOST_REDIRECTS:
        if (target.url, request.cookies) in sent:  # coming back to a URL with a new cookie is not a loop
            raise _RedirectsError("a redirect loop")
        sent.add((target.url, request.cookies))
        try:
            response = send(target, request)
        except SourceError as error:
            if not redirects:
                raise
            raise type(error)(
                f"redirected to {target.url}: {error.message}", command_hint=error.command_hint
            ) from error
        following = redirect_target(response)
        if not following or not request.follows(following.url):
            return replace(response, redirects=tuple(redirects))
        redirects.append(replace(response, raw=b""))
        target, request = following, replace(request, cookies=cookies_for(following.url, redirects))
    raise _RedirectsError(f"more than {_MOST_REDIRECTS} redirects")


def redirect_target(response: Response) -> Target | None:
    """Where the response leads. None if it is no redirect."""
    if response.status not in REDIRECTS or not (location := response.header("location")):
        return None
    target = response.target
    url = target._replace(url=addresses.request_url(location, target.url)).on_local_build().url
    same_origin = addresses.origin(url) == addresses.origin(target.url)
    fragment = addresses.fragment(location) or target.fragment
    return Target(url, response.from_public, target.trusted_origin if same_origin else None, fragment, target.build)


def status_text(status: int) -> str:
    return f"HTTP {status} {responses.get(status, '')}".strip()


def check_status(response: Response) -> None:
    if not response.is_success:
        hint = "; the site may turn bots away" if response.status in (401, 403, 429) else ""
        raise SourceError(status_text(response.status) + hint)
