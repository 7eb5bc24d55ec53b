"""The amounts of money that a page shows, and which of them is its product's own price."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from enum import Enum, auto
from itertools import accumulate, chain, islice, pairwise
from typing import NamedTuple

from md2rdf.html.visible import Line, OpenElement
from md2rdf.validation.shown.subject import Shown, Subject, is_about_others, until_other_things
from md2rdf.validation.shown.words import SEPARATOR, Words, consists_of, contains, leading, words_in
from md2rdf.values import currencies, numbers
from md2rdf.values.written import ascii_digits

NUMBER = r"[0-9]{1,3}(?:[ '’][0-9]{3})+(?![0-9])(?:[.,][0-9]+)?|[0-9]+(?:[.,٫][0-9]+)*"
NEAR_LINES = 60
CENT = Decimal("0.01")

_AMOUNT = re.compile(rf"(?P<number>{NUMBER})(?:(?P<sign>[€$])(?P<cents>[0-9]{{2}})(?![0-9.,]))?(?P<dash>[.,:][-–—]+)?")
_SIGN_BEFORE = re.compile(r"(?:[A-Z]{0,3} ?[^\w\s.,:;()|+~*/–—-]|(?<![^\W\d])[^\W\d]{1,4}/?\.?) ?$")
_SIGN_AFTER = re.compile(r" ?(?:[^\w\s.,:;()|+~*/–—-](?: ?[A-Z]{3}\b)?|[円元원]|[ردج]\.\w|[^\W\d]{1,5}\b)")
_CENTS = re.compile(r"\s*[.,]?[0-9]{2}(?![0-9.,])")
_WHOLE_NUMBER = re.compile(r"[0-9](?<![.,][0-9]{2})(?<![.,][0-9]) ?[.,]? ?$")
_HAS_ONE_READING = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,2})?")
_WITH_CENTS = re.compile(r"\d[.,]\d\d\b")
_ARITHMETIC = re.compile(r"(?:[+×=] ?|(?:^| )(?:[-−]|x ?))$")
_OWN_LABELS = ("price", "sale", "regular")
_LONGEST_SIGN = 6
_MOST_LINES = 3000
_DIGIT = re.compile(r"\d")
_DASHES = ("-", "–", "—", "~", "〜", "to", "bis", "à")
_PRICE_HINTS = frozenset("price prices preis prix precio prezzo prijs cena pris amount money".split())
_FORMER_HINTS = frozenset(
    """old was compare strike strikethrough struck crossed rrp msrp uvp original before previous former
    oldprice wasprice listprice retail""".split()
)
_CHARGE_HINTS = frozenset(
    """shipping delivery save saving savings unit installment installments instalment finance financing
    monthly coupon tier addon warranty""".split()
)
_SALE_HINTS = frozenset("<ins> sale special now new final discounted reduced".split())
_LONGEST_LINE = 300
_MOST_RUNS = 100
_LONGEST_SEARCHED = 1000
_LONGEST_BARE_NUMBER = 20
_LONGEST_LABEL = 3  # words


class AmountKind(Enum):
    OWN = auto()
    REDUCED = auto()
    REGULAR = auto()
    """The product's own price, unless a lower one is REDUCED."""
    FORMER = auto()
    """Struck out, or a list price."""
    CHARGE = auto()
    """Delivery, a saving, another product's price and the like."""
    LOWEST = auto()
    """As in "from $10"."""
    UNKNOWN = auto()
    """It may be the price, but nothing says so."""


_OWN_KINDS = (AmountKind.OWN, AmountKind.REDUCED, AmountKind.REGULAR)
_MAY_BE_CURRENT = (AmountKind.OWN, AmountKind.REDUCED, AmountKind.LOWEST, AmountKind.UNKNOWN)


class Amount(NamedTuple):
    shown: Shown
    readings: frozenset[Decimal]
    """1.299 has two."""
    currencies: frozenset[str] | None
    kind: AmountKind
    up_to: Decimal | None = None
    """For the lower end of a range, the upper one."""

    def is_shown_for(self, price: Decimal) -> bool:
        """Pages round a price, or set its cents apart."""
        if self.up_to and min(self.readings) <= price <= self.up_to:
            return True
        return any(abs(each - price) < (CENT if each.as_tuple().exponent else 1) for each in self.readings)


class _Figure(NamedTuple):
    """A number in a line. `start` and `end` include its currency's sign."""

    number: str
    digits_start: int
    start: int
    end: int
    sign: str | None
    is_money: bool

    @property
    def readings(self) -> frozenset[Decimal]:
        return readings_of(self.number)


class PriceConflict(NamedTuple):
    own: Shown
    is_former: bool
    """Whether the markup gives the struck-out price."""


def price_conflict(subject: Subject, is_marked: Callable[[Amount], bool], codes: set[str]) -> PriceConflict | None:
    """The product's own price, if no amount that might be its price is the marked one. `codes` are its currencies."""
    near = []
    for amount in amounts_in(subject.lines_near_name(NEAR_LINES)):
        if amount.kind in _MAY_BE_CURRENT and is_marked(amount):
            return None
        near.append(amount)
    reduced = [each for each in near if each.kind is AmountKind.REDUCED]
    own = next(iter(reduced or [each for each in near if each.kind in (AmountKind.OWN, AmountKind.REGULAR)]), None)
    if own and any(each.kind is AmountKind.LOWEST for each in near[: near.index(own)]):
        return None  # what follows "from $10" is the usual price, or one variant's
    if not own or subject.heading is None or (codes and own.currencies and own.currencies.isdisjoint(codes)):
        return None

    def is_former(amount: Amount) -> bool:
        is_undercut = own.kind is AmountKind.REDUCED and max(own.readings) < max(amount.readings)
        return amount.kind is AmountKind.FORMER or (amount.kind is AmountKind.REGULAR and is_undercut)

    if any(is_former(each) and is_marked(each) for each in near):
        return PriceConflict(own.shown, is_former=True)
    above = list(subject.visible.lines(min(subject.visible.body, subject.heading), subject.heading))
    below = until_other_things(subject.visible.lines(subject.heading), strictly=False)
    lines = chain(above[-_MOST_LINES:], islice(below, _MOST_LINES))
    is_elsewhere = any(each.kind is not AmountKind.CHARGE and is_marked(each) for each in amounts_in(lines))
    return None if is_elsewhere else PriceConflict(own.shown, is_former=False)


def currency_conflict(subject: Subject, marked: set[Decimal], codes: set[str]) -> Shown | None:
    """The product's own price, if it is exactly a marked amount in another currency. A conversion changes both."""
    same: list[Amount] = []
    for amount in amounts_in(subject.lines_near_name(NEAR_LINES)):
        if amount.kind in _MAY_BE_CURRENT and not marked.isdisjoint(amount.readings):
            if not amount.currencies or not amount.currencies.isdisjoint(codes):
                return None
            same.append(amount)
    return next((each.shown for each in same if each.kind in _OWN_KINDS), None)


def amounts_in(lines: Iterable[Line]) -> Iterator[Amount]:
    for previous, line in pairwise(chain([None], lines)):
        if line and _may_have_amount(line):
            yield from _amounts_on(line.without_hidden(), previous)


def readings_of(number: str) -> frozenset[Decimal]:
    """What the number may mean with either decimal mark, since pages misstate their language."""
    if _HAS_ONE_READING.fullmatch(number):
        return frozenset([Decimal(number)])
    return frozenset(Decimal(each) for language in ("en", "de") if (each := numbers.local_number(number, language)))


def without_amounts(text: str) -> str:
    for figure in reversed(list(_figures(text))):
        if figure.is_money:
            text = text[: figure.start] + text[figure.end :]
    return text


def _may_have_amount(line: Line) -> bool:
    """A quick test of the text, which spares most lines the reading of their attributes."""
    text = line.text[:_LONGEST_SEARCHED]
    if len(line.runs) > _MOST_RUNS or not _DIGIT.search(text):
        return False
    if len(text) < _LONGEST_BARE_NUMBER or _WITH_CENTS.search(text):
        return True
    return any(each.is_money for each in _figures(ascii_digits(text)))


def _amounts_on(line: Line, previous: Line | None) -> Iterator[Amount]:
    pieces = _pieces(line)
    text, ends = "".join(pieces)[:_LONGEST_SEARCHED], list(accumulate(map(len, pieces)))
    figures = list(_figures(text))
    for earlier, figure, later in zip([None, *figures], figures, [*figures[1:], None], strict=False):
        element = line.runs[bisect_right(ends, figure.digits_start)].element
        is_in_price = not _PRICE_HINTS.isdisjoint(element.near_hints)
        has_cents = any(each.as_tuple().exponent == -2 for each in figure.readings)
        if not any(figure.readings) or not (figure.is_money or is_in_price or has_cents):
            continue
        before = text[earlier.end if earlier else 0 : figure.start].lstrip()
        after = text[figure.end : later.start if later else None].strip()
        up_to = max(later.readings, default=None) if later and after in _DASHES else None
        if later and later.is_money and consists_of(words_in(after), "charge", "former", *_OWN_LABELS):
            after = ""  # it is the next amount's label
        label = words_in(SEPARATOR.split(before)[-1]) if before or earlier else _label_above(previous, element)
        kind = _kind(label, after, element)
        if _ARITHMETIC.search(before) or (line.is_link and "<li>" in line.hints):
            kind = AmountKind.CHARGE if kind is not AmountKind.FORMER and not earlier else AmountKind.UNKNOWN
        elif kind in _OWN_KINDS and (
            _is_doubtful(line, previous) or not (figure.is_money or (is_in_price and has_cents))
        ):
            kind = AmountKind.UNKNOWN
        runs = line.runs[bisect_right(ends, figure.start) : bisect_left(ends, figure.end) + 1]
        shown = Shown.of(runs)._replace(text=text[figure.start : figure.end].strip())
        yield Amount(shown, figure.readings, currencies.possible_codes(figure.sign or ""), kind, up_to)


def _is_doubtful(line: Line, previous: Line | None) -> bool:
    """An amount in prose, after a link or below a minor heading may be another product's."""
    return (
        len(line.text) > _LONGEST_LINE or line.is_link or bool(previous and previous.heading not in (None, "h1", "h2"))
    )


def _kind(label: Words, after: str, element: OpenElement) -> AmountKind:
    """What an amount is for, going by the words before it, the text after it, and the classes around it."""
    hints, near, following = element.hints, element.near_hints, words_in(after)
    is_in_price = not _PRICE_HINTS.isdisjoint(near)
    if is_about_others(hints):
        return AmountKind.CHARGE
    if leading(following, "multiplier"):
        return AmountKind.UNKNOWN
    if ":struck" in hints or contains(label[-_LONGEST_LABEL:], "former"):
        return AmountKind.FORMER
    if contains(label, "charge", "per") or leading(following, "charge"):
        # "Free delivery" may be a badge beside the price.
        return AmountKind.UNKNOWN if is_in_price else AmountKind.CHARGE
    if not _FORMER_HINTS.isdisjoint(near) or {"list", "price"} <= near:
        return AmountKind.FORMER
    if contains(label[-_LONGEST_LABEL:], "lowest"):
        return AmountKind.LOWEST
    if not _CHARGE_HINTS.isdisjoint(near) or not hints.isdisjoint(("<option>", "<label>")):
        return AmountKind.UNKNOWN
    is_for_a_part = after.startswith(("/", "%")) or leading(following, "per")
    goes_on_as_a_price = not following or after[0] in "(（+*·|,–—-" or is_in_price
    if not leading(following, "after_price", "in_stock", "out_of_stock") and (is_for_a_part or not goes_on_as_a_price):
        return AmountKind.UNKNOWN
    if not (consists_of(label, "buy", *_OWN_LABELS) or (is_in_price and len(label) <= _LONGEST_LABEL)):
        return AmountKind.UNKNOWN
    if contains(label, "regular") or "regular" in near:
        return AmountKind.REGULAR
    return AmountKind.REDUCED if contains(label, "sale") or not _SALE_HINTS.isdisjoint(near) else AmountKind.OWN


def _label_above(previous: Line | None, element: OpenElement) -> Words:
    """The line above an amount, if it may say what the amount is for."""
    if not previous or previous.heading == "h1" or previous.is_link or _DIGIT.search(previous.text):
        return ()
    text = previous.without_hidden().text
    words = words_in(text)
    if contains(words, "in_stock", "out_of_stock") or leading(words, "after_price"):
        return ()
    if not element.hints.isdisjoint(("<dd>", "<td>")) or text.endswith(":"):
        return words
    if _PRICE_HINTS.isdisjoint(element.near_hints):
        return words if previous.heading or (len(words) == 1 and text[-1].isalpha()) else ()
    return words if consists_of(words, "charge", "former", "lowest", *_OWN_LABELS) else ()


def _pieces(line: Line) -> list[str]:
    """The text of each run with ASCII digits. Digits that only markup keeps apart are cents, or another number."""
    pieces: list[str] = []
    last = 0  # the index of the last piece with a digit
    for run in line.runs:
        piece = re.sub(r"\s+", " ", ascii_digits(f"|{run.text}|")[1:-1])
        so_far = "".join(pieces[last:])
        if _CENTS.match(piece) and _WHOLE_NUMBER.search(so_far):
            pieces[last:] = [each.rstrip(" .,") for each in pieces[last:]]
            piece = ("," if re.search(r"\.[0-9]{3}\W*$", so_far) else ".") + piece.lstrip(" .,")
        elif so_far[-1:].isdigit() and piece[:1].isdigit():
            piece = "|" + piece
        elif so_far.endswith(" "):
            piece = piece.lstrip()
        last = len(pieces) if _DIGIT.search(piece) else last
        pieces.append(piece)
    return pieces


def _figures(text: str) -> Iterator[_Figure]:
    taken = 0
    for found in _AMOUNT.finditer(text):
        start, end, sign = found.start(), found.end(), found["sign"]
        before = _SIGN_BEFORE.search(text, max(taken, start - _LONGEST_SIGN), start)
        after = _SIGN_AFTER.match(text, end)
        if before and currencies.is_sign(before[0].strip()):
            start, sign = before.start() + (before[0][0] == " "), before[0].strip()
        # The sign after "$80" in "$80 $40" belongs to the next number, but a code as in "$80 CAD" does not.
        if after and currencies.is_sign(after[0].strip()):
            is_code = after[0].strip() in currencies.CURRENCY_CODES and not (sign or "").isalpha()
            if not sign or is_code:
                end, sign = after.end(), after[0].strip()
        taken = end
        number = found["number"] + (f",{found['cents']}" if found["cents"] else "")
        yield _Figure(number, found.start(), start, end, sign, is_money=bool(sign or found["dash"]))
