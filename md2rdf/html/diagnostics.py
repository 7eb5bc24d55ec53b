"""The one internal record of a problem, whoever found it: a reader, a rule or a shape.

A diagnostic holds only cheap addresses. It becomes a public `Finding`, with spans and edits, when someone asks for
that, so conversion does not pay for places that it never shows.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from md2rdf.core.findings import Details, Finding, RelatedPlace, Rule, in_page_order
from md2rdf.core.spans import Edit, Extent, Span, Within
from md2rdf.core.wording import printable
from md2rdf.html.locations import ElementOrigin, Location
from md2rdf.html.source import SourceText

if TYPE_CHECKING:
    from md2rdf.rdf.terms import Statement, Term

_NO_ORIGIN = ElementOrigin("")


class Markup(NamedTuple):
    """A fix that is written as it is, such as a comma that JSON lacks."""

    text: str
    at: Location | None = None
    """Where it goes, if not in place of the finding's own span."""


class Related(NamedTuple):
    """Another place in the same page that takes part in a problem."""

    location: Location
    message: str

    def place(self, source: SourceText | None) -> RelatedPlace:
        extent = source and self.location.extent(source)
        return RelatedPlace(None, source.span(extent) if extent and source else None, printable(self.message))


class _Place(NamedTuple):
    line: int | None
    column: int | None
    extent: Extent | None
    span: Span | None

    @classmethod
    def of(cls, location: Location | None, source: SourceText | None) -> "_Place":
        position = location and location.position()
        line, column = (position[0], position[1] + 1) if position else (None, None)
        extent = location.extent(source) if location and source else None
        return cls(line, column, extent, source.span(extent) if extent and source else None)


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
    hint_is_for_command: bool = False
    """Whether the hint names a command or an option, so that the workbench leaves it out."""
    related: tuple[Related, ...] = ()
    node: "Term | None" = None
    """The node of the page's graph that it is about."""
    statement: "Statement | None" = None
    need: str | None = None
    """What the node lacks for a rich result, in words that follow "needs"."""
    result: Any = None
    """The raw SHACL result, where a shape found the problem. Its type belongs to the validation layer."""
    shapes: tuple[str, ...] = ()
    """The IRIs of the user's shapes that are behind it. `--ignore` can name it by any of them."""
    blocks: tuple[str, ...] = ()
    """The rich results that some thing is not ready for because of it."""
    follows_from: Extent | None = None
    """The text of another finding whose fix removes this one too, such as a misspelling of the missing property."""

    def extent(self, source: SourceText | None) -> Extent | None:
        return self.location.extent(source) if self.location and source else None

    def finding(self, source: SourceText | None = None, place: "_Place | None" = None) -> Finding:
        """Without the page's `source` it has no spans and no edits, which is enough for a one-line message."""
        line, column, extent, span = place or _Place.of(self.location, source)
        syntax = self.location.origin.syntax if self.location else None
        edits = self._edits(extent, source) if extent and source and self.fix else ()
        return Finding(
            self.rule.code,
            self.rule.severity,
            printable(self.message),
            line,
            column,
            self.suggestion,
            span,
            self.type,
            self.property,
            self.value,
            bool(edits),
            self.hint and printable(self.hint),
            edits,
            tuple([each.place(source) for each in self.related]),
            Details(
                syntax,
                extent,
                self.node,
                self.need,
                self.hint_is_for_command,
                self.result,
                self.shapes,
                self.statement and self.statement._replace(origin=_NO_ORIGIN),
                blocks=self.blocks,
                follows_from=self.follows_from,
            ),
        )

    def _edits(self, extent: Extent, source: SourceText) -> tuple[tuple[Span, str], ...]:
        edits = []
        if isinstance(self.fix, str):
            from md2rdf.html.edits import replacement_edit

            if self.location and (edit := replacement_edit(self.location, extent, self.fix, source)):
                edits.append(edit)
        else:
            for text, at in self.fix or ():
                if (target := at.extent(source) if at else extent) is None or target.within is Within.ELEMENT:
                    return ()
                edits.append(Edit(target.start, target.end, text))
        return tuple((source.span(Extent(start, end)), text) for start, end, text in sorted(edits))


class Diagnostics(list[Diagnostic]):
    """What reading one page dropped, repaired or noticed."""

    def report(
        self,
        rule: Rule,
        location: Location | None,
        message: str,
        suggestion: str | None = None,
        *,
        hint: str | None = None,
    ) -> None:
        self.append(Diagnostic(rule, location, message, suggestion, hint=hint))


def as_findings(diagnostics: Sequence[Diagnostic], source: SourceText | None) -> list[Finding]:
    """All that a thing lacks is reported at one location, whose place is worked out once."""
    locations = {id(each.location): each.location for each in diagnostics}
    places = {key: _Place.of(location, source) for key, location in locations.items()}
    return [each.finding(source, places[id(each.location)]) for each in diagnostics]


def findings_of(diagnostics: Sequence[Diagnostic], source: SourceText) -> tuple[Finding, ...]:
    return in_page_order(as_findings(diagnostics, source))
