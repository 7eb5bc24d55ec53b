"""An item's numbers and dates as typed values, which shapes can compare. The page gives only text."""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import TypeAlias

from md2rdf.rdf.terms import XSD, XSD_DECIMAL, Literal
from md2rdf.validation.names import EARLIEST, LATEST, MONTH_BEFORE, NUMBER

_DECIMAL = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,20})?")
_DAY_OR_LONGER = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")
_CLOCK = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:[0-9]{2}.*")
_ZONE = re.compile(r"[T ].*[Z+-]")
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
        return [Literal(texts[0], XSD_DECIMAL)] if len(texts) == 1 and _DECIMAL.fullmatch(texts[0]) else []
    if not texts or not (period := _whole_period(texts, texts_of)):
        return []
    start, end = period
    moment = {EARLIEST: start, MONTH_BEFORE: max(start, _FIRST_MONTHS_END) - _MONTH, LATEST: end}[reading]
    return [Literal(moment.isoformat(), XSD + "dateTime")]


def _whole_period(texts: list[str], texts_of: TextsOf) -> tuple[datetime, datetime] | None:
    # Times with no zone share one; beside a time with a zone, they may be in any.
    has_zone = any(_ZONE.match(text, 10) for name in _DATES for text in texts_of(name))
    periods = [period for text in texts if (period := _period(text, _FURTHEST_ZONE if has_zone else timedelta()))]
    if len(periods) < len(texts):
        return None
    return min(start for start, _ in periods), max(end for _, end in periods)


def _period(text: str, leeway: timedelta) -> tuple[datetime, datetime] | None:
    """The first and last moment that an ISO 8601 text may mean."""
    try:
        if found := _DAY_OR_LONGER.fullmatch(text):
            year, last_month = int(found[1]), int(found[2] or 12)
            start = datetime(year, int(found[2] or 1), int(found[3] or 1))
            end = datetime(year, last_month, int(found[3] or monthrange(year, last_month)[1]), 23, 59, 59)
        elif _CLOCK.fullmatch(text):
            start = datetime.fromisoformat(text).replace(second=0, microsecond=0)
            end = start + timedelta(seconds=59)
        else:
            return None
        if start.tzinfo:
            return start.astimezone(UTC), end.astimezone(UTC)
        return start.replace(tzinfo=UTC) - leeway, end.replace(tzinfo=UTC) + leeway
    except (ValueError, OverflowError):
        return None
