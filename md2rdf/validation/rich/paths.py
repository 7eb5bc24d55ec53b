"""SHACL's property paths."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from md2rdf.rdf.terms import Statement, Term
from md2rdf.validation.rich.names import READ, SHARED

Values: TypeAlias = Mapping[Term, Statement | None]
"""Distinct values in page order, each with the statement that gave it. A derived one may have none."""
Follow: TypeAlias = Callable[[Term, "Step"], Values]


@dataclass(frozen=True, slots=True)
class Step:
    predicate: str
    is_inverse: bool = False

    def values(self, node: Term, follow: Follow) -> Values:
        return follow(node, self)

    def names(self) -> Iterator[str]:
        """Each way along the path, as `offers.price`. Filters and inverse steps are left unsaid."""
        if not self.is_inverse and self.predicate.startswith((READ, SHARED)):
            yield self.predicate.rpartition(":")[2]


@dataclass(frozen=True, slots=True)
class Chain:
    parts: tuple["Path", ...]

    def values(self, node: Term, follow: Follow) -> Values:
        reached: dict[Term, Statement | None] = {node: None}
        for part in self.parts:
            # A filter has no statement, and keeps the one that led to its node.
            reached = {
                value: statement or before
                for each, before in reached.items()
                for value, statement in part.values(each, follow).items()
            }
            if not reached:
                break
        return reached

    def names(self) -> Iterator[str]:
        if steps := [name for part in self.parts if (name := next(part.names(), None))]:
            yield ".".join(steps)


@dataclass(frozen=True, slots=True)
class Alternatives:
    parts: tuple["Path", ...]

    def values(self, node: Term, follow: Follow) -> Values:
        reached: dict[Term, Statement | None] = {}
        for part in self.parts:
            reached.update(part.values(node, follow))
        return reached

    def names(self) -> Iterator[str]:
        for part in self.parts:
            yield from part.names()


@dataclass(frozen=True, slots=True)
class ZeroOrMore:
    part: "Path"

    def values(self, node: Term, follow: Follow) -> Values:
        reached: dict[Term, Statement | None] = {node: None}
        pending = [node]
        while pending:
            for value, statement in self.part.values(pending.pop(), follow).items():
                if value not in reached:
                    reached[value] = statement
                    pending.append(value)
        return reached

    def names(self) -> Iterator[str]:
        return self.part.names()


Path: TypeAlias = Step | Chain | Alternatives | ZeroOrMore
