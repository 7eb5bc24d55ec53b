"""The routes under /api. Each does to its body what the command of its name does to a file."""

from functools import partial
from itertools import chain

from starlette.requests import Request
from starlette.responses import Response

from md2rdf.audit.checks import Checks
from md2rdf.audit.entries import checked_entry
from md2rdf.audit.ignores import Ignores
from md2rdf.audit.summary import Summary
from md2rdf.core.errors import UsageError
from md2rdf.core.input_formats import INPUT_FORMATS
from md2rdf.fixes.apply import apply_fixes
from md2rdf.pages.formats import FORMATS
from md2rdf.pages.page import thing_lines
from md2rdf.pages.publication import Publication
from md2rdf.report.formats import REPORT_FORMATS
from md2rdf.sources.source import Read
from md2rdf.tables.assembly import assembled, entries_in
from md2rdf.tables.formats import TABLE_FORMATS
from md2rdf.tables.selection import Selection
from md2rdf.things.paths import checked_type
from md2rdf.validation.profiles import DEFAULT_PROFILE
from md2rdf.validation.validator import Validator
from md2rdf.workbench.requests import chosen_format, is_set, page_of
from md2rdf.workbench.responses import negotiated_response, table_file
from md2rdf.workbench.threads import in_thread

_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
_PAGE_POLICY = "default-src 'none'; sandbox"
_THINGS_TYPES = {"json": "application/json", "jsonl": TABLE_FORMATS["jsonl"].media_type}
_TABLE_TYPES = {name: TABLE_FORMATS[name].media_type for name in ("csv", *TABLE_FORMATS)}


async def convert(request: Request) -> Response:
    format = chosen_format(request, "to", {name: format.media_type for name, format in FORMATS.items()})
    publication = Publication.checked(format, named_graphs=is_set(request, "named-graphs"))
    page = await page_of(request)

    def respond() -> Response:
        pages = page.values(lambda read: publication.page_of(read.record, read.source.is_named_graph))
        return negotiated_response("".join(publication.whole(pages)), publication.format.media_type)

    return await in_thread(request, respond)


async def validate(request: Request) -> Response:
    name = chosen_format(request, "format", {name: format.media_type for name, format in REPORT_FORMATS.items()})
    page = await page_of(request)

    def respond() -> Response:
        summary, parts = Summary(), list[str]()
        writer = REPORT_FORMATS[name].writer(
            parts.append, only_summary=is_set(request, "summary"), title=request.query_params.get("title")
        )
        for entry in page.values(partial(checked_entry, _checks_of(request), for_shacl=REPORT_FORMATS[name].is_shacl)):
            writer.add(entry)
            summary.add(entry)
        writer.finish(summary)
        response = negotiated_response("".join(parts), REPORT_FORMATS[name].media_type)
        if name == "html":
            response.headers["Content-Security-Policy"] = _REPORT_POLICY
        return response

    return await in_thread(request, respond)


async def fix(request: Request) -> Response:
    page = await page_of(request)

    def respond(read: Read) -> Response:
        checks = _checks_of(request)
        result = apply_fixes(
            read.source.html, read.record, checks.validator, lambda each: not checks.ignores.covers(each)
        )
        media_type = INPUT_FORMATS[read.record.document.format].media_types[0]
        headers = {
            "Content-Type": f"{media_type}; charset={read.record.source.encoding or 'utf-8'}",
            "Content-Disposition": "attachment",
            "Content-Security-Policy": _PAGE_POLICY,
            "MD2RDF-Fixes": str(result.fixes),
        }
        return Response(result.page, headers=headers)

    return await in_thread(request, partial(page.value, respond))


async def things(request: Request) -> Response:
    name = chosen_format(request, "format", _THINGS_TYPES)
    page, kind = await page_of(request, "clean"), request.query_params.get("type")

    def respond() -> Response:
        wanted, main = checked_type(kind) if kind else None, is_set(request, "main")
        lines = list(chain.from_iterable(page.values(lambda read: thing_lines(read.record, wanted, main=main))))
        text = "[" + ",\n".join(lines) + "]\n" if name == "json" else "".join(f"{line}\n" for line in lines)
        return negotiated_response(text, _THINGS_TYPES[name])

    return await in_thread(request, respond)


async def table(request: Request) -> Response:
    name, given = chosen_format(request, "format", _TABLE_TYPES), request.query_params
    page = await page_of(request, "clean")
    if not given.get("type"):
        raise UsageError("name the type of the rows, as in /api/table?type=Product")

    def respond() -> Response:
        selection = Selection.checked(given["type"], given.get("columns"), is_set(request, "main"))
        with assembled(selection, list(chain.from_iterable(page.values(partial(entries_in, selection))))) as found:
            return table_file(name, found, raw=is_set(request, "raw-csv"), is_download=False)

    return await in_thread(request, respond)


def _checks_of(request: Request) -> Checks:
    given = request.query_params
    return Checks(Validator(given.get("profile", DEFAULT_PROFILE)), ignores=Ignores.parse(given.getlist("ignore")))
