"""Currencies: their codes, and the signs that stand beside a price."""

import re

from md2rdf.rdf.terms import Literal
from md2rdf.values.written import Mend, Written
from md2rdf.vocab.currencies import CURRENCY_CODES

FORM = "|".join(sorted(CURRENCY_CODES))

# By upper-cased sign. Each means one currency the world over.
_CODES = {
    sign: code
    for code, signs in {
        "AUD": "A$ AU$",
        "BGN": "ЛВ",
        "BRL": "R$",
        "CAD": "CA$",
        "CNY": "RMB CN¥",
        "CZK": "KČ",
        "EUR": "€ EURO EUROS",
        "GHS": "GH¢ GH₵",
        "HKD": "HK$",
        "HUF": "FT",
        "IDR": "RP",
        "ILS": "₪ NIS",
        "INR": "₹",
        "JPY": "円 JP¥",
        "KRW": "원 ₩",
        "KZT": "₸ ТГ",
        "MYR": "RM",
        "NGN": "₦",
        "NZD": "NZ$",
        "PHP": "₱",
        "PLN": "ZŁ",
        "RUB": "₽ RUR",
        "THB": "฿ บาท",
        "TRY": "₺ TL",
        "TWD": "NT$ NTD",
        "UAH": "₴ ГРН",
        "USD": "US$",
        "VND": "₫ Đ VNĐ",
    }.items()
    for sign in signs.split()
}
# Egypt has a pound too, and Belarus a rouble.
_LIKELY_CODES = {"£": "GBP", "РУБ": "RUB", "LEI": "RON"}
_SYMBOL = "[$£¤¥֏؋৳฿៛\u20a0-\u20c0﷼]"
_SHARED_ABBREVIATION = (
    r"(?i:kr|kn|lei|руб|р|rs|s?fr|din|дин|ksh)\.?|元|R|S/\.?|ریال|ريال|درهم|جنيه|[ردج]\.[سإكبقعمأا]\.?"
)
_SIGN = re.compile(f"(?:[A-Z]{{1,3}} ?)?{_SYMBOL}(?: ?[A-Z]{{2,3}})?|{_SHARED_ABBREVIATION}")
_MULTIPLIER = re.compile(r"(?:[KTMB]|MM|BN|MN)\b")


def is_sign(text: str) -> bool:
    """Whether the text names a currency's main unit, and nothing else. The M of "5 M€" is something else."""
    if text in CURRENCY_CODES or text.upper().rstrip(".") in _CODES:
        return True
    return _SIGN.fullmatch(text) is not None and not _MULTIPLIER.match(text)


def code_of(sign: str) -> str | None:
    sign = sign.upper().rstrip(".")
    return sign if sign in CURRENCY_CODES else _CODES.get(sign)


def read(written: Written) -> Literal | None:
    meant = mend(written)
    return Literal(meant.text) if meant and meant.certain else None


def mend(written: Written) -> Mend | None:
    text = written.figures.strip()
    if code := code_of(text):
        return Mend(code, certain=text != "GBp")  # which is how exchanges write pence
    beside_symbol = re.sub(_SYMBOL, "", text).strip()
    if beside_symbol in CURRENCY_CODES:
        return Mend(beside_symbol, certain=text.replace(beside_symbol, "").strip() == "$" and beside_symbol[-1] == "D")
    code = _LIKELY_CODES.get(text.upper().rstrip("."))
    return Mend(code, certain=False) if code else None
