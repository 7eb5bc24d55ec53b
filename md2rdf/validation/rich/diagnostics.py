"""Turns the results of the rich-results shapes into diagnostics: one for each mistake, whatever features it affects."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from md2rdf.core.findings import SEVERITIES, Rule, Severity
from md2rdf.core.spans import Extent
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.locations import Location
from md2rdf.html.source import SourceText
from md2rdf.rdf.terms import Literal, Statement, Term, term_text
from md2rdf.validation.names import READ
from md2rdf.validation.rich.data import FeatureGraph, type_filters
from md2rdf.validation.rich.feature_shapes import PropertyShape, property_shape, targets
from md2rdf.validation.rules.properties import SUPERSEDED_TERM, UNKNOWN_PROPERTY
from md2rdf.validation.rules.rich_results import (
    MISSING_RECOMMENDED,
    MISSING_REQUIRED,
    UNUSABLE_RECOMMENDED,
    UNUSABLE_REQUIRED,
    recommendation,
)
from md2rdf.validation.rules.values import EMPTY_VALUE
from md2rdf.validation.shacl.results import Result
from md2rdf.values.spelling import squashed

# It is not beside its rule, where the catalogue would take it for the rule itself.
MINOR_RECOMMENDATION = replace(MISSING_RECOMMENDED, severity="info")
_BREADCRUMB_HINTS = {
    "json-ld": 'write "item": "https://…", with the address of that page',
    "microdata": 'write <a itemprop="item" href="https://…">, with the address of that page',
    "rdfa": 'write <a property="item" href="https://…">, with the address of that page',
}


class ThingLabel(NamedTuple):
    """A thing as findings and verdicts speak of it."""

    type: str | None
    holder: str | None
    """For a thing without a type, the property that it is the value of."""
    location: Location | None
    """Where it gives its type, or else where it starts."""

    @property
    def words(self) -> str:
        return self.type or (f"the value of {self.holder}" if self.holder else "this item")


class _KnownMistakes:
    """The diagnostics of the other rules, to which a feature's result may be traced. Each is known by its text."""

    def __init__(self, diagnostics: Sequence[Diagnostic], source: SourceText | None) -> None:
        self._with_extents = [(each, each.extent(source)) for each in diagnostics]
        self._errors_by_end: dict[int, Extent] = {}
        self._by_property_intended: defaultdict[Term | None, dict[str, Extent]] = defaultdict(dict)
        self._spoiling = {id(each.statement): extent for each, extent in self._with_extents if each.rule.spoils_value}
        self._made_errors: set[int] = set()
        self.blocked: defaultdict[Extent | None, set[str]] = defaultdict(set)
        """The features that each mistake blocks."""
        for each, extent in self._with_extents:
            if extent and each.rule.severity == "error":
                self._errors_by_end[extent.end] = extent
            if extent and (name := _property_intended(each)):
                self._by_property_intended[each.node].setdefault(name, extent)

    def behind_missing(self, result: Result) -> Extent | None:
        """The first misspelt, superseded or empty property that was meant as the missing one."""
        if not (intended := self._by_property_intended.get(result.focus)):
            return None
        return min((intended[name] for name in property_shape(result.shape).names & {*intended}), default=None)

    def error_ending_at(self, ends: Iterable[int]) -> Extent | None:
        """An error may cover just the last word of a value or of a type, so it is known by where it ends."""
        return next((self._errors_by_end[end] for end in ends if end in self._errors_by_end), None)

    def spoiling(self, statement: Statement | None) -> Extent | None:
        return self._spoiling.get(id(statement)) if statement else None

    def make_error(self, statement: Statement | None) -> None:
        self._made_errors.add(id(statement))

    def diagnostics(self) -> list[Diagnostic]:
        """Each diagnostic with the features that it blocks, and as an error if it spoils a required value."""
        updated = []
        for each, extent in self._with_extents:
            is_error = each.rule.spoils_value and id(each.statement) in self._made_errors
            updated.append(blocking(_as_error(each) if is_error else each, self.blocked.get(extent, ())))
        return updated


class FeatureDiagnostics:
    """Puts one page's results into words."""

    def __init__(self, data: FeatureGraph, source: SourceText | None) -> None:
        self._data = data
        self._source = source
        self._labels: dict[Term, ThingLabel] = {}

    def label(self, node: Term) -> ThingLabel:
        if (label := self._labels.get(node)) is None:
            types = self._data.types.get(node, ())
            kind = next(filter(_has_features, types), next(iter(types), None))
            holder = next(iter(self._data.referrers.get(node, ())), "").removeprefix(READ)
            start = self._data.start_of(node)
            label = self._labels[node] = ThingLabel(kind, holder or None, start and start.location())
        return label

    def of(self, failed: Mapping[tuple[str, Term], Iterable[Result]], others: Sequence[Diagnostic]) -> list[Diagnostic]:
        """The page's `others`, each with the features that it blocks, and then the features' own diagnostics.

        A value that has an error among the others gets no second one, and one that is of no use gets no second warning.
        A warning about a required value, such as a placeholder, becomes the error.
        """
        if not failed:
            return list(others)
        known = _KnownMistakes(others, self._source)
        own: list[Diagnostic] = []
        for result, features in _distinct(failed):
            diagnostic = self._diagnostic(result, tuple(sorted(features)))
            if result.value is None:
                mistake = known.behind_missing(result)
                own.append(diagnostic._replace(follows_from=mistake) if mistake else diagnostic)
            elif not (mistake := known.error_ending_at(self._ends(diagnostic, result.value))):
                mistake = known.spoiling(diagnostic.statement)
                if not mistake:
                    own.append(diagnostic)
                elif diagnostic.rule is UNUSABLE_REQUIRED:
                    known.make_error(diagnostic.statement)
                    own.append(diagnostic._replace(follows_from=mistake))
            if mistake:
                known.blocked[mistake].update(diagnostic.blocks)
        return known.diagnostics() + own

    def _ends(self, diagnostic: Diagnostic, value: Term) -> Iterator[int]:
        """Where a value's text ends and, for an item without a known type, where the text of its type does."""
        locations = [diagnostic.location]
        if value in self._data.links and not self._data.types[value]:
            locations.append(self.label(value).location)
        for location in filter(None, locations):
            if self._source and (extent := location.extent(self._source)):
                yield extent.end

    def _diagnostic(self, result: Result, features: tuple[str, ...]) -> Diagnostic:
        shape, focus, value, statement = property_shape(result.shape), result.focus, result.value, result.statement
        rule, need, name = _rule_of(shape, result), shape.need(result), shape.property_at_fault(result)
        subject, text = self.label(focus), None
        if rule.code == MISSING_RECOMMENDED.code:
            demand = recommendation(subject.words, [need])
        else:
            demand = f"{subject.words} {'needs' if shape.is_required else 'should have'} {need}"
        if value is None:
            if shape.is_required and (statement := self._data.empty.get((focus, f"{READ}{name}"))):
                demand, text = f"{demand}, and this one is empty", ""
        elif value != focus:
            text = _written(value, statement)
            if result.parameter != "maxCount" and (shown := self._shown(value, text)):
                demand += f", not {shown}"
        hint = None
        is_breadcrumb_url = name == "item" and subject.type == "ListItem" and "Breadcrumb" in features
        if is_breadcrumb_url and result.parameter != "maxCount":
            demand = "this step of the trail has no usable URL" + (f", only {quote(text)}" if text else "")
            hint = _BREADCRUMB_HINTS.get(subject.location.origin.syntax if subject.location else "")
        elif name == "itemReviewed" and value is None and shape.is_required:
            demand = f"{subject.words} does not say what it is about"
            hint = "put it inside the product or other thing that it rates, or give that thing as its itemReviewed"
        message = f"{', '.join(features)}: {demand}"
        meant = _choice_meant(text, shape.choices) if statement and text else None
        return Diagnostic(
            rule,
            statement.location() if statement else subject.location,
            message,
            suggestion=meant,
            type=subject.type,
            property=name,
            value=text,
            fix=meant,
            hint=hint,
            node=focus,
            statement=statement,
            need=need,
            blocks=features if shape.disqualifies else (),
            result=Result(shape.iri, result.component, rule.severity, focus, shape.schemaorg_path, value),
        )

    def _shown(self, value: Term, text: str | None) -> str | None:
        if text is not None:
            return quote(text)
        if value not in self._data.links:
            return f"the id {quote(value)}, which the page does not describe" if isinstance(value, str) else None
        return f"this {self.label(value).type or 'item'}"


def blocking(diagnostic: Diagnostic, features: Collection[str]) -> Diagnostic:
    return diagnostic._replace(blocks=tuple(sorted({*diagnostic.blocks, *features}))) if features else diagnostic


def _as_error(diagnostic: Diagnostic) -> Diagnostic:
    return diagnostic._replace(rule=replace(diagnostic.rule, severity="error"))


def _property_intended(diagnostic: Diagnostic) -> str | None:
    """The property that the thing would have once the diagnostic is fixed."""
    if diagnostic.rule is EMPTY_VALUE:
        return diagnostic.property
    return diagnostic.suggestion if diagnostic.rule in (UNKNOWN_PROPERTY, SUPERSEDED_TERM) else None


@cache
def _has_features(kind: str) -> bool:
    return not targets().keys().isdisjoint(type_filters(kind))


def _distinct(failed: Mapping[tuple[str, Term], Iterable[Result]]) -> Iterator[tuple[Result, set[str]]]:
    """Each distinct result with its features. What one feature requires, another need not recommend."""
    distinct: dict[tuple[Term, str | None, Term | None, str, Severity], tuple[Result, set[str]]] = {}
    recommending: dict[tuple[Term, Severity], set[str]] = {}
    for (feature, _), results in failed.items():
        for result in results:
            shape = property_shape(result.shape)
            rule, features = _rule_of(shape, result), set[str]()
            if rule.code == MISSING_RECOMMENDED.code:
                # A thing's recommendations all name the same features, so that reports can join them.
                features = recommending.setdefault((result.focus, rule.severity), features)
            key = (result.focus, shape.property_at_fault(result), result.value, shape.need(result), rule.severity)
            distinct.setdefault(key, (result, features))[1].add(feature)
    asked = {(focus, name, value, severity) for focus, name, value, _, severity in distinct}
    for (focus, name, value, _, severity), (result, features) in distinct.items():
        more_severe = SEVERITIES[: SEVERITIES.index(severity)]
        if not any((focus, name, value, each) in asked for each in more_severe):
            yield result, features


def _rule_of(shape: PropertyShape, result: Result) -> Rule:
    if result.value is not None:
        return UNUSABLE_REQUIRED if shape.is_required else UNUSABLE_RECOMMENDED
    if shape.is_required:
        return MISSING_REQUIRED
    if shape.disqualifies:
        return UNUSABLE_RECOMMENDED
    return MINOR_RECOMMENDATION if shape.shacl.severity == "info" else MISSING_RECOMMENDED


def _choice_meant(text: str, choices: Iterable[Term]) -> str | None:
    """`FULL_TIME` for `Full-time`."""
    texts = (each.text for each in choices if isinstance(each, Literal))
    return next((each for each in texts if squashed(each) == squashed(text) and each != text), None)


def _written(value: Term, statement: Statement | None) -> str | None:
    if statement and statement.written is not None:
        return statement.written.strip()
    given = statement.object if statement else value
    return term_text(given) if isinstance(given, Literal) else None
