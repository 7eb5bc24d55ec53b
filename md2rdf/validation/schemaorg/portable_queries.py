"""The SPARQL in the portable shapes. SHACL Core can neither look at a predicate's name nor read a date out of text.

The queries go into Turtle strings as they are, so they have no backslashes.
"""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from md2rdf.validation import names
from md2rdf.validation.schemaorg.items import DEFAULT_SCALE, LINK_TYPES
from md2rdf.values.dates import FURTHEST_ZONE
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP

NAMESPACE = "https?://schema[.]org/"

_SELECT = "SELECT DISTINCT $this ?path ?value"
# An action's `query-input` is a use of `query`.
_TERM = 'REPLACE(STR(?path), "-(in|out)put$", "")'
_ZONED = "[T ].*(Z|[+-][0-9:]+)$"
_ISO_8601 = "^[0-9]{4}(-[0-9]{2}){0,2}$|^[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:[0-9]{2}"
# Periods are in minutes.
_DAY = 24 * 60
_FURTHEST_ZONE = FURTHEST_ZONE // timedelta(minutes=1)


class Comparison(NamedTuple):
    """What sh:lessThanOrEquals compares: two helper predicates, such as `earliest:startDate` and `latest:endDate`."""

    lesser: str
    greater: str
    message: str

    @property
    def properties(self) -> tuple[str, str]:
        return self.lesser.rpartition(":")[2], self.greater.rpartition(":")[2]


def unknown_properties(known_pattern: str) -> str:
    link_types = "|".join(sorted(iri.removeprefix(SCHEMA) for iri in LINK_TYPES))
    return f"""{_SELECT} WHERE {{
    ?value ?path ?object .
    FILTER (REGEX(STR(?path), "^{NAMESPACE}") && !REGEX({_TERM}, "{known_pattern}"))
    # RDFa makes properties of HTML's link types.
    FILTER (!(isIRI(?object) && REGEX(STR(?path), "^{NAMESPACE}({link_types})$", "i")))
}}"""


def uses_of(properties: Iterable[str]) -> str:
    return f"""{_SELECT} WHERE {{
    ?value ?path ?object .
    FILTER REGEX({_TERM}, "^{NAMESPACE}({"|".join(properties)})$")
}}"""


def other_spellings() -> str:
    """Properties under www.schema.org and the like, which no shape targets, would otherwise pass unchecked."""
    return f"""{_SELECT} WHERE {{
    ?value ?path ?object .
    BIND (STR(IF(?path = <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> && isIRI(?object), ?object, ?path)) AS ?term)
    FILTER (REGEX(?term, "//([a-z-]+[.])?schema[.]org([/#]|$)", "i") && !REGEX(?term, "^{NAMESPACE}"))
}}"""


def numbers_out_of_order(comparison: Comparison) -> str:
    low, high = comparison.properties
    # A result is about the rating, and not about its scale, which a page may leave out.
    if low in DEFAULT_SCALE:
        pairs = f"{_reported(high, '?high')} OPTIONAL {{ ?value {'|'.join(_spellings(low))} ?low }}"
    else:
        pairs = f"{_reported(low, '?low')} OPTIONAL {{ ?value {'|'.join(_spellings(high))} ?high }}"
    return _where_every_pair(f"{_number('?low', low)} > {_number('?high', high)}", pairs)


def dates_out_of_order(comparisons: Iterable[Comparison]) -> str:
    """One query for all of them, because rdflib takes a third of a second to parse it."""
    pairs = []
    for comparison in comparisons:
        low, high = comparison.properties
        grace = 30 * _DAY if comparison.lesser.startswith(names.MONTH_BEFORE) else 0
        pairs.append(
            f"{{ ?value {'|'.join(_spellings(low))} ?low . {_reported(high, '?high')}\n"
            f'      BIND ({grace} AS ?grace) BIND ("{comparison.message}" AS ?message) }}'
        )
    readings = " UNION\n    ".join(pairs) + _period("low", "high") + _period("high", "low")
    is_wrong = "?lowStart >= ?highStart + ?highLength + ?highLeeway + ?lowLeeway + ?grace"
    return _where_every_pair(is_wrong, readings, "?path ?value ?message")


def _where_every_pair(is_wrong: str, pairs: str, variables: str = "?path ?value") -> str:
    """Of several values there is no telling which goes with which, so a result needs every pair to be wrong."""
    return f"""PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
SELECT $this {variables} WHERE {{
    {pairs}
    BIND ({is_wrong} AS ?isWrong)
}}
GROUP BY $this {variables}
HAVING (MIN(IF(COALESCE(?isWrong, false), 1, 0)) = 1)"""


def _spellings(name: str) -> list[str]:
    return [f"<{SCHEMA}{name}>", f"<{SCHEMA_HTTP}{name}>"]


def _reported(name: str, variable: str) -> str:
    """The statement that a result is about."""
    return f"?value ?path {variable} FILTER (?path IN ({', '.join(_spellings(name))}))"


def _number(variable: str, name: str) -> str:
    text = f'COALESCE(STR({variable}), "{DEFAULT_SCALE.get(name, "")}")'
    return f'xsd:decimal(REPLACE({text}, "^ +| +$", ""))'


def _period(date: str, other: str) -> str:
    """Binds the start and the length of the year, month, day or minute that an ISO 8601 text names.

    SPARQL 1.1 cannot add to a date, so the start is counted in minutes, with years that begin in March so that a leap
    day comes last. Times with no zone share one. Beside a time with a zone they may be in any, which is their leeway.
    """
    text, full, zone, month = (f"?{date}{part}" for part in ("Text", "Full", "Zone", "Month"))

    def digits(of: str, start: int, length: int = 2) -> str:
        return f"xsd:integer(SUBSTR({of}, {start}, {length}))"

    return f"""
    BIND (REPLACE(STR(?{date}), "^ +| +$", "") AS {text})
    BIND (IF(REGEX({text}, "{_ISO_8601}"),
        CONCAT({text}, SUBSTR("0000-01-01T00:00", STRLEN({text}) + 1)), "") AS {full})
    BIND (CONCAT(REPLACE({full}, "^.{{11}}[0-9:.,]+|[Z:]", ""), "0000") AS {zone})
    BIND ({digits(full, 6)} AS {month})
    BIND ((FLOOR(365.25 * ({digits(full, 1, 4)} - IF({month} < 3, 1, 0)))
            + FLOOR(30.6 * ({month} + IF({month} < 3, 13, 1))) + {digits(full, 9)}) * {_DAY}
        + {digits(full, 12)} * 60 + {digits(full, 15)}
        + IF(STRSTARTS({zone}, "-"), 1, -1) * ({digits(zone, 2)} * 60 + {digits(zone, 4)}) AS ?{date}Start)
    BIND (IF(STRLEN({text}) > 10, 1,
        {_DAY} * IF(STRLEN({text}) = 4, 366, IF(STRLEN({text}) = 7, 31, 1))) AS ?{date}Length)
    BIND (IF(REGEX(STR(?{other}), "{_ZONED}") && !REGEX({text}, "{_ZONED}"), {_FURTHEST_ZONE}, 0) AS ?{date}Leeway)"""
