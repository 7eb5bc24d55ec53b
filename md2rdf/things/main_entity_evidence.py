"""The evidence that a page is about one thing: its `mainEntity`, its titles and its URLs."""

import re
from typing import NamedTuple

from md2rdf.core.limits import Budget
from md2rdf.core.page_urls import page_key, site_key
from md2rdf.html.document import Document
from md2rdf.html.text import text_and_prose, tokens
from md2rdf.html.tree import Element, Match
from md2rdf.things.description import Description

_MATCHES = (Match(tag="title"), Match(tag="h1"), Match("rel", "canonical", "link"), Match("property", "og:", "meta"))
# In scripts that have no spaces, each character counts as a word.
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W_\u0e00-\u0e7f\u3040-\u9fff]+")
_SEPARATOR = re.compile(r"\s[-–—·•»:/]+\s|[|｜]")
_LONGEST_TITLE = 500
_LIKE_THE_TITLE = 0.5
_FEW = 5  # only a thing's first few names and URLs are compared
# What each kind of evidence weighs. A name gets all of _TITLED only if it has exactly the title's words.
_DECLARED, _TITLED, _HERE = 4.0, 3.0, 2.0


def words_of(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text[:_LONGEST_TITLE].casefold()))


def likeness_of(name: frozenset[str], title: frozenset[str]) -> float:
    """The share of words that they have in common. One of them must have some."""
    return 2 * len(name & title) / (len(name) + len(title))


class Headings(NamedTuple):
    """What a page calls itself outside its structured data."""

    titles: list[frozenset[str]]
    """The words of the title, the Open Graph title and a sole `<h1>`, each whole and up to its first separator."""
    addresses: set[str]
    """The `page_key` of the page's URL, with and without its query, and of its canonical and Open Graph URLs."""
    knows_web_address: bool
    """False for a saved page that states no URL."""


def headings_of(document: Document) -> Headings:
    elements: dict[str, list[Element]] = {"title": [], "h1": [], "link": [], "meta": []}
    for element in document.tree.select(_MATCHES):
        elements[element.tag].append(element)

    def text(element: Element) -> str:
        return text_and_prose(document.tree, element, Budget(document.limits))[1][:_LONGEST_TITLE]

    def tag(name: str) -> list[str]:
        return [each.attr("content") or "" for each in elements["meta"] if each.attr("property") == name][:1]

    headings = set(map(text, elements["h1"][:3])) - {""}
    texts = [*map(text, elements["title"][:1]), *tag("og:title"), *(headings if len(headings) == 1 else ())]
    parts = (part for each in texts for part in (each, _SEPARATOR.split(each[:_LONGEST_TITLE], 1)[0]))
    links = [each for each in elements["link"] if "canonical" in tokens((each.attr("rel") or "").lower())]
    stated = [*(link.attr("href") for link in links[:1]), *tag("og:url")]
    urls = [document.urls.resolve(each) or each for each in stated if each]
    urls += [document.url, document.url.partition("?")[0]] if document.url else []
    titles = [words for words in dict.fromkeys(map(words_of, parts)) if words]
    return Headings(titles, set(map(page_key, urls)), any(map(site_key, urls)))


class MainEntityEvidence(NamedTuple):
    is_declared: bool
    """Some thing has it as its only `mainEntity`."""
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


def evidence_for(description: Description, headings: Headings, *, is_declared: bool) -> MainEntityEvidence:
    names = [words_of(text) for text in (*description.texts("name")[:_FEW], *description.texts("headline")[:_FEW])]
    shares = (likeness_of(name, title) for name in names for title in headings.titles)
    addresses = {page_key(url) for url in _addresses(description)}
    is_here = not addresses.isdisjoint(headings.addresses)
    is_elsewhere = bool(addresses) and not is_here and headings.knows_web_address
    return MainEntityEvidence(is_declared, is_here, is_elsewhere, max(shares, default=None))


def _addresses(description: Description) -> list[str]:
    pages = description.things("mainEntityOfPage")[:_FEW]
    urls = description.texts("mainEntityOfPage") + [page.id for page in pages if page.id]
    for each in (description, *pages, *description.things("offers")[:_FEW]):
        urls += [url for url in each.values("url")[:_FEW] if isinstance(url, str)]
    # An id such as #product-7 has this page's URL even for a related product, so it is no evidence.
    return [*urls, description.id] if description.id and "#" not in description.id else urls
