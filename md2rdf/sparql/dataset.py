"""Pages as named graphs in Oxigraph, with their union, as a set, in the default graph."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pyoxigraph as ox

from md2rdf.core.errors import QueryError, cause
from md2rdf.rdf.layout import PREFIXES
from md2rdf.rdf.terms import RDFS, XSD, Literal, Term
from md2rdf.sparql.results import Result
from md2rdf.sparql.text import HIDDEN_VARIABLE, VOCABULARY_GRAPH, Query
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_VOCABULARY = ox.NamedNode(VOCABULARY_GRAPH)
_DEFAULT = ox.DefaultGraph()
_STRING = ox.NamedNode(XSD + "string")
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
        if self._store.contains_named_graph(graph):
            self._store.update(_REPLACE.format(name=graph, vocabulary=_VOCABULARY, triples=ntriples))
        else:
            union = list(ox.parse(ntriples, ox.RdfFormat.N_TRIPLES))
            self._store.extend([*union, *(ox.Quad(quad.subject, quad.predicate, quad.object, graph) for quad in union)])

    def flush(self) -> None:
        """Move the write-ahead log into the tables, or every reader would replay it."""
        self._store.flush()

    def names(self) -> list[str]:
        return sorted(graph.value for graph in self._store.named_graphs() if graph != _VOCABULARY)

    def answer(
        self,
        text: str,
        default_graphs: Sequence[str] = (),
        named_graphs: Sequence[str] = (),
        most_rows: int | None = None,
    ) -> Result:
        """The graphs are the SPARQL protocol's way to say FROM and FROM NAMED."""
        query = Query(text)
        scope: dict[str, Any] = {}
        if default_graphs or named_graphs:
            scope = {"default_graph": self._loaded(default_graphs), "named_graphs": self._loaded(named_graphs)}
        if query.asks_for_classes and (scope or not query.has_from):
            scope["default_graph"] = [*scope.get("default_graph", [_DEFAULT]), _VOCABULARY]
        runnable = query.runnable(self._is_loaded)
        try:
            result = _collected(self._store.query(runnable, prefixes=PREFIXES, **scope), most_rows)
        except (OSError, RuntimeError, SyntaxError, ValueError) as error:
            raise QueryError(f"the query failed: {cause(error)}") from error
        result.notes = query.notes
        if not (result.rows or result.triples or result.truth) and "http://schema.org" in text:
            result.notes.append(
                "no result, and the query spells Schema.org with http; clean data uses https://schema.org/, "
                "which schema: already stands for"
            )
        return result

    def _is_loaded(self, name: str) -> bool:
        try:
            return self._store.contains_named_graph(ox.NamedNode(name))
        except ValueError:
            return False

    def _loaded(self, names: Sequence[str]) -> list[ox.NamedNode]:
        for name in names:
            if not self._is_loaded(name):
                raise QueryError(f"{name!r} is not a loaded page; nothing is ever fetched")
        return [ox.NamedNode(name) for name in names]


def _at_most(rows: Iterable[Any], most: int | None) -> Iterator[Any]:
    for number, row in enumerate(rows):
        if number == most:
            raise QueryError(f"the result has more than {most:,} rows; add a LIMIT, or use md2rdf query")
        yield row


def _collected(answer: ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples, most_rows: int | None) -> Result:
    blank_nodes: dict[object, int] = {}

    def term(value: Any) -> Any:
        kind = type(value)
        if kind is ox.Literal:
            language, datatype = value.language, value.datatype
            return Literal(value.value, None if language or datatype == _STRING else datatype.value, language)
        if kind is ox.NamedNode:
            return value.value
        if kind is ox.BlankNode:
            return blank_nodes.setdefault(value, len(blank_nodes) + 1)
        return None if value is None else Literal(str(value))

    if isinstance(answer, ox.QueryBoolean):
        return Result(truth=bool(answer))
    if isinstance(answer, ox.QueryTriples):
        triples = [
            (term(each.subject), each.predicate.value, term(each.object)) for each in _at_most(answer, most_rows)
        ]
        return Result(triples=list(dict.fromkeys(triples)))
    shown = {at: each.value for at, each in enumerate(answer.variables) if not each.value.startswith(HIDDEN_VARIABLE)}
    rows: list[list[Term | None]] = [[term(solution[at]) for at in shown] for solution in _at_most(answer, most_rows)]
    return Result(list(shown.values()), rows)
