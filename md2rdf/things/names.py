"""The names of types and properties: short for Schema.org and Open Graph, whole IRIs otherwise."""

from collections.abc import Iterable
from functools import cache, lru_cache

from md2rdf.syntaxes.opengraph import NAMESPACES
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import Vocabulary, vocabulary


@lru_cache(maxsize=4096)
def short_name(iri: str) -> str:
    if iri.startswith(SCHEMA):
        name = iri.removeprefix(SCHEMA)
        return name if name.isalnum() else iri
    for prefix, namespace in NAMESPACES.items():
        if iri.startswith(namespace):
            return f"{prefix}:{iri.removeprefix(namespace)}"
    return iri


def is_open_graph(name: str) -> bool:
    return ":" in name and name.partition(":")[0] in NAMESPACES


def with_supertypes(types: Iterable[str]) -> frozenset[str]:
    return _with_supertypes(tuple(types), vocabulary())


@lru_cache(maxsize=1024)
def _with_supertypes(types: tuple[str, ...], known: Vocabulary) -> frozenset[str]:
    return frozenset(above for kind in types for above in (known.ancestors(kind) if kind in known.parents else [kind]))


def current_name(name: str) -> str:
    """The property that superseded this one, or else itself."""
    successors = vocabulary().successors.get(name)
    return current_name(successors[0]) if successors else name


def synonyms(name: str) -> tuple[str, ...]:
    """A property's other names, past and present."""
    return _synonyms().get(name, ())


@cache
def _synonyms() -> dict[str, tuple[str, ...]]:
    older: dict[str, list[str]] = {}
    for name in vocabulary().successors:
        older.setdefault(current_name(name), []).append(name)
    return {name: tuple(names) for name, names in older.items()} | {
        name: (current,) for current, names in older.items() for name in names
    }


@lru_cache(maxsize=4096)
def expected_types(name: str) -> frozenset[str]:
    """The types that a property's values should have, with their supertypes."""
    return with_supertypes(vocabulary().ranges.get(name, ()))


def takes_things(name: str) -> bool:
    """False for a property such as `url`, whose value stays a URL even where a thing has that URL as its id."""
    expected = expected_types(name)
    return "Thing" in expected if expected else not is_open_graph(name)
