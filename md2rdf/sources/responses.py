"""What a server answered for a URL, recorded in the same way from HTTP, from the cache and from archives."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.core.credentials import text_without_credentials
from md2rdf.core.page_urls import is_same_page

REDIRECTS = (301, 302, 303, 307, 308)
_PERMANENT_REDIRECTS = (301, 308)
# Servers put session ids and tokens under names of their own, so only the headers that are known to be safe are kept.
_PUBLIC_HEADERS = frozenset(
    """age cache-control content-disposition content-encoding content-language content-length content-location
    content-range content-type date etag expires last-modified link location refresh retry-after server vary
    x-content-type-options x-robots-tag""".split()
)
_DIRECTIVES_WITH_VALUES = ("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after")

Headers = tuple[tuple[str, str], ...]


class Redirect(NamedTuple):
    url: str
    """The URL that redirected."""
    status: int


@dataclass(frozen=True)
class ResponseRecord:
    """It holds no body, cookie or credential. Its URLs are normalized as `Source.url` is."""

    url: str
    """The URL that gave this status, after any redirects."""
    status: int
    headers: Headers = ()
    """Those that `public_headers` keeps."""
    captured: datetime | None = None
    """When the server gave it, with a time zone. None where an archive or the cache does not say."""
    redirects: tuple[Redirect, ...] = ()
    """Those that led to it, in order. In an archive, each redirect is a response of its own."""

    @property
    def is_gone(self) -> bool:
        """Whether the server says that the page was removed for good. A 404 does not say so."""
        return self.status == 410

    @property
    def is_missing(self) -> bool:
        """Whether there is no page at `url`, for now or for good."""
        return self.status in (404, 410)

    @property
    def forbids_indexing(self) -> bool:
        """Each X-Robots-Tag header lists directives, for all crawlers or for the one that it names before a colon."""
        for header in header_values(self.headers, "x-robots-tag"):
            is_for_google = True
            for directive in header.lower().split(","):
                name, colon, rest = (part.strip() for part in directive.partition(":"))
                if colon and name not in _DIRECTIVES_WITH_VALUES and " " not in name:
                    is_for_google, name = name == "googlebot", rest
                if is_for_google and name in ("noindex", "none"):
                    return True
        return False

    @property
    def location(self) -> str | None:
        """Where it leads, if it is a redirect that was not followed."""
        locations = header_values(self.headers, "location") if self.status in REDIRECTS else []
        target = iris.resolve(locations[-1], self.url) if locations else None
        return target and iris.without_fragment(target)

    @property
    def moved_urls(self) -> list[str]:
        """The URLs that redirect permanently to another one, and so have no page of their own any more."""
        hops = [*self.redirects, Redirect(self.url, self.status)] if self.location else self.redirects
        end = self.location or self.url
        return [hop.url for hop in hops if hop.status in _PERMANENT_REDIRECTS and hop.url != end]

    @property
    def undecided_urls(self) -> list[str]:
        """The URLs that may have a page of their own though it gave none: they redirect for now, or gave an error."""
        end = self.location or self.url
        urls = [hop.url for hop in self.redirects if not is_same_page(hop.url, end)]
        if self.is_missing or self.status < 400:
            urls = [url for url in urls if url not in self.moved_urls]
        has_answered = self.is_missing or self.status == 200 or self.url in self.moved_urls
        return urls if has_answered else [*urls, self.url]

    @property
    def gone_urls(self) -> list[str]:
        """The URLs whose earlier pages should be dropped. A redirect to a page that fails is no reason to lose one."""
        if self.is_gone:
            return [*self.moved_urls, self.url]
        return self.moved_urls if self.status < 400 else []


def is_server_busy(status: int) -> bool:
    """Whether the same request may succeed later."""
    return status == 429 or status >= 500


def header_values(headers: Iterable[tuple[str, str]], name: str) -> list[str]:
    """Every value of a header. `name` and the names in `headers` are in lower case."""
    return [value for key, value in headers if key == name]


def public_headers(headers: Iterable[tuple[str, str]]) -> Headers:
    """The headers that describe the page, with their names in lower case and no password in any URL."""
    return tuple(
        (lowered, text_without_credentials(value))
        for name, value in headers
        if (lowered := name.lower()) in _PUBLIC_HEADERS
    )
