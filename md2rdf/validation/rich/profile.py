"""The rich-results profile: finds the features that a page asks for, with their verdicts and diagnostics."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.source import SourceText
from md2rdf.rdf.terms import Literal, Statement, Term, Triple
from md2rdf.validation.rich.data import FeatureGraph
from md2rdf.validation.rich.diagnostics import MINOR_RECOMMENDATION, FeatureDiagnostics, ThingLabel
from md2rdf.validation.rich.facts import data_graph
from md2rdf.validation.rich.feature_shapes import property_shape
from md2rdf.validation.rich.repairs import disqualifying, lost_without_repairs, with_repairs_blamed
from md2rdf.validation.rich.walk import Walk
from md2rdf.validation.rules.context import PageContext
from md2rdf.validation.rules.rich_results import MISSING_RECOMMENDED
from md2rdf.validation.shacl.results import Result
from md2rdf.validation.verdicts import Feature, Verdict, features_of

_NAMES = ("name", "headline", "title", "claimReviewed")
# Each property of an offer, and the organization's policy that Google applies where the offer lacks it.
_POLICIES = {"hasMerchantReturnPolicy": "hasMerchantReturnPolicy", "shippingDetails": "hasShippingService"}
_FEWEST_REPEATS = 3


def data_triples(page: PageContext) -> list[Triple]:
    """The graph that the shapes are run on."""
    return data_graph(page.view, page.source).triples()


def validate_features(page: PageContext, others: Sequence[Diagnostic]) -> tuple[list[Feature], list[Diagnostic]]:
    """`others` are the diagnostics of reading and the default profile. They come back first, with what they block."""
    data = data_graph(page.view, page.source)
    unusable = _unusable(others)
    failed = _without_given_elsewhere(Walk(data, unusable).features(), data)
    reporter = FeatureDiagnostics(data, page.source)
    lost = lost_without_repairs(page, failed, unusable)
    verdicts: dict[str, list[Verdict]] = {}
    for (feature, thing), results in failed.items():
        verdict = _verdict(thing, results, lost.get((feature, thing)), data, reporter, page.source)
        verdicts.setdefault(feature, []).append(verdict)
    diagnostics = reporter.of(failed, with_repairs_blamed(others, lost, data) if lost else others)
    return features_of(verdicts), _with_repeats_as_notes(diagnostics, data)


def _with_repeats_as_notes(diagnostics: list[Diagnostic], data: FeatureGraph) -> list[Diagnostic]:
    """Many things that lack one property share a template, as related products do. Only the fullest gets a warning."""
    gaps: defaultdict[tuple[str | None, str | None], dict[int, Term]] = defaultdict(dict)
    for number, each in enumerate(diagnostics):
        if each.rule is MISSING_RECOMMENDED and each.node is not None and not each.follows_from:
            gaps[each.type, each.need][number] = each.node
    repeats: set[int] = set()
    for nodes in gaps.values():
        if len(nodes) >= _FEWEST_REPEATS:
            fullest = max(nodes.values(), key=lambda node: len(data.links.get(node, ())))
            repeats.update(number for number, node in nodes.items() if node != fullest)
    return [
        each._replace(rule=MINOR_RECOMMENDATION) if number in repeats else each
        for number, each in enumerate(diagnostics)
    ]


def _without_given_elsewhere(
    failed: Mapping[tuple[str, Term], list[Result]], data: FeatureGraph
) -> dict[tuple[str, Term], list[Result]]:
    """Nothing is recommended that the page gives by reference, in a shorter form, or through its organization."""
    organizations = [node for node in data.links if data.is_kind(node, "Organization")]
    covered = {name for name, policy in _POLICIES.items() if any(data.values(each, policy) for each in organizations)}

    def is_given(result: Result) -> bool:
        shape, node = property_shape(result.shape), result.focus
        if result.value is not None or shape.disqualifies:
            return False
        if shape.property in covered and not data.is_kind(node, "Organization"):
            return True
        if shape.property == "openingHoursSpecification" and data.values(node, "openingHours"):
            return True
        on_the_way = (value for name in shape.names for value in data.values(node, name))
        return data.is_reference(node) or any(map(data.is_reference, on_the_way))

    return {key: [each for each in results if not is_given(each)] for key, results in failed.items()}


def ready_features(page: PageContext, others: Sequence[Diagnostic]) -> frozenset[str]:
    """The features that `validate_features` finds ready, without the cost of its messages and places."""
    unusable = _unusable(others)
    failed = Walk(data_graph(page.view, page.source), unusable).features()
    blocked = {feature for (feature, _), results in failed.items() if disqualifying(results)}
    blocked.update(feature for feature, _ in lost_without_repairs(page, failed, unusable))
    return frozenset(feature for feature, _ in failed) - blocked


def _unusable(diagnostics: Sequence[Diagnostic]) -> frozenset[Statement]:
    return frozenset(each.statement for each in diagnostics if each.statement and each.rule.spoils_value)


def _verdict(
    thing: Term,
    results: list[Result],
    lost: str | None,
    data: FeatureGraph,
    reporter: FeatureDiagnostics,
    source: SourceText | None,
) -> Verdict:
    required = {lost} if lost else set()
    recommended = set()
    for result in results:
        shape = property_shape(result.shape)
        if shape.disqualifies:
            required.add(_on(shape.need(result), reporter.label(result.focus)))
        elif result.value is None:
            recommended.add(_on(shape.need(result), reporter.label(result.focus)))
    subject = reporter.label(thing)
    position = subject.location and subject.location.position()
    extent = subject.location.extent(source) if subject.location and source else None
    return Verdict(
        subject.type or "Thing",
        _name(thing, data),
        thing if isinstance(thing, str) else None,
        position[0] if position else None,
        source.span(extent) if extent and source else None,
        tuple(sorted(required)),
        tuple(sorted(recommended)),
    )


def _on(need: str, subject: ThingLabel) -> str:
    return f"{need} on {subject.words}"


def _name(thing: Term, data: FeatureGraph) -> str | None:
    about = (data.holders(thing, "aggregateRating"), data.holders(thing, "review"), data.values(thing, "itemReviewed"))
    nodes = [thing, *(next(iter(each)) for each in (*about, data.values(thing, "mainEntity")) if each)]
    values = (value for node in nodes for name in _NAMES for value in data.values(node, name))
    return next((" ".join(value.text.split()) for value in values if isinstance(value, Literal)), None)
