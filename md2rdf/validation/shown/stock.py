"""Whether a page tells visitors that its product is in stock."""

import re

from md2rdf.html.visible import Line
from md2rdf.validation.shown.prices import NEAR_LINES, without_amounts
from md2rdf.validation.shown.subject import Shown, Subject, is_about_others
from md2rdf.validation.shown.words import consists_of, contains, leading, phrases, words_in

_CLAUSE_END = re.compile(r"[:：|·•,.!(。、–—]|\s-\s")
_ABOUT_A_VARIANT = frozenset(
    "<option> <label> swatch swatches variant variants size sizes store stores pickup tooltip".split()
)
# Themes put such elements into every page, and style sheets hide those that do not apply.
_MAY_BE_HIDDEN = frozenset(
    "badge sold soldout out outofstock oos unavailable notify error alert message msg <button>".split()
)
_LONGEST_LINE = 120


def stock_conflict(subject: Subject, *, is_in_stock: bool) -> Shown | None:
    """A statement of the opposite, where nothing near it agrees with the markup."""
    against: list[Line] = []
    can_buy = False
    for whole in subject.lines_near_name(NEAR_LINES):
        if len(whole.text) > _LONGEST_LINE or whole.heading == "h1":
            continue
        if not contains(words_in(whole.spaced_text), "buy", "in_stock", "out_of_stock"):
            continue
        line = whole.without_hidden()
        if not line.text or is_about_others(line.hints):
            continue
        if words_in(line.text) in phrases("buy"):
            can_buy = can_buy or ":disabled" not in line.hints
        elif (says := _says_in_stock(line)) == is_in_stock:
            return None
        elif says is not None and _ABOUT_A_VARIANT.isdisjoint(line.hints):
            against.append(line)
    if can_buy and is_in_stock:
        against = [line for line in against if all(_MAY_BE_HIDDEN.isdisjoint(run.element.hints) for run in line.runs)]
    return Shown.of(against[0].runs) if against else None


def _says_in_stock(line: Line) -> bool | None:
    """Only a first clause counts, or one after a label: "Size M: sold out" is about one variant."""
    for text in (without_amounts(line.spaced_text), line.runs[0].text):
        clause = next((each for each in _CLAUSE_END.split(text) if not consists_of(words_in(each), "stock_filler")), "")
        words, numbers = words_in(clause), re.findall(r"\d+", "".join(text.partition(clause or text or " ")[:2]))
        while not (size := leading(words, "in_stock", "out_of_stock")) and (filler := leading(words, "stock_filler")):
            words = words[filler:]
        if size and consists_of(words[size:], "stock_filler"):
            if words[:size] in phrases("in_stock"):
                return numbers != ["0"]
            return None if numbers else False  # the number is a size
    return None
