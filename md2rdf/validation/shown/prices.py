"""The amounts of money that a page shows, and which of them is its product's own price."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from enum import Enum, auto
from itertools import accumulate, chain
from typing import NamedTuple

from md2rdf.html.visible import Element, Line
from md2rdf.validation.shown.subject import Shown, Subject, is_about_others, until_other_things
from md2rdf.validation.shown.words import Words, consists_of, contains, leading, words_in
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


class Kind(Enum):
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


class Amount(NamedTuple):
    shown: Shown
    readings: frozenset[Decimal]
    """1.299 has two."""
    currencies: frozenset[str] | None
    kind: Kind
    up_to: Decimal | None = None
    """For the lower end of a range, the upper one."""

    def is_shown_for(self, price: Decimal) -> bool:
        """Pages round a price, or set its cents apart."""
        if self.up_to and min(self.readings) <= price <= self.up_to:
            return True
        return any(abs(each - price) < (CENT if each.as_tuple().exponent else 1) for each in self.readings)


class PriceConflict(NamedTuple):
    own: Shown
    is_former: bool
    """Whether the markup gives the struck-out price."""


def price_conflict(subject: Subject, is_marked: Callable[[Amount], bool], codes: set[str]) -> PriceConflict | None:
    """The product's own price, if no amount that might be its price is the marked one. `codes` are its currencies."""
    near = []
    for amount in amounts_in(subject.lines_near_name(NEAR_LINES)):
        if amount.kind in (Kind.OWN, Kind.REDUCED, Kind.LOWEST, Kind.UNKNOWN) and is_marked(amount):
            return None
        near.append(amount)
    reduced = [each for each in near if each.kind is Kind.REDUCED]
    own = next(iter(reduced or [each for each in near if each.kind in (Kind.OWN, Kind.REGULAR)]), None)
    if own and any(each.kind is Kind.LOWEST for each in near[: near.index(own)]):
        return None  # what follows "from $10" is the usual price, or one variant's
    if not own or subject.heading is None or (codes and own.currencies and own.currencies.isdisjoint(codes)):
        return None

    def is_former(amount: Amount) -> bool:
        is_undercut = own.kind is Kind.REDUCED and max(own.readings) < max(amount.readings)
        return amount.kind is Kind.FORMER or (amount.kind is Kind.REGULAR and is_undercut)

    if any(is_former(each) and is_marked(each) for each in near):
        return PriceConflict(own.shown, is_former=True)
    above = list(subject.visible.lines(min(subject.visible.body, subject.heading), subject.heading))
    below = until_other_things(subject.visible.lines(subject.heading), strictly=False)
    is_elsewhere = any(each.kind is not Kind.CHARGE and is_marked(each) for each in amounts_in(chain(above, below)))
    return None if is_elsewhere else PriceConflict(own.shown, is_former=False)


def amounts_in(lines: Iterable[Line]) -> Iterator[Amount]:
    previous = None
    for line in lines:
        text = line.text
        if (
            len(line.runs) <= _MOST_RUNS
            and _DIGIT.search(text)
            and _may_have_amount(line)
            and (visible := line.without_hidden()).runs
        ):
            yield from _amounts_on(visible, previous, is_prose=len(text) > _LONGEST_LINE)
        previous = line


def readings_of(number: str) -> frozenset[Decimal]:
    """What the number may mean with either decimal mark, since pages misstate their language."""
    return frozenset(Decimal(each) for language in ("en", "de") if (each := numbers.local_number(number, language)))


def without_amounts(text: str) -> str:
    for found, start, end, sign in reversed(list(_figures(text))):
        if sign or found["dash"]:
            text = text[:start] + text[end:]
    return text


def _may_have_amount(line: Line) -> bool:
    """A quick test of the text, which spares most lines the reading of their attributes."""
    return (
        len(line.text) < _LONGEST_BARE_NUMBER
        or any(sign or found["dash"] for found, _, _, sign in _figures(ascii_digits(line.text[:_LONGEST_SEARCHED])))
        or bool(re.search(r"\d[.,]\d\d\b", line.text))
    )


def _amounts_on(line: Line, previous: Line | None, *, is_prose: bool) -> Iterator[Amount]:
    pieces = _pieces(line)
    text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    figures = list(_figures(text[:_LONGEST_SEARCHED]))
    for number, (found, start, end, sign) in enumerate(figures):
        readings = readings_of(found["number"] + (f",{found['cents']}" if found["cents"] else ""))
        runs = [run for run, piece, at in zip(line.runs, pieces, ends, strict=True) if start < at < end + len(piece)]
        element = next(run for run, at in zip(line.runs, ends, strict=True) if at > found.start()).element
        is_money = bool(sign or found["dash"])
        is_in_price = not _PRICE_HINTS.isdisjoint(element.near_hints)
        has_cents = any(each.as_tuple().exponent == -2 for each in readings)
        if not any(readings) or not (is_money or is_in_price or has_cents):
            continue
        before = text[figures[number - 1][2] if number else 0 : start].strip()
        after = text[end : figures[number + 1][1] if figures[number + 1 :] else None].strip()
        is_range = after in _DASHES and bool(figures[number + 1 :])
        up_to = max(readings_of(figures[number + 1][0]["number"]), default=None) if is_range else None
        if number and before in _DASHES and not text[start - 1].isspace() and text[start - 2].isspace():
            kind = Kind.CHARGE  # a saving after the price
        else:
            kind = _kind(before, after, element, previous if not number else None)
        is_doubtful = is_prose or not (is_money or (is_in_price and has_cents))
        is_doubtful = is_doubtful or line.is_link  # the link names another product
        if is_doubtful and kind in (Kind.OWN, Kind.REDUCED, Kind.REGULAR):
            kind = Kind.UNKNOWN
        shown = Shown.of(runs)._replace(text=" ".join(text[start:end].split()))
        yield Amount(shown, readings, currencies.possible_codes(sign) if sign else None, kind, up_to)


def _kind(before: str, after: str, element: Element, previous: Line | None) -> Kind:
    hints, near = element.hints, element.near_hints
    label, following = words_in(before), words_in(after)
    is_in_price = not _PRICE_HINTS.isdisjoint(near)
    if not before and previous:
        label = _label_above(previous, is_cell=not hints.isdisjoint(("<dd>", "<td>")))
    if is_about_others(hints):
        return Kind.CHARGE
    if ":struck" in hints or contains(label[-_LONGEST_LABEL:], "former"):
        return Kind.FORMER
    if contains(label, "charge", "per") or leading(following, "charge"):
        # "Free delivery $39.90" may be a badge before the price.
        return Kind.UNKNOWN if is_in_price else Kind.CHARGE
    if not _FORMER_HINTS.isdisjoint(near) or {"list", "price"} <= near:
        return Kind.FORMER
    if contains(label[-_LONGEST_LABEL:], "lowest"):
        return Kind.LOWEST
    if leading(following, "per") or not _CHARGE_HINTS.isdisjoint(near) or not hints.isdisjoint(("<option>", "<label>")):
        return Kind.UNKNOWN
    if (before.endswith(("+", "-", "−", "×", "=")) and before not in _DASHES) or after.startswith(("/", "%")):
        return Kind.UNKNOWN
    is_labelled = consists_of(label, "price", "sale", "regular")
    if not (is_labelled or (is_in_price and len(label) <= _LONGEST_LABEL and not before.endswith(":"))):
        return Kind.UNKNOWN
    if following and not (is_in_price or label) and len(following) > 2 * _LONGEST_LABEL:
        return Kind.UNKNOWN
    if contains(label, "regular") or "regular" in near:
        return Kind.REGULAR
    return Kind.REDUCED if contains(label, "sale") or not _SALE_HINTS.isdisjoint(near) else Kind.OWN


def _label_above(previous: Line, *, is_cell: bool) -> Words:
    text = previous.without_hidden().text
    words = words_in(text)
    if _DIGIT.search(text) or previous.heading == "h1":
        return ()
    is_known = consists_of(words, "price", "charge", "former", "lowest", "regular", "sale")
    return words if is_cell or text.endswith(":") or is_known else ()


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


def _figures(text: str) -> Iterator[tuple[re.Match[str], int, int, str | None]]:
    """Each number, with its start and end once its currency's sign is included, and that sign."""
    taken = 0
    for found in _AMOUNT.finditer(text):
        start, end, sign = found.start(), found.end(), found["sign"]
        before = _SIGN_BEFORE.search(text, max(taken, start - 6), start)
        after = _SIGN_AFTER.match(text, end)
        if before and currencies.is_sign(before[0].strip()):
            start, sign = before.start() + (before[0][0] == " "), before[0].strip()
        # The sign after "$80" in "$80 $40" belongs to the next number, but a code as in "$80 CAD" does not.
        if after and currencies.is_sign(after[0].strip()):
            is_code = after[0].strip() in currencies.CURRENCY_CODES and not (sign or "").isalpha()
            if not sign or is_code:
                end, sign = after.end(), after[0].strip()
        taken = end
        yield found, start, end, sign
