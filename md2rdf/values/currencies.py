"""Currencies: their codes, and the signs that stand beside a price."""

import re
from collections.abc import Iterable

from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import Literal, Node, Statement, Term
from md2rdf.values.written import Suggestion, Written
from md2rdf.vocab.context import term_name

# ISO 4217. shapes/prose.ttl lists the same codes, and a test keeps the two in step.
_CURRENT = """AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BHD BIF BMD BND BOB BOV BRL BSD BTN BWP BYN BZD CAD CDF
CHE CHF CHW CLF CLP CNY COP COU CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD
HKD HNL HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL
MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD
RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD USN
UYI UYU UYW UZS VED VES VND VUV WST XAF XAG XAU XCD XCG XDR XOF XPD XPF XPT XSU XUA XXX YER ZAR ZMW ZWG"""
# Archived pages still price in these.
_WITHDRAWN = "ANG BGN BYR CUC EEK HRK LTL LVL MRO SLL STD VEF ZWL"
# Schema.org also allows a cryptocurrency's ticker symbol.
_TICKERS = "BCH BTC DOGE ETH LTC SOL USDC USDT XBT XMR XRP"

CURRENCY_CODES = frozenset(f"{_CURRENT} {_WITHDRAWN} {_TICKERS}".split())
FORM = "|".join(sorted(CURRENCY_CODES))

# The signs, in upper case, that mean one currency everywhere.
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
# These are only likely: Egypt has a pound too, and Belarus a rouble.
_LIKELY_CODES = {"£": "GBP", "РУБ": "RUB", "LEI": "RON"}
# The currencies that each shared sign may stand for, by upper-cased sign.
_SHARED_CODES = {
    sign: frozenset(codes.split())
    for codes, signs in {
        "ARS AUD BBD BMD BND BOB BRL BSD BZD CAD CLP COP CUC CUP CVE DOP FJD GYD HKD JMD KYD LRD MOP MXN NAD NIO NZD "
        "SBD SGD SRD TOP TTD TWD USD UYU WST XCD ZWL": "$",
        "EGP FKP GBP GIP LBP SDG SHP SSP SYP": "£",
        "CNY JPY": "¥",
        "CNY HKD MOP TWD": "元",
        "DKK EEK ISK NOK SEK": "KR",
        "BYN BYR RUB": "РУБ Р",
        "INR LKR MUR NPR PKR SCR": "RS ₨",
        "MDL RON": "LEI",
        "BIF CDF CHF DJF GNF KMF RWF XAF XOF XPF": "FR SFR",
        "CAD NIO": "C$",
        "SGD": "S$",
        "MXN": "MX$",
        "HRK": "KN",
        "KES": "KSH",
        "PEN": "S/",
        "RSD": "DIN ДИН",
        "ZAR": "R",
    }.items()
    for sign in signs.split()
}
_SYMBOL = "[$£¤¥֏؋৳฿៛\u20a0-\u20c0﷼]"
_SHARED_ABBREVIATION = (
    r"(?i:kr|kn|lei|руб|р|rs|s?fr|din|дин|ksh)\.?|元|R|S/\.?|ریال|ريال|درهم|جنيه|[ردج]\.[سإكبقعمأا]\.?"
)
_SIGN = re.compile(f"(?:[A-Z]{{1,3}} ?)?{_SYMBOL}(?: ?[A-Z]{{2,3}})?|{_SHARED_ABBREVIATION}")
_MOST_OFFERS_AROUND = 2  # a price specification in an Offer in an AggregateOffer
_MOST_STATED = 20
_MULTIPLIER = re.compile(r"(?:[KTMB]|MM|BN|MN)\b")


def is_sign(text: str) -> bool:
    """Whether the text names a currency's main unit, and nothing else. The M of "5 M€" is something else."""
    if text in CURRENCY_CODES or text.upper().rstrip(".") in _CODES:
        return True
    return _SIGN.fullmatch(text) is not None and not _MULTIPLIER.match(text)


def code_of(sign: str) -> str | None:
    sign = sign.upper().rstrip(".")
    return sign if sign in CURRENCY_CODES else _CODES.get(sign)


def possible_codes(sign: str) -> frozenset[str] | None:
    """The currencies that a sign or a code may stand for. None where we cannot tell."""
    sign = sign.strip().upper().rstrip(".")
    letters = re.sub(_SYMBOL, "", sign).strip()
    if code := code_of(sign) or code_of(sign.replace(" ", "")) or (letters if letters in CURRENCY_CODES else None):
        return frozenset([code])
    return _SHARED_CODES.get(sign)


class StatedCurrencies:
    """Finds the currencies that a page states for its prices."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._known: dict[tuple[Node, int | str], list[str]] = {}

    def of(self, price: Statement) -> list[str]:
        """The currencies stated beside this price, or else on the offer that holds its offer or price specification."""
        if not price.predicate.endswith(":amount"):
            return self._of_node(price.subject, _MOST_OFFERS_AROUND)
        key = price.subject, price.predicate.removesuffix("amount") + "currency"  # Open Graph
        if key not in self._known:
            self._known[key] = _texts(self._graph.values(*key))[:_MOST_STATED]
        return self._known[key]

    def _of_node(self, node: Node, levels: int) -> list[str]:
        if (node, levels) not in self._known:
            predicates = [each for each in self._graph.by_subject[node] if _name(each) == "pricecurrency"]
            stated = _texts(value for each in predicates for value in self._graph.values(node, each))
            if not stated and levels:
                leading = self._graph.by_object.get(node, ())
                outer = [each.subject for each in leading if _name(each.predicate) in ("offers", "pricespecification")]
                stated = list(dict.fromkeys(text for each in outer for text in self._of_node(each, levels - 1)))
            self._known[node, levels] = stated[:_MOST_STATED]
        return self._known[node, levels]


def _name(predicate: str) -> str:
    return (term_name(predicate) or "").lower()


def _texts(values: Iterable[Term]) -> list[str]:
    return list(dict.fromkeys(each.text.strip() for each in values if isinstance(each, Literal) and each.text.strip()))


def read(written: Written) -> Literal | None:
    meant = suggest(written)
    return Literal(meant.text) if meant and meant.certain else None


def suggest(written: Written) -> Suggestion | None:
    text = written.figures.strip()
    if code := code_of(text):
        return Suggestion(code, certain=text != "GBp")  # which is how exchanges write pence
    beside_symbol = re.sub(_SYMBOL, "", text).strip()
    if beside_symbol in CURRENCY_CODES:
        return Suggestion(
            beside_symbol, certain=text.replace(beside_symbol, "").strip() == "$" and beside_symbol[-1] == "D"
        )
    code = _LIKELY_CODES.get(text.upper().rstrip("."))
    return Suggestion(code, certain=False) if code else None
