"""Which input gave each page of a store, so that a later load of that input can tell which pages have left it.

The records are in the catalog's graph. They hold only digests, since an input may be a local path or a URL with a
secret. A page is their value and not their subject, so they outlast its replacement and are no part of its entry.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from hashlib import sha256
from typing import NamedTuple

import pyoxigraph as ox

from md2rdf.rdf.terms import MD2RDF
from md2rdf.sparql.catalog import CATALOG_GRAPH

# These names, and what the digests are made from, are the stored format.
_GRAPH = ox.NamedNode(CATALOG_GRAPH)
_GAVE = ox.NamedNode(MD2RDF + "gave")
_LED_TO = ox.NamedNode(MD2RDF + "ledTo")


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


class Ownership:
    def __init__(self, store: ox.Store) -> None:
        self._store = store

    def pages_of(self, owner: Owner) -> set[str]:
        return self._values(owner.node, _GAVE)

    def record(self, owner: Owner, pages: Collection[str], is_on_its_sites: Callable[[str], bool]) -> None:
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
        return self._values(_request(key), _LED_TO)

    def is_from_format_1(self, page: str) -> bool:
        return next(self._store.quads_for_pattern(ox.NamedNode(page), None, None, _GRAPH), None) is None

    def _owners_of(self, page: str) -> set[ox.NamedNode]:
        quads = self._store.quads_for_pattern(None, _GAVE, ox.NamedNode(page), _GRAPH)
        return {quad.subject for quad in quads if isinstance(quad.subject, ox.NamedNode)}

    def _values(self, subject: ox.NamedNode, fact: ox.NamedNode) -> set[str]:
        quads = self._store.quads_for_pattern(subject, fact, None, _GRAPH)
        return {quad.object.value for quad in quads if isinstance(quad.object, ox.NamedNode)}


def _quad(subject: ox.NamedNode, fact: ox.NamedNode, page: str) -> ox.Quad:
    return ox.Quad(subject, fact, ox.NamedNode(page), _GRAPH)


def _request(key: str) -> ox.NamedNode:
    return ox.NamedNode(f"{MD2RDF}request:{_digest(key)}")


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:20]
