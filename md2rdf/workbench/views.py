"""The routes under /ui, which give the data for each view of the workbench."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from md2rdf.audit.checks import Checks
from md2rdf.audit.ignores import Ignores
from md2rdf.core.findings import Finding, details_of
from md2rdf.explain.layout import unwrapped
from md2rdf.explain.lookup import explanation
from md2rdf.pages.page import things_in
from md2rdf.pages.record import PageRecord
from md2rdf.validation.profiles import RICH_RESULTS
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.validation.rules.rich_results import MISSING_RECOMMENDED
from md2rdf.validation.validator import Validator
from md2rdf.validation.verdicts import DISCLAIMER, Verdict
from md2rdf.workbench.outline import EditorPlaces, graph_outline, known_terms, things_outline
from md2rdf.workbench.requests import Posted, page_of, settings_of
from md2rdf.workbench.responses import json_response


def _record_of(request: Posted) -> tuple[PageRecord, EditorPlaces]:
    record = page_of(request).read().record
    return record, EditorPlaces(record.source)


def inspect(request: Posted) -> Response:
    record, places = _record_of(request)
    # The verdicts already list missing recommended properties. As findings, they would bury the real mistakes.
    checks = Checks(Validator(RICH_RESULTS), ignores=Ignores.parse([MISSING_RECOMMENDED.code]))
    findings, features, *_ = checks.check(record)
    shown = {
        "findings": [_finding(each, places) for each in findings],
        "reasons": {code: RULES[code].reason for code in {each.code for each in findings}},
        "features": [
            {
                "name": feature.name,
                "ready": feature.ready,
                "verdicts": [_verdict(each, places) for each in feature.verdicts],
            }
            for feature in features
        ],
        "disclaimer": DISCLAIMER,
        "triples": len(record.graph.triples),
    }
    return json_response(shown)


def _finding(finding: Finding, places: EditorPlaces) -> dict[str, Any]:
    return {
        "code": finding.code,
        "severity": finding.severity,
        "message": finding.message,
        "hint": None if details_of(finding).hint_is_for_command else finding.hint,
        "terms": known_terms([finding.type, finding.property]),
        "suggestion": finding.suggestion,
        "place": finding.span and places.of_span(finding.span),
        "edits": [{**places.of_span(span), "text": text} for span, text in finding.edits],
        "related": [
            {"place": each.span and places.of_span(each.span), "message": each.message} for each in finding.related
        ],
    }


def _verdict(verdict: Verdict, places: EditorPlaces) -> dict[str, Any]:
    return {
        "type": verdict.type,
        "name": verdict.name,
        "place": verdict.span and places.of_span(verdict.span),
        "ready": verdict.ready,
        "required": verdict.missing_required,
        "recommended": verdict.missing_recommended,
    }


def things(request: Posted) -> Response:
    record, places = _record_of(request)
    return json_response(things_outline(things_in(record, with_open_graph=True), places))


def graph(request: Posted) -> Response:
    record, places = _record_of(request)
    return json_response({"nodes": graph_outline(record.graph, places)})


def explain(request: Posted) -> Response:
    with unwrapped():
        return json_response(explanation(request.query_params.get("name", "")))


async def capabilities(request: Request) -> Response:
    settings = settings_of(request)
    return json_response(
        {"store": settings.store is not None, "fetches": settings.fetches, "largest": settings.largest_body}
    )
