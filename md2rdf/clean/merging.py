"""Joins one thing that a page describes in two syntaxes.

Equal ids are one node already. An equal URL is no evidence: a page, its article and its product often share one.
"""

from dataclasses import dataclass, field
from itertools import chain, combinations

from md2rdf.core.findings import quote
from md2rdf.core.page_urls import page_key
from md2rdf.core.rules.page import MERGED
from md2rdf.html.diagnostics import Diagnostics
from md2rdf.html.text import collapse
from md2rdf.rdf.graph import Graph, Properties
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement, Term
from md2rdf.vocab.context import term_name
from md2rdf.vocab.schemaorg import vocabulary

# A name that this many things on one page share tells none of them apart.
_COMMONEST_NAME = 100
_ALSO_IDENTIFYING = frozenset({"url", "mpn", "vatID", "email"})


@dataclass(eq=False)
class _Thing:
    node: Node
    first: Statement
    syntaxes: set[str] = field(default_factory=set)
    types: set[str] = field(default_factory=set)
    names: dict[str, str] = field(default_factory=dict)
    identifiers: dict[str, set[str]] = field(default_factory=dict)


def merge(graph: Graph, diagnostics: Diagnostics) -> Graph:
    syntaxes = dict.fromkeys(statement.origin.syntax for statement in graph.statements)
    for one, other in combinations(syntaxes, 2):
        renamed: dict[Term, Node] = {}
        for left, right in _pairs([_thing(each) for each in _with_namesakes(graph)], one, other):
            kept, gone = (right, left) if isinstance(right.node, str) else (left, right)
            renamed[gone.node] = kept.node
            place = left.first.position()
            what = f"the {other} item {quote(next(iter(right.names.values())))}"
            message = f"{what} is merged with the {one} one" + (f" on line {place[0]}" if place else "")
            diagnostics.report(MERGED, right.first.location(), message)
        if renamed:
            statements = [
                each._replace(
                    subject=renamed.get(each.subject, each.subject), object=renamed.get(each.object, each.object)
                )
                for each in graph.statements
            ]
            graph = Graph(graph.name, statements)
    return graph


def _with_namesakes(graph: Graph) -> list[Properties]:
    """Only things that share a name can be merged, and most share none."""
    naming = {
        predicate for predicate in {each.predicate for each in graph.statements} if term_name(predicate) == "name"
    }
    bearers: dict[str, set[Node]] = {}
    for subject, predicate, value, _, _, _ in graph.statements:
        if predicate in naming and not isinstance(value, int):
            text = collapse(value.text) if isinstance(value, Literal) else value
            bearers.setdefault(text.casefold(), set()).add(subject)
    shared = {node for nodes in bearers.values() if len(nodes) > 1 for node in nodes}
    return [properties for node, properties in graph.by_subject.items() if node in shared] if shared else []


def _thing(properties: Properties) -> _Thing:
    statements = list(chain.from_iterable(properties.values()))
    thing = _Thing(statements[0].subject, statements[0])
    for _, predicate, value, origin, _, _ in statements:
        thing.syntaxes.add(origin.syntax)
        text = collapse(value.text) if isinstance(value, Literal) else value
        if isinstance(text, int) or not text:
            continue
        name = term_name(predicate) or ""
        if predicate == RDF_TYPE:
            thing.types.add(term_name(text) or text)
        elif name == "name":
            thing.names[text.casefold()] = text
        elif name in _ALSO_IDENTIFYING or name in vocabulary().identifiers:
            if name.startswith("gtin"):  # one number, padded to several lengths
                name, text = "gtin", text.lstrip("0")
            thing.identifiers.setdefault(name, set()).add(page_key(text) if name == "url" else text)
    return thing


def _pairs(things: list[_Thing], one: str, other: str) -> list[tuple[_Thing, _Thing]]:
    """The things that fit each other and nothing else."""
    by_name: dict[str, list[_Thing]] = {}
    for thing in things:
        for name in thing.names:
            by_name.setdefault(name, []).append(thing)
    partners: dict[_Thing, set[_Thing]] = {}
    for namesakes in by_name.values():
        if len(namesakes) <= _COMMONEST_NAME:
            for left in (thing for thing in namesakes if one in thing.syntaxes):
                for right in (thing for thing in namesakes if other in thing.syntaxes and _fit(left, thing)):
                    partners.setdefault(left, set()).add(right)
                    partners.setdefault(right, set()).add(left)
    return [
        (left, right)
        for left, candidates in partners.items()
        for right in candidates
        if one in left.syntaxes and len(candidates) == len(partners[right]) == 1
    ]


def _fit(left: _Thing, right: _Thing) -> bool:
    if left.syntaxes & right.syntaxes or (isinstance(left.node, str) and isinstance(right.node, str)):
        return False
    shared = left.identifiers.keys() & right.identifiers.keys()
    if any(left.identifiers[name].isdisjoint(right.identifiers[name]) for name in shared):
        return False
    return any(_is_a(one, other) or _is_a(other, one) for one in left.types for other in right.types)


def _is_a(kind: str, other: str) -> bool:
    return kind == other or (kind in vocabulary().parents and other in vocabulary().ancestors(kind))
