"""The values that sites put in many places. A new one is a function and a row here."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta

from md2rdf.things.description import Description, Value
from md2rdf.things.offers import number_in, offer_of

_COUNT = re.compile("[1-9]")


def _listed(value: Value | None) -> list[Value]:
    return [] if value is None else [value]


def _rating(description: Description) -> list[Value]:
    ratings = [description] if description.is_a("AggregateRating") else description.things("aggregateRating")
    return _listed(number_in(value for rating in filter(_has_votes, ratings) for value in rating.values("ratingValue")))


def _has_votes(rating: Description) -> bool:
    """Templates write a rating of 0 from 0 votes for what nobody has rated."""
    counts = [*rating.values("ratingCount"), *rating.values("reviewCount")]
    return not counts or any(counts) or any(rating.values("ratingValue"))


def _minutes(description: Description) -> list[Value]:
    """Templates write a time of zero where they have none."""

    def time(name: str) -> timedelta:
        times = (value for value in description.values(name) if isinstance(value, timedelta))
        return next((each for each in times if each > timedelta()), timedelta())

    seconds = time("totalTime").total_seconds()
    parts = ("prepTime", "cookTime")
    # With one part that cannot be read, the sum would be too small.
    if not seconds and not any(
        _COUNT.search(text) for name in parts if not time(name) for text in description.texts(name)
    ):
        seconds = sum(time(name).total_seconds() for name in parts)
    seconds = seconds or time("duration").total_seconds()
    return [int(seconds / 60 + 0.5)] if seconds else []


def _steps(description: Description) -> list[Value]:
    given = description.values("recipeInstructions") or description.values("step")
    if len(given) == 1 and isinstance(given[0], str):  # one block of text has a step on each line
        return [line for line in given[0].split("\n") if line.strip()]
    steps: list[Value] = []
    pending, entered = list(reversed(given)), set()
    while pending:
        each = pending.pop()
        if isinstance(each, str):
            steps.append(each)
        elif isinstance(each, Description):
            parts = each.values("itemListElement") or each.values("step") or each.values("item")
            if not parts or (each.is_a("HowToStep") and each.texts("text")):
                steps += each.texts("text") or each.texts("description") or each.texts("name")
            elif each not in entered:
                entered.add(each)
                pending += reversed(parts)
    return steps


SHORTCUTS: dict[str, Callable[[Description], Sequence[Value]]] = {
    "price": lambda description: _listed(offer_of(description).price),
    "currency": lambda description: _listed(offer_of(description).currency),
    "availability": lambda description: _listed(offer_of(description).availability),
    "rating": _rating,
    "minutes": _minutes,
    "steps": _steps,
}
