"""The entities that recur on a site, each with the reported findings on which its pages disagree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from md2rdf.audit.entries import Entry
from md2rdf.core.findings import Finding
from md2rdf.core.spans import Span
from md2rdf.validation.rules.entities import entities as entity_check
from md2rdf.validation.rules.site import RecurringEntity

_CODES = frozenset(rule.code for rule in entity_check.rules)


class Conflict(NamedTuple):
    """An entity's findings of one rule on one property."""

    first: Finding
    pages_by_value: Counter[str]


class EntityRow(NamedTuple):
    entity: RecurringEntity
    conflicts: list[Conflict]


class EntityConflicts:
    """Matches a report's findings to entities. A finding that is ignored or in the baseline is no conflict."""

    def __init__(self) -> None:
        self._by_place: defaultdict[str, defaultdict[Span | None, list[tuple[str, Finding]]]]
        self._by_place = defaultdict(lambda: defaultdict(list))

    def add(self, entry: Entry) -> None:
        for finding in entry.findings:
            if finding.code in _CODES:
                self._by_place[entry.name][finding.span].append((entry.name, finding))
                for related in finding.related:
                    self._by_place[related.input or entry.name][related.span].append((entry.name, finding))

    def rows(self, entities: Sequence[RecurringEntity]) -> list[EntityRow]:
        """The entities with conflicts come first, and then those on the most pages."""
        rows = [EntityRow(entity, self._conflicts_of(entity)) for entity in entities]
        # An entity without a type is usually a breadcrumb's label, such as "Home".
        rows = [row for row in rows if row.conflicts or row.entity.type != "Thing"]
        return sorted(rows, key=lambda row: (not row.conflicts, -row.entity.pages, row.entity.name or ""))

    def _conflicts_of(self, entity: RecurringEntity) -> list[Conflict]:
        places = (place for place in entity.places if place.input in self._by_place)
        found = (each for place in places if (span := place.span()) for each in self._by_place[place.input][span])
        conflicts: dict[object, Conflict] = {}
        for finding in {(page, each.code, each.property, each.value): each for page, each in found}.values():
            conflict = conflicts.setdefault((finding.code, finding.property), Conflict(finding, Counter()))
            conflict.pages_by_value[finding.value or ""] += 1
        return list(conflicts.values())
