"""The routes that convert and validate, and those that only the page uses."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from md2rdf.core.findings import finding_json
from md2rdf.core.jsontext import dumps
from md2rdf.core.rules.catalogue import RULES
from md2rdf.core.rules.features import MISSING_RECOMMENDED, MISSING_REQUIRED
from md2rdf.pages.formats import FORMATS
from md2rdf.pages.options import checked_options
from md2rdf.rdf.outline import outline
from md2rdf.report.entries import entry_of
from md2rdf.report.formats import REPORT_FORMATS
from md2rdf.report.json import entry_json
from md2rdf.report.summary import Summary
from md2rdf.running.work import Work
from md2rdf.sources.fetching.addresses import typed_by_user
from md2rdf.sources.fetching.downloads import download
from md2rdf.sources.fetching.fetcher import Fetcher
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.source import Read, Source
from md2rdf.sources.web import html_source
from md2rdf.validation.validator import Validator
from md2rdf.validation.verdicts import DISCLAIMER
from md2rdf.workbench.requests import body_of, chosen_format, limits_of, page_of, settings_of
from md2rdf.workbench.threads import in_thread

_VARY = {"Vary": "Accept"}
_REPORT_POLICY = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}
_FEATURE_CODES = frozenset({MISSING_REQUIRED.code, MISSING_RECOMMENDED.code})


async def convert(request: Request) -> Response:
    name = chosen_format(request, "to", {name: format.media_type for name, format in FORMATS.items()})
    source, options = await page_of(request)

    def respond() -> Response:
        return Response(FORMATS[name].write(source.record(options)), media_type=FORMATS[name].media_type, headers=_VARY)

    return await in_thread(request, "computing", respond)


async def validate(request: Request) -> Response:
    name = chosen_format(request, "format", {name: format.media_type for name, format in REPORT_FORMATS.items()})
    source, options = await page_of(request)

    def respond() -> Response:
        validator = Validator(request.query_params.get("profile", "schemaorg"))
        entry = Work(options, partial(entry_of, validator=validator)).value(source)
        summary, parts = Summary(), list[str]()
        writer = REPORT_FORMATS[name].writer(parts.append)
        writer.add(entry)
        summary.add(entry)
        writer.finish(summary)
        headers = _VARY | (_REPORT_POLICY if name == "html" else {})
        return Response("".join(parts), media_type=REPORT_FORMATS[name].media_type, headers=headers)

    return await in_thread(request, "computing", respond)


async def inspect(request: Request) -> Response:
    """Everything that the page shows, in one answer."""
    source, options = await page_of(request)

    def respond() -> Response:
        record = source.record(options)
        whole = entry_of(Read(source, record), Validator("rich-results"))
        entry = replace(whole, findings=[each for each in whole.findings if each.code not in _FEATURE_CODES])
        summary = Summary()
        summary.add(entry)
        return _json(
            entry_json(entry)
            | {
                "summary": summary.sentence().removesuffix(" in 1 page"),
                "reasons": {code: RULES[code].reason for code in summary.pages_by_code},
                "required": [finding_json(each) for each in whole.findings if each.code == MISSING_REQUIRED.code],
                "disclaimer": DISCLAIMER,
                "things": outline(record.graph),
                "triples": len(record.graph.triples),
                "rdf": {name: FORMATS[name].write(record) for name in ("turtle", "json-ld", "nt")},
            }
        )

    return await in_thread(request, "computing", respond)


async def decode(request: Request) -> Response:
    """A dropped file as text, in the encoding that the parser finds."""
    source = Source("file", await body_of(request), None)
    return await in_thread(request, "computing", lambda: _as_text(source))


async def fetch(request: Request) -> Response:
    settings = settings_of(request)
    if not settings.fetches:
        raise HTTPException(403, "this server fetches no URLs; start it with --allow-fetch")
    # Someone on another machine is not the user, and may not reach what is private to this one.
    target = typed_by_user(request.query_params.get("url", ""))._replace(from_public=not settings.is_local)

    def respond() -> Response:
        fetcher = Fetcher(Fetching(cache=False, retries=1, delay=0))
        with closing(fetcher.client):
            return _as_text(html_source(download(target, fetcher, limits_of(request)).outcome, limits_of(request)))

    return await in_thread(request, "waiting", respond)


async def capabilities(request: Request) -> Response:
    settings = settings_of(request)
    return _json({"store": settings.store is not None, "fetches": settings.fetches})


def _as_text(source: Source) -> Response:
    return _json({"html": source.record(checked_options(syntaxes=())).source.text, "url": source.url})


def _json(value: Any) -> Response:
    return Response(dumps(value), media_type="application/json")
