"""The lexical forms of Schema.org's datatypes, in the part of regular expressions that all SHACL engines share."""

from collections.abc import Iterable

from md2rdf.validation.names import NODE

_LEAP_YEAR = "([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)"
_MONTH_AND_DAY = "((0[1-9]|1[0-2])-?(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-?(29|30)|(0[13578]|1[02])-?31)"
_WEEK = "W(0[1-9]|[1-4][0-9]|5[0-3])"
_DAY = f"-?([0-9]{{4}}-?({_MONTH_AND_DAY}|{_WEEK}-?[1-7])|{_LEAP_YEAR}-?02-?29)"
_ORDINAL_DAY = "(00[1-9]|0[1-9][0-9]|[12][0-9]{2}|3[0-5][0-9]|36[0-6])"
_COARSE = f"-?[0-9]{{4}}(-(0[1-9]|1[0-2]|{_WEEK}|{_ORDINAL_DAY}))?"
_ZONE = "(Z|[+-](0[0-9]|1[0-4])(:?[0-5][0-9])?)?"
_CLOCK = f"(([01][0-9]|2[0-3])(:?[0-5][0-9](:?([0-5][0-9]|60)([.,][0-9]+)?)?)?|24:00(:00)?){_ZONE}"
_AMOUNT = "[0-9]+([.,][0-9]+)?"
_HOURS, _MINUTES, _SECONDS = (f"{_AMOUNT}{unit}" for unit in "HMS")
_TIME_PART = f"T({_HOURS}({_MINUTES})?({_SECONDS})?|{_MINUTES}({_SECONDS})?|{_SECONDS})"
_YEARS, _MONTHS, _WEEKS, _DAYS = (f"{_AMOUNT}{unit}" for unit in "YMWD")
_DATE_PART = f"({_YEARS}({_MONTHS})?({_WEEKS})?({_DAYS})?|{_MONTHS}({_WEEKS})?({_DAYS})?|{_WEEKS}({_DAYS})?|{_DAYS})"
_DATE = f"{_COARSE}|{_DAY}({_ZONE}|[T ]{_CLOCK})"
_NOT_WWW = r"([^\sw:]|w[^\sw:]|ww[^\sw:]|www[^\s.:])"

FORMS = {
    # Pages give a date where a time is allowed and the reverse, and readers take both. HTML allows a space for the T.
    "Date": _DATE,
    "DateTime": f"{_DATE}|T{_CLOCK}",
    "Time": f"T?{_CLOCK}",
    "Duration": f"-?P({_DATE_PART}({_TIME_PART})?|{_TIME_PART})",
    "Integer": "[+-]?[0-9]+([.]0+)?",
    "Number": "[+-]?([0-9]+([.][0-9]*)?|[.][0-9]+)([eE][+-]?[0-9]+)?",
    "Boolean": "[01]|(https://schema[.]org/)?([Tt]rue|TRUE|[Ff]alse|FALSE)",
    "URL": "|".join(
        (
            r"[Hh][Tt][Tt][Pp][Ss]?://([^\s/?#\[\]]+|\[[0-9A-Fa-f:.]+\](:[0-9]+)?)([/?#].*)?",
            r"[A-Za-z][A-Za-z0-9+.-]*:([^\s/]|//[^\s\[])\S*",
            "[/.#?].*",
            rf"{_NOT_WWW}[^\s:/?#]*([/?#].*| [^:]*[.][A-Za-z0-9]{{3,4}})?|w{{1,3}}",
        )
    ),
}
WEB_URL = "https?://.+"
_HOST = "schema.org/"
# Without look-ahead, "not Schema.org" is spelt as a first difference at each letter.
_FOREIGN_URL = (
    "https?://(" + "|".join(f"{_HOST[:at].replace('.', '[.]')}[^{_HOST[at]}]" for at in range(len(_HOST))) + ").*"
)


def members(names: Iterable[str]) -> str:
    return f"(https://schema[.]org/)?({'|'.join(names)})|{_FOREIGN_URL}"


def whole(forms: Iterable[str]) -> str:
    """Any of the forms, or an item without an id, which the shapes for items judge."""
    return f"^({'|'.join(forms)}|{NODE}[0-9]+)$"
