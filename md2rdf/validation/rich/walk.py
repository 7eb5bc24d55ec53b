"""Follows each feature's shapes from a thing to its parts, and gathers what pyshacl faults."""

from collections.abc import Iterator
from itertools import islice

from md2rdf.rdf.terms import Statement, Term
from md2rdf.validation.rich.data import DataGraph
from md2rdf.validation.rich.failures import Failure, Flaw
from md2rdf.validation.rich.paths import Values
from md2rdf.validation.rich.questions import count_passes
from md2rdf.validation.rich.shapes import MAX_COUNT, MIN_COUNT, PropertyShape, feature, targets


class Walk:
    def __init__(self, data: DataGraph, unreal: frozenset[Statement] = frozenset()) -> None:
        self._data = data
        self._unreal = unreal
        self._known: dict[tuple[PropertyShape, Term], list[Failure]] = {}

    def features(self) -> dict[tuple[str, Term], list[Failure]]:
        """Each feature and thing that gets a verdict, with what fails."""
        found: dict[tuple[str, Term], list[Failure]] = {}
        by_predicate = targets()
        for node, links in self._data.links.items():
            for iri in dict.fromkeys(each for predicate in links for each in by_predicate.get(predicate, ())):
                name, shape = feature(iri)
                for thing in shape.path.values(node, self._data.follow):
                    if (name, thing) not in found:
                        found[name, thing] = self._of_parts(shape, thing)
        return {key: _without_echoes(failures) for key, failures in found.items()} if self._unreal else found

    def _of_parts(self, shape: PropertyShape, node: Term) -> list[Failure]:
        """The same for all that lead to the node, as a product is for each of its reviews."""
        if (failures := self._known.get((shape, node))) is None:
            failures = self._known[shape, node] = []
            for part in shape.parts:
                values = part.path.values(node, self._data.follow)
                if values:
                    failures += self._of_values(part, node, values)
                elif part.min_count and not count_passes(MIN_COUNT, part.min_count, 0):
                    failures.append(Failure(part, node, Flaw.TOO_FEW))
        return failures

    def _of_values(self, shape: PropertyShape, focus: Term, values: Values) -> Iterator[Failure]:
        data = self._data
        if shape.min_count:
            yield from self._of_least(shape, focus, values)
        if shape.max_count is not None and not count_passes(MAX_COUNT, shape.max_count, len(values)):
            yield Failure(shape, focus, Flaw.TOO_MANY, *next(islice(values.items(), shape.max_count, None)))
        if shape.comparison and not data.meets(focus, shape.comparison):
            blamed = data.values(focus, shape.blamed) if shape.blamed else values
            yield Failure(shape, focus, Flaw.AT_ODDS, *next(iter((blamed or values).items())))
        if shape.on_each_value:
            for value, statement in values.items():
                if not data.meets(value, shape.on_each_value):
                    yield Failure(shape, focus, Flaw.BAD_VALUE, value, statement)
                elif self._is_unreal(shape, statement):
                    yield Failure(shape, focus, Flaw.UNREAL, value, statement)
        if shape.parts:
            for value in values:
                yield from self._of_parts(shape, value)

    def _of_least(self, shape: PropertyShape, focus: Term, values: Values) -> Iterator[Failure]:
        def counted() -> Iterator[Term]:
            return (each for each in values if not shape.counted or self._data.meets(each, shape.counted))

        enough = list(islice(counted(), shape.min_count))
        if not count_passes(MIN_COUNT, shape.min_count, len(enough)):
            if enough:
                yield Failure(shape, focus, Flaw.TOO_FEW)
            else:
                yield Failure(shape, focus, Flaw.NONE_USABLE, *next(iter(values.items())))
        elif self._unreal and not shape.on_each_value and all(self._is_unreal(shape, values[v]) for v in counted()):
            yield Failure(shape, focus, Flaw.UNREAL, enough[0], values[enough[0]])

    def _is_unreal(self, shape: PropertyShape, statement: Statement | None) -> bool:
        return shape.is_required and bool(self._unreal) and statement in self._unreal


def _without_echoes(failures: list[Failure]) -> list[Failure]:
    """A value that the shapes fault need not be called unreal as well."""
    faulted = {each.statement for each in failures if each.flaw is not Flaw.UNREAL and each.shape.is_required}
    return [each for each in failures if each.flaw is not Flaw.UNREAL or each.statement not in faulted]
