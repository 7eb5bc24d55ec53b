"""Which things lie inside which."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from md2rdf.things.description import Description

LinkFilter: TypeAlias = Callable[[str, Description], bool]
"""Whether to follow a link, given its property's name and its target."""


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
