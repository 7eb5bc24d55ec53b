"""The features that a page has only because md2rdf repairs its markup. A search engine repairs nothing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from md2rdf.core.rules.json_text import REPAIRED_JSON
from md2rdf.core.rules.page import MISSPELT_NAMESPACE
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.locations import Origin
from md2rdf.rdf.terms import RDF_TYPE, Statement, Term
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.things.view import PageView
from md2rdf.validation.rich.data import FeatureGraph
from md2rdf.validation.rich.diagnostics import blocking
from md2rdf.validation.rich.facts import data_graph
from md2rdf.validation.rich.feature_shapes import property_shape
from md2rdf.validation.rich.walk import Walk
from md2rdf.validation.rules.context import PageContext
from md2rdf.validation.rules.namespaces import VOCABULARY_WITHOUT_SLASH
from md2rdf.validation.shacl.results import Result
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP, term_name

_REPAIRS = (REPAIRED_JSON, MISSPELT_NAMESPACE, VOCABULARY_WITHOUT_SLASH)
_NAMESPACES = (SCHEMA, SCHEMA_HTTP, "https://www.schema.org/", "http://www.schema.org/")


def lost_without_repairs(
    page: PageContext, failed: Mapping[tuple[str, Term], list[Result]], unusable: frozenset[Statement]
) -> dict[tuple[str, Term], str]:
    """The repair that each feature and thing depends on. Without it, the thing is not found or has more mistakes."""
    repairs = [_repair_needed(statement) for statement in page.graph.statements] if failed else []
    if not any(repairs):
        return {}
    intact = [statement for statement, repair in zip(page.graph.statements, repairs, strict=True) if not repair]
    unrepaired = PageView(page.graph.with_statements(intact), page.view.limits)
    found = Walk(data_graph(unrepaired, page.source), unusable).features()
    by_thing: dict[Term, str] = {
        each.subject: repair for each, repair in zip(page.graph.statements, repairs, strict=True) if repair
    }
    any_repair = next(iter(by_thing.values()))
    return {
        (feature, thing): by_thing.get(thing, any_repair)
        for (feature, thing), results in failed.items()
        if (feature, thing) not in found or not disqualifying(found[feature, thing]) <= disqualifying(results)
    }


def with_repairs_blamed(
    diagnostics: Sequence[Diagnostic], lost: Iterable[tuple[str, Term]], data: FeatureGraph
) -> list[Diagnostic]:
    """Damaged JSON and a misspelt namespace block the features of the things in the same script or syntax."""
    by_markup: defaultdict[object, set[str]] = defaultdict(set)
    for feature, thing in lost:
        if start := data.start_of(thing):
            by_markup[_markup(start.origin)].add(feature)
    return [
        blocking(each, by_markup[_markup(each.location.origin)]) if each.location and each.rule in _REPAIRS else each
        for each in diagnostics
    ]


def disqualifying(results: list[Result]) -> set[tuple[Term, Term]]:
    return {(result.shape, result.focus) for result in results if property_shape(result.shape).disqualifies}


def _repair_needed(statement: Statement) -> str | None:
    if isinstance(statement.origin, Block) and statement.origin.is_repaired:
        return "JSON-LD that needs no repair"
    term = statement.object if statement.predicate == RDF_TYPE else statement.predicate
    if isinstance(term, str) and not term.startswith(_NAMESPACES) and term_name(term):
        return f"Schema.org's address written as {SCHEMA}"
    return None


def _markup(origin: Origin) -> object:
    return id(origin) if isinstance(origin, Block) else origin.syntax
