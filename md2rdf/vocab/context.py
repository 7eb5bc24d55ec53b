"""Schema.org's namespace and its JSON-LD context, in each spelling that pages use."""

import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from md2rdf.core import iris

SCHEMA = "https://schema.org/"
SCHEMA_HTTP = "http://schema.org/"

# The Wayback Machine and similar archives put their address and the time of capture before every URL in a page.
_CAPTURE = "/[0-9]{14}(?:[a-z]{2}_)?/"
_ARCHIVE = rf"(?:(?:https?:)?//[^/]++)?(?:/[\w.-]++){{0,3}}?{_CAPTURE}"
_ARCHIVED = re.compile(_ARCHIVE, re.IGNORECASE)
_ARCHIVED_TERM = re.compile(rf"{_CAPTURE}(https?://schema\.org/[\w-]+)\Z")
_HOST = rf"(?:{_ARCHIVE})?(?:(https?)://|//)?(?:(?:www|pending|auto|bib|health-lifesci)\.)?schema\.org"
_CONTEXT = re.compile(rf"{_HOST}(?:/|/docs/jsonldcontext\.json(?:ld)?)?#?", re.IGNORECASE)
_TERM = re.compile(rf"{_HOST}(?:/++#?|#|((?=[A-Za-z0-9]+\Z)))([^#]*?)/?", re.IGNORECASE)
_TYPE_NAME = re.compile("[A-Z][a-z]")


class OfficialContext(NamedTuple):
    prefixes: dict[str, str]
    url_terms: frozenset[str]
    """The properties whose text the context turns into an IRI."""
    date_terms: frozenset[str]
    """The properties whose text the context gives the type Date."""


@cache
def official_context() -> OfficialContext:
    table = json.loads(Path(__file__).with_name("context.json").read_bytes())
    return OfficialContext(table["prefixes"], frozenset(table["url"]), frozenset(table["date"]))


def context_namespace(url: str) -> str | None:
    """Schema.org's namespace, with the URL's own scheme, if the URL names Schema.org's context. Otherwise None."""
    if found := _CONTEXT.fullmatch(url.strip()):
        return SCHEMA_HTTP if (found[1] or "").lower() == "http" else SCHEMA
    return None


def is_archived(url: str) -> bool:
    return _ARCHIVED.match(url.strip()) is not None


def unarchived(text: str) -> str | None:
    """A Schema.org term's IRI without the web archive's prefix. None if the text is not an archived term."""
    found = _ARCHIVED_TERM.search(text)
    return found[1] if found else None


def term_name(text: str) -> str | None:
    """`Product` for https://schema.org/Product, also with http, www, no scheme, or a missing or extra slash."""
    found = _TERM.fullmatch(text)
    if not found:
        return None
    lacks_slash, name = found[2] is not None, found[3]
    return None if lacks_slash and not _is_a_term(name) else name


def _is_a_term(name: str) -> bool:
    """Tells https://schema.orgname, a vocabulary that lacks its slash, from the host schema.organic."""
    from md2rdf.vocab.schemaorg import vocabulary

    known = vocabulary()
    return bool(_TYPE_NAME.match(name)) or name in known.domains or name in known.parents or name in known.members


def namespace_of(iri: str) -> str:
    """The IRI up to its term's name, in the spelling that it has."""
    return iri[: iri.rfind(term_name(iri) or iris.local_name(iri))]


def unified(iri: str) -> str:
    """A Schema.org IRI, in any spelling, rewritten to start with https://schema.org/. Other IRIs are unchanged."""
    name = term_name(iri)
    return iri if name is None else SCHEMA + name
