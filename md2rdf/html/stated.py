"""What a page states about itself, outside its structured data. Each answer is looked up on first use."""

import re
from collections.abc import Iterable
from functools import cached_property

from md2rdf.core import iris
from md2rdf.html.parsed import Parsed
from md2rdf.html.tree import BASE, Match
from md2rdf.html.urls import with_encoded_query

OWN_URL_TAGS = (Match("rel", "canonical", "link"), Match("property", "og:url", "meta"))
_ROBOTS_TAGS = (Match("name", "robots", "meta"), Match("name", "googlebot", "meta"))
REFRESH_TAG = Match("http-equiv", "refresh", tag="meta")  # how a static site redirects
_REFRESH = re.compile(r"""\s*[\d.]+[\s;,]+(?:url\s*=\s*)?['"]?([^'"]*)""", re.IGNORECASE)
# A directive is a word, or a name and a value such as max-image-preview:none.
_DIRECTIVE = re.compile(r"[^\s,;:]+(?:\s*:\s*[^\s,;]*)?")


def robots_directives(name: str | None, content: str | None) -> set[str]:
    """What a meta tag tells Google's crawler, in lower case. `none` is given as its two parts."""
    if (name or "").strip().lower() not in ("robots", "googlebot"):
        return set()
    directives = {"".join(directive.split()) for directive in _DIRECTIVE.findall((content or "").lower())}
    return directives - {"none"} | {"noindex", "nofollow"} if "none" in directives else directives


def refresh_reference(content: str | None) -> str | None:
    """Where a refresh tag with this content leads, as it is written."""
    refresh = _REFRESH.match(content or "")
    return refresh[1] if refresh else None


class Stated:
    def __init__(self, parsed: Parsed, read_from: str | None) -> None:
        self._parsed = parsed
        self._read_from = read_from

    @cached_property
    def canonical(self) -> str | None:
        """The canonical link, where it gives a whole http or https URL. It has no fragment."""
        return self._first_web_url(with_encoded_query(href, self._parsed) for href in self._canonical_hrefs())

    @cached_property
    def url(self) -> str | None:
        """The URL that the page states as its own: its canonical link, else its og:url."""
        if self.canonical:
            return self.canonical
        tags = self._parsed.tree.select(OWN_URL_TAGS)
        return self._first_web_url(tag.attr("content") for tag in tags if tag.attr("property") == "og:url")

    @cached_property
    def robots(self) -> frozenset[str]:
        """The directives of all the `robots` and `googlebot` meta tags."""
        tags = self._parsed.tree.select(_ROBOTS_TAGS)
        return frozenset(each for tag in tags for each in robots_directives(tag.attr("name"), tag.attr("content")))

    @cached_property
    def refresh(self) -> str | None:
        """The web URL that a refresh tag leads to."""
        return self._first_web_url(self.refresh_references())

    def refresh_references(self) -> list[str]:
        """Where the refresh tags lead, as written."""
        tags = self._parsed.tree.select((REFRESH_TAG,))
        return [reference for tag in tags if (reference := refresh_reference(tag.attr("content")))]

    def _canonical_hrefs(self) -> list[str]:
        tags = self._parsed.tree.select(OWN_URL_TAGS)
        hrefs = (tag.attr("href") for tag in tags if "canonical" in (tag.attr("rel") or "").lower().split())
        return [href.strip() for href in hrefs if href and href.strip()]

    def _first_web_url(self, references: Iterable[str | None]) -> str | None:
        bases = [iris.resolve(each.attr("href") or "", self._read_from) for each in self._parsed.tree.select(BASE)]
        base = next(iter(bases), None) or self._read_from
        for reference in filter(None, references):
            # A saved page has lost the scheme that a link such as //example.org/ would take from it.
            lacks_scheme = reference.startswith("//") and not iris.is_web_url(base)
            url = iris.resolve("https:" + reference if lacks_scheme else reference, base)
            if url and iris.is_web_url(url):
                return iris.without_fragment(url)
        return None
