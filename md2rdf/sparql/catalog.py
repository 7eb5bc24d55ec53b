"""What a store records about its pages: how each was read, and which input gave it. Queries do not see this graph.

A page's entry has the page as its subject. A page that was loaded into a store of format 1 has none.

The records of inputs let a later load tell which pages have left an input. They have the page as their value, so they
outlast its replacement. They hold only digests, since an input may be a local path or a URL with a secret.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

import pyoxigraph as ox

from md2rdf.core.iris import is_web_url
from md2rdf.rdf.terms import MD2RDF
from md2rdf.rdf.void import PageOrigin

CATALOG_GRAPH = MD2RDF + "catalog"
VOCABULARY_GRAPH = MD2RDF + "vocabulary"
HIDDEN_GRAPHS = (VOCABULARY_GRAPH, CATALOG_GRAPH)
"""The graphs of a store that are not pages."""

# These names, and what the digests are made from, are the stored format.
_GRAPH = ox.NamedNode(CATALOG_GRAPH)
_MODE = ox.NamedNode(MD2RDF + "mode")
_DIGEST = ox.NamedNode(MD2RDF + "digest")
_READ_OPEN_GRAPH = ox.NamedNode(MD2RDF + "readOpenGraph")
_FETCHED_FROM = ox.NamedNode(MD2RDF + "fetchedFrom")
_URL = ox.NamedNode(MD2RDF + "url")
_LINKED_BUILD = ox.NamedNode(MD2RDF + "linkedBuild")
_GAVE = ox.NamedNode(MD2RDF + "gave")
_LED_TO = ox.NamedNode(MD2RDF + "ledTo")


class StoredPage(NamedTuple):
    name: str
    ntriples: str
    mode: str = "clean"
    read_open_graph: bool | None = None
    """Whether Open Graph was among the syntaxes. A data file does not say."""
    fetched_from: str | None = None
    """The URL that gave the page. With --base, that is not its name."""
    shares_blank_nodes: bool = False
    """Whether other graphs may hold its blank nodes, so that their labels must be kept."""
    url: str | None = None
    """The URL that a local file states for itself. Linking takes the page's site from it."""

    def entry(self) -> set[ox.Quad]:
        """Two pages have equal entries only if nothing about them differs."""
        digest = sha256(self.ntriples.encode()).hexdigest()[:32]
        facts: dict[ox.NamedNode, ox.Literal] = {_MODE: ox.Literal(self.mode), _DIGEST: ox.Literal(digest)}
        if self.read_open_graph is not None:
            facts[_READ_OPEN_GRAPH] = ox.Literal(self.read_open_graph)
        if self.fetched_from not in (None, self.name):
            facts[_FETCHED_FROM] = ox.Literal(self.fetched_from)
        if self.url not in (None, self.name):
            facts[_URL] = ox.Literal(self.url)
        return {ox.Quad(ox.NamedNode(self.name), fact, value, _GRAPH) for fact, value in facts.items()}


class Owner(NamedTuple):
    """A crawl, a sitemap, a folder, an archive or a file of quads."""

    series: str
    """What its editions have in common, such as the base URL at which each build of a site is published."""
    place: str
    """Its path or URL."""

    @property
    def node(self) -> ox.NamedNode:
        return ox.NamedNode(f"{self.prefix}{_digest(self.place)}")

    @property
    def prefix(self) -> str:
        return f"{MD2RDF}input:{_digest(self.series)}/"


class Catalog:
    """`Dataset` writes each page's entry, in the same transaction as the page."""

    def __init__(self, store: ox.Store) -> None:
        self._store = store

    def entry(self, page: ox.NamedNode) -> set[ox.Quad]:
        return set(self._store.quads_for_pattern(page, None, None, _GRAPH))

    def has_entry(self, page: str) -> bool:
        return bool(self.entry(ox.NamedNode(page)))

    def pages_in_mode(self, mode: str) -> list[str]:
        return self._pages_with(_MODE, mode)

    def pages_that_read_open_graph(self, *, did: bool) -> list[str]:
        return self._pages_with(_READ_OPEN_GRAPH, did)

    def open_graph_records(self) -> Iterator[ox.Quad]:
        return self._store.quads_for_pattern(None, _READ_OPEN_GRAPH, None, _GRAPH)

    def url_of(self, page: str) -> str:
        """The URL of the page with this name, or else that name."""
        return self._text(ox.NamedNode(page), _URL) or page

    def origin_of(self, page: str, *, is_cleaned: bool) -> PageOrigin:
        name = ox.NamedNode(page)
        source = self._text(name, _FETCHED_FROM) or self.url_of(page)
        return PageOrigin("clean" if is_cleaned else self._text(name, _MODE), source if is_web_url(source) else None)

    def linked_build(self) -> str | None:
        """The name of the database that holds the linked graph of the pages as they are now."""
        return self._text(_GRAPH, _LINKED_BUILD)

    def name_linked_build(self, name: str | None) -> None:
        if former := self.linked_build():
            self._store.remove(ox.Quad(_GRAPH, _LINKED_BUILD, ox.Literal(former), _GRAPH))
        if name:
            self._store.add(ox.Quad(_GRAPH, _LINKED_BUILD, ox.Literal(name), _GRAPH))

    def pages_from(self, url: ox.NamedNode) -> list[str]:
        """The names that a page from this URL may have in the store."""
        names_another_page = any(quad.predicate == _FETCHED_FROM for quad in self.entry(url))
        return self._pages_with(_FETCHED_FROM, url.value) + ([] if names_another_page else [url.value])

    def pages_of(self, owner: Owner) -> set[str]:
        return set(self._values(owner.node, _GAVE))

    def record_owner(self, owner: Owner, pages: Collection[str], is_on_its_sites: Callable[[str], bool]) -> None:
        """A page belongs to the last input that gave it.

        An input that gives at least half the pages of another in its series is a new edition of that one, and
        inherits the rest of its pages on the same sites.
        """
        former = {page: self._owners_of(page) for page in pages if self._store.contains_named_graph(ox.NamedNode(page))}
        own = owner.node
        for other, shared in Counter(node for nodes in former.values() for node in nodes).items():
            if other != own and other.value.startswith(owner.prefix):
                its_pages = list(filter(is_on_its_sites, self._values(other, _GAVE)))
                if 2 * shared >= len(its_pages):
                    former |= {page: self._owners_of(page) for page in its_pages}
        self._store.extend(_quad(own, _GAVE, page) for page, nodes in former.items() if own not in nodes)
        for page, nodes in former.items():
            for node in nodes - {own}:
                self._store.remove(_quad(node, _GAVE, page))

    def record_requests(self, requests: Iterable[tuple[str, str]]) -> None:
        """Each pair is a request's key and the page that it gave, whose name does not tell that key."""
        quads = (_quad(_request(key), _LED_TO, page) for key, page in requests)
        self._store.extend([quad for quad in quads if quad not in self._store])

    def pages_requested_as(self, key: str) -> set[str]:
        return set(self._values(_request(key), _LED_TO))

    def _owners_of(self, page: str) -> set[ox.NamedNode]:
        return set(self._subjects(_GAVE, ox.NamedNode(page)))

    def _pages_with(self, fact: ox.NamedNode, value: str | bool) -> list[str]:
        return [page.value for page in self._subjects(fact, ox.Literal(value))]

    def _subjects(self, fact: ox.NamedNode, value: ox.NamedNode | ox.Literal) -> list[ox.NamedNode]:
        quads = self._store.quads_for_pattern(None, fact, value, _GRAPH)
        return [quad.subject for quad in quads if isinstance(quad.subject, ox.NamedNode)]

    def _values(self, subject: ox.NamedNode, fact: ox.NamedNode) -> list[str]:
        quads = self._store.quads_for_pattern(subject, fact, None, _GRAPH)
        return [quad.object.value for quad in quads if isinstance(quad.object, ox.NamedNode | ox.Literal)]

    def _text(self, subject: ox.NamedNode, fact: ox.NamedNode) -> str | None:
        return next(iter(self._values(subject, fact)), None)


def named_node(name: str) -> ox.NamedNode | None:
    """None for text that is not an IRI, such as an archive may give as a URL. No page is stored under such a name."""
    try:
        return ox.NamedNode(name)
    except ValueError:
        return None


def _quad(subject: ox.NamedNode, fact: ox.NamedNode, page: str) -> ox.Quad:
    return ox.Quad(subject, fact, ox.NamedNode(page), _GRAPH)


def _request(key: str) -> ox.NamedNode:
    return ox.NamedNode(f"{MD2RDF}request:{_digest(key)}")


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:20]
