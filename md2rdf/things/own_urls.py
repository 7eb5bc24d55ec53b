"""Whether a URL in a page's markup, such as an offer's, names that same page."""

from enum import IntEnum
from typing import NamedTuple, Self

from md2rdf.core.page_urls import page_key, path_key, site_key
from md2rdf.html.document import Document


class UrlMatch(IntEnum):
    """From the closest match to the furthest."""

    AS_READ = 0
    """The URL that the page was read from. Its query may choose a variant."""
    SAME_PAGE = 1
    """The page's canonical URL, or the one that it was read from without the query."""
    UNKNOWN = 2
    OTHER_PAGE = 3


class OwnUrls(NamedTuple):
    as_read: str | None = None
    stated: str | None = None

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(document.url, document.stated.url)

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
