"""Types that are unknown, superseded, or not what a property expects."""

from urllib.parse import unquote

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import BRAND, NAME, PRODUCT, item
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.locations import Location, at_extent
from md2rdf.rdf.terms import RDF_TYPE, Statement
from md2rdf.validation.rules.checks import FailedShape, explains
from md2rdf.validation.rules.context import StatementContext, message_name
from md2rdf.validation.schemaorg import fitting, spelling
from md2rdf.validation.schemaorg.items import DataItem
from md2rdf.values.spelling import squashed
from md2rdf.values.written import Suggestion
from md2rdf.vocab.context import unified
from md2rdf.vocab.schemaorg import vocabulary

UNKNOWN_TYPE = Rule(
    "unknown-type",
    "error",
    "Schema.org has no such type. Letter case counts. The item's properties are not validated until the type is fixed.",
    wrong=item("Prodcut", NAME),
    right=PRODUCT,
)
UNEXPECTED_TYPE = Rule(
    "unexpected-type",
    "warning",
    "The property expects another type of item. Text, a URL or a Role may always stand in for an item.",
    wrong=item("Product", BRAND.replace("Brand", "Offer")),
    right=item("Product", BRAND),
)


@explains(UNKNOWN_TYPE)
def unknown_type(context: StatementContext, shape: FailedShape) -> Diagnostic:
    name = _type_name(context.statement)
    message = f"Schema.org has no type {quote(name)}"
    meant = _type_meant(context, name)
    location = type_location(context.statement)
    return with_release_named(context.diagnostic(shape.rule, message, meant, location), meant)


def with_release_named(unknown_term: Diagnostic, meant: Suggestion | None) -> Diagnostic:
    """A term that is not plainly a typo may be newer than the release that we ship."""
    if unknown_term.hint or (meant and meant.certain):
        return unknown_term
    hint = f"md2rdf knows Schema.org {vocabulary().release}; --vocabulary takes a newer release"
    return unknown_term._replace(hint=hint, hint_is_for_command=True)


def superseded_type(context: StatementContext, shape: FailedShape) -> Diagnostic:
    name = _type_name(context.statement)
    successors = vocabulary().successors[name]
    message = f"{name} is superseded by {fitting.either(successors)}"
    suggestion = _successor(context, name)
    hint = None
    if suggestion and suggestion.text not in successors:
        message, hint = f"{message}, which counts comments", f"one comment is a {suggestion.text}"
    return context.diagnostic(shape.rule, message, suggestion, type_location(context.statement), hint=hint)


@explains(UNEXPECTED_TYPE)
def unexpected_type(context: StatementContext, shape: FailedShape) -> Diagnostic:
    name, statement = context.name, context.statement
    value = context.value_item
    assert value
    expected = vocabulary().ranges[name]
    message = f"{name} expects {fitting.either(expected)}, not {fitting.type_names(value)}"
    narrower = [
        kind
        for kind in expected
        if len(value.types) == 1
        and value.types[0] in vocabulary().ancestors(kind)
        and fitting.takes_all(kind, value)
        and fitting.may_stand_in_for(kind, value)
    ]
    narrower = [kind for kind in narrower if kind.lower() == name.lower()] or narrower
    if len(narrower) != 1 or not (typings := value.properties.get(RDF_TYPE)):
        hint = f"search engines may ignore this {name}; change its type, or the property that it stands under"
        return context.diagnostic(shape.rule, message, hint=hint)
    # The suggestion replaces the type's name, so that is the span.
    extent = context.page.extent(type_location(typings[0]))
    location = at_extent(statement.origin.syntax, statement.position(), extent)
    return context.diagnostic(shape.rule, message, Suggestion(narrower[0], False), location)


def narrower_type(item: DataItem) -> str | None:
    """The one most general subtype of the item's type that has all its properties."""
    known = vocabulary()
    if len(item.types) != 1:
        return None
    below = [kind for kind in known.parents if item.types[0] in known.ancestors(kind) and kind not in known.successors]
    fit = {kind for kind in below if "Role" not in known.ancestors(kind) and fitting.takes_all(kind, item)}
    most_general = [kind for kind in fit if known.ancestors(kind) & fit == {kind}]
    return most_general[0] if len(most_general) == 1 else None


def type_location(typing: Statement) -> Location:
    return typing.location(word=_type_name(typing))


def _type_name(typing: Statement) -> str:
    return unquote(message_name(unified(str(typing.object))))


def _type_meant(context: StatementContext, name: str) -> Suggestion | None:
    if not spelling.may_search(name, context.data.searches):
        return None
    item = context.item
    like = spelling.types_like(name)
    if like and squashed(like[0].text) == squashed(name):
        return Suggestion(like[0].text, True)
    fit = [each for each in like if fitting.may_stand_in_for(each.text, item)]
    for candidate, is_clear in fit:
        if candidate not in vocabulary().successors and fitting.takes_all(candidate, item):
            return Suggestion(candidate, is_clear)
    # One property in the wrong place does not make `Prodcut` anything but a Product.
    return next((Suggestion(candidate, True) for candidate, is_clear in fit if is_clear), None)


def _successor(context: StatementContext, name: str) -> Suggestion | None:
    item = context.item
    if name == "UserComments" and "interactionStatistic" not in item.leading_properties:
        return Suggestion("Comment", False)
    successors = [each for each in vocabulary().successors[name] if each in vocabulary().parents]
    fit = [kind for kind in successors if fitting.takes_all(kind, item) and fitting.may_stand_in_for(kind, item)]
    return Suggestion(fit[0], False) if fit else None
