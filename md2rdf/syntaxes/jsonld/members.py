"""The members of one JSON object, whose keys may be repeated."""

from typing import Any

from md2rdf.core.findings import quote
from md2rdf.core.rules.jsonld import DUPLICATE_KEY
from md2rdf.syntaxes.jsonld.problems import Problem
from md2rdf.syntaxes.jsonld.spots import Spot, Stretch

_SINGLE_VALUED = ("@id", "id", "@context", "@value", "@language")


class Members:
    def __init__(self, spot: Spot, problems: list[Problem], *, keeps_repeats: bool) -> None:
        self.values: dict[str, Any] = {}
        self.has_repeats = False
        self._spots = spot.inside
        self._problems = problems
        self._keeps_repeats = keeps_repeats

    def add(self, key: str, value: Any, spot: Spot) -> None:
        if key in self.values and self._keeps_repeats:
            self.has_repeats = True
            if self.values[key] == value:
                return
            kept = "the last value is" if key in _SINGLE_VALUED else "all its values are"
            name = spot.key or spot
            message = f"the key {quote(key)} is repeated; {kept} kept"
            self._problems.append(Problem(DUPLICATE_KEY, Stretch(name.start, name.end), message))
            if key not in _SINGLE_VALUED:
                self._extend(key, value, spot)
                return
        self.values[key], self._spots[key] = value, spot

    def discard(self, key: str) -> None:
        self.values.pop(key, None)
        self._spots.pop(key, None)

    def _extend(self, key: str, value: Any, spot: Spot) -> None:
        """Each value keeps the place of its own key."""
        if not isinstance(self.values[key], list):
            first = self._spots[key]
            self.values[key], self._spots[key] = [self.values[key]], Spot(first.start, first.end, first.key, {0: first})
        values, spots = self.values[key], self._spots[key].inside
        more = zip(value, spot.inside.values(), strict=True) if isinstance(value, list) else [(value, spot)]
        for each, where in more:
            where.key = spot.key
            spots[len(values)] = where
            values.append(each)
