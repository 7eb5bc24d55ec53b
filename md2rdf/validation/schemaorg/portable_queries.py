"""The SPARQL in the portable shapes. SHACL Core can neither look at a predicate's name nor read a date out of text.

The queries go into Turtle strings as they are, so they have no backslashes.
"""

from collections.abc import Iterable
from typing import NamedTuple

from md2rdf.validation import names
from md2rdf.validation.schemaorg.items import LINK_TYPES
from md2rdf.validation.schemaorg.readings import DEFAULT_SCALE
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP

NAMESPACE = "https?://schema[.]org/"

_SELECT = "SELECT DISTINCT $this ?path ?value"
# An action's `query-input` is a use of `query`.
_TERM = 'REPLACE(STR(?path), "-(in|out)put$", "")'
_ZONE = "[T ].*(Z|[+-][0-9:]+)$"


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
        grace = "P30D" if comparison.lesser.startswith(names.MONTH_BEFORE) else "P0D"
        pairs.append(
            f"{{ ?value {'|'.join(_spellings(low))} ?low . {_reported(high, '?high')}\n"
            f'      BIND ("{grace}"^^xsd:dayTimeDuration AS ?grace) BIND ("{comparison.message}" AS ?message) }}'
        )
    readings = " UNION\n    ".join(pairs) + _period("low", "high") + _period("high", "low")
    is_wrong = "?lowStart - ?lowLeeway - ?grace >= ?highStart + ?highLength + ?highLeeway"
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

    Times with no zone share one. Beside a time with a zone, they may be in any, which is their leeway.
    """
    text = f"?{date}Text"
    return f"""
    BIND (REPLACE(STR(?{date}), "^ +| +$", "") AS {text})
    BIND (IF(REGEX({text}, "{_ZONE}"), REPLACE({text}, "^.{{11}}[0-9:.,]+", ""), "Z") AS ?{date}Zone)
    BIND (xsd:dateTime(IF(STRLEN({text}) <= 10,
        CONCAT({text}, SUBSTR("0000-01-01T00:00:00Z", STRLEN({text}) + 1)),
        CONCAT(SUBSTR({text}, 1, 10), "T", SUBSTR({text}, 12, 5), ":00",
            REPLACE(REPLACE(?{date}Zone, "^(...)$", "$1:00"), "^(...)(..)$", "$1:$2")))) AS ?{date}Start)
    BIND (STRDT(IF(STRLEN({text}) = 4, "P366D", IF(STRLEN({text}) = 7, "P31D", IF(STRLEN({text}) = 10, "P1D", "PT1M"))),
        xsd:dayTimeDuration) AS ?{date}Length)
    BIND (STRDT(IF(REGEX(STR(?{other}), "{_ZONE}") && !REGEX({text}, "{_ZONE}"), "PT14H", "PT0S"),
        xsd:dayTimeDuration) AS ?{date}Leeway)"""
