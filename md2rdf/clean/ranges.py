"""What kinds of value each property expects, from its range in the vocabulary."""

import re
from functools import lru_cache
from typing import NamedTuple

from md2rdf.syntaxes.opengraph import NAMESPACES
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

# Schema.org says only in prose that these are amounts of money, and that version 1.10 is not 1.1.
PRICES = frozenset({"price", "lowPrice", "highPrice", "minPrice", "maxPrice", "totalPrice"})
_CODES = frozenset({"version", "errorCode"})
_OPEN_GRAPH = tuple(NAMESPACES.values())
_OPEN_GRAPH_URL = re.compile(r".*[#:](?:url|secure_url|image|image:src|audio|video)")


class Range(NamedTuple):
    kinds: frozenset[str]
    """Of Text, URL, Price, Number, Integer, Moment, Duration, Boolean, Quantity and Item."""
    members: dict[str, str]
    """Enumeration members by `squashed` name."""


def squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def range_of(predicate: str) -> Range | None:
    if predicate.startswith(SCHEMA):
        name = predicate[len(SCHEMA) :]
        return _schemaorg_range(name) if name in vocabulary().ranges else None
    if not predicate.startswith(_OPEN_GRAPH):
        return None
    if predicate.endswith(":amount"):
        return Range(frozenset({"Price"}), {})
    if predicate.endswith("_time"):
        return Range(frozenset({"Moment"}), {})
    return Range(frozenset({"URL"}), {}) if _OPEN_GRAPH_URL.fullmatch(predicate) else None


@lru_cache(maxsize=2048)
def _schemaorg_range(name: str) -> Range:
    known = vocabulary()
    if name in PRICES:
        return Range(frozenset({"Price"}), {})
    if name in known.identifiers or name in _CODES:
        return Range(frozenset({"Text"}), {})
    enumerations = [kind for kind in known.ranges[name] if known.is_enumeration(kind)]
    members = {squashed(member): member for member in known.members_of(enumerations)} if enumerations else {}
    return Range(frozenset(map(_kind, known.ranges[name])), members)


def _kind(name: str) -> str:
    ancestors = vocabulary().ancestors(name)
    if ancestors & {"Date", "DateTime", "Time"}:
        return "Moment"
    specific_first = ("URL", "Integer", "Duration", "Number", "Boolean", "Quantity", "Text")
    return next((kind for kind in specific_first if kind in ancestors), "Item")
