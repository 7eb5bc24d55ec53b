"""Sibling pages: those whose paths suggest that one template made them.

What nearly all siblings have comes from their template, so it can be expected of another page in the same place.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

SiblingKey: TypeAlias = tuple[str, ...]
"""Equal for sibling pages."""

_NEARLY_ALL = 0.9
_NUMBERED_FOLDER = re.compile(r"(?<=/)[0-9]+(?=/)")


def is_nearly_all(count: int, total: int) -> bool:
    return count >= _NEARLY_ALL * total


@dataclass
class SiblingGroup:
    pages: int = 0
    traits: Counter[str] = field(default_factory=Counter)
    """How many of the pages have each trait."""

    def shared_traits(self, fewest_pages: int) -> set[str]:
        """The traits that nearly all the pages have. A smaller group than `fewest_pages` is no evidence of any."""
        if self.pages < fewest_pages:
            return set()
        return {trait for trait, count in self.traits.items() if is_nearly_all(count, self.pages)}


class Siblings:
    """Counts pages' traits, such as their causes or their types, for each group of siblings."""

    def __init__(self) -> None:
        self._groups: defaultdict[SiblingKey, SiblingGroup] = defaultdict(SiblingGroup)

    def add(self, page: SiblingKey, traits: Iterable[str]) -> None:
        group = self._groups[page]
        group.pages += 1
        group.traits.update(set(traits))

    def group_of(self, page: SiblingKey) -> SiblingGroup:
        """The pages that were added in the same place. The page itself counts only if it was added too."""
        return self._groups.get(page, SiblingGroup())


def sibling_key(site: str, path_key: str) -> SiblingKey:
    """Siblings share a site and a folder. `a/b/index.html` is a page of the folder `a`, as `a/b.html` is.

    Folders that are only numbers count as one, so that the posts of `2024/05/` and `2025/11/` are siblings. Pages with
    a query, such as `item?id=7`, are siblings of those with the same path and the same names of parameters.
    """
    path, _, query = path_key.partition("?")
    if query:
        return site, path, *sorted({parameter.partition("=")[0] for parameter in query.split("&")})
    folder = path[: path.rfind("/") + 1]  # empty only for the home page, which has no siblings
    return site, _NUMBERED_FOLDER.sub("0", folder)
