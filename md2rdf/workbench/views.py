"""The routes under /ui, which give the data for each view of the workbench."""

from collections import Counter
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from md2rdf.audit.checks import Checks
from md2rdf.audit.ignores import Ignores
from md2rdf.core.findings import Finding, details_of
from md2rdf.pages.page import things_in
from md2rdf.pages.record import PageRecord
from md2rdf.tables.assembly import assembled, entries_in
from md2rdf.tables.selection import Selection
from md2rdf.things.page import PageThings
from md2rdf.validation.profiles import RICH_RESULTS
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.validation.rules.rich_results import MISSING_RECOMMENDED
from md2rdf.validation.validator import Validator
from md2rdf.validation.verdicts import DISCLAIMER, Verdict
from md2rdf.workbench.outline import EditorPlaces, graph_outline, things_outline
from md2rdf.workbench.requests import Posted, page_of, settings_of
from md2rdf.workbench.responses import json_response, table_file, table_preview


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


def table(request: Posted) -> Response:
    """The Table view: rows of the requested type if the page has it, else of the main thing's type."""
    read, given = page_of(request, "clean").read(), request.query_params
    types = _types_of(things_in(read.record, with_open_graph=True))
    kind = given["type"] if given.get("type") in types else next(iter(types), "Thing")
    selection = Selection(kind, None)
    with assembled(selection, entries_in(selection, read)) as found:
        if format := given.get("format"):
            return table_file(format, found)
        return json_response({"types": list(types.items()), "type": kind, **table_preview(found)})


def _types_of(things: PageThings) -> dict[str, int]:
    """The number of things of each type, subtypes included. The main thing's types come first."""
    main = things.main()
    stated = dict.fromkeys(kind for thing in filter(None, [main, *things.all]) for kind in thing.types)
    counts = Counter(kind for thing in things.all for kind in thing.all_types)
    return {kind: len(things.all) if kind == "Thing" else counts[kind] for kind in stated}


async def capabilities(request: Request) -> Response:
    settings = settings_of(request)
    return json_response(
        {"store": settings.store is not None, "fetches": settings.fetches, "largest": settings.largest_body}
    )
