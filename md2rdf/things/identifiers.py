"""The identifiers that tell one thing from another, in a form that can be compared.

An id (`@id`), a URL and a name are evidence of other kinds, which each caller weighs for itself.
"""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from md2rdf.vocab.schemaorg import vocabulary

Identifiers: TypeAlias = dict[str, frozenset[str]]
"""A thing's identifiers by scheme. A scheme is a property's name, except that GTINs of all lengths are `gtin`."""

PRODUCT_SCHEMES = ("sku", "gtin", "isbn", "mpn", "productID")
"""The schemes that name a product, from the most specific."""

# Schema.org does not list these among the subproperties of `identifier`.
_ALSO_IDENTIFYING = frozenset({"mpn", "vatID"})
_GTIN_LENGTH = 14


def identifiers_in(texts: Mapping[str, Iterable[str]]) -> Identifiers:
    """`texts` are a thing's clean values, by the short name of their property."""
    found: Identifiers = {}
    for name, values in texts.items():
        if name in vocabulary().identifiers or name in _ALSO_IDENTIFYING:
            scheme = "gtin" if name.startswith("gtin") else name
            if codes := frozenset(_comparable(scheme, text) for text in values):
                found[scheme] = codes.union(found.get(scheme, ()))
    return found


def conflict(one: Identifiers, other: Identifiers) -> bool:
    """True if both things use some scheme and have no identifier of it in common, so that they are two things."""
    return any(one[scheme].isdisjoint(other[scheme]) for scheme in one.keys() & other.keys())


def _comparable(scheme: str, text: str) -> str:
    """A valid ISBN gets 13 digits and a GTIN gets 14, without separators. Any other identifier stays as it is."""
    if scheme == "isbn":
        from stdnum import isbn

        number = text.removeprefix("urn:isbn:")
        return isbn.compact(number, convert=True) if isbn.is_valid(number) else text
    digits = text.replace("-", "").replace(" ", "")
    return digits.lstrip("0").zfill(_GTIN_LENGTH) if scheme == "gtin" and digits.isdecimal() else text
