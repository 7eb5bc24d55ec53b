"""Chooses the thing that a page is about. docs/tables.md states the rules."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from md2rdf.things.description import Description
from md2rdf.things.headings import Headings, comparable, words_of
from md2rdf.things.names import current_name, expected_types, with_supertypes
from md2rdf.things.nesting import reach

_ASIDES = frozenset(
    """itemListElement item isRelatedTo isSimilarTo isAccessoryOrSparePartFor isConsumableFor isBasedOn citation
    mentions relatedLink significantLink predecessorOf successorOf addOn makesOffer hasOfferCatalog owns breadcrumb
    review comment dataFeedElement""".split()
)
_FURNITURE = frozenset(
    """WebSite WebPageElement BreadcrumbList ListItem Action EntryPoint ImageObject StructuredValue Rating Offer Brand
    Comment Language Role Blog""".split()
)
_BACKGROUND = frozenset({"Organization", "Person", "Place", "MediaObject", "ItemList", "WebPage"})
_GENERIC_PAGES = frozenset({"WebPage", "ItemPage", "CollectionPage", "SearchResultsPage"})
_LIKE_THE_TITLE = 0.5
_DECLARED, _AT_THIS_ADDRESS, _TITLED = 4.0, 2.0, 3.0


class _Standing(IntEnum):
    """How likely a type is to be a page's subject."""

    BACKGROUND = 0
    TEXT = 1
    SUBJECT = 2


class _Candidate(NamedTuple):
    description: Description
    name: frozenset[str]
    evidence: float
    fullness: int


class Chooser:
    def __init__(self, things: Sequence[Description], outermost: Sequence[Description], headings: Headings) -> None:
        self._things = things
        self._outermost = outermost
        self._headings = headings

    def accounts(self, kind: str | None) -> list[Description]:
        """The main thing, then the others of its name, which are most often the same thing described again."""
        if kind is None:
            return self._subject()
        return self._best([each for each in self._things if each.is_a(kind) and self._may_be_main(each)])

    def _subject(self) -> list[Description]:
        groups: dict[_Standing, list[Description]] = {}
        for each in self._things:
            if self._may_be_subject(each) and self._may_be_main(each):
                groups.setdefault(_standing(each), []).append(each)
        subject = self._best(groups.get(_Standing.SUBJECT, []))
        text = self._best(groups.get(_Standing.TEXT, []))
        background = self._best([each for each in groups.get(_Standing.BACKGROUND, []) if self._stands_out(each)])
        # A post about a recipe is there for the recipe; an advertisement beside an article is not.
        if subject and text and not self._evidence(subject[0]) and _fullness(subject[0]) * 2 < _fullness(text[0]):
            subject = []
        finalists = [each for each in (subject, text, background) if each]
        if len(finalists) > 1 and not self._evidence(finalists[0][0]):
            return next((each for each in finalists if each[0] in self._declared), finalists[0])
        return finalists[0] if finalists else []

    def _best(self, descriptions: list[Description]) -> list[Description]:
        if len(descriptions) < 2:
            return descriptions
        candidates = [_Candidate(each, _name(each), self._evidence(each), _fullness(each)) for each in descriptions]
        best = max(candidates, key=lambda each: (each.evidence, each.description in self._top, each.fullness))
        inside = reach([best.description], set())
        rivals = [each for each in candidates if each.description not in inside and _is_rival(each, best)]
        if any(each.evidence >= best.evidence and each.fullness * 2 > best.fullness for each in rivals):
            return []  # a listing
        namesakes = [each.description for each in candidates if each.name == best.name and each is not best]
        return [best.description, *namesakes] if best.name else [best.description]

    def _evidence(self, description: Description) -> float:
        likeness = self._likeness(description)
        evidence = _TITLED * likeness if likeness >= _LIKE_THE_TITLE else 0.0
        if description in self._declared:
            evidence += _DECLARED
        return evidence + _AT_THIS_ADDRESS if self._is_here(description) else evidence

    def _likeness(self, description: Description) -> float:
        """The share of words that its name and the nearest title have in common."""
        name = _name(description)
        return max((2 * len(name & title) / (len(name) + len(title)) for title in self._headings.titles), default=0.0)

    def _is_here(self, description: Description) -> bool:
        pages = description.things("mainEntityOfPage")
        urls = description.texts("url") + description.texts("mainEntityOfPage")
        urls += [url for page in pages for url in page.texts("url")]
        # An id such as #product-7 is at this address whatever it names.
        urls += [each.id for each in pages if each.id] + [each for each in [description.id] if each and "#" not in each]
        return any(comparable(url) in self._headings.addresses for url in urls)

    def _may_be_main(self, description: Description) -> bool:
        return description in self._foreground or description in self._declared

    def _may_be_subject(self, description: Description) -> bool:
        if description in self._declared:
            return not description.is_a("WebSite") and not description.is_a("BreadcrumbList")
        is_page_alone = _GENERIC_PAGES.issuperset(description.types)
        return not is_page_alone and description.all_types.isdisjoint(_FURNITURE)

    def _stands_out(self, description: Description) -> bool:
        """Sites describe their owner on every page, so an organization or a person needs evidence."""
        if description.is_a("Organization") or description.is_a("Person"):
            is_alone = len(self._outermost) == 1 and description.types != ("Organization",)
            return is_alone or self._evidence(description) > 0
        return description in self._top or description in self._declared

    @cached_property
    def _top(self) -> set[Description]:
        return set(self._outermost)

    @cached_property
    def _foreground(self) -> set[Description]:
        return reach(self._outermost, set(), _leads_to_subject)

    @cached_property
    def _declared(self) -> set[Description]:
        """Each sole `mainEntity` of something in the foreground. Several make a list."""
        owners = (each for each in self._foreground if len(each.values("mainEntity")) == 1)
        return {target for each in owners for target in each.things("mainEntity") if not each.is_a("FAQPage")}


def is_subject_type(kind: str) -> bool:
    """Whether it is of the sort that pages are about, such as Product or Article."""
    types = with_supertypes([kind])
    return "Thing" in types and types.isdisjoint(_FURNITURE | _BACKGROUND)


def _leads_to_subject(owner: Description, name: str) -> bool:
    expected = expected_types(name)
    is_agent = ("Person" in expected or "Organization" in expected) and "Product" not in expected
    is_list = name != "offers" and len(owner.things(name)) > 1
    return not is_agent and not is_list and current_name(name) not in _ASIDES


def _standing(description: Description) -> _Standing:
    types = description.all_types
    if "Thing" not in types or not types.isdisjoint(_BACKGROUND):
        return _Standing.BACKGROUND
    is_text = "Article" in types or "Review" in types or description.types in (("CreativeWork",), ("Thing",))
    return _Standing.TEXT if is_text and "Recipe" not in types else _Standing.SUBJECT


def _is_rival(candidate: _Candidate, best: _Candidate) -> bool:
    is_same_kind = not set(candidate.description.types).isdisjoint(best.description.types)
    return is_same_kind and bool(candidate.name) and candidate.name != best.name


def _name(description: Description) -> frozenset[str]:
    return words_of(next(iter(description.texts("name") or description.texts("headline")), ""))


def _fullness(description: Description) -> int:
    return len(description.properties)
