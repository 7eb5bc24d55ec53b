"""Opening hours as one text, such as `Mo-Fr 09:00-17:00`: https://schema.org/openingHours"""

import re

from md2rdf.values import clocks
from md2rdf.values.written import Suggestion

_DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_LONGEST = 1000

# Schema.org gives only the two-letter codes, but its own names for the days leave no doubt either.
_DAY = "(?:" + "|".join(f"{name[:2]}(?:{name[2:]})?" for name in _DAY_NAMES) + "|PH|PublicHolidays)"
_TIME = "(?:(?:[01]?[0-9]|2[0-3]):[0-5][0-9]|24:00)(?::[0-5][0-9])?"
_PERIOD = f"{_TIME} ?- ?{_TIME}"
# Days without times are open all day. Templates leave a bare comma for each day that is closed.
_READABLE = re.compile(rf"[,; ]*+(?:{_DAY}(?: ?- ?{_DAY})?(?![^,; ])[,; ]*+(?:{_PERIOD}(?![^,; ])[,; ]*+)*+)++")

_ENGLISH_DAY = re.compile(
    r"\b(mo(?:n|nday)?|tu(?:es?|esday)?|we(?:d|dnesday)?|th(?:u|urs?|ursday)?|fr(?:i|iday)?|sa(?:t|turday)?|su(?:n|nday)?)"
    r"\b[.:]{0,2}",
    re.IGNORECASE,
)
_THROUGH = re.compile(r" ?[-–—] ?| (?:to|through|until) ")
_CLOCK = re.compile(r"(?<![0-9:.])[0-9]{1,2}(?:[:.][0-9]{2})? ?[ap]\.?m\b\.?", re.IGNORECASE)
_PERIOD_WITH_ONE_HALF = re.compile(r"[0-9]-[0-9:.]+ ?[ap]\.?m|[ap]\.?m\.?-[0-9:.]++(?! ?[ap])", re.IGNORECASE)


def is_readable(text: str) -> bool:
    return _READABLE.fullmatch(" ".join(text.split())) is not None


def suggest(text: str) -> Suggestion | None:
    """`Mo-Fr 09:00-17:00` for `Mon to Fri: 9am to 5pm`."""
    if len(text) > _LONGEST:
        return None
    text = _THROUGH.sub("-", _ENGLISH_DAY.sub(lambda day: day[1][:2].title(), " ".join(text.split())))
    if _PERIOD_WITH_ONE_HALF.search(text):  # 1:00-5pm does not start at 01:00
        return None
    meant = _CLOCK.sub(_on_24_hour_clock, text)
    if not is_readable(meant):
        return None
    # 9:00-5:00 may end in the afternoon, and days alone would claim that it never closes.
    return Suggestion(meant, certain=":" in meant and not re.search("(?<![0-9:])[0-9]:", meant))


def _on_24_hour_clock(time: re.Match[str]) -> str:
    clock = clocks.find(time[0], "en")
    return clock.form[:5] if clock else time[0]
