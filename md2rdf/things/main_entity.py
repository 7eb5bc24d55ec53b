"""Chooses the thing that a page is about. docs/reference/things.md states the rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache
from math import log2

from md2rdf.things.description import Description
from md2rdf.things.main_entity_evidence import Headings, evidence_for, name_of
from md2rdf.things.names import current_name, expected_types, with_supertypes
from md2rdf.things.nesting import reach
from md2rdf.vocab.schemaorg import vocabulary

_CLEAR_LEAD = 0.5  # a difference in the weight of evidence
_TEASER_SIZE = 5  # a number of properties
_RELATED = 0.25  # a name's likeness to the title


class MainEntityRank(Enum):
    """How likely a page is to be about a thing, by the thing's type alone."""

    SUBJECT = "what pages are made for: a product, a recipe, an event, a job"
    TEXT = "an article or a review, which may be only the post around a subject"
    BACKGROUND = "on many pages of a site, and the subject of few"
    BOILERPLATE = "part of the page or of another thing"


_BOILERPLATE_TYPES = frozenset(
    """WebSite Blog WebPageElement BreadcrumbList ListItem Action EntryPoint ImageObject StructuredValue Rating Offer
    Brand Comment Language Role HowToItem UserInteraction""".split()
)
_PLAIN_PAGE_TYPES = frozenset({"WebPage", "ItemPage", "CollectionPage", "SearchResultsPage"})
_BACKGROUND_TYPES = frozenset({"Organization", "Person", "Place", "MediaObject", "ItemList", "WebPage"})
_CONTAINER_TYPES = frozenset({"WebSite", "Blog", "CreativeWorkSeries", "Product"})
_GENERIC_TYPES = frozenset({"Thing", "CreativeWork", "Intangible"})
_SIDE_PROPERTIES = frozenset(
    """itemListElement item dataFeedElement isRelatedTo isSimilarTo isAccessoryOrSparePartFor isConsumableFor isBasedOn
    citation mentions predecessorOf successorOf addOn makesOffer hasOfferCatalog owns hasVariant model breadcrumb review
    comment potentialAction subEvent superEvent location supply tool recipeIngredient""".split()
)


def main_entity_rank(types: tuple[str, ...]) -> MainEntityRank:
    above = with_supertypes(types)
    if "Product" in above or "Recipe" in above:
        return MainEntityRank.SUBJECT
    if "Article" in above or "Review" in above:
        return MainEntityRank.TEXT
    if "Question" in above:  # Schema.org counts it as a Comment
        return MainEntityRank.BACKGROUND
    if _PLAIN_PAGE_TYPES.issuperset(types) or not above.isdisjoint(_BOILERPLATE_TYPES):
        return MainEntityRank.BOILERPLATE
    if "Thing" not in above or not above.isdisjoint(_BACKGROUND_TYPES) or _GENERIC_TYPES.issuperset(types):
        return MainEntityRank.BACKGROUND
    return MainEntityRank.SUBJECT


def _broad_type(description: Description) -> str:
    """The broad type, such as Event or Article. Several things of one broad type may be the items of a listing."""
    if description.is_a("Recipe"):
        return "Recipe"
    parents = vocabulary().parents
    heads = (
        kind for kind in description.all_types - _GENERIC_TYPES if not _GENERIC_TYPES.isdisjoint(parents.get(kind, ()))
    )
    return min(heads, default="Thing")


def _may_lead_to_main(name: str, target: Description) -> bool:
    """False for an item in a list, a related thing, an author or a publisher, and the site that a page is part of."""
    if name == "isPartOf":
        return target.all_types.isdisjoint(_CONTAINER_TYPES)
    expected = expected_types(name)
    names_an_agent = "Person" in expected or "Organization" in expected or "Brand" in expected
    if names_an_agent and (target.is_a("Person") or target.is_a("Organization")):
        return False
    return current_name(name) not in _SIDE_PROPERTIES


class MainEntityChooser:
    def __init__(
        self, things: Sequence[Description], outermost: Sequence[Description], headings: Callable[[], Headings]
    ) -> None:
        """`headings` is called only when needed, because it may parse the page again."""
        self._outermost = set(outermost)
        self._headings = headings
        eligible = reach(outermost, set(), _may_lead_to_main)
        self._things = [each for each in things if each in eligible]
        owners = (each for each in self._things if len(each.values("mainEntity")) == 1 and not each.is_a("FAQPage"))
        self._declared = {target for owner in owners for target in owner.things("mainEntity")}
        self._evidence = cache(lambda each: evidence_for(each, headings(), is_declared=each in self._declared))

    def candidates(self, kind: str | None) -> list[Description]:
        """The main entity, then other things of its name, which usually describe it again. Empty if there is none."""
        return self._best([each for each in self._things if each.is_a(kind)]) if kind else self._best_of_any_type()

    def _best_of_any_type(self) -> list[Description]:
        groups: dict[tuple[MainEntityRank, str], list[Description]] = {}
        for each in self._things:
            rank = main_entity_rank(each.types)
            if rank is MainEntityRank.BOILERPLATE and each in self._declared and not each.is_a("BreadcrumbList"):
                rank = MainEntityRank.BACKGROUND
            if rank is MainEntityRank.BOILERPLATE:
                continue
            if rank is not MainEntityRank.BACKGROUND or self._stands_out(each):
                groups.setdefault((rank, _broad_type(each)), []).append(each)
        finalists: dict[MainEntityRank, list[list[Description]]] = {}
        for (rank, _), members in groups.items():
            if candidates := self._best(members):
                finalists.setdefault(rank, []).append(candidates)
        chosen: list[Description] = []
        for rank in (MainEntityRank.SUBJECT, MainEntityRank.TEXT, MainEntityRank.BACKGROUND):
            best = max(finalists.get(rank, ()), key=lambda candidates: self._score(candidates[0]), default=[])
            if best and (not chosen or self._gives_way(chosen[0], best[0], rank)):
                chosen = best
        return chosen

    def _score(self, description: Description) -> float:
        return self._evidence(description).weight + log2(1 + _size(description))

    def _stands_out(self, description: Description) -> bool:
        """Whether a BACKGROUND thing may be the subject. Most are the site's owner, who is on every page."""
        evidence = self._evidence(description)
        if evidence.is_declared or evidence.is_here:
            return True
        if description not in self._outermost:
            return False
        if description.types == ("Organization",):
            return len(self._outermost) == 1 and evidence.likeness in (None, 1)
        is_content = description.is_a("WebPage") or description.is_a("ItemList")
        return is_content or len(self._outermost) == 1 or evidence.weight > 0

    def _gives_way(self, chosen: Description, other: Description, rank: MainEntityRank) -> bool:
        """Whether the thing chosen so far should give way to one of a lower rank.

        A post with a recipe is about the recipe, but an article that advertises a product is not about the product.
        """
        mine, theirs = self._evidence(chosen), self._evidence(other)
        if mine.is_declared:
            return False
        is_related = mine.is_here if mine.likeness is None else mine.likeness >= _RELATED
        is_related = is_related or other in chosen.things("isPartOf")
        if rank is MainEntityRank.BACKGROUND:
            return not is_related and (theirs.is_declared or (theirs.is_here and theirs.likeness == 1))
        is_slight = 2 * _size(chosen) < _size(other) and (chosen not in self._outermost or not mine.weight)
        return is_slight or (not is_related and theirs.weight > 0 and not chosen.is_a("Recipe"))

    def _best(self, things: list[Description]) -> list[Description]:
        things = _groups_or_variants(things)
        if len(things) < 2:
            return [each for each in things if not self._is_teaser(each)]
        best = max(things, key=lambda each: (self._evidence(each).weight, each in self._outermost, _size(each)))
        evidence, name = self._evidence(best), name_of(best)
        if self._is_teaser(best):
            return []
        inside = reach([best], set())
        others = [each for each in things if each not in inside]
        if any(self._is_rival(each, best) for each in others if name_of(each) not in (name, frozenset())):
            return []  # a listing
        candidates = [best, *(each for each in others if name and name_of(each) == name)]
        fullest = max(candidates, key=_size)
        if _size(fullest) >= 2 * _size(best) and not evidence.is_declared:
            candidates.sort(key=lambda each: each is not fullest)
        return candidates

    def _is_teaser(self, description: Description) -> bool:
        """Whether it gives only a few facts about another page's subject. A title of one word is too short to tell."""
        if _size(description) > _TEASER_SIZE:
            return False
        evidence = self._evidence(description)
        is_foreign = evidence.is_elsewhere and evidence.likeness == 0 and not evidence.is_declared
        return is_foreign and any(len(title) > 1 for title in self._headings().titles)

    def _is_rival(self, other: Description, best: Description) -> bool:
        """Whether another thing has so equal a claim that the page is a listing of both."""
        mine, theirs = self._evidence(best), self._evidence(other)
        assortment = best.page.assortment
        if (key := assortment.group_key(best)) and key == assortment.group_key(other):
            return False
        if _broad_type(other) != _broad_type(best) or 2 * _size(other) <= _size(best):
            return False
        if mine.likeness == 1 and mine.weight > theirs.weight:
            return False
        return mine.weight - theirs.weight < _CLEAR_LEAD or (mine.is_elsewhere and not mine.is_declared)


def _groups_or_variants(things: list[Description]) -> list[Description]:
    """A page with several variants is about their group, and one with a single variant is about that."""
    named = {each: each.page.assortment.groups_named_by(each) for each in things}
    variants = Counter(group for each in things for group in named[each] if group in named)
    groups = {group for group, count in variants.items() if count > 1 or len(group.values("hasVariant")) > 1}
    return [
        each for each in things if groups.isdisjoint(named[each]) and (each in groups or each not in variants)
    ] or things


def _size(description: Description) -> int:
    """Its number of properties."""
    return len(description.properties)
