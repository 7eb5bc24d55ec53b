"""Rewrites a query so that it compares and sorts values of mixed kinds as people expect.

One property of real pages holds dates, date-times and now and then a text such as "5 - 8". SPARQL leaves their order
to the engine. Oxigraph does not compare a date with a date-time, and one text among numbers missorts the numbers too.
The rewritten query calls `functions.py`. A call to Python is slow, so it avoids one for most values that need none.
"""

from collections.abc import Sequence

from md2rdf.rdf.terms import XSD
from md2rdf.sparql import functions
from md2rdf.sparql.syntax.grammar import serialize
from md2rdf.sparql.syntax.tokens import Kind, Token, verbatim
from md2rdf.sparql.syntax.tree import Group, Item, Role, split
from md2rdf.values.ordering import DATE_TYPES, Rank

_SEPARATORS = (",", "&&", "||", "AS", "DISTINCT", ";")
_COMPARISONS = ("<", "<=", ">", ">=", "=", "!=", "IN")
_AGGREGATES = {"MIN": functions.MIN, "MAX": functions.MAX}
# The calls and datatypes that can give a date. Every other call gives text, a number, a boolean or an IRI.
_MAY_GIVE_A_DATE = frozenset(
    "IF COALESCE MIN MAX SAMPLE NOW ADJUST STRDT OBJECT".split() + [f"<{name}>" for name in DATE_TYPES]
)


def rewrite_comparisons(query: Group) -> None:
    """Edit a well-formed query in place."""
    for group in reversed(list(query.groups())):  # inner groups first, since a rewrite copies its operands' text
        if group.role is Role.EXPRESSION:
            _rewrite_aggregates(group)
            group.items = [item for part in split(group.items, _SEPARATORS) for item in _comparison(part)]
        elif group.role is Role.CLAUSES:
            _rewrite_aggregates(group)
            _rewrite_order_by(group)


def _may_be_date_or_mixed(operand: Sequence[Item]) -> bool:
    """Whether the operand's value may be a date, or of another kind in each row."""
    for index, item in enumerate(operand):
        is_call = index > 0 and operand[index - 1].kind in (Kind.KEYWORD, Kind.IRI)
        if item.kind is Kind.VARIABLE or item.text in _MAY_GIVE_A_DATE:
            return True
        if isinstance(item, Group) and not is_call and _may_be_date_or_mixed(item.items):
            return True
    return False


def _can_be_copied(items: Sequence[Item]) -> bool:
    """SPARQL forbids one blank node label in two patterns, so an EXISTS that has a label cannot be repeated."""
    return not any(
        token.kind is Kind.BLANK_NODE for item in items if isinstance(item, Group) for token in item.tokens()
    )


def _comparison(items: list[Item]) -> list[Item]:
    at = next((index for index, item in enumerate(items) if item.text in _COMPARISONS), None)
    if at is None or not _can_be_copied(items):
        return items
    sign, left, right = items[at].text, items[:at], items[at + 1 :]
    if sign == "IN":
        return _membership(items)
    if not (_may_be_date_or_mixed(left) and _may_be_date_or_mixed(right)):
        return items
    # YEAR fails unless its argument is a date, and then Oxigraph does not call the function.
    first, second, standard = serialize(left), serialize(right), serialize(items)
    by_day = f"<{functions.COMPARE_DATES}>(YEAR({first}), {first}, {second}) {sign} 0"
    # To Oxigraph, "earlier" between a date and a date-time is an error, but "equal" is false.
    return [verbatim(f"COALESCE({by_day}, {standard})" if sign in ("=", "!=") else f"COALESCE({standard}, {by_day})")]


def _membership(items: list[Item]) -> list[Item]:
    """The items are `x IN (...)` or `x NOT IN (...)`."""
    *left, _, members = items
    assert isinstance(members, Group)
    if is_negated := left[-1].text == "NOT":
        left.pop()
    dates = [serialize(member) for member in split(members.items, [","]) if _may_be_date_or_mixed(member)]
    if not dates or not _may_be_date_or_mixed(left):
        return items
    value = serialize(left)
    by_day = f"COALESCE(<{functions.IS_AMONG_DATES}>(YEAR({value}), {value}, {', '.join(dates)}), false)"
    return [verbatim(f"IF({by_day}, {'false' if is_negated else 'true'}, {serialize(items)})")]


def _rewrite_aggregates(group: Group) -> None:
    """MIN(x) becomes COALESCE(our minimum of x, MIN(x)). Ours has no value where no row has a number or a date."""
    for index, call in enumerate(group.items):
        name = group.before(index)
        if isinstance(call, Group) and isinstance(name, Token) and name.text in _AGGREGATES:
            argument = [item for item in call.items if item.text != "DISTINCT"]
            if _may_be_date_or_mixed(argument) and _can_be_copied(argument):
                # Without the inner COALESCE, one unbound row would leave the whole aggregate unbound.
                ours = f"<{_AGGREGATES[name.text]}>(COALESCE({serialize(argument)}, ''))"
                call.items = [verbatim(f"{ours}, {serialize([name, call])}")]
                group.items[index - 1] = name._replace(text="COALESCE")


def _rewrite_order_by(clauses: Group) -> None:
    texts = [item.text for item in clauses.items]
    if "ORDER" not in texts:
        return
    start = texts.index("ORDER") + len(["ORDER", "BY"])
    end = next((at for at in range(start, len(texts)) if texts[at] in ("LIMIT", "OFFSET", "VALUES")), len(texts))
    keys: list[Item] = []
    condition: list[Item] = []
    for item in clauses.items[start:end]:
        condition.append(item)
        if isinstance(item, Group) or item.kind is Kind.VARIABLE:  # a condition ends with one of these
            keys += _sort_keys(condition)
            condition = []
    clauses.items[start:end] = keys


def _sort_keys(condition: list[Item]) -> list[Item]:
    """Two keys in place of one: the kind of the value, which always ascends, and then the value within its kind."""
    has_direction = condition[0].text in ("ASC", "DESC")
    direction, operand = (condition[0].text, condition[1:]) if has_direction else ("ASC", condition)
    if not (_may_be_date_or_mixed(operand) and _can_be_copied(operand)):
        return condition
    value = serialize(operand)
    # As in the standard, unbound values, blank nodes and IRIs are lower than any literal.
    not_literal = min(Rank) - 1 if direction == "ASC" else max(Rank) + 1
    is_text, is_number = f"DATATYPE({value}) = <{XSD}string>", f"isNumeric({value}) && {value} = {value}"  # not NaN
    rank = f"IF({is_text}, {Rank.TEXT}, IF({is_number}, {Rank.NUMBER}, <{functions.RANK}>({value})))"
    # DATATYPE fails for anything but a literal, so those values take COALESCE's second argument.
    size = f"IF({is_text}, {value}, IF(isNumeric({value}), {value}, <{functions.SIZE}>({value})))"
    return [verbatim(f"ASC(COALESCE({rank}, {not_literal})) {direction}(COALESCE({size}, {value}))")]
