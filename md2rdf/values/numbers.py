"""Numbers, with every digit kept."""

import re
from decimal import Decimal

from md2rdf.rdf.terms import XSD_DECIMAL, XSD_INTEGER, Literal
from md2rdf.values import locales
from md2rdf.values.ranges import Range
from md2rdf.values.written import LONGEST, Suggestion, Written

FORM = "[+-]?([0-9]+([.][0-9]*)?|[.][0-9]+)([eE][+-]?[0-9]+)?"
INTEGER_FORM = "[+-]?[0-9]+([.]0+)?"

_INTEGER = re.compile("[1-9][0-9]{0,17}")
_PLAIN = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?")
_BOUNDED_FORM = re.compile(r"[+-]?(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?P<exponent>[eE][+-]?[0-9]{1,2})?")
_SHARE = re.compile(r"(?P<part>[0-9]{1,9}(?:\.[0-9]{1,9})?) *(?:%|/ *(?P<whole>[0-9]{1,9}(?:\.[0-9]{1,9})?))")
_AMBIGUOUS = re.compile("[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_SMALL = re.compile("(?!1,000$)[+-]?[0-9]{1,3},[0-9]+")  # except 1,000, which may be the top of a rating scale
_GROUPED = [
    re.compile(
        rf"(?P<sign>[+-]?)(?P<whole>[0-9]+|[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{3}})+{extra})"
        rf"(?:[{point}٫](?P<fraction>[0-9]+))?"
    )
    for group, point, extra in (
        (",", ".", "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"),  # the extra is India's 1,29,999
        (".", ",", ""),
    )
]
_LEADING_ZERO = re.compile("0[0-9]")
_FIGURE = "([0-9](?:[0-9.,' ]*[0-9])?)"
_COUNT = re.compile(rf"\(?{_FIGURE}(?: (?:review|rating|vote|comment|word|page)s?)?\)?", re.IGNORECASE)
_BEFORE_WORD = re.compile(rf"\(?{_FIGURE}(?: (?P<word>[^\W\d_]{{3,}}))?\)?")
_MULTIPLIER = re.compile("hundred|thousand|mil|mio|mln|bil|lakh|crore|tsd|tausend|tys|тыс|млн|bin|rib", re.IGNORECASE)


def read(written: Written, expected: Range) -> Literal | None:
    text = written.figures
    if "Text" in expected.kinds and _LEADING_ZERO.match(text):
        return None  # the zeros may matter
    if _INTEGER.fullmatch(text):
        return Literal(text, XSD_INTEGER)
    if expected.is_small:
        number = plain_number(text.replace(",", ".") if _SMALL.fullmatch(text) else text.replace("٫", "."))
    elif "Number" in expected.kinds:
        number = None if groups_with_point(written) else plain_number(text)
        number = number or local_number(text, written.language)
    else:
        count = _COUNT.fullmatch(text) if "Text" not in expected.kinds and len(text) <= LONGEST else None
        return _whole_number(count[1] if count else text, written.language)
    return None if number is None else Literal(number, XSD_DECIMAL if "." in number else XSD_INTEGER)


def suggest(written: Written, expected: Range) -> Suggestion | None:
    if number := read(written, expected):
        is_guess = not expected.is_small and "." in number.text and ambiguous_mark(written.figures)
        return Suggestion(number.text, certain=not is_guess)
    found = _BEFORE_WORD.fullmatch(written.figures) if len(written.text) <= LONGEST else None
    if not found or _MULTIPLIER.match(found["word"] or ""):
        return None
    figure = found[1]
    if number := read(Written(figure, written.language, written.is_prose), expected):
        return Suggestion(number.text, certain=False)
    mark = ambiguous_mark(figure)
    return Suggestion(figure.replace(mark, ""), certain=False) if mark and "Number" not in expected.kinds else None


def groups_with_point(written: Written) -> bool:
    """Whether a point in the number groups thousands. It does in a German page's prose, but never in an attribute."""
    return written.is_prose and ambiguous_mark(written.figures) == "." and locales.decimal_mark(written.language) == ","


def plain_number(text: str) -> str | None:
    """Digits with at most a decimal point, which is how Schema.org asks for numbers."""
    return format(Decimal(text), "f") if len(text) <= LONGEST and _PLAIN.fullmatch(text) else None


def strict_decimal(text: str) -> Literal | None:
    """The number, if the text has the legal `FORM`. A consumer that repairs nothing reads no other."""
    found = _BOUNDED_FORM.fullmatch(text)
    return found and Literal(format(Decimal(text), "f") if found["exponent"] else text, XSD_DECIMAL)


def strict_value(text: str) -> Decimal | None:
    """`strict_decimal`, as a `Decimal`."""
    number = strict_decimal(text)
    return Decimal(number.text) if number else None


def share(text: str) -> Literal | None:
    """0.6 for a rating of `60%` or `3/5`. A share of zero parts, such as `3/0`, stays text."""
    if not (found := _SHARE.fullmatch(text)):
        return None
    whole = Decimal(found["whole"] or 100)
    return Literal(format(Decimal(found["part"]) / whole, "f"), XSD_DECIMAL) if whole else Literal(text)


def ambiguous_mark(text: str) -> str | None:
    """The point or comma of a number such as 1,299, which is either above a thousand or below two. Else None."""
    found = _AMBIGUOUS.fullmatch(text)
    return found[1] if found else None


def local_number(text: str, language: str | None) -> str | None:
    """Reads a number with any grouping and decimal marks. Where those are ambiguous, the language decides."""
    if len(text) > LONGEST:
        return None
    if mark := ambiguous_mark(text):
        decimal_mark = locales.decimal_mark(language)
        return plain_number(text.replace(mark, "." if mark == decimal_mark else "")) if decimal_mark else None
    for pattern in _GROUPED:
        if found := pattern.fullmatch(text):
            whole = found["sign"] + re.sub("[^0-9]", "", found["whole"])
            return plain_number(f"{whole}.{found['fraction']}" if found["fraction"] else whole)
    return plain_number(text)


def _whole_number(text: str, language: str | None) -> Literal | None:
    if ambiguous_mark(text) == locales.decimal_mark(language) == ",":
        return None  # nobody writes a count of one as 1,000
    whole, _, fraction = (local_number(text, language) or "").partition(".")
    return Literal(whole, XSD_INTEGER) if whole and not fraction.strip("0") else None
