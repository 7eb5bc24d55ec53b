"""Properties that are unknown, superseded or on the wrong type."""

import re
from urllib.parse import unquote

from md2rdf.core.findings import quote
from md2rdf.core.rules.vocabulary import SUPERSEDED_TERM, UNEXPECTED_PROPERTY, UNKNOWN_PROPERTY
from md2rdf.core.spans import Within
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.locations import Location
from md2rdf.rdf.terms import RDF_TYPE, Statement
from md2rdf.validation.schemaorg import fitting, spelling
from md2rdf.validation.schemaorg.items import term_of
from md2rdf.validation.schemaorg.occurrences import Occurrence, short_name, text_of
from md2rdf.validation.schemaorg.registry import explains
from md2rdf.validation.schemaorg.rules.types import superseded_type
from md2rdf.validation.schemaorg.shapes import Shape
from md2rdf.values.ranges import range_of
from md2rdf.values.written import Mend
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_ISO_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
# Whether two keys would become one is asked of each pair.
_MOST_KEYS_COMPARED = 200


@explains(UNKNOWN_PROPERTY)
def unknown_property(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    written = unquote(occurrence.name)
    message = f"Schema.org has no property {quote(written)}"
    term = term_of(written)
    mend = _property_meant(occurrence, term)
    if _is_mapped(occurrence):
        message, mend = f"{message}, which is what the context makes of this key", None
    elif mend:
        mend = Mend(mend.text + written.removeprefix(term), mend.certain and _is_free(occurrence, mend.text))
    elif same := spelling.same_property(term):
        message += f"; {same} belongs on {fitting.either(vocabulary().domains[same])}"
    return occurrence.diagnostic(shape.rule, message, mend, _name_location(occurrence))


@explains(SUPERSEDED_TERM)
def superseded_term(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    if occurrence.predicate == RDF_TYPE:
        return superseded_type(occurrence, shape)
    name = term_of(occurrence.name)
    mend = _successor(occurrence, name)
    if mend:
        mend = Mend(mend.text + occurrence.name.removeprefix(name), mend.certain and _is_free(occurrence, mend.text))
    message = f"{name} is superseded by {fitting.either(vocabulary().successors[name])}"
    return occurrence.diagnostic(shape.rule, message, mend, _name_location(occurrence))


@explains(UNEXPECTED_PROPERTY)
def unexpected_property(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    name = occurrence.name
    owners = fitting.either(vocabulary().domains[name])
    message = f"{name} is not a property of {fitting.type_names(occurrence.item)}; it belongs on {owners}"
    return occurrence.diagnostic(shape.rule, message, location=_name_location(occurrence))


def _name_location(occurrence: Occurrence) -> Location:
    return occurrence.statement.location(of_name=True, word=unquote(occurrence.name))


def _is_mapped(occurrence: Occurrence) -> bool:
    """Whether a JSON key is not the name itself, so that no other name could take its place."""
    if not occurrence.record or occurrence.statement.origin.syntax != "json-ld":
        return False
    source = occurrence.record.source
    key, word = occurrence.statement.location(of_name=True).extent(source), _name_location(occurrence).extent(source)
    is_plain = occurrence.name.isalnum() and occurrence.name.isascii()
    return is_plain and bool(key and word and key.within is Within.JSON_STRING and word.within is Within.MARKUP)


def _property_meant(occurrence: Occurrence, name: str) -> Mend | None:
    if len(name) > spelling.LONGEST_NAME or not occurrence.data.may_search(name):
        return None
    types = occurrence.item.types_meant
    is_same = spelling.same_property(name) is not None
    for candidate, is_clear in spelling.properties_like(name, types):
        # With no type to go by, a neighbour may be a word of some other vocabulary.
        mend: Mend | None = Mend(candidate, is_clear and (is_same or bool(types)))
        if candidate in vocabulary().successors:
            successor = _successor(occurrence, candidate)
            mend = successor and Mend(successor.text, successor.certain and is_clear)
        if mend and (is_same or ((types or is_clear) and _suits_value(occurrence, mend.text))):
            return mend
    return None


def _successor(occurrence: Occurrence, name: str) -> Mend | None:
    known, types = vocabulary(), occurrence.item.types_meant
    current = [each for each in known.successors[name] if each in known.domains and each not in known.successors]
    fit = [each for each in current if fitting.takes(types, each)]
    if not fit:
        return None
    # interactionStatistic takes an item where interactionCount took text, so that is no mere change of name.
    takes_the_same = bool(known.ranges[name]) and set(known.ranges[name]) <= set(known.ranges[fit[0]])
    return Mend(fit[0], len(fit) == 1 and takes_the_same) if takes_the_same or _is_item(occurrence) else None


def _is_item(occurrence: Occurrence) -> bool:
    return occurrence.data.item(occurrence.statement.object) is not None


def _suits_value(occurrence: Occurrence, name: str) -> bool:
    """A date is no publisher, and a name is no date."""
    expected = range_of(SCHEMA + name)
    assert expected
    if value := occurrence.data.item(occurrence.statement.object):
        types = value.types_meant
        return "Item" in expected.kinds and (not types or fitting.is_one_of(types, expected.types))
    text = occurrence.text
    if _ISO_DAY.match(text):
        return bool(expected.kinds & {"Moment", "Text"})
    if expected.kinds <= {"Moment", "Duration", "Number", "Integer", "Price"}:
        return any(map(str.isdigit, text))
    return True


def _is_free(occurrence: Occurrence, name: str) -> bool:
    """Whether the property can take this name without losing a value or giving one twice."""
    properties = occurrence.item.properties
    if len(properties) > _MOST_KEYS_COMPARED:
        return False
    rivals = [
        statement
        for predicate, statements in properties.items()
        if predicate != occurrence.predicate and name in _names_for(unquote(short_name(predicate)), occurrence)
        for statement in statements[: _MOST_KEYS_COMPARED + 1]
    ]
    if occurrence.statement.origin.syntax == "json-ld":
        return not rivals  # of a key that is given twice, most readers keep only the last value
    return len(rivals) <= _MOST_KEYS_COMPARED and not any(_repeats(occurrence.statement, each) for each in rivals)


def _repeats(one: Statement, other: Statement) -> bool:
    """A page may give both names on purpose, for old readers and new: on one element, or on a list and its items."""
    if one.address == other.address or one.object == other.object:
        return True
    shorter, longer = sorted((" ".join(text_of(each).split()) for each in (one, other)), key=len)
    return bool(shorter) and shorter in longer


def _names_for(key: str, occurrence: Occurrence) -> list[str]:
    """What a key is, or may become by a fix."""
    known = vocabulary()
    names = [key]
    if key not in known.domains and len(key) <= spelling.LONGEST_NAME and occurrence.data.may_search(key):
        like = spelling.properties_like(key, occurrence.item.types_meant)
        names = [each.name for each in like if each.is_clear]
    return [*names, *(successor for each in names for successor in known.successors.get(each, ()))]
