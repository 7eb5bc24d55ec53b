"""Plain counts of a query's operators and brackets, which decide whether it is refused, and where it is prepared."""

from md2rdf.core.errors import QueryError
from md2rdf.sparql.syntax.tokens import Kind
from md2rdf.sparql.syntax.tree import Group, Role, is_operand

# Oxigraph recurses along a chain of operators or clauses, and takes up to 4 KB of stack for each.
MAX_OPERATORS = 10_000
MAX_VARIABLES = 5_000

# Oxigraph parses and plans any query within all of these in a second or so at most. Beyond them, its time can grow
# exponentially with nesting, and with the fourth power of the number of patterns.
_SMALL_TOKENS, _SMALL_OPERATORS, _SMALL_DEPTH, _SMALL_IN_LISTS = 500, 50, 6, 2

_OPERATORS = frozenset("+ - * / ! || && | UNION FILTER BIND EXISTS COUNT SUM MIN MAX AVG SAMPLE GROUP_CONCAT".split())
# In a pattern, each of these signs and opening brackets also joins one more part to the rest.
_PATTERN_OPERATORS = _OPERATORS | frozenset(". ; , ~ { [ << {|".split())


def check_limits(query: Group) -> None:
    if _operators(query) > MAX_OPERATORS:
        raise QueryError(
            f"the query has more than {MAX_OPERATORS:,} operators and clauses; put a long list in VALUES or IN (...)"
        )
    if len({token.text[1:] for token in query.tokens() if token.kind is Kind.VARIABLE}) > MAX_VARIABLES:
        raise QueryError(f"the query has more than {MAX_VARIABLES:,} variables")


def is_small(query: Group) -> bool:
    """Whether the query is safe to prepare in a process that cannot be killed."""
    texts = [token.text for token in query.tokens()]
    return (
        len(texts) <= _SMALL_TOKENS
        and texts.count("IN") <= _SMALL_IN_LISTS
        and _operators(query) <= _SMALL_OPERATORS
        and _depth(query) <= _SMALL_DEPTH
    )


def _depth(group: Group) -> int:
    return max((1 + _depth(item) for item in group.items if isinstance(item, Group)), default=0)


def _operators(query: Group) -> int:
    return sum(map(_own_operators, query.groups()))


def _own_operators(group: Group) -> int:
    if group.role is Role.DATA:
        return 0
    if group.role is Role.CLAUSES or (group.role is Role.PATTERN and group.text == "("):
        return len(group.items)  # each column, sort key, step of a path or member of an RDF list
    if group.role is Role.PATTERN:
        return sum(item.text in _PATTERN_OPERATORS for item in group.items)
    # In 1+2, the sign is part of the second number's token.
    return sum(
        item.text in _OPERATORS or (item.kind is Kind.NUMBER and is_operand(group.before(index)))
        for index, item in enumerate(group.items)
    )
