"""The time of day and its zone, alone or within a date."""

import re
from functools import cache
from typing import NamedTuple

from md2rdf.values import locales

ZONE_FORM = "(Z|[+-](0[0-9]|1[0-4])(:?[0-5][0-9])?)?"
FORM = f"(([01][0-9]|2[0-3])(:?[0-5][0-9](:?([0-5][0-9]|60)([.,][0-9]+)?)?)?|24:00(:00)?){ZONE_FORM}"

# CST, IST and BST each name several zones, so they are missing.
_ZONES = {"WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3, "MSK": 3, "SAST": 2}
_ZONES |= {"WIB": 7, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13}
_ZONES |= {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_HALF = r"[ap]\.? ?m\b\.?"
_TIMES = (
    r"(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}(?:[.,][0-9]+)?))?",
    r"(?:(?<=^T)|(?<=[0-9]T)|(?<=[0-9]{8} )|(?<=-[0-9]{2}-[0-9]{2} ))"
    r"(?P<hour>[0-9]{2})(?P<minute>[0-9]{2})(?P<second>[0-9]{2}(?:[.,][0-9]+)?)?",
    r"(?P<hour>[0-9]{1,2}) ?[h時时点시] ?(?P<minute>[0-9]{2})[分분]?(?P<second>)",
    rf"(?P<hour>[0-9]{{1,2}})(?:\.(?P<minute>[0-9]{{2}}))?(?P<second>)(?= ?(?:{_HALF}|Uhr\b))",
    r"(?<=[0-9]T)(?P<hour>[0-9]{2})\.(?P<minute>[0-9]{2})\.(?P<second>[0-9]{2})",
    r"(?:(?<=kl\. )|(?<=klo ))(?P<hour>[0-9]{1,2})\.(?P<minute>[0-9]{2})(?P<second>)",
)
_ZONE = (
    r"(?: ?(?:UTC|GMT)? ?(?P<sign>[+-])(?P<hours>[0-9]{1,2}?)(?::?(?P<minutes>[0-9]{2}))?(?![0-9:])"
    # After the offset Go prints the zone's name and a monotonic clock, JavaScript a name, and Java a place.
    r"(?: (?-i:[A-Z]{3,5})\b| (?P=sign)(?P=hours)(?P=minutes)?)?(?: m=[+-][0-9.]+)?(?: \([^0-9]*\)|\[[\w/+-]+\])?"
    r"| ?(?P<utc>Z+|UTC|GMT|UT)\b(?:\+00:?00|\[UTC\])?"
    rf"| (?P<name>{'|'.join(_ZONES)})\b)?"
)


class Clock(NamedTuple):
    form: str
    rest: str
    """The text before and after the time."""


def find(text: str, language: str | None) -> Clock | None:
    """The first time of day in the text, in XML Schema's form. The caller must check that it is a real time."""
    found = next(filter(None, (pattern.search(text) for pattern in _patterns())), None)
    if not found:
        return None
    before, after = text[: found.start()], text[found.end() :]
    hour, zone = _hour(found), _zone(found, language)
    if hour is None or zone is None or _may_be_range(found, before):
        return None
    second = (found["second"] or "00").replace(",", ".")
    return Clock(f"{hour:02}:{found['minute'] or '00'}:{second}{zone}", f"{before} {after}".strip())


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<![0-9]){time}(?![0-9])(?: ?(?P<half>{_HALF}))?{_ZONE}", re.IGNORECASE) for time in _TIMES]


def _hour(found: re.Match[str]) -> int | None:
    hour = int(found["hour"])
    if not found["half"]:
        return hour
    is_afternoon = found["half"][0] in "pP"
    if hour > 12:
        return hour if is_afternoon else None
    if is_afternoon:
        return hour % 12 + 12 if hour else None
    return hour % 12


def _zone(found: re.Match[str], language: str | None) -> str | None:
    if found["sign"]:
        return f"{found['sign']}{int(found['hours']):02}:{found['minutes'] or '00'}"
    if not found["name"]:
        return "Z" if found["utc"] else ""
    name = found["name"].upper()
    if name in ("MST", "PST") and locales.regional(language) not in ("en", "en-us", "en-ca"):
        return None  # Malaysia, Pakistan and the Philippines use these letters too
    return f"{_ZONES[name]:+03}:00"


def _may_be_range(found: re.Match[str], before: str) -> bool:
    """09:00-12:00 is a morning, and not nine o'clock twelve hours west of Greenwich."""
    if found["sign"] != "-" or before.endswith("T") or re.search("UTC|GMT|-[0-9]{4}", found[0], re.IGNORECASE):
        return False
    if found["second"]:
        return False
    return not before or bool(found["half"]) or int(found["hours"]) > int(found["hour"]) or len(found["hours"]) == 1
