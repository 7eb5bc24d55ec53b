"""Finds the ids and global identifiers that a template gives to different things, so that they join nothing.

The hard part is to tell that from one thing under several names: a translation, a short title in a listing, or a
company whose name is wrong on a few pages.
"""

import re
from collections import Counter
from collections.abc import Sequence

from md2rdf.core.page_urls import page_key, path_key, site_key
from md2rdf.linking.clusters import Member
from md2rdf.linking.likeness import LISTINGS, Kinds, families_of, names_agree
from md2rdf.linking.mentions import Mention, by_scheme
from md2rdf.things.identifiers import conflict
from md2rdf.things.names import with_supertypes

_SITES_OWN = frozenset({"Organization", "WebSite"})
_CLEAR_MAJORITY = 0.8
_MOST_TRANSLATIONS = 8
_PAGE_NUMBER = re.compile(r"[/?&](?:paged?|pagina|seite)[/=-]?\d+\Z")


def is_shared_id(id: str, holders: Sequence[Member]) -> bool:
    mentions = [mention for _, mention in holders if not mention.is_label]
    if len(mentions) < 2:
        return False
    identifiers = [by_scheme(each.identifiers) for each in mentions if each.identifiers]
    if any(conflict(identifiers[0], each) for each in identifiers):
        return True
    if _are_branches(mentions):
        return True
    kinds = frozenset[str]().union(*(each.kinds for each in mentions))
    families = families_of(kinds)
    named = [each for each in mentions if each.names]
    if named and names_agree((each.names for each in named), kinds):
        return False
    sizes = _sizes_of_things(named or [each for each in mentions if each.content], bool(families & _SITES_OWN))
    if len(sizes) < 2 or _is_one_listing(holders, kinds):
        return False
    if families == {"Person"} or len({page.site for page, each in holders if each.names or each.content}) > 1:
        return True
    own_sites = {value for each in named for mark, value in each.marks if mark == "own site"}
    if _differ_in_sku(named) or len(own_sites) > 1:
        return True
    # An id such as /#product says nothing of which product it is. A site has one /#organization, though.
    is_specific = bool(families & _SITES_OWN) or not site_key(id) or bool(path_key(id))
    return not is_specific or _has_no_majority(sizes)


def is_shared_identifier(mentions: Sequence[Mention]) -> bool:
    """For the mentions of one site that have one GTIN, ORCID or the like. Translations share a GTIN, and an SKU too."""
    named = [each for each in mentions if each.names]
    kinds = frozenset[str]().union(*(each.kinds for each in named))
    if names_agree((each.names for each in named), kinds):
        return False
    if "Person" in kinds:  # one ORCID for "Robert Lee" and "Bob Lee" is no mistake
        return not set.intersection(*({word for name in each.names for word in name.split()} for each in named))
    return _differ_in_sku(named) or len(_sizes_of_things(named, may_be_at_root=False)) > _MOST_TRANSLATIONS


def _are_branches(mentions: Sequence[Mention]) -> bool:
    """A chain's branches have one name. A second address may only be an old one, but not a third."""
    sizes = Counter(numbers for each in mentions if (numbers := each.address_numbers))
    if not _has_no_majority(list(sizes.values())):
        return False
    return frozenset.intersection(*sizes) not in sizes  # else the others only add a floor or a postal code to it


def _has_no_majority(sizes: Sequence[int]) -> bool:
    return len(sizes) > 2 and max(sizes) < _CLEAR_MAJORITY * sum(sizes)


def _is_one_listing(holders: Sequence[Member], kinds: Kinds) -> bool:
    """The numbered pages of a listing often keep the first one's id, and add "Page 2" to its name."""
    if with_supertypes(kinds).isdisjoint(LISTINGS):
        return False
    return len({_PAGE_NUMBER.sub("", page_key(page.url)) for page, each in holders if not each.is_label}) == 1


def _sizes_of_things(mentions: Sequence[Mention], may_be_at_root: bool) -> list[int]:
    """How often each different thing is mentioned. Mentions with the same names, URL or identifier are one thing."""
    thing_with: dict[object, object] = {}
    sizes: Counter[object] = Counter()
    for each in sorted(mentions, key=lambda each: (sorted(each.names), each.content, each.addresses, each.identifiers)):
        urls = [key for name, key in each.addresses if name == "url" and (may_be_at_root or "/" in key)]
        skus = [key for name, key in each.addresses if name == "sku"]
        clues = [each.names or each.content, *urls, *each.identifiers, *skus]
        thing = next((thing_with[clue] for clue in clues if clue in thing_with), clues[0])
        for clue in clues:
            thing_with.setdefault(clue, thing)
        sizes[thing] += 1
    return list(sizes.values())


def _differ_in_sku(mentions: Sequence[Mention]) -> bool:
    skus = [each.address_keys("sku") for each in mentions]
    return any(skus) and not set.intersection(*filter(None, skus))
