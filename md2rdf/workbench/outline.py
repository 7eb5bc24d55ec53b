"""A page's things and graph nodes as flat lists, with their places in the editor.

A link between nodes is an index into the list, and the browser draws trees from them.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypedDict

from md2rdf.core import iris
from md2rdf.core.spans import Extent, Span
from md2rdf.html.source import SourceText
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement, Term
from md2rdf.things.description import Description
from md2rdf.things.page import PageThings
from md2rdf.values.python import text_of
from md2rdf.vocab.schemaorg import vocabulary
from md2rdf.workbench.responses import for_screen

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")

_MOST_TYPES = 9


class EditorPlace(TypedDict):
    start: int
    end: int
    line: int


class EditorPlaces:
    """Converts places in a page to what the editor counts: offsets in UTF-16 code units, into the text that it sent."""

    def __init__(self, source: SourceText) -> None:
        self._source = source
        self._pairs = [found.start() for found in _TWO_UNITS.finditer(source.text)]

    def offset_of(self, units: int) -> int:
        """The offset in code points of one that the editor gave."""
        return units - bisect_left(range(len(self._pairs)), units, key=lambda earlier: self._pairs[earlier] + earlier)

    def of_extent(self, extent: Extent) -> EditorPlace:
        start, end = (offset + bisect_left(self._pairs, offset) for offset in (extent.start, extent.end))
        return EditorPlace(start=start, end=end, line=self._source.position(extent.start)[0])

    def of_span(self, span: Span) -> EditorPlace:
        return self.of_extent(self._source.extent(span))

    def of_value(self, statement: Statement) -> EditorPlace | None:
        extent = statement.location().extent(self._source)
        return extent and self.of_extent(extent)


def things_outline(things: PageThings, places: EditorPlaces) -> dict[str, Any]:
    """The data of the Things view. `roots` has the main thing first, even where it lies inside another."""
    numbers = {thing: number for number, thing in enumerate(things.all)}
    main = things.main()
    roots = dict.fromkeys([main, *things.outermost] if main else things.outermost)
    return {
        "things": [_thing(thing, numbers, places) for thing in things.all],
        "roots": [numbers[root] for root in roots],
        "main": numbers[main] if main else None,
    }


def _thing(thing: Description, numbers: Mapping[Description, int], places: EditorPlaces) -> dict[str, Any]:
    statements = [*thing.statements.get("@type", ()), *(each[0] for each in thing.statements.values())]
    return {
        "id": thing.id,
        "types": list(map(_short, thing.types[:_MOST_TYPES])),
        "terms": known_terms(thing.types),
        "label": for_screen(thing.label or ""),
        "syntaxes": list(dict.fromkeys(each.origin.syntax for each in statements)),
        "place": places.of_value(statements[0]) if statements else None,
        "properties": list(_properties(thing, numbers, places)),
    }


def _properties(
    thing: Description, numbers: Mapping[Description, int], places: EditorPlaces
) -> Iterator[dict[str, Any]]:
    for name, values in thing.properties.items():
        statements = iter(thing.statements.get(name, ()))
        for value in values:
            statement = next(statements, None)
            shown = (
                {"thing": numbers[value]} if isinstance(value, Description) else {"text": for_screen(text_of(value))}
            )
            place = statement and places.of_value(statement)
            yield {"name": _short(name), "terms": known_terms([name]), "place": place, **shown}


def known_terms(names: Iterable[str | None]) -> list[str]:
    """Those that are Schema.org's types or properties, which the workbench can explain."""
    return [name for name in names if name and (name in vocabulary().parents or name in vocabulary().domains)]


def graph_outline(graph: Graph, places: EditorPlaces) -> list[dict[str, Any]]:
    numbers: dict[Term, int] = {subject: number for number, subject in enumerate(graph.by_subject)}
    nodes = []
    for subject, properties in graph.by_subject.items():
        statements = [statement for each in properties.values() for statement in each]
        nodes.append(
            {
                "id": subject if isinstance(subject, str) else None,
                "types": list(map(_short, graph.types(subject)[:_MOST_TYPES])),
                "place": places.of_value(properties.get(RDF_TYPE, statements)[0]),
                "properties": [
                    {"name": _short(each.predicate), "text": _text(each.object), "node": numbers.get(each.object)}
                    for each in statements
                    if each.predicate != RDF_TYPE or not isinstance(each.object, str)
                ],
            }
        )
    return nodes


def _text(term: Term) -> str:
    if isinstance(term, int):
        return ""
    return for_screen(term.text if isinstance(term, Literal) else term)


def _short(iri: str) -> str:
    return iri.partition("#")[2] or iris.local_name(iri) or iri
