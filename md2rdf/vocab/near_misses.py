"""Misspellings of Schema.org's address, which make consumers ignore the markup."""

import re

from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP
from md2rdf.vocab.schemaorg import vocabulary

_HOST = "schema.org"
_MAX_LENGTH = 100
_SUBDOMAIN = r"(?:www|pending|auto|bib|health-lifesci)\."
_CORRECT = re.compile(rf"https?://(?:{_SUBDOMAIN})?schema\.org/\w+", re.IGNORECASE)
_NEAR_MISS = re.compile(
    rf"(?:[hpst]{{2,6}}(?:[:;]/{{0,3}}|//?)){{1,2}} (?:{_SUBDOMAIN}|w{{2,4}}\.)?"
    r"(?P<host>[a-z.,]{9,11}|schema\.?|\.org|(?<=://)) [/#]++ (?P<name>\w++) /*",
    re.IGNORECASE | re.VERBOSE,
)


def misspelt_term(address: str) -> str | None:
    """`Product` for `htp://schema.org/Product`, `https://schema.org//Product` or `https://shema.org/Product`.

    None for a correct address. A similar host may be a real site, so call this only for an address that is used as
    a type, a property or an enumeration member.
    """
    if len(address) > _MAX_LENGTH or _CORRECT.fullmatch(address) or not (found := _NEAR_MISS.fullmatch(address)):
        return None
    host, name, known = found["host"].lower(), found["name"], vocabulary()
    is_term = name in known.parents or name in known.domains or name in known.members
    return name if host == _HOST or (is_term and _is_near_host(host)) else None


def misspelt_context(url: str) -> str | None:
    """The namespace that a context means, where its URL is a near miss of Schema.org's or names one of its types."""
    url = url.strip()
    names_a_type = _CORRECT.fullmatch(url) and url.rpartition("/")[2] in vocabulary().parents
    return namespace_meant(url) if names_a_type or misspelt_term(f"{url.removesuffix('/')}/Thing") else None


def namespace_meant(address: str) -> str:
    """Schema.org's namespace in the scheme that the page wrote."""
    return SCHEMA_HTTP if address.lower().startswith("http:") else SCHEMA


def _is_near_host(host: str) -> bool:
    """True if the host or half of it is missing, or it is schema.com, schema.net or one typo from schema.org."""
    if host in ("", ".org", "schema", "schema.", "schema.com", "schema.net"):
        return True
    return host.startswith(("s", "c")) and not _deletions(host).isdisjoint(_deletions(_HOST))


def _deletions(word: str) -> set[str]:
    """The word, and the word without each of its letters. Two words that differ by one typo share one of these."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
