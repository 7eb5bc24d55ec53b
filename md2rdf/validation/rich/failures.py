"""One constraint that one node does not meet, and what it would take."""

from enum import Enum, auto
from typing import NamedTuple

from md2rdf.rdf.terms import Statement, Term
from md2rdf.validation.rich.shapes import PropertyShape


class Flaw(Enum):
    TOO_FEW = auto()
    NONE_USABLE = auto()
    TOO_MANY = auto()
    BAD_VALUE = auto()
    AT_ODDS = auto()
    """With another property."""
    UNUSABLE_VALUE = auto()
    """A value that these shapes pass, but that another rule has found to be a placeholder or unreadable."""


class Failure(NamedTuple):
    shape: PropertyShape
    focus: Term
    flaw: Flaw
    value: Term | None = None
    statement: Statement | None = None

    @property
    def need(self) -> str:
        """What the node lacks, in words that follow "needs"."""
        shape = self.shape
        if self.flaw is Flaw.UNUSABLE_VALUE:
            return f"a usable {self.property}"
        if self.flaw is Flaw.TOO_MANY and shape.max_count and not shape.needs:
            return f"{'just one' if shape.max_count == 1 else f'at most {shape.max_count} of'} {shape.subject}"
        if self.flaw is Flaw.TOO_FEW or not shape.form:
            return shape.needs or shape.subject
        return f"{self.property} {shape.form}"

    @property
    def property(self) -> str | None:
        """Of several that would do, the one that is at fault, else the first."""
        if self.statement is None or self.shape.blamed:
            return self.shape.property
        name = self.statement.predicate.rpartition("/")[2]
        return name if name in self.shape.properties else self.shape.property
