"""The constraints that compare values. pyshacl passes some that have no order, and mistakes blank nodes."""

import operator
from collections.abc import Callable
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from typing import Any

import rdflib
from rdflib.term import Node
from rdflib.xsd_datetime import Duration

BOUNDS = {
    "minExclusive": operator.gt,
    "minInclusive": operator.ge,
    "maxExclusive": operator.lt,
    "maxInclusive": operator.le,
}
PAIRS = {"lessThan": operator.lt, "lessThanOrEquals": operator.le}
CHECKED_BY_US = (*BOUNDS, *PAIRS, "minLength")

# rdflib gives these no value. Their texts are of one width, and so in order.
_ORDERED_AS_TEXT = (rdflib.XSD.gYear, rdflib.XSD.gYearMonth)
_FARTHEST_ZONES = (timezone(timedelta(hours=-14)), timezone(timedelta(hours=14)))
_ANY_DAY = date(2001, 1, 1)


def fits(name: str, given: Any, focus: Node, value: Any, data: rdflib.Graph) -> bool:
    """Whether a value meets the constraint `sh:name given`."""
    if name in BOUNDS:
        return bool(holds(BOUNDS[name], value, given))
    if name in PAIRS:
        return all(holds(PAIRS[name], value, other) for other in data.objects(focus, given))
    return not isinstance(value, rdflib.BNode) and len(value) >= given.value


def holds(relation: Callable[[Any, Any], bool], one: Node, other: Node) -> bool | None:
    """None where the two cannot be compared, which breaks the constraint too."""
    left, right = _ordered(one), _ordered(other)
    if left is None or right is None or left[0] != right[0]:
        return None
    try:
        if isinstance(left[1], float) or isinstance(right[1], float):
            return relation(float(left[1]), float(right[1]))
        if isinstance(left[1], datetime) and (left[1].tzinfo is None) != (right[1].tzinfo is None):
            return _in_every_zone(relation, left[1], right[1])
        return relation(left[1], right[1])
    except (TypeError, ArithmeticError):  # only one time of day has a zone, or one is no number
        return None


def _in_every_zone(relation: Callable[[Any, Any], bool], one: datetime, other: datetime) -> bool | None:
    """XML Schema orders a time without a zone against one with a zone only where the zone makes no difference."""
    verdicts = {
        relation(one.replace(tzinfo=one.tzinfo or zone), other.replace(tzinfo=other.tzinfo or zone))
        for zone in _FARTHEST_ZONES
    }
    return verdicts.pop() if len(verdicts) == 1 else None


def _ordered(term: Node) -> tuple[object, Any] | None:
    """The kind of values that it has an order among, and its value."""
    if not isinstance(term, rdflib.Literal) or term.ill_typed or term.language:
        return None
    value = term.value
    if term.datatype in _ORDERED_AS_TEXT:
        return (term.datatype, str(term)) if term.replace("-", "").isdigit() else None
    if isinstance(value, bool | str | date | time):
        return type(value), value
    if isinstance(value, int | float | Decimal):
        return Decimal, value
    if isinstance(value, Duration):
        try:
            return timedelta, value.totimedelta(_ANY_DAY)  # type: ignore[no-untyped-call]
        except (ValueError, OverflowError):
            return None
    return (timedelta, value) if isinstance(value, timedelta) else None
