"""Whether two URLs name one page.

A site links to one page in many spellings. These make no difference: `http` or `https`, `www.`, the host's case, a
default port, credentials, a fragment, percent-encoding, a final `/` or `/index.html`, and the parameters that track a
campaign. The path's case and any other parameter do, since servers tell pages apart by them.

The keys made here are for comparing. They are not URLs to fetch or show, and are never stored.
"""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

_WEB_URL = re.compile(r"(?:https?:)?//(?:[^/?#]*@)?(?:www\.)?([^/?#]*?)\.?(?::(?:80|443)?)?(?=[/?#]|\Z)", re.IGNORECASE)
_INDEX_FILE = re.compile(r"(?<![^/])index\.(?:html?|php)\Z")
_TRACKING = re.compile(r"(?:utm_\w*|gclid|gbraid|wbraid|gad_source|srsltid|fbclid|msclkid|mc_[ce]id|_ga|_gl)(?:=|\Z)")
_LONGEST_CACHED_URL = 500


def is_same_page(url: str, other: str) -> bool:
    return page_key(url) == page_key(other)


def page_key(url: str) -> str:
    """Equal for all the URLs of one page: `shop.example/a` for `https://www.shop.example/a/index.html#top`."""
    return _cached_page_key(url) if len(url) <= _LONGEST_CACHED_URL else _page_key(url)


def _page_key(url: str) -> str:
    return (site_key(url) or "") + path_key(url)


_cached_page_key = lru_cache(maxsize=4096)(_page_key)  # every page of a site names its logo and its home page


def site_key(url: str) -> str | None:
    """Equal for all the URLs of one site: `shop.example`. None unless it is a web URL."""
    found = _WEB_URL.match(url)
    return found[1].lower() if found else None


def path_key(url: str) -> str:
    """`page_key` without the site, to compare a page across hosts. It is empty for a home page.

    It also takes a URL that has no host, such as `/a/`.
    """
    site = _WEB_URL.match(url)
    path, _, query = url[site.end() if site else 0 :].partition("#")[0].partition("?")
    query = query and "&".join(each for each in query.split("&") if each and not _TRACKING.match(each))
    path = _decoded(path)
    if "index." in path:
        path = _INDEX_FILE.sub("", path)
    return path.rstrip("/") + (f"?{_decoded(query)}" if query else "")


class UrlMatch(IntEnum):
    """How a URL in a page's markup, such as an offer's, relates to that page. The closest match is the lowest."""

    AS_READ = 0
    """The URL that the page was read from. Its query may choose a variant."""
    SAME_PAGE = 1
    """The page's canonical URL, or the one that it was read from without the query."""
    UNKNOWN = 2
    OTHER_PAGE = 3


class PageUrls(NamedTuple):
    """The URL that a page was read from, and the one that it states as its own."""

    as_read: str | None = None
    stated: str | None = None

    def match(self, url: str) -> UrlMatch:
        key = page_key if site_key(url) else path_key  # a URL stays relative on a page that has no base
        own = [key(each) for each in self if each]
        wanted = key(url)
        if self.as_read and wanted == own[0]:
            return UrlMatch.AS_READ
        if wanted in own or (self.as_read and wanted == key(self.as_read.partition("?")[0])):
            return UrlMatch.SAME_PAGE
        # With a query added to the page's only URL, it may be a variant that is sold on this page.
        is_variant = bool(own) and key(url.partition("?")[0]) == own[0]
        return UrlMatch.UNKNOWN if is_variant or not own else UrlMatch.OTHER_PAGE


def _decoded(text: str) -> str:
    # Escapes that are not UTF-8 must stay distinct, so they do not all become U+FFFD.
    return normalize("NFC", unquote(text, errors="backslashreplace"))
