"""Mistakes that one edit mends are one finding."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from md2rdf.core.findings import Finding, counted, details_of
from md2rdf.core.rules.microdata import MISSING_VALUE
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.spans import Extent
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.source import SourceText
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.validation.engine import Result
from md2rdf.validation.rules import comparisons, placeholders, properties, texts, types
from md2rdf.validation.rules.context import PageContext, StatementContext
from md2rdf.validation.rules.types import narrower_type, type_location
from md2rdf.validation.schemaorg import fitting
from md2rdf.validation.schemaorg.items import Item

_PLACEHOLDERS = (placeholders.TEMPLATE_SYNTAX, placeholders.PLACEHOLDER_VALUE)
_ABOUT_NAMES = (properties.UNKNOWN_PROPERTY, properties.SUPERSEDED_TERM, properties.UNEXPECTED_PROPERTY)
_FEWEST_FOR_A_TYPE = 3


class Judged(NamedTuple):
    context: StatementContext
    diagnostic: Diagnostic
    result: Result | None = None


def without_repeats(judged: Sequence[Judged], page: PageContext) -> list[Judged]:
    by_statement: defaultdict[tuple[int, bool], list[Judged]] = defaultdict(list)
    for each in judged:
        by_statement[id(each.context.statement), _is_about_term(each)].append(each)
    unread = _unread_extents(page)
    kept = [
        each
        for (_, about_term), group in by_statement.items()
        for each in (_about_one_term(group) if about_term else _about_one_value(group, unread))
    ]
    kept = list(_with_one_for_a_type(_without_insides_of_unknowns(kept)))
    return list(_with_one_for_an_encoding(kept, page.record.source)) if page.record else kept


def once_for_each_text(findings: Iterable[Finding]) -> list[Finding]:
    """Several statements may come from one piece of text: by two names in an itemprop, an itemref, or a JSON array."""
    about_names = [rule.code for rule in _ABOUT_NAMES]
    distinct: dict[object, Finding] = {}
    for finding in findings:
        extent = details_of(finding).extent
        what = finding.message if finding.code in about_names else finding.value
        distinct.setdefault((finding.code, extent, what) if extent else id(finding), finding)
    return list(distinct.values())


def _is_about_term(judged: Judged) -> bool:
    return judged.context.predicate == RDF_TYPE or judged.diagnostic.rule in _ABOUT_NAMES


def _about_one_term(group: list[Judged]) -> list[Judged]:
    rules = {each.diagnostic.rule: each for each in group}
    superseded = rules.get(properties.SUPERSEDED_TERM)
    if superseded and superseded.diagnostic.suggestion:  # which the item's type has
        return [each for each in group if each.diagnostic.rule is not properties.UNEXPECTED_PROPERTY]
    return group


def _about_one_value(group: list[Judged], unread: set[Extent | None]) -> list[Judged]:
    """The gravest thing to say about it."""
    statement, record = group[0].context.statement, group[0].context.record
    if unread and record and statement.location().extent(record.source) in unread:
        return []
    first = min(group, key=_gravity)
    placeholder = next((each for each in group if each.diagnostic.rule in _PLACEHOLDERS), first)
    if placeholder is first:
        return [first]
    # The value stays an error, since it cannot be read, but the reason to give is the template.
    return [first._replace(diagnostic=placeholder.diagnostic._replace(rule=first.diagnostic.rule))]


def _gravity(judged: Judged) -> tuple[bool, bool, bool, bool, str]:
    rule = judged.diagnostic.rule
    is_wrong_item = rule is types.UNEXPECTED_TYPE
    is_comparison = rule in (comparisons.DATES_OUT_OF_ORDER, comparisons.RATING_OUT_OF_RANGE)
    return not is_wrong_item, rule.severity != "error", rule not in _PLACEHOLDERS, is_comparison, rule.code


def _unread_extents(page: PageContext) -> set[Extent | None]:
    """The values that reading has already said are wrong."""
    codes = (BAD_URL.code, MISSING_VALUE.code)
    return {details_of(each).extent for each in page.findings if each.code in codes} - {None}


def _without_insides_of_unknowns(judged: list[Judged]) -> list[Judged]:
    """A publisher's private field is one mistake, however many keys the untyped object in it has."""
    unknown = [each for each in judged if each.diagnostic.rule is properties.UNKNOWN_PROPERTY]
    private = {id(each.context.statement) for each in unknown if not each.diagnostic.suggestion}

    @cache
    def is_inside(item: Item, graph: Graph) -> bool:
        leading = graph.by_object.get(item.node, ())
        is_bare = isinstance(item.node, int) and not item.types and bool(leading)
        return is_bare and all(id(each) in private and each.subject != item.node for each in leading)

    inside = {id(each) for each in unknown if is_inside(each.context.item, each.context.data.graph)}
    if len(inside) == len(unknown):  # in a cycle, nothing is outermost
        return judged
    return [each for each in judged if id(each) not in inside]


def _with_one_for_a_type(judged: list[Judged]) -> Iterator[Judged]:
    """Where another type has all of an item's properties, the type is the mistake."""
    strays: defaultdict[Item, list[Judged]] = defaultdict(list)
    retyped = set()
    for each in judged:
        if each.diagnostic.rule is properties.UNEXPECTED_PROPERTY:
            strays[each.context.item].append(each)
            continue
        if each.diagnostic.rule is types.UNEXPECTED_TYPE and each.diagnostic.suggestion:
            retyped.add(each.context.data.item(each.context.statement.object))
        yield each
    for item, group in strays.items():
        if item not in retyped:
            yield from _as_one_type(item, group)


def _as_one_type(item: Item, strays: list[Judged]) -> list[Judged]:
    names = list(dict.fromkeys(each.context.name for each in strays))
    typings = item.properties.get(RDF_TYPE)
    if len(names) < _FEWEST_FOR_A_TYPE or not typings or not (kind := narrower_type(item)):
        return strays
    first = strays[0]
    if not fitting.may_stand_in_for(kind, item):
        return strays
    listed = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
    message = f"{listed} are not properties of {item.types[0]}; {kind} has them all"
    diagnostic = Diagnostic(
        first.diagnostic.rule, type_location(typings[0]), message, kind, item.types[0], None, typings[0].written
    )
    return [first._replace(diagnostic=diagnostic)]


def _with_one_for_an_encoding(judged: list[Judged], source: SourceText) -> Iterable[Judged]:
    """A page in UTF-8 that declares another encoding garbles every value at once."""
    garbled = [each for each in judged if each.diagnostic.rule is texts.MOJIBAKE]
    if not garbled or not _is_misread_utf8(source):
        return judged
    message = (
        f"{counted(len(garbled), 'value')} garbled, because the page is in UTF-8 and is read as {source.encoding}; "
        'declare <meta charset="utf-8">'
    )
    diagnostic = garbled[0].diagnostic._replace(message=message, suggestion=None, fix=None)
    return [
        *(each for each in judged if each.diagnostic.rule is not texts.MOJIBAKE),
        garbled[0]._replace(diagnostic=diagnostic),
    ]


def _is_misread_utf8(source: SourceText) -> bool:
    if isinstance(source.html, str) or source.html.isascii() or (source.encoding or "utf").lower().startswith("utf"):
        return False
    try:
        source.html.decode()
    except UnicodeDecodeError:
        return False
    return True
