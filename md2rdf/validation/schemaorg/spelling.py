"""The Schema.org names that an unknown one may have been meant for, most likely first."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from md2rdf.validation.schemaorg.fitting import takes, words_of
from md2rdf.values.spelling import nearest, squashed
from md2rdf.vocab.schemaorg import vocabulary

LONGEST_NAME = 60
# Words of HTML, of feeds and of plain speech that Schema.org has another word for.
_SYNONYMS = {
    "title": ("headline", "name"),
    "tags": ("keywords",),
    "phone": ("telephone",),
    "phonenumber": ("telephone",),
    "zip": ("postalCode",),
    "zipcode": ("postalCode",),
    "postcode": ("postalCode",),
    "city": ("addressLocality",),
    "firstname": ("givenName",),
    "lastname": ("familyName",),
    "surname": ("familyName",),
    "servings": ("recipeYield",),
    "updated": ("dateModified",),
    "pubdate": ("datePublished",),
    "carbs": ("carbohydrateContent",),
    "fibre": ("fiberContent",),
    "summary": ("description",),
}


class Candidate(NamedTuple):
    name: str
    is_clear: bool
    """It differs only by letter case or by a slip of the hand, and nothing else comes as close."""


def same_property(name: str) -> str | None:
    """The property that `name` spells but for letter case, spaces and hyphens."""
    return _properties(()).get(squashed(name))


@lru_cache(maxsize=1024)
def properties_like(name: str, types: tuple[str, ...]) -> tuple[Candidate, ...]:
    """Only those that an item of these types may have."""
    fitting = _properties(types)
    if same := same_property(name):
        return (Candidate(same, True),) if takes(types, same) else ()
    by_words = [each for each in _SYNONYMS.get(squashed(name), ()) if takes(types, each)]
    if types and not by_words:
        by_words = _with_words(name, types)
    near = list(neighbours(name, fitting))
    if not by_words:
        return tuple(near)
    # `published` is one letter from `publisher`, and a word of `datePublished`.
    if near and near[0].is_clear and near[0].name in by_words:
        return tuple(near)
    return tuple(Candidate(each, False) for each in [*by_words, *(each.name for each in near)])


@lru_cache(maxsize=1024)
def types_like(name: str) -> tuple[Candidate, ...]:
    if same := _types().get(squashed(name)):
        return (Candidate(same, True),)
    return tuple(neighbours(name, _types()))


def neighbours(name: str, names: dict[str, str]) -> Iterator[Candidate]:
    near = nearest(name, names)
    return (Candidate(each, len(near) == 1 and _is_slip(squashed(name), squashed(each))) for each in near)


def _is_slip(written: str, meant: str) -> bool:
    """One edit, in a word too long for that to make another word: `site` is no slip for `size`."""
    same = next((at for at, pair in enumerate(zip(written, meant, strict=False)) if pair[0] != pair[1]), None)
    at = min(len(written), len(meant)) if same is None else same
    mine, theirs = written[at:], meant[at:]
    if mine[:1].isdigit() or theirs[:1].isdigit():
        return False  # image2 is a second image, and gtin12 is not gtin13
    if len(mine) > 1 and mine[1] + mine[0] + mine[2:] == theirs:
        return True
    if mine[1:] == theirs:
        return len(meant) >= 5 or mine == "s" or written[at - 1 : at] == mine[:1]
    if mine == theirs[1:]:
        return len(meant) >= 5 and at > 0 and (len(meant) >= 7 or bool(mine))
    # A changed ending makes another word, as in `reviewed` and `reviewer`.
    return mine[1:] == theirs[1:] and len(meant) >= 7 and at > 0 and len(mine) > 1


def _with_words(name: str, types: tuple[str, ...]) -> list[str]:
    """The one property that has the same words in another order, or those and one more."""
    wanted = _stems(name)
    if not wanted or wanted & _stems("date time url id type name count value") == wanted:
        return []
    current = [each for each in _properties(types).values() if each not in vocabulary().successors]
    same = [each for each in current if _stems(each) == wanted]
    found = same or [each for each in current if wanted < _stems(each) and _stems(each) - wanted <= _generic(types)]
    return found if len(found) == 1 else []


def _generic(types: tuple[str, ...]) -> frozenset[str]:
    """Words that say what sort of value it is or whose, and so leave the meaning as it was."""
    return _stems(" ".join(["date content url value address code", *types]))


@lru_cache(maxsize=4096)
def _stems(name: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s").removesuffix("ed") for word in words_of(name))


@lru_cache(maxsize=256)
def _properties(types: tuple[str, ...]) -> dict[str, str]:
    return {key: name for key, name in _all_properties().items() if takes(types, name)}


@cache
def _all_properties() -> dict[str, str]:
    return {squashed(name): name for name in vocabulary().domains}


@cache
def _types() -> dict[str, str]:
    return {squashed(name): name for name in vocabulary().parents}
