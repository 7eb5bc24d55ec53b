"""Follows each feature's shapes from a thing to its parts, and gathers what pyshacl faults."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from md2rdf.rdf.terms import Statement, Term
from md2rdf.validation.rich.data import DataGraph
from md2rdf.validation.rich.failures import Failure, Flaw
from md2rdf.validation.rich.paths import Values
from md2rdf.validation.rich.questions import count_passes
from md2rdf.validation.rich.shapes import MAX_COUNT, MIN_COUNT, PropertyShape, feature, targets


class Walk:
    def __init__(self, data: DataGraph, unusable: frozenset[Statement] = frozenset()) -> None:
        self._data = data
        self._unusable = unusable
        self._known: defaultdict[PropertyShape, dict[Term, list[Failure]]] = defaultdict(dict)

    def features(self) -> dict[tuple[str, Term], list[Failure]]:
        """Each feature and thing that gets a verdict, with what fails."""
        by_predicate = targets()
        targeted: dict[Term, dict[Term, None]] = {}
        for node, links in self._data.links.items():
            for predicate in links:
                for iri in by_predicate.get(predicate, ()):
                    targeted.setdefault(iri, {})[node] = None
        found: dict[tuple[str, Term], list[Failure]] = {}
        for iri, nodes in targeted.items():
            name, shape = feature(iri)
            things = [thing for node in nodes for thing in shape.path.values(node, self._data.follow)]
            self._judge_parts(shape, things)
            found.update(((name, thing), self._known[shape][thing]) for thing in things)
        return {key: _without_echoes(failures) for key, failures in found.items()} if self._unusable else found

    def _judge_parts(self, shape: PropertyShape, nodes: Iterable[Term]) -> None:
        """All the nodes go through one shape together, so that pyshacl gets their questions together."""
        known, follow = self._known[shape], self._data.follow
        new: dict[Term, list[Failure]] = {node: [] for node in nodes if node not in known}
        known.update(new)
        for part in shape.parts if new else ():
            reached = {node: values for node in new if (values := part.path.values(node, follow))}
            if len(reached) < len(new) and not count_passes(MIN_COUNT, part.min_count, 0):
                for node, failures in new.items():
                    if node not in reached:
                        failures.append(Failure(part, node, Flaw.TOO_FEW))
            if reached:
                self._look_ahead(part, reached.values())
            for node, values in reached.items():
                new[node] += self._of_values(part, node, values)

    def _look_ahead(self, shape: PropertyShape, reached: Collection[Values]) -> None:
        for constraint in shape.on_each_value:
            self._data.ask_about(chain.from_iterable(reached), constraint)
        for constraint in shape.counted:  # the first value is most often enough
            self._data.ask_about((next(iter(values)) for values in reached), constraint)
        if shape.parts:
            self._judge_parts(shape, chain.from_iterable(reached))

    def _of_values(self, shape: PropertyShape, focus: Term, values: Values) -> Iterator[Failure]:
        data = self._data
        if shape.min_count:
            yield from self._of_least(shape, focus, values)
        if shape.max_count is not None and not count_passes(MAX_COUNT, shape.max_count, len(values)):
            yield Failure(shape, focus, Flaw.TOO_MANY, *next(islice(values.items(), shape.max_count, None)))
        if shape.comparison and not data.meets(focus, [shape.comparison]):
            blamed = data.values(focus, shape.blamed) if shape.blamed else values
            yield Failure(shape, focus, Flaw.AT_ODDS, *next(iter((blamed or values).items())))
        if shape.on_each_value:
            for value, statement in values.items():
                if not data.meets(value, shape.on_each_value):
                    yield Failure(shape, focus, Flaw.BAD_VALUE, value, statement)
                elif self._is_unusable(shape, statement):
                    yield Failure(shape, focus, Flaw.UNUSABLE_VALUE, value, statement)
        if shape.parts:
            for value in values:
                yield from self._known[shape][value]

    def _of_least(self, shape: PropertyShape, focus: Term, values: Values) -> Iterator[Failure]:
        def counted() -> Iterator[Term]:
            return (each for each in values if self._data.meets(each, shape.counted))

        enough = list(islice(counted(), shape.min_count))
        if not count_passes(MIN_COUNT, shape.min_count, len(enough)):
            if enough:
                yield Failure(shape, focus, Flaw.TOO_FEW)
            else:
                yield Failure(shape, focus, Flaw.NONE_USABLE, *next(iter(values.items())))
        elif self._unusable and not shape.on_each_value and all(self._is_unusable(shape, values[v]) for v in counted()):
            yield Failure(shape, focus, Flaw.UNUSABLE_VALUE, enough[0], values[enough[0]])

    def _is_unusable(self, shape: PropertyShape, statement: Statement | None) -> bool:
        return shape.is_required and bool(self._unusable) and statement in self._unusable


def _without_echoes(failures: list[Failure]) -> list[Failure]:
    """A value that the shapes fault need not be called unusable as well."""
    faulted = {each.statement for each in failures if each.flaw is not Flaw.UNUSABLE_VALUE and each.shape.is_required}
    return [each for each in failures if each.flaw is not Flaw.UNUSABLE_VALUE or each.statement not in faulted]
