"""What running users' shapes gives."""

from typing import NamedTuple

from md2rdf.core.findings import Severity
from md2rdf.rdf.terms import Term


class Violation(NamedTuple):
    """One SHACL result, in the terms of the two graphs."""

    shape: Term
    component: str
    severity: Severity
    focus: Term
    predicate: str | None
    """The result's path where it is one property."""
    value: Term | None
    message: str | None
    """The shape's own."""
    details: tuple["Violation", ...]
    """Why a value does not fit the shape that sh:node names."""
    targeting: Term
    """The shape whose target led here."""


class Outcome(NamedTuple):
    violations: list[Violation]
    failed: dict[Term, str]
    """The shapes that could not be run, and why."""
    cut_short: list[Term]
    """The recursive shapes that were not followed to the end."""


class OwnResult(NamedTuple):
    """A finding's evidence: the fields of the built-in profiles' results, and the names to ignore it by."""

    shape: Term
    component: str
    severity: Severity
    focus: Term
    path: str | None
    value: Term | None
    message: str
    owner: str | None
    """The shape's IRI, or that of the nearest named shape around it."""
    shapes: tuple[str, ...]
    """Every named shape behind it."""
