"""Whether a literal's text is legal for its XML Schema datatype.

rdflib takes whatever Python can read, such as a date for a date-time or `1_000` for an integer, and reads no `gYear`.
"""

import re
from calendar import monthrange
from decimal import Decimal
from math import inf

from md2rdf.rdf.terms import RDF, XSD, Literal

_YEAR = "(?P<year>-?(?:[1-9][0-9]{3,}|0[0-9]{3}))"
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
_LEAP_YEAR = "2000"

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


def datatype_of(literal: Literal) -> str:
    return RDF + "langString" if literal.language else literal.datatype or XSD + "string"


def is_well_formed(text: str, datatype: str) -> bool:
    """Any text is legal for a datatype that is not listed here."""
    name = datatype.removeprefix(XSD)
    if name not in _FORMS:
        return True
    if not (found := re.fullmatch(_FORMS[name], text)):
        return False
    if name in _INTEGER_RANGES:
        least, most = _INTEGER_RANGES[name]
        return least <= Decimal(text) <= most  # int() refuses thousands of digits
    parts = found.groupdict()
    if "month" in parts and "day" in parts:
        year = int(parts.get("year", _LEAP_YEAR)[-4:])  # Its last four digits decide whether it is a leap year.
        return int(parts["day"]) <= monthrange(year, int(parts["month"]))[1]
    return True
