"""A recipe's servings and calories as numbers, and its ingredients as lines of text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial

from md2rdf.things.description import Description, Value, first_text
from md2rdf.things.steps import without_html
from md2rdf.values import numbers
from md2rdf.values.python import text_of
from md2rdf.values.written import LONGEST, ascii_digits

INGREDIENTS = frozenset({"recipeIngredient", "ingredients", "supply"})
"""The properties whose values are amounts of something."""

# What stands between the two ends of a range, in the commonest languages.
_TO = r" ?(?:[-–—~〜～]|to|or|and|bis|oder|und|à|a|ou|o|e|y|et|tot|till?|eller|do|lub|až|ila|до|или) ?"
# A count or a range, of which the group is the low end. It is no part of a fraction or a longer number.
_COUNT = rf"(?<![\d.,/])([1-9]\d{{0,2}})(?:[.,]00?)?(?:{_TO}\d{{1,3}})?(?![.,]?\d|/| ?[¼½¾]| \d/)"
_SERVINGS_WORD = (
    r"serving|serves|portie|portion|por[czsç]|porț|pers[oö]|pers\b|people|pessoa|raci[oó]n|parts?\b|couverts|annos"
    r"|adag|kişi|os[oó]b|порци|порці|персон|μερίδ|人|인분"
)
_SERVINGS = re.compile(
    rf"(?:serves|feeds|servings|portions|portionen):? (?:about |up to )?{_COUNT}(?! ?(?:g|oz|cups?|adults?\b.*\d)\b)"
    rf"|{_COUNT} ?(?:(?:small|large|generous|main|side) )?(?:{_SERVINGS_WORD})(?!\w* ?(?:=|is\b))",
    re.IGNORECASE,
)
_BARE_COUNT = re.compile(rf"(?:(?:makes|yields?|about):? ){{0,2}}{_COUNT}(?: ?\+)?", re.IGNORECASE)
_FIRST_NUMBER = re.compile(r"\d+")
_BRACKETED = re.compile(r" ?\([^()]*\)")

_FIGURE = r"(?<![\d.,/–-])(?<![–-] )(?<!to )(\d{1,2}[ ,.']\d{3}(?:[.,]\d+)?|\d+(?:[.,]\d+)?)"
_CALORIES_WORD = r"k?cals?\b|(?:kilo)?[ck]alor\w*|ккал|калори\w*|キロカロリー|千卡|大卡"
_CALORIES = re.compile(rf"{_FIGURE} ?(?:{_CALORIES_WORD})|^(?:(?:{_CALORIES_WORD}):? ?)?{_FIGURE}$", re.IGNORECASE)
_KILOJOULES = re.compile(rf"{_FIGURE} ?(?:kj\b|kilojoule|кдж)", re.IGNORECASE)
_KILOJOULES_IN_A_CALORIE = Decimal("4.184")
# A figure for 100 g, a range, the fat's share, or "kJ 1046 kcal 250", whose figures would get the wrong units.
_NOT_THE_DISHS = re.compile(
    rf"\b100 ?(?:g|ml|г)|\d{_TO}[\d.,]+ ?(?:{_CALORIES_WORD}|kj)|^\S+ \w+ from fat|^k\w+\W+[\d.,]+\W+k\w+\W+[\d.,]+$",
    re.IGNORECASE,
)
_THOUSANDS_MARK = re.compile(r"(?<=^[1-9])[ ,.'](?=\d{3}(?!\d))")

# The UN/CEFACT codes of kitchen measures.
_UNITS = {
    "G21": "cup",
    "G24": "tbsp",
    "G25": "tsp",
    "GRM": "g",
    "KGM": "kg",
    "MLT": "ml",
    "LTR": "l",
    "ONZ": "oz",
    "LBR": "lb",
}


def servings(description: Description) -> list[int]:
    """Of a range, the low end. A yield such as "2 loaves" does not say how many it serves."""
    yields = list(_short_texts(description.values("recipeYield")))
    for text in yields:
        if found := _SERVINGS.search(text) or _SERVINGS.search(_BRACKETED.sub("", text)):
            return [int(found[1] or found[2])]
    # Recipe plugins write "2 loaves" a second time as "2".
    of_other_things = {_first_number(text) for text in yields if not _BARE_COUNT.fullmatch(text)}
    counts = (found[1] for found in map(_BARE_COUNT.fullmatch, yields) if found)
    return [int(count) for count in counts if count not in of_other_things][:1]


def _first_number(text: str) -> str | None:
    found = _FIRST_NUMBER.search(text)
    return found[0] if found else None


def calories(description: Description) -> list[Decimal]:
    """In kilocalories. Templates write 0 where they have none."""
    holders = [description, *description.things("nutrition")]
    for text in _short_texts([value for holder in holders for value in holder.values("calories")]):
        if _NOT_THE_DISHS.search(text):
            continue
        if (found := _CALORIES.search(text)) and (energy := _number(found[1] or found[2])):
            return [energy]
        if (found := _KILOJOULES.search(text)) and (energy := _number(found[1])):
            return [Decimal(round(energy / _KILOJOULES_IN_A_CALORIE))]
    return []


def _number(figure: str) -> Decimal | None:
    """No dish has 1.2 calories, so 1.200 is above a thousand, whereas 404.712 is not."""
    number = numbers.plain_number(_THOUSANDS_MARK.sub("", figure).replace(",", "."))
    return Decimal(number) if number else None


def _short_texts(values: Iterable[Value]) -> Iterator[str]:
    texts = (_amount_in(value) if isinstance(value, Description) else text_of(value) for value in values)
    return (" ".join(ascii_digits(text).split()) for text in texts if len(text) <= LONGEST)


def ingredient_lines(ingredients: Iterable[Value | None]) -> Sequence[Value | None]:
    """Each as a cook would write it, such as "3/4 cup sugar". A thing without a name stays as it is."""
    lines = [_ingredient_line(each) for each in ingredients]
    if len(lines) == 1 and isinstance(whole := lines[0], str):
        parts = [part.strip() for part in whole.split("\n") if part.strip()]
        if len(parts) > 2:  # two lines may be only an amount and its ingredient
            return parts
    return lines


def _ingredient_line(ingredient: Value | None) -> Value | None:
    if isinstance(ingredient, str):
        return without_html(ingredient) or None
    if not isinstance(ingredient, Description) or not (name := ingredient.label):
        return ingredient
    amount = _amount_in(ingredient)
    return without_html(name if name.startswith(f"{amount} ") else f"{amount} {name}".strip())


def _amount_in(thing: Description) -> str:
    """The quantity and its unit, whether the thing has them itself or holds a QuantitativeValue."""
    names = ("value", "requiredQuantity", "amount", "quantity")
    holders = [*(inner for name in names for inner in thing.things(name)), thing]
    first = partial(first_text, holders)
    quantity = first(*names) or "-".join(filter(None, [first("minValue"), first("maxValue")]))
    unit = first("unitText", "unit") or _UNITS.get(first("unitCode"), first("unitCode"))
    return f"{quantity} {unit}".strip()
