"""Failures as findings. What one edit mends is one finding, however many features ask for it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from md2rdf.core.findings import Details, Finding, Rule, details_of, printable, quote
from md2rdf.core.rules.features import MISSING_RECOMMENDED, MISSING_REQUIRED, UNUSABLE_RECOMMENDED, UNUSABLE_REQUIRED
from md2rdf.core.spans import Extent, Span
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.source import SourceText
from md2rdf.rdf.terms import Literal, Statement, Term
from md2rdf.validation.engine import Result
from md2rdf.validation.names import SH
from md2rdf.validation.rich.data import DataGraph, as_exported
from md2rdf.validation.rich.facts import text_of
from md2rdf.validation.rich.failures import Failure, Flaw
from md2rdf.validation.rich.names import READ
from md2rdf.validation.rich.reading import type_filters
from md2rdf.validation.rich.shapes import targets
from md2rdf.validation.verdicts import COULD_GIVE
from md2rdf.values.spelling import squashed
from md2rdf.vocab.context import SCHEMA

_NODE_COMPONENT = SH + "NodeConstraintComponent"
_COMPONENTS = {
    Flaw.TOO_FEW: SH + "MinCountConstraintComponent",
    Flaw.NONE_USABLE: SH + "QualifiedMinCountConstraintComponent",
    Flaw.TOO_MANY: SH + "MaxCountConstraintComponent",
}


class Place(NamedTuple):
    line: int | None = None
    column: int | None = None
    span: Span | None = None
    extent: Extent | None = None
    syntax: str | None = None


class Subject(NamedTuple):
    """A thing as findings and verdicts speak of it."""

    type: str | None
    holder: str | None
    """For a thing without a type, the property that it is the value of."""
    place: Place

    @property
    def words(self) -> str:
        return self.type or (f"the value of {self.holder}" if self.holder else "this item")


class Findings:
    def __init__(self, data: DataGraph, source: SourceText | None) -> None:
        self._data = data
        self._source = source
        self._subjects: dict[Term, Subject] = {}

    def subject(self, node: Term) -> Subject:
        if (subject := self._subjects.get(node)) is None:
            types = self._data.types.get(node, ())
            kind = next(filter(_has_features, types), next(iter(types), None))
            holder = next(iter(self._data.referrers.get(node, ())), "").removeprefix(READ)
            subject = self._subjects[node] = Subject(kind, holder or None, self._place(self._data.start_of(node)))
        return subject

    def of(self, failed: Mapping[tuple[str, Term], Iterable[Failure]], others: Sequence[Finding]) -> Iterator[Finding]:
        """`others` are the page's other findings. A value that has an error there gets no second one."""
        errors = (details_of(each).extent for each in others if each.severity == "error")
        faulted = {extent.end for extent in errors if extent}
        for failure, features in _distinct(failed):
            finding = self._finding(failure, ", ".join(sorted(features)))
            if failure.value is None or not self._is_faulted(finding, failure.value, faulted):
                yield finding

    def _is_faulted(self, finding: Finding, value: Term, faulted: Set[int]) -> bool:
        """An error may cover just the last word of a value, or of the type of a nested item."""
        extents = [details_of(finding).extent]
        if value in self._data.links and not self._data.types[value]:
            extents.append(self.subject(value).place.extent)
        return any(extent.end in faulted for extent in extents if extent)

    def _finding(self, failure: Failure, features: str) -> Finding:
        shape, focus, flaw, value, statement = failure
        rule, need, name = _rule_of(failure), failure.need, failure.property
        subject, text = self.subject(focus), None
        if rule is MISSING_RECOMMENDED:
            demand = f"{COULD_GIVE}{need}"
        else:
            demand = f" {'needs' if shape.is_required else 'should have'} {need}"
        if flaw is Flaw.TOO_FEW:
            if shape.is_required and (statement := self._data.empty.get((focus, f"{READ}{name}"))):
                demand, text = f"{demand}, and this one is empty", ""
        elif value is not None and value != focus:
            text = _written(value, statement)
            if flaw is not Flaw.TOO_MANY and (shown := self._shown(value, text)):
                demand += f", not {shown}"
        place = self._place(statement) if statement else subject.place
        message = printable(f"{features}: {subject.words}{demand}")
        path = name and SCHEMA + name
        exported = None if value is None else as_exported(value)
        result = Result(
            shape.iri,
            _COMPONENTS.get(flaw, _NODE_COMPONENT),
            rule.severity,
            as_exported(focus),
            path,
            exported,
            message,
        )
        if statement and text and (meant := _choice_meant(text, shape.choices)):
            diagnostic = Diagnostic(rule, statement.location(), message, meant, subject.type, name, text, fix=meant)
            return diagnostic._replace(result=result).finding(self._source)
        return Finding(
            rule.code,
            rule.severity,
            message,
            place.line,
            place.column,
            span=place.span,
            type=subject.type,
            property=name,
            value=text,
            _details=Details(place.syntax, place.extent, (), result),
        )

    def _shown(self, value: Term, text: str | None) -> str | None:
        if text is not None:
            return quote(text)
        if value not in self._data.links:
            return f"the id {quote(value)}, which the page does not describe" if isinstance(value, str) else None
        return f"this {self.subject(value).type or 'item'}"

    def _place(self, statement: Statement | None) -> Place:
        if statement is None or self._source is None or (position := statement.position()) is None:
            return Place()
        extent = statement.location().extent(self._source)
        return Place(
            position[0], position[1] + 1, extent and self._source.span(extent), extent, statement.origin.syntax
        )


def _has_features(kind: str) -> bool:
    return not targets().keys().isdisjoint(type_filters(kind))


def _distinct(failed: Mapping[tuple[str, Term], Iterable[Failure]]) -> Iterator[tuple[Failure, set[str]]]:
    """Each with the features to name. What one feature requires, another need not recommend."""
    distinct: dict[tuple[Term, str | None, Term | None, str, bool], tuple[Failure, set[str]]] = {}
    recommending: dict[Term, set[str]] = {}
    for (feature, _), failures in failed.items():
        for failure in failures:
            # A thing's recommendations all name the same features, so that reports can join them.
            is_recommendation = _rule_of(failure) is MISSING_RECOMMENDED
            features = recommending.setdefault(failure.focus, set()) if is_recommendation else set()
            key = (failure.focus, failure.property, failure.value, failure.need, failure.shape.is_required)
            distinct.setdefault(key, (failure, features))[1].add(feature)
    required = {(focus, name, value) for focus, name, value, _, is_required in distinct if is_required}
    for (focus, name, value, _, is_required), (failure, features) in distinct.items():
        if is_required or (focus, name, value) not in required:
            yield failure, features


def _rule_of(failure: Failure) -> Rule:
    shape = failure.shape
    if failure.flaw is not Flaw.TOO_FEW:
        return UNUSABLE_REQUIRED if shape.is_required else UNUSABLE_RECOMMENDED
    if shape.is_required:
        return MISSING_REQUIRED
    return UNUSABLE_RECOMMENDED if shape.disqualifies else MISSING_RECOMMENDED


def _choice_meant(text: str, choices: Iterable[Term]) -> str | None:
    """`FULL_TIME` for `Full-time`."""
    texts = (each.text for each in choices if isinstance(each, Literal))
    return next((each for each in texts if squashed(each) == squashed(text) and each != text), None)


def _written(value: Term, statement: Statement | None) -> str | None:
    if statement and statement.written is not None:
        return statement.written.strip()
    given = statement.object if statement else value
    return text_of(given) if isinstance(given, Literal) else None
