"""A page's URLs, resolved against its base."""

from functools import cached_property

from md2rdf.core import iris
from md2rdf.core.findings import quote
from md2rdf.core.limits import Budget
from md2rdf.core.rules.page import BAD_URL
from md2rdf.html.locations import Location, in_tag
from md2rdf.html.notices import Notice, Notices
from md2rdf.html.parsed import Parsed
from md2rdf.html.tree import BASE


class Urls:
    def __init__(self, parsed: Parsed, page_url: str | None, budget: Budget, notices: Notices) -> None:
        self._parsed = parsed
        self._page_url = page_url
        self._budget = budget
        self._notices = notices

    @cached_property
    def base(self) -> str | None:
        """The document base URL: the first `<base href>` where it resolves, else the page's own URL."""
        element = next(iter(self._parsed.tree.select(BASE)), None)
        if element is None:
            return self._page_url
        href = element.attr("href") or ""
        base = iris.resolve(href, self._page_url)
        if base and iris.resolve("x", base):
            return base
        if self._page_url:
            message = f"the base {quote(href)} is ignored: it is no usable URL"
            self._notices.append(Notice(BAD_URL, in_tag(element.position, "href"), message, value=href))
        return self._page_url

    def resolve(self, reference: str) -> str | None:
        if iris.is_plain_web_url(reference):
            return reference
        self._budget.spend(len(self.base or ""))
        return iris.resolve(reference, self.base)

    def lacks_base_for(self, reference: str) -> bool:
        """Whether a URL fails to resolve only because the page's address is unknown, which is no fault of the page."""
        return self.base is None and iris.resolve(reference, "https://base.invalid/") is not None

    def report_unresolved(self, reference: str, location: Location) -> None:
        if not self.lacks_base_for(reference):
            self._notices.append(Notice(BAD_URL, location, f"{quote(reference)} is not a URL", value=reference))
