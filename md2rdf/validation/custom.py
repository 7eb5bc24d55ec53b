"""Users' own shapes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import rdflib
from rdflib.util import guess_format

from md2rdf.core import iris
from md2rdf.core.errors import UsageError, cause
from md2rdf.core.languages import Inherited
from md2rdf.core.options import StrPath
from md2rdf.core.rules.own import CUSTOM_SHAPE
from md2rdf.html.notices import Notice
from md2rdf.rdf.rdflib_terms import graph_of
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement, Term
from md2rdf.validation import engine, names
from md2rdf.validation.case import Case, Fault
from md2rdf.validation.engine import Result
from md2rdf.validation.schemaorg.data import DataGraph, Item, hierarchy, iri_of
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
        return _faults(DataGraph(case.graph), self._shapes)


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


def _faults(data: DataGraph, shapes: rdflib.Graph) -> Iterator[Fault]:
    """The data has no helper triples, which would break a closed shape, and keeps the page's datatypes and links."""
    items = {item.iri: item for item in data.items.values()}
    triples = [
        (item.iri, predicate, _as_given(statement))
        for item in data.items.values()
        for predicate, statements in item.properties.items()
        for statement in statements
    ]
    above = hierarchy(["URL", *(name for item in data.items.values() for name in item.types)])
    for result in engine.run(graph_of([*triples, *above]), shapes, advanced=True):
        message = _NODE.sub("this item", result.message) or f"breaks {iris.local_name(result.component)}"
        if result.path and iris.local_name(result.path) not in message:
            message = f"{iris.local_name(result.path)}: {message}"
        rule = replace(CUSTOM_SHAPE, severity=result.severity)
        statement = _blamed(result, items.get(result.focus) if isinstance(result.focus, str) else None, data)
        yield Fault(result, Notice(rule, statement.location() if statement else None, message[:_LONGEST_MESSAGE]))


def _as_given(statement: Statement) -> Term:
    value = statement.object
    if isinstance(value, Literal):
        return Literal(value.text) if isinstance(value.language, Inherited) else value
    return iri_of(value)


def _blamed(result: Result, item: Item | None, data: DataGraph) -> Statement | None:
    """The value at fault, else the property, else the item."""
    value = result.focus if result.value is None else result.value
    if item and (statements := item.properties.get(result.path or "")):
        return next((each for each in statements if _as_given(each) == value), statements[-1])
    if item and value == result.focus:
        own = (each for statements in item.properties.values() for each in statements)
        return next(chain(item.properties.get(RDF_TYPE, ()), data.graph.by_object.get(item.node, ()), own), None)
    own = (each for statements in (item.properties.values() if item else ()) for each in statements)
    return next((each for each in chain(own, data.graph.statements) if _as_given(each) == value), None)
