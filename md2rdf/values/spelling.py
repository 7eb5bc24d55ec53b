"""Finds the known name that a misspelt one was meant for. Every "did you mean" comes from here."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from urllib.parse import unquote

from md2rdf.core.errors import UsageError
from md2rdf.values.written import Suggestion

MOST_SEARCHES = 200
"""The limit for one page. A search takes milliseconds, and a page with more unknown names has another problem."""

_LONGEST_NAME = 50


class SearchBudget:
    """Counts the unknown names of one page for which a near name is searched."""

    def __init__(self) -> None:
        self._names: set[str] = set()

    def allows(self, name: str) -> bool:
        if len(self._names) < MOST_SEARCHES:
            self._names.add(name)
        return name in self._names


def squashed(name: str) -> str:
    """The name without letter case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]", "", name).lower()


_squashed_known_name = lru_cache(maxsize=8192)(squashed)


def nearest(name: str, known: Iterable[str]) -> tuple[str, ...]:
    """The known names that are the fewest edits away, if that is few enough for a name of this length.

    Where known names differ only in case, as Review and review do, one that starts in the case of `name` is first.
    """
    wanted = squashed(unquote(name[: _LONGEST_NAME * 3]))
    allowed = 1 + (len(wanted) >= 7) + (len(wanted) >= 13)
    spellings: dict[str, list[str]] = {}
    for each in known:
        if abs(len(key := _squashed_known_name(each)) - len(wanted)) <= allowed:
            spellings.setdefault(key, []).append(each)

    def by_case(key: str) -> list[str]:
        return sorted(spellings[key], key=lambda each: (each[:1].isupper() != name[:1].isupper(), each))

    if wanted in spellings:
        return tuple(by_case(wanted))
    if len(wanted) > _LONGEST_NAME:
        return ()
    letters = set(wanted)
    reachable = [key for key in spellings if len(letters.difference(key)) <= allowed]  # an edit removes one at most
    distances = {key: _distance(wanted, key) for key in get_close_matches(wanted, reachable, n=8, cutoff=0.66)}
    distances = {key: count + (count > 1 and key[0] != wanted[0]) for key, count in distances.items()}
    least = min([allowed, *distances.values()])
    return tuple(by_case(key)[0] for key, distance in distances.items() if distance == least)


def corrections(name: str, known: Iterable[str]) -> tuple[Suggestion, ...]:
    """The nearest names. One is certain if it is the only one, and differs only by case or by one typo."""
    near, written = nearest(name, known), squashed(name)
    return tuple(
        Suggestion(each, len(near) == 1 and (written == squashed(each) or _is_typo(written, squashed(each))))
        for each in near
    )


def did_you_mean(*names: str) -> str:
    return f"did you mean {' or '.join(names)}?"


def unknown_name(problem: str, name: str, known: Iterable[str], otherwise: str) -> UsageError:
    """The error for a name that the user mistyped. It suggests the nearest known name, or else says `otherwise`."""
    meant = nearest(name, known)
    return UsageError(f"{problem} {name!r}; {did_you_mean(repr(meant[0])) if meant else otherwise}")


def _is_typo(written: str, meant: str) -> bool:
    """One edit, in a word too long for that to make another word: `site` is no typo for `size`."""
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
