"""Chooses the thing that a page is about. docs/tables.md states the rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from math import log2

from md2rdf.things.description import Description
from md2rdf.things.evidence import evidence_for, name_of
from md2rdf.things.headings import Headings
from md2rdf.things.nesting import reach
from md2rdf.things.standing import Standing, family_of, may_lead_to_main, standing_of

_CLEAR_LEAD = 0.5  # in the weight of evidence
_TEASER_SIZE = 5  # in properties
_RELATED = 0.25  # in likeness to the title


class Chooser:
    def __init__(
        self, things: Sequence[Description], outermost: Sequence[Description], headings: Callable[[], Headings]
    ) -> None:
        """`headings` may cost another parse, and many pages do not need it."""
        self._outermost = set(outermost)
        self._headings = headings
        foreground = reach(outermost, set(), may_lead_to_main)
        self._things = [each for each in things if each in foreground]
        owners = (each for each in self._things if len(each.values("mainEntity")) == 1 and not each.is_a("FAQPage"))
        self._declared = {target for owner in owners for target in owner.things("mainEntity")}
        self._evidence = cache(lambda each: evidence_for(each, headings(), is_declared=each in self._declared))

    def accounts(self, kind: str | None) -> list[Description]:
        """The main thing, then the others of its name, which are most often the same thing described again."""
        return self._best([each for each in self._things if each.is_a(kind)]) if kind else self._subject()

    def _subject(self) -> list[Description]:
        families: dict[tuple[Standing, str], list[Description]] = {}
        for each in self._things:
            standing = standing_of(each.types)
            if standing is Standing.FURNITURE and each in self._declared and not each.is_a("BreadcrumbList"):
                standing = Standing.BACKGROUND
            if standing is not Standing.FURNITURE and (standing is not Standing.BACKGROUND or self._stands_out(each)):
                families.setdefault((standing, family_of(each)), []).append(each)
        finalists: dict[Standing, list[list[Description]]] = {}
        for (standing, _), members in families.items():
            if accounts := self._best(members):
                finalists.setdefault(standing, []).append(accounts)
        chosen: list[Description] = []
        for standing in (Standing.SUBJECT, Standing.TEXT, Standing.BACKGROUND):
            best = max(finalists.get(standing, ()), key=lambda accounts: self._score(accounts[0]), default=[])
            if best and (not chosen or self._gives_way(chosen[0], best[0], standing)):
                chosen = best
        return chosen

    def _score(self, description: Description) -> float:
        return self._evidence(description).weight + log2(1 + _fullness(description))

    def _stands_out(self, description: Description) -> bool:
        """A site describes its owner on every page, and has its name in every title."""
        evidence = self._evidence(description)
        if evidence.is_declared or evidence.is_here:
            return True
        if description not in self._outermost:
            return False
        if description.types == ("Organization",):
            return len(self._outermost) == 1 and evidence.likeness in (None, 1)
        is_content = description.is_a("WebPage") or description.is_a("ItemList")
        return is_content or len(self._outermost) == 1 or evidence.weight > 0

    def _gives_way(self, chosen: Description, other: Description, standing: Standing) -> bool:
        """A post with a recipe is there for the recipe. An article with an advertisement is not."""
        mine, theirs = self._evidence(chosen), self._evidence(other)
        if mine.is_declared:
            return False
        is_related = mine.is_here if mine.likeness is None else mine.likeness >= _RELATED
        is_related = is_related or other in chosen.things("isPartOf")
        if standing is Standing.BACKGROUND:
            return not is_related and (theirs.is_declared or (theirs.is_here and theirs.likeness == 1))
        is_slight = 2 * _fullness(chosen) < _fullness(other) and (chosen not in self._outermost or not mine.weight)
        return is_slight or (not is_related and theirs.weight > 0 and not chosen.is_a("Recipe"))

    def _best(self, things: list[Description]) -> list[Description]:
        things = _without_mere_variants(things)
        if len(things) < 2:
            return [each for each in things if not self._is_teaser(each)]
        best = max(things, key=lambda each: (self._evidence(each).weight, each in self._outermost, _fullness(each)))
        evidence, name = self._evidence(best), name_of(best)
        if self._is_teaser(best):
            return []
        inside = reach([best], set())
        others = [each for each in things if each not in inside]
        if any(self._is_rival(each, best) for each in others if name_of(each) not in (name, frozenset())):
            return []  # a listing
        accounts = [best, *(each for each in others if name and name_of(each) == name)]
        fullest = max(accounts, key=_fullness)
        if _fullness(fullest) >= 2 * _fullness(best) and not evidence.is_declared:
            accounts.sort(key=lambda each: each is not fullest)
        return accounts

    def _is_teaser(self, description: Description) -> bool:
        """A few facts about another page's subject. A title of one word says too little to tell."""
        if _fullness(description) > _TEASER_SIZE:
            return False
        evidence = self._evidence(description)
        is_foreign = evidence.is_elsewhere and evidence.likeness == 0 and not evidence.is_declared
        return is_foreign and any(len(title) > 1 for title in self._headings().titles)

    def _is_rival(self, other: Description, best: Description) -> bool:
        mine, theirs = self._evidence(best), self._evidence(other)
        if family_of(other) != family_of(best) or 2 * _fullness(other) <= _fullness(best):
            return False
        if mine.likeness == 1 and mine.weight > theirs.weight:
            return False
        return mine.weight - theirs.weight < _CLEAR_LEAD or (mine.is_elsewhere and not mine.is_declared)


def _without_mere_variants(things: list[Description]) -> list[Description]:
    """A page with several variants is about their group, and one with a single variant is about that."""
    among = set(things)
    variants = Counter(group for each in things for group in each.things("isVariantOf") if group in among)
    groups = {group for group, count in variants.items() if count > 1 or len(group.values("hasVariant")) > 1}
    return [
        each
        for each in things
        if groups.isdisjoint(each.things("isVariantOf")) and (each in groups or each not in variants)
    ] or things


def _fullness(description: Description) -> int:
    return len(description.properties)
