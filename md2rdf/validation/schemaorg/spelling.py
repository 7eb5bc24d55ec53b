"""The Schema.org names that an unknown one may have been meant for, most likely first."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar

from md2rdf.validation.schemaorg.fitting import properties_of, takes
from md2rdf.values.spelling import SearchBudget, corrections, squashed
from md2rdf.values.written import Suggestion
from md2rdf.vocab.schemaorg import vocabulary

_LONGEST_NAME = 60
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
    "lastmod": ("dateModified",),
    "carbs": ("carbohydrateContent",),
    "fibre": ("fiberContent",),
    "summary": ("description",),
    "excerpt": ("description",),
    "subtitle": ("alternativeHeadline",),
    "body": ("articleBody", "reviewBody", "text"),
    "writer": ("author",),
    "picture": ("image",),
    "website": ("url",),
    "homepage": ("url",),
    "tel": ("telephone",),
    "fax": ("faxNumber",),
    "street": ("streetAddress",),
    "town": ("addressLocality",),
    "state": ("addressRegion",),
    "province": ("addressRegion",),
    "lat": ("latitude",),
    "lng": ("longitude",),
    "lon": ("longitude",),
    "ean": ("gtin13",),
    "upc": ("gtin12",),
    "barcode": ("gtin",),
    "stock": ("availability",),
    "condition": ("itemCondition",),
    "directions": ("recipeInstructions",),
    "salary": ("baseSalary",),
    "company": ("hiringOrganization", "worksFor"),
    "venue": ("location",),
}
# Words in a property's name that Schema.org has another word for, as in dateUpdated and preparationTime.
_WORD_SYNONYMS = {
    **dict.fromkeys(("updated", "update", "changed", "edited", "revised", "modification"), "modified"),
    **dict.fromkeys(("publication", "publishing"), "published"),
    "creation": "created",
    "preparation": "prep",
    "cooking": "cook",
    "begin": "start",
}
# Words that add nothing, as in lastModified and createdAt.
_FILLERS = frozenset({"last", "at", "on"})
# Schema.org's different names for one idea on different types. A type that lacks one may have another.
_COUNTERPARTS = (
    ("datePublished", "datePosted"),
    ("title", "headline", "name"),
    ("articleBody", "reviewBody", "text"),
    ("reviewRating", "aggregateRating"),
    ("priceCurrency", "currency", "salaryCurrency"),
    ("priceValidUntil", "validThrough", "expires"),
    ("startDate", "startTime"),
    ("endDate", "endTime"),
    ("location", "jobLocation"),
    ("cookTime", "performTime"),
    ("recipeYield", "yield"),
    ("recipeIngredient", "supply"),
    ("recipeInstructions", "step"),
    ("articleSection", "recipeCategory", "category"),
    ("minValue", "lowPrice", "minPrice", "worstRating"),
    ("maxValue", "highPrice", "maxPrice", "bestRating"),
    ("value", "ratingValue"),
)

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


def _cached_by_vocabulary(function: Callable[_Arguments, _Value]) -> Callable[_Arguments, _Value]:
    cached = lru_cache(maxsize=1024)(lambda _, *arguments, **keywords: function(*arguments, **keywords))
    return lambda *arguments, **keywords: cached(vocabulary(), *arguments, **keywords)


def may_search(name: str, budget: SearchBudget) -> bool:
    return len(name) <= _LONGEST_NAME and budget.allows(name)


def same_property(name: str) -> str | None:
    """The property that `name` spells but for letter case, spaces and hyphens."""
    return _properties_by_squashed_name().get(squashed(name))


@_cached_by_vocabulary
def properties_like(name: str, types: tuple[str, ...]) -> tuple[Suggestion, ...]:
    """The properties that resemble `name`, among those that an item of these types may have."""
    if same := same_property(name):
        return (Suggestion(same, True),) if takes(types, same) else ()
    by_words = [each for each in _SYNONYMS.get(squashed(name), ()) if takes(types, each)]
    if types and not by_words:
        by_words = _with_words(name, types)
    near = corrections(name, _properties(types))
    if not by_words:
        return near
    # `published` is one letter from `publisher`, and a word of `datePublished`.
    if near and near[0].certain and near[0].text in by_words:
        return near
    return tuple(Suggestion(each, False) for each in [*by_words, *(each.text for each in near)])


def counterparts(name: str, types: tuple[str, ...]) -> list[str]:
    """For a property that these types lack, those of theirs that say the same."""
    return [each for group in _COUNTERPARTS if types and name in group for each in group if takes(types, each)]


@_cached_by_vocabulary
def types_like(name: str) -> tuple[Suggestion, ...]:
    return corrections(name, vocabulary().parents)


def _with_words(name: str, types: tuple[str, ...]) -> list[str]:
    """The one property that has the same words in another order, or those and one more."""
    wanted = _stems(" ".join(_WORD_SYNONYMS.get(word, word) for word in _words(name) if word not in _FILLERS))
    if not wanted or wanted & _stems("date time url id type name count value") == wanted:
        return []
    current = [each for each in _properties(types) if each not in vocabulary().successors]
    same = [each for each in current if _stems(each) == wanted]
    found = same or [each for each in current if wanted < _stems(each) and _stems(each) - wanted <= _generic(types)]
    return found if len(found) == 1 else []


def _generic(types: tuple[str, ...]) -> frozenset[str]:
    """Words that say what sort of value it is or whose, and so leave the meaning as it was."""
    return _stems(" ".join(["date content url value address code", *types]))


@lru_cache(maxsize=4096)
def _stems(name: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s").removesuffix("ed") for word in _words(name))


@_cached_by_vocabulary
def _properties(types: tuple[str, ...]) -> list[str]:
    return properties_of(types)


@_cached_by_vocabulary
def _properties_by_squashed_name() -> dict[str, str]:
    return {squashed(name): name for name in vocabulary().domains}


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+", name)]
