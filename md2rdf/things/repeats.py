"""Tells a repeat, as when a recipe says "Stir." twice, from a retelling, as when two syntaxes each give the name."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from md2rdf.core.spans import Position
from md2rdf.rdf.graph import Properties
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement, Term
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.spots import holder_of
from md2rdf.things.names import current_name
from md2rdf.values.python import python_value

# Two tellings of one of these differ in small ways, and joining them would give a list of twice the length.
_SEQUENCES = frozenset({"recipeIngredient", "recipeInstructions", "step", "itemListElement"})


class Told(NamedTuple):
    given: Statement
    """The thing's own statement."""
    holder: Statement
    """The one that holds the value: the same, or one in a list or a Role."""


class Tellings:
    """The JSON objects and the typed elements that describe one thing."""

    def __init__(self, properties: Properties) -> None:
        self._typings = properties.get(RDF_TYPE, [])

    def apart(self, values: Iterable[Told]) -> list[list[Statement]]:
        tellings: dict[Hashable, list[Statement]] = {}
        for given, holder in values:
            tellings.setdefault(self.source_of(given), []).append(holder)
        return list(tellings.values())

    def without_retold(self, name: str, values: Sequence[Told]) -> list[Statement]:
        if len(values) < 2:
            return [value.holder for value in values]
        tellings = self.apart(values)
        if len(tellings) == 1 or current_name(name) in _SEQUENCES:
            return max(tellings, key=len)
        kept: list[Statement] = []
        most: Counter[Hashable] = Counter()
        for statements in tellings:
            here: Counter[Hashable] = Counter()
            for statement in statements:
                meaning = _meaning(statement.object)
                here[meaning] += 1
                if here[meaning] > most[meaning]:
                    most[meaning] += 1
                    kept.append(statement)
        return kept

    def source_of(self, statement: Statement) -> Hashable:
        if isinstance(statement.origin, Block):
            return statement.origin, holder_of(statement.address)
        return statement.origin.syntax, bisect_right(self._starts, statement.address or (0, 0))

    @cached_property
    def _starts(self) -> list[Position]:
        """Where each element after the first states the type again."""
        again = (each for each in self._typings if each.object == self._typings[0].object)
        starts: dict[str, list[Position]] = {}
        for typing in again:
            if typing.address and not isinstance(typing.origin, Block):
                starts.setdefault(typing.origin.syntax, []).append(typing.address)
        return sorted(start for each in starts.values() for start in sorted(each)[1:])


def as_told(statements: Iterable[Statement]) -> list[Told]:
    return [Told(statement, statement) for statement in statements]


def _meaning(term: Term) -> Hashable:
    """19.90 is 19.9, and a URL is the same as text or as a link."""
    return python_value(term) if isinstance(term, Literal) else term if isinstance(term, str) else ("node", term)
