"""Oxigraph's results as our terms, one row at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from itertools import chain, islice
from typing import Any, Protocol

import pyoxigraph as ox

from md2rdf.core.errors import QueryError, cause
from md2rdf.core.findings import printable
from md2rdf.rdf.terms import XSD, Literal
from md2rdf.sparql.class_tree import VOCABULARY_GRAPH
from md2rdf.sparql.query import Query, prepared
from md2rdf.sparql.results import Result
from md2rdf.vocab.context import SCHEMA_HTTP
from md2rdf.vocab.schemaorg import vocabulary

_STRING = ox.NamedNode(XSD + "string")
_MOST_NUMBERED = 100_000


class Spellings(Protocol):
    """What a dataset knows about how its pages spell Schema.org."""

    def kept_as_written(self) -> bool: ...

    def respelled_pages(self) -> Iterable[str]: ...


def holds_http_terms(store: ox.Store) -> bool:
    """Whether any statement has a property or a value from Schema.org, spelt with http. Clean data has none."""
    known = vocabulary()
    patterns = chain(
        ((None, ox.NamedNode(SCHEMA_HTTP + name), None) for name in known.domains),
        ((None, None, ox.NamedNode(SCHEMA_HTTP + name)) for name in chain(known.parents, known.members)),
    )
    return any(next(store.quads_for_pattern(*pattern), None) is not None for pattern in patterns)


def evaluate(
    query: Query | str,
    store: ox.Store,
    spellings: Spellings,
    default_graphs: Sequence[str] = (),
    named_graphs: Sequence[str] = (),
) -> Result:
    query = prepared(query) if isinstance(query, str) else query
    scope: dict[str, Any] = {}
    if default_graphs or named_graphs:
        scope = {"default_graph": _loaded(store, default_graphs), "named_graphs": _loaded(store, named_graphs)}
    else:
        # Only an address may be taken for something to fetch. Any other unknown name is an empty graph.
        _loaded(store, [name for name in query.from_graphs if "://" in name])
    if query.asks_for_classes and (scope or not query.from_graphs):
        scope["default_graph"] = [*scope.get("default_graph", [ox.DefaultGraph()]), ox.NamedNode(VOCABULARY_GRAPH)]
    return _evaluated(query, lambda: store.query(query.runnable, **scope))


def _loaded(store: ox.Store, names: Sequence[str]) -> list[ox.NamedNode]:
    for name in names:
        if not _is_loaded(store, name):
            raise QueryError(f"<{printable(name)}> is not a loaded page; nothing is ever fetched")
    return [ox.NamedNode(name) for name in names]


def _is_loaded(store: ox.Store, name: str) -> bool:
    try:
        return store.contains_named_graph(ox.NamedNode(name))
    except ValueError:
        return False


def _evaluated(query: Query, run: Callable[[], ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples]) -> Result:
    """It goes as far as the first row, so most failures come before any output."""
    with _as_query_errors():
        found = run()
    if isinstance(found, ox.QueryBoolean):
        return Result(truth=bool(found), notes=query.notes + ([] if found else query.notes_if_empty))
    if isinstance(found, ox.QueryTriples):
        columns, rows = [], _rows(found, [0, 1, 2], tuple)
    else:
        shown = {at: each.value for at, each in enumerate(found.variables) if each.value not in query.hidden_variables}
        columns, rows = list(shown.values()), _rows(found, list(shown), list)
    first = list(islice(rows, 1))
    notes = query.notes + ([] if first else query.notes_if_empty)
    if isinstance(found, ox.QueryTriples):
        return Result(triples=chain(first, rows), notes=notes)
    return Result(columns, chain(first, rows), notes=notes)


def _rows(found: ox.QuerySolutions | ox.QueryTriples, positions: list[int], row: type) -> Iterator[Any]:
    terms = _Terms()
    with _as_query_errors():
        for solution in found:
            yield row([terms.of(solution[position]) for position in positions])


class _Terms:
    def __init__(self) -> None:
        self._numbers: dict[ox.BlankNode, int] = {}

    def of(self, value: Any) -> Any:
        kind = type(value)
        if kind is ox.Literal:
            language, datatype = value.language, value.datatype
            return Literal(value.value, None if language or datatype == _STRING else datatype.value, language)
        if kind is ox.NamedNode:
            return value.value
        if kind is ox.BlankNode:
            return self._numbers.get(value) or self._number(value)
        return None if value is None else Literal(str(value))

    def _number(self, node: ox.BlankNode) -> int:
        """Short numbers for people, while there are few; then a hash, which needs no memory."""
        if len(self._numbers) == _MOST_NUMBERED:
            return _MOST_NUMBERED + 1 + int.from_bytes(blake2b(node.value.encode(), digest_size=16).digest())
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
