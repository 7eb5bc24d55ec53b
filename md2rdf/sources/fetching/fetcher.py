"""Follows redirects, and asks robots.txt (RFC 9309) before each hop."""

import re
import threading
from http.client import responses

import httpx2
from protego import Protego

from md2rdf.core.errors import Error, SourceError
from md2rdf.core.limits import Limits
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Resolver, Target
from md2rdf.sources.fetching.client import Answer, Ask, Client
from md2rdf.sources.fetching.settings import Fetching

REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 10
_LONGEST_CRAWL_DELAY = 300
_ROBOTS = Ask(Limits(input_size=5_000_000))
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

    def get(self, target: Target, ask: Ask) -> Answer:
        """The answer at the end of any redirects, whatever its status."""
        return self._follow(target, ask, obey=self._obeys_robots)

    def _follow(self, target: Target, ask: Ask, *, obey: bool) -> Answer:
        visited: list[str] = []
        while target.url not in visited and len(visited) <= _MOST_REDIRECTS:
            visited.append(target.url)
            try:
                answer = self.client.send(target, ask, self._crawl_delay_if_allowed(target) if obey else 0)
                location = answer.header("location")
                if answer.status not in REDIRECTS or not location:
                    return answer
            except SourceError as error:
                raise SourceError(f"redirected to {target.url}: {error}") if visited[1:] else error from None
            url = addresses.canonical(location, target.url)
            same_origin = addresses.origin(url) == addresses.origin(target.url)
            target = Target(url, answer.from_public, target.trusted_origin if same_origin else None)
            ask = ask if same_origin and answer.status > 303 else Ask(ask.limits, ask.wants, ask.paced)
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
            raise SourceError("robots.txt disallows it (for a site of your own, use --ignore-robots)")
        delay = robots.crawl_delay(self._product) or 0
        if delay > _LONGEST_CRAWL_DELAY:
            raise SourceError(f"robots.txt asks for {delay:g} s between requests, which is too long to wait")
        return delay

    def _read_robots(self, target: Target) -> Protego | str:
        """The rules, or why nothing on this site may be fetched."""
        try:
            answer = self._follow(target, _ROBOTS, obey=False)
            text = answer.body(_ROBOTS.limits)[:_ROBOTS_PARSED] if answer.status < 300 else b""
        except _RedirectsError:
            return Protego.parse("")
        except Error as error:
            return f"{error} (while asking for robots.txt)"
        if answer.status >= 500 or answer.status == 429:
            return f"robots.txt gives {status_text(answer.status)}, which disallows the whole site for now"
        return Protego.parse(text.decode("utf-8-sig", "replace"))


class _RedirectsError(SourceError):
    pass


def status_text(status: int) -> str:
    return f"HTTP {status} {responses.get(status, '')}".strip()


def check_status(answer: Answer) -> None:
    if not 200 <= answer.status < 300:
        hint = "; the site may turn bots away" if answer.status in (401, 403, 429) else ""
        raise SourceError(status_text(answer.status) + hint)
