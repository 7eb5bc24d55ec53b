"""The evidence, on any page, that it is about one thing rather than another."""

from typing import NamedTuple

from md2rdf.core.page_urls import page_key
from md2rdf.things.description import Description
from md2rdf.things.headings import Headings, words_of

_LIKE_THE_TITLE = 0.5
_FEW = 5  # of names and addresses, the first say enough
# What each kind of evidence weighs. The title's is for a name that is the title word for word.
_DECLARED, _TITLED, _HERE = 4.0, 3.0, 2.0


class Evidence(NamedTuple):
    is_declared: bool
    """It is the one `mainEntity` of something."""
    is_here: bool
    """Its address is the page's."""
    is_elsewhere: bool
    """Its address is another page's."""
    likeness: float | None
    """The share of words that its name and the nearest title have in common, where there are both."""

    @property
    def weight(self) -> float:
        weight = _TITLED * self.likeness if self.likeness and self.likeness >= _LIKE_THE_TITLE else 0.0
        return weight + (_DECLARED if self.is_declared else 0) + (_HERE if self.is_here else 0)


def name_of(description: Description) -> frozenset[str]:
    return words_of(next(iter(description.texts("name") or description.texts("headline")), ""))


def evidence_for(description: Description, headings: Headings, *, is_declared: bool) -> Evidence:
    names = [words_of(text) for text in (*description.texts("name")[:_FEW], *description.texts("headline")[:_FEW])]
    shares = (2 * len(name & title) / (len(name) + len(title)) for name in names for title in headings.titles)
    addresses = {page_key(url) for url in _addresses(description)}
    is_here = not addresses.isdisjoint(headings.addresses)
    is_elsewhere = bool(addresses) and not is_here and headings.knows_web_address
    return Evidence(is_declared, is_here, is_elsewhere, max(shares, default=None))


def _addresses(description: Description) -> list[str]:
    pages = description.things("mainEntityOfPage")[:_FEW]
    urls = description.texts("mainEntityOfPage") + [page.id for page in pages if page.id]
    for each in (description, *pages, *description.things("offers")[:_FEW]):
        urls += [url for url in each.values("url")[:_FEW] if isinstance(url, str)]
    # An id such as #product-7 is at this address whatever it names.
    return [*urls, description.id] if description.id and "#" not in description.id else urls
