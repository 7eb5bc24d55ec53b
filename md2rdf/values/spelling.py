"""Which known name a misspelt one is nearest to."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from urllib.parse import unquote

from md2rdf.core.errors import UsageError

_LONGEST_NAME = 50


def squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def nearest(name: str, names: dict[str, str]) -> tuple[str, ...]:
    """The names at the least distance, where that is small. `names` maps squashed forms to real ones."""
    wanted = squashed(unquote(name[: _LONGEST_NAME * 3]))
    if wanted in names:
        return (names[wanted],)
    if len(wanted) > _LONGEST_NAME:
        return ()
    allowed = 1 + (len(wanted) >= 7) + (len(wanted) >= 13)
    similar = [each for each in names if abs(len(each) - len(wanted)) <= allowed]
    distances = {each: _distance(wanted, each) for each in get_close_matches(wanted, similar, n=8, cutoff=0.66)}
    distances = {each: count + (count > 1 and each[0] != wanted[0]) for each, count in distances.items()}
    least = min([allowed, *distances.values()])
    return tuple(names[each] for each, distance in distances.items() if distance == least)


def unknown_name(problem: str, name: str, known: Iterable[str], otherwise: str) -> UsageError:
    """The error for a name that the user mistyped. It suggests the nearest known name, or else says `otherwise`."""
    meant = nearest(name, {squashed(each): each for each in known})
    advice = f"did you mean {meant[0]!r}?" if meant else otherwise
    return UsageError(f"{problem} {name!r}; {advice}")


def _distance(one: str, other: str) -> int:
    """Edits from one to the other, where swapping two neighbours counts as one."""
    rows = [list(range(len(other) + 1))]
    for i, left in enumerate(one, 1):
        row = [i]
        for j, right in enumerate(other, 1):
            cost = min(row[j - 1] + 1, rows[-1][j] + 1, rows[-1][j - 1] + (left != right))
            swapped = i > 1 and j > 1 and left == other[j - 2] and right == one[i - 2]
            row.append(min(cost, rows[-2][j - 2] + 1) if swapped else cost)
        rows.append(row)
    return rows[-1][-1]
