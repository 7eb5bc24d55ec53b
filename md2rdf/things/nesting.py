"""Which things lie inside which."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias, TypeGuard

from md2rdf.things.description import Description, Value
from md2rdf.things.names import current_name

LinkFilter: TypeAlias = Callable[[str, Description], bool]
"""Whether to follow a link, given its property's name and its target."""

_DEEPEST_PATH = 8
_INVERSE_PAIRS = """isVariantOf/hasVariant isPartOf/hasPart itemOffered/offers superEvent/subEvent itemReviewed/review
mainEntityOfPage/mainEntity memberOf/member worksFor/employee parentOrganization/subOrganization about/subjectOf
containedInPlace/containsPlace offeredBy/makesOffer seller/makesOffer inAlbum/track partOfSeries/episode
location/event organizer/event performer/performerIn"""
_INVERSES = {tuple(pair.split("/")[::way]) for pair in _INVERSE_PAIRS.split() for way in (1, -1)}


def links_from(description: Description) -> Iterator[tuple[str, Description]]:
    for name, values in description.properties.items():
        for value in values:
            if isinstance(value, Description):
                yield name, value


def _any_link(name: str, target: Description) -> bool:
    return True


def outermost(descriptions: Sequence[Description], follows: LinkFilter = _any_link) -> list[Description]:
    """The things that no other links to, and the first thing of each cycle that nothing outside it links to."""
    links = ((each, name, target) for each in descriptions for name, target in links_from(each))
    inner = {target for each, name, target in links if target is not each and follows(name, target)}
    roots = [each for each in descriptions if each not in inner]
    reached = reach(roots, set(), follows)
    starts = []
    for each in descriptions:
        if each not in reached:
            starts.append(each)
            reach([each], reached, follows)
    # A start that a later start leads to is inside that later one's cycle, so it is not outermost.
    covered: set[Description] = set()
    for each in reversed(starts):
        if each not in covered:
            roots.append(each)
            reach([each], covered, follows)
    chosen = set(roots)
    return [each for each in descriptions if each in chosen]


def reach(
    starts: Iterable[Description],
    reached: set[Description],
    follows: LinkFilter = _any_link,
) -> set[Description]:
    """Adds to `reached` all that the starts lead to."""
    pending = list(starts)
    while pending:
        each = pending.pop()
        if each not in reached:
            reached.add(each)
            pending += [target for name, target in links_from(each) if follows(name, target)]
    return reached


def values_inside(
    owner: Description, name: str, parent: Description
) -> Iterator[tuple[tuple[str, ...], Sequence[Value | None]]]:
    """Each path below `parent`, which is a value of the owner's property `name`, with the values on that path.

    Where a step has several things, None stands for each that lacks the value, so that sibling paths pair up.
    """
    pending: deque[tuple[tuple[str, ...], Sequence[Description | None]]] = deque([((name,), [parent])])
    entered = {owner, parent}
    while pending:
        path, holders = pending.popleft()
        for step in dict.fromkeys(current_name(each) for holder in holders if holder for each in holder.properties):
            if _leads_back(holders, path[-1], step, owner):
                continue
            values = [value for holder in holders for value in (holder and holder.values(step)) or (None,)]
            if len(path) > 1 and _only_repeats_labels(holders, step, values):
                continue
            yield (*path, step), values
            inner = [
                each if isinstance(each, Description) and each not in entered and _is_part(each) else None
                for each in values
            ]
            if any(inner) and len(path) + 1 < _DEEPEST_PATH:
                entered.update(filter(None, inner))
                pending.append(((*path, step), inner))


def has_text(value: Value | None) -> TypeGuard[Value]:
    """Whether it is a plain value, or a thing with a name or the like to show for it."""
    return bool(value.label) if isinstance(value, Description) else value is not None


def _only_repeats_labels(holders: Sequence[Description | None], step: str, values: Sequence[Value | None]) -> bool:
    """The path to the holders gives their names already, or their URLs if they are pictures or other media."""
    are_media = all(holder.is_a("MediaObject") for holder in holders if holder)
    is_label = step in ("contentUrl", "url") if are_media else step == "name"
    return is_label and values == [holder and holder.label for holder in holders]


def _leads_back(holders: Iterable[Description | None], arrived_by: str, step: str, owner: Description) -> bool:
    """Whether a step such as `hasVariant` after `isVariantOf` only lists the owner again, with its siblings."""
    lists = (holder.values(step) for holder in holders if holder)
    if (arrived_by, step) in _INVERSES:
        return any(len(values) > 1 or owner in values for values in lists)
    return any(len(values) > 1 and owner in values for values in lists)


def _is_part(description: Description) -> bool:
    """A thing with an id and a name, such as the web site, stands by itself, and would lead to the whole page."""
    return not (description.id and description.label) or description.is_a("StructuredValue")
