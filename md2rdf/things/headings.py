"""What a page calls itself, outside its structured data: its titles and its addresses."""

import re
from typing import NamedTuple

from md2rdf.core.limits import Budget
from md2rdf.core.page_urls import page_key, site_key
from md2rdf.html.document import Document
from md2rdf.html.text import text_of, tokens
from md2rdf.html.tree import Element, Match

_MATCHES = (Match(tag="title"), Match(tag="h1"), Match("rel", "canonical", "link"), Match("property", "og:", "meta"))
# In scripts that have no spaces, each character counts as a word.
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W_\u0e00-\u0e7f\u3040-\u9fff]+")
_SEPARATOR = re.compile(r"\s[-–—·•»:/]+\s|[|｜]")
_LONGEST_TITLE = 500


def words_of(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text[:_LONGEST_TITLE].casefold()))


class Headings(NamedTuple):
    titles: list[frozenset[str]]
    """The words of the title, the Open Graph title and a sole `<h1>`, each whole and up to its first separator."""
    addresses: set[str]
    """The page's own, also without a query such as a campaign adds, and those that it states."""
    knows_web_address: bool
    """A saved page may not."""


def headings_of(document: Document) -> Headings:
    elements: dict[str, list[Element]] = {"title": [], "h1": [], "link": [], "meta": []}
    for element in document.tree.select(_MATCHES):
        elements[element.tag].append(element)

    def text(element: Element) -> str:
        return text_of(document.tree, element, Budget(document.limits))[1][:_LONGEST_TITLE]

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
