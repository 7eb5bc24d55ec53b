"""Runs the shapes and the checks on a page, and puts what they find into words."""

from collections.abc import Iterator

from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.validation.rules.checks import WORDINGS, checks_for, plain_wording
from md2rdf.validation.rules.context import PageContext, StatementContext, text_of
from md2rdf.validation.rules.namespaces import misspelt_property, misspelt_type
from md2rdf.validation.schemaorg.data import DataGraph
from md2rdf.validation.schemaorg.items import Item
from md2rdf.validation.schemaorg.questions import violations
from md2rdf.validation.schemaorg.reach import own_attributes
from md2rdf.validation.schemaorg.repeats import Judged, without_repeats
from md2rdf.values.ranges import range_of
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.near_misses import misspelt_term


def schemaorg_diagnostics(page: PageContext) -> Iterator[Diagnostic]:
    data = DataGraph(page.graph)
    for context, diagnostic, result in without_repeats([*_by_shapes(data, page), *_by_checks(data, page)], page):
        if diagnostic.fix is not None and _would_change_another_property(context, diagnostic):
            diagnostic = diagnostic._replace(fix=None)
        yield diagnostic._replace(result=result)


def _by_shapes(data: DataGraph, page: PageContext) -> Iterator[Judged]:
    for shape, result, item, predicate, statement in violations(data):
        context = StatementContext(statement, predicate, item, data, page.record)
        diagnostic = WORDINGS.get(shape.rule.code, plain_wording)(context, shape)
        yield Judged(context, diagnostic, result._replace(focus=item.iri, path=predicate, value=data.value(statement)))


def _by_checks(data: DataGraph, page: PageContext) -> Iterator[Judged]:
    for item in data.items.values():
        for predicate, statements in item.properties.items():
            if not predicate.startswith(SCHEMA):
                yield from _misspelt_terms(item, predicate, data, page)
                continue
            name = predicate.removeprefix(SCHEMA)
            for statement in statements:
                if (text := text_of(statement)) and (checks := checks_for(name, text)):
                    context = StatementContext(statement, predicate, item, data, page.record)
                    yield from [Judged(context, diagnostic) for check in checks for diagnostic in check(context)]


def _misspelt_terms(item: Item, predicate: str, data: DataGraph, page: PageContext) -> Iterator[Judged]:
    is_type = predicate == RDF_TYPE
    for statement in item.properties[predicate]:
        term = statement.object if is_type else predicate
        if isinstance(term, str) and (name := misspelt_term(term)):
            context = StatementContext(statement, predicate, item, data, page.record)
            if diagnostic := (misspelt_type if is_type else misspelt_property)(context, name):
                yield Judged(context, diagnostic)


def _would_change_another_property(context: StatementContext, diagnostic: Diagnostic) -> bool:
    """An element gives one value to all its names, as in `itemprop="name datePublished"`."""
    if context.predicate == RDF_TYPE or not diagnostic.location or diagnostic.location.of_name:
        return False
    attributes = own_attributes(context)
    own = "itemprop" if diagnostic.location.origin.syntax == "microdata" else "property"
    kinds = {_kinds_of(name) for name in attributes.get(own, "").split()}
    # Other syntaxes mostly repeat the same date or price under a name of their own, which has no range.
    others = " ".join(attributes.get(each, "") for each in ("itemprop", "property", "name"))
    return len(kinds.union(filter(None, map(_kinds_of, others.split())))) > 1


def _kinds_of(name: str) -> frozenset[str] | None:
    expected = range_of(SCHEMA + name.rpartition(":")[2].rpartition("/")[2])
    return expected.kinds if expected else None
