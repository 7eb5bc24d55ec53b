"""Tells a repeat, as when a recipe says "Stir." twice, from a retelling, as when two syntaxes each give the name."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Sequence

from md2rdf.rdf.terms import Literal, Statement, Term
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.spots import holder_of
from md2rdf.things.names import current_name
from md2rdf.values.python import python_value

# Two tellings of one of these differ in small ways, and joining them would give a list of twice the length.
_SEQUENCES = frozenset({"recipeIngredient", "recipeInstructions", "step", "itemListElement"})


def without_retellings(
    name: str, values: list[tuple[Statement, Statement]], typings: Sequence[Statement]
) -> list[Statement]:
    """Each value comes as the thing's own statement and the one that holds the value, which may be in a list."""
    if len(values) < 2:
        return [inner for _, inner in values]
    tellings = by_telling(values, typings)
    if len(tellings) == 1 or current_name(name) in _SEQUENCES:
        return max(tellings, key=len)
    kept: list[Statement] = []
    most: Counter[Hashable] = Counter()
    for statements in tellings:
        here: Counter[Hashable] = Counter()
        for statement in statements:
            value = _meaning(statement.object)
            here[value] += 1
            if here[value] > most[value]:
                most[value] += 1
                kept.append(statement)
    return kept


def _meaning(term: Term) -> Hashable:
    """19.90 is 19.9, and a URL is the same as text or as a link."""
    return python_value(term) if isinstance(term, Literal) else term if isinstance(term, str) else ("node", term)


def by_telling(values: list[tuple[Statement, Statement]], typings: Sequence[Statement]) -> list[list[Statement]]:
    starts = sorted(each.address for each in typings if _starts_a_telling(each, typings)) if values else []
    tellings: dict[Hashable, list[Statement]] = {}
    for given, inner in values:
        tellings.setdefault(_telling(given, starts), []).append(inner)
    return list(tellings.values())


def _starts_a_telling(typing: Statement, typings: Sequence[Statement]) -> bool:
    return not isinstance(typing.origin, Block) and typing.address is not None and typing.object == typings[0].object


def _telling(statement: Statement, starts: list[tuple[int, int]]) -> Hashable:
    """The JSON object, or the typed element, that a statement stands in."""
    if not isinstance(statement.origin, Block):
        is_told_twice = len(starts) > 1 and statement.address is not None
        return statement.origin.syntax, bisect_right(starts, statement.address) if is_told_twice else 0
    return statement.origin, holder_of(statement.address)
