"""Which names would suit an item, so that a suggestion does not trade one finding for another."""

import re
from collections.abc import Iterable, Sequence

from md2rdf.validation.schemaorg.data import DataGraph, Item, term_of
from md2rdf.vocab.context import SCHEMA, unified
from md2rdf.vocab.schemaorg import vocabulary


def is_one_of(types: Iterable[str], expected: Iterable[str]) -> bool:
    known, wanted = vocabulary(), {*expected, "Role"}
    return any(not wanted.isdisjoint(known.ancestors(name)) for name in types)


def takes(types: Sequence[str], name: str) -> bool:
    """Whether an item of these types may have the property. One of no known type may have any."""
    domain = vocabulary().domains[name]
    return not types or not domain or "Thing" in domain or is_one_of(types, domain)


def types_meant(item: Item) -> tuple[str, ...]:
    """Its types once their letter case is mended; none if one of them stays unknown."""
    named = [vocabulary().type_named(name) for name in item.types]
    return tuple(filter(None, named)) if all(named) else ()


def known_properties(item: Item) -> list[str]:
    used = (term_of(predicate).removeprefix(SCHEMA) for predicate in item.properties)
    return [name for name in used if name in vocabulary().domains]


def takes_all(kind: str, item: Item) -> bool:
    return all(takes([kind], name) for name in known_properties(item))


def may_stand_in_for(kind: str, item: Item, data: DataGraph) -> bool:
    """Whether each property that leads to the item expects this type."""
    leading = {unified(each.predicate).removeprefix(SCHEMA) for each in data.graph.by_object.get(item.node, ())}
    ranges = [vocabulary().ranges.get(name) for name in leading]
    return all(not expected or "Thing" in expected or is_one_of([kind], expected) for expected in ranges)


def words_of(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+", name)]


def either(options: Sequence[str]) -> str:
    if len(options) > 4:
        return f"{', '.join(options[:3])} or {len(options) - 3} other types"
    return " or ".join(filter(None, [", ".join(options[:-1]), options[-1]]))


def type_names(item: Item) -> str:
    return " and ".join(item.types[:4])
