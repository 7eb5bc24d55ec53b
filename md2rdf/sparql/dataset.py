"""Pages as named graphs in Oxigraph, with their union, as a set, in the default graph."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Self

import pyoxigraph as ox

from md2rdf.core.errors import StoreError, cause
from md2rdf.core.wording import counted
from md2rdf.html.local_files import name_of
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import MD2RDF, RDFS
from md2rdf.sparql.catalog import CATALOG_GRAPH, HIDDEN_GRAPHS, VOCABULARY_GRAPH, Catalog, StoredPage, named_node
from md2rdf.sparql.evaluation import evaluate
from md2rdf.sparql.query import Query
from md2rdf.sparql.results import QueryResult
from md2rdf.sparql.stored_graphs import cleaned, stored_graph
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_QUADS_AT_ONCE = 10_000
_QUADS_IN_A_BULK_LOAD = 300_000  # Oxigraph holds them all in memory
_VOCABULARY = ox.NamedNode(VOCABULARY_GRAPH)
_HIDDEN = ", ".join(f"<{name}>" for name in HIDDEN_GRAPHS)
# One update is one transaction. A triple leaves the union only when no other page says it too.
_DROP = """
DELETE {{ ?s ?p ?o }} WHERE {{
  GRAPH {name} {{ ?s ?p ?o }}
  FILTER NOT EXISTS {{ GRAPH ?other {{ ?s ?p ?o }} FILTER(?other NOT IN ({name}, {hidden})) }}
}} ;
DROP GRAPH {name} ;
DELETE WHERE {{ GRAPH <{catalog}> {{ {name} ?p ?o }} }}
"""
_DROP_OWNERSHIP = "DELETE WHERE {{ GRAPH <{catalog}> {{ ?input ?p {name} }} }}"
_INSERT = "INSERT DATA {{ GRAPH {name} {{ {triples} }} }}"
# INSERT DATA makes new blank nodes. This keeps their labels, by asking a function of ours for each term.
_TERM = ox.NamedNode(MD2RDF + "term")
_INSERT_BY_NUMBER = """
INSERT {{ GRAPH {name} {{ ?s ?p ?o }} }} WHERE {{
  VALUES ?n {{ {numbers} }} BIND({term}(?n, 0) AS ?s) BIND({term}(?n, 1) AS ?p) BIND({term}(?n, 2) AS ?o)
}}
"""


class DatasetChange(NamedTuple):
    """What reading one input means for a store."""

    page: StoredPage | None = None
    """It takes the place of any page with its name. Without triples, it only removes that page."""
    gone_urls: Sequence[str] = ()
    """The pages that came from these URLs are removed."""
    name_in_format_1: str | None = None
    """The page's name in a store of format 1, if that differed. A page that took the name since then stays."""
    requested_urls: Sequence[str] = ()
    """What was asked for to get the page. A sync keeps the page if one of these cannot be reached."""
    undecided_urls: Sequence[str] = ()
    """The URLs that redirected to the page only for now. A sync keeps their own pages."""


class Dataset:
    """The pages of a store, with its catalog and the class tree. Any number of threads may use one dataset."""

    def __init__(self, store: ox.Store, database: Path | None = None) -> None:
        self._store = store
        self.database = database
        """The folder of a read-only dataset, which another process can open too."""
        self.revision = 0
        """A counter that goes up whenever a page changes."""
        self.notes: list[str] = []
        """Notes on how the data was made, which every query's result repeats."""
        self.catalog = Catalog(store)
        self.lock = threading.Lock()
        """Held for each change. Oxigraph's transactions do not notice one another: two could each keep half a page."""

    @classmethod
    def in_memory(cls) -> Self:
        dataset = cls(ox.Store())
        dataset.add_class_tree()
        return dataset

    @classmethod
    def read_only(cls, database: Path) -> Self:
        try:  # a first load may have been killed before it had any data
            return cls(ox.Store.read_only(str(database)), database) if database.exists() else cls.in_memory()
        except (OSError, RuntimeError) as error:
            raise StoreError(f"cannot open the store in {database.parent}: {cause(error)}") from error

    def add_class_tree(self) -> None:
        subclass_of = ox.NamedNode(RDFS + "subClassOf")
        self._store.extend(
            ox.Quad(ox.NamedNode(SCHEMA + name), subclass_of, ox.NamedNode(SCHEMA + parent), _VOCABULARY)
            for name, parents in vocabulary().parents.items()
            for parent in parents
        )

    def apply(self, change: DatasetChange) -> Counter[str]:
        """Returns how many pages were `added`, `changed`, `unchanged` and `removed`.

        The new page comes first, so that a kill can leave a page twice but cannot lose it.
        """
        with self.lock, as_write_errors():
            counts = self._keep(change.page, change.name_in_format_1) if change.page else Counter()
            for url in filter(None, map(named_node, change.gone_urls)):
                counts["removed"] += self._remove_all(self.catalog.pages_from(url))
        return +counts

    def _keep(self, page: StoredPage, name_in_format_1: str | None) -> Counter[str]:
        other_names = self._other_names_of_file(page.name)
        if name_in_format_1 and not self.catalog.has_entry(name_in_format_1):
            other_names.append(name_in_format_1)
        if not page.ntriples:
            return Counter(removed=self._remove_all([page.name, *other_names]))
        outcome = self._replace(page)
        return Counter(["changed" if self._remove_all(other_names) else outcome])

    def _other_names_of_file(self, name: str) -> list[str]:
        """Release 0.1 named a local file by its `file:` URL, in stores and in shards. The file has one graph only."""
        if name.startswith("file:"):
            self._file_urls[name_of(name)] = name
            return [name_of(name)]
        return [self._file_urls[name]] if name.startswith(MD2RDF + "file:") and name in self._file_urls else []

    @cached_property
    def _file_urls(self) -> dict[str, str]:
        """The graphs that are named by a `file:` URL, by the name that their file has now."""
        return {name_of(name): name for name in self.names() if name.startswith("file:")}

    def _replace(self, page: StoredPage) -> str:
        graph, entry = ox.NamedNode(page.name), page.entry()
        if not self._store.contains_named_graph(graph):
            self._before_change()
            union = list(ox.parse(page.ntriples, ox.RdfFormat.N_TRIPLES))
            named = [ox.Quad(quad.subject, quad.predicate, quad.object, graph) for quad in union]
            self._store.extend([*union, *named, *entry])
            return "added"
        if entry != self.catalog.entry(graph):
            self._before_change()
            insert, functions = _insertion(page)
            record = _INSERT.format(name=f"<{CATALOG_GRAPH}>", triples=" . ".join(str(quad.triple) for quad in entry))
            update = f"{_drop(graph)} ; {insert} ; {record} ; ADD {graph} TO DEFAULT"
            self._store.update(update, custom_functions=functions)
            return "changed"
        return "unchanged"

    def _remove_all(self, names: Sequence[str]) -> int:
        """Returns how many of these pages there were."""
        graphs = [named_node(name) for name in names if name not in HIDDEN_GRAPHS]
        held = [graph for graph in graphs if graph and self._store.contains_named_graph(graph)]
        if held:
            self._before_change()
            ownership = [_DROP_OWNERSHIP.format(name=graph, catalog=CATALOG_GRAPH) for graph in held]
            self._store.update(" ; ".join([*map(_drop, held), *ownership]))
        return len(held)

    def _before_change(self) -> None:
        self.revision += 1
        self.catalog.name_linked_build(None)

    def name_linked_build(self, name: str | None) -> None:
        with as_write_errors():
            self.catalog.name_linked_build(name)

    def graphs(self, *, clean: bool = False) -> Iterator[Graph]:
        """The pages, one at a time. With `clean`, those that were kept in another mode are cleaned."""
        clean_pages = set(self.catalog.pages_in_mode("clean"))
        for name in self.names():
            graph = stored_graph(self._store, name)
            yield cleaned(graph) if clean and name not in clean_pages else graph

    def derived(self, graphs: Iterable[Graph], database: Path | None = None) -> "Dataset":
        """A new dataset of graphs that were made from these pages. It is in memory, unless given a new `database`."""
        quads = chain(self.catalog.open_graph_records(), chain.from_iterable(map(_named_and_in_union, graphs)))
        with as_write_errors():
            made = Dataset(ox.Store(database))
            made.add_class_tree()
            for first in quads:
                made._store.bulk_extend(chain([first], islice(quads, _QUADS_IN_A_BULK_LOAD)))
            made.flush()
        return made

    def flush(self) -> None:
        """Move the write-ahead log into the tables, or every reader would replay it."""
        with as_write_errors():
            self._store.flush()

    def close(self) -> None:
        """Lets go of the database's files now, though a traceback may hold on to this object."""
        with self.lock:
            del self._store, self.catalog

    def back_up(self, database: Path) -> None:
        with as_write_errors():
            self._store.backup(database)

    def dump(self) -> Iterator[bytes]:
        """The whole dataset as N-Quads, in parts for `restore`."""
        quads = iter(self._store)
        while part := ox.serialize(list(islice(quads, _QUADS_AT_ONCE)), format=ox.RdfFormat.N_QUADS):
            yield part

    def restore(self, part: bytes) -> None:
        self._store.extend(ox.parse(part, ox.RdfFormat.N_QUADS))

    def names(self) -> list[str]:
        return sorted(graph.value for graph in self._store.named_graphs() if graph.value not in HIDDEN_GRAPHS)

    def answer(self, query: Query, default_graphs: Sequence[str] = (), named_graphs: Sequence[str] = ()) -> QueryResult:
        """Call it, and read its rows, on one large stack. The graphs are the protocol's FROM and FROM NAMED."""
        result = evaluate(query, self._store, self.catalog, default_graphs, named_graphs)
        return replace(result, notes=[*self.notes, *result.notes, *self._open_graph_notes(query.open_graph_terms)])

    def _open_graph_notes(self, terms: Sequence[str]) -> list[str]:
        """For a query that names these terms of Open Graph, over data that was made without that syntax."""
        if not terms:
            return []
        if without := len(self.catalog.pages_that_read_open_graph(did=False)):
            problem = f"{counted(without, 'page')} {'was' if without == 1 else 'were'} read without it"
        elif self.catalog.pages_that_read_open_graph(did=True) or any(map(self._has_property, terms)):
            return []
        else:
            problem = "the data has none of its terms"
        return [f"the query asks for Open Graph, but {problem}; to keep Open Graph, read pages with --syntax all"]

    def _has_property(self, iri: str) -> bool:
        return next(self._store.quads_for_pattern(None, ox.NamedNode(iri), None), None) is not None


def _named_and_in_union(graph: Graph) -> Iterator[ox.Quad]:
    quads = graph.encoded_nquads()
    return ox.parse(quads + quads.replace(f" <{graph.name}> .\n".encode(), b" .\n"), ox.RdfFormat.N_QUADS)


def _drop(graph: ox.NamedNode) -> str:
    return _DROP.format(name=graph, hidden=_HIDDEN, catalog=CATALOG_GRAPH)


def _insertion(page: StoredPage) -> tuple[str, dict[ox.NamedNode, Any]]:
    """An update that adds the page's graph, and the functions that it calls."""
    if not page.shares_blank_nodes:
        return _INSERT.format(name=f"<{page.name}>", triples=page.ntriples), {}
    quads = list(ox.parse(page.ntriples, ox.RdfFormat.N_TRIPLES))
    numbers = " ".join(map(str, range(len(quads))))
    update = _INSERT_BY_NUMBER.format(name=f"<{page.name}>", numbers=numbers, term=_TERM)
    return update, {_TERM: lambda number, position: quads[int(number.value)][int(position.value)]}


@contextmanager
def as_write_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:
        raise StoreError(f"cannot write to the store: {cause(error)}") from error
