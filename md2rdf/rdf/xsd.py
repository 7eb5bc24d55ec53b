"""XML Schema's datatypes: whether a text is legal for one, and of which one a text is a legal form.

rdflib takes whatever Python can read, such as a date for a date-time or `1_000` for an integer, and reads no `gYear`.
"""

import re
from decimal import Decimal
from functools import cache
from math import inf

from md2rdf.rdf.terms import XSD, XSD_DOUBLE, XSD_INTEGER

NUMBER_TYPES = frozenset(XSD + name for name in ("integer", "decimal", "double", "float"))

_YEAR = "-?(?P<year>[0-9]{4}|[1-9][0-9]{4,})"
_MONTH = "(?P<month>0[1-9]|1[0-2])"
_DAY = "(?P<day>0[1-9]|[12][0-9]|3[01])"
_DATE = f"{_YEAR}-{_MONTH}-{_DAY}"
_TIME = r"(?:(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?|24:00:00(?:\.0+)?)"
_ZONE = "(?:Z|[+-](?:(?:0[0-9]|1[0-3]):[0-5][0-9]|14:00))"
_YEARS_AND_MONTHS = "(?:[0-9]+Y)?(?:[0-9]+M)?"
_DAYS_AND_TIME = r"(?:[0-9]+D)?(?:T(?=.)(?:[0-9]+H)?(?:[0-9]+M)?(?:[0-9]+(?:\.[0-9]+)?S)?)?"
_DECIMAL = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
_FLOAT = f"{_DECIMAL}(?:[Ee][+-]?[0-9]+)?|[+-]?INF|NaN"
_BASE64 = "[A-Za-z0-9+/] ?"

_INTEGER_RANGES: dict[str, tuple[float, float]] = {
    "integer": (-inf, inf),
    "positiveInteger": (1, inf),
    "nonNegativeInteger": (0, inf),
    "nonPositiveInteger": (-inf, 0),
    "negativeInteger": (-inf, -1),
    "long": (-(2**63), 2**63 - 1),
    "int": (-(2**31), 2**31 - 1),
    "short": (-(2**15), 2**15 - 1),
    "byte": (-(2**7), 2**7 - 1),
    "unsignedLong": (0, 2**64 - 1),
    "unsignedInt": (0, 2**32 - 1),
    "unsignedShort": (0, 2**16 - 1),
    "unsignedByte": (0, 2**8 - 1),
}
INTEGER_TYPES = frozenset(XSD + name for name in _INTEGER_RANGES)
_FORMS = {
    **dict.fromkeys(_INTEGER_RANGES, "[+-]?[0-9]+"),
    "decimal": _DECIMAL,
    "float": _FLOAT,
    "double": _FLOAT,
    "boolean": "true|false|1|0",
    "date": f"{_DATE}{_ZONE}?",
    "time": f"{_TIME}{_ZONE}?",
    "dateTime": f"{_DATE}T{_TIME}{_ZONE}?",
    "dateTimeStamp": f"{_DATE}T{_TIME}{_ZONE}",
    "gYear": f"{_YEAR}{_ZONE}?",
    "gYearMonth": f"{_YEAR}-{_MONTH}{_ZONE}?",
    "gMonth": f"--{_MONTH}{_ZONE}?",
    "gMonthDay": f"--{_MONTH}-{_DAY}{_ZONE}?",
    "gDay": f"---{_DAY}{_ZONE}?",
    "duration": f"-?P(?=.){_YEARS_AND_MONTHS}{_DAYS_AND_TIME}",
    "yearMonthDuration": f"-?P(?=.){_YEARS_AND_MONTHS}",
    "dayTimeDuration": f"-?P(?=.){_DAYS_AND_TIME}",
    "hexBinary": "(?:[0-9A-Fa-f]{2})*",
    "base64Binary": f"(?:(?:{_BASE64}){{4}})*(?:(?:{_BASE64}){{3}}=|(?:{_BASE64}){{2}}= ?=)?",
    "language": "[A-Za-z]{1,8}(?:-[A-Za-z0-9]{1,8})*",
    "normalizedString": r"[^\t\n\r]*",
    "token": r"(?:[^ \t\n\r]+(?: [^ \t\n\r]+)*)?",
}
_TEMPORAL = ("dateTime", "date", "duration", "time", "gYearMonth", "gYear")
_LONGEST_YEAR = 9  # digits; a longer number, such as a Unix time, is not meant as a year


def is_well_formed(text: str, datatype: str) -> bool:
    """Any text is legal for a datatype that is not listed here."""
    name = datatype.removeprefix(XSD)
    if name not in _FORMS:
        return True
    if not (found := _pattern(name).fullmatch(text)):
        return False
    if name in _INTEGER_RANGES:
        least, most = _INTEGER_RANGES[name]
        return least <= Decimal(text) <= most  # int() refuses thousands of digits
    return _has_real_day(found.groupdict())


def temporal_datatype(text: str) -> str | None:
    for name in _TEMPORAL:
        if found := _pattern(name).fullmatch(text):
            parts = found.groupdict()
            return XSD + name if len(parts.get("year", "")) <= _LONGEST_YEAR and _has_real_day(parts) else None
    return None


def numeric_datatype(text: str) -> str | None:
    if _pattern("integer").fullmatch(text):
        return XSD_INTEGER
    return XSD_DOUBLE if _pattern("double").fullmatch(text) else None


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(_FORMS[name])


def _has_real_day(parts: dict[str, str]) -> bool:
    """False for a day that its month lacks. Without a year, February has 29."""
    if "month" not in parts or "day" not in parts:
        return True
    month, day = int(parts["month"]), int(parts["day"])
    if month == 2:
        year = int(parts.get("year", "2000")[-4:])  # Its last four digits decide whether it is a leap year.
        return day <= 28 + (year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))
    return day <= 30 or month not in (4, 6, 9, 11)
