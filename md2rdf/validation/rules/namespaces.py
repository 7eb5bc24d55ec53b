"""Vocabularies that are retired, or whose address is a near miss of Schema.org's."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import PRODUCT
from md2rdf.core.rules.page import MISSPELT_NAMESPACE
from md2rdf.core.spans import Extent
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic, Markup
from md2rdf.html.locations import Location, at_extent
from md2rdf.html.source import SourceText
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.validation.rules.checks import FailedShape, explains, page_check, statement_check
from md2rdf.validation.rules.context import PageContext, StatementContext, message_name
from md2rdf.values.ranges import range_of
from md2rdf.values.written import Suggestion
from md2rdf.vocab.context import SCHEMA, namespace_of
from md2rdf.vocab.near_misses import misspelt_term, namespace_meant
from md2rdf.vocab.schemaorg import vocabulary

RETIRED_VOCABULARY = Rule(
    "retired-vocabulary",
    "warning",
    "data-vocabulary.org came before Schema.org, and search engines no longer read it.",
    wrong=PRODUCT.replace("schema.org", "data-vocabulary.org"),
    right=PRODUCT,
)
VOCABULARY_WITHOUT_SLASH = Rule(
    "vocabulary-without-slash",
    "error",
    "A vocabulary and a term are joined as they stand, so without the final slash Product becomes "
    "https://schema.orgProduct. Only clean mode repairs that.",
    wrong='<div vocab="https://schema.org" typeof="Product"></div>',
    right='<div vocab="https://schema.org/" typeof="Product"></div>',
)


_RENAMED = {
    "Address": "PostalAddress",
    "Breadcrumb": "ListItem",
    "Geo": "GeoCoordinates",
    "Ingredient": None,
    "Nutrition": "NutritionInformation",
    "Offer-aggregate": "AggregateOffer",
    "Review-aggregate": "AggregateRating",
}
_DECLARED_AS = re.compile(r"""(?i:vocab)["']?\s*[=:]\s*["']?\Z|([\w.-]+)(?:["']\s*:\s*["']|:\s+|\s*=\s*["']?)\Z""")


@explains(RETIRED_VOCABULARY)
def retired_vocabulary(context: StatementContext, shape: FailedShape) -> Diagnostic:
    name = message_name(str(context.statement.object))
    successor = _RENAMED.get(name, vocabulary().type_named(name))
    hint = "use Schema.org"
    if successor == "ListItem":
        hint += ", where each step is a ListItem in one BreadcrumbList"
    suggestion = Suggestion(SCHEMA + successor, certain=False) if successor else None
    return context.diagnostic(
        shape.rule, "data-vocabulary.org is retired, and search engines ignore it", suggestion, hint=hint
    )


@explains(VOCABULARY_WITHOUT_SLASH)
def vocabulary_without_slash(context: StatementContext, shape: FailedShape) -> Diagnostic:
    """The finding points at the vocabulary's declaration, which all the types below it share."""
    iri = str(context.statement.object)
    namespace = namespace_of(iri)
    message = "Schema.org's address lacks its final slash, so none of these types and properties is recognized"
    if "schema.org" in (context.page.text_at(context.statement.location()) or ""):
        return context.diagnostic(shape.rule, message, Suggestion(f"{namespace}/{iri.removeprefix(namespace)}", True))
    diagnostic = context.diagnostic(shape.rule, message, Suggestion(SCHEMA, False))._replace(type=None, value=namespace)
    return _at_declaration(diagnostic, context, namespace, namespace + "/")


@page_check()
def misspelt_terms(page: PageContext) -> Iterator[Diagnostic]:
    """Shapes and statement checks miss a term in a misspelt namespace, since they see only Schema.org's terms."""
    for item in page.data.items.values():
        for predicate, statements in item.properties.items():
            if predicate.startswith(SCHEMA):
                continue
            is_type = predicate == RDF_TYPE
            for statement in statements:
                term = statement.object if is_type else predicate
                if isinstance(term, str) and (name := misspelt_term(term)):
                    context = StatementContext(page, item, predicate, statement)
                    if diagnostic := (_misspelt_type if is_type else _misspelt_property)(context, name):
                        yield diagnostic


def _misspelt_property(context: StatementContext, name: str) -> Diagnostic | None:
    """Only for a property that is written as a whole URL. A short name's namespace is reported with its type."""
    location = context.statement.location(of_name=True)
    if "/" not in (context.page.text_at(location) or ""):
        return None
    message = f"the property {quote(context.predicate)} misspells Schema.org's address"
    suggestion = Suggestion(
        namespace_meant(context.predicate) + name, certain=SCHEMA + name not in context.item.properties
    )
    return context.diagnostic(MISSPELT_NAMESPACE, message, suggestion, location)


def _misspelt_type(context: StatementContext, name: str) -> Diagnostic | None:
    """For a type that `misspelt_term` reads as `name`."""
    statement = context.statement
    if statement.origin.syntax == "microdata":  # its reader reports these, since it sees each type as written
        return None
    iri = str(statement.object)
    namespace, meant = iri[: iri.rfind(name)], namespace_meant(iri)
    written = context.page.text_at(statement.location())
    if written is None or "/" in written:
        message = f"the type {quote(iri)} misspells Schema.org's address"
        return context.diagnostic(MISSPELT_NAMESPACE, message, Suggestion(meant + name, True))
    message = f"the vocabulary {quote(namespace)} misspells Schema.org's address, so no name under it is Schema.org's"
    diagnostic = context.diagnostic(MISSPELT_NAMESPACE, message)._replace(type=None, value=namespace)
    return _at_declaration(diagnostic, context, namespace, meant)


@statement_check(when=lambda text: "/" in text and text.rstrip("/").rpartition("/")[2] in vocabulary().members)
def misspelt_member(context: StatementContext) -> Iterator[Diagnostic]:
    name, expected = misspelt_term(context.text) or "", range_of(context.predicate)
    if expected and name in expected.members.values():
        yield context.about_value(MISSPELT_NAMESPACE, "misspells Schema.org's address", Suggestion(SCHEMA + name, True))


def _at_declaration(diagnostic: Diagnostic, context: StatementContext, namespace: str, meant: str) -> Diagnostic:
    """The diagnostic moved to where the type's namespace is declared, with a fix, if that can be found."""
    statement, source = context.statement, context.page.source
    if not source or not (extent := statement.location().extent(source)):
        return diagnostic
    prefix = source.text[extent.start : extent.end].rpartition(":")[0]
    found = context.data.searches.allows(namespace) and _declaration(source, namespace, prefix, extent.start)
    if not found:
        return diagnostic
    address = source.text[found.start : found.end]
    fixed = address + "/" if meant == namespace + "/" else meant  # the page's own escapes stay
    return diagnostic._replace(
        location=_location(statement.origin.syntax, found, source), suggestion=meant, fix=(Markup(fixed),)
    )


def _declaration(source: SourceText, namespace: str, prefix: str, near: int) -> Extent | None:
    """The last one before this offset. In JSON, a context may also follow what it applies to."""
    found = _declarations(source, namespace).get(prefix)
    return found[max(bisect_left(found, (near,)) - 1, 0)] if found else None


@lru_cache(maxsize=2)
def _declarations(source: SourceText, namespace: str) -> dict[str, list[Extent]]:
    """By prefix, where the default vocabulary has none."""
    found: dict[str, list[Extent]] = {}
    pattern = re.escape(namespace).replace("/", r"\\?/") + r"""(?=["'\s>])"""
    for address in re.finditer(pattern, source.text):
        if declared := _DECLARED_AS.search(source.text[max(address.start() - 60, 0) : address.start()]):
            found.setdefault(declared[1] or "", []).append(Extent(*address.span()))
    return found


def _location(syntax: str, extent: Extent, source: SourceText) -> Location:
    start = extent.start - 1 if syntax == "json-ld" else source.text.rfind("<", 0, extent.start)
    return at_extent(syntax, source.position(start), extent)
