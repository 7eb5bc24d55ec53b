"""Dates, times and durations as people write them, to XML Schema's forms. What could mean two things gives None."""

import re
from decimal import Decimal

from md2rdf.rdf.terms import XSD, Literal
from md2rdf.rdf.xsd import temporal_datatype

_LONGEST = 60
_DURATION = XSD + "duration"
_MONTH_NAMES = "january february march april may june july august september october november december".split()
_MONTHS = {name[:length]: number for number, name in enumerate(_MONTH_NAMES, 1) for length in (3, 9)} | {"sept": 9}
_CLOCK = re.compile(
    r"T?(?P<hour>[0-9]{1,2})(?::|(?=[0-9]{4}))(?P<minute>[0-9]{2})(?::?(?P<second>[0-9]{2}(?:[.,][0-9]+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:(?P<utc>Z|UTC|GMT)|(?:UTC|GMT)?(?P<offset>[+-][0-9]{2})"
    r"(?::?(?P<offset_minute>[0-9]{2}))?)?",
    re.IGNORECASE,
)
_WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY = "(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = "(?P<year>[0-9]{4})"
_DATES = [
    re.compile(pattern + "(?:(?:T|,? (?:at )?)(?P<clock>.+))?", re.IGNORECASE)
    for pattern in (
        _YEAR + "(?P<mark>[-/.])(?P<month>[0-9]{1,2})(?P=mark)(?P<day>[0-9]{1,2})",
        "(?P<year>(?:19|20)[0-9]{2})(?P<month>[0-9]{2})(?P<day>[0-9]{2})",
        r"(?P<first>[0-9]{1,2})(?P<mark>[-/.])(?P<second>[0-9]{1,2})(?P=mark)" + _YEAR,
        rf"{_WEEKDAY}(?P<name>[a-z]+)\.? {_DAY},? {_YEAR}",
        rf"{_WEEKDAY}{_DAY} (?P<name>[a-z]+)\.?,? {_YEAR}",
    )
]
_DAY_FIRST = frozenset(
    "bg ca cs da de el es et fi fr he hi hr id it ms nb nl nn no pl pt ro ru sk sl sr th tr uk vi "
    "en-gb en-au en-nz en-ie en-in en-sg".split()
)
_MIXED_ORDER = frozenset({"es-us", "es-pr", "es-pa", "fr-ca"})

_AMOUNT = r"[0-9]+(?:[.,][0-9]+)?"
_ISO_DURATION = re.compile(
    rf"P(?:(?P<weeks>{_AMOUNT})W)?(?:(?P<days>{_AMOUNT})D)?"
    rf"(?:T(?:(?P<hours>{_AMOUNT})H)?(?:(?P<minutes>{_AMOUNT})M)?(?:(?P<seconds>{_AMOUNT})S)?)?"
)
_SPOKEN_DURATION = re.compile(
    "".join(
        rf"(?:(?P<{unit}>[0-9]+(?:\.[0-9]{{1,2}})?)\s?(?:{spellings})\.?,?\s?(?:and )?)?"
        for unit, spellings in {
            "weeks": "weeks?",
            "days": "days?",
            "hours": "hours?|hrs?|h",
            "minutes": "minutes?|mins?",
            "seconds": "seconds?|secs?",
        }.items()
    ),
    re.IGNORECASE,
)
_SECONDS = {"weeks": 604800, "days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}


def moment(text: str, language: str | None) -> Literal | None:
    """A date, a date with a time, a time, a month or a year."""
    if len(text) > _LONGEST:
        return None
    form = text if temporal_datatype(text) else _date(text, language) or (_clock(text) if ":" in text else None)
    datatype = temporal_datatype(form) if form else None
    if not form or datatype in (None, _DURATION) or (datatype == XSD + "gYear" and len(form) != 4):
        return _compact_date(text)
    return Literal(form, datatype)


def _compact_date(text: str) -> Literal | None:
    """20250304 is also a legal year, as is a Unix time. Neither is meant as one."""
    form = _date(text, None) if text.isdigit() else None
    return Literal(form, XSD + "date") if form and temporal_datatype(form) else None


def _date(text: str, language: str | None) -> str | None:
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _DATES)), None)
    if not found:
        return None
    parts = found.groupdict()
    if "first" in parts:
        day, month = _day_and_month(int(parts["first"]), int(parts["second"]), language)
    else:
        day, month = (
            int(parts["day"]),
            _MONTHS.get(parts["name"].lower(), 0) if "name" in parts else int(parts["month"]),
        )
    date = f"{parts['year']}-{month:02}-{day:02}"
    if parts["clock"] is None:
        return date
    clock = _clock(parts["clock"])
    return clock and f"{date}T{clock}"


def _day_and_month(first: int, second: int, language: str | None) -> tuple[int, int]:
    """Zeros, which make no date, where the order is unknown."""
    parts = (language or "").lower().split("-")
    regional = "-".join(parts[:2])
    if first > 12 or first == second:
        return first, second
    if second > 12 or regional == "en-us":
        return second, first
    day_first = regional not in _MIXED_ORDER and (regional in _DAY_FIRST or parts[0] in _DAY_FIRST)
    return (first, second) if day_first else (0, 0)


def _clock(text: str) -> str | None:
    if not (found := _CLOCK.fullmatch(text)):
        return None
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + 12 * (found["half"].lower() == "pm")
    zone = "Z" if found["utc"] else f"{found['offset']}:{found['offset_minute'] or '00'}" if found["offset"] else ""
    return f"{hour:02}:{found['minute']}:{(found['second'] or '00').replace(',', '.')}{zone}"


def duration(text: str) -> Literal | None:
    if len(text) > _LONGEST:
        return None
    code = text.upper().replace(" ", "")
    if temporal_datatype(code) == _DURATION:
        return Literal(code, _DURATION)
    found = _ISO_DURATION.fullmatch(code) or _SPOKEN_DURATION.fullmatch(text)
    if not found or not any(found.groups()):
        return None
    total = sum(Decimal(count.replace(",", ".")) * _SECONDS[unit] for unit, count in found.groupdict().items() if count)
    whole, fraction = divmod(int(total * 1000), 1000)
    seconds = f"{whole % 60}.{fraction:03}".rstrip("0").rstrip(".")
    counts = {"H": str(whole // 3600), "M": str(whole // 60 % 60), "S": seconds}
    return Literal("PT" + ("".join(count + unit for unit, count in counts.items() if count != "0") or "0S"), _DURATION)
