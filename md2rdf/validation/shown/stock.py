"""Whether a page tells visitors that its product is in stock."""

import re
from itertools import pairwise

from md2rdf.html.visible import Line
from md2rdf.validation.shown.prices import without_amounts
from md2rdf.validation.shown.subject import Shown, Subject, is_about_others
from md2rdf.validation.shown.words import SEPARATOR, consists_of, contains, leading, phrases, words_in

_STATES = ("in_stock", "out_of_stock")
_CLAUSE_END = re.compile(r"[:：,.!(。、–—]|\s-\s")
_ABOUT_A_PART = frozenset(
    "<option> <label> <dt> <th> swatch swatches variant variants size sizes store stores pickup tooltip".split()
)
_FOR_ONE_STATE = frozenset(
    "badge sold soldout out outofstock oos unavailable notify error alert message <button>".split()
)
_NEAR_LINES = 40
_LONGEST_LINE = 120
_LONGEST_LABEL = 40


def stock_conflict(subject: Subject, *, is_in_stock: bool) -> Shown | None:
    """A statement of the opposite, where nothing near it agrees with the markup."""
    against: list[Line] = []
    can_buy = False
    for previous, whole in pairwise(subject.lines_near_name(_NEAR_LINES)):
        if len(whole.text) > _LONGEST_LINE or not contains(words_in(whole.spaced_text), "buy", *_STATES):
            continue
        line = whole.without_hidden()
        if not line.text or is_about_others(line.hints):
            continue
        if words_in(line.text) in phrases("buy"):
            can_buy = can_buy or ":disabled" not in line.hints
        elif (says := _says_in_stock(line)) == is_in_stock:
            return None
        elif says is not None and _is_about_the_product(line, previous):
            against.append(line)
    if against and is_in_stock and (can_buy or _has_input_to_buy(subject)):
        against = [line for line in against if not any(_may_be_hidden(run.element.near_hints) for run in line.runs)]
    return Shown.of(against[0].runs) if against else None


def _has_input_to_buy(subject: Subject) -> bool:
    """Such a button has its words in an attribute, so no line shows them."""
    inputs = (attributes for *_, attributes in subject.visible.tags("input", "submit"))
    return any(words_in(each.get("value", "")) in phrases("buy") and "disabled" not in each for each in inputs)


def _is_about_the_product(line: Line, previous: Line) -> bool:
    """False for a line about one variant, or about one way of getting the product, such as pickup."""
    label = words_in(previous.text) if len(previous.text) < _LONGEST_LABEL and previous.heading != "h1" else ()
    is_in_a_table = not line.runs[0].element.near_hints.isdisjoint(("<dd>", "<td>"))
    if (is_in_a_table or previous.heading not in (None, "h1", "h2")) and not consists_of(label, "stock_filler"):
        return False
    return _ABOUT_A_PART.isdisjoint(line.hints) and not contains(label, "pickup")


def _may_be_hidden(hints: frozenset[str]) -> bool:
    """Themes put a "Sold out" into every page, for a style sheet to hide. Its class then names that state."""
    is_for_any_state = "availability" in hints or ("stock" in hints and "of" not in hints)
    return not is_for_any_state and not _FOR_ONE_STATE.isdisjoint(hints)


def _says_in_stock(line: Line) -> bool | None:
    parts = (*SEPARATOR.split(without_amounts(line.spaced_text)), line.runs[0].text if ":" not in line.text else "")
    return next((says for says in map(_statement_in, parts) if says is not None), None)


def _statement_in(text: str) -> bool | None:
    """Only a first clause counts, or one after a label: "Size M: sold out" is about one variant."""
    clause = next((each for each in _CLAUSE_END.split(text) if not consists_of(words_in(each), "stock_filler")), None)
    if clause is None:
        return None
    words = words_in(clause)
    while not (size := leading(words, *_STATES)) and (filler := leading(words, "stock_filler")):
        words = words[filler:]
    if not size or not consists_of(words[size:], "stock_filler"):
        return None
    before, _, after = text.partition(clause)
    if words[:size] in phrases("out_of_stock"):
        return None if re.search(r"\d", before + clause) else False  # the number is a size
    if after.startswith(":"):  # "In stock: 12", but also "In stock: no"
        count = re.fullmatch(r": ?([0-9]{1,4})\W*", after)
        return int(count[1]) > 0 if count else None
    return None if clause.strip()[-1].isdigit() else not re.search(r"(?<!\d)0\b", clause)
