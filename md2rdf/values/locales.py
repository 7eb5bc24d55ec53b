"""The conventions of a page's language: its decimal mark, its order of day and month, and its words for times."""

import re
import unicodedata
from functools import lru_cache
from typing import TYPE_CHECKING

from md2rdf.core.languages import is_well_formed

if TYPE_CHECKING:
    from babel import Locale

# These tables are not CLDR's, which has an answer even where a language's pages differ: for "en" it puts the month
# first.
_COMMA_LANGUAGES = frozenset(
    "az be bg bs ca cs da de el es et eu fi fr gl hr hu hy id is it ka kk lt lv mk nb nl nn no pl pt ro ru sk sl sq "
    "sr sv tr uk uz vi".split()
)
_POINT_LANGUAGES = frozenset("bn cy en fil ga gu he hi ja kn ko ml mr ms mt sw ta te th tl ur zh".split())
_POINT_REGIONS = frozenset(
    "de-ch de-li it-ch es-mx es-us es-419 es-gt es-hn es-ni es-pa es-pr es-do es-sv es-pe".split()
)
_DAY_FIRST = frozenset(
    "bg ca cs da de el es et fi fr he hi hr id it ms nb nl nn no pl pt ro ru sk sl sr th tr uk vi "
    "en-gb en-au en-nz en-ie en-in en-sg".split()
)
_MIXED_ORDER = frozenset({"es-us", "es-pr", "es-pa", "fr-ca"})
_RENAMED = {"in": "id", "iw": "he", "ji": "yi", "jw": "jv", "mo": "ro", "sh": "sr"}
# Pages in these languages use a second script besides CLDR's default, and seldom say which.
_SECOND_SCRIPTS = {"az": "cyrl", "bs": "cyrl", "sr": "latn", "uz": "cyrl", "zh": "hant"}


def primary(language: str | None) -> str:
    """The language alone, under its current code."""
    code = (language or "").lower().partition("-")[0]
    return _RENAMED.get(code, code)


def regional(language: str | None) -> str:
    return "-".join([primary(language), *(language or "").lower().split("-")[1:2]])


def decimal_mark(language: str | None) -> str | None:
    if regional(language) == "en-za":  # South Africa uses both marks
        return None
    if regional(language) in _POINT_REGIONS or primary(language) in _POINT_LANGUAGES:
        return "."
    return "," if primary(language) in _COMMA_LANGUAGES else None


def puts_day_first(language: str | None) -> bool | None:
    """Whether the language writes the day before the month. None where its pages differ."""
    if regional(language) == "en-us":
        return False
    if regional(language) in _MIXED_ORDER:
        return None
    return True if regional(language) in _DAY_FIRST or primary(language) in _DAY_FIRST else None


def folded(word: str) -> str:
    """One spelling for a word in any letter case, with or without its accents and the dots of an abbreviation."""
    bare = re.sub("[.\u0300-\u036f]", "", unicodedata.normalize("NFD", word.casefold()))
    return bare.replace("ı", "i").replace("’", "'")


@lru_cache(maxsize=64)
def cldr_locales(language: str | None) -> tuple["Locale", ...]:
    """Babel's locales for the language in each of its scripts, then for its region.

    English needs none, so most pages never load Babel.
    """
    if not language or primary(language) == "en" or not is_well_formed(language):
        return ()
    from babel import Locale, UnknownLocaleError

    code = primary(language)
    in_second_script = f"{code}-{_SECOND_SCRIPTS[code]}" if code in _SECOND_SCRIPTS else code
    found = []
    for tag in dict.fromkeys((code, in_second_script, regional(language))):
        try:
            found.append(Locale.parse(tag, sep="-"))
        except (UnknownLocaleError, ValueError):
            continue
    return tuple(found)
