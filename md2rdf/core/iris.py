"""URLs as pages write them, made into IRIs that every RDF parser accepts (RFC 3987)."""

import re
from functools import cache, lru_cache
from urllib.parse import quote

import ada_url

_SAFE = r"A-Za-z0-9\-._~!$&'()*+,;="
_ESCAPE = "%[0-9A-Fa-f]{2}"
_PATH_RUN = f"[{_SAFE}:@/?]*(?:{_ESCAPE}[{_SAFE}:@/?]*)*"
_PLAIN_WEB_URL = re.compile(rf"https?://[A-Za-z0-9._-]+(?::[0-9]{{1,4}})?(?:[/?]{_PATH_RUN})?(?:#{_PATH_RUN})?")
_PLAIN_NAME = re.compile(f"[{_SAFE}:@/?]*")
_SCHEME = re.compile("[A-Za-z][A-Za-z0-9+.-]*:")
# For these schemes, browsers repair missing, extra or backward slashes. So such a URL is normalized, not used as
# written.
_SLOPPY_WEB_URL = re.compile(r"(?:https?|ftp|wss?):(?!//[^/\\][^\\]*\Z)", re.IGNORECASE)
_PARTS = re.compile("([^:]*:)(?://(?:([^/?#]*)@)?([^/?#]*))?([^#]*)(?:#(.*))?", re.DOTALL)
_PLAIN_HOST = re.compile(r"(?:\[[0-9A-Fa-f:.]+\]|[^\[\]:%]*)(?::[0-9]*)?")
_URL_START = re.compile(r"https?:[/\\]|\.{0,2}/|[#?]\S*\Z", re.IGNORECASE)
_SECOND_URL = re.compile(r"\shttps?://")
_OTHER_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?![0-9]+(?:/|\Z))\S+|tel:\S+")
_FILE_SUFFIX = r"\.(?i:s?html?|php|aspx?|jsp|jpe?g|png|gif|webp|avif|svg|ico|pdf|mp[34]|webm|xml|json)"
_RELATIVE_PATH = re.compile(rf"[\w-]{{2,}}/\S*|(?!www\.)(?:[\w-]+/)*[^\s/:]+{_FILE_SUFFIX}(?:[?#]\S*)?")
_LONGEST_PATH = 1000  # longer text is not tried, since _RELATIVE_PATH backtracks
_IGNORED = dict.fromkeys(map(ord, "\t\n\r"))
_EDGES = "".join(map(chr, range(0x21)))

STAND_IN_HOST, _STAND_IN_FOLDER, _STAND_IN_DEPTH = "https://base.invalid/", "~-/", 16
STAND_IN_BASE = STAND_IN_HOST + _STAND_IN_FOLDER * _STAND_IN_DEPTH + "~-"
"""A base for a parser that needs one where a page has none. Its depth lets `/a`, `a` and `../a` be told apart later."""

is_plain_web_url = _PLAIN_WEB_URL.fullmatch
has_scheme = _SCHEME.match


def resolve(reference: str, base: str | None) -> str | None:
    """The IRI that a URL stands for, or None.

    An absolute URL stays as written, except that illegal characters are escaped.
    """
    if is_plain_web_url(reference):
        return reference
    reference = reference.strip(_EDGES)
    if not reference.isprintable():
        reference = reference.translate(_IGNORED)
    try:
        parsed = ada_url.join_url(base, reference) if base else ada_url.normalize_url(reference)
    except ValueError:
        return None
    if has_scheme(reference) and not _SLOPPY_WEB_URL.match(reference) and (written := _legal(reference)):
        return written
    return parsed if is_plain_web_url(parsed) else _legal(parsed)


def relative_to_stand_in(iri: str) -> str | None:
    """The relative reference that a parser resolved against `STAND_IN_BASE`. None for any other IRI."""
    if not iri.startswith(STAND_IN_HOST):
        return None
    if iri.startswith(STAND_IN_BASE):
        return iri.removeprefix(STAND_IN_BASE)
    path, depth = iri.removeprefix(STAND_IN_HOST), 0
    while path.startswith(_STAND_IN_FOLDER):
        path, depth = path.removeprefix(_STAND_IN_FOLDER), depth + 1
    if not depth:
        return "/" + path
    steps_up = "../" * (_STAND_IN_DEPTH - depth)
    # These would be read as the document itself, or as a scheme.
    needs_dot = not steps_up and (path[:1] in ("", "#", "?") or has_scheme(path))
    return ("./" if needs_dot else steps_up) + path


def absolute(text: str) -> str | None:
    """The IRI for an absolute URL; None for any other text."""
    return _remembered_absolute(text) if len(text) < 100 else _absolute(text)


def _absolute(text: str) -> str | None:
    return resolve(text, None) if has_scheme(text) else None


_remembered_absolute = lru_cache(maxsize=4096)(_absolute)  # types and properties recur on every page


def is_well_formed(iri: str) -> bool:
    """Whether it is an absolute IRI as it stands, without any of the repairs that browsers make."""
    return bool(is_plain_web_url(iri) or (has_scheme(iri) and _legal(iri) == iri))


def escape(text: str) -> str:
    """Percent-encode what may not stand in a path, a query or a fragment."""
    return text if _PLAIN_NAME.fullmatch(text) else _illegal().sub(lambda found: quote(found[0], safe=""), text)


def escape_reference(reference: str) -> str:
    """Like `escape`, for a relative URL, whose first `#` stays."""
    return "#".join(map(escape, reference.split("#", 1)))


def joined(namespace: str, name: str) -> str | None:
    """The IRI of a term in a namespace. It is checked as a whole, since the name may continue the namespace's host."""
    return absolute(namespace + name) if namespace[-1:] != "#" else namespace + escape(name)


def is_web_url(url: str | None) -> bool:
    return url is not None and url[:8].lower().startswith(("https://", "http://"))


def without_fragment(iri: str) -> str:
    return iri.partition("#")[0]


def local_name(iri: str) -> str:
    return iri[max(iri.rfind("/"), iri.rfind("#"), iri.rfind(":")) + 1 :]


def _legal(url: str) -> str | None:
    parts = _PARTS.fullmatch(url)
    assert parts
    scheme, user, host, path, fragment = parts.groups()
    if host is not None:
        if not _PLAIN_HOST.fullmatch(host) or (host[:1] != "[" and escape(host) != host):
            return None
        scheme += "//" + ("" if user is None else escape(user).replace("@", "%40") + "@") + host
    return scheme + escape(path) + ("" if fragment is None else "#" + escape(fragment))


@cache
def _illegal() -> re.Pattern[str]:
    # RFC 3987's ucschar, less the spaces and direction marks that some RDF parsers split at or that hide text.
    planes = "".join(f"{chr(plane << 16)}-{chr(plane << 16 | 0xFFFD)}" for plane in range(1, 14))
    wide = "\xa1-\u167f\u1681-\u1fff\u2010-\u2027\u2030-\u205e\u2070-\u2fff\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\uffef"
    return re.compile(f"[^{_SAFE}:@/?%{wide}{planes}]+|%(?![0-9A-Fa-f]{{2}})")


def looks_like_url(text: str) -> bool:
    """Whether text is plainly a URL or a path, and not a template, prose or a bare host name."""
    if "{" in text or "}" in text:
        return False
    if _URL_START.match(text):
        return not _SECOND_URL.search(text) and "\n" not in text
    return bool(_OTHER_SCHEME.fullmatch(text) or (len(text) <= _LONGEST_PATH and _RELATIVE_PATH.fullmatch(text)))
