"""Users' own shapes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import rdflib
from rdflib.util import guess_format

from md2rdf.core import iris
from md2rdf.core.errors import UsageError, cause
from md2rdf.core.languages import Inherited
from md2rdf.core.options import StrPath
from md2rdf.core.rules.own import CUSTOM_SHAPE
from md2rdf.html.locations import Location
from md2rdf.html.notices import Notice
from md2rdf.rdf.rdflib_terms import graph_of
from md2rdf.rdf.terms import Literal
from md2rdf.validation import engine, names
from md2rdf.validation.case import Case, Fault
from md2rdf.validation.engine import Result
from md2rdf.validation.index import Fact, Index
from md2rdf.validation.prepare import Prepared
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP, unified

_NODE = re.compile(f"<?{names.NODE}[0-9]+>?")
_LONGEST_MESSAGE = 400

RdfSource = StrPath | rdflib.Graph


class OwnShapes:
    """It holds the content of users' files, so it can travel to a worker."""

    def __init__(self, shapes: Iterable[RdfSource], vocabularies: Iterable[RdfSource]) -> None:
        self._shapes = _merged(shapes)
        self.vocabulary = _merged(vocabularies)

    def judge(self, case: Case) -> Iterable[Fault]:
        if not self._shapes or not case.graph.statements:
            return ()
        return _faults(Prepared(case.graph.statements), self._shapes)


def _merged(sources: Iterable[RdfSource]) -> rdflib.Graph:
    """All in one graph, with Schema.org spelt as in the data."""

    def respelt(term: rdflib.term.Node) -> rdflib.term.Node:
        if isinstance(term, rdflib.URIRef):
            return rdflib.URIRef(unified(str(term)))
        if isinstance(term, rdflib.Literal) and SCHEMA_HTTP in term:  # a query, or a prefix for one
            return rdflib.Literal(term.replace(SCHEMA_HTTP, SCHEMA), term.language, term.datatype)
        return term

    shapes = rdflib.Graph()
    for source in sources:
        for subject, predicate, value in source if isinstance(source, rdflib.Graph) else _read(Path(source)):
            shapes.add((respelt(subject), predicate, respelt(value)))
    return shapes


def _read(path: Path) -> rdflib.Graph:
    format = guess_format(path.name) or "turtle"
    if format == "json-ld":  # rdflib would fetch its context
        raise UsageError(f"give the shapes in {path} as Turtle, N-Triples or RDF/XML")
    try:
        return rdflib.Graph().parse(data=path.read_bytes(), format=format, publicID=path.resolve().as_uri())
    except Exception as error:  # rdflib's parsers share no exception
        raise UsageError(f"cannot read the shapes in {path}: {cause(error)[:_LONGEST_MESSAGE]}") from error


def _faults(prepared: Prepared, shapes: rdflib.Graph) -> Iterator[Fault]:
    facts = list(_as_given(prepared))
    index = Index(facts)
    data = graph_of([*(triple for triple, _ in facts), *prepared.hierarchy()])
    for result in engine.run(data, shapes, advanced=True):
        message = _NODE.sub("this item", result.message) or f"breaks {iris.local_name(result.component)}"
        if result.path and iris.local_name(result.path) not in message:
            message = f"{iris.local_name(result.path)}: {message}"
        rule = replace(CUSTOM_SHAPE, severity=result.severity)
        yield Fault(result, Notice(rule, _location(result, index), message[:_LONGEST_MESSAGE]))


def _as_given(prepared: Prepared) -> Iterator[Fact]:
    """Without helper triples, which would break a closed shape, and with the page's datatypes and links."""
    for (subject, predicate, value), statement in prepared.facts:
        given = statement.object
        if isinstance(given, Literal):
            value = Literal(given.text) if isinstance(given.language, Inherited) else given
        elif isinstance(given, str):
            value = unified(given)
        yield (subject, predicate, value), statement


def _location(result: Result, index: Index) -> Location | None:
    """The value at fault, else the property, else the item."""
    focus, path, value = result.focus, result.path, result.value
    if path and value is not None and (statement := index.by_triple.get((focus, path, value))):
        return statement.location()
    if path and (facts := index.by_property[focus, path]):
        return facts[-1][1].location()
    if value is not None and value != focus and (facts := index.by_object[value]):
        return next((each for triple, each in facts if triple[0] == focus), facts[0][1]).location()
    return index.location_of(focus)
