"""The routes under /api. Each does to its body what the command of its name does to a file."""

from datetime import date
from functools import partial
from itertools import chain

from starlette.responses import Response

from md2rdf.audit.checks import Checks
from md2rdf.audit.entries import checked_entry
from md2rdf.audit.ignores import Ignores
from md2rdf.audit.settings import checked_today
from md2rdf.audit.summary import Summary
from md2rdf.core.errors import UsageError
from md2rdf.core.input_formats import INPUT_FORMATS
from md2rdf.fixes.apply import apply_fixes
from md2rdf.pages.formats import FORMATS
from md2rdf.pages.page import thing_lines
from md2rdf.pages.publication import Publication
from md2rdf.report.formats import REPORT_FORMATS
from md2rdf.tables.assembly import assembled, entries_in
from md2rdf.tables.formats import TABLE_FORMATS
from md2rdf.tables.selection import Selection
from md2rdf.things.paths import checked_type
from md2rdf.validation.profiles import DEFAULT_PROFILE
from md2rdf.validation.validator import Validator
from md2rdf.workbench.requests import Posted, chosen_format, is_set, page_of
from md2rdf.workbench.responses import negotiated_response, table_file

# A browser also enforces the policy in the report itself, which allows only the one script that has its hash.
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; sandbox allow-scripts"
_PAGE_POLICY = "default-src 'none'; sandbox"
_THINGS_TYPES = {"json": "application/json", "jsonl": TABLE_FORMATS["jsonl"].media_type}
_TABLE_TYPES = {name: TABLE_FORMATS[name].media_type for name in ("csv", *TABLE_FORMATS)}


def convert(request: Posted) -> Response:
    format = chosen_format(request, "to", {name: format.media_type for name, format in FORMATS.items()})
    publication = Publication.checked(format, named_graphs=is_set(request, "named-graphs"))
    pages = page_of(request).values(lambda read: publication.page_of(read.record, read.source.is_named_graph))
    return negotiated_response("".join(publication.whole(pages)), publication.format.media_type)


def validate(request: Posted) -> Response:
    name = chosen_format(request, "format", {name: format.media_type for name, format in REPORT_FORMATS.items()})
    format, given = REPORT_FORMATS[name], request.query_params
    summary, parts = Summary(today=_today(request)), list[str]()
    writer = format.writer(parts.append, only_summary=is_set(request, "summary"), title=given.get("title"))
    for entry in page_of(request).values(partial(checked_entry, _checks_of(request), for_shacl=format.is_shacl)):
        writer.add(entry)
        summary.add(entry)
    writer.finish(summary)
    response = negotiated_response("".join(parts), format.media_type)
    if name == "html":
        response.headers["Content-Security-Policy"] = _REPORT_POLICY
    return response


def fix(request: Posted) -> Response:
    checks, read = _checks_of(request), page_of(request).read()
    result = apply_fixes(read.source.html, read.record, checks.validator, lambda each: not checks.ignores.covers(each))
    media_type = INPUT_FORMATS[read.record.document.format].media_types[0]
    headers = {
        "Content-Type": f"{media_type}; charset={read.record.source.encoding or 'utf-8'}",
        "Content-Disposition": "attachment",
        "Content-Security-Policy": _PAGE_POLICY,
        "MD2RDF-Fixes": str(result.fixes),
    }
    return Response(result.page, headers=headers)


def things(request: Posted) -> Response:
    name, kind = chosen_format(request, "format", _THINGS_TYPES), request.query_params.get("type")
    wanted, main = checked_type(kind) if kind else None, is_set(request, "main")
    pages = page_of(request, "clean").values(lambda read: thing_lines(read.record, wanted, main=main))
    lines = list(chain.from_iterable(pages))
    text = "[" + ",\n".join(lines) + "]\n" if name == "json" else "".join(f"{line}\n" for line in lines)
    return negotiated_response(text, _THINGS_TYPES[name])


def table(request: Posted) -> Response:
    name, given = chosen_format(request, "format", _TABLE_TYPES), request.query_params
    if not given.get("type"):
        raise UsageError("name the type of the rows, as in /api/table?type=Product")
    selection = Selection.checked(given["type"], given.get("columns"), is_set(request, "main"), given.get("per"))
    entries = list(chain.from_iterable(page_of(request, "clean").values(partial(entries_in, selection))))
    with assembled(selection, entries) as found:
        return table_file(name, found, raw=is_set(request, "raw-csv"), is_download=False)


def _today(request: Posted) -> date | None:
    return checked_today(request.query_params.get("today") or None)


def _checks_of(request: Posted) -> Checks:
    given = request.query_params
    validator = Validator(given.get("profile", DEFAULT_PROFILE), today=_today(request))
    return Checks(validator, ignores=Ignores.parse(given.getlist("ignore")))
