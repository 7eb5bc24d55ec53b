"""Tells apart the offers or variants to which a template gives one id, such as `#offer`.

In RDF they are one node with several prices and SKUs, and nothing says which belong together. The JSON still does.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from md2rdf.core.grouping import grouped
from md2rdf.jsonrepair.model import JsonPath, holder_of
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import Statement, Term
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.things.source_groups import comparable
from md2rdf.vocab.context import SCHEMA

_LINKS = (SCHEMA + "offers", SCHEMA + "hasVariant")
_TELLING = (SCHEMA + "price", SCHEMA + "sku")


class _JsonObject(NamedTuple):
    node: Term
    block: object
    path: JsonPath


def with_reused_ids_apart(cleaned: Graph) -> Graph:
    """The first of them keeps the id, and the others become blank nodes."""
    if not (later := list(_later_holders(cleaned))):
        return cleaned
    highest = max((node for node in (*cleaned.by_subject, *cleaned.by_object) if isinstance(node, int)), default=0)
    nodes = dict(zip(later, count(highest + 1)))

    def renamed(each: Statement) -> Statement:
        if not isinstance(each.origin, Block):
            return each
        return each._replace(
            subject=nodes.get(_holder(each), each.subject), object=nodes.get(_value(each), each.object)
        )

    return cleaned.with_statements([renamed(each) for each in cleaned.statements])


def _later_holders(graph: Graph) -> Iterator[_JsonObject]:
    """The objects after the first that one block lists under one id, if their prices or SKUs differ."""
    links = (each for each in graph.statements if each.predicate in _LINKS and isinstance(each.object, str))
    listed = grouped((_value(each) for each in links if isinstance(each.origin, Block)), lambda each: each[:2])
    if not (repeated := [objects for objects in listed.values() if len(objects) > 1]):
        return
    statements = grouped((each for each in graph.statements if isinstance(each.origin, Block)), _holder)
    for objects in repeated:
        described = [each for each in objects if each in statements]  # the others only refer to the id
        if any(_differ([statements[each] for each in described], predicate) for predicate in _TELLING):
            yield from described[1:]


def _differ(descriptions: list[list[Statement]], predicate: str) -> bool:
    values = {frozenset(comparable(each.object) for each in own if each.predicate == predicate) for own in descriptions}
    return len(values - {frozenset()}) > 1


def _holder(statement: Statement) -> _JsonObject:
    return _JsonObject(statement.subject, statement.origin, holder_of(statement.address))


def _value(statement: Statement) -> _JsonObject:
    return _JsonObject(statement.object, statement.origin, statement.address)
