"""Failures as findings. What one edit mends is one finding, however many features ask for it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from md2rdf.core.findings import Evidence, Finding, Rule, evidence_of, printable, quote
from md2rdf.core.rules.features import MISSING_RECOMMENDED, MISSING_REQUIRED, UNUSABLE_RECOMMENDED, UNUSABLE_REQUIRED
from md2rdf.core.spans import Extent, Span
from md2rdf.html.notices import Notice
from md2rdf.html.source import SourceText
from md2rdf.rdf.terms import Literal, Statement, Term
from md2rdf.validation.engine import Result
from md2rdf.validation.names import SH
from md2rdf.validation.rich.data import DataGraph, as_exported
from md2rdf.validation.rich.facts import text_of
from md2rdf.validation.rich.failures import Failure, Flaw
from md2rdf.validation.rich.names import IS, READ
from md2rdf.validation.rich.shapes import targets
from md2rdf.validation.verdicts import COULD_GIVE
from md2rdf.values.spelling import squashed
from md2rdf.vocab.context import SCHEMA

_COMPONENTS = {Flaw.TOO_FEW: "MinCount", Flaw.NONE_USABLE: "QualifiedMinCount", Flaw.TOO_MANY: "MaxCount"}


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
            kind = next((each for each in types if IS + each in targets()), next(iter(types), None))
            holder = next(iter(self._data.referrers.get(node, ())), "").removeprefix(READ)
            subject = self._subjects[node] = Subject(kind, holder or None, self._place(self._data.start_of(node)))
        return subject

    def of(self, failed: Mapping[tuple[str, Term], Iterable[Failure]], others: Sequence[Finding]) -> Iterator[Finding]:
        """`others` are the page's other findings. A value that has an error there gets no second one."""
        distinct: dict[tuple[Term, str | None, Term | None, str], tuple[Failure, set[str]]] = {}
        recommending: dict[Term, set[str]] = {}
        required: set[tuple[Term, str | None, Term | None]] = set()
        for (feature, _), failures in failed.items():
            for failure in failures:
                about = (failure.focus, failure.property, failure.value)
                kept, features = distinct.setdefault(key := (*about, failure.need), (failure, set()))
                features.add(feature)
                if failure.shape.is_required:
                    required.add(about)
                    distinct[key] = (kept if kept.shape.is_required else failure, features)
                elif _rule_of(failure) is MISSING_RECOMMENDED:
                    recommending.setdefault(failure.focus, set()).add(feature)
        errors = (evidence_of(each).extent for each in others if each.severity == "error")
        faulted = {extent.end for extent in errors if extent}
        for (focus, name, value, need), (failure, features) in distinct.items():
            rule = _rule_of(failure)
            if rule.severity != "error" and (focus, name, value) in required:
                continue
            asking = ", ".join(sorted(recommending[focus] if rule is MISSING_RECOMMENDED else features))
            finding = self._finding(rule, failure, asking, need)
            if value is None or not self._is_faulted(finding, value, faulted):
                yield finding

    def _is_faulted(self, finding: Finding, value: Term, faulted: Set[int]) -> bool:
        """An error may cover just the last word of a value, or of the type of a nested item."""
        extents = [evidence_of(finding).extent]
        if value in self._data.links and not self._data.types[value]:
            extents.append(self.subject(value).place.extent)
        return any(extent.end in faulted for extent in extents if extent)

    def _finding(self, rule: Rule, failure: Failure, features: str, need: str) -> Finding:
        shape, focus, flaw, value, statement = failure
        subject, text = self.subject(focus), None
        if rule is MISSING_RECOMMENDED:
            demand = f"{COULD_GIVE}{need}"
        else:
            demand = f" {'needs' if shape.is_required else 'should have'} {need}"
        if flaw is Flaw.TOO_FEW:
            if shape.is_required and (statement := self._data.empty.get((focus, f"{READ}{failure.property}"))):
                demand, text = f"{demand}, and this one is empty", ""
        elif value is not None and value != focus:
            text = _written(value, statement)
            if flaw is not Flaw.TOO_MANY and (shown := self._shown(value, text)):
                demand += f", not {shown}"
        place = self._place(statement) if statement else subject.place
        message = printable(f"{features}: {subject.words}{demand}")
        component = f"{SH}{_COMPONENTS.get(flaw, 'Node')}ConstraintComponent"
        name = failure.property
        path = name and SCHEMA + name
        exported = None if value is None else as_exported(value)
        result = Result(shape.iri, component, rule.severity, as_exported(focus), path, exported, message)
        if statement and text and (meant := _choice_meant(text, shape.choices)):
            notice = Notice(rule, statement.location(), message, meant, subject.type, name, text, fix=meant)
            return notice.finding(self._source, result)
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
            _evidence=Evidence(place.syntax, place.extent, (), result),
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
