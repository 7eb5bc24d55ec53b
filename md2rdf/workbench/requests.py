"""What a route knows: how the server was started, and the request's body, reading options and format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from starlette.datastructures import Headers, QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request

from md2rdf.core.input_formats import format_of_content, format_of_media_type
from md2rdf.core.limits import Limits
from md2rdf.core.options import DEFAULT_PARSER, Options, check_choice
from md2rdf.html.source import first_characters
from md2rdf.pages.options import checked_options, with_base
from md2rdf.running.runner import Work
from md2rdf.sources import bodies
from md2rdf.sources.graphs import pages_in
from md2rdf.sources.source import Failure, Read, Source

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class ServerSettings:
    store: str | None = None
    is_local: bool = True
    """Whether only this machine can connect."""
    host_names: frozenset[str] = frozenset()
    allow_fetch: bool = False
    query_timeout: float = 10
    ignore_robots: bool = False
    largest_body: int = 16_000_000

    @property
    def fetches(self) -> bool:
        return self.is_local or self.allow_fetch

    @property
    def limits(self) -> Limits:
        return Limits(input_size=self.largest_body)


def settings_of(request: Request) -> ServerSettings:
    settings: ServerSettings = request.app.state.settings
    return settings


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


class Posted(NamedTuple):
    """A request whose body has been read. It can be pickled for a worker."""

    query_params: QueryParams
    headers: Headers
    body: bytes
    settings: ServerSettings


async def posted(request: Request) -> Posted:
    return Posted(request.query_params, request.headers, await body_of(request), settings_of(request))


def is_set(request: Posted, parameter: str) -> bool:
    return request.query_params.get(parameter) == "true"


class PostedPage(NamedTuple):
    """What a request sent, and how it is to be read."""

    source: Source
    options: Options

    def read(self) -> Read:
        """The whole body, read as one page."""
        return Read(self.source, self.source.record(self.options))

    def values(self, task: Callable[[Read], _Value]) -> list[_Value]:
        """The task's result for each page in the body. In a body of quads, each graph is a page."""
        work, values = Work(self.options, task), []
        for found in pages_in(self.source, self.options):
            if isinstance(found, Failure):
                raise found.error
            values.append(work.value(found))
        return values


def page_of(request: Posted, mode: str = "plain") -> PostedPage:
    """The body is the page; the query string says how to read it."""
    given, body, content_type = request.query_params, request.body, request.headers.get("content-type")
    options = checked_options(
        mode=given.get("mode", mode),
        syntaxes=given.get("syntax"),
        parser=given.get("parser", DEFAULT_PARSER),
        encoding=given.get("encoding") or None,
        limits=request.settings.limits,
        provenance=is_set(request, "provenance"),
        merge=is_set(request, "merge"),
        skolemize=is_set(request, "skolemize"),
        skolem_base=given.get("skolem-base") or None,
        keep_language=is_set(request, "keep-language"),
        format=given.get("from") or None,
    )
    base, options = with_base(given.get("base"), options)
    format = format_of_media_type(bodies.media_type(content_type))
    if format == "html":  # clients send JSON-LD as text/html by habit
        format = format_of_content(first_characters(body), None)
    return PostedPage(Source(base or "page", body, base, bodies.charset(content_type), format=format), options)


def negotiated(accept: str | None, offers: Mapping[str, str]) -> str | None:
    """The offered format that the Accept header ranks highest. Ties go to the header's order, then to ours."""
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


def chosen_format(request: Posted, parameter: str, offers: Mapping[str, str]) -> str:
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
