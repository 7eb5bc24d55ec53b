"""Follows each feature's shapes from a thing to its parts, and gathers their results.

SHACL gives no value with some results, such as those of sh:maxCount. Here each result has the value that a finding
should point at, so one without a value always means that something is missing.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from md2rdf.rdf.terms import Statement, Term
from md2rdf.validation.names import USABLE_VALUE
from md2rdf.validation.rich.data import FeatureGraph
from md2rdf.validation.rich.feature_shapes import PropertyShape, feature, targets
from md2rdf.validation.shacl.cache import COMPARING
from md2rdf.validation.shacl.paths import Values
from md2rdf.validation.shacl.results import Result


class Walk:
    def __init__(self, data: FeatureGraph, unusable: frozenset[Statement] = frozenset()) -> None:
        """`unusable` has the statements whose values another rule has found to be placeholders or unreadable."""
        self._data = data
        self._unusable = unusable
        self._known: defaultdict[PropertyShape, dict[Term, list[Result]]] = defaultdict(dict)

    def features(self) -> dict[tuple[str, Term], list[Result]]:
        """The results for each feature and thing that gets a verdict."""
        if not self._data.links:  # so the shapes need not be loaded
            return {}
        by_predicate = targets()
        targeted: dict[Term, dict[Term, None]] = {}
        for node, links in self._data.links.items():
            for predicate in links:
                for iri in by_predicate.get(predicate, ()):
                    targeted.setdefault(iri, {})[node] = None
        found: dict[tuple[str, Term], list[Result]] = {}
        for iri, nodes in targeted.items():
            name, shape = feature(iri)
            things = [thing for node in nodes for thing in shape.path.values(node, self._data.follow)]
            self._validate_parts(shape, things)
            found.update(((name, thing), self._known[shape][thing]) for thing in things)
        return {key: _without_repeats(results) for key, results in found.items()} if self._unusable else found

    def _validate_parts(self, shape: PropertyShape, nodes: Iterable[Term]) -> None:
        """All the nodes go through each part together, so that pyshacl gets them together."""
        known, data = self._known[shape], self._data
        new: dict[Term, list[Result]] = {node: [] for node in nodes if node not in known}
        known.update(new)
        for part in shape.parts if new else ():
            reached = {node: part.path.values(node, data.follow) for node in new}
            if part.shacl.constraints:
                for result in data.validation.results(part.shacl, reached):
                    values = reached[result.focus]
                    new[result.focus].append(self._with_value(result, part, values) if values else result)
                for result in self._unusable_values(part, reached) if self._unusable and part.is_required else ():
                    new[result.focus].append(result)
            if part.parts and any(reached.values()):
                self._validate_parts(part, chain.from_iterable(reached.values()))
                for node, values in reached.items():
                    for value in values:
                        new[node] += self._known[part][value]

    def _with_value(self, result: Result, shape: PropertyShape, values: Values) -> Result:
        value = result.value
        if result.parameter == "maxCount":
            value = list(values)[shape.max_count or 0]
        elif result.parameter in COMPARING:
            values = (shape.blamed and self._data.values(result.focus, shape.blamed)) or values
            value = next(iter(values))
        elif result.parameter == "qualifiedMinCount" and not self._counted(shape, values):
            value = next(iter(values))
        return result if value is None else result._replace(value=value, statement=values[value])

    def _counted(self, shape: PropertyShape, values: Values) -> list[Term]:
        """The values that count towards the shape's minimum."""
        return [each for each in values if not shape.qualified or self._data.conforms(each, shape.qualified)]

    def _unusable_values(self, shape: PropertyShape, reached: Mapping[Term, Values]) -> Iterator[Result]:
        """Where a shape only needs some value, one usable value is enough."""
        for focus, values in reached.items():
            unusable = [value for value, statement in values.items() if statement in self._unusable]
            if unusable and not shape.checks_each_value:
                counted = self._counted(shape, values)
                unusable = counted[:1] if 0 < shape.min_count <= len(counted) and {*counted} <= {*unusable} else []
            for value in unusable:
                yield Result(shape.iri, USABLE_VALUE, "error", focus, shape.path, value, values[value])


def _without_repeats(results: list[Result]) -> list[Result]:
    """A value that breaks a required shape need not be called unusable as well."""
    broken = {each.statement for each in results if each.component != USABLE_VALUE and each.severity == "error"}
    return [each for each in results if each.component != USABLE_VALUE or each.statement not in broken]
