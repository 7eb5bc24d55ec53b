"""A page's URLs, resolved against its base."""

import re
from functools import cached_property
from urllib.parse import quote_from_bytes

from md2rdf.core import iris
from md2rdf.core.encodings import encoding_named
from md2rdf.core.limits import Budget
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic, Diagnostics
from md2rdf.html.locations import Location, in_tag
from md2rdf.html.parsed import Parsed
from md2rdf.html.tree import BASE

_QUERY = re.compile(r"\A([^?#]*\?)([^#]*)")
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_SCHEME_WITH_UTF8_QUERIES = re.compile(r"\s*(?!(?:https?|ftp|file):)[a-z][a-z0-9+.-]*:", re.IGNORECASE)


class Urls:
    def __init__(self, parsed: Parsed, page_url: str | None, budget: Budget, diagnostics: Diagnostics) -> None:
        self._parsed = parsed
        self._page_url = page_url
        self._budget = budget
        self._diagnostics = diagnostics
        self.relative_ids: dict[str, str] = {}
        """As the page wrote them, the ids that had no known base and were given an IRI of our own."""

    @cached_property
    def base(self) -> str | None:
        """The document base URL: the first `<base href>` where it resolves, else the page's own URL."""
        element = next(iter(self._parsed.tree.select(BASE)), None)
        if element is None:
            return self._page_url
        href = element.attr("href") or ""
        base = iris.resolve(self.with_encoded_query(href), self._page_url)
        if base and iris.resolve("x", base):
            return base
        if self._page_url:
            message = f"the base {quote(href)} is ignored: it is no usable URL"
            self._diagnostics.append(Diagnostic(BAD_URL, in_tag(element.position, "href"), message, value=href))
        return self._page_url

    @cached_property
    def own_iri(self) -> str | None:
        """What an empty id stands for, and what an id such as `#product` is a fragment of."""
        return self.base and iris.without_fragment(self.base)

    @property
    def parser_base(self) -> str | None:
        """The base for a library that resolves IRIs itself. Each IRI that it gives must go through `restore`."""
        return self.base

    def resolve(self, reference: str) -> str | None:
        if iris.is_plain_web_url(reference):
            return reference
        self._budget.spend(len(self.base or ""))
        return iris.resolve(reference, self.base)

    def resolve_attribute(self, value: str) -> str | None:
        """For an attribute that HTML reads as a URL, such as `href` or `src`."""
        return self.resolve(self.with_encoded_query(value))

    def with_encoded_query(self, url: str) -> str:
        return with_encoded_query(url, self._parsed)

    def resolve_id(self, reference: str) -> str | None:
        """For a reference that names a thing, where `resolve` is for a link."""
        return self.resolve(reference)

    def restore(self, iri: str) -> str:
        """Without a base, an IRI that was resolved against the stand-in becomes relative again."""
        reference = None if self.base else iris.relative_to_stand_in(iri)
        return iri if reference is None else reference

    def other_spellings(self) -> dict[str, str]:
        """For each other spelling of an id that belongs to the file, that id."""
        return {}

    def lacks_base_for(self, reference: str) -> bool:
        """Whether a URL that did not resolve lacks only a base, which is no fault of the page."""
        return iris.resolve(reference, iris.STAND_IN_BASE) is not None and self.resolve(reference) is None

    def report_unresolved(self, reference: str, location: Location) -> None:
        if not self.lacks_base_for(reference):
            self._diagnostics.append(Diagnostic(BAD_URL, location, f"{quote(reference)} is not a URL", value=reference))


def with_encoded_query(url: str, page: Parsed) -> str:
    """A browser sends a link's query in the page's encoding, and the rest in UTF-8.

    https://url.spec.whatwg.org/#query-state
    """
    if url.isascii() or "?" not in url or _SCHEME_WITH_UTF8_QUERIES.match(url):
        return url
    codec = encoding_named(page.source.encoding).codec_info
    # A page of ASCII that declares no encoding is as good as UTF-8.
    if codec.name.startswith("utf") or (page.tree.encoding_guessed and page.source.html.isascii()):
        return url

    def encoded(characters: re.Match[str]) -> str:
        return quote_from_bytes(codec.encode(characters[0], "xmlcharrefreplace")[0])

    return _QUERY.sub(lambda parts: parts[1] + _NOT_ASCII.sub(encoded, parts[2]), url)
