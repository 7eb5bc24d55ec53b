"""Makes one node of each thing that a page describes more than once."""

from collections.abc import Iterator

from md2rdf.clean.merging import merge
from md2rdf.core.spans import Position
from md2rdf.html.diagnostics import Diagnostics
from md2rdf.rdf.graph import Graph, Properties
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement, Term
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.things.repeats import Tellings, as_told
from md2rdf.values.python import Value, python_value

# Each round joins one more level: a product's offer, that offer's seller, that seller's address.
_ROUNDS = 4
_USES_VOCABULARY = "http://www.w3.org/ns/rdfa#usesVocabulary"


def joined(cleaned: Graph) -> Graph:
    """In page order. Where two tellings of a thing each give it an offer, and those agree, that is one offer too."""
    graph = merge(_in_page_order(_without_bookkeeping(cleaned)), Diagnostics())
    for _ in range(_ROUNDS):
        renamed: dict[Term, Node] = {}
        kept: set[Term] = set()
        for one, other in _twins(graph):
            stays, goes = (other, one) if isinstance(other, str) else (one, other)
            if stays not in renamed and goes not in renamed and goes not in kept:
                renamed[goes] = stays
                kept.add(stays)
        if not renamed:
            break
        statements = [
            each._replace(subject=renamed.get(each.subject, each.subject), object=renamed.get(each.object, each.object))
            for each in graph.statements
        ]
        graph = Graph(graph.name, statements)
    return graph


def _without_bookkeeping(graph: Graph) -> Graph:
    """RDFa notes each `vocab` as a statement about the page, which no author meant as a thing."""
    statements = [each for each in graph.statements if each.predicate != _USES_VOCABULARY]
    return graph if len(statements) == len(graph.statements) else Graph(graph.name, statements)


def _in_page_order(graph: Graph) -> Graph:
    """Readers take turns, one syntax after another. A JSON-LD block keeps its own order."""
    if len({statement.origin.syntax for statement in graph.statements}) < 2:
        return graph
    return Graph(graph.name, sorted(graph.statements, key=_position))


def _position(statement: Statement) -> Position:
    origin = statement.origin
    return (origin.script if isinstance(origin, Block) else statement.position()) or (0, 0)


def _twins(graph: Graph) -> Iterator[tuple[Node, Node]]:
    for properties in graph.by_subject.values():
        told = Tellings(properties)
        for predicate, statements in properties.items():
            if len(statements) < 2 or predicate == RDF_TYPE:
                continue
            links = as_told(each for each in statements if each.object in graph.by_subject)
            tellings = [_nodes(telling) for telling in told.apart(links)]
            for later in tellings[1:]:
                pairs = list(zip(tellings[0], later, strict=False))
                if len(later) == len(tellings[0]) and all(_agree(graph, *pair) for pair in pairs):
                    yield from (pair for pair in pairs if pair[0] != pair[1])


def _nodes(statements: list[Statement]) -> list[Node]:
    return [each.object for each in statements if not isinstance(each.object, Literal)]


def _agree(graph: Graph, one: Node, other: Node) -> bool:
    """They have the same types, a value in common, and no property whose values all differ."""
    if one == other:
        return True
    if (isinstance(one, str) and isinstance(other, str)) or set(graph.types(one)) != set(graph.types(other)):
        return False
    left, right = graph.by_subject[one], graph.by_subject[other]
    shared = [(_plain(left, name), _plain(right, name)) for name in left.keys() & right.keys() - {RDF_TYPE}]
    agreements = [not mine.isdisjoint(theirs) for mine, theirs in shared if mine and theirs]
    return bool(agreements) and all(agreements)


def _plain(properties: Properties, predicate: str) -> set[Value]:
    terms = (statement.object for statement in properties[predicate])
    return {python_value(term) if isinstance(term, Literal) else term for term in terms if not isinstance(term, int)}
