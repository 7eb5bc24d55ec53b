"""What each of the validator's judges is given, and what it gives back."""

from collections.abc import Sequence
from typing import NamedTuple

from md2rdf.core.findings import Finding
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.graph import Graph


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
