"""The functions and aggregates that Oxigraph calls for a query that `comparisons.py` and `sums.py` have rewritten.

They are given literals in Oxigraph's canonical form, except for those that Oxigraph could not read.
"""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache, partial
from operator import gt, lt
from typing import Any

import pyoxigraph as ox

from md2rdf.rdf.terms import MD2RDF, XSD
from md2rdf.values.ordering import Measure, Rank, date_order, measure_of

COMPARE_DATES, IS_AMONG_DATES, RANK, SIZE, MIN, MAX = (
    f"{MD2RDF}function:{name}" for name in ("compare-dates", "is-among-dates", "rank", "size", "min", "max")
)
EMPTY_SUM = f"{MD2RDF}function:empty-sum"


@lru_cache(4096)  # a comparison's constant, and a value that is asked for its rank and then its size
def _measure(term: object) -> Measure | None:
    return measure_of(term.value, term.datatype.value) if isinstance(term, ox.Literal) else None


def _compare_dates(_year: object, first: object, second: object) -> ox.Literal | None:
    order = date_order(_measure(first), _measure(second))
    return None if order is None else ox.Literal(order)


def _is_among_dates(_year: object, value: object, *members: object) -> ox.Literal:
    return ox.Literal(any(date_order(_measure(value), _measure(member)) == 0 for member in members))


def _rank(literal: ox.Literal) -> ox.Literal:
    measure = _measure(literal)
    unmeasured = Rank.BOOLEAN if literal.datatype.value == XSD + "boolean" else Rank.TEXT
    return ox.Literal(int(measure.rank if measure else unmeasured))


def _size(literal: ox.Literal) -> ox.Literal | None:
    if not (measure := _measure(literal)):
        return None
    # A number gets here if it has too many digits for Oxigraph's decimals. Seconds fit in them, and stay exact.
    if measure.rank is Rank.NUMBER:
        return ox.Literal(float(measure.size))
    return ox.Literal(f"{measure.size:.9f}", datatype=ox.NamedNode(XSD + "decimal"))


class _Extreme:
    """The least or greatest number; without numbers the least or greatest date, and so on. Text does not count."""

    def __init__(self, is_better: Callable[[Decimal, Decimal], bool]) -> None:
        self._is_better = is_better
        self._best: Measure | None = None
        self._term: object = None

    def accumulate(self, term: object) -> None:
        new, best = _measure(term), self._best
        if new and (
            not best or new.rank < best.rank or (new.rank == best.rank and self._is_better(new.size, best.size))
        ):
            self._best, self._term = new, term

    def finish(self) -> object:
        return self._term


def custom_functions(empty_sums: set[int]) -> dict[str, Any]:
    """Keywords for pyoxigraph's Store.query. The index of each sum that proves to have no value is added to the set."""
    functions = {
        ox.NamedNode(EMPTY_SUM): lambda index: empty_sums.add(int(index.value)),
        ox.NamedNode(COMPARE_DATES): _compare_dates,
        ox.NamedNode(IS_AMONG_DATES): _is_among_dates,
        ox.NamedNode(RANK): _rank,
        ox.NamedNode(SIZE): _size,
    }
    aggregates = {ox.NamedNode(MIN): partial(_Extreme, lt), ox.NamedNode(MAX): partial(_Extreme, gt)}
    return {"custom_functions": functions, "custom_aggregate_functions": aggregates}
