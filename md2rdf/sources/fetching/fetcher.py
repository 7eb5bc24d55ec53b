"""Follows redirects, and asks robots.txt (RFC 9309) before each hop."""

import re
import threading
from dataclasses import replace
from http.client import responses

import httpx2
from protego import Protego

from md2rdf.core.errors import Error, SourceError
from md2rdf.core.limits import Limits
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Resolver, Target
from md2rdf.sources.fetching.client import Client, Request, Response
from md2rdf.sources.fetching.settings import Fetching

REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 10
_LONGEST_CRAWL_DELAY = 300
_ROBOTS = Request(Limits(input_size=5_000_000))
_ROBOTS_PARSED = 500 * 1024  # the least that the RFC allows


class Fetcher:
    def __init__(
        self, settings: Fetching, transport: httpx2.BaseTransport | None = None, resolver: Resolver | None = None
    ) -> None:
        self.client = Client(settings, transport, resolver)
        self._obeys_robots = not (settings.ignore_robots or settings.offline)
        self._product = re.split("[/ ]", settings.user_agent.strip())[0]
        self._robots: dict[str, Protego | str] = {}
        self._robots_locks: dict[str, threading.Lock] = {}

    def get(self, target: Target, request: Request) -> Response:
        """The response at the end of any redirects, whatever its status."""
        return self._follow(target, request, obey=self._obeys_robots)

    def is_known_disallowed(self, url: str) -> bool:
        """By the robots.txt files that were read so far."""
        robots = self._robots.get(addresses.origin(url))
        return isinstance(robots, Protego) and not robots.can_fetch(url, self._product)

    def _follow(self, target: Target, request: Request, *, obey: bool) -> Response:
        visited: list[str] = []
        while target.url not in visited and len(visited) <= _MOST_REDIRECTS:
            visited.append(target.url)
            try:
                response = self.client.send(target, request, self._crawl_delay_if_allowed(target) if obey else 0)
                location = response.header("location")
                if response.status not in REDIRECTS or not location:
                    return response
            except SourceError as error:
                raise type(error)(f"redirected to {target.url}: {error}") if visited[1:] else error from None
            url = addresses.canonical(location, target.url)
            if not request.follows(url):
                return response
            same_origin = addresses.origin(url) == addresses.origin(target.url)
            target = Target(url, response.from_public, target.trusted_origin if same_origin else None)
            request = (
                request
                if same_origin and response.status > 303
                else replace(request, method="GET", headers=None, content=None)
            )
        raise _RedirectsError("a redirect loop" if target.url in visited else f"more than {_MOST_REDIRECTS} redirects")

    def _crawl_delay_if_allowed(self, target: Target) -> float:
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
        return delay

    def _read_robots(self, target: Target) -> Protego | str:
        """The rules, or why nothing on this site may be fetched."""
        try:
            response = self._follow(target, _ROBOTS, obey=False)
            text = response.body(_ROBOTS.limits)[:_ROBOTS_PARSED] if response.status < 300 else b""
        except _RedirectsError:
            return Protego.parse("")
        except Error as error:
            return f"{error} (while asking for robots.txt)"
        if response.status >= 500 or response.status == 429:
            return f"robots.txt gives {status_text(response.status)}, which disallows the whole site for now"
        return Protego.parse(text.decode("utf-8-sig", "replace"))


class DisallowedError(SourceError):
    pass


class _RedirectsError(SourceError):
    pass


def status_text(status: int) -> str:
    return f"HTTP {status} {responses.get(status, '')}".strip()


def check_status(response: Response) -> None:
    if not 200 <= response.status < 300:
        hint = "; the site may turn bots away" if response.status in (401, 403, 429) else ""
        raise SourceError(status_text(response.status) + hint)
