"""The default profile: runs its shapes and all rules' checks on one page, and reports each mistake once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy

from md2rdf.core.rules.microdata import MISSING_VALUE
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.spans import Extent
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.validation.rules import comparisons, placeholders, properties, texts, types
from md2rdf.validation.rules.catalogue import Catalogue
from md2rdf.validation.rules.checks import StatementCheck
from md2rdf.validation.rules.context import PageContext, StatementContext, value_text
from md2rdf.validation.schemaorg.data import DataGraph
from md2rdf.validation.schemaorg.run_shapes import shape_results
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import Additions, extended_by

_PLACEHOLDERS = (placeholders.TEMPLATE_SYNTAX, placeholders.PLACEHOLDER_VALUE)
_ABOUT_NAMES = (properties.UNKNOWN_PROPERTY, properties.SUPERSEDED_TERM, properties.UNEXPECTED_PROPERTY)


def schemaorg_diagnostics(page: PageContext, catalogue: Catalogue, additions: Additions) -> Iterator[Diagnostic]:
    """`additions` are what the user's vocabularies add to Schema.org."""
    if additions:
        # Other checks read `page.data` under the shipped vocabulary, so the extended one gets data of its own.
        extended = copy(page)
        extended.view = page.view
        with extended_by(additions):
            extended.data = DataGraph(page.view)
            about_statements = _about_statements(extended, catalogue)
    else:
        about_statements = _about_statements(page, catalogue)
    yield from about_statements
    for check in catalogue.page_checks:
        yield from check.run(page)


def _about_statements(page: PageContext, catalogue: Catalogue) -> list[Diagnostic]:
    return _without_repeats([*_from_shapes(page, catalogue), *_from_statement_checks(page, catalogue)], page)


def _from_shapes(page: PageContext, catalogue: Catalogue) -> Iterator[Diagnostic]:
    for shape, result, (_, item, predicate, statement) in shape_results(page.data):
        context = StatementContext(page, item, predicate, statement)
        diagnostic = catalogue.explanations[shape.rule.code].run(context, shape)
        yield diagnostic._replace(result=result)


def _from_statement_checks(page: PageContext, catalogue: Catalogue) -> Iterator[Diagnostic]:
    checks_by_text: dict[str, list[StatementCheck]] = {}
    for item in page.data.items.values():
        for predicate, statements in item.properties.items():
            if not predicate.startswith(SCHEMA):
                continue
            for_property = catalogue.checks_for_property(predicate.removeprefix(SCHEMA))
            for statement in statements:
                if not (text := value_text(statement)):
                    continue
                if (for_text := checks_by_text.get(text)) is None:
                    for_text = checks_by_text[text] = catalogue.checks_for_text(text)
                if for_text or for_property:
                    context = StatementContext(page, item, predicate, statement)
                    for check in dict.fromkeys(for_text + for_property) if for_text else for_property:
                        yield from check.run(context)


def _without_repeats(diagnostics: Iterable[Diagnostic], page: PageContext) -> list[Diagnostic]:
    """For the diagnostics of shapes and statement checks, each of which has its statement."""
    by_statement: defaultdict[tuple[int, bool], list[Diagnostic]] = defaultdict(list)
    for each in diagnostics:
        by_statement[id(each.statement), _is_about_term(each)].append(each)
    reported = _reported_by_reading(page)
    kept: list[Diagnostic] = []
    for (_, is_about_term), group in by_statement.items():
        if is_about_term:
            kept += _about_one_term(group)
        elif not reported or _extent_of_value(group[0], page) not in reported:
            kept.append(_about_one_value(group))
    kept = properties.without_keys_of_unknown_objects(kept, page)
    kept = properties.with_wrong_types_blamed(kept, page)
    return texts.with_wrong_encoding_blamed(kept, page)


def once_for_each_text(diagnostics: Iterable[Diagnostic], page: PageContext) -> list[Diagnostic]:
    """Several statements may come from one piece of text: by two names in an itemprop, an itemref, or a JSON array."""
    distinct: dict[object, Diagnostic] = {}
    for each in diagnostics:
        extent = each.extent(page.source)
        # One name in the text may be wrong for two items of different types, and each is worth saying.
        what = (each.message, each.hint) if each.rule in _ABOUT_NAMES else each.value
        distinct.setdefault((each.rule.code, extent, what) if extent else id(each), each)
    return list(distinct.values())


def _is_about_term(diagnostic: Diagnostic) -> bool:
    """Whether it is about a type or a property's name, and not about a value."""
    return diagnostic.rule in _ABOUT_NAMES or bool(diagnostic.statement and diagnostic.statement.predicate == RDF_TYPE)


def _about_one_term(group: list[Diagnostic]) -> list[Diagnostic]:
    """A successor is suggested only if the item's type has it, so taking it fixes an unexpected property too."""
    if any(each.rule is properties.SUPERSEDED_TERM and each.suggestion for each in group):
        return [each for each in group if each.rule is not properties.UNEXPECTED_PROPERTY]
    return group


def _about_one_value(group: list[Diagnostic]) -> Diagnostic:
    """The most serious thing to say about a value."""
    first = min(group, key=_priority)
    placeholder = next((each for each in group if each.rule in _PLACEHOLDERS), first)
    # A placeholder in place of a price stays an error, since it cannot be read, but the reason to give is the template.
    return placeholder._replace(rule=first.rule, result=first.result)


def _priority(diagnostic: Diagnostic) -> tuple[bool, bool, bool, bool, str]:
    rule = diagnostic.rule
    is_wrong_item = rule is types.UNEXPECTED_TYPE
    is_comparison = rule in comparisons.RULES_THAT_COMPARE
    return not is_wrong_item, rule.severity != "error", rule not in _PLACEHOLDERS, is_comparison, rule.code


def _reported_by_reading(page: PageContext) -> set[Extent | None]:
    """The text of each value that a reader has already called wrong."""
    read = page.record.written_diagnostics if page.record else ()
    return {each.extent(page.source) for each in read if each.rule in (BAD_URL, MISSING_VALUE)} - {None}


def _extent_of_value(diagnostic: Diagnostic, page: PageContext) -> Extent | None:
    return page.extent(diagnostic.statement.location()) if diagnostic.statement else None
