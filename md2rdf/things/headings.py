"""What a page calls itself, outside its structured data: its titles and its addresses."""

import re
from functools import cached_property
from urllib.parse import unquote

from md2rdf.core.limits import Budget
from md2rdf.html.document import Document
from md2rdf.html.text import text_of, tokens
from md2rdf.html.tree import Element, Match

_MATCHES = (Match(tag="title"), Match(tag="h1"), Match("rel", "canonical", "link"), Match("property", "og:", "meta"))
# In scripts that have no spaces, each character counts as a word.
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W_\u0e00-\u0e7f\u3040-\u9fff]+")
_SEPARATOR = re.compile(r"\s[-–—·•»:/]+\s|[|｜]")
_SCHEME = re.compile(r"\Ahttps?://(?:www\.)?", re.IGNORECASE)
_LONGEST_TITLE = 500


def words_of(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text[:_LONGEST_TITLE].casefold()))


def comparable(url: str) -> str:
    """Without what varies among the addresses of one page."""
    return unquote(_SCHEME.sub("", url).partition("#")[0]).rstrip("/").casefold()


class Headings:
    """Each is read from the tree when first wanted."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def titles(self) -> list[frozenset[str]]:
        """The words of the title, the Open Graph title and a sole `<h1>`, each whole and up to its first separator."""
        headings = [text for each in self._elements("h1")[:3] if (text := self._text(each))]
        texts = [*map(self._text, self._elements("title")[:1]), *self._tags("og:title")]
        texts += headings if len(set(headings)) == 1 else []
        parts = (part for text in texts for part in (text, _SEPARATOR.split(text[:_LONGEST_TITLE], 1)[0]))
        return [words for words in dict.fromkeys(map(words_of, parts)) if words]

    @cached_property
    def addresses(self) -> set[str]:
        links = [each for each in self._elements("link") if "canonical" in tokens((each.attr("rel") or "").lower())]
        stated = [*(link.attr("href") for link in links[:1]), *self._tags("og:url")]
        resolved = [self._document.urls.resolve(each) or each for each in stated if each]
        return {comparable(url) for url in (self._document.url, *resolved) if url}

    @cached_property
    def _selected(self) -> list[Element]:
        return list(self._document.tree.select(_MATCHES))

    def _elements(self, tag: str) -> list[Element]:
        return [each for each in self._selected if each.tag == tag]

    def _tags(self, name: str) -> list[str]:
        return [each.attr("content") or "" for each in self._elements("meta") if each.attr("property") == name][:1]

    def _text(self, element: Element) -> str:
        return text_of(self._document.tree, element, Budget(self._document.limits))[1]
