"""Prices: one number with at most a currency around it. A range, or "from $5", is no price."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from md2rdf.html.split_digits import RAISED_DIGITS
from md2rdf.rdf.terms import XSD_DECIMAL, Literal
from md2rdf.values import currencies, locales, numbers
from md2rdf.values.written import LONGEST, Suggestion, Written, ascii_digits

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
_GROUPED_WITH_POINT = _WITHOUT_CENTS - {"¥", "JPY", "KRW"}
WITH_THOUSANDTHS = frozenset("BHD JOD KWD LYD OMR TND".split())
_WITH_POINT = frozenset("$ £ AUD CAD GBP INR USD".split())


class _ParsedPrice(NamedTuple):
    number: str
    certain: bool = True
    signs: tuple[str, ...] = ()


def read(written: Written) -> Literal | None:
    price = _price(written)
    return Literal(price.number, XSD_DECIMAL) if price else None


def suggest(written: Written) -> Suggestion | None:
    price = _price(written)
    return Suggestion(price.number, price.certain) if price else None


def in_currency(amount: Decimal, currency: str | None) -> Decimal:
    """The amount that is meant. Chilean pesos have no cents and group with a point, so 12.990 of them are 12990."""
    if currency in _GROUPED_WITH_POINT and numbers.ambiguous_mark(figure := str(amount)):
        return Decimal(figure.replace(".", ""))
    return amount


def conflicting_currency(written: Written, stated: Iterable[str]) -> str | None:
    """The stated currency that a price's own sign rules out, as "EUR 19.90" rules out USD."""
    own = [codes for codes in map(currencies.possible_codes, _signs(written)) if codes]
    for currency in stated:
        if (codes := currencies.possible_codes(currency)) and any(map(codes.isdisjoint, own)):
            return currency
    return None


def can_drop_sign(written: Written, stated: Sequence[str]) -> bool:
    """Whether the bare number would say as much, because the currency is stated too or the sign is only a $."""
    signs = _signs(written)
    if not stated:
        return set(signs) <= {"$"} and not _HUNDREDTHS.fullmatch(written.figures)
    is_known = all(map(currencies.possible_codes, stated)) and not conflicting_currency(written, stated)
    return is_known or not signs


def _signs(written: Written) -> tuple[str, ...]:
    price = _price(written)
    return price.signs if price else ()


def _price(written: Written) -> _ParsedPrice | None:
    if len(written.text) > LONGEST:
        return None
    text, language = written.figures, written.language
    if not numbers.groups_with_point(written) and (number := numbers.plain_number(text)):
        return _ParsedPrice(number)
    if found := _HUNDREDTHS.fullmatch(text):
        # Outside English, a p is as likely to be roubles.
        is_minor_unit = not found[2] or locales.primary(language) == "en"
        signs = ("£",) if (found[2] or "").lower().startswith("p") else ()
        return _ParsedPrice(format(Decimal(found[1]).scaleb(-2), "f"), signs=signs) if is_minor_unit else None
    if found := _RAISED_CENTS.fullmatch(text) or _CENTS_AFTER_SIGN.fullmatch(text):
        return _with_cents(found, language)
    return _amount(text, language) or _repeated(written)


def _repeated(written: Written) -> _ParsedPrice | None:
    """One price on several lines, as when a page has a copy for each size of screen."""
    lines = [ascii_digits(line) for line in written.text.splitlines()]
    if sum(not line.isdigit() for line in lines) < 2:  # bare digits on the next line may be the cents
        return None
    copies = [price for line in lines if (price := _amount(line, written.language))]
    signs = {sign for price in copies for sign in price.signs}
    is_one_price = len(copies) == len(lines) and len({Decimal(price.number) for price in copies}) == 1
    return (
        _ParsedPrice(copies[0].number, certain=False, signs=tuple(signs)) if is_one_price and len(signs) < 2 else None
    )


def _with_cents(found: re.Match[str], language: str | None) -> _ParsedPrice | None:
    """Reads 34⁹⁵ or 34€95. The part before the cents is a whole number, so any mark in it groups thousands."""
    whole = re.sub("(?<=[0-9])[.,](?=[0-9]{3})", "'", found["whole"])
    price = _amount(whole + found["sign"] + found["rest"], language)
    if not price or "." in price.number:
        return None
    return _ParsedPrice(f"{price.number}.{found['cents'].translate(_LOWERED)}", signs=price.signs)


def _amount(text: str, language: str | None) -> _ParsedPrice | None:
    if not (found := _AMOUNT.fullmatch(text)):
        return None
    outer_minus, before, inner_minus, figure, after = found.groups()
    if figure[0] == "." and (before[-1:].isalpha() or before.endswith("/")):  # the dot of "Rs.500"
        before, figure = before + ".", figure[1:]
    signs = [sign for sign in (before.strip(), after.strip()) if sign]
    if not all(map(currencies.is_sign, signs)):
        return None
    if mark := numbers.ambiguous_mark(figure):
        price = _ambiguous_price(figure, mark, {currencies.code_of(sign) or sign for sign in signs}, language)
    else:
        number = numbers.local_number(figure, language)
        price = _ParsedPrice(number) if number else None
    minus = "-" if outer_minus or inner_minus else ""
    return price and _ParsedPrice(minus + price.number, price.certain, tuple(signs))


def _ambiguous_price(figure: str, mark: str, signs: set[str], language: str | None) -> _ParsedPrice | None:
    """Reads 1,299 or 1.299, where the currency or the language shows what the mark means."""
    if signs & _WITHOUT_CENTS:
        return _ParsedPrice(figure.replace(mark, ""))
    if signs & WITH_THOUSANDTHS and mark == ".":
        return _ParsedPrice(figure)
    number = numbers.local_number(figure, language)
    if not number or "." not in number:
        return _ParsedPrice(number, certain=not signs & WITH_THOUSANDTHS) if number else None
    # The language says that this is a decimal mark, but three decimals are rare. If the currency is not written that
    # way either, the page probably misstates its language.
    currency_mark = "." if signs & _WITH_POINT else ","
    return _ParsedPrice(number, certain=False) if not signs or mark == currency_mark else None
