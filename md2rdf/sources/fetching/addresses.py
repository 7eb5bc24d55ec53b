"""Which URLs may be requested. A public site never leads us to a private address or another scheme."""

import ipaddress
import socket
from collections.abc import Callable
from typing import NamedTuple

import ada_url

from md2rdf.core import iris
from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import SourceError
from md2rdf.core.page_urls import site_key
from md2rdf.core.wording import quote

Resolver = Callable[[str], list[str]]

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class OutsideBuildError(SourceError):
    """A URL is on a local build's live host, but not below the path at which the build is published."""


class LocalBuild(NamedTuple):
    """A server that stands in for a live site, so that the live host is never contacted."""

    server: str
    """The server's root URL, with any credentials."""
    live: str
    """The URL at which that root is published. It ends in a slash."""
    names_pages: bool = False
    """Whether pages get their live URLs, as they do with --base."""

    def local_url(self, url: str) -> str:
        """Where to request `url`: on the server if it names the live site, with or without `https` and `www.`."""
        if site_key(url) != site_key(self.live) or origin(url) == origin(self.server):
            return url
        parsed, root = ada_url.URL(url), ada_url.URL(self.live).pathname
        if not (parsed.pathname + "/").startswith(root):
            raise OutsideBuildError(f"{without_credentials(url)} is outside the local build of {self.live}")
        return self.server + parsed.pathname[len(root) :] + parsed.search

    def live_url(self, url: str) -> str:
        """The reverse of `local_url`, for a URL without credentials."""
        server = origin(self.server) + "/"
        return self.live + url.removeprefix(server) if url.startswith(server) else url


class Target(NamedTuple):
    """A URL to request, with what decides where the request may go and which headers it carries."""

    url: str
    from_public: bool = False
    """Whether a public site, and not the user, chose the URL."""
    trusted_origin: str | None = None
    """The origin that the user's headers are for."""
    fragment: str = ""
    """The fragment is never sent, but a page's scripts may route by it."""
    build: LocalBuild | None = None
    """The build also applies to the target's redirects and links, and to the requests of its scripts."""

    @property
    def page_url(self) -> str:
        """The URL that names its page's graph: a valid IRI, with no credentials."""
        url = without_credentials(self.url)
        if self.build and self.build.names_pages:
            url = self.build.live_url(url)
        return iris.absolute(url) or url

    def on_local_build(self) -> "Target":
        return self._replace(url=self.build.local_url(self.url)) if self.build else self

    @property
    def route(self) -> str:
        """The fragment, if it plainly names another page of an app."""
        return self.fragment if self.fragment.startswith(("#/", "#!")) else ""


def typed_by_user(url: str) -> Target:
    """A target that the user chose. It may be a private address, and its origin gets the user's headers."""
    fetched = request_url(url)
    return Target(fetched, False, origin(fetched), fragment(url))


def request_url(url: str, base: str | None = None) -> str:
    """The URL as a browser would request it, without its fragment. Raises SourceError unless it is http or https."""
    try:
        parsed = ada_url.URL(url.strip(), base)
    except ValueError as error:
        raise SourceError(f"{quote(without_credentials(url))} is not a URL") from error
    if parsed.protocol not in ("http:", "https:"):
        raise SourceError(f"{quote(without_credentials(url))} is refused: only http and https are fetched")
    parsed.hash = ""
    return parsed.href


def fragment(url: str) -> str:
    """The URL's fragment with its #, or an empty string."""
    return "".join(url.strip().partition("#")[1:])


def with_credentials_of(other: str, url: str) -> str:
    """`url` with the user name and password of `other`."""
    source = ada_url.URL(other)
    return ada_url.replace_url(url, username=source.username, password=source.password)


def origin(url: str) -> str:
    return ada_url.URL(url).origin


def host(url: str) -> str:
    return ada_url.URL(url).hostname.strip("[]")


def system_resolver(name: str) -> list[str]:
    return list(dict.fromkeys(str(entry[4][0]) for entry in socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)))


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):  # mapped, 6to4 and NAT64 addresses wrap an IPv4 address
        ip = ip.ipv4_mapped or ip.sixtofour or (ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip)
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address.partition("%")[0]).is_loopback


def literal_address(name: str) -> list[str]:
    """The address, if the host name is an IP address itself. Empty for a name that must be looked up."""
    try:
        return [str(ipaddress.ip_address(name))]
    except ValueError:
        return []
