"""The size of a typed number, date or duration, by which it is sorted and compared. Every digit and year counts."""

import re
from datetime import date
from decimal import Decimal
from enum import IntEnum
from typing import NamedTuple

from md2rdf.rdf.terms import XSD
from md2rdf.rdf.xsd import NUMBER_TYPES

_DAY = 86_400  # seconds
_DAYS_IN_400_YEARS = 146_097
_MONTH = _DAYS_IN_400_YEARS * _DAY // (400 * 12)  # on average
# How many of year, month, day and time of day each datatype has.
DATE_TYPES = {XSD + "gYear": 1, XSD + "gYearMonth": 2, XSD + "date": 3, XSD + "dateTime": 4}
_DURATION_TYPES = frozenset(XSD + name for name in ("duration", "dayTimeDuration", "yearMonthDuration"))

_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*(?:[eE][+-]?[0-9]{1,4})?|INF)")
_DATE = re.compile(
    r"(-?[0-9]{4,12})(?:-([0-9]{2})(?:-([0-9]{2})(?:T([0-9]{2}):([0-9]{2}):([0-9]{2}(?:\.[0-9]+)?))?)?)?"
    r"(?:Z|([+-])([0-9]{2}):([0-9]{2}))?"
)
_DURATION = re.compile(r"(-?)P(?=.)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?")
_DURATION_UNITS = (12 * _MONTH, _MONTH, _DAY, 3600, 60, 1)


class Rank(IntEnum):
    """The kinds of literal, in the order in which they are sorted."""

    NUMBER = 1
    DATE = 2
    DURATION = 3
    TIME = 4
    BOOLEAN = 5
    TEXT = 6


class Measure(NamedTuple):
    rank: Rank
    size: Decimal
    """A number's value, or else seconds."""
    calendar: tuple[int, ...] = ()
    """A date's year, month and day as written, as far as it has them."""
    has_time: bool = False


def measure_of(text: str, datatype: str) -> Measure | None:
    """None for text, and for anything else that has no size."""
    if datatype in NUMBER_TYPES:
        return Measure(Rank.NUMBER, Decimal(text)) if _NUMBER.fullmatch(text) else None
    if datatype in DATE_TYPES:
        return _measure_date(text, DATE_TYPES[datatype])
    if datatype in _DURATION_TYPES and (found := _DURATION.fullmatch(text)):
        seconds = sum(Decimal(n or 0) * unit for n, unit in zip(found.groups()[1:], _DURATION_UNITS, strict=True))
        return Measure(Rank.DURATION, Decimal(-seconds if found[1] else seconds))
    if datatype == XSD + "time" and (on_some_day := _measure_date(f"2000-01-01T{text}", 4)):
        return Measure(Rank.TIME, on_some_day.size)
    return None


def _measure_date(text: str, precision: int) -> Measure | None:
    found = _DATE.fullmatch(text)
    if not found or sum(part is not None for part in found.groups()[:4]) != precision:
        return None
    year, month, day = (int(part or 1) for part in found.groups()[:3])
    hour, minute, second, zone_sign, zone_hours, zone_minutes = found.groups()[3:]
    cycles, year_in_cycle = divmod(year, 400)  # the calendar repeats, and Python's has only the years 1 to 9999
    try:
        days = date(400 + year_in_cycle, month, day).toordinal() + cycles * _DAYS_IN_400_YEARS
    except ValueError:
        return None
    if hour is None:
        # Noon UTC falls after every time written on an earlier day and before every later one, in zones up to ±12:00.
        return Measure(Rank.DATE, Decimal(days * _DAY + _DAY // 2), (year, month, day)[:precision])
    zone = (int(zone_hours) * 60 + int(zone_minutes)) * (-1 if zone_sign == "-" else 1) if zone_sign else 0
    seconds = days * _DAY + (int(hour) * 60 + int(minute) - zone) * 60 + Decimal(second)
    return Measure(Rank.DATE, seconds, (year, month, day), has_time=True)


def date_order(a: Measure | None, b: Measure | None) -> int | None:
    """-1, 0 or 1. None unless both are dates, and for a year or month against a date within it."""
    if not (a and b and a.rank is b.rank is Rank.DATE):
        return None
    if a.has_time and b.has_time:
        return (a.size > b.size) - (a.size < b.size)
    shared = min(len(a.calendar), len(b.calendar))
    order = (a.calendar[:shared] > b.calendar[:shared]) - (a.calendar[:shared] < b.calendar[:shared])
    return order if order or a.calendar == b.calendar else None
