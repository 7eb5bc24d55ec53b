"""Prices: one number with at most a currency around it. A range, or "from $5", is no price."""

import re
from decimal import Decimal
from typing import NamedTuple

from md2rdf.html.figures import RAISED_DIGITS
from md2rdf.rdf.terms import XSD_DECIMAL, Literal
from md2rdf.values import currencies, locales, numbers
from md2rdf.values.written import LONGEST, Doubt, Mend, Written

FORM = "[+-]?([0-9]+([.][0-9]+)?|[.][0-9]+)"

_AMOUNT = re.compile(r"(?![+-]{2})\+?(-?)([^0-9-]*?)(-?)(\.?[0-9](?:.*[0-9])?)(?:[.,:/][-–—]{1,2})?([^0-9]*)")
_LOWERED = str.maketrans(RAISED_DIGITS, "0123456789")
_RAISED_CENTS = re.compile(
    r"(?P<whole>[^0-9]*[0-9](?:[0-9.,' ]*[0-9])?)[.,]?(?P<sign> ?[€$£]?) ?"
    rf"(?P<cents>[{RAISED_DIGITS}]{{2}})(?P<rest>[^0-9]*)"
)
_CENTS_AFTER_SIGN = re.compile("(?P<whole>[0-9](?:[0-9. ]*[0-9])?)(?P<sign> ?[€$])(?P<cents>[0-9]{2})(?P<rest>)")
_HUNDREDTHS = re.compile(r"([1-9][0-9]{0,2}(?:\.[0-9])?) ?(?:¢|cts?\.?|cents?|коп\.?|(c|p|pence))", re.IGNORECASE)
_WITHOUT_CENTS = frozenset("¥ CLP COP HUF IDR ISK JPY KRW PYG VND".split())
_WITH_THOUSANDTHS = frozenset("BHD JOD KWD LYD OMR TND".split())
_WITH_POINT = frozenset("$ £ AUD CAD GBP INR USD".split())


class _Price(NamedTuple):
    number: str
    certain: bool = True


def read(written: Written) -> Literal | None:
    price = _price(written)
    return Literal(price.number, XSD_DECIMAL) if price else None


def mend(written: Written) -> Mend | None:
    price = _price(written)
    return Mend(*price) if price else None


def split_doubt(written: Written) -> Doubt | None:
    """For a price that is legal only because its markup is lost."""
    if not written.shown or not re.fullmatch(FORM, written.text):
        return None
    message = f"markup splits these digits, but machines read them as one number, {written.text}"
    return Doubt("split-price", message, mend(written))


def _price(written: Written) -> _Price | None:
    if len(written.text) > LONGEST:
        return None
    text, language = written.figures, written.language
    if not numbers.groups_with_point(written) and (number := numbers.plain_number(text)):
        return _Price(number)
    if found := _HUNDREDTHS.fullmatch(text):
        # Outside English, a p is as likely to be roubles.
        is_minor_unit = not found[2] or locales.primary(language) == "en"
        return _Price(format(Decimal(found[1]).scaleb(-2), "f")) if is_minor_unit else None
    if found := _RAISED_CENTS.fullmatch(text) or _CENTS_AFTER_SIGN.fullmatch(text):
        return _with_cents(found, language)
    return _amount(text, language)


def _with_cents(found: re.Match[str], language: str | None) -> _Price | None:
    """34⁹⁵ or 34€95. What stands before the cents is whole, so a mark in it groups thousands."""
    whole = re.sub("(?<=[0-9])[.,](?=[0-9]{3})", "'", found["whole"])
    price = _amount(whole + found["sign"] + found["rest"], language)
    if not price or "." in price.number:
        return None
    return _Price(f"{price.number}.{found['cents'].translate(_LOWERED)}")


def _amount(text: str, language: str | None) -> _Price | None:
    if not (found := _AMOUNT.fullmatch(text)):
        return None
    outer_minus, before, inner_minus, figure, after = found.groups()
    if figure[0] == "." and (before[-1:].isalpha() or before.endswith("/")):  # the dot of "Rs.500"
        before, figure = before + ".", figure[1:]
    signs = [sign for sign in (before.strip(), after.strip()) if sign]
    if not all(map(currencies.is_sign, signs)):
        return None
    if mark := numbers.ambiguous_mark(figure):
        price = _settled(figure, mark, {currencies.code_of(sign) or sign for sign in signs}, language)
    else:
        number = numbers.local_number(figure, language)
        price = _Price(number) if number else None
    return price._replace(number="-" + price.number) if price and (outer_minus or inner_minus) else price


def _settled(figure: str, mark: str, signs: set[str], language: str | None) -> _Price | None:
    """1,299 or 1.299, by its currency and its language."""
    if signs & _WITHOUT_CENTS:
        return _Price(figure.replace(mark, ""))
    if signs & _WITH_THOUSANDTHS and mark == ".":
        return _Price(figure)
    number = numbers.local_number(figure, language)
    if not number or "." not in number:
        return _Price(number, certain=not signs & _WITH_THOUSANDTHS) if number else None
    # Three decimals are rare. Where the currency's habit is not the language's, the page misstates its language.
    habit = "." if signs & _WITH_POINT else ","
    return _Price(number, certain=False) if not signs or mark == habit else None
