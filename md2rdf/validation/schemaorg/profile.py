"""The default profile: runs its shapes, and the statement and page checks of all rules, on one page."""

from collections.abc import Iterator

from md2rdf.html.diagnostics import Diagnostic
from md2rdf.validation.rules.catalogue import Catalogue
from md2rdf.validation.rules.context import PageContext, StatementContext, text_of
from md2rdf.validation.schemaorg.repeats import without_repeats
from md2rdf.validation.schemaorg.run_shapes import shape_results
from md2rdf.vocab.context import SCHEMA


def schemaorg_diagnostics(page: PageContext, catalogue: Catalogue) -> Iterator[Diagnostic]:
    yield from without_repeats([*_from_shapes(page, catalogue), *_from_statement_checks(page, catalogue)], page)
    for check in catalogue.page_checks:
        yield from check.run(page)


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
