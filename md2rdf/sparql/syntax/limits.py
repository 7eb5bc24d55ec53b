"""Refuses a query that Oxigraph could not even parse and plan, which it does with no way to be stopped.

Measured on Oxigraph 0.5: each link in a chain of operators or clauses takes up to 4 KB of stack, and chains are
planned in cubic time. Joins are planned in time that grows with the fourth power, 100 patterns in a second.
"""

from typing import NamedTuple

from md2rdf.core.errors import QueryError
from md2rdf.sparql.syntax.tokens import Kind, Token
from md2rdf.sparql.syntax.tree import Group, Item, Role, is_operand

MOST_LINKS, MOST_VARIABLES, MOST_JOINED = 10_000, 5_000, 200
_MOST_COPIED = 100_000_000  # bytes
_BYTES_OF_A_TOKEN = 50

_LINKS = frozenset("+ - * / ! || && | UNION FILTER BIND EXISTS COUNT SUM MIN MAX AVG SAMPLE GROUP_CONCAT".split())
# How many triple patterns each of these adds to a group.
_PATTERNS = {".": 1, ";": 1, ",": 1, "/": 1, "~": 1, "VALUES": 1}
# Oxigraph's parser reads what follows these twice if its first try fails, as it does at a syntax error.
_READ_TWICE = ("!", "GROUP_CONCAT")


class _Cost(NamedTuple):
    size: int
    """Bytes, with each copy that Oxigraph makes."""
    joined: int = 0
    """Patterns. The alternatives of a UNION are not joined, so the largest stands for them all."""
    patterns: int = 0
    branches: int = 0
    planning: int = 0


def check_limits(query: Group) -> None:
    if sum(map(_links, query.groups())) > MOST_LINKS:
        raise QueryError(
            f"the query has more than {MOST_LINKS:,} operators and clauses; put a long list in VALUES or IN (...)"
        )
    tokens = query.tokens()
    variables = len({token.text[1:] for token in tokens if token.kind is Kind.VARIABLE})
    if variables > MOST_VARIABLES:
        raise QueryError(f"the query has more than {MOST_VARIABLES:,} variables")
    cost = _cost(query, variables)
    if cost.size > _MOST_COPIED + sum(map(_size, tokens)):
        raise QueryError(
            "the query nests too many of !, IN and aggregates, or has a long FILTER over a long UNION; "
            "give its parts names with BIND, or use VALUES"
        )
    if cost.planning > MOST_JOINED**4:
        raise QueryError(f"the query joins too many patterns to be planned; the most is {MOST_JOINED}")


def _links(group: Group) -> int:
    if group.role is Role.CLAUSES:
        return len(group.items)
    if group.role is Role.DATA:
        return 0
    return sum(1 for index, item in enumerate(group.items) if item.text in _LINKS or _adds(group, index))


def _adds(group: Group, index: int) -> bool:
    """In 1+2, the sign is part of the second number."""
    item = group.items[index]
    return group.role is Role.EXPRESSION and item.kind is Kind.NUMBER and is_operand(group.before(index))


def _size(token: Token) -> int:
    return _BYTES_OF_A_TOKEN + len(token.text)


def _cost(group: Group, variables: int) -> _Cost:
    parts = _with_repeats(group, variables)
    size = _size(group.opener) + _size(group.closer) + sum(part.size for part in parts)
    if group.role is Role.DATA:
        return _Cost(size)
    own = _own_patterns(group)
    joined, patterns = own + _joined_inside(group, parts), own + sum(part.patterns for part in parts)
    branches = sum(part.branches for part in parts) + sum(1 for item in group.items if item.text == "UNION")
    if group.role is Role.PATTERN:  # a filter is copied into each branch
        filters = [part for item, part in zip(group.items, parts, strict=True) if _is_expression(item)]
        size += branches * sum(part.size for part in filters)
    planning = joined**2 * patterns * max(joined, min(patterns, variables))
    return _Cost(size, joined, patterns, branches, max(planning, sum(part.planning for part in parts)))


def _is_expression(item: Item) -> bool:
    return isinstance(item, Group) and item.role is Role.EXPRESSION


def _with_repeats(group: Group, variables: int) -> list[_Cost]:
    parts: list[_Cost] = []
    operand = 0  # where the current one starts
    for index, item in enumerate(group.items):
        if isinstance(item, Token):
            parts.append(_Cost(_size(item)))
            operand = index + 1 if item.text in (",", "||", "&&") else operand
            continue
        is_doubled = _is_read_twice(group, index) or _is_planned_twice(item)
        parts.append(_times(_cost(item, variables), 2 if is_doubled else 1))
        if group.before(index).text == "IN":  # which is planned as a copy of its left side for each member
            members = 1 + sum(1 for each in item.items if each.text == ",")
            parts[operand:index] = [_times(each, members) for each in parts[operand:index]]
            operand = index
    return parts


def _times(cost: _Cost, count: int) -> _Cost:
    return cost._replace(size=cost.size * count, planning=cost.planning * count)


def _is_planned_twice(group: Group) -> bool:
    """A subquery that computes a column."""
    return group.role is Role.CLAUSES and any(map(_is_expression, group.items))


def _is_read_twice(group: Group, index: int) -> bool:
    last, *earlier = (group.before(index, distance) for distance in (1, 2, 3))
    if last.kind is Kind.IRI:  # a function, which may turn out to be an aggregate
        return group.role is Role.CLAUSES or earlier[0].text in ("FILTER", "!")
    is_negated = earlier[0].text == "!" or (earlier[0].text == "NOT" and earlier[1].text == "!")
    return last.text in _READ_TWICE or (last.kind is Kind.KEYWORD and is_negated)


def _own_patterns(group: Group) -> int:
    if group.role is not Role.PATTERN:
        return 0
    texts = [item.text for item in group.items]
    is_path = any(item.kind is Kind.PUNCTUATION and item.text != "^^" for item in group.items)
    if group.text == "(" and not is_path:  # a list, with rdf:first and rdf:rest for each member
        return 2 * len(texts)
    last = 0 if texts and (texts[-1] == "." or (group.text == "{" and texts[-1] == "{")) else 1
    return last + sum(_PATTERNS.get(text, 0) for text in texts)


def _joined_inside(group: Group, parts: list[_Cost]) -> int:
    found: list[int] = []
    for index, item in enumerate(group.items):
        if isinstance(item, Group):
            joined = parts[index].joined
            found.append(max(joined, found.pop()) if found and group.before(index).text == "UNION" else joined)
    return sum(found)
