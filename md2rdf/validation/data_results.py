"""Restates findings in the terms of the converted data, so that a SHACL report joins that data.

Shapes run on prepared graphs, which have one spelling of Schema.org, no inherited language, and numbered nodes. This
module finds the way back. It runs only when a SHACL report is asked for.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from md2rdf.clean.steps import clean_id
from md2rdf.core import iris
from md2rdf.core.findings import Details, Finding, details_of
from md2rdf.core.reachable import reachable
from md2rdf.html.locations import Location
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement, Term, Triple
from md2rdf.validation.rules.custom import CUSTOM_SHAPE
from md2rdf.validation.shacl.index import FIRST, REST, ShapeIndex
from md2rdf.validation.shacl.paths import Alternatives, Chain, Path, Repeat, Step
from md2rdf.validation.shacl.results import DataResult, Result, severity_of
from md2rdf.vocab.context import SCHEMA, namespace_of, term_name

if TYPE_CHECKING:
    import rdflib

    from md2rdf.validation.custom.profile import CustomProfile

_TO_LIST_MEMBERS = (Repeat(Step(REST), "*"), Step(FIRST))


class NamedGraph(NamedTuple):
    graph: Graph
    names: Mapping[int, str]
    """What the report calls each of its blank nodes."""

    def term(self, term: Term) -> Term:
        return self.names.get(term, term) if isinstance(term, int) else term

    def statement(self, statement: Statement) -> Statement:
        subject = statement.subject
        named = self.names.get(subject, subject) if isinstance(subject, int) else subject
        return statement._replace(subject=named, object=self.term(statement.object))


def copies_of(source: "rdflib.Graph") -> list[NamedGraph]:
    """A graph, or each graph of a dataset, as it is now. Its blank nodes are named by rdflib's own."""
    import rdflib

    from md2rdf.rdf.rdflib_terms import graphs_in, triples_of

    copies = []
    for name, graph in graphs_in(source) or [(None, rdflib.Graph())]:
        blank_nodes: dict[rdflib.BNode, int] = {}
        copy = Graph.of_triples(triples_of(graph, blank_nodes), name or "")
        copies.append(NamedGraph(copy, dict(enumerate(blank_nodes))))
    return copies


def restater(
    written: NamedGraph, converted: NamedGraph, custom: "CustomProfile | None"
) -> Callable[[Finding], Finding]:
    """A function that gives one page's findings their `data_results`.

    The built-in rules have read `written`, and the user's shapes the nodes of `converted`.
    """
    data, shapes = _ConvertedData(converted), custom.index if custom else None
    shape_triples = cache(lambda shape, index: tuple(_blank_node_triples(shape, index)))

    def restated(finding: Finding, details: Details) -> DataResult:
        if finding.code == CUSTOM_SHAPE.code and details.result and custom and shapes:
            result = _of_custom_shape(details, data, converted, respells=custom.respells)
            result = result._replace(shape_triples=shape_triples(details.result.shape, shapes))
            return _with_shape(result, details.result, finding, shapes)
        return _of_rule(details, data, written)

    def with_results(finding: Finding) -> Finding:
        details = details_of(finding)
        results = tuple(restated(finding, each) for each in (details, *details.repeats))
        return replace(finding, _details=details._replace(data_results=results))

    return with_results


def triple_finder(converted: NamedGraph) -> Callable[[Location, str | None], Triple | None]:
    """For site rules: a function that gives the triple at a location, for a property or else for an item's type."""
    return _ConvertedData(converted).triple_at


def _of_rule(details: Details, data: "_ConvertedData", source: NamedGraph) -> DataResult:
    """A finding about a statement becomes that statement's triple. Any other is about a node, or the page."""
    raw: Result | None = details.result
    result = DataResult(shape=raw.shape, component=raw.component) if raw else DataResult()
    if details.statement:
        statement = source.statement(details.statement)
        focus, own = data.node(statement.subject), data.statement_for(statement)
        path: Path = Step((own or statement).predicate)
        if own and own.predicate == FIRST and statement.predicate != FIRST:
            path = Chain((data.respelled(Step(statement.predicate), focus), *_TO_LIST_MEMBERS))
        return result._replace(focus=focus, path=path, value=(own or statement).object)
    if details.node is None:
        return result
    focus = data.node(source.term(details.node))
    return result._replace(focus=focus, path=data.respelled(raw.path, focus) if raw and raw.path else None)


def _of_custom_shape(details: Details, data: "_ConvertedData", source: NamedGraph, *, respells: bool) -> DataResult:
    """SHACL says what the focus, path and value are, so only their spelling changes."""
    raw: Result = details.result
    own = details.statement and data.statement_for(source.statement(details.statement))

    def in_data(term: Term) -> Term:
        return own.object if own and term == details.statement.object else data.node(source.term(term))

    focus, path = in_data(raw.focus), raw.path
    # Shapes that use both spellings see the page's own, except for the terms that Schema.org's context gave.
    is_from_context = own and list(_schemaorg_terms([own])) != list(_schemaorg_terms([details.statement]))
    if path and (respells or (is_from_context and not isinstance(path, Alternatives))):
        path = data.respelled(path, focus, own)
    return DataResult(focus, path, None if raw.value is None else in_data(raw.value))


def _with_shape(result: DataResult, raw: Result, finding: Finding, shapes: ShapeIndex) -> DataResult:
    severity = shapes.parameter(raw.shape, "severity")
    return result._replace(
        shape=raw.shape,
        component=raw.component,
        severity=severity if isinstance(severity, str) and severity_of(severity) == finding.severity else None,
        owner=raw.owner if raw.owner != raw.shape else None,
    )


def _blank_node_triples(start: Term, shapes: ShapeIndex) -> Iterator[Triple]:
    """The triples of a blank node, and of the blank nodes that it leads to."""

    def blank_values(node: int) -> list[int]:
        return [each for values in shapes.by_subject.get(node, {}).values() for each in values if isinstance(each, int)]

    for node in reachable([start] if isinstance(start, int) else [], blank_values):
        for predicate, values in shapes.by_subject.get(node, {}).items():
            yield from ((node, predicate, value) for value in values)


class _ConvertedData:
    """The converted data, with its blank nodes named. Each index is built on first use."""

    def __init__(self, converted: NamedGraph) -> None:
        self._converted = converted
        self._spellings_of = cache(self._spellings)

    @cached_property
    def _graph(self) -> Graph:
        return Graph("", list(map(self._converted.statement, self._converted.graph.statements)))

    @cached_property
    def _subjects(self) -> dict[Node, Node]:
        return {_comparable(node): node for node in self._graph.by_subject}

    @cached_property
    def _statements(self) -> dict[Hashable, Statement]:
        return {key: each for each in reversed(self._graph.statements) for key in _keys_of(each)}

    @cached_property
    def _by_location(self) -> dict[Hashable, Triple]:
        statements = reversed(self._graph.statements)
        return {(each.position(), each.address, _property_key(each.predicate)): each[:3] for each in statements}

    @cached_property
    def _first_schemaorg_term(self) -> str:
        return next(_schemaorg_terms(self._graph.statements), SCHEMA + "Thing")

    def node(self, term: Term) -> Term:
        if isinstance(term, Literal) or term in self._graph.by_subject:
            return term
        return self._subjects.get(_comparable(term), term)

    def statement_for(self, prepared: Statement) -> Statement | None:
        """What a statement of a prepared graph is in the data. None for an empty value that cleaning dropped."""
        keys = chain(_keys_of(prepared), [(FIRST, prepared.address, _value_key(prepared))])
        return next(filter(None, map(self._statements.get, keys)), None)

    def triple_at(self, location: Location, property: str | None) -> Triple | None:
        place = (location._replace(of_name=False).position(), location.address)
        keys = ((*place, name.lower()) for name in (property, "type") if name)
        return next(filter(None, map(self._by_location.get, keys)), None)

    def respelled(self, path: Path, focus: Term, statement: Statement | None = None) -> Path:
        """With Schema.org's terms as the statement spells them, or else the focus node, or else the page."""
        in_use = self._spellings_of(focus)

        def spelling(predicate: str) -> str:
            if statement and _property_key(predicate) == _property_key(statement.predicate) and term_name(predicate):
                return statement.predicate
            if not (name := term_name(predicate)):
                return predicate
            return in_use.get(name) or namespace_of(next(iter(in_use.values()), self._first_schemaorg_term)) + name

        return _with_predicates(path, spelling)

    def _spellings(self, node: Term) -> dict[str | None, str]:
        """The IRI of each Schema.org term that a node has as its type or as a property, by the term's name."""
        properties = {} if isinstance(node, Literal) else self._graph.by_subject.get(node, {})
        return {term_name(iri): iri for iri in _schemaorg_terms(statements[0] for statements in properties.values())}


def _keys_of(statement: Statement) -> list[Hashable]:
    """Ways to know a statement again, the surest first. Preparing and cleaning keep its address and written text."""
    place = (_comparable(statement.subject), _property_key(statement.predicate), statement.address)
    keys: list[Hashable] = [statement[:3], (*place, _value_key(statement))]
    if statement.predicate == FIRST:  # the page's view gives a list's members to the list's owner
        keys.append((FIRST, statement.address, _value_key(statement)))
    return keys if statement.address is None else [*keys, place]


def _value_key(statement: Statement) -> Term:
    if statement.written is not None:
        return statement.written
    return statement.object.text if isinstance(statement.object, Literal) else _comparable(statement.object)


def _comparable(node: Node) -> Node:
    return clean_id(node) if type(node) is str else node


def _property_key(predicate: str) -> str:
    """Cleaning may change a property's namespace and its case, and strip white space from it."""
    return unquote(iris.local_name(predicate)).strip().lower()


def _schemaorg_terms(statements: Iterable[Statement]) -> Iterator[str]:
    terms = (each.object if each.predicate == RDF_TYPE else each.predicate for each in statements)
    return (term for term in terms if isinstance(term, str) and term_name(term))


def _with_predicates(path: Path, spelling: Callable[[str], str]) -> Path:
    if isinstance(path, Step):
        return replace(path, predicate=spelling(path.predicate))
    if isinstance(path, Repeat):
        return replace(path, part=_with_predicates(path.part, spelling))
    return replace(path, parts=tuple(_with_predicates(part, spelling) for part in path.parts))
