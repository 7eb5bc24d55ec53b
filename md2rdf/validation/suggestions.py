"""What the author probably meant to write."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import cache, lru_cache
from urllib.parse import unquote

from md2rdf.clean import numbers, times
from md2rdf.clean.ranges import range_of, squashed
from md2rdf.core.findings import Rule
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.rules.values import (
    BAD_BOOLEAN,
    BAD_CURRENCY,
    BAD_DATE,
    BAD_DURATION,
    BAD_NUMBER,
    BAD_PRICE,
    DECIMAL_COMMA,
)
from md2rdf.vocab.context import SCHEMA, term_name
from md2rdf.vocab.currencies import CURRENCY_CODES
from md2rdf.vocab.schemaorg import vocabulary

_LONGEST_NAME = 50
_CURRENCY_SIGNS = {
    "€": "EUR",
    "EURO": "EUR",
    "£": "GBP",
    "US$": "USD",
    "₹": "INR",
    "₽": "RUB",
    "R$": "BRL",
    "ZŁ": "PLN",
}
_BOOLEANS = {"yes": "true", "y": "true", "no": "false", "n": "false"}


def type_meant(name: str) -> str | None:
    return next(iter(_near(name, "type")), None)


def property_meant(name: str, types: Collection[str]) -> str | None:
    """Of equally near names, one that the item's types expect."""
    known = vocabulary()
    above = {ancestor for kind in types if kind in known.parents for ancestor in known.ancestors(kind)}
    return min(_near(name, "property"), key=lambda near: above.isdisjoint(known.domains[near]), default=None)


def value_meant(rule: Rule, predicate: str, text: str, language: str | None) -> str | None:
    if rule in (BAD_DATE, BAD_DURATION):
        found = times.moment(text, language) if rule is BAD_DATE else times.duration(text)
        found = found or (times.duration(text[2:]) if text.startswith("PT") else None)
        return found.text if found else None
    if rule is BAD_PRICE:
        return numbers.amount(text, language)
    if rule in (BAD_NUMBER, DECIMAL_COMMA):
        return numbers.local_number(text, language)
    if rule is BAD_CURRENCY:
        return text.upper() if text.upper() in CURRENCY_CODES else _CURRENCY_SIGNS.get(text.upper())
    if rule is BAD_BOOLEAN:
        return _BOOLEANS.get(text.lower())
    if rule is BAD_URL:
        return f"https://{text}" if text.startswith("www.") and " " not in text else None
    expected = range_of(predicate)
    members, name = expected.members if expected else {}, term_name(text) or text
    part = squashed(name)  # "new" for NewCondition
    longer = [member for key, member in members.items() if key.startswith(part) or key.endswith(part)]
    nearest = _nearest(name, members) or (longer if len(longer) == 1 else ())
    return SCHEMA + nearest[0] if nearest else None


@lru_cache(maxsize=1024)
def _near(name: str, what: str) -> tuple[str, ...]:
    return _nearest(name, _squashed_names(what))


@cache
def _squashed_names(what: str) -> dict[str, str]:
    return {squashed(name): name for name in (vocabulary().parents if what == "type" else vocabulary().domains)}


def _nearest(name: str, names: dict[str, str]) -> tuple[str, ...]:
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
