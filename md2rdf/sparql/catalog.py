"""What a store records about how each page was read. The records are a graph that queries do not see.

A page has no entry if it was loaded into a store of format 1.
"""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

import pyoxigraph as ox

from md2rdf.core.iris import is_web_url
from md2rdf.rdf.terms import MD2RDF
from md2rdf.rdf.void import PageOrigin

CATALOG_GRAPH = MD2RDF + "catalog"

# These names are the stored format.
_GRAPH = ox.NamedNode(CATALOG_GRAPH)
_MODE = ox.NamedNode(MD2RDF + "mode")
_DIGEST = ox.NamedNode(MD2RDF + "digest")
_READ_OPEN_GRAPH = ox.NamedNode(MD2RDF + "readOpenGraph")
_FETCHED_FROM = ox.NamedNode(MD2RDF + "fetchedFrom")
_URL = ox.NamedNode(MD2RDF + "url")
_LINKED_BUILD = ox.NamedNode(MD2RDF + "linkedBuild")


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


class Catalog:
    """`Dataset` writes each page's entry, in the same transaction as the page."""

    def __init__(self, store: ox.Store) -> None:
        self._store = store

    def entry(self, page: ox.NamedNode) -> set[ox.Quad]:
        return set(self._store.quads_for_pattern(page, None, None, _GRAPH))

    def pages_in_mode(self, mode: str) -> list[str]:
        return self._pages_with(_MODE, mode)

    def pages_that_read_open_graph(self, *, did: bool) -> list[str]:
        return self._pages_with(_READ_OPEN_GRAPH, did)

    def open_graph_records(self) -> Iterator[ox.Quad]:
        return self._store.quads_for_pattern(None, _READ_OPEN_GRAPH, None, _GRAPH)

    def url_of(self, page: str) -> str:
        return self._text(ox.NamedNode(page), _URL) or page

    def origin_of(self, page: str) -> PageOrigin:
        name = ox.NamedNode(page)
        source = self._text(name, _FETCHED_FROM) or self.url_of(page)
        return PageOrigin(self._text(name, _MODE), source if is_web_url(source) else None)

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

    def _text(self, subject: ox.NamedNode, fact: ox.NamedNode) -> str | None:
        record = next(self._store.quads_for_pattern(subject, fact, None, _GRAPH), None)
        return record.object.value if record and isinstance(record.object, ox.Literal) else None

    def _pages_with(self, fact: ox.NamedNode, value: str | bool) -> list[str]:
        quads = self._store.quads_for_pattern(None, fact, ox.Literal(value), _GRAPH)
        return [quad.subject.value for quad in quads if isinstance(quad.subject, ox.NamedNode)]
