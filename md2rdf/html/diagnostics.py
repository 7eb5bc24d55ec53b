"""The one internal record of a problem, whoever found it: a reader, a rule or a shape.

A diagnostic holds only cheap addresses. It becomes a public `Finding`, with spans and edits, when someone asks for
that, so conversion does not pay for places that it never shows.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from md2rdf.core.findings import Details, Finding, Rule, in_page_order, printable
from md2rdf.core.spans import Edit, Extent, Within
from md2rdf.html.locations import Location
from md2rdf.html.source import SourceText

if TYPE_CHECKING:
    from md2rdf.rdf.terms import Statement, Term


class Markup(NamedTuple):
    """A fix that is written as it is, such as a comma that JSON lacks."""

    text: str
    at: Location | None = None
    """Where it goes, if not in place of the finding's own span."""


class Related(NamedTuple):
    """Another place in the same page that takes part in a problem."""

    location: Location
    message: str


class Diagnostic(NamedTuple):
    rule: Rule
    location: Location | None
    message: str
    """What is wrong. It is for people only: code reads the fields below, and never this text."""
    suggestion: str | None = None
    type: str | None = None
    property: str | None = None
    value: str | None = None
    fix: str | tuple[Markup, ...] | None = None
    """Given only where it needs no guess. Text is the new name or value, and is escaped for where it lands."""
    hint: str | None = None
    """What to do about it."""
    related: tuple[Related, ...] = ()
    node: "Term | None" = None
    """The node of the page's graph that it is about."""
    statement: "Statement | None" = None
    result: Any = None
    """The raw SHACL result, where a shape found the problem. Its type belongs to the validation layer."""

    def outline(self) -> Finding:
        """The finding without its span and its fix, which is all that a one-line message needs."""
        position = self.location and self.location.position()
        line, column = (position[0], position[1] + 1) if position else (None, None)
        return Finding(self.rule.code, self.rule.severity, printable(self.message), line, column, self.suggestion)

    def finding(self, source: SourceText | None) -> Finding:
        """A graph that came from no page has no source."""
        outline, location = self.outline(), self.location
        extent = location.extent(source) if location and source else None
        edits = self._edits(extent, source) if extent and source else ()
        return Finding(
            outline.code,
            outline.severity,
            outline.message,
            outline.line,
            outline.column,
            outline.suggestion,
            source.span(extent) if extent and source else None,
            self.type,
            self.property,
            self.value,
            bool(edits),
            Details(location.origin.syntax if location else None, extent, edits, self.result),
        )

    def _edits(self, extent: Extent, source: SourceText) -> tuple[Edit, ...]:
        if self.fix is None or self.location is None:
            return ()
        if isinstance(self.fix, str):
            from md2rdf.html.edits import replacement_edit

            edit = replacement_edit(self.location, extent, self.fix, source)
            return (edit,) if edit else ()
        edits = []
        for text, at in self.fix:
            if (target := at.extent(source) if at else extent) is None or target.within is Within.ELEMENT:
                return ()
            edits.append(Edit(target.start, target.end, text))
        return tuple(edits)


class Diagnostics(list[Diagnostic]):
    """What reading one page dropped, repaired or noticed."""

    def report(self, rule: Rule, location: Location | None, message: str, suggestion: str | None = None) -> None:
        self.append(Diagnostic(rule, location, message, suggestion))


def findings_of(diagnostics: Iterable[Diagnostic], source: SourceText) -> tuple[Finding, ...]:
    return in_page_order([diagnostic.finding(source) for diagnostic in diagnostics])
