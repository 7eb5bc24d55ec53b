"""Properties that are unknown, superseded or on the wrong type."""

from collections import defaultdict
from functools import cache
from urllib.parse import unquote

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import item, value
from md2rdf.core.spans import Within
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic, Related
from md2rdf.html.locations import Location
from md2rdf.rdf.terms import RDF_TYPE, Statement, Term
from md2rdf.validation.rules.checks import FailedShape, explains
from md2rdf.validation.rules.context import PageContext, StatementContext, message_name, value_text
from md2rdf.validation.rules.types import (
    UNEXPECTED_TYPE,
    narrower_type,
    superseded_type,
    type_location,
    with_release_named,
)
from md2rdf.validation.schemaorg import fitting, spelling
from md2rdf.validation.schemaorg.items import DataItem, term_of
from md2rdf.values.dates import starts_with_day
from md2rdf.values.ranges import range_of
from md2rdf.values.written import Suggestion
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

UNKNOWN_PROPERTY = Rule(
    "unknown-property",
    "error",
    "Schema.org has no such property. Letter case counts. A property of another vocabulary needs its full URL.",
    wrong=value("Product", "colour", "red"),
    right=value("Product", "color", "red"),
)
SUPERSEDED_TERM = Rule(
    "superseded-term",
    "warning",
    "Schema.org has replaced this term. Most readers still accept it, but queries for the new one miss it.",
    wrong=value("Recipe", "ingredients", "Flour"),
    right=value("Recipe", "recipeIngredient", "Flour"),
)
UNEXPECTED_PROPERTY = Rule(
    "unexpected-property",
    "warning",
    "The property exists, but not for this type. Usually it belongs in a nested item.",
    wrong=value("Product", "price", "20"),
    right=item(
        "Product",
        '<div itemprop="offers" itemscope itemtype="https://schema.org/Offer">',
        '  <meta itemprop="price" content="20">',
        "</div>",
    ),
)


# Whether two keys would become one is asked of each pair.
_MOST_KEYS_COMPARED = 200
_FEWEST_MISPLACED_FOR_A_TYPE = 3
# The properties that pages most often put one level too high, each with the property and the type that should hold it.
_NESTED_UNDER = {
    **dict.fromkeys(("price", "priceCurrency", "priceValidUntil", "availability"), ("offers", "Offer")),
    **dict.fromkeys(("ratingValue", "ratingCount", "reviewCount"), ("aggregateRating", "AggregateRating")),
}


@explains(UNKNOWN_PROPERTY)
def unknown_property(context: StatementContext, shape: FailedShape) -> Diagnostic:
    written = unquote(context.name)
    message = f"Schema.org has no property {quote(written)}"
    term = term_of(written)
    suggestion = meant = _property_meant(context, term)
    hint = None
    if _is_mapped(context):
        message, suggestion = f"{message}, which is what the context makes of this key", None
    elif suggestion:
        suggestion = _as_new_name(context, suggestion, written.removeprefix(term))
    elif same := spelling.same_property(term):
        hint = f"{same} belongs on {fitting.either(vocabulary().domains[same])}"
    diagnostic = context.diagnostic(shape.rule, message, suggestion, _name_location(context), hint=hint)
    return with_release_named(diagnostic, meant)


@explains(SUPERSEDED_TERM)
def superseded_term(context: StatementContext, shape: FailedShape) -> Diagnostic:
    if context.predicate == RDF_TYPE:
        return superseded_type(context, shape)
    name = term_of(context.name)
    suggestion = _successor(context, name)
    if suggestion:
        suggestion = _as_new_name(context, suggestion, context.name.removeprefix(name))
    message = f"{name} is superseded by {fitting.either(vocabulary().successors[name])}"
    hint = None if suggestion else "the new property takes another kind of value, or belongs on another type"
    return context.diagnostic(shape.rule, message, suggestion, _name_location(context), hint=hint)


@explains(UNEXPECTED_PROPERTY)
def unexpected_property(context: StatementContext, shape: FailedShape) -> Diagnostic:
    name, kinds = context.name, fitting.type_names(context.item)
    value = context.value_item
    if value and value.types == context.item.types and name in context.item.leading_properties:
        message = f"this {kinds} is inside another {kinds}, where search engines do not look for it"
        hint = f"put the two side by side, each under {name} of the thing that they belong to"
    else:
        message = f"{name} is not a property of {kinds}, so search engines ignore it here"
        hint = f"it belongs on {fitting.either(vocabulary().domains[name])}"
        if (nested := _NESTED_UNDER.get(name)) and fitting.takes(context.item.types, nested[0]):
            hint = f"move it into an {nested[1]}, and give that as the {kinds}'s {nested[0]}"
    meant = (each for each in spelling.counterparts(name, context.item.types_meant) if _is_counterpart(context, each))
    suggestion = next((Suggestion(each, certain=False) for each in meant), None)
    return context.diagnostic(shape.rule, message, suggestion, _name_location(context), hint=hint)


def _as_new_name(context: StatementContext, meant: Suggestion, suffix: str) -> Suggestion:
    """Keeps an action's `-input` or `-output`. The name is certain only if the item does not use it already."""
    return Suggestion(meant.text + suffix, meant.certain and _is_free(context, meant.text))


def _is_counterpart(context: StatementContext, name: str) -> bool:
    """An item that gives both properties means different things by them."""
    return name not in context.item.known_properties and _suits_value(context, name)


def without_keys_of_unknown_objects(diagnostics: list[Diagnostic], page: PageContext) -> list[Diagnostic]:
    """A publisher's private field is one mistake, however many keys the untyped object in it has."""
    unknown = [each for each in diagnostics if each.rule is UNKNOWN_PROPERTY]
    private = {id(each.statement) for each in unknown if not each.suggestion}

    @cache
    def is_inside(node: Term | None) -> bool:
        if not isinstance(node, int) or page.data.items[node].types:
            return False
        leading = page.view.referrers.get(node, ())
        return bool(leading) and all(id(each) in private and each.subject != node for each in leading)

    inside = {id(each) for each in unknown if is_inside(each.node)}
    if len(inside) == len(unknown):  # in a cycle, nothing is outermost
        return diagnostics
    return [each for each in diagnostics if id(each) not in inside]


def with_wrong_types_blamed(diagnostics: list[Diagnostic], page: PageContext) -> list[Diagnostic]:
    """Where another type has all of an item's properties, the type is the one mistake."""
    retyped = {
        each.statement.object
        for each in diagnostics
        if each.rule is UNEXPECTED_TYPE and each.suggestion and each.statement
    }
    kept: list[Diagnostic] = []
    misplaced: defaultdict[Term | None, list[Diagnostic]] = defaultdict(list)
    for each in diagnostics:
        (misplaced[each.node] if each.rule is UNEXPECTED_PROPERTY else kept).append(each)
    for node, group in misplaced.items():
        if node is not None and node not in retyped and (item := page.data.item(node)):
            kept += _as_one_type(item, group)
    return kept


def _as_one_type(item: DataItem, misplaced: list[Diagnostic]) -> list[Diagnostic]:
    places = {each.property: each.location for each in misplaced if each.property and each.location}
    names, typings = list(places), item.properties.get(RDF_TYPE)
    if len(names) < _FEWEST_MISPLACED_FOR_A_TYPE or not typings or not (kind := narrower_type(item)):
        return misplaced
    if not fitting.may_stand_in_for(kind, item):
        return misplaced
    listed = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
    about_type = misplaced[0]._replace(
        location=type_location(typings[0]),
        message=f"{listed} are not properties of {item.types[0]}",
        suggestion=kind,
        property=None,
        value=typings[0].written,
        hint=f"{kind} has them all",
        related=tuple(Related(location, f"{name} is a property of {kind}") for name, location in places.items()),
    )
    return [about_type]


def _name_location(context: StatementContext) -> Location:
    return context.statement.location(of_name=True, word=unquote(context.name))


def _is_mapped(context: StatementContext) -> bool:
    """Whether a JSON key is not the name itself, so that no other name could take its place."""
    if context.statement.origin.syntax != "json-ld":
        return False
    key = context.page.extent(context.statement.location(of_name=True))
    word = context.page.extent(_name_location(context))
    is_plain = context.name.isalnum() and context.name.isascii()
    return is_plain and bool(key and word and key.within is Within.JSON_STRING and word.within is Within.MARKUP)


def _property_meant(context: StatementContext, name: str) -> Suggestion | None:
    if not spelling.may_search(name, context.data.searches):
        return None
    types = context.item.types_meant
    is_same = spelling.same_property(name) is not None
    for candidate, is_clear in spelling.properties_like(name, types):
        # With no type to go by, a neighbour may be a word of some other vocabulary.
        suggestion: Suggestion | None = Suggestion(candidate, is_clear and (is_same or bool(types)))
        if candidate in vocabulary().successors:
            successor = _successor(context, candidate)
            suggestion = successor and Suggestion(successor.text, successor.certain and is_clear)
        if suggestion and (is_same or ((types or is_clear) and _suits_value(context, suggestion.text))):
            return suggestion
    return None


def _successor(context: StatementContext, name: str) -> Suggestion | None:
    known, types = vocabulary(), context.item.types_meant
    current = [each for each in known.successors[name] if each in known.domains and each not in known.successors]
    fit = [each for each in current if fitting.takes(types, each)]
    if not fit:
        return None
    # interactionStatistic takes an item where interactionCount took text, so that is no mere change of name.
    takes_the_same = bool(known.ranges[name]) and set(known.ranges[name]) <= set(known.ranges[fit[0]])
    return Suggestion(fit[0], len(fit) == 1 and takes_the_same) if takes_the_same or context.value_item else None


def _suits_value(context: StatementContext, name: str) -> bool:
    """A date is no publisher, and a name is no date."""
    expected = range_of(SCHEMA + name)
    assert expected
    if value := context.value_item:
        types = value.types_meant
        return "Item" in expected.kinds and (not types or fitting.is_one_of(types, expected.types))
    text = context.text
    if starts_with_day(text):
        return bool(expected.kinds & {"Moment", "Text"})
    if expected.kinds <= {"Moment", "Duration", "Number", "Integer", "Price"}:
        return any(map(str.isdigit, text))
    return True


def _is_free(context: StatementContext, name: str) -> bool:
    """Whether the property can take this name without losing a value or giving one twice."""
    properties = context.item.properties
    if len(properties) > _MOST_KEYS_COMPARED:
        return False
    rivals = [
        statement
        for predicate, statements in properties.items()
        if predicate != context.predicate and name in _names_for(unquote(message_name(predicate)), context)
        for statement in statements[: _MOST_KEYS_COMPARED + 1]
    ]
    if context.statement.origin.syntax == "json-ld":
        return not rivals  # of a key that is given twice, most readers keep only the last value
    return len(rivals) <= _MOST_KEYS_COMPARED and not any(_repeats(context.statement, each) for each in rivals)


def _repeats(one: Statement, other: Statement) -> bool:
    """A page may give both names on purpose, for old readers and new: on one element, or on a list and its items."""
    if one.address == other.address or one.object == other.object:
        return True
    shorter, longer = sorted((" ".join(value_text(each).split()) for each in (one, other)), key=len)
    return bool(shorter) and shorter in longer


def _names_for(key: str, context: StatementContext) -> list[str]:
    """What a key is, or may become by a fix."""
    known = vocabulary()
    names = [key]
    if key not in known.domains and spelling.may_search(key, context.data.searches):
        like = spelling.properties_like(key, context.item.types_meant)
        names = [each.text for each in like if each.certain]
    return [*names, *(successor for each in names for successor in known.successors.get(each, ()))]
