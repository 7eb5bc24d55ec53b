"""Dates and times: a date, a date with a time, a time, a month or a year."""

import re
from calendar import monthrange
from datetime import UTC, datetime, timedelta

from md2rdf.rdf.terms import XSD, Literal
from md2rdf.rdf.xsd import temporal_datatype
from md2rdf.values import calendars, clocks
from md2rdf.values.written import LONGEST, Suggestion, Written

_LEAP_YEAR = "([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)"
_MONTH_AND_DAY = "((0[1-9]|1[0-2])-?(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-?(29|30)|(0[13578]|1[02])-?31)"
_WEEK = "W(0[1-9]|[1-4][0-9]|5[0-3])"
_DAY = f"-?([0-9]{{4}}-?({_MONTH_AND_DAY}|{_WEEK}-?[1-7])|{_LEAP_YEAR}-?02-?29)"
_ORDINAL_DAY = "(00[1-9]|0[1-9][0-9]|[12][0-9]{2}|3[0-5][0-9]|36[0-6])"
_COARSE = f"-?[0-9]{{4}}(-(0[1-9]|1[0-2]|{_WEEK}|{_ORDINAL_DAY}))?"

# Pages give a date where a date-time is expected and the reverse, and consumers accept both. HTML allows a space for
# the T.
FORM = f"{_COARSE}|{_DAY}({clocks.ZONE_FORM}|[T ]{clocks.FORM})"
DATE_TIME_FORM = f"{FORM}|T{clocks.FORM}"
TIME_FORM = f"T?{clocks.FORM}"

FURTHEST_ZONE = timedelta(hours=14)
"""How far from UTC a time without a zone may be."""

# In PHP's date("Y-m-dTH:i:sP") the T prints the zone's name.
_ZONE_FOR_T = re.compile("(?<=-[0-9]{2})(?:(UTC|GMT)|[A-Z]{3,4}(?=.*[+-]))([0-9]{2}:[0-9:]+)(?=([+-].*)?$)")
_ZONE_TWICE = re.compile(r"(?<=\+00:00)Z$|(?<=\+0000)Z$|(?<=[+-][0-9]{2}:[0-9]{2})(?<=(.{6}))\1$")
_EXIF_DAY = re.compile("^([0-9]{4}):([0-9]{2}):([0-9]{2})(?= |$)")
_DOT_NET = re.compile(r"\\?/Date\((-?[0-9]{1,13})(?:[+-][0-9]{4})?\)\\?/")
_UNIX_TIME = re.compile("(1[0-9]{9})([0-9]{3})?")
_DAY_OR_LONGER = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")
_WHOLE_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_DAY_AND_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:[0-9]{2}.*")
_TIME_WITH_ZONE = re.compile(r"[T ].*[Z+-]")


def read(written: Written) -> Literal | None:
    if datatype := _datatype(written.text):
        return Literal(written.text, datatype)
    meant = _lenient(written)
    return Literal(meant.text, _datatype(meant.text)) if meant else None


def suggest(written: Written, *, time_only: bool = False) -> Suggestion | None:
    meant = _lenient(written)
    if not meant and (found := _UNIX_TIME.fullmatch(written.text)):
        meant = Suggestion(_since_1970(int(found[1] + (found[2] or "000"))), certain=False)
    return meant if meant and re.fullmatch(TIME_FORM if time_only else FORM, meant.text) else None


def period(text: str, leeway: timedelta) -> tuple[datetime, datetime] | None:
    """The first and last moment that an ISO 8601 text may mean, in UTC. Without a zone, it is `leeway` wider."""
    try:
        if found := _DAY_OR_LONGER.fullmatch(text):
            year, last_month = int(found[1]), int(found[2] or 12)
            start = datetime(year, int(found[2] or 1), int(found[3] or 1))
            end = datetime(year, last_month, int(found[3] or monthrange(year, last_month)[1]), 23, 59, 59)
        elif _DAY_AND_TIME.fullmatch(text):
            start = datetime.fromisoformat(text).replace(second=0, microsecond=0)
            end = start + timedelta(seconds=59)
        else:
            return None
        if start.tzinfo:
            return start.astimezone(UTC), end.astimezone(UTC)
        return start.replace(tzinfo=UTC) - leeway, end.replace(tzinfo=UTC) + leeway
    except (ValueError, OverflowError):
        return None


def starts_with_day(text: str) -> bool:
    """Whether the text begins as an ISO 8601 date does, with a year, a month and a day."""
    return _WHOLE_DAY.match(text) is not None


def has_zone(text: str) -> bool:
    """Whether an ISO 8601 text has a time with a zone."""
    return _TIME_WITH_ZONE.match(text, len("2000-01-01")) is not None


def _datatype(text: str) -> str | None:
    datatype = temporal_datatype(text)
    # 20250304 is also a legal year, as is a Unix time. Neither is meant as one.
    return None if datatype == XSD + "duration" or (datatype == XSD + "gYear" and len(text) != 4) else datatype


def _lenient(written: Written) -> Suggestion | None:
    if len(written.text) > LONGEST:
        return None
    text = _EXIF_DAY.sub(r"\1-\2-\3", written.figures)
    if found := _DOT_NET.fullmatch(text):
        return Suggestion(_since_1970(int(found[1])), certain=True)
    text = _ZONE_FOR_T.sub(lambda found: f"T{found[2]}{'' if found[3] else 'Z'}", _ZONE_TWICE.sub("", text))
    meant = Suggestion(text, certain=True) if _datatype(text) else _day_and_clock(text, written.language)
    return meant if meant and _datatype(meant.text) else None


def _day_and_clock(text: str, language: str | None) -> Suggestion | None:
    clock = clocks.find(text, language)
    if clock and clock.rest in ("", "T", "Uhr"):
        return Suggestion(clock.form, certain=True)
    day = calendars.day_in(clock.rest if clock else text, language)
    return day and Suggestion(f"{day.text}T{clock.form}" if clock else day.text, day.certain)


def _since_1970(milliseconds: int) -> str:
    moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=milliseconds)
    return moment.isoformat(timespec="milliseconds" if moment.microsecond else "seconds").replace("+00:00", "Z")
