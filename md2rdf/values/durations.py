"""Durations: ISO 8601's, common mistakes in those, and words such as "1 hr 30 mins" in the page's language."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from md2rdf.rdf.terms import XSD, Literal
from md2rdf.rdf.xsd import temporal_datatype
from md2rdf.values import locales
from md2rdf.values.ordering import measure_of
from md2rdf.values.written import LONGEST, Suggestion, Written

_AMOUNT = "[0-9]+([.,][0-9]+)?"
_YEARS, _MONTHS, _WEEKS, _DAYS, _HOURS, _MINUTES, _SECONDS = (f"{_AMOUNT}{unit}" for unit in "YMWDHMS")
_TIME_PART = f"T({_HOURS}({_MINUTES})?({_SECONDS})?|{_MINUTES}({_SECONDS})?|{_SECONDS})"
_DATE_PART = f"({_YEARS}({_MONTHS})?({_WEEKS})?({_DAYS})?|{_MONTHS}({_WEEKS})?({_DAYS})?|{_WEEKS}({_DAYS})?|{_DAYS})"
FORM = f"-?P({_DATE_PART}({_TIME_PART})?|{_TIME_PART})"

_DURATION = XSD + "duration"
_LENGTHS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
_ENGLISH = {
    "week": "w wk wks week weeks",
    "day": "d day days",
    "hour": "h hr hrs hour hours",
    "minute": "m mn min mins minute minutes",
    "second": "s sec secs second seconds",
}
_ENGLISH_UNITS = {word: _LENGTHS[unit] for unit, words in _ENGLISH.items() for word in words.split()}
_PART = re.compile(
    r"(?:(?P<whole>[0-9]+ ?)??(?P<fraction>[¼½¾⅓⅔]|(?<![0-9])[1-3]/[2-4])|(?P<number>[0-9]+(?:[.,][0-9]+)?))"
    r" ?(?P<unit>[^\s0-9,¼½¾⅓⅔]*),? ?(?:(?:and|und|et|en|og|och|[&eiyи]) )?"
)
_THOUSANDS = re.compile("[1-9][.,][0-9]{3}")  # 1,000 hours may be one or many
_ISO_MARKS = re.compile("^P(?:0Y)?(?:0M(?=[0-9]+D))?T?|^T|(?<=[0-9][DW])T")
# A template that prints nothing for zero gives PTH25MS.
_EMPTY_COUNT = re.compile("(?<=^PT)H(?=[0-9M])|(?<=H)M(?=[0-9]|S?$)|(?<=M)S$")
_STOPWATCH = re.compile("(?:PT)?([0-9]{1,3}):([0-5][0-9]):([0-5][0-9])")


def read(written: Written) -> Literal | None:
    if len(written.text) > LONGEST:
        return None
    text = written.figures
    code = text.upper().replace(" ", "")
    if temporal_datatype(code) == _DURATION and not re.search("[0-9] +[0-9]", text):
        return Literal(code, _DURATION)
    seconds = _seconds(text, written.language)
    return None if seconds is None else Literal(_in_hours(seconds), _DURATION)


def suggest(written: Written) -> Suggestion | None:
    if duration := read(written):
        return Suggestion(duration.text, certain=True)
    minutes = re.fullmatch("(?:PT)?([0-9]{1,4}) ?m|PT([0-9]{1,4})", written.text, re.IGNORECASE)
    return Suggestion(f"PT{minutes[1] or minutes[2]}M", certain=False) if minutes else None


@lru_cache(maxsize=256)  # recipes give the same few times, and several rules read each
def in_seconds(written: Written) -> Decimal | None:
    duration = read(written)
    measure = measure_of(duration.text, _DURATION) if duration else None
    return measure.size if measure else None


def _seconds(text: str, language: str | None) -> Fraction | None:
    if found := _STOPWATCH.fullmatch(text):
        return Fraction(int(found[1]) * 3600 + int(found[2]) * 60 + int(found[3]))
    is_code = re.match("P?T|P[0-9]", text, re.IGNORECASE) is not None
    bare = _ISO_MARKS.sub("", _EMPTY_COUNT.sub("", text).upper()).strip() if is_code else text
    parts = _parts(bare)
    if not parts or (not is_code and _THOUSANDS.search(text)):
        return None
    units = [locales.folded(part["unit"]) for part in parts]
    # An M is months, unless a T, a larger unit or seconds beside it say otherwise.
    if units[0] == "m" and units != ["m", "s"] and not re.match("P?T", text, re.IGNORECASE):
        return None
    lengths = _lengths(units, language, is_code=is_code)
    if units == ["h", ""] and re.fullmatch("[0-5][0-9]", parts[1][0]):  # 1h30
        lengths[1] = 60
    if not all(lengths) or lengths != sorted(set(lengths), reverse=True):
        return None
    return sum((_count(part) * length for part, length in zip(parts, lengths, strict=True)), Fraction())


def _lengths(units: list[str], language: str | None, *, is_code: bool) -> list[int]:
    """Each unit in seconds, or 0 where it is unknown. The page's language outranks English: Turkish 45d is minutes."""
    if is_code:  # ISO 8601's letters mean the same in every language
        return [_ENGLISH_UNITS.get(unit) or _local_units(language).get(unit, 0) for unit in units]
    lengths = [_local_units(language).get(unit) or _ENGLISH_UNITS.get(unit, 0) for unit in units]
    if "h" in units and lengths[at := units.index("h")] != _ENGLISH_UNITS["h"]:
        # h is also the international symbol for hours. Only minutes after it show which is meant.
        has_minutes = lengths[at + 1 : at + 2] == [60] or units == ["h", ""]
        lengths[at] = _ENGLISH_UNITS["h"] if has_minutes else 0
    return lengths


def _parts(text: str) -> list[re.Match[str]]:
    """The text's counts with their units. Empty unless they make up the whole text."""
    parts = list(_PART.finditer(text))
    return parts if "".join(part[0] for part in parts) == text else []


def _count(part: re.Match[str]) -> Fraction:
    if part["number"]:
        return Fraction(part["number"].replace(",", "."))
    return int(part["whole"] or 0) + Fraction(unicodedata.normalize("NFKC", part["fraction"]).replace("⁄", "/"))


def _in_hours(total: Fraction) -> str:
    whole, thousandths = divmod(int(total * 1000), 1000)
    seconds = f"{whole % 60}.{thousandths:03}".rstrip("0").rstrip(".")
    counts = {"H": str(whole // 3600), "M": str(whole // 60 % 60), "S": seconds}
    return "PT" + ("".join(count + unit for unit, count in counts.items() if count != "0") or "0S")


@lru_cache(maxsize=64)
def _local_units(language: str | None) -> dict[str, int]:
    meanings: dict[str, set[int]] = {}
    for locale in locales.cldr_locales(language):
        from babel.units import format_unit

        for unit, length in _LENGTHS.items():
            for count in (1, 2, 5, 21):  # between them they take each plural form
                for width in ("long", "short", "narrow"):
                    words = format_unit(count, f"duration-{unit}", width, locale=locale)
                    if str(count) in words:
                        meanings.setdefault(locales.folded(words.replace(str(count), "").strip()), set()).add(length)
    return {word: min(lengths) for word, lengths in meanings.items() if word and len(lengths) == 1}
