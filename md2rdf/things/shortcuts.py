"""The values that sites put in many places. A new one is a function and a row here."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta

from md2rdf.things import places, recipes, steps
from md2rdf.things.breadcrumbs import breadcrumbs
from md2rdf.things.description import Description, Value
from md2rdf.things.offers import gtins_of, number_in, offer_of
from md2rdf.things.salaries import salary_of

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


SHORTCUTS: dict[str, Callable[[Description], Sequence[Value]]] = {
    "price": lambda description: _listed(offer_of(description).price),
    "currency": lambda description: _listed(offer_of(description).currency or salary_of(description).currency),
    "availability": lambda description: _listed(offer_of(description).availability),
    "price_source": lambda description: _listed(offer_of(description).price_source),
    "gtin": gtins_of,
    "breadcrumbs": breadcrumbs,
    "rating": _rating,
    "minutes": _minutes,
    "steps": steps.steps,
    "step_sections": steps.step_sections,
    "servings": recipes.servings,
    "calories": recipes.calories,
    "salary_min": lambda description: _listed(salary_of(description).low),
    "salary_max": lambda description: _listed(salary_of(description).high),
    "salary_unit": lambda description: _listed(salary_of(description).unit),
    "city": places.cities,
    "latitude": lambda description: places.coordinates(description)[:1],
    "longitude": lambda description: places.coordinates(description)[1:],
}
