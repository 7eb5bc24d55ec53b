"""The identifiers that tell one thing from another, in a form that can be compared.

An id (`@id`), a URL and a name are evidence of other kinds, which each caller weighs for itself.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import TypeAlias
from urllib.parse import unquote

from md2rdf.vocab.schemaorg import vocabulary

Identifiers: TypeAlias = dict[str, frozenset[str]]
"""A thing's identifiers by scheme. A scheme is a property's name, except that GTINs of all lengths are `gtin`."""

PRODUCT_SCHEMES = ("sku", "gtin", "isbn", "mpn", "productID")
"""The schemes that name a product, from the most specific."""
GTIN_PROPERTIES = ("gtin", "gtin8", "gtin12", "gtin13", "gtin14", "isbn")
"""The properties that may give a GTIN. An ISBN of 13 digits is one."""

# Schema.org does not list these among the subproperties of `identifier`.
_ALSO_IDENTIFYING = frozenset({"mpn", "vatID"})
_GTIN_LENGTH = 14
# Templates and examples use these: one digit over and over, or the digits in order.
_PLACEHOLDER_GTIN = re.compile(r"0*(?:(\d)\1*|1234567(?:8(?:9(?:0(?:12?3?)?)?)?)?)\d")
_WEB = r"(?:https?://)?(?:www\.|dx\.)?"
# Each scheme has the type that it identifies, and the ways of writing it.
_REGISTERED = {
    "doi": ("CreativeWork", re.compile(rf"(?:{_WEB}doi\.org/|doi: ?|info:doi/)?(10\.\d{{4,9}}/[^\s#]+)")),
    "orcid": (
        "Person",
        re.compile(rf"(?:{_WEB}orcid\.org/|orcid: ?)(?!(?:0000-?){{4}})((?:\d{{4}}-){{3}}\d{{3}}[\dx])/?"),
    ),
    "ror": ("Organization", re.compile(rf"(?:{_WEB}ror\.org/|ror: ?)(0[a-z\d]{{6}}\d\d)/?")),
}


def identifiers_in(texts: Mapping[str, Iterable[str]]) -> Identifiers:
    """`texts` are a thing's clean values, by the short name of their property."""
    found: Identifiers = {}
    for name, values in texts.items():
        if name in vocabulary().identifiers or name in _ALSO_IDENTIFYING:
            scheme = "gtin" if name.startswith("gtin") else name
            if codes := frozenset(_comparable(scheme, text) for text in values):
                found[scheme] = codes.union(found.get(scheme, ()))
    return found


def global_identifiers_in(texts: Mapping[str, Iterable[str]], types: Collection[str]) -> Identifiers:
    """The valid identifiers that mean the same on every site. An ISBN is given as the GTIN that it is.

    `types` include supertypes. They matter because an article may link to its author's ORCID.
    """
    found: Identifiers = {}
    products = identifiers_in({name: values for name, values in texts.items() if name.startswith(("gtin", "isbn"))})
    if gtins := frozenset(code.zfill(_GTIN_LENGTH) for codes in products.values() for code in codes if _is_gtin(code)):
        found["gtin"] = gtins
    for scheme, (kind, pattern) in _REGISTERED.items():
        if kind in types:
            matches = (pattern.fullmatch(unquote(text).lower()) for values in texts.values() for text in values)
            if codes := frozenset(match[1] for match in matches if match):
                found[scheme] = codes
    return found


def padded_gtin(name: str, text: str) -> str | None:
    """A value of one of the `GTIN_PROPERTIES` with 14 digits, valid or not. None for words, and for zeros."""
    code = _comparable("isbn" if name == "isbn" else "gtin", text)
    return code.zfill(_GTIN_LENGTH) if code.isdecimal() and code.strip("0") else None


def _is_gtin(code: str) -> bool:
    from stdnum import ean

    return code.isdecimal() and ean.is_valid(code) and not _PLACEHOLDER_GTIN.fullmatch(code)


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
