"""What a job pays. Only `baseSalary` counts, since `estimatedSalary` is a guess and not the employer's offer."""

import re
from decimal import Decimal
from typing import NamedTuple

from md2rdf.things.description import Description, Value, first_text
from md2rdf.values import numbers, prices
from md2rdf.values.python import text_of
from md2rdf.values.written import LONGEST, Written

# Google's names for the periods, with the words, UN/CEFACT codes and durations that sites write for them.
_PERIODS = {
    "HOUR": "hour(?:ly)?|hr|hur|pt1h",
    "DAY": "day|daily|p1d",
    "WEEK": "week(?:ly)?|wk|wee|p1w|p7d",
    "MONTH": "month(?:ly)?|mo|mon|p1m",
    "YEAR": r"year(?:ly)?|yr|annum|annual(?:ly)?|ann|p\.?a\.?|p1y",
}
_PERIOD = re.compile(
    r"(?:^|[ /])(?:(?:per|an?)[ _])?(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _PERIODS.items()) + ")$",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(?P<low>.*[^ ]) ?(?:[-–—~]| to ) ?(?P<high>.+)")
_AT_LEAST = re.compile(r"from (.+)|(.+)\+", re.IGNORECASE)
_AT_MOST = re.compile(r"up to (.+)", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d) ?k\b", re.IGNORECASE)


class Salary(NamedTuple):
    low: Decimal | None = None
    high: Decimal | None = None
    unit: str | None = None
    currency: str | None = None


def salary_of(job: Description) -> Salary:
    """A single figure is both the low and the high end."""
    for value in job.values("baseSalary"):
        currency = _currency(value, job)
        if isinstance(value, Description):
            low, high, unit, _ = _of_thing(value, currency)
        else:
            low, high, unit, _ = _of_text(text_of(value), None, currency)
        if (low or high) and not (low and high and low > high):
            return Salary(low, high, unit, currency)
    return Salary()


def _currency(salary: Value, job: Description) -> str | None:
    holders = [*salary.things("value"), salary] if isinstance(salary, Description) else []
    return first_text(holders, "currency", "priceCurrency") or first_text([job], "salaryCurrency") or None


def _of_thing(amount: Description, currency: str | None) -> Salary:
    holders = [*amount.things("value"), amount]
    unit = _unit(first_text(holders, "unitText", "unitCode", "duration"))
    at_least, at_most = first_text(holders, "minValue", "minPrice"), first_text(holders, "maxValue", "maxPrice")
    if at_least or at_most:
        return Salary(_figure(at_least, unit, currency), _figure(at_most, unit, currency), unit)
    return _of_text(first_text(holders, "value", "price"), unit, currency)


def _unit(text: str) -> str | None:
    """A period that is not one of the five stays as it was written."""
    found = _PERIOD.fullmatch(text)
    return found.lastgroup if found else text or None


def _of_text(text: str, unit: str | None, currency: str | None) -> Salary:
    """Reads a number, or a text such as "£30k - £35k per annum"."""
    if len(text) > LONGEST:
        return Salary()
    if period := _PERIOD.search(text):
        text, unit = text[: period.start()].rstrip(" /"), period.lastgroup
    if found := _AT_LEAST.fullmatch(text):
        return Salary(_figure(found[1] or found[2], unit, currency), None, unit)
    if found := _AT_MOST.fullmatch(text):
        return Salary(None, _figure(found[1], unit, currency), unit)
    ends = found.groups() if (found := _RANGE.fullmatch(text)) else (text, text)
    low, high = (_figure(end, unit, currency) for end in ends)
    if low and low < 1000 and _THOUSANDS.search(ends[1]) and not _THOUSANDS.search(ends[0]):  # as in 50-70k
        low *= 1000
    return Salary(low, high, unit) if low and high else Salary()


def _figure(written: str, unit: str | None, currency: str | None) -> Decimal | None:
    text, thousands = _THOUSANDS.subn("", written)
    if not (price := prices.read(Written(text, "en")) or prices.read(Written(text, "de"))):
        return None
    figure = Decimal(price.text) * (1000 if thousands else 1)
    # 45.000 a year is forty-five thousand. For a shorter period it may be either, and so is not read.
    if not thousands and numbers.ambiguous_mark(price.text) and currency not in prices.WITH_THOUSANDTHS:
        return Decimal(price.text.replace(".", "")) if unit in ("YEAR", "MONTH") else None
    return figure if figure > 0 else None
