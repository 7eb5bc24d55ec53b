"""`--provenance`: a node for each occurrence of a value, which records its order, syntax, page, line and text."""

from collections.abc import Callable

from md2rdf.core.limits import Budget
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import MD2RDF, RDF, XSD_INTEGER, Literal, Node, Statement, Term

# What one such node costs of the output limit, in characters, for its predicates.
_NODE_COST = 200


def provenance(graph: Graph, new_node: Callable[[Node, str, int], Node], budget: Budget) -> list[Statement]:
    """`new_node` makes the node for a subject, a predicate, and the value's position among theirs."""
    siblings: dict[tuple[Node, str], list[Statement]] = {}
    for statement in graph.statements:
        siblings.setdefault(statement[:2], []).append(statement)
    described = []
    for values in siblings.values():
        # each syntax's values are in page order; interleave them
        if len({value.origin.syntax for value in values}) > 1:
            values.sort(key=lambda value: value.position() or (0, 0))
        for position, statement in enumerate(values, 1):
            budget.spend(_NODE_COST + len(graph.name) + len(statement.written or ""))
            node = new_node(statement.subject, statement.predicate, position)
            described += [
                Statement(node, *pair, statement.origin, statement.address, None)
                for pair in _description(statement, position, graph.name)
            ]
    return described


def _description(statement: Statement, position: int, page: str) -> list[tuple[str, Term]]:
    subject, predicate, value, origin, _, written = statement
    pairs: list[tuple[str, Term]] = [
        (RDF + "subject", subject),
        (RDF + "predicate", predicate),
        (RDF + "object", value),
        (MD2RDF + "position", Literal(str(position), XSD_INTEGER)),
        (MD2RDF + "syntax", Literal(origin.syntax)),
        (MD2RDF + "page", page),
    ]
    if place := statement.position():
        pairs.append((MD2RDF + "line", Literal(str(place[0]), XSD_INTEGER)))
    if written is not None and written != (value.text if isinstance(value, Literal) else value):
        pairs.append((MD2RDF + "text", Literal(written)))
    return pairs
