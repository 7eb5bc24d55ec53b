"""Reads a calendar day that is written in digits or in words, in the page's language or in English."""

import re
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from md2rdf.values import locales
from md2rdf.values.written import Suggestion

_MONTHS = "january february march april may june july august september october november december".split()
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
# What stands between the parts of a date, or between the date and its time, in the commoner languages.
_FILLERS = frozenset(
    "t at on of the de del dels le a las as alle ore il am um uhr den der d m kl klo om uur r roku o godz v gada "
    "г года в р року о год godine године ngay luc pukul saat h hs hrs".split()
)
_YEAR, _MONTH, _DAY = "(?P<year>[0-9]{4})", "(?P<month>[0-9]{1,2})", "(?P<day>[0-9]{1,2})"
_NUMERIC_DATES = (
    rf"{_YEAR}(?P<mark>[-/]|\. ?){_MONTH}(?P=mark){_DAY}",
    rf"(?P<first>[0-9]{{1,2}})(?P<mark>[-/]|\. ?)(?P<second>[0-9]{{1,2}})(?P=mark){_YEAR}",
    "(?P<year>(?:19|20)[0-9]{2})(?P<month>[0-9]{2})(?P<day>[0-9]{2})",
    rf"{_YEAR} ?[年년] ?{_MONTH} ?[月월] ?{_DAY} ?[日일]",
    f"{_DAY} (?:tháng|thg) {_MONTH},? (?:năm )?{_YEAR}",
)
_EAST_ASIAN_MONTH = re.compile(f"{_YEAR} ?[年년] ?{_MONTH} ?[月월]")
_AFFIX = re.compile(r"(?<=[0-9])(?:st|nd|rd|th|er|º|°|-?го)(?!\w)|\bd['’]|(?<=[0-9] )ב", re.IGNORECASE)
_TOKEN = re.compile(r"[0-9]+|[^\s0-9,.:/()|@·•–—-]+")


class _CalendarNames(NamedTuple):
    months: dict[str, int]
    weekdays: dict[str, int]


def day_in(text: str, language: str | None) -> Suggestion | None:
    """The day that the whole text names, perhaps with a weekday and filler words. "May 2024" gives a month."""
    if month := _EAST_ASIAN_MONTH.fullmatch(text):
        return Suggestion(f"{month['year']}-{int(month['month']):02}", certain=True)
    found = next(filter(None, (pattern.search(text) for pattern in _numeric_date_patterns())), None)
    rest = f"{text[: found.start()]} {text[found.end() :]}" if found else _AFFIX.sub(" ", text)
    tokens = _tokens(rest)
    # Templates print English whatever the page's language is.
    for tag in (language, None) if tokens else (None,):
        day = _from_numeric_date(found, tokens, _names(tag), language) if found else _from_words(tokens, _names(tag))
        if day:
            return day
    return None


@cache
def _numeric_date_patterns() -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<![0-9]){pattern}(?![0-9])") for pattern in _NUMERIC_DATES]


def _tokens(text: str) -> list[str]:
    return [word for word in map(locales.folded, _TOKEN.findall(text)) if word not in _FILLERS]


def _from_numeric_date(
    found: re.Match[str], words: list[str], names: _CalendarNames, language: str | None
) -> Suggestion | None:
    parts, year = found.groupdict(), int(found["year"])
    if words and "".join(words) not in names.weekdays:
        return None
    weekday = names.weekdays.get("".join(words))
    if 1300 <= year < 1500:  # a current year of the Persian or Islamic calendar
        return None
    if "month" in parts:
        return _day_if_valid(_date(year, int(parts["month"]), int(parts["day"])), weekday)
    first, second = int(parts["first"]), int(parts["second"])
    day_first, month_first = _date(year, second, first), _date(year, first, second)
    if not day_first or not month_first or first == second:
        return _day_if_valid(day_first or month_first, weekday)
    if weekday is not None and day_first.weekday() != month_first.weekday():
        return next(
            (Suggestion(str(day), certain=True) for day in (day_first, month_first) if day.weekday() == weekday), None
        )
    order = locales.puts_day_first(language)
    if order is None or (not order and parts["mark"][0] == "."):
        return None
    # Pages misstate their language, so the order is a guess. With dots it is certain, since nobody writes those month
    # first.
    return Suggestion(str(day_first if order else month_first), certain=parts["mark"][0] == ".")


def _from_words(tokens: list[str], names: _CalendarNames) -> Suggestion | None:
    figures = [token for token in tokens if token.isascii() and token.isdigit()]
    words = [token for token in tokens if token not in figures]
    years = [int(figure) for figure in figures if len(figure) == 4]
    days = [int(figure) for figure in figures if len(figure) <= 2]
    if len(years) != 1 or len(days) > 1 or len(figures) != len(days) + 1:
        return None
    if (month := names.months.get("".join(words))) and not days:
        return Suggestion(f"{years[0]:04}-{month:02}", certain=True) if _date(years[0], month, 1) else None
    # A weekday comes first or last, and in Spanish "mar" may be either it or the month.
    splits = [(words[:at], words[at:]) for at in range(len(words) + 1)]
    for weekday, name in [*splits, *((after, before) for before, after in splits)]:
        month = names.months.get("".join(name))
        if month and days and (not weekday or "".join(weekday) in names.weekdays):
            return _day_if_valid(_date(years[0], month, days[0]), names.weekdays.get("".join(weekday)))
    return None


def _date(year: int, month: int, day: int) -> date | None:
    if 2400 <= year < 2700:  # a current year of the Buddhist calendar
        return None
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _day_if_valid(day: date | None, weekday: int | None) -> Suggestion | None:
    return Suggestion(str(day), certain=weekday in (None, day.weekday())) if day else None


@lru_cache(maxsize=64)
def _names(language: str | None) -> _CalendarNames:
    if not (found := locales.cldr_locales(language)):
        months = {name[:length]: number for number, name in enumerate(_MONTHS, 1) for length in (3, 9)} | {"sept": 9}
        return _CalendarNames(
            months, {name[:length]: day for day, name in enumerate(_WEEKDAYS) for length in (3, 4, 5, 9)}
        )
    names = _CalendarNames({}, {})
    for locale in found:
        for table, known in ((locale.months, names.months), (locale.days, names.weekdays)):
            for context in ("format", "stand-alone"):
                for width in ("wide", "abbreviated"):
                    known.update({"".join(_tokens(name)): number for number, name in table[context][width].items()})
            known.pop("", None)
    if locales.primary(language) in ("sr", "bs"):
        names.months.update({_serbian_genitive(name): number for name, number in names.months.items()})
    return names


def _serbian_genitive(month: str) -> str:
    """Sentences write "4. septembra", and CLDR has only "septembar"."""
    ending = "a" if month.isascii() else "а"
    return re.sub("(?<=b)a(?=r$)|(?<=б)а(?=р$)", "", month) + ending
