"""Which names would suit an item, so that a suggestion does not trade one finding for another."""

from collections.abc import Collection, Iterable, Sequence

from md2rdf.core.wording import alternatives
from md2rdf.things.names import with_supertypes
from md2rdf.validation.schemaorg.items import DataItem
from md2rdf.vocab.schemaorg import vocabulary


def is_one_of(types: Iterable[str], expected: Iterable[str]) -> bool:
    """A Role may stand in for any type."""
    return not with_supertypes(types).isdisjoint([*expected, "Role"])


def takes(types: Sequence[str], name: str) -> bool:
    """Whether an item of these types may have the property. One of no known type may have any."""
    return _is_in_domain(with_supertypes(types), vocabulary().domains[name])


def properties_of(types: Sequence[str]) -> list[str]:
    """Every property that an item of these types may have."""
    kinds = with_supertypes(types)
    return [name for name, domain in vocabulary().domains.items() if _is_in_domain(kinds, domain)]


def _is_in_domain(kinds: frozenset[str], domain: Collection[str]) -> bool:
    return not kinds or not domain or "Thing" in domain or "Role" in kinds or not kinds.isdisjoint(domain)


def takes_all(kind: str, item: DataItem) -> bool:
    return all(takes([kind], name) for name in item.known_properties)


def may_stand_in_for(kind: str, item: DataItem) -> bool:
    """Whether each property that leads to the item expects this type."""
    ranges = [vocabulary().ranges[name] for name in item.leading_properties]
    return all(not expected or "Thing" in expected or is_one_of([kind], expected) for expected in ranges)


def either(options: Sequence[str]) -> str:
    if len(options) > 4:
        return f"{', '.join(options[:3])} or {len(options) - 3} other types"
    return alternatives(options)


def type_names(item: DataItem) -> str:
    return " and ".join(item.types[:4])
