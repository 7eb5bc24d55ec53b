"""The triple patterns in a well-formed query's brackets, each with those that must match beside it."""

from collections.abc import Iterator
from typing import NamedTuple

from md2rdf.sparql.syntax.grammar import serialize
from md2rdf.sparql.syntax.tokens import Kind, Token
from md2rdf.sparql.syntax.tree import KEYWORDS_THAT_ARE_TERMS, Group, Item, Role, split, tokens_in


class TriplePattern(NamedTuple):
    """Each part is a run of items, since a path or a typed literal has several. Blank nodes become variables."""

    graph: list[Item]
    """`GRAPH` and a name, or nothing."""
    subject: list[Item]
    verb: list[Item]
    value: list[Item]

    def sparql(self) -> str:
        triple = serialize([*self.subject, *self.verb, *self.value])
        return f"{serialize(self.graph)}{{ {triple} }}" if self.graph else f"{triple}."


class PatternBlock(NamedTuple):
    """What one pair of braces holds directly."""

    triples: list[TriplePattern]
    conditions: list[list[Item]]
    """Its FILTER and VALUES clauses."""
    outer: "PatternBlock | None"
    """The block around it, unless a subquery lies between them."""


def blocks_in(
    group: Group, outer: PatternBlock | None = None, graph: list[Item] | None = None
) -> Iterator[PatternBlock]:
    graph = graph or []
    if group.role is Role.CLAUSES:
        outer = None
    elif group.role is Role.PATTERN and group.text == "{":
        yield (outer := _block(group, outer, graph))
    for index, item in enumerate(group.items):
        if isinstance(item, Group):
            opens_graph = group.before(index, 2).text == "GRAPH"
            yield from blocks_in(item, outer, group.items[index - 2 : index] if opens_graph else graph)


def _block(braces: Group, outer: PatternBlock | None, graph: list[Item]) -> PatternBlock:
    block, run, is_clause = PatternBlock([], [], outer), list[Item](), False
    for item in [*braces.items, braces.closer]:
        starts_clause = item.text == "{" or (item.kind is Kind.KEYWORD and item.text not in KEYWORDS_THAT_ARE_TERMS)
        if not is_clause and (starts_clause or item.text == "." or item is braces.closer):
            if run:
                subject, nested = _node(run[:1], graph)
                block.triples.extend([*nested, *_properties(subject, run[1:], graph)])
            run, is_clause = [], starts_clause
        if item.text != ".":
            run.append(item)
        if is_clause and isinstance(item, Group) and (run[0].text != "VALUES" or item.text == "{"):
            if run[0].text in ("FILTER", "VALUES"):
                block.conditions.append(run)
            run, is_clause = [], False
    return block


def _properties(subject: list[Item], items: list[Item], graph: list[Item]) -> Iterator[TriplePattern]:
    """The patterns of `verb value, value ; verb value`. Those with RDF lists or triple terms are left out."""
    for part in split(items, [";"]):
        if len(part) < 2 or any(item.text in ("~", "{|") for item in part):
            continue
        first, *more = (run for run in split(part, [","]) if run[0].text != ",")
        length = 3 if first[-2].text == "^^" else 2 if first[-1].kind is Kind.LANGUAGE else 1
        for written in (first[-length:], *more):
            value, nested = _node(written, graph)
            yield from nested
            if not any(isinstance(item, Group) for item in (*subject, *value)):
                yield TriplePattern(graph, subject, first[:-length], value)


def _node(items: list[Item], graph: list[Item]) -> tuple[list[Item], list[TriplePattern]]:
    """A subject or a value, and the patterns inside it if it is `[ ... ]`."""
    first = items[0]
    if isinstance(first, Group) and first.text == "[":
        node: list[Item] = [Token(Kind.VARIABLE, f"?md2rdf_blank_{first.opener.start}", 0, 0)]
        return node, list(_properties(node, first.items, graph))
    if first.kind is Kind.BLANK_NODE:
        return [Token(Kind.VARIABLE, f"?md2rdf_label_{first.text.encode().hex()}", 0, 0)], []
    return items, []


def variables_in(*runs: list[Item]) -> list[str]:
    """The name at each use of a variable, without its ? or $."""
    return [token.text[1:] for run in runs for token in tokens_in(run) if token.kind is Kind.VARIABLE]
