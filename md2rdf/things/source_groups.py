"""Groups a thing's statements by the part of the markup that gave them: one JSON object, or one typed element.

A value that one part gives twice is meant twice, as when a recipe says "Stir." in two steps. A value that two parts
each give is one value, as when JSON-LD and Microdata both give the name.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from md2rdf.core.spans import Position
from md2rdf.jsonrepair.model import holder_of
from md2rdf.rdf.terms import Literal, Statement, Term
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.things.names import current_name
from md2rdf.values.python import python_value

# Two parts of the markup word these lists a little differently, so joining them would give a list of twice the length.
_SEQUENCES = frozenset({"recipeIngredient", "recipeInstructions", "step", "itemListElement"})


class SourceGroups:
    def __init__(self, type_statements: Sequence[Statement]) -> None:
        """`type_statements` give the thing's types. They show where each of its elements starts."""
        self._type_statements = type_statements

    def source_of(self, statement: Statement) -> Hashable:
        """Equal for the statements of one part of the markup."""
        if isinstance(statement.origin, Block):
            return statement.origin, holder_of(statement.address)
        return statement.origin.syntax, bisect_right(self._later_starts, statement.address or (0, 0))

    def grouped(self, statements: Iterable[Statement]) -> list[list[Statement]]:
        groups: dict[Hashable, list[Statement]] = {}
        for statement in statements:
            groups.setdefault(self.source_of(statement), []).append(statement)
        return list(groups.values())

    @cached_property
    def _later_starts(self) -> list[Position]:
        """The positions of the elements that state the thing's type again, after the first in their syntax."""
        starts: dict[str, list[Position]] = {}
        for each in self._type_statements:
            if each.object == self._type_statements[0].object and each.address and not isinstance(each.origin, Block):
                starts.setdefault(each.origin.syntax, []).append(each.address)
        return sorted(start for positions in starts.values() for start in sorted(positions)[1:])


def without_duplicates(name: str, groups: Sequence[list[Statement]]) -> list[Statement]:
    """A property's values from all its source groups. Each is kept as often as the group that repeats it most."""
    if len(groups) < 2 or current_name(name) in _SEQUENCES:
        return max(groups, key=len, default=[])
    kept: list[Statement] = []
    times_kept: Counter[Hashable] = Counter()
    for statements in groups:
        times_here: Counter[Hashable] = Counter()
        for statement in statements:
            value = comparable(statement.object)
            times_here[value] += 1
            if times_here[value] > times_kept[value]:
                times_kept[value] += 1
                kept.append(statement)
    return kept


def comparable(term: Term) -> Hashable:
    """Equal for clean values that mean the same: 19.90 and 19.9, or a URL as text and as a link."""
    if isinstance(term, Literal):
        return python_value(term)
    return term if isinstance(term, str) else ("blank node", term)
