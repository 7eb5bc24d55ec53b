"""The default profile: runs its shapes, and the statement and page checks of all rules, on one page."""

from collections.abc import Iterator
from copy import copy

from md2rdf.html.diagnostics import Diagnostic
from md2rdf.validation.rules.catalogue import Catalogue
from md2rdf.validation.rules.context import PageContext, StatementContext, text_of
from md2rdf.validation.schemaorg.data import DataGraph
from md2rdf.validation.schemaorg.repeats import without_repeats
from md2rdf.validation.schemaorg.run_shapes import shape_results
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import Additions, extended_by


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
    return without_repeats([*_from_shapes(page, catalogue), *_from_statement_checks(page, catalogue)], page)


def _from_shapes(page: PageContext, catalogue: Catalogue) -> Iterator[Diagnostic]:
    for shape, result, (_, item, predicate, statement) in shape_results(page.data):
        context = StatementContext(page, item, predicate, statement)
        diagnostic = catalogue.explanations[shape.rule.code].run(context, shape)
        yield diagnostic._replace(result=result)


def _from_statement_checks(page: PageContext, catalogue: Catalogue) -> Iterator[Diagnostic]:
    for item in page.data.items.values():
        for predicate, statements in item.properties.items():
            if not predicate.startswith(SCHEMA):
                continue
            name = predicate.removeprefix(SCHEMA)
            for statement in statements:
                if text := text_of(statement):
                    for check in catalogue.statement_checks(name, text):
                        yield from check.run(StatementContext(page, item, predicate, statement))
