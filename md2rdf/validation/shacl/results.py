"""The raw result of a shape, before it is worded or given a place in the page."""

from functools import lru_cache
from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.core.findings import Severity
from md2rdf.rdf.terms import Statement, Term, Triple
from md2rdf.validation.names import SH
from md2rdf.validation.shacl.paths import Path, Step

_SEVERITIES: dict[Term | None, Severity] = {SH + "Warning": "warning", SH + "Info": "info"}


class Result(NamedTuple):
    """One `sh:ValidationResult`, in the terms of the shapes graph and the data graph."""

    shape: Term
    component: str
    severity: Severity
    focus: Term
    path: Path | None
    value: Term | None
    statement: Statement | None = None
    """The statement that gave the value, where the walk over a page's features knows it."""
    message: str | None = None
    """The shape's own `sh:message`. This field and those below are set only for a user's shapes."""
    details: tuple["Result", ...] = ()
    """Why the value does not fit the shape that `sh:node` names."""
    targeting: Term | None = None
    """The shape whose target led here."""
    owner: str | None = None
    """The shape's IRI, or that of the nearest named shape around it."""

    @property
    def predicate(self) -> str | None:
        """The path, where it is one property."""
        return self.path.predicate if isinstance(self.path, Step) and not self.path.is_inverse else None

    @property
    def parameter(self) -> str:
        """The name of the constraint, such as `minCount`."""
        return _parameter_of(self.component)


class DataResult(NamedTuple):
    """A result in the terms of the converted data. For a field that is None, a report falls back on the finding."""

    focus: Term | None = None
    path: Path | None = None
    value: Term | None = None
    shape: Term | None = None
    component: str | None = None
    severity: str | None = None
    """The IRI that a user's shape gives, which need not be one of SHACL's three."""
    owner: str | None = None
    shape_triples: tuple[Triple, ...] = ()
    """For a shape that is a blank node, what its file says of it."""


@lru_cache(maxsize=256)
def _parameter_of(component: str) -> str:
    name = iris.local_name(component).removesuffix("ConstraintComponent")
    return name[:1].lower() + name[1:]


def severity_of(term: Term | None) -> Severity:
    """For a value of `sh:severity`. SHACL's default, `sh:Violation`, is an error."""
    return _SEVERITIES.get(term, "error")
