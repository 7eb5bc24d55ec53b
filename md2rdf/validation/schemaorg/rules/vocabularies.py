"""Vocabularies that are retired, or whose address lacks its last character."""

import re
from bisect import bisect_left
from functools import lru_cache

from md2rdf.core.rules.vocabulary import RETIRED_VOCABULARY, VOCABULARY_WITHOUT_SLASH
from md2rdf.core.spans import Extent
from md2rdf.html.locations import Location
from md2rdf.html.notices import Markup, Notice
from md2rdf.html.source import SourceText
from md2rdf.validation.schemaorg.data import namespace_of
from md2rdf.validation.schemaorg.occurrences import Occurrence, short_name
from md2rdf.validation.schemaorg.places import place
from md2rdf.validation.schemaorg.registry import explains
from md2rdf.validation.schemaorg.shapes import Shape
from md2rdf.values.written import Mend
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_RENAMED = {
    "Address": "PostalAddress",
    "Breadcrumb": "ListItem",
    "Geo": "GeoCoordinates",
    "Ingredient": None,
    "Nutrition": "NutritionInformation",
    "Offer-aggregate": "AggregateOffer",
    "Review-aggregate": "AggregateRating",
}
_ADDRESS = re.compile(r"""https?:(?:\\?/){2}(?:www\.)?schema\.org(?=["'\s>])""")
_DECLARED_AS = re.compile(r"""(?i:vocab)["']?\s*[=:]\s*["']?\Z|([\w.-]+)(?:["']\s*:\s*["']|:\s+|\s*=\s*["']?)\Z""")


@explains(RETIRED_VOCABULARY)
def retired_vocabulary(occurrence: Occurrence, shape: Shape) -> Notice:
    name = short_name(str(occurrence.statement.object))
    successor = _RENAMED.get(name, vocabulary().type_named(name))
    message = "data-vocabulary.org is retired; use Schema.org"
    if successor == "ListItem":
        message += ", where each step is a ListItem in one BreadcrumbList"
    return occurrence.notice(shape.rule, message, Mend(SCHEMA + successor, False) if successor else None)


@explains(VOCABULARY_WITHOUT_SLASH)
def vocabulary_without_slash(occurrence: Occurrence, shape: Shape) -> Notice:
    """It points at the declaration, which all the types below share."""
    statement, record = occurrence.statement, occurrence.record
    iri = str(statement.object)
    namespace = namespace_of(iri)
    message = "the vocabulary lacks its final slash, so no name under it is Schema.org's"
    extent = record and statement.location().extent(record.source)
    written = record.source.text[extent.start : extent.end] if record and extent else ""
    if "schema.org" in written:
        return occurrence.notice(shape.rule, message, Mend(f"{namespace}/{iri.removeprefix(namespace)}", True))
    notice = occurrence.notice(shape.rule, message, Mend(SCHEMA, False))._replace(type=None, value=namespace)
    prefix = written.rpartition(":")[0]
    if not record or not extent or not (declared := _declaration(record.source, prefix, extent.start)):
        return notice
    address = record.source.text[declared.start : declared.end]
    location = _location(statement.origin.syntax, declared, record.source)
    return notice._replace(location=location, suggestion=namespace + "/", fix=(Markup(address + "/"),))


def _declaration(source: SourceText, prefix: str, near: int) -> Extent | None:
    """The last one before this offset. In JSON, a context may also follow what it applies to."""
    found = _declarations(source).get(prefix)
    return found[max(bisect_left(found, (near,)) - 1, 0)] if found else None


@lru_cache(maxsize=1)
def _declarations(source: SourceText) -> dict[str, list[Extent]]:
    """By prefix, where the default vocabulary has none."""
    found: dict[str, list[Extent]] = {}
    for address in _ADDRESS.finditer(source.text):
        if declared := _DECLARED_AS.search(source.text[max(address.start() - 60, 0) : address.start()]):
            found.setdefault(declared[1] or "", []).append(Extent(*address.span()))
    return found


def _location(syntax: str, extent: Extent, source: SourceText) -> Location:
    start = extent.start - 1 if syntax == "json-ld" else source.text.rfind("<", 0, extent.start)
    return place(syntax, source.position(start), extent)
