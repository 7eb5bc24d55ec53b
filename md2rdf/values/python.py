"""Typed literals as Python's own values, and those values as text again."""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, TypeAlias

from md2rdf.rdf.terms import XSD, Literal
from md2rdf.rdf.xsd import INTEGER_TYPES
from md2rdf.values.numbers import plain_number

Value: TypeAlias = str | int | Decimal | bool | date | datetime | timedelta

_FIXED_DURATION = re.compile(
    r"(-?)P(?=.)(?:0+Y)?(?:0+M)?(?:([0-9]+)D)?(?:T(?=.)(?:([0-9]+)H)?(?:([0-9]+)M)?(?:([0-9]+(?:\.[0-9]+)?)S)?)?"
)


def python_value(literal: Literal) -> Value:
    """The literal as a Python value, or its text where Python has none, as for a year or a time of day."""
    value: Value = _converted(literal, _CONVERTERS)
    return value


def query_value(literal: Literal) -> Value | float | time:
    """As `python_value`, but a double, which a query may have computed, is a `float`, and a time of day is a `time`."""
    value: Value | float | time = _converted(literal, _QUERY_CONVERTERS)
    return value


def _converted(literal: Literal, converters: Mapping[str, Callable[[str], Any]]) -> Any:
    convert = converters.get(literal.datatype or "")
    try:
        value = convert(literal.text) if convert else None
    except (ValueError, OverflowError):
        value = None
    return literal.text if value is None else value


def text_of(value: object) -> str:
    """Numbers without an exponent, and dates and durations in ISO 8601."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, date | time):
        return value.isoformat()
    return _duration_text(value) if isinstance(value, timedelta) else str(value)


def _duration_text(duration: timedelta) -> str:
    length = abs(duration)
    minutes, seconds = divmod(length.seconds, 60)
    exact_seconds = Decimal(seconds * 10**6 + length.microseconds).scaleb(-6).normalize()
    parts = ((minutes // 60, "H"), (minutes % 60, "M"), (exact_seconds, "S"))
    clock = "".join(f"{text_of(count)}{unit}" for count, unit in parts if count)
    sign = "-" if duration < timedelta() else ""
    if not length.days:
        return f"{sign}PT{clock or '0S'}"
    return f"{sign}P{length.days}DT{clock}" if clock else f"{sign}P{length.days}D"


def _decimal(text: str) -> Decimal | None:
    number = plain_number(text.removesuffix("."))
    return None if number is None else Decimal(number)


def _date(text: str) -> date:
    return date.fromisoformat(re.sub("(?:Z|[+-][0-9]{2}:[0-9]{2})$", "", text))


def _datetime(text: str) -> datetime:
    if "T24:00:00" in text:
        return datetime.fromisoformat(text.replace("T24", "T00")) + timedelta(days=1)
    return datetime.fromisoformat(text)


def _timedelta(text: str) -> timedelta | None:
    if not (found := _FIXED_DURATION.fullmatch(text)):
        return None
    days, hours, minutes, seconds = (float(count or 0) for count in found.groups()[1:])
    length = timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds)
    return -length if found[1] else length


_CONVERTERS: dict[str, Callable[[str], Value | None]] = {
    **dict.fromkeys(INTEGER_TYPES, int),
    **{XSD + name: _decimal for name in ("decimal", "double", "float")},
    XSD + "boolean": {"true": True, "1": True, "false": False, "0": False}.get,
    XSD + "date": _date,
    XSD + "dateTime": _datetime,
    XSD + "duration": _timedelta,
    XSD + "dayTimeDuration": _timedelta,
}
_QUERY_CONVERTERS: dict[str, Callable[[str], Any]] = {
    **_CONVERTERS,
    XSD + "double": float,
    XSD + "float": float,
    XSD + "time": time.fromisoformat,
}
