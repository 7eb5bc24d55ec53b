"""Finds the XML Schema datatype, such as `xsd:date`, of which a text is a legal form."""

import re
from functools import cache

from md2rdf.rdf.terms import XSD, XSD_DOUBLE, XSD_INTEGER

_YEAR = "-?(?P<year>[0-9]{4}|[1-9][0-9]{4,8})"
_MONTH = "(?P<month>0[1-9]|1[0-2])"
_DATE = f"{_YEAR}-{_MONTH}-(?P<day>0[1-9]|[12][0-9]|3[01])"
_TIME = r"(?:(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?|24:00:00(?:\.0+)?)"
_ZONE = "(?:Z|[+-](?:(?:0[0-9]|1[0-3]):[0-5][0-9]|14:00))?"
_DURATION = r"-?P(?=.)(?:[0-9]+Y)?(?:[0-9]+M)?(?:[0-9]+D)?(?:T(?=.)(?:[0-9]+H)?(?:[0-9]+M)?(?:[0-9]+(?:\.[0-9]+)?S)?)?"
_TEMPORAL = {
    "dateTime": f"{_DATE}T{_TIME}{_ZONE}",
    "date": _DATE + _ZONE,
    "duration": _DURATION,
    "time": _TIME + _ZONE,
    "gYearMonth": f"{_YEAR}-{_MONTH}{_ZONE}",
    "gYear": _YEAR + _ZONE,
}
_INTEGER = re.compile("[+-]?[0-9]+")
_DOUBLE = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|[+-]?INF|NaN")


def temporal_datatype(text: str) -> str | None:
    for datatype, pattern in _temporal_patterns():
        if found := pattern.fullmatch(text):
            is_real = "day" not in pattern.groupindex or _is_real_day(*map(int, found.group("year", "month", "day")))
            return datatype if is_real else None
    return None


@cache
def _temporal_patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [(XSD + name, re.compile(pattern)) for name, pattern in _TEMPORAL.items()]


def numeric_datatype(text: str) -> str | None:
    if _INTEGER.fullmatch(text):
        return XSD_INTEGER
    return XSD_DOUBLE if _DOUBLE.fullmatch(text) else None


def _is_real_day(year: int, month: int, day: int) -> bool:
    if month == 2:
        return day <= 28 + (year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))
    return day <= 30 or month not in (4, 6, 9, 11)
