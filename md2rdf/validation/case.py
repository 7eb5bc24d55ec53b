"""What each of the validator's judges is given, and what it gives back."""

from collections.abc import Sequence
from typing import NamedTuple

from md2rdf.core.findings import Finding
from md2rdf.html.notices import Notice
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.graph import Graph
from md2rdf.validation.engine import Result


class Case(NamedTuple):
    """One page or graph to judge."""

    graph: Graph
    """What the page says, before any cleaning."""
    findings: Sequence[Finding] = ()
    """What has been found so far, by reading it and by earlier judges."""
    record: PageRecord | None = None
    """A graph that came from no page has none."""

    @property
    def mode(self) -> str:
        return self.record.options.mode if self.record else "plain"


class Fault(NamedTuple):
    result: Result | None
    """What pyshacl said, where a shape found the fault."""
    notice: Notice
