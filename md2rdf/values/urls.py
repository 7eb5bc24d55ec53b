"""URLs that a page gives as text."""

import re
from collections.abc import Callable

from md2rdf.core import iris
from md2rdf.values.ranges import Range
from md2rdf.values.written import Suggestion, Written
from md2rdf.vocab.context import unified

_NOT_WWW = r"([^\sw:]|w[^\sw:]|ww[^\sw:]|www[^\s.:])"
FORM = "|".join(
    (
        r"[Hh][Tt][Tt][Pp][Ss]?://([^\s/?#\[\]]+|\[[0-9A-Fa-f:.]+\](:[0-9]+)?)([/?#].*)?",
        r"[A-Za-z][A-Za-z0-9+.-]*:([^\s/]|//[^\s\[])\S*",
        "[/.#?].*",
        rf"{_NOT_WWW}[^\s:/?#]*([/?#].*| [^:]*[.][A-Za-z0-9]{{3,4}})?|w{{1,3}}",
    )
)
WEB_FORM = "https?://.+"

_BARE_PATH = re.compile(r"(?!(?:null|undefined|none|true|false)\Z)[\w-]+/?(?:[?#][^\s{}]*)?", re.IGNORECASE)
_SLASH_MISSING = re.compile(r"(https?):/(?=[\w-]+\.\w)", re.IGNORECASE)
_LOCAL_URL = re.compile(
    r"""(?:https?:)?//
    (?: (?:[\w.-]+\.)?localhost | [\w.-]+\.(?:local|test) | \[::1?\] | 0\.0\.0\.0
      | (?:(?:127|10)\.[0-9]+ | 192\.168 | 172\.(?:1[6-9]|2[0-9]|3[01])) \.[0-9]+\.[0-9]+ )
    (?::[0-9]+)? (?:[/?#]\S*)? \Z""",
    re.IGNORECASE | re.VERBOSE,
)

is_local = _LOCAL_URL.match
"""Whether a URL can only be opened on its author's own computer or network."""


def read(written: Written, expected: Range, resolve: Callable[[str], str | None]) -> str | None:
    url = resolve(written.text) if _is_url(written.text, expected.kinds) else None
    return url and unified(url)


def suggest(written: Written) -> Suggestion | None:
    text = written.text
    if found := _SLASH_MISSING.match(text):
        meant = Suggestion(f"{found[1].lower()}://{text[found.end() :]}", certain=True)
    elif text.startswith("www."):
        meant = Suggestion(f"https://{text}", certain=False)  # the site may not speak HTTPS
    else:
        return None
    return meant if " " not in text and re.fullmatch(FORM, meant.text) and iris.absolute(meant.text) else None


def _is_url(text: str, kinds: frozenset[str]) -> bool:
    if "URL" in kinds and "Text" not in kinds:
        return iris.looks_like_url(text) or (kinds == {"URL"} and _BARE_PATH.fullmatch(text) is not None)
    if "Text" in kinds and "URL" not in kinds:
        return False
    starts = ("http://", "https://") if "Text" in kinds else ("http://", "https://", "/")
    return text.startswith(starts) and " " not in text and iris.looks_like_url(text)
