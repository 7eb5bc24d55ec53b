"""Oxigraph's results as our terms, one row at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from itertools import chain, islice
from typing import Any

import pyoxigraph as ox

from md2rdf.core.errors import QueryError, cause
from md2rdf.rdf.terms import XSD, Literal
from md2rdf.sparql.query import Query
from md2rdf.sparql.results import Result

_STRING = ox.NamedNode(XSD + "string")
_MOST_NUMBERED = 100_000


def evaluated(query: Query, run: Callable[[], ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples]) -> Result:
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
