"""The error for a name that is not known."""

from collections.abc import Iterable
from difflib import get_close_matches

from md2rdf.core.errors import UsageError


def unknown_name(problem: str, name: str, known: Iterable[str], otherwise: str) -> UsageError:
    """It names the nearest right one, or else says `otherwise`."""
    by_case = {each.lower(): each for each in known}
    nearest = get_close_matches(name.lower()[:100], by_case, n=1)
    advice = f"did you mean {by_case[nearest[0]]!r}?" if nearest else otherwise
    return UsageError(f"{problem} {name!r}; {advice}")
