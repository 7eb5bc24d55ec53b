"""What the shapes and the suggestions need to know of each node that a page describes."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import TypeAlias

from md2rdf.rdf.graph import Properties
from md2rdf.rdf.terms import RDF_TYPE, XSD, Literal, Node, Statement, Term
from md2rdf.things.names import with_supertypes
from md2rdf.things.view import PageView
from md2rdf.validation import names
from md2rdf.values import dates, numbers
from md2rdf.vocab.context import SCHEMA, term_name, unified
from md2rdf.vocab.schemaorg import vocabulary

_ACTION_SUFFIX = re.compile(r"-(?:input|output)\Z")
# Under an RDFa vocab these become properties, which their authors never meant.
LINK_TYPES = frozenset(
    SCHEMA + name
    for name in """alternate amphtml apple-touch-icon bookmark canonical dns-prefetch edituri external help home icon
    manifest me modulepreload next nofollow noopener noreferrer opener pingback preconnect prefetch preload prev
    profile search shortcut shortlink sponsored stylesheet tag ugc wlwmanifest""".split()
)
DEFAULT_SCALE = {"worstRating": "1", "bestRating": "5"}
_MONTH = timedelta(days=30)
_FIRST_MONTHS_END = datetime.min.replace(tzinfo=UTC) + _MONTH
_DATES = "startDate endDate dateCreated datePublished dateModified datePosted validFrom validThrough".split()

Kind: TypeAlias = tuple[tuple[str, ...], bool]
"""An item's types, and whether it has an id."""


class DataItem:
    """A node of the `DataGraph` that the page describes, in any syntax. Messages call it an item."""

    def __init__(self, node: Node, view: PageView) -> None:
        self.node = node
        self.iri = prepared_iri(node)
        self._view = view
        self._texts: dict[str, list[str]] = {}
        self.properties = _without_link_types(view.properties[node])
        """Its statements by predicate. A Role is validated as an item of its own, so it is not looked through."""
        self.types = view.types[node]
        """Its Schema.org types by name, known or not, with those that `additionalType` gives."""
        if additional := self.properties.get(SCHEMA + "additionalType"):
            self.types = tuple(dict.fromkeys([*self.types, *_known_types(additional)]))
        self.is_checked = bool(self.types) and all(name in vocabulary().parents for name in self.types)
        self.kind: Kind | None = (self.types, isinstance(node, str)) if self.is_checked or not self.types else None

    def is_a(self, kind: str) -> bool:
        return kind in with_supertypes(self.types)

    def texts(self, name: str) -> list[str]:
        """The distinct texts that it gives for a property, in order, and none that is empty."""
        if name not in self._texts:
            values = (statement.object for statement in self.properties.get(SCHEMA + name, ()))
            texts = (value.text.strip() for value in values if isinstance(value, Literal))
            self._texts[name] = list(dict.fromkeys(filter(None, texts)))
        return self._texts[name]

    @cached_property
    def types_meant(self) -> tuple[str, ...]:
        """Its types once their letter case is fixed; none if one of them stays unknown."""
        named = [vocabulary().type_named(name) for name in self.types]
        return tuple(filter(None, named)) if all(named) else ()

    @cached_property
    def known_properties(self) -> frozenset[str]:
        used = (term_of(predicate).removeprefix(SCHEMA) for predicate in self.properties)
        return frozenset(name for name in used if name in vocabulary().domains)

    @cached_property
    def leading_properties(self) -> frozenset[str]:
        """The Schema.org properties that it is a value of."""
        leading = (unified(statement.predicate) for statement in self._view.referrers.get(self.node, ()))
        return frozenset(name for each in leading if (name := each.removeprefix(SCHEMA)) in vocabulary().ranges)

    def helper_values(self, predicate: str) -> Sequence[Term]:
        """What the data graph adds to the page's statements about it, such as its numbers and dates as typed values."""
        if predicate == RDF_TYPE:
            # An item's id will do wherever a URL is expected.
            kinds = (*self.types, "URL") if isinstance(self.node, str) else self.types
            return [SCHEMA + name for name in kinds]
        if predicate == names.CHECKED:
            return [self.iri] if self.is_checked else []
        name = predicate.rpartition(":")[2]  # of a predicate such as urn:md2rdf:number:ratingValue
        prefix = predicate.removesuffix(name)
        return self._number(name) if prefix == names.NUMBER else self._moment(prefix, name)

    def _number(self, name: str) -> list[Literal]:
        texts = self.texts(name) or [DEFAULT_SCALE.get(name, "")]
        # With several values, there is no telling which to compare.
        return [number] if len(texts) == 1 and (number := numbers.strict_decimal(texts[0])) else []

    @cached_property
    def _has_a_zone(self) -> bool:
        given = (name for name in _DATES if SCHEMA + name in self.properties)
        return any(dates.has_zone(text) for name in given for text in self.texts(name))

    def _moment(self, which: str, name: str) -> list[Literal]:
        """The earliest or the latest moment that a property's dates may mean, or a month before the earliest."""
        if not (texts := self.texts(name)):
            return []
        # Times without a zone share one. Beside a time that has a zone, they may be in any.
        leeway = dates.FURTHEST_ZONE if self._has_a_zone else timedelta()
        periods = [period for text in texts if (period := dates.period(text, leeway))]
        if len(periods) < len(texts):
            return []
        start, end = min(start for start, _ in periods), max(end for _, end in periods)
        moments = {names.EARLIEST: start, names.MONTH_BEFORE: max(start, _FIRST_MONTHS_END) - _MONTH, names.LATEST: end}
        return [Literal(moments[which].isoformat(), XSD + "dateTime")]


def _without_link_types(properties: Properties) -> Properties:
    if LINK_TYPES.isdisjoint(map(str.lower, properties)):
        return properties
    links = {
        predicate: [each for each in statements if each.origin.syntax != "rdfa"]
        for predicate, statements in properties.items()
        if predicate.lower() in LINK_TYPES
    }
    return properties | links


def _known_types(statements: list[Statement]) -> Iterator[str]:
    for statement in statements:
        value = statement.object
        name = term_name(value.text.strip() if isinstance(value, Literal) else str(value))
        if name in vocabulary().parents:
            yield name


def prepared_iri(node: Node) -> str:
    """The node's name in the prepared graph, which has no blank nodes and one spelling of Schema.org."""
    if isinstance(node, int):
        return f"{names.NODE}{node}"
    return unified(node) if "schema" in node.lower() else node


def term_of(predicate: str) -> str:
    """An action's `query-input` is a use of `query`."""
    return _ACTION_SUFFIX.sub("", predicate) if predicate.endswith("put") else predicate
