"""Pages as named graphs in Oxigraph, with their union, as a set, in the default graph."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Self

import pyoxigraph as ox

from md2rdf.core.errors import StoreError, cause
from md2rdf.rdf.terms import RDFS
from md2rdf.sparql.class_tree import VOCABULARY_GRAPH
from md2rdf.sparql.evaluation import evaluate, holds_http_terms
from md2rdf.sparql.query import Query
from md2rdf.sparql.results import Result
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_QUADS_AT_ONCE = 10_000
_VOCABULARY = ox.NamedNode(VOCABULARY_GRAPH)
# One update is one transaction. A triple leaves the union only when no other page says it too.
_REPLACE = """
DELETE {{ ?s ?p ?o }} WHERE {{
  GRAPH {name} {{ ?s ?p ?o }}
  FILTER NOT EXISTS {{ GRAPH ?other {{ ?s ?p ?o }} FILTER(?other NOT IN ({name}, {vocabulary})) }}
}} ;
DROP GRAPH {name} ;
INSERT DATA {{ GRAPH {name} {{ {triples} }} }} ;
ADD SILENT {name} TO DEFAULT
"""


class Dataset:
    def __init__(self, store: ox.Store) -> None:
        self._store = store

    @classmethod
    def in_memory(cls) -> Self:
        dataset = cls(ox.Store())
        dataset.add_class_tree()
        return dataset

    @classmethod
    def read_only(cls, database: Path) -> Self:
        try:  # a first load may have been killed before it had any data
            return cls(ox.Store.read_only(str(database))) if database.exists() else cls.in_memory()
        except (OSError, RuntimeError) as error:
            raise StoreError(f"cannot open the store in {database.parent}: {cause(error)}") from error

    def add_class_tree(self) -> None:
        subclass_of = ox.NamedNode(RDFS + "subClassOf")
        self._store.extend(
            ox.Quad(ox.NamedNode(SCHEMA + name), subclass_of, ox.NamedNode(SCHEMA + parent), _VOCABULARY)
            for name, parents in vocabulary().parents.items()
            for parent in parents
        )

    def replace(self, name: str, ntriples: str) -> None:
        """Make these triples the whole of the named graph, atomically."""
        graph = ox.NamedNode(name)
        if graph == _VOCABULARY:
            return
        with _writing():
            if self._store.contains_named_graph(graph):
                self._store.update(_REPLACE.format(name=graph, vocabulary=_VOCABULARY, triples=ntriples))
            else:
                union = list(ox.parse(ntriples, ox.RdfFormat.N_TRIPLES))
                named = [ox.Quad(quad.subject, quad.predicate, quad.object, graph) for quad in union]
                self._store.extend(union + named)

    def flush(self) -> None:
        """Move the write-ahead log into the tables, or every reader would replay it."""
        with _writing():
            self._store.flush()

    def close(self) -> None:
        """Lets go of the database's files now, though a traceback may hold on to this object."""
        del self._store

    def back_up(self, database: Path) -> None:
        with _writing():
            self._store.backup(database)

    def dump(self) -> Iterator[bytes]:
        """All of it, in parts for `restore`."""
        quads = iter(self._store)
        while part := ox.serialize(list(islice(quads, _QUADS_AT_ONCE)), format=ox.RdfFormat.N_QUADS):
            yield part

    def restore(self, part: bytes) -> None:
        self._store.extend(ox.parse(part, ox.RdfFormat.N_QUADS))

    def names(self) -> list[str]:
        return sorted(graph.value for graph in self._store.named_graphs() if graph != _VOCABULARY)

    def answer(
        self, query: Query | str, default_graphs: Sequence[str] = (), named_graphs: Sequence[str] = ()
    ) -> Result:
        """Call it, and read its rows, on one large stack. The graphs are the protocol's FROM and FROM NAMED."""
        return evaluate(query, self._store, self, default_graphs, named_graphs)

    def kept_as_written(self) -> bool:
        """Whether any page keeps its own spelling of Schema.org."""
        return holds_http_terms(self._store)

    def respelled_pages(self) -> list[str]:
        """The graphs that are known to have been read in `clean` mode."""
        return []


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:
        raise StoreError(f"cannot write to the store: {cause(error)}") from error
