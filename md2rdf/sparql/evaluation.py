"""Runs a query: picks the graphs and the spelling of Schema.org that it sees, and reads its results as our terms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from hashlib import blake2b
from itertools import chain, islice
from typing import Any

import pyoxigraph as ox

from md2rdf.core.errors import QueryError, cause
from md2rdf.core.wording import printable, quote
from md2rdf.rdf.terms import Literal
from md2rdf.sparql.catalog import HIDDEN_GRAPHS, VOCABULARY_GRAPH, Catalog, named_node
from md2rdf.sparql.functions import custom_functions
from md2rdf.sparql.probes import Probe
from md2rdf.sparql.query import Query
from md2rdf.sparql.results import QueryResult, literal_of
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP, term_name, unified
from md2rdf.vocab.schemaorg import vocabulary

_DEFAULT, _VOCABULARY = ox.DefaultGraph(), ox.NamedNode(VOCABULARY_GRAPH)
_MAX_NUMBERED = 100_000
_ROWS_WATCHED_FOR_SUMS = 10_000  # notes are given before the rows, so these rows are read ahead
_AS_WRITTEN = (
    "no result, and the query spells Schema.org with http; pages that were kept as written match it only if they do too"
)


def _keeps_other_spellings(store: ox.Store, catalog: Catalog, query: Query) -> bool:
    """Whether any page spells Schema.org as it was written, and not as clean data does.

    A store of format 1 recorded no modes, so there only the data can tell. Beside the vocabulary with http, it may hold
    a rare term or spelling that the query names, such as www.schema.org.
    """
    if any(catalog.pages_in_mode(mode) for mode in ("w3c", "plain")):
        return True
    with_http = (SCHEMA_HTTP + name for name in vocabulary().terms)
    return _holds_any(store, chain((iri for iri in query.iris if unified(iri) != iri), with_http))


def _holds_any(store: ox.Store, iris: Iterable[str]) -> bool:
    """Whether one of the IRIs is the property or the value of a statement."""
    return any(
        next(store.quads_for_pattern(None, predicate, value, _DEFAULT), None) is not None
        for node in map(ox.NamedNode, iris)
        for predicate, value in ((node, None), (None, node))
    )


def evaluate(
    query: Query,
    store: ox.Store,
    catalog: Catalog,
    default_graphs: Sequence[str] = (),
    named_graphs: Sequence[str] = (),
) -> QueryResult:
    """The graphs are the SPARQL protocol's, and overrule the query's FROM and FROM NAMED."""
    with _as_query_errors():
        runnable, notes_if_empty, clean_pages = query.runnable, [], set[str]()
        if query.respelled and _keeps_other_spellings(store, catalog, query):
            notes_if_empty, clean_pages = [_AS_WRITTEN], set(catalog.pages_in_mode("clean"))
        elif query.respelled:
            runnable = query.respelled

        if not (default_graphs or named_graphs):
            default_graphs, named_graphs = query.from_graphs, query.from_named_graphs
        if default_graphs or named_graphs:
            default, named = _loaded(store, default_graphs), _loaded(store, named_graphs)
            if clean_pages or len(default) > 1:  # Oxigraph would count a triple once for each graph that has it
                store, default = _copy(store, default, named, clean_pages, query), [_DEFAULT]
        else:
            default, named = [_DEFAULT], None
            if clean_pages:
                pages = [graph for graph in store.named_graphs() if graph.value not in HIDDEN_GRAPHS]
                store = _copy(store, pages, pages, clean_pages, query)
        if query.asks_for_classes and _VOCABULARY not in default:
            default.append(_VOCABULARY)

        empty_sums: set[int] = set()

        def run(text: str) -> Any:
            return store.query(text, default_graph=default, named_graphs=named, **custom_functions(empty_sums))

        result = _result(
            query, run(runnable.text), notes_if_empty, _ROWS_WATCHED_FOR_SUMS if runnable.sum_probes else 1
        )
        probes = [*runnable.probes, *(probe for index, probe in enumerate(runnable.sum_probes) if index in empty_sums)]
        result.notes += dict.fromkeys(note for probe in probes if (note := _note_from(probe, run)))
    return result


def _note_from(probe: Probe, run: Callable[[str], Any]) -> str | None:
    if not (rows := list(run(probe.sparql))):
        return None
    found = (value.value if probe.is_sparql else _shown(value) for row in rows for value in row)
    return probe.note + ", ".join(found) + probe.ending


def _shown(value: object) -> str:
    if isinstance(value, ox.Literal):
        return quote(value.value)
    if isinstance(value, ox.NamedNode):
        return f"schema:{printable(name)}" if (name := term_name(value.value)) else f"the IRI {quote(value.value)}"
    return "no value" if value is None else "an item"


def _loaded(store: ox.Store, names: Sequence[str]) -> list[Any]:
    for name in names:
        if not _is_loaded(store, name):
            raise QueryError(f"<{printable(name)}> is not a loaded page; nothing is ever fetched")
    return [ox.NamedNode(name) for name in dict.fromkeys(names)]


def _is_loaded(store: ox.Store, name: str) -> bool:
    if name in HIDDEN_GRAPHS:
        return name == VOCABULARY_GRAPH  # users may read the class tree, but not the store's own records
    graph = named_node(name)
    return graph is not None and store.contains_named_graph(graph)


def _copy(store: ox.Store, default: list[Any], named: list[Any], to_http: set[str], query: Query) -> ox.Store:
    """A store in memory with the union of `default` as its default graph, the `named` graphs, and the class tree.

    In the pages `to_http`, Schema.org is written with http, but for the terms that the query names with https. So one
    query matches both those clean pages and the pages that were kept as written.
    """

    @cache
    def with_http(iri: str) -> ox.NamedNode:
        return ox.NamedNode(iri if iri in query.iris else SCHEMA_HTTP + iri.removeprefix(SCHEMA))

    def quads(graph: ox.NamedNode, target: Any) -> Iterator[ox.Quad]:
        is_respelled = graph.value in to_http or (bool(to_http) and graph == _VOCABULARY)
        for quad in store.quads_for_pattern(None, None, None, graph):
            terms: list[Any] = [quad.subject, quad.predicate, quad.object]
            if is_respelled:
                terms = [with_http(term.value) if _is_schema_term(term) else term for term in terms]
            yield ox.Quad(terms[0], terms[1], terms[2], target)

    copy = ox.Store()
    for graph in default:
        copy.extend(quads(graph, _DEFAULT))
    for graph in [*named, _VOCABULARY] if query.asks_for_classes else named:
        copy.extend(quads(graph, graph))
    return copy


def _is_schema_term(term: object) -> bool:
    return isinstance(term, ox.NamedNode) and term.value.startswith(SCHEMA)


def _result(
    query: Query, found: ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples, notes_if_empty: list[str], ahead: int
) -> QueryResult:
    """The first `ahead` rows are read at once, so that most failures come before any output."""
    if isinstance(found, ox.QueryBoolean):
        return QueryResult(truth=bool(found), notes=query.notes + ([] if found else notes_if_empty))
    if isinstance(found, ox.QueryTriples):
        columns, rows = [], _rows(found, [0, 1, 2], tuple)
    else:
        shown = {at: each.value for at, each in enumerate(found.variables) if each.value not in query.hidden_variables}
        columns, rows = list(shown.values()), _rows(found, list(shown), list)
    first = list(islice(rows, ahead))
    notes = query.notes + ([] if first else notes_if_empty)
    if isinstance(found, ox.QueryTriples):
        return QueryResult(triples=chain(first, rows), notes=notes)
    return QueryResult(columns, chain(first, rows), notes=notes)


def _rows(found: ox.QuerySolutions | ox.QueryTriples, positions: list[int], row: type) -> Iterator[Any]:
    terms = _Terms()
    with _as_query_errors():
        for solution in found:
            yield row([terms.of(solution[position]) for position in positions])


class _Terms:
    """Converts the terms of one result, in which a blank node keeps one number."""

    def __init__(self) -> None:
        self._numbers: dict[ox.BlankNode, int] = {}

    def of(self, value: Any) -> Any:
        kind = type(value)
        if kind is ox.Literal:
            return literal_of(value)
        if kind is ox.NamedNode:
            return value.value
        if kind is ox.BlankNode:
            return self._numbers.get(value) or self._number(value)
        return None if value is None else Literal(str(value))

    def _number(self, node: ox.BlankNode) -> int:
        """The first blank nodes get short numbers. Later ones get a hash, which needs no memory."""
        if len(self._numbers) == _MAX_NUMBERED:
            return _MAX_NUMBERED + 1 + int.from_bytes(blake2b(node.value.encode(), digest_size=16).digest())
        self._numbers[node] = len(self._numbers) + 1
        return len(self._numbers)


@contextmanager
def _as_query_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, SyntaxError, ValueError) as error:
        raise QueryError(f"the query failed: {cause(error)}") from error
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # a fault in Oxigraph; the class cannot be imported
            raise
        raise QueryError(f"Oxigraph failed on this query: {cause(error)}") from error
