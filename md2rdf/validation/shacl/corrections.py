"""Where pyshacl 0.40 departs from SHACL: shapes that are rewritten for it, and constraints that we check in its place.

It passes values that have no order, such as a date and a number, and takes a blank node's label for its text.
"""

import operator
import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from itertools import count
from typing import Any

import rdflib
from rdflib.term import Node
from rdflib.xsd_datetime import Duration

from md2rdf.rdf.terms import RDF_TYPE, Literal, Term, Triple
from md2rdf.validation.names import SH
from md2rdf.validation.shacl.index import ShapeIndex
from md2rdf.validation.shacl.paths import write_path

BOUNDS = {
    "minExclusive": operator.gt,
    "minInclusive": operator.ge,
    "maxExclusive": operator.lt,
    "maxInclusive": operator.le,
}
PAIRS = {"lessThan": operator.lt, "lessThanOrEquals": operator.le}
CHECKED_BY_US = (*BOUNDS, *PAIRS, "minLength")
_HIDDEN_FROM_PYSHACL = frozenset(SH + name for name in (*CHECKED_BY_US, "flags"))
_CLASS_OR_SPACE = re.compile(r"(\\.|\[(?:\\.|[^\]\\])*\])|\s")

# rdflib gives these no value. Their texts are of one width, and so in order.
_ORDERED_AS_TEXT = (rdflib.XSD.gYear, rdflib.XSD.gYearMonth)
_FARTHEST_ZONES = (timezone(timedelta(hours=-14)), timezone(timedelta(hours=14)))
_ANY_DAY = date(2001, 1, 1)


def for_pyshacl(shapes: ShapeIndex) -> list[Triple]:
    """The shapes, put so that pyshacl reads them as SHACL does."""
    blank_nodes = count(-1, -1)
    triples: list[Triple] = []
    for subject, predicate, value in shapes.triples:
        if predicate == SH + "path":  # pyshacl walks the inverse of a sequence in the wrong order
            value = write_path(shapes.path_at(value), triples, blank_nodes)
        elif predicate == SH + "pattern" and isinstance(value, Literal):
            value = Literal(_with_flags(value.text, shapes.parameter(subject, "flags")))
        elif predicate == SH + "target":  # pyshacl does not know a shape by sh:target alone
            triples.append((subject, RDF_TYPE, SH + ("PropertyShape" if subject in shapes.paths else "NodeShape")))
        if predicate not in _HIDDEN_FROM_PYSHACL:
            triples.append((subject, predicate, value))
    return triples


def _with_flags(pattern: str, flags: Term | None) -> str:
    """pyshacl knows only the flags i and m."""
    letters = flags.text if isinstance(flags, Literal) else ""
    if "q" in letters:
        pattern = re.escape(pattern)
    elif "x" in letters:
        pattern = _CLASS_OR_SPACE.sub(lambda found: found[1] or "", pattern)
    return "".join(f"(?{letter})" for letter in "ims" if letter in letters) + pattern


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
    """The kind of values among which a literal has an order, and its value."""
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
