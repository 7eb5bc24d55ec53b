"""What a request asks for: its body, its reading options and its format."""

from collections.abc import Mapping, Sequence

from starlette.exceptions import HTTPException
from starlette.requests import Request

from md2rdf.core.limits import Limits
from md2rdf.core.options import Options, check_choice
from md2rdf.pages.options import checked_base, checked_options
from md2rdf.sources import bodies
from md2rdf.sources.source import Source
from md2rdf.syntaxes.table import DEFAULT_SYNTAXES
from md2rdf.workbench.settings import Settings


def settings_of(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


def limits_of(request: Request) -> Limits:
    return Limits(input_size=settings_of(request).largest_body)


async def body_of(request: Request) -> bytes:
    largest = settings_of(request).largest_body
    too_large = HTTPException(413, f"the body is larger than {largest:,} bytes")
    if int(request.headers.get("content-length", 0)) > largest:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > largest:
            raise too_large
    return bytes(body)


async def page_of(request: Request, mode: str = "plain") -> tuple[Source, Options]:
    """The body is the HTML; the query string says how to read it."""
    given = request.query_params
    options = checked_options(
        mode=given.get("mode", mode),
        syntaxes=given.get("syntax", DEFAULT_SYNTAXES),
        limits=limits_of(request),
        provenance=given.get("provenance") == "true",
        merge=given.get("merge") == "true",
    )
    base = checked_base(given.get("base"))
    return Source(
        base or "page", await body_of(request), base, bodies.charset(request.headers.get("content-type"))
    ), options


def negotiated(accept: str | None, offers: Mapping[str, str]) -> str | None:
    """The offered format that Accept ranks highest; of equals, the one that it lists first, then our first."""
    ranges: list[tuple[str, float]] = []
    for part in (accept or "*/*").lower().split(","):
        kind, *parameters = (each.strip() for each in part.split(";"))
        ranges.append((kind, _quality(parameters)))

    def rank(media_type: str) -> tuple[float, int]:
        generic = "application/" + media_type.rpartition("+")[2]
        for pattern in (media_type, generic, media_type.partition("/")[0] + "/*", "*/*"):
            for order, (kind, quality) in enumerate(ranges):
                if kind == pattern:
                    return quality, -order
        return 0, 0

    best = max(offers, key=lambda name: rank(offers[name]))
    return best if rank(offers[best])[0] > 0 else None


def chosen_format(request: Request, parameter: str, offers: Mapping[str, str]) -> str:
    if named := request.query_params.get(parameter):
        check_choice("format", named, offers)
        return named
    if best := negotiated(request.headers.get("accept"), offers):
        return best
    raise HTTPException(406, f"Accept allows none of {', '.join(offers.values())}")


def _quality(parameters: Sequence[str]) -> float:
    try:
        return next((float(each[2:]) for each in parameters if each.startswith("q=")), 1)
    except ValueError:
        return 0
