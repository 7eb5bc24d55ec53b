"""Where pyshacl 0.40 departs from SHACL: shapes that are rewritten for it, and constraints that we check in its place.

It passes values that have no order, such as a date and a number, and ill-formed literals. It takes a blank node's label
for its text, reads patterns as Python's, and compares only the first part of a language tag.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from itertools import count
from typing import Any, NamedTuple

from rdflib.xsd_datetime import Duration

from md2rdf.core.reachable import reachable
from md2rdf.rdf.terms import RDF, RDF_TYPE, XSD, Literal, Term, Triple, term_text
from md2rdf.rdf.xsd import is_well_formed
from md2rdf.validation.names import OWL, SH
from md2rdf.validation.shacl.graphs import node_without_warning, with_shapes_graph_renamed
from md2rdf.validation.shacl.index import QUERIES, ShapeIndex
from md2rdf.validation.shacl.paths import write_path
from md2rdf.validation.shacl.patterns import matches
from md2rdf.values.dates import FURTHEST_ZONE
from md2rdf.values.python import python_value

BOUNDS = {
    "minExclusive": operator.gt,
    "minInclusive": operator.ge,
    "maxExclusive": operator.lt,
    "maxInclusive": operator.le,
}
PAIRS = {"lessThan": operator.lt, "lessThanOrEquals": operator.le}
CHECKED_BY_US = (*BOUNDS, *PAIRS, "minLength", "pattern", "datatype", "languageIn")
_HIDDEN_FROM_PYSHACL = frozenset(SH + name for name in (*CHECKED_BY_US, "flags"))

# rdflib gives these no value. Their texts are of one width, and so in order.
_ORDERED_AS_TEXT = (XSD + "gYear", XSD + "gYearMonth")
_READ_BY_US = (XSD + "decimal", XSD + "integer", XSD + "dateTime")  # the commonest, since rdflib is slow to read any
_FARTHEST_ZONES = (timezone(-FURTHEST_ZONE), timezone(FURTHEST_ZONE))
_ANY_DAY = date(2001, 1, 1)


def for_pyshacl(shapes: ShapeIndex) -> list[Triple]:
    """The shapes, put so that pyshacl reads them as SHACL does."""
    blank_nodes = count(-1, -1)
    triples: list[Triple] = []
    for subject, predicate, value in shapes.triples:
        if predicate == SH + "path":  # pyshacl walks the inverse of a sequence in the wrong order
            value = write_path(shapes.path_at(value), triples, blank_nodes)
        elif predicate == SH + "uniqueLang" and isinstance(value, Literal) and value.text != "true":
            continue  # SHACL names only `true`, and so not "1"
        elif predicate in QUERIES and isinstance(value, Literal):
            value = Literal(with_shapes_graph_renamed(value.text))
        elif predicate == SH + "prefixes":  # pyshacl does not follow owl:imports to more prefixes
            triples += [(subject, predicate, each) for each in _imported_by(value, shapes)]
        elif predicate == SH + "target":  # pyshacl does not know a shape by sh:target alone
            triples.append((subject, RDF_TYPE, SH + ("PropertyShape" if subject in shapes.paths else "NodeShape")))
        if predicate not in _HIDDEN_FROM_PYSHACL:
            triples.append((subject, predicate, value))
    return triples


def _imported_by(ontology: Term, shapes: ShapeIndex) -> list[Term]:
    return reachable([ontology], lambda each: shapes.values(each, OWL + "imports"))[1:]


class Constraint(NamedTuple):
    """One that we check in pyshacl's place, such as `sh:minInclusive 0`."""

    name: str
    given: Any

    def count_failures(self, value: Term, values_of: Callable[[str], Iterable[Term]]) -> int:
        """How many results a value gets. A comparison gives one for each pair, and asks for the focus node's others."""
        name, given = self
        if name in PAIRS:
            return sum(not holds(PAIRS[name], value, other) for other in values_of(given))
        if name in BOUNDS:
            return not holds(BOUNDS[name], value, given)
        return not _fits(name, given, value)


def constraints_of(shape: Term, shapes: ShapeIndex) -> Iterator[Constraint]:
    for name in CHECKED_BY_US:
        for given in shapes.parameters(shape, name):
            if name == "pattern":
                yield Constraint(name, (term_text(given), shapes.text(shape, SH + "flags") or ""))
            elif name == "languageIn":
                yield Constraint(name, [term_text(each).lower() for each in shapes.members(given)])
            else:
                yield Constraint(name, given)


def _fits(name: str, given: Any, value: Term) -> bool:
    if isinstance(value, int):
        return False
    text = value.text if isinstance(value, Literal) else value
    if name == "minLength":
        return len(text) >= int(given.text)
    if name == "pattern":
        pattern, flags = given
        return matches(pattern, flags, text)
    if not isinstance(value, Literal):
        return False
    if name == "datatype":
        datatype = RDF + "langString" if value.language else value.datatype or XSD + "string"
        return datatype == given and is_well_formed(text, datatype)
    tag = (value.language or "").lower()
    return bool(tag) and any(each in ("*", tag) or tag.startswith(each + "-") for each in given)


def holds(relation: Callable[[Any, Any], bool], one: Term, other: Term) -> bool | None:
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


def _value_of(term: Literal) -> object:
    if term.datatype in _READ_BY_US and not isinstance(value := python_value(term), str):
        return value
    literal: Any = node_without_warning(term, "")
    return None if literal.ill_typed else literal.value


def _ordered(term: Term) -> tuple[object, Any] | None:
    """The kind of values among which a literal has an order, and its value."""
    if not isinstance(term, Literal) or term.language:
        return None
    if term.datatype and not is_well_formed(term.text, term.datatype):
        return None
    if term.datatype in _ORDERED_AS_TEXT:
        return (term.datatype, term.text) if term.text.replace("-", "").isdigit() else None
    value = _value_of(term)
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
