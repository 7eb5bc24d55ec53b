"""Schema.org's namespace and its JSON-LD context, in each spelling that pages use."""

import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

SCHEMA = "https://schema.org/"
SCHEMA_HTTP = "http://schema.org/"

# Wayback and the archives that follow it put their address and the time of capture before every URL in a page.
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
    date_terms: frozenset[str]


@cache
def official_context() -> OfficialContext:
    table = json.loads(Path(__file__).with_name("context.json").read_bytes())
    return OfficialContext(table["prefixes"], frozenset(table["url"]), frozenset(table["date"]))


def context_namespace(url: str) -> str | None:
    """The namespace, in the scheme that the page wrote, where `url` names Schema.org's context."""
    if found := _CONTEXT.fullmatch(url.strip()):
        return SCHEMA_HTTP if (found[1] or "").lower() == "http" else SCHEMA
    return None


def is_archived(url: str) -> bool:
    return _ARCHIVED.match(url.strip()) is not None


def unarchived(text: str) -> str | None:
    """The IRI of a Schema.org term before which an archive has put its address; None for any other text."""
    found = _ARCHIVED_TERM.search(text)
    return found[1] if found else None


def term_name(text: str) -> str | None:
    """`Product` for any spelling of https://schema.org/Product: http, www, no scheme, a slash too few or many."""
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


def unified(iri: str) -> str:
    """The IRI in the one https namespace, if it is Schema.org's in any spelling."""
    name = term_name(iri)
    return iri if name is None else SCHEMA + name
