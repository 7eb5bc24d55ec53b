"""What the column for a property should hold, and how a thing's values become its cells."""

from collections.abc import Iterable
from typing import Any

from md2rdf.core.limits import Budget
from md2rdf.tables.columns import Kind, cell_text
from md2rdf.things.as_json import as_dict
from md2rdf.things.description import Description, Value
from md2rdf.things.names import current_name
from md2rdf.things.paths import Path
from md2rdf.things.recipes import INGREDIENTS, ingredient_lines
from md2rdf.values.ranges import range_of
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_COST_OF_A_VALUE = 16
# Shortcuts, which the vocabulary does not know, and `value`, which in a PropertyValue is often a code.
_KINDS = {
    "fetched": Kind.DATE_TIME,
    "rating": Kind.DECIMAL,
    "minutes": Kind.INTEGER,
    "value": Kind.TEXT,
    "servings": Kind.INTEGER,
    **dict.fromkeys(("calories", "salary_min", "salary_max"), Kind.DECIMAL),
}
_KINDS_BY_RANGE = {
    "Price": Kind.DECIMAL,
    "Number": Kind.DECIMAL,
    "Integer": Kind.INTEGER,
    "Duration": Kind.DURATION,
    "Boolean": Kind.BOOLEAN,
}
# The first value of one of these is only a part of the answer, where a first image or author can stand for the rest.
_LISTS_BY_NATURE = frozenset(
    """recipeIngredient recipeInstructions step supply tool suitableForDiet itemListElement hasPart hasVariant
    additionalProperty amenityFeature review comment suggestedAnswer keywords sameAs actor performer track episode
    openingHours openingHoursSpecification dayOfWeek hasMenuSection hasMenuItem step_sections breadcrumbs""".split()
)


def is_list_by_nature(name: str) -> bool:
    return current_name(name) in _LISTS_BY_NATURE  # the shortcut `steps` is also the old name of `step`


def expected_kind(path: Path) -> Kind:
    """What the values at the end of a path should be."""
    name = current_name(path[-1])
    if name in _KINDS and path[-2:] != ("nutrition", "calories"):  # that one is the property, with its unit
        return _KINDS[name]
    if not {"Date", "DateTime"}.isdisjoint(vocabulary().ranges.get(name, ())):
        return Kind.DATE_TIME
    expected = range_of(SCHEMA + name)
    return next((kind for each, kind in _KINDS_BY_RANGE.items() if expected and each in expected.kinds), Kind.TEXT)


def one_or_list(cells: list[object]) -> object:
    return cells[0] if len(cells) == 1 else cells


def cells_of(values: Iterable[Value | None], budget: Budget, name: str = "") -> list[object]:
    """The cells for values of the property `name`. A thing becomes its name or URL, or else its JSON.

    Many rows may repeat one long value, so cells count toward the page's limit on output.
    """
    cells: list[object] = []
    budget.spend(_COST_OF_A_VALUE)
    for value in ingredient_lines(values) if name in INGREDIENTS else values:
        cell = value.label or as_dict(value) if isinstance(value, Description) else value
        budget.spend(_COST_OF_A_VALUE + len(cell_text(cell)))
        cells.append(cell.get("@id") if isinstance(cell, dict) and _says_nothing(cell) else cell)
    return cells


def _says_nothing(thing: dict[str, Any]) -> bool:
    """Whether a thing's JSON holds only types and other such things, as templates write for what they lack."""
    values = (value for name, values in thing.items() if not name.startswith("@") for value in values)
    return all(isinstance(value, dict) and "@id" not in value and _says_nothing(value) for value in values)
