"""Whether two things' types and names allow them to be one."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias
from unicodedata import normalize

from md2rdf.things.names import with_supertypes

Kinds: TypeAlias = frozenset[str]
"""A thing's types as they are compared. See `kinds_of`."""

AGENTS = frozenset({"Person", "Organization", "Brand"})
"""The kinds that a page may give as plain text."""
KNOWN_BY_NAME = AGENTS | {"Place", "WebSite"}
LISTINGS = ("WebPage", "ItemList", "Blog")
"""The types whose numbered pages may keep one id, and add the page's number to its name."""

_WORD = re.compile(r"[^\s.,;:!?'\"’‘“”«»()|/®™©_–—-]+")
_LEGAL_FORM = re.compile(
    r"(?: (?:ab|ag|as|bv|b v|co|corp|gmbh|inc|kg|limited|llc|llp|ltd|nv|oy|plc|pte|pty|sa|s a|sarl|sl|s l|srl))+\Z"
)
# What sites call someone whose name they do not have, in the commonest languages.
_NOBODY = re.compile(
    r"(?:.* )?(?:an[oóô]n[iy]m\w*|customer|buyer|member|reviewer|user|kunde|cliente?)"
    r"|(?:a |an )?(?:guest|visitor|reader)|gast|invité|аноним|гость|匿名"
)
_NO_NAME = frozenset(
    "unknown,confidential,undisclosed,null,none,undefined,n a,name,author,person,organization,brand".split(",")
)
_MOST_SPELLINGS = 10
_TELEPHONE = re.compile(r"\d(?:[ ()./–-]{0,3}\d){6,}")
_LOCAL_NUMBER = 7  # digits, which are the same with or without a country's and an area's code


@lru_cache(maxsize=4096)
def kinds_of(types: frozenset[str]) -> Kinds:
    """Sites call one company a Store here and a Corporation there, so all organizations are of one kind."""
    kinds = ("Organization" if "Organization" in with_supertypes([each]) else each for each in types)
    return frozenset(kinds) - {"Thing"}


@lru_cache(maxsize=4096)
def families_of(kinds: Kinds) -> frozenset[str]:
    """The types in `KNOWN_BY_NAME` that the kinds belong to."""
    return with_supertypes(kinds) & KNOWN_BY_NAME


@lru_cache(maxsize=4096)
def kinds_fit(one: Kinds, other: Kinds) -> bool:
    """True if a type of one is a type or a supertype of the other. A group of products is none of its variants."""
    if ("ProductGroup" in one) != ("ProductGroup" in other):
        return False
    return bool(one & with_supertypes(other) or other & with_supertypes(one))


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing and punctuation."""
    return " ".join(_WORD.findall(normalize("NFKC", name).casefold()))


def telephone_key(text: str) -> str:
    """Equal for the ways to write one number, with or without an extension. Empty if the text has no number."""
    found = _TELEPHONE.search(text)
    return re.sub(r"\D", "", found[0])[-_LOCAL_NUMBER:] if found else ""


def email_key(text: str) -> str:
    """Equal for an address and its `mailto:` link. Empty if the text is neither."""
    address = text.casefold().removeprefix("mailto:").partition("?")[0]
    return address if "@" in address else ""


def names_nobody(key: str, types: Collection[str]) -> bool:
    return key in _NO_NAME or ("Person" in types and bool(_NOBODY.fullmatch(key)))


def is_full_name(key: str) -> bool:
    """False for "Sam" and "Sam K.", which is how many different customers sign."""
    return sum(len(word) > 1 for word in key.split()) > 1


def names_agree(each_things_names: Iterable[frozenset[str]], kinds: Kinds) -> bool:
    """True if every two things that have names have one in common. The names are keys."""
    distinct = {names for names in each_things_names if names}
    if len(distinct) < 2 or frozenset.intersection(*distinct):
        return True
    if len(distinct) > _MOST_SPELLINGS or sum(map(len, distinct)) > 2 * _MOST_SPELLINGS:
        return False
    return all(_share_a_name(one, other, kinds) for one, other in combinations(distinct, 2))


def _share_a_name(names: Collection[str], others: Collection[str], kinds: Kinds) -> bool:
    return any(_is_same_name(name, other, kinds) for name in names for other in others)


def _is_same_name(name: str, other: str, kinds: Kinds) -> bool:
    """A company may drop its legal form, and a person may shorten a name to its initial."""
    if name == other or ("Organization" in kinds and _LEGAL_FORM.sub("", name) == _LEGAL_FORM.sub("", other)):
        return True
    words, other_words = name.split(), other.split()
    if "Person" not in kinds or len(words) != len(other_words) or words[-1] != other_words[-1]:
        return False
    return all(one in (two, two[0]) or two == one[0] for one, two in zip(words, other_words, strict=True))
