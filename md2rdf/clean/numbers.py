"""Numbers and prices as people write them, to exact decimals. What could mean two things gives None."""

import re
from decimal import Decimal

from md2rdf.vocab.currencies import CURRENCY_CODES

_LONGEST = 60
_PLAIN = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?")
_GROUP_MARK = "[ \xa0\u202f\u2009'’]"
_ONE_MARK_THREE_DIGITS = re.compile("[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = [
    re.compile(rf"(?P<whole>[0-9]+|[1-9][0-9]{{0,2}}(?:(?:{group})[0-9]{{3}})+{extra})(?:{point}(?P<fraction>[0-9]+))?")
    for group, point, extra in (
        (f",|{_GROUP_MARK}", r"\.", "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"),  # the extra is India's 1,29,999
        (rf"\.|{_GROUP_MARK}", ",", ""),
    )
]
_SYMBOL = "[$¢£¤¥֏؋৳฿៛\u20a0-\u20c0﷼＄￡￥￦]"
_ABBREVIATION = r"(?i:kr|zł|kč|ft|lei|лв|руб|р|грн|rs|rp|rm|tl|fr|euros?)\.?|円|元|원|đ|R"
_CURRENCY = re.compile(f"(?:[A-Z]{{1,3}} ?)?{_SYMBOL}(?: ?[A-Z]{{2,3}})?|{_ABBREVIATION}")
_AMOUNT = re.compile(r"([-−]?)([^0-9−-]*?)([-−]?)(\.?[0-9](?:.*[0-9])?)(?:[.,][-–]{1,2})?([^0-9]*)")

_COMMA_LANGUAGES = frozenset(
    "az be bg bs ca cs da de el es et eu fi fr gl hr hu hy id is it ka kk lt lv mk nb nl nn no pl pt ro ru sk sl sq "
    "sr sv tr uk uz vi".split()
)
_POINT_LANGUAGES = frozenset("bn cy en fil ga gu he hi ja kn ko ml mr ms mt sw ta te th tl ur zh".split())
_POINT_REGIONS = frozenset(
    "de-ch de-li it-ch es-mx es-us es-419 es-gt es-hn es-ni es-pa es-pr es-do es-sv es-pe".split()
)


def decimal_mark(language: str | None) -> str | None:
    parts = (language or "").lower().split("-")
    regional = "-".join(parts[:2])
    if regional == "en-za":  # both are in use
        return None
    if regional in _POINT_REGIONS or parts[0] in _POINT_LANGUAGES:
        return "."
    return "," if parts[0] in _COMMA_LANGUAGES else None


def plain_number(text: str) -> str | None:
    """Digits with at most a decimal point, which is how Schema.org asks for numbers."""
    return format(Decimal(text), "f") if len(text) <= _LONGEST and _PLAIN.fullmatch(text) else None


def local_number(text: str, language: str | None) -> str | None:
    """A number with any marks. Only the language can tell whether 1,299 is above a thousand or below two."""
    if text[:1] in ("-", "−") and text[1:2].isdigit():
        positive = local_number(text[1:], language)
        return positive and "-" + positive
    if len(text) > _LONGEST:
        return None
    if one_mark := _ONE_MARK_THREE_DIGITS.fullmatch(text):
        mark = decimal_mark(language)
        return mark and text.replace(one_mark[1], "." if one_mark[1] == mark else "")
    for pattern in _GROUPED:
        if found := pattern.fullmatch(text):
            return plain_number(
                re.sub("[^0-9]", "", found["whole"]) + f".{found['fraction']}" * bool(found["fraction"])
            )
    return plain_number(text)


def amount(text: str, language: str | None) -> str | None:
    """One number with at most a currency around it. A range, or "from $5", is no amount."""
    found = _AMOUNT.fullmatch(text) if len(text) <= _LONGEST else None
    if not found:
        return None
    outer_sign, before, inner_sign, digits, after = found.groups()
    if digits[0] == "." and before[-1:].isalpha():  # the dot of "Rs.500"
        before, digits = before + ".", digits[1:]
    if not all(
        not side or side in CURRENCY_CODES or _CURRENCY.fullmatch(side) for side in (before.strip(), after.strip())
    ):
        return None
    number = local_number(digits, language)
    return number and "-" * bool(outer_sign or inner_sign) + number
