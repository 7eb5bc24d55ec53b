"""An item's numbers and dates as typed values, which shapes can compare. The page gives only text."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import TypeAlias

from md2rdf.rdf.terms import XSD, Literal
from md2rdf.validation.names import EARLIEST, LATEST, MONTH_BEFORE, NUMBER
from md2rdf.values import dates, numbers

DEFAULT_SCALE = {"worstRating": "1", "bestRating": "5"}
_FURTHEST_ZONE = timedelta(hours=14)
_MONTH = timedelta(days=30)
_FIRST_MONTHS_END = datetime.min.replace(tzinfo=UTC) + _MONTH
_DATES = "startDate endDate dateCreated datePublished dateModified datePosted validFrom validThrough".split()

TextsOf: TypeAlias = Callable[[str], list[str]]
"""Gives an item's texts for a property."""


def values(predicate: str, texts_of: TextsOf) -> list[Literal]:
    """For a predicate such as `urn:md2rdf:number:ratingValue`."""
    name = predicate.rpartition(":")[2]
    reading = predicate.removesuffix(name)
    texts = texts_of(name)
    if reading == NUMBER:
        texts = texts or [DEFAULT_SCALE.get(name, "")]
        # Of several, there is no telling which goes with which.
        return [number] if len(texts) == 1 and (number := numbers.strict_decimal(texts[0])) else []
    if not texts or not (period := _whole_period(texts, texts_of)):
        return []
    start, end = period
    moment = {EARLIEST: start, MONTH_BEFORE: max(start, _FIRST_MONTHS_END) - _MONTH, LATEST: end}[reading]
    return [Literal(moment.isoformat(), XSD + "dateTime")]


def _whole_period(texts: list[str], texts_of: TextsOf) -> tuple[datetime, datetime] | None:
    # Times with no zone share one; beside a time with a zone, they may be in any.
    has_zone = any(dates.has_zone(text) for name in _DATES for text in texts_of(name))
    periods = [period for text in texts if (period := dates.period(text, _FURTHEST_ZONE if has_zone else timedelta()))]
    if len(periods) < len(texts):
        return None
    return min(start for start, _ in periods), max(end for _, end in periods)
