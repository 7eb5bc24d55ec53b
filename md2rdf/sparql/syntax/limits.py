"""Refuses a query that Oxigraph could not even parse and plan, which it does with no way to be stopped.

Measured on Oxigraph 0.5: each link in a chain of operators or clauses takes up to 4 KB of stack, and chains are
planned in cubic time. Joins are planned in time that grows with the fourth power, 100 patterns in a second.
"""

from typing import NamedTuple

from md2rdf.core.errors import QueryError
from md2rdf.sparql.syntax.tokens import Kind
from md2rdf.sparql.syntax.tree import Group, Item, Role, is_operand

MOST_LINKS, MOST_JOINED = 2_000, 160
_MOST_COPIED = 100_000_000  # bytes
_BYTES_OF_A_TOKEN = 50

_LINKS = frozenset("+ - * / ! || && | UNION FILTER BIND".split())
# How many triple patterns each of these adds to a group.
_PATTERNS = {".": 1, ";": 1, ",": 1, "/": 1, "~": 1, "VALUES": 1}
# Oxigraph's parser reads what follows these twice if its first try fails, as it does at a syntax error.
_READ_TWICE = ("!", "GROUP_CONCAT")


class _Cost(NamedTuple):
    size: int
    """Bytes, with each copy that Oxigraph makes."""
    patterns: int = 0
    planning: int = 0


def check_limits(query: Group) -> None:
    if sum(map(_links, query.groups())) > MOST_LINKS:
        raise QueryError(
            f"the query has more than {MOST_LINKS:,} operators and clauses; put a long list in VALUES or IN (...)"
        )
    cost = _cost(query)
    if cost.size > _MOST_COPIED + sum(_cost(token).size for token in query.tokens()):
        raise QueryError("the query nests too many of !, IN and GROUP_CONCAT; give the inner parts names with BIND")
    if cost.planning > MOST_JOINED**4:
        raise QueryError(f"the query joins too many patterns to be planned; the most in one group is {MOST_JOINED}")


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


def _cost(item: Item) -> _Cost:
    if not isinstance(item, Group):
        return _Cost(_BYTES_OF_A_TOKEN + len(item.text))
    parts = _with_repeats(item)
    size = 2 * _BYTES_OF_A_TOKEN + len(item.opener.text + item.closer.text) + sum(part.size for part in parts)
    if item.role is Role.DATA:
        return _Cost(size)
    own, inner = _own_patterns(item), _inner_patterns(item, parts)
    joined = own + sum(1 for patterns in inner if patterns)
    total = own + sum(inner)
    planning = joined**2 * total**2 if item.role is Role.PATTERN else 0
    return _Cost(size, total, planning + sum(part.planning for part in parts))


def _with_repeats(group: Group) -> list[_Cost]:
    parts: list[_Cost] = []
    operand = 0  # where the current one starts
    for index, item in enumerate(group.items):
        part = _cost(item)
        if isinstance(item, Group):
            parts.append(_times(part, 2 if _is_read_twice(group, index) else 1))
            if group.before(index).text == "IN":  # which is planned as a copy of its left side for each member
                members = 1 + sum(1 for each in item.items if each.text == ",")
                parts[operand:index] = [_times(each, members) for each in parts[operand:index]]
                operand = index
        else:
            parts.append(part)
            operand = index + 1 if item.text in (",", "||", "&&") else operand
    return parts


def _times(cost: _Cost, count: int) -> _Cost:
    return _Cost(cost.size * count, cost.patterns, cost.planning * count)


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
    last = 0 if not texts or texts[-1] == "." or (group.text == "{" and texts[-1] in ("{", "(")) else 1
    return last + sum(_PATTERNS.get(text, 0) for text in texts)


def _inner_patterns(group: Group, parts: list[_Cost]) -> list[int]:
    """The alternatives of a UNION are not joined, so the largest stands for them all."""
    found: list[int] = []
    for index, item in enumerate(group.items):
        if isinstance(item, Group):
            patterns = max(parts[index].patterns, 1 if item.text == "{" and item.role is not Role.DATA else 0)
            found.append(max(patterns, found.pop()) if found and group.before(index).text == "UNION" else patterns)
    return found
