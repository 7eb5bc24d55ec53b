"""Columns for a type where they must be fixed before any page is read, as when many files share one schema."""

from dataclasses import replace

from md2rdf.core.errors import UsageError
from md2rdf.tables.selection import Field, Selection
from md2rdf.things.names import current_name, with_supertypes
from md2rdf.vocab.schemaorg import vocabulary

# A shortcut is of use where the type expects one of these.
_SOURCES = {
    "price": ("offers", "price"),
    "currency": ("offers", "priceCurrency"),
    "availability": ("offers", "availability"),
    "rating": ("aggregateRating",),
    "minutes": ("totalTime", "duration"),
    "steps": ("step",),
}
_LISTS = frozenset(
    """steps image sameAs author keywords recipeIngredient recipeInstructions recipeCategory recipeCuisine step supply
    tool review offers additionalProperty itemListElement actor performer genre openingHours
    openingHoursSpecification""".split()
)


def usual(selection: Selection) -> Selection:
    """Where no columns are named: the name, the shortcuts that suit the type, and every property that it expects."""
    if selection.fields is not None:
        return selection
    known = vocabulary()
    if selection.type not in known.parents:
        raise UsageError(f"name the columns for {selection.type}, which is not one of Schema.org's types")
    types = with_supertypes([selection.type])
    expected = [name for name, on in known.domains.items() if not types.isdisjoint(on) and current_name(name) == name]
    shortcuts = [name for name, sources in _SOURCES.items() if any(source in expected for source in sources)]
    names = dict.fromkeys(["name", *shortcuts, *expected])
    return replace(selection, fields=tuple(Field((name,), name in _LISTS) for name in names))
