"""What kinds of value each Schema.org property expects, from its range in the vocabulary."""

from functools import cache
from typing import NamedTuple

from md2rdf.values.spelling import squashed
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import Vocabulary, vocabulary

# Schema.org says these things only in prose: which properties are prices or currencies, which are never in the
# thousands, and which are codes (version 1.10 is not 1.1).
PRICES = frozenset({"price", "lowPrice", "highPrice", "minPrice", "maxPrice", "totalPrice"})
CURRENCIES = frozenset({"priceCurrency", "currency", "salaryCurrency", "discountCurrency", "costCurrency"})
_SMALL = frozenset({"latitude", "longitude", "ratingValue", "bestRating", "worstRating"})
_CODES = frozenset({"version", "errorCode"})


class Range(NamedTuple):
    kinds: frozenset[str]
    """Any of Text, URL, Price, Number, Integer, Moment (a date or time), Duration, Boolean, Quantity and Item."""
    members: dict[str, str]
    """Enumeration members by `squashed` name."""
    types: frozenset[str] = frozenset()
    """The range as the vocabulary names it."""
    is_small: bool = False
    """A number here has no thousands, so any mark in it is the decimal mark."""
    is_currency: bool = False


def range_of(predicate: str) -> Range | None:
    known = vocabulary()
    name = _property_names(known).get(predicate)
    return _range_named(name, known) if name else None


@cache
def _property_names(known: Vocabulary) -> dict[str, str]:
    return {SCHEMA + name: name for name in known.ranges}


@cache
def _range_named(name: str, known: Vocabulary) -> Range:
    types = frozenset(known.ranges[name])
    if name in PRICES:
        return Range(frozenset({"Price"}), {}, types)
    if name in known.identifiers or name in _CODES:
        return Range(frozenset({"Text"}), {}, types)
    enumerations = [kind for kind in types if known.is_enumeration(kind)]
    members = {squashed(member): member for member in known.members_of(enumerations)} if enumerations else {}
    return Range(frozenset(map(_kind, types)), members, types, name in _SMALL, name in CURRENCIES)


def _kind(name: str) -> str:
    ancestors = vocabulary().ancestors(name)
    if ancestors & {"Date", "DateTime", "Time"}:
        return "Moment"
    specific_first = ("URL", "Integer", "Duration", "Number", "Boolean", "Quantity", "Text")
    return next((kind for kind in specific_first if kind in ancestors), "Item")
